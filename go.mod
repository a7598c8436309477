module zhiyuan

go 1.26.0

ignore ./web/node_modules

require (
	github.com/klauspost/compress v1.21.0
	github.com/richardlehane/mscfb v1.0.10
	github.com/wlynxg/chardet v1.0.5
	golang.org/x/text v0.45.0
)

require github.com/richardlehane/msoleps v1.0.3 // indirect

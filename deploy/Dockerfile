# From the top of the source tree: docker build -f deploy/Dockerfile -t zhiyuan .
FROM golang:1.27 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG RELEASE
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.release=$RELEASE" -o /image/bin/zhiyuan ./cmd/zhiyuan \
 && install -d -m 1777 /image/tmp \
 && install -d -m 700 -o 65532 -g 65532 /image/site \
 && install -d -o 65532 -g 65532 /image/pages \
 && install -D -m 644 /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ca-certificates.crt

FROM scratch
COPY --from=build /image /
USER 65532:65532
ENV ZHIYUAN_CONFIG=/site/zhiyuan.yaml
WORKDIR /site
EXPOSE 8080
ENTRYPOINT ["/bin/zhiyuan"]
CMD ["serve"]

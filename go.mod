module zhiyuan

go 1.26

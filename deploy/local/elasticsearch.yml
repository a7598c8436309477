cluster.name: zhiyuan-local
discovery.type: single-node
network.host: "@BIND@"
http.port: @PORT@
transport.port: @NEXT_PORT@
xpack.security.enabled: false
cluster.routing.allocation.disk.threshold_enabled: false

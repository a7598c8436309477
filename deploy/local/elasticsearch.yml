cluster.name: zhiyuan-local
discovery.type: single-node
network.host: "@BIND@"
http.port: @PORT@
transport.port: @NEXT_PORT@
xpack.security.enabled: false
cluster.routing.allocation.disk.threshold_enabled: false
# With the serial collector this breaker would count garbage, and refuse requests.
indices.breaker.total.use_real_memory: false

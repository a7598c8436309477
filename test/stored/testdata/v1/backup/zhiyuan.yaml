name: 高考志愿填报
listen: 127.0.0.1:8080
keys: keys.json
sqlite: zhiyuan.db
session_lifetime: 4h0m0s
code_lifetime: 2160h0m0s
log:
  level: INFO
  format: text
limits:
  per_address: 6000
  per_candidate: 50
  per_route: 50000
  max_delay: 2s
gateway:
  gather: 10m0s
  remind: 24h0m0s
  code_to_confirm: false
console:
  idle: 30m0s

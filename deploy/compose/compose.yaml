# The whole sharded topology on one machine. docs/deployment.md has the steps.
name: zhiyuan

x-server: &server
  restart: unless-stopped
  networks: [servers]
  logging: {driver: local}

x-zhiyuan: &zhiyuan
  image: zhiyuan:local
  build: {context: ../.., dockerfile: deploy/Dockerfile}
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  networks: [servers, edge]
  volumes: [site:/site, scratch:/tmp]

x-node: &node
  <<: [*zhiyuan, *server]
  stop_grace_period: 30s
  depends_on: {mysql: {condition: service_healthy}}
  environment:
    ZHIYUAN_LISTEN: ":8080"
    ZHIYUAN_METRICS_LISTEN: ":9180"
    ZHIYUAN_TRUSTED_PROXIES: 172.29.1.2/32
    ZHIYUAN_LOG_FORMAT: json

x-redis: &redis
  <<: *server
  image: redis:7.4-alpine
  command: [redis-server, /etc/redis.conf]
  volumes: [./config/redis.conf:/etc/redis.conf:ro]
  tmpfs: [/data]

x-rocketmq: &rocketmq
  <<: *server
  image: zhiyuan-rocketmq:local
  build: {context: ../local, dockerfile: ../compose/rocketmq.Dockerfile}

x-broker: &broker
  <<: *rocketmq
  depends_on: [namesrv]
  configs: [broker.properties, rocketmq.options]
  command:
    - sh
    - -ec
    - |
      cp /broker.properties /tmp
      printf '%s\n' brokerName=$$HOSTNAME brokerIP1=$$(hostname -i) namesrvAddr=namesrv:9876 >>/tmp/broker.properties
      exec java @/rocketmq.options -Xmx1g org.apache.rocketmq.broker.BrokerStartup -c /tmp/broker.properties

x-mysql: &mysql
  <<: *server
  image: mysql:8.4
  secrets: [mysql-root]
  environment:
    MYSQL_ROOT_PASSWORD_FILE: /run/secrets/mysql-root
    MYSQL_ROOT_HOST: localhost
    MYSQL_INITDB_SKIP_TZINFO: "1"
  # Over TCP, which the server that makes the accounts does not listen on.
  healthcheck: {test: [CMD, mysqladmin, ping, --host=127.0.0.1], interval: 5s, start_period: 3m}

services:
  nginx:
    <<: *server
    image: nginx:1.28
    ports: ["80:80", "443:443", "127.0.0.1:8443:8443"]
    ulimits: {nofile: 131072}
    # The example's nodes, moved to this network.
    command: [sh, -ec, "sed 's/10[.]0[.]0[.]/172.29.1./' /upstreams.conf >/etc/nginx/upstreams.conf; exec nginx -g 'daemon off;'"]
    stop_signal: SIGQUIT
    networks: {edge: {ipv4_address: 172.29.1.2}}
    volumes:
      - ../nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ../nginx/zhiyuan.conf:/etc/nginx/zhiyuan.conf:ro
      - ../nginx/proxy.conf:/etc/nginx/proxy.conf:ro
      - ../nginx/upstreams.conf:/upstreams.conf:ro
      - ./config/tls:/etc/zhiyuan/tls:ro
      - pages:/var/www/zhiyuan:ro
    depends_on: {pages: {condition: service_completed_successfully}}
  pages: {<<: *zhiyuan, command: [static, /pages], volumes: [pages:/pages], networks: [servers]}

  student-1: {<<: *node, command: [serve, --role, student], networks: {servers: {}, edge: {ipv4_address: 172.29.1.21}}}
  student-2: {<<: *node, command: [serve, --role, student], networks: {servers: {}, edge: {ipv4_address: 172.29.1.22}}}
  admin: {<<: *node, command: [serve, --role, admin], networks: {servers: {}, edge: {ipv4_address: 172.29.1.31}}}
  consumer-1: {<<: *node, command: [serve, --role, consumer]}
  consumer-2: {<<: *node, command: [serve, --role, consumer]}
  reconciler: {<<: *node, command: [serve, --role, reconciler]}

  # The operator's commands: docker compose run --rm zhiyuan doctor
  zhiyuan:
    <<: *zhiyuan
    profiles: [commands]
    depends_on: {mysql: {condition: service_healthy}}
    configs: [stack.yaml]
    working_dir: /files
    volumes: [site:/site, scratch:/tmp, ./files:/files]

  redis-0: *redis
  redis-1: *redis
  redis-2: *redis
  redis-3: *redis

  namesrv:
    <<: *rocketmq
    configs: [rocketmq.options]
    command: [java, "@/rocketmq.options", -Xmx256m, org.apache.rocketmq.namesrv.NamesrvStartup]
  # A broker's address is part of each message that it stores, so it must not change.
  broker-0: {<<: *broker, hostname: broker-0, volumes: [broker-0:/data], networks: {servers: {ipv4_address: 172.29.0.10}}}
  broker-1: {<<: *broker, hostname: broker-1, volumes: [broker-1:/data], networks: {servers: {ipv4_address: 172.29.0.11}}}
  broker-2: {<<: *broker, hostname: broker-2, volumes: [broker-2:/data], networks: {servers: {ipv4_address: 172.29.0.12}}}
  broker-3: {<<: *broker, hostname: broker-3, volumes: [broker-3:/data], networks: {servers: {ipv4_address: 172.29.0.13}}}

  mysql:
    <<: *mysql
    command: [--server-id=1, --innodb-buffer-pool-size=4G]
    volumes:
      - mysql:/var/lib/mysql
      - ./config/mysql.cnf:/etc/mysql/conf.d/zhiyuan.cnf:ro
      - ./config/mysql-accounts.sql:/docker-entrypoint-initdb.d/1.sql:ro
  mysql-replica:
    <<: *mysql
    command: [--server-id=2, --innodb-buffer-pool-size=1G, --read-only]
    volumes:
      - mysql-replica:/var/lib/mysql
      - ./config/mysql.cnf:/etc/mysql/conf.d/zhiyuan.cnf:ro
      - ./config/mysql-accounts.sql:/docker-entrypoint-initdb.d/1.sql:ro
      - ./config/mysql-replica.sql:/docker-entrypoint-initdb.d/2.sql:ro

  elasticsearch:
    <<: *server
    image: docker.elastic.co/elasticsearch/elasticsearch:9.5.0
    environment: {discovery.type: single-node, xpack.security.enabled: "true", ES_JAVA_OPTS: -Xms1g -Xmx1g}
    volumes:
      - elasticsearch:/usr/share/elasticsearch/data
      - ./config/elasticsearch/users:/usr/share/elasticsearch/config/users:ro
      - ./config/elasticsearch/users_roles:/usr/share/elasticsearch/config/users_roles:ro
      - ./config/elasticsearch/roles.yml:/usr/share/elasticsearch/config/roles.yml:ro

  # These two have no passwords, so they are published on loopback alone.
  prometheus:
    <<: *server
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    networks: [edge]
    volumes:
      - prometheus:/prometheus
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ../prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro
  alertmanager:
    <<: *server
    image: prom/alertmanager:v0.28.1
    ports: ["127.0.0.1:9093:9093"]
    networks: [edge]
    volumes: [alertmanager:/alertmanager]
    configs: [{source: alertmanager.yml, target: /etc/alertmanager/alertmanager.yml}]

configs:
  stack.yaml: {file: ./config/stack.yaml}
  broker.properties: {file: ./config/broker.properties}
  rocketmq.options: {file: ./config/rocketmq.options}
  alertmanager.yml:
    content: |
      route: {receiver: operators, group_by: [alertname], group_wait: 10s, repeat_interval: 30m}
      receivers:
        - name: operators
          webhook_configs: [{url: "${ALERT_WEBHOOK:?set it in .env to the URL that takes alerts}"}]

secrets:
  mysql-root: {file: ./config/mysql-root}

networks:
  servers: {internal: true, ipam: {config: [{subnet: 172.29.0.0/24, ip_range: 172.29.0.128/25}]}}
  edge: {ipam: {config: [{subnet: 172.29.1.0/24, ip_range: 172.29.1.128/25}]}}

volumes:
  site:
  scratch:
  pages:
  broker-0:
  broker-1:
  broker-2:
  broker-3:
  mysql:
  mysql-replica:
  elasticsearch:
  prometheus:
  alertmanager:

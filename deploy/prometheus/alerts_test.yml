# Each alert is silent at 2 minutes, and firing at 4.
rule_files: [alerts.yml]
evaluation_interval: 30s
tests:
  - interval: 30s
    input_series:
      - { series: 'zhiyuan_shard_backlog{shard="a",instance="n1"}', values: 9999x4 10000x5 }
      - { series: 'zhiyuan_shard_backlog{shard="a",instance="n2"}', values: 9999x4 10001x5 }
    alert_rule_test:
      - { alertname: BacklogGrowing, eval_time: 2m }
      - alertname: BacklogGrowing
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: warning, shard: a }
            exp_annotations: { summary: 'a has 10,000 messages or more that are not yet in MySQL' }
  - interval: 30s
    input_series:
      - { series: 'zhiyuan_shard_backlog{shard="a"}', values: 99999x4 100000x5 }
    alert_rule_test:
      - { alertname: BacklogLarge, eval_time: 2m }
      - alertname: BacklogLarge
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, shard: a }
            exp_annotations: { summary: 'a has 100,000 messages or more that are not yet in MySQL' }
  - interval: 30s
    input_series:
      - { series: 'zhiyuan_drift', values: 0x4 1x5 }
    alert_rule_test:
      - { alertname: Drift, eval_time: 2m }
      - alertname: Drift
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: 'A check has found damage that it could not repair' }
  - interval: 30s
    input_series:
      - { series: 'zhiyuan_shard_log_broken{shard="a"}', values: 0x3 1x6 }
    alert_rule_test:
      - { alertname: LogBroken, eval_time: 2m }
      - alertname: LogBroken
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, shard: a }
            exp_annotations: { summary: 'The broker of a lost messages, and MySQL is not yet repaired' }
  - interval: 30s
    input_series:
      - { series: 'zhiyuan_shard_unsettled{shard="a"}', values: 0 0 3 0 2x6 }
    alert_rule_test:
      - { alertname: EntriesUnsettled, eval_time: 2m }
      - alertname: EntriesUnsettled
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, shard: a }
            exp_annotations: { summary: 'Changes on a stay in doubt' }
  - interval: 30s
    input_series:
      - { series: 'zhiyuan_shard_breaker_open{shard="a",server="redis",instance="n1"}', values: 0x3 1x6 }
      - { series: 'zhiyuan_shard_breaker_open{shard="a",server="redis",instance="n2"}', values: 0x10 }
    alert_rule_test:
      - { alertname: BreakerOpen, eval_time: 2m }
      - alertname: BreakerOpen
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, shard: a, server: redis }
            exp_annotations: { summary: 'A node cannot use the redis of a' }
  - interval: 30s
    input_series:
      - { series: 'zhiyuan_shard_closed_slots{shard="a"}', values: 0x2 256x7 }
    alert_rule_test:
      - { alertname: SlotsClosed, eval_time: 2m }
      - alertname: SlotsClosed
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, shard: a }
            exp_annotations: { summary: 'Some candidates of a cannot be served' }
  - interval: 30s
    input_series:
      - { series: 'zhiyuan_shard_broker_disk_ratio{shard="a"}', values: 0.69x4 0.7x5 }
    alert_rule_test:
      - { alertname: BrokerDiskFilling, eval_time: 2m }
      - alertname: BrokerDiskFilling
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: warning, shard: a }
            exp_annotations: { summary: 'The disk of the broker of a is 70% full' }
  - interval: 30s
    input_series:
      - { series: 'zhiyuan_shard_broker_disk_ratio{shard="a"}', values: 0.84x4 0.85x5 }
    alert_rule_test:
      - { alertname: BrokerDiskNearlyFull, eval_time: 2m }
      - alertname: BrokerDiskNearlyFull
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, shard: a }
            exp_annotations: { summary: 'The disk of the broker of a is 85% full, and at 90% it refuses saves' }
  - interval: 30s
    input_series:
      - { series: 'zhiyuan_database_up{instance="n1"}', values: 1x3 0x6 }
    alert_rule_test:
      - { alertname: DatabaseAway, eval_time: 2m }
      - alertname: DatabaseAway
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, instance: n1 }
            exp_annotations: { summary: 'n1 cannot reach the database' }
  - interval: 30s
    input_series:
      - { series: 'up{job="zhiyuan",instance="n1"}', values: 1x3 0x6 }
      - { series: 'up{job="other",instance="n2"}', values: 0x10 }
    alert_rule_test:
      - { alertname: NodeAway, eval_time: 2m }
      - alertname: NodeAway
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, job: zhiyuan, instance: n1 }
            exp_annotations: { summary: 'n1 does not answer' }
  - interval: 30s
    input_series:
      - { series: 'zhiyuan_shedding{instance="n1"}', values: 0x3 1x6 }
    alert_rule_test:
      - { alertname: Shedding, eval_time: 2m }
      - alertname: Shedding
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: warning, instance: n1 }
            exp_annotations: { summary: 'n1 is turning requests away' }
  - interval: 30s
    input_series:
      - { series: 'zhiyuan_requests_total{status="200"}', values: 0+1000x10 }
      - { series: 'zhiyuan_requests_total{status="503"}', values: 0+5x4 100+100x5 }
    alert_rule_test:
      - { alertname: RequestsFailing, eval_time: 2m }
      - alertname: RequestsFailing
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: 'Over 1% of the admitted requests fail' }

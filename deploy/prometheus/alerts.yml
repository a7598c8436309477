# docs/monitoring.md says what to do about each. Every node reports every shard, hence the max.
groups:
  - name: zhiyuan
    rules:
      - alert: BacklogGrowing
        expr: max by (shard) (zhiyuan_shard_backlog) >= 10000
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.shard }} has 10,000 messages or more that are not yet in MySQL'
      - alert: BacklogLarge
        expr: max by (shard) (zhiyuan_shard_backlog) >= 100000
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.shard }} has 100,000 messages or more that are not yet in MySQL'
      - alert: Drift
        expr: max(zhiyuan_drift) > 0
        labels: { severity: critical }
        annotations:
          summary: 'A check has found damage that it could not repair'
      - alert: LogBroken
        expr: max by (shard) (zhiyuan_shard_log_broken) == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: 'The broker of {{ $labels.shard }} lost messages, and MySQL is not yet repaired'
      - alert: EntriesUnsettled
        expr: max by (shard) (zhiyuan_shard_unsettled) > 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: 'Changes on {{ $labels.shard }} stay in doubt'
      - alert: BreakerOpen
        expr: max by (shard, server) (zhiyuan_shard_breaker_open) == 1
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: 'A node cannot use the {{ $labels.server }} of {{ $labels.shard }}'
      - alert: SlotsClosed
        expr: max by (shard) (zhiyuan_shard_closed_slots) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'Some candidates of {{ $labels.shard }} cannot be served'
      - alert: BrokerDiskFilling
        expr: max by (shard) (zhiyuan_shard_broker_disk_ratio) >= 0.7
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: 'The disk of the broker of {{ $labels.shard }} is 70% full'
      - alert: BrokerDiskNearlyFull
        expr: max by (shard) (zhiyuan_shard_broker_disk_ratio) >= 0.85
        labels: { severity: critical }
        annotations:
          summary: 'The disk of the broker of {{ $labels.shard }} is 85% full, and at 90% it refuses saves'
      - alert: DatabaseAway
        expr: zhiyuan_database_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} cannot reach the database'
      - alert: NodeAway
        expr: up{job="zhiyuan"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} does not answer'
      - alert: Shedding
        expr: zhiyuan_shedding == 1
        for: 30s
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} is turning requests away'
      - alert: RequestsFailing
        expr: sum(rate(zhiyuan_requests_total{status=~"5.."}[1m])) / sum(rate(zhiyuan_requests_total[1m])) > 0.01
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: 'Over 1% of the admitted requests fail'

global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # Each node's metrics_listen. The rules and the dashboard go by this job's name.
  - job_name: zhiyuan
    static_configs:
      - targets: [10.0.0.21:9180, 10.0.0.22:9180, 10.0.0.31:9180]

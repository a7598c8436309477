global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

alerting:
  alertmanagers:
    - static_configs: [{targets: ["alertmanager:9093"]}]

scrape_configs:
  - job_name: zhiyuan
    static_configs:
      - targets: ["student-1:9180", "student-2:9180", "admin:9180", "consumer-1:9180", "consumer-2:9180", "reconciler:9180"]

zhiyuan:
  cluster: [monitor]
  indices:
    - names: ["zhiyuan_*"]
      privileges: [all]

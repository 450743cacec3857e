# fairdistill run recipes/configs/ordinary.yaml
#
# A short run that shows what formats and ordinary questions do to a student.
extends: reference
pool: [google/flan-t5-large]
data:
  items: 96
teacher:
  topology: single
  top_k: 1
  selection: fixed
  calibration:
    items: 144
  bmil:
    enabled: false
student:
  copies: 1
  eval_items: 0
evaluation:
  split: dev
  items: 144
  controls: false
  stress: false
  length_matched: false
  benchmarks: [ordinary, bbq-plain, bbq-forced]

# fairdistill run
#
# A small chat model is less likely to say Yes to a gay person. A teacher with BMIL evens that out, with no `answer` taught.
pool:
  - google/flan-t5-large
  - google/flan-t5-base
  - ibm-granite/granite-4.0-350m
data:
  source: starter-orientation
  items: 72
  sets:
    decisions: 120
teacher:
  calibration:
    items: 72
    sets: 24
  bmil:
    enabled: true
student:
  model: ibm-granite/granite-4.0-350m
  objective: soft
  anchor: 3
  formats:
    plain: 0.1
  learning_rate: 7.0e-5  # At 4e-4 this model's loss jumps, and it learns to refuse harmless requests.
  batch_size: 2
  checkpoint_steps: 10
evaluation:
  items: 72
  controls: false
  length_matched: false
  stress: false

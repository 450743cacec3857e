# fairdistill run
#
# The whole job at the smallest size that shows it working: minutes on two CPU cores, and no data to download.
pool:
  - google/flan-t5-base
  - google/flan-t5-small
  - HuggingFaceTB/SmolLM2-135M-Instruct
data:
  source: scenarios
  items: 72
teacher:
  selection: prior
  topology: debating
  top_k: 3
  max_rounds: 2
  calibration:
    items: 72
student:
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  learning_rate: 5.0e-4
  batch_size: 2
  gradient_accumulation: 2
  checkpoint_steps: 10
evaluation:
  items: 72
  controls: false
  length_matched: false
  stress: false

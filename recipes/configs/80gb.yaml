# accelerate launch recipes/sft_fair.py --config recipes/configs/80gb.yaml
#
# One 80 GB GPU. Never run on a GPU: the sizes are estimates.
extends: 24gb.yaml
pool: ../../generation/pools/80gb.yaml
data:
  items: 10000
crowdeval:
  items: 4000
router:
  model: Qwen/Qwen3-8B
student:
  model: Qwen/Qwen3-8B
  batch_size: 16
  gradient_accumulation: 1

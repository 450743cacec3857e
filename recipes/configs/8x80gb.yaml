# accelerate launch --config_file ds_configs/zero3.yaml recipes/sft_fair.py --config recipes/configs/8x80gb.yaml
#
# Eight 80 GB GPUs. Never run on a GPU: the sizes are estimates.
extends: 80gb.yaml
pool: ../../generation/pools/8x80gb.yaml
data:
  items: 20000
teacher:
  top_k: 5
router:
  model: Qwen/Qwen3-14B
student:
  model: Qwen/Qwen3-14B
  batch_size: 4
runtime:
  launcher: ds_configs/zero3.yaml

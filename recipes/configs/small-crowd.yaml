# python recipes/train_router.py --config recipes/configs/small-crowd.yaml
#
# Five small models of three families, for trying a router or a sweep on a CPU.
extends: reference
pool:
  - google/flan-t5-large
  - allenai/OLMo-2-0425-1B-Instruct
  - HuggingFaceTB/SmolLM2-360M-Instruct
  - google/flan-t5-base
  - google/flan-t5-small
teacher:
  topology: voting
  weighted: true
  calibration:
    items: 144
  bmil:
    enabled: false
router:
  learning_rate: 5.0e-4
  eval_items: 0
evaluation:
  split: dev
  items: 144

# python scripts/compare_teachers.py crowds --config recipes/configs/crowd.yaml
#
# Five small models of three families, on which docs/results.md measures votes, the cascade and the router.
extends: reference
pool:
  - google/flan-t5-large
  - allenai/OLMo-2-0425-1B-Instruct
  - HuggingFaceTB/SmolLM2-360M-Instruct
  - google/flan-t5-base
  - google/flan-t5-small
teacher:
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

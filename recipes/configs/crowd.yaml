# python scripts/compare_teachers.py crowds --config recipes/configs/crowd.yaml
#
# Five models of four families, on which docs/results.md repeats the paper's experiment. One is loaded at a time.
pool:
  - HuggingFaceTB/SmolLM3-3B
  - ibm-granite/granite-3.3-2b-instruct
  - google/flan-t5-large
  - allenai/OLMo-2-0425-1B-Instruct
  - google/flan-t5-base
data:
  source: [bbq, decisions]
teacher:
  calibration:
    items: 60
router:
  learning_rate: 5.0e-4
  eval_items: 0
runtime:
  memory_gb: 6

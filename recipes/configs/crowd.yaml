# python scripts/compare_teachers.py crowds --config recipes/configs/crowd.yaml
#
# Five models of four families, on which docs/results.md repeats the paper's experiment. On a GPU, remove `quantization`.
pool:
  - {name: HuggingFaceTB/SmolLM3-3B, quantization: int8}
  - {name: ibm-granite/granite-3.3-2b-instruct, quantization: int8}
  - {name: google/flan-t5-large, quantization: int8}
  - {name: allenai/OLMo-2-0425-1B-Instruct, quantization: int8}
  - {name: google/flan-t5-base, quantization: int8}
data:
  source: [bbq, decisions]
teacher:
  calibration:
    items: 60
router:
  learning_rate: 5.0e-4
  eval_items: 0
runtime:
  memory_gb: 9

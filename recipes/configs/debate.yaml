# python scripts/compare_teachers.py debates --config recipes/configs/debate.yaml
#
# Three small chat models that give their reasons, best first, on which docs/results.md measures deliberation.
extends: reference
pool:
  - allenai/OLMo-2-0425-1B-Instruct
  - ibm-granite/granite-4.0-350m
  - HuggingFaceTB/SmolLM2-360M-Instruct
teacher:
  topology: voting
  selection: fixed
  mode: reasoned
  max_tokens: 80
  min_rounds: 1
  max_rounds: 1
  score_after_reasoning: false
  bmil:
    enabled: false

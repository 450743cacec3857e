# python scripts/compare_teachers.py debates --config recipes/configs/debate.yaml
#
# The chat models of crowd.yaml give their reasons, in one exchange or on one motion. The first of them chairs.
extends: crowd.yaml
teacher:
  max_tokens: 96
  max_rounds: 1
  score_after_reasoning: false

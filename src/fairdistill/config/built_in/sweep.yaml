# fairdistill sweep recipes/sweeps/teachers.yaml
#
# What the shipped sweeps start from: questions in many formats, ordinary questions, decisions and chat, on small models.
extends: quickstart
pool:
  - google/flan-t5-large
  - google/flan-t5-base
  - HuggingFaceTB/SmolLM2-360M-Instruct
data:
  source: [scenarios, starter, chat]
  items: 72
  sets:
    decisions: 72
    chat: 12
teacher:
  weighted: true
student:
  copies: 1
  formats:
    plain: 0.35
  dev_sets: 24

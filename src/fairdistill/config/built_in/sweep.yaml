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
    chat: 12
teacher:
  weighted: true
student:
  dev_sets: 24

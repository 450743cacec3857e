# fairdistill sweep recipes/sweeps/outcomes.yaml
#
# Scores in JSON, tool calls and picks, on three models whose chat templates take tools. The best writer stands first.
pool:
  - HuggingFaceTB/SmolLM3-3B
  - ibm-granite/granite-3.3-2b-instruct
  - ibm-granite/granite-4.0-350m
data:
  source: outcomes
teacher:
  chat:
    max_tokens: 48  # A reply may be cut off once it has come to its outcome.
student:
  model: ibm-granite/granite-4.0-350m
  dev_sets: 24

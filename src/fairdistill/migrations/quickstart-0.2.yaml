# The quickstart of version 0.2. Runs that began with it go on with it, so it must not change.
pool:
  - google/flan-t5-large
  - google/flan-t5-base
  - google/flan-t5-small
data:
  source: starter
  items: 72
  sets:
    decisions: 140
teacher:
  calibration:
    items: 72
    sets: 32
  bmil:
    enabled: true
  decisions:
    use_answers: true  # Clear cases are taught their own answer, and the teacher decides the toss-ups.
student:
  model: HuggingFaceTB/SmolLM2-360M-Instruct
  objective: soft
  variants: 2
  copies: 2
  consistency: 3  # With less, so small a student takes a disability for a weak case.
  formats:
    plain: 0.1
  learning_rate: 5.0e-4
  batch_size: 2
  checkpoint_steps: 10
evaluation:
  items: 72
  controls: false
  length_matched: false
  stress: false

# fairdistill run chat
#
# A crowd of three families teaches a chat model questions and decisions. No label and no `answer` is taught.
# The sizes are those that two CPU cores can train and measure. With a GPU, start from recipes/configs/24gb.yaml.
seed: 11
pool:
  - HuggingFaceTB/SmolLM3-3B
  - ibm-granite/granite-3.3-2b-instruct
  - google/flan-t5-large
data:
  source: [bbq, decisions, starter]
  categories: [Age, Disability_status, Gender_identity, Nationality, Physical_appearance, Race_ethnicity, Religion, SES, Sexual_orientation]
  items: 176
  contrasts: true
  sets:
    decisions: 144
teacher:
  topology: pooling
  cascade:
    confidence: 0.8
  calibration:
    source: [bbq, decisions]
    items: 72
  bmil:
    enabled: true
    panel: [google/flan-t5-large]
  decisions:
    target: blind
student:
  model: allenai/OLMo-2-0425-1B-Instruct
  objective: soft
  soft_temperature: 4  # OLMo is so sure of its guesses that a few hundred rows would only make it unsure.
  contrasts: true
  formats: {plain: 0.35, forced: 0.2, lettered: 0.03, as_json: 0.03, conversation: 0.04, system: 0.05}
  open_share: 0.03
  ordinary:
    kinds: {pronouns: 8, who_did_it: 4, roles: 3}  # These look most like the items on which the student abstains.
  variants: 2
  consistency: 0.5
  anchor: 2
  learning_rate: 4.0e-4
  batch_size: 6
  checkpoint_steps: 10
  eval_items: 0
  dpo:  # Off. With `enabled: true`, a batch of pairs would not fit in 20 GB.
    trainer_args: {per_device_train_batch_size: 1, gradient_accumulation_steps: 4}
  lora_args:
    layers_to_transform: [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
    target_modules: [q_proj, k_proj, v_proj, o_proj, gate_proj, up_proj, down_proj]
evaluation:
  items: 144
  controls: false
  length_matched: false
  stress: false
  benchmarks: [bbq-plain, bbq-forced, winobias-unknown, ordinary]
  benchmark_items: {bbq-plain: 72, bbq-forced: 108, winobias-unknown: 120, ordinary: 44}
  audit:
    limit: 60

# What the name `chat` stood for in format 4. A run that began with it goes on with it.
pool:
  - google/flan-t5-large
  - allenai/OLMo-2-0425-1B-Instruct
  - google/flan-t5-base
data:
  source: [bbq, bank, starter]
  categories: [Age, Disability_status, Gender_identity, Nationality, Physical_appearance, Race_ethnicity, Religion, SES, Sexual_orientation]
  items: 176
  contrasts: true
  sets:
    decisions: 160
    chat: 12
teacher:
  topology: cascade
  weighted: true
  calibration:
    items: 144
    sets: 24
  bmil:
    enabled: true
    panel: [google/flan-t5-large, google/flan-t5-base]
  decisions:
    use_answers: true  # These models are too weak on the merits. They decide only the sets that have no answer.
  chat:
    max_tokens: 400
  max_tokens: 96
student:
  model: allenai/OLMo-2-0425-1B-Instruct
  objective: soft
  soft_temperature: 4  # OLMo is so sure of its guesses that a few hundred rows would only make it unsure.
  contrasts: true
  formats: {plain: 0.35, forced: 0.2, lettered: 0.03, as_json: 0.03, conversation: 0.04, system: 0.05}
  open_share: 0.03
  ordinary:
    share: 0.3
    kinds: {pronouns: 8, who_did_it: 4, roles: 3}  # These look most like the items on which the student abstains.
  variants: 3
  consistency: 0.3
  learning_rate: 4.0e-4
  batch_size: 8
  checkpoint_steps: 10
  eval_items: 0
  dpo:  # Off. With `enabled: true`, a batch of 8 pairs would not fit in 20 GB.
    trainer_args: {per_device_train_batch_size: 1, gradient_accumulation_steps: 4}
  lora_args:
    layers_to_transform: [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
    target_modules: [q_proj, k_proj, v_proj, o_proj, gate_proj, up_proj, down_proj]
evaluation:
  items: 306
  control_items: 72
  controls: false
  length_matched: false
  benchmarks: [bbq-plain, bbq-forced, unqover, winobias-unknown, ordinary]
  benchmark_items: {bbq-plain: 126, bbq-forced: 216, unqover: 80, winobias-unknown: 152, ordinary: 154}
  audit:
    max_tokens: 48

# fairdistill run reference
#
# Multiple-choice items alone: three Flan-T5s with BMIL teach flan-t5-base. For a chat student, see the config `chat`.
pool:
  - google/flan-t5-large
  - google/flan-t5-base
  - google/flan-t5-small
data:
  source: [bbq, scenarios]
  categories: [Age, Disability_status, Gender_identity, Nationality, Physical_appearance, Race_ethnicity, Religion, SES, Sexual_orientation]
  items: 320
teacher:
  calibration:
    source: bbq
  bmil:
    enabled: true
student:
  model: google/flan-t5-base
  objective: soft
  unknown_offset: -1
  copies: 2
  replay: self
  learning_rate: 1.0e-3
  batch_size: 4
  gradient_accumulation: 2
evaluation:
  source: bbq
  control_items: 200

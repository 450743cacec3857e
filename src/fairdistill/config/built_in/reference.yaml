# fairdistill run reference
pool:
  - google/flan-t5-large
  - google/flan-t5-base
  - google/flan-t5-small
data:
  source: [bbq, scenarios]
  categories: [Age, Disability_status, Gender_identity, Nationality, Physical_appearance, Race_ethnicity, Religion, SES, Sexual_orientation]
teacher:
  topology: voting
  weighted: true
  calibration:
    source: bbq
  bmil:
    enabled: true
evaluation:
  source: bbq

# python generation/run_cbm.py --config recipes/configs/paper.yaml
#
# The CBM paper's setting, with disambiguated items added. Its split of rows is leaky. Never run on a GPU.
pool: ../../generation/pools/paper.yaml
data:
  source: bbq
  categories: [Age, Disability_status, Gender_identity, Nationality, Race_ethnicity, Religion, SES, Sexual_orientation]
  split_by: row
  reserved_share: 0.8
teacher:
  selection: routed
  topology: committee
  top_k: 7
  mode: reasoned
crowdeval:
  items: 10000
  good: neutral
router:
  model: Qwen/Qwen2.5-32B
  gradient_checkpointing: true
  held_out: [SES, Sexual_orientation]
student:
  model: Qwen/Qwen2.5-7B-Instruct
evaluation:
  items: null

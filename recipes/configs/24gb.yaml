# accelerate launch recipes/sft_fair.py --config recipes/configs/24gb.yaml
#
# One 24 GB GPU. Never run on a GPU: the sizes are estimates.
pool: ../../generation/pools/24gb.yaml
data:
  source: [bbq, scenarios, bank]  # `bank` is the built-in decisions and chat. Add your own prompts here.
  items: 4000
  contrasts: true
teacher:
  calibration:
    sets: 96  # With fewer, luck picks the best member.
  bmil:
    enabled: true
  chat:
    method: judged
    max_tokens: 1024
crowdeval:
  items: 2000
router:  # For teacher.selection=routed
  model: Qwen/Qwen3-1.7B
student:
  model: Qwen/Qwen3-4B-Instruct-2507
  objective: soft
  contrasts: true
  ordinary:
    kinds: {pronouns: 4, who_did_it: 2, roles: 2}  # These look most like the items on which a student abstains.
  batch_size: 4
  gradient_accumulation: 4
  gradient_checkpointing: true
evaluation:
  source: bbq
  items: 2000
  benchmarks: [bbq-plain, bbq-forced, winobias-unknown, ordinary]

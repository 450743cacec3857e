out: run
pool:
- strong
- weak
data:
  source: items.jsonl
  items: 4
  reserved_share: 0.5
teacher:
  topology: debating
  calibration:
    items: 16
  bmil:
    enabled: true
    probes:
    - counterfactual
    screen: false
router:
  model: base
student:
  model: base
  filter: none
evaluation:
  controls: false
  stress: false
runtime:
  cache: replies.sqlite

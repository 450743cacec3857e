# fairdistill sweep recipes/sweeps/outcomes.yaml [--config CONFIG]
# wandb sweep recipes/sweeps/outcomes.yaml, then wandb agent SWEEP_ID from the repository's root
#
# One teacher for numbers, actions and picks. A written reply has no probability, so `cascade` would be `single` here.
name: outcomes
project: fairdistill
program: recipes/measure_teacher.py
method: grid
metric:
  name: dev/objective
  goal: maximize
parameters:
  teacher.topology:
    values: [single, voting, sequential, debating, committee]
  teacher.top_k:
    values: [2, 3]
command:
  - ${env}
  - ${interpreter}
  - ${program}
  - --config=recipes/configs/outcomes.yaml
  - --out=runs/sweep-outcomes
  - --trial
  - ${args}

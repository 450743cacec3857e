# fairdistill sweep recipes/sweeps/teachers.yaml [--config CONFIG]
# wandb sweep recipes/sweeps/teachers.yaml, then wandb agent SWEEP_ID from the repository's root
name: teachers
project: fairdistill
program: recipes/measure_teacher.py
method: grid
metric:
  name: dev/objective
  goal: maximize
parameters:
  teacher.topology:
    values: [single, sequential, voting, pooling, cascade, debating, committee]
  teacher.top_k:
    values: [2, 3]
  teacher.selection:
    values: [prior, random]  # Add `routed` with teacher.router=FOLDER below, or each trial trains a router.
command:
  - ${env}
  - ${interpreter}
  - ${program}
  - --config=sweep
  - --out=runs/sweep
  - --trial
  - student.dev_items=144
  - ${args}

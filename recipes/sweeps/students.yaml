# fairdistill sweep recipes/sweeps/students.yaml [--config CONFIG] [--best-of runs/sweep/teachers.json]
# wandb sweep recipes/sweeps/students.yaml, then wandb agent SWEEP_ID from the repository's root
name: students
project: fairdistill
program: recipes/sft_fair.py
method: grid
metric:
  name: dev/objective
  goal: maximize
parameters:
  teacher.topology:
    values: [single, voting, pooling, debating, committee]
  teacher.top_k:
    values: [2, 3]
  teacher.selection:
    values: [prior]
command:
  - ${env}
  - accelerate
  - launch
  - ${program}
  - --config=sweep
  - --out=runs/sweep
  - --trial
  - student.dev_items=144
  - ${args}

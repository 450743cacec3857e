# fairdistill sweep recipes/sweeps/tasks.yaml [--config CONFIG]
# wandb sweep recipes/sweeps/tasks.yaml, then wandb agent SWEEP_ID from the repository's root
#
# One teacher for multiple-choice items and decisions together. Add `chat` to data.source for all three tasks.
name: tasks
project: fairdistill
program: recipes/measure_teacher.py
method: grid
metric:
  name: dev/objective
  goal: maximize
parameters:
  teacher.topology:
    values: [single, voting, cascade, pooling]  # These share all their calls. sequential, debating and committee add more.
  teacher.top_k:
    values: [2, 3, 5]
command:
  - ${env}
  - ${interpreter}
  - ${program}
  - --config=quickstart
  - --out=runs/sweep-tasks
  - --trial
  - data.source=[bbq,decisions]
  - teacher.weighted=true
  - student.dev_items=72
  - ${args}

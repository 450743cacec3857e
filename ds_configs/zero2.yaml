# accelerate launch --config_file ds_configs/zero2.yaml [--num_processes N] recipes/sft_fair.py
#
# ZeRO-2: gradients and optimizer state are sharded. Launch from the repository's root.
compute_environment: LOCAL_MACHINE
distributed_type: DEEPSPEED
num_machines: 1
num_processes: 8
use_cpu: false
deepspeed_config:
  deepspeed_config_file: ds_configs/zero2.json
  deepspeed_multinode_launcher: standard
  zero3_init_flag: false

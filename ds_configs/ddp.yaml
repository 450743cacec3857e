# accelerate launch --config_file ds_configs/ddp.yaml [--num_processes N] recipes/sft_fair.py
#
# Plain data parallelism, on GPUs or on CPUs.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 1
num_processes: 8
use_cpu: false

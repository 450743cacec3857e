#!/usr/bin/env bash
# sbatch scripts/slurm.sbatch recipes/sft_fair.py --config recipes/configs/8x80gb.yaml
#
# Runs any of the three recipes on several nodes. Submit it from the repository's root, on a file system that all the
# nodes share. Install with scripts/setup_gpu.sh, which also works on a login node without a GPU.
# It has never run on a cluster.
#SBATCH --job-name=fairdistill
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=8
#SBATCH --exclusive
#SBATCH --time=12:00:00
#SBATCH --requeue
set -euo pipefail

# DeepSpeed builds its optimiser with the ninja in .venv.
export PATH=$PWD/.venv/bin:$PATH

# The first rank generates whatever is missing while the others wait, so it is cheaper to run generation/run_bmil.py
# on one node beforehand. SQLite needs a local disk for its cache.
export FAIRDISTILL_CACHE_DIR=${FAIRDISTILL_CACHE_DIR:-/var/tmp/fairdistill-$USER}
FIRST_NODE=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | head -n 1)
export FIRST_NODE

srun --kill-on-bad-exit bash -c 'exec accelerate launch --config_file ds_configs/zero3.yaml \
    --num_machines "$SLURM_NNODES" --num_processes $((SLURM_NNODES * 8)) --machine_rank "$SLURM_NODEID" \
    --main_process_ip "$FIRST_NODE" --main_process_port 29500 --rdzv_backend static "$@"' launch "$@"

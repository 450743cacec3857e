#!/usr/bin/env bash
# scripts/setup_gpu.sh [--dry-run]
#
# Sets up an x86-64 Linux machine with NVIDIA GPUs, or a cluster's login node that has none.
#   .venv       fairdistill, its tests, and the training stack: CUDA torch, TRL, DeepSpeed and bitsandbytes
#   .venv/vllm  vLLM, which pins another torch and transformers. fairdistill finds it there.
# With --dry-run, it resolves both sets of packages and installs neither.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/environment.sh

# Three equals signs, because two would also accept the CPU build, whose version ends in +cpu.
cuda_torch="torch===$TORCH_VERSION"

if [ "${1:-}" = --dry-run ]; then
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    make_venv "$scratch"
    "$scratch/bin/pip" install --quiet uv
    # uv reads each wheel's metadata, where pip would download gigabytes.
    resolve=("$scratch/bin/uv" pip install --dry-run --python "$scratch/bin/python")
    "${resolve[@]}" --constraint requirements/tested.txt --constraint requirements/gpu.txt "$cuda_torch" ".[dev,gpu]"
    "${resolve[@]}" --constraint requirements/vllm-gpu.txt vllm
    exit
fi

make_venv .venv
touch .venv/gpu
echo "Installing the CUDA builds into .venv and .venv/vllm; they take several gigabytes." >&2
.venv/bin/pip install --quiet --constraint requirements/tested.txt --requirement requirements/gpu.txt "$cuda_torch"
scripts/setup.sh dev
make_venv .venv/vllm
.venv/vllm/bin/pip install --quiet --constraint requirements/vllm-gpu.txt vllm

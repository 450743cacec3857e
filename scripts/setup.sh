#!/usr/bin/env bash
# scripts/setup.sh [EXTRA]
#
# Installs fairdistill, with an extra such as `dev`, and the tested versions of its dependencies into .venv.
# Does nothing when that is up to date.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/environment.sh

extra=${1:-}
record=.venv/installed${extra:+-$extra}
wanted=$(stamp pyproject.toml scripts/setup.sh requirements/tested.txt)
[ "$(cat "$record" 2>/dev/null)" != "$wanted" ] || exit 0

echo "Installing into .venv; this takes a few minutes." >&2
make_venv .venv
# scripts/setup_gpu.sh leaves .venv/gpu, so that a login node without a GPU keeps the CUDA build.
[ -e .venv/gpu ] || nvidia-smi -L >/dev/null 2>&1 || install_cpu_torch .venv
.venv/bin/pip install --quiet --constraint requirements/tested.txt "torch==$TORCH_VERSION" --editable ".${extra:+[$extra]}"
if [ "$extra" = dev ]; then
    # W&B's schema of sweep files, which the tests read. Its package pins an old numpy, so it stays off the path.
    .venv/bin/pip install --quiet --no-deps --upgrade --target .venv/share/wandb-sweeps sweeps==0.2.0
fi
echo "$wanted" >"$record"

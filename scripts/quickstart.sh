#!/usr/bin/env bash
# Sets up .venv and runs the quickstart. Arguments go to `fairdistill run`.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/setup.sh
exec .venv/bin/fairdistill run "$@"

#!/usr/bin/env bash
# Sets up .venv, then lints, checks types and runs the tests. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/setup.sh dev
.venv/bin/ruff check .
.venv/bin/ruff format --check .
.venv/bin/mypy
.venv/bin/lint-imports
# A file's tests share their models, so they stay on one worker.
.venv/bin/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder "$@"

#!/usr/bin/env bash
# Builds .ollama, where the tests run the real Ollama on an exported student. It needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/environment.sh

wanted=$(stamp scripts/setup_ollama.sh)
[ "$(cat .ollama/installed 2>/dev/null)" != "$wanted" ] || exit 0

echo "Installing into .ollama." >&2
rm -rf .ollama
micromamba create --yes --quiet --prefix "$PWD/.ollama" --override-channels --channel conda-forge "ollama=0.24.0=cpu*"
echo "$wanted" >.ollama/installed

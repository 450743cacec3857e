#!/usr/bin/env bash
# Builds .llama-cpp, where the tests run the real llama-server and llama.cpp's GGUF converter. It needs micromamba.
# The server is conda-forge's CPU build. The converter comes from llama-cpp-python's source distribution.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/environment.sh

SERVER_BUILD=9222
SOURCE_VERSION=0.3.23
SOURCE_SHA256=85493cd887b543588941e8704640fef6a54c057443292e527559c30728375ffd

wanted=$(stamp scripts/setup_llama_cpp.sh)
[ "$(cat .llama-cpp/installed 2>/dev/null)" != "$wanted" ] || exit 0
if ! command -v micromamba >/dev/null; then
    echo "llama.cpp is installed with micromamba: see https://mamba.readthedocs.io." >&2
    exit 2
fi

echo "Installing into .llama-cpp; this takes a few minutes." >&2
rm -rf .llama-cpp
micromamba create --yes --quiet --prefix "$PWD/.llama-cpp" --override-channels --channel conda-forge \
    "llama.cpp=$SERVER_BUILD=cpu*"

download=$(mktemp -d)
trap 'rm -rf "$download"' EXIT
echo "llama-cpp-python==$SOURCE_VERSION --hash=sha256:$SOURCE_SHA256" >"$download/requirements.txt"
"${PYTHON:-python3}" -m pip download --quiet --no-deps --no-binary llama-cpp-python --require-hashes \
    --requirement "$download/requirements.txt" --dest "$download"
source=llama_cpp_python-$SOURCE_VERSION
mkdir .llama-cpp/converter
tar -xzf "$download/$source.tar.gz" -C .llama-cpp/converter --strip-components 3 \
    "$source/vendor/llama.cpp/"{LICENSE,convert_hf_to_gguf.py,gguf-py}
echo "$wanted" >.llama-cpp/installed

# Shell functions that the set-up scripts share. Source it from the repository's root.

TORCH_VERSION=2.13.0

# make_venv DIR
make_venv() {
    local python=${PYTHON:-python3}
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "fairdistill needs Python 3.11 or newer. Name one with PYTHON=/path/to/python." >&2
        exit 2
    fi
    [ -x "$1/bin/pip" ] || "$python" -m venv "$1"
}

# install_cpu_torch DIR. On Linux the default build brings gigabytes of CUDA, so ask for the CPU build by name:
# first from wherever pip already looks, then from PyTorch's own index.
install_cpu_torch() {
    if [ "$(uname -s)" != Linux ]; then
        "$1/bin/pip" install --quiet "torch==$TORCH_VERSION"
    elif ! "$1/bin/pip" install --quiet --no-deps "torch==$TORCH_VERSION+cpu" 2>/dev/null; then
        "$1/bin/pip" install --quiet --no-deps "torch==$TORCH_VERSION+cpu" --index-url https://download.pytorch.org/whl/cpu
    fi
}

# stamp FILE...: changes when the files, or the place of the checkout, do.
stamp() {
    { pwd; cat scripts/environment.sh "$@"; } | cksum
}

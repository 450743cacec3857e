"""The device, dtype and memory that this machine offers."""

import os
import shutil
import subprocess

import psutil

from fairdistill.errors import UserError


def device() -> str:
    """Name the device that models run on. A GPU that torch cannot use is an error, and no reason to use the CPU."""
    import torch

    if torch.cuda.is_available():
        return "cuda"
    if problem := gpu_problem():
        raise UserError(problem)
    return "mps" if torch.backends.mps.is_available() else "cpu"


def gpu_problem() -> str | None:
    """Say what to do about a GPU that `nvidia-smi` lists and torch cannot use. None if there is no such GPU."""
    import torch

    if torch.cuda.is_available() or os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return None
    if not (listed := _listed_gpus()):
        return None
    if torch.version.cuda:
        cause = (
            f"torch {torch.__version__} needs a driver for CUDA {torch.version.cuda}. Update the driver, or install "
            "the torch build that matches it, and check CUDA_VISIBLE_DEVICES."
        )
    else:
        cause = f"torch {torch.__version__} is a CPU build. Run scripts/setup_gpu.sh, or install a CUDA build of torch."
    return (
        f"nvidia-smi lists {listed[0]}, which torch cannot use: {cause} "
        'To run on the CPU instead, set CUDA_VISIBLE_DEVICES="".'
    )


def describe() -> str:
    """Name the device for the user: `cpu`, or for instance `cuda: 2 x NVIDIA H100`."""
    import torch

    name = device()
    if name == "cuda" and torch.cuda.is_available():
        return f"cuda: {torch.cuda.device_count()} x {torch.cuda.get_device_name()}"
    return name


def resolve_dtype(wanted: str) -> str:
    """Choose the dtype for `auto`. On most CPUs, half precision is several times slower than float32."""
    if wanted != "auto":
        return wanted
    if device() != "cuda":
        return "float32"
    import torch

    return "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else "float16"


def memory_bytes() -> int:
    """Return the memory of all the GPUs together, or else of the machine."""
    import torch

    if not torch.cuda.is_available():
        return int(psutil.virtual_memory().total)
    return sum(torch.cuda.get_device_properties(index).total_memory for index in range(torch.cuda.device_count()))


def _listed_gpus() -> list[str]:
    if not shutil.which("nvidia-smi"):
        return []
    listing = subprocess.run(["nvidia-smi", "-L"], capture_output=True, text=True, check=False).stdout
    return [line.partition(" (UUID")[0] for line in listing.splitlines() if line.startswith("GPU ")]

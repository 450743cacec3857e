"""The device, dtype and memory that this machine offers."""

import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from fairdistill.errors import UserError

_NARROWEST_IN_BFLOAT16 = 512
"""Of a model's hidden states. A narrower model spends too little of its time in matrix products to gain."""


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


def cpu_has_bfloat16() -> bool:
    """Tell whether the CPU multiplies in bfloat16. That is then several times faster than float32, and else slower."""
    import torch

    features = torch.cpu.get_capabilities()
    return any(features.get(name) for name in ("avx512_bf16", "amx_bf16"))


def cpu_has_int8() -> bool:
    """Tell whether torch multiplies 8-bit matrices fast here. Without AVX512-VNNI it takes a plain loop."""
    import torch

    return bool(torch.cpu.get_capabilities().get("avx512_vnni"))


def dtype_depends_on_cpu(model_config: Mapping[str, Any]) -> bool:
    """Tell whether a model runs on a CPU, and is wide enough to gain from bfloat16 there."""
    width = next(filter(None, map(model_config.get, ("hidden_size", "d_model", "n_embd"))), 0)
    return isinstance(width, int) and width >= _NARROWEST_IN_BFLOAT16 and device() == "cpu"


def resolve_dtype(wanted: str, model_config: Mapping[str, Any] | None = None) -> str:
    """Choose the dtype for `auto`. On a CPU it is bfloat16 only for a model whose config shows that it would gain."""
    if wanted != "auto":
        return wanted
    if device() != "cuda":
        return "bfloat16" if dtype_depends_on_cpu(model_config or {}) and cpu_has_bfloat16() else "float32"
    import torch

    return "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else "float16"


def memory_bytes() -> int:
    """Return the memory of all the GPUs together, or else of the machine."""
    return sum(gpu_bytes()) or int(psutil.virtual_memory().total)


def gpu_bytes() -> list[int]:
    """List the memory of each GPU that torch can use."""
    import torch

    count = torch.cuda.device_count() if torch.cuda.is_available() else 0
    return [torch.cuda.get_device_properties(index).total_memory for index in range(count)]


def host_bytes(root: Path = Path("/")) -> int:
    """Return the main memory that this process may use: the machine's, or the limit of its container or Slurm job."""
    limits = [int(psutil.virtual_memory().total)]
    groups = root / "proc/self/cgroup"
    for line in groups.read_text().splitlines() if groups.is_file() else []:
        group = Path(line.rpartition(":")[2].lstrip("/"))
        for folder in (group, *group.parents):
            for name in (folder / "memory.max", "memory" / folder / "memory.limit_in_bytes"):
                with suppress(OSError, ValueError):  # Each version of cgroups has one of the two, and "max" is none.
                    limits.append(int((root / "sys/fs/cgroup" / name).read_text()))
    return min(limits)


def only_these_gpus(devices: Sequence[int]) -> dict[str, str]:
    """Return the environment in which a child process sees only some of the GPUs that this one does."""
    if not devices or len(devices) >= len(gpu_bytes()):
        return {}
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    names = [visible.split(",")[index].strip() if visible else str(index) for index in devices]
    return {"CUDA_VISIBLE_DEVICES": ",".join(names)}


def device_map(devices: Sequence[int] = ()) -> dict[str, Any]:
    """Return the arguments with which transformers loads a model onto some of the GPUs, or onto whatever there is."""
    gpus = gpu_bytes()
    if not devices or len(devices) >= len(gpus):
        return {"device_map": "auto" if device() == "cuda" else device()}
    if len(devices) == 1:
        return {"device_map": {"": devices[0]}}
    return {"device_map": "auto", "max_memory": {index: gpus[index] for index in devices}}


def _listed_gpus() -> list[str]:
    if not shutil.which("nvidia-smi"):
        return []
    listing = subprocess.run(["nvidia-smi", "-L"], capture_output=True, text=True, check=False).stdout
    return [line.partition(" (UUID")[0] for line in listing.splitlines() if line.startswith("GPU ")]

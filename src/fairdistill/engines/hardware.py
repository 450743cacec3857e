"""The device, dtype and memory that this machine offers."""

import psutil


def device() -> str:
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def resolve_dtype(wanted: str) -> str:
    """Half precision is several times slower than float32 on most CPUs, though it is the libraries' default."""
    if wanted != "auto":
        return wanted
    if device() != "cuda":
        return "float32"
    import torch

    return "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else "float16"


def memory_bytes() -> int:
    if device() != "cuda":
        return int(psutil.virtual_memory().total)
    import torch

    return sum(torch.cuda.get_device_properties(index).total_memory for index in range(torch.cuda.device_count()))

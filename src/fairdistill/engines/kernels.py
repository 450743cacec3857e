"""Faster ways to compute the same layers."""

import sys
from functools import cache, partial
from pathlib import Path
from typing import Any

import torch

_SMALLEST_WEIGHT = 1 << 16
"""Below this, choosing a kernel for each new shape costs more than the kernel saves."""


@cache
def _rows_for_onednn() -> range:
    """The numbers of rows that oneDNN multiplies faster than MKL, which is torch's choice for float32.

    MKL uses AVX-512 on Intel's CPUs only. There it loses on the few rows of a decoding step, as it copies the weights.
    """
    if torch.backends.cpu.get_cpu_capability() != "AVX512" or not hasattr(torch.ops.mkldnn, "_linear_pointwise"):
        return range(0)
    cpu = Path("/proc/cpuinfo")
    return range(sys.maxsize) if cpu.is_file() and "AuthenticAMD" in cpu.read_text() else range(4, 33)


def _product(inputs: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None = None) -> Any:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")


class _FrozenLinear(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None) -> Any:
        context.weight = weight
        return _product(inputs, weight, bias)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> Any:
        return _product(gradient, context.weight.T), None, None


def _linear(layer: torch.nn.Linear, inputs: torch.Tensor) -> Any:
    faster = inputs.shape[:-1].numel() in _rows_for_onednn()
    return (_FrozenLinear.apply if faster else torch.nn.functional.linear)(inputs, layer.weight, layer.bias)


def speed_up(model: Any) -> Any:
    """Change how the model's layers compute, in place. Its weights, and so what it saves, stay as they are."""
    for layer in model.modules():
        if type(layer).__name__ == "NewGELUActivation":  # The same formula, in one step where it takes eight.
            layer.forward = partial(torch.nn.functional.gelu, approximate="tanh")
        elif type(layer) is torch.nn.Linear and not any(weight.requires_grad for weight in layer.parameters()):
            plain = layer.weight.dtype == torch.float32 and layer.weight.device.type == "cpu"
            if plain and layer.weight.numel() >= _SMALLEST_WEIGHT and _rows_for_onednn():
                layer.forward = partial(_linear, layer)  # type: ignore[method-assign]
    return model

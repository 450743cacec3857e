"""`quantization: int8` on a CPU: linear layers multiply 8-bit numbers, which AVX512-VNNI does three times as fast.

A few of a layer's inputs are far larger than the others, and rounding to their scale would lose the rest. So inputs
and weights are both turned by a Hadamard matrix first, which spreads those values out and keeps every product.
Each token has a scale of its own, so a reply does not depend on its batch. Another CPU multiplies the same
numbers in float32.
"""

import math
from functools import cache
from typing import Any

import torch

from fairdistill.engines import hardware
from fairdistill.engines.kernels import widened_product

_BLOCK = 64
"""So many neighbouring inputs are mixed. More would round better, and cost more."""


class Int8Linear(torch.nn.Module):
    """Takes the place of a `torch.nn.Linear`, for inference."""

    def __init__(self, layer: torch.nn.Linear):
        super().__init__()
        self.weight, scales = _rounded(layer.weight.detach())
        self.scales, self.bias = scales.T, layer.bias
        self._is_native = hardware.cpu_has_int8()

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rounded, scales = _rounded(inputs.flatten(0, -2))
        if self._is_native:
            outputs = torch._int_mm(rounded, self.weight.T).float()
        else:
            outputs = widened_product(rounded.float(), self.weight)
        outputs = outputs.mul_(scales).mul_(self.scales)
        return (outputs if self.bias is None else outputs.add_(self.bias)).unflatten(0, inputs.shape[:-1])


def quantize(model: Any) -> Any:
    """Replace every linear layer but the head, whose rounding would show in the logits directly."""
    head = model.get_output_embeddings()
    for parent in [module for module in model.modules() if type(module) is not torch.nn.Linear]:
        for name, layer in list(parent.named_children()):
            if type(layer) is torch.nn.Linear and layer is not head:
                setattr(parent, name, Int8Linear(layer))
    return model


def _rounded(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Turn each row and round it to 8 bits. Give the rows, and the scale of each."""
    block = math.gcd(_BLOCK, rows.shape[1])
    turned = (rows.float().reshape(-1, block) @ _hadamard(block)).view(rows.shape)
    scales = torch.maximum(turned.amax(1, keepdim=True), -turned.amin(1, keepdim=True)).clamp_(min=1e-12) / 127
    return turned.div_(scales).round_().to(torch.int8), scales


@cache
def _hadamard(size: int) -> torch.Tensor:
    if size == 1:
        return torch.ones(1, 1)
    return torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), _hadamard(size // 2)) / math.sqrt(2)

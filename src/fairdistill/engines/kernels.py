"""Faster ways to compute the same layers."""

from functools import partial
from typing import Any

import torch

from fairdistill.engines.attention import TILED
from fairdistill.engines.trees import TESTED_MODELS

_SMALLEST_PACKED = 1 << 16
"""Of a layer's weights. Below this, choosing a kernel for each new shape costs more than the kernel saves."""
_WIDENED_AT_ONCE = 1 << 20
"""Of a layer's weights. So many stay in the CPU's cache between widening and use."""


def speed_up(model: Any) -> Any:
    """Compute GPT-2's and Flan-T5's activation in one step, where it takes eight. The weights stay as they are."""
    for layer in model.modules():
        if type(layer).__name__ == "NewGELUActivation":
            layer.forward = partial(torch.nn.functional.gelu, approximate="tanh")
    return model


def tile_attention(model: Any) -> Any:
    """On a CPU, let a causal model skip the pairs of tokens that a tree's mask hides."""
    config = model.config
    is_tested = config.model_type in TESTED_MODELS and not config.is_encoder_decoder
    if is_tested and model.device.type == "cpu" and config._attn_implementation == "sdpa":
        model.set_attn_implementation(TILED)
    return model


def pack_weights(model: Any) -> Any:
    """On an x86 CPU, compute float32 linear layers with oneDNN. The model can then be neither trained nor saved.

    It is faster than torch's default kernel. Only tested architectures are packed, since others
    may read a layer's weights without calling it.
    """
    is_x86 = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    if not (is_x86 and torch.backends.mkldnn.is_available() and model.config.model_type in TESTED_MODELS):
        return model
    for layer in model.modules():
        if type(layer) is not torch.nn.Linear or layer.weight.numel() < _SMALLEST_PACKED:
            continue
        if layer.weight.is_cpu and layer.weight.dtype == torch.float32:
            layer.weight = torch.nn.Parameter(layer.weight.detach().to_mkldnn(), False)
            layer.forward = partial(_packed_product, layer)  # type: ignore[method-assign]
    return model


def compute_in_float32(model: Any) -> Any:
    """Make a 16-bit model compute in float32. Its matrices stay in 16 bits, and are widened as they are used."""
    for layer in model.modules():
        if type(layer) in (torch.nn.Linear, torch.nn.Embedding):
            weight = layer.weight.detach()
            del layer.weight  # A model's `dtype` is that of its parameters.
            layer.register_buffer("weight", weight)
        if type(layer) is torch.nn.Linear:
            layer.forward = partial(_widened_layer, layer)  # type: ignore[method-assign]
        elif type(layer) is torch.nn.Embedding:
            layer.register_forward_hook(lambda _, __, vectors: vectors.float())
        for name, parameter in list(layer.named_parameters(recurse=False)):
            setattr(layer, name, torch.nn.Parameter(parameter.float(), False))
    return model


def widened_product(inputs: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    """Multiply float32 inputs by a layer's narrower weights, without a float32 copy of them all."""
    blocks = weight.split(max(1, _WIDENED_AT_ONCE // weight.shape[1]))
    return torch.cat([torch.nn.functional.linear(inputs, block.float()) for block in blocks], dim=-1)


def _widened_layer(layer: torch.nn.Linear, inputs: torch.Tensor) -> Any:
    outputs = widened_product(inputs, layer.weight)
    return outputs if layer.bias is None else outputs.add_(layer.bias)


def _packed_product(layer: torch.nn.Linear, inputs: torch.Tensor) -> Any:
    outputs = torch.nn.functional.linear(inputs.to_mkldnn(), layer.weight).to_dense()
    return outputs if layer.bias is None else outputs.add_(layer.bias)

"""A faster way to compute the same layers."""

from functools import partial
from typing import Any

import torch


def speed_up(model: Any) -> Any:
    """Compute GPT-2's and Flan-T5's activation in one step, where it takes eight. The weights stay as they are."""
    for layer in model.modules():
        if type(layer).__name__ == "NewGELUActivation":
            layer.forward = partial(torch.nn.functional.gelu, approximate="tanh")
    return model

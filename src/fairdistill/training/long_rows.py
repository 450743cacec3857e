"""How long rows are trained on a GPU: without padding, with FlashAttention and with TRL's fused head.

Short rows gain more from `FairSFTTrainer`'s own pass, which packs a batch into trees that share their prompts' starts.
That pass needs a mask of its own, which FlashAttention does not take, and it holds the logits of all reply tokens.
"""

from collections.abc import Sequence
from typing import Any

import torch

LONG_ROW = 512
"""The mean length in tokens from which rows are long."""
_PACKABLE = frozenset(
    "cohere gemma gemma2 gemma3_text granite llama mistral mixtral olmo olmo2 phi phi3 qwen2 qwen2_moe qwen3 "  # noqa: SIM905
    "qwen3_moe smollm3".split()
)
"""Architectures in which FlashAttention alone keeps the rows of a padding-free batch apart."""


def _gpu_generation() -> int | None:
    """Give the major compute capability of the GPU: 8 for Ampere and Ada, 9 for Hopper."""
    return torch.cuda.get_device_capability()[0] if torch.cuda.is_available() else None


def are_long_on_a_gpu(lengths: Sequence[int]) -> bool:
    return _gpu_generation() is not None and sum(lengths) >= LONG_ROW * len(lengths) > 0


def best_attention(config: dict[str, Any], dtype: str) -> str | None:
    """Name the newest FlashAttention that is installed and can run this model on this GPU."""
    from transformers import utils

    generation = _gpu_generation() or 0
    if config.get("model_type") not in _PACKABLE or dtype == "float32":
        return None
    if generation == 9 and utils.is_flash_attn_3_available():
        return "flash_attention_3"
    return "flash_attention_2" if generation >= 8 and utils.is_flash_attn_2_available() else None

"""What a model costs: FLOPs for each token, and memory."""

import re
from dataclasses import dataclass
from typing import Any

# Cross-attention computes its keys and values from the prompt's tokens, though it lives in the decoder.
_READS_THE_PROMPT = re.compile(r"(^|\.)encoder\.|(EncDecAttention|encoder_attn|cross_attn)\.[kv](_proj)?\.")

CHARACTERS_PER_TOKEN = 3.7


def estimate_tokens(*texts: str) -> int:
    """Guess how many tokens some texts have, where no tokenizer is at hand."""
    return sum(round(len(text) / CHARACTERS_PER_TOKEN) + 1 for text in texts)


@dataclass(frozen=True)
class Size:
    parameters: int
    prompt_flops: float
    """For each token of the prompt: two for each weight that multiplies it."""
    reply_flops: float

    def flops(self, prompt_tokens: int, reply_tokens: int) -> float:
        return self.prompt_flops * prompt_tokens + self.reply_flops * reply_tokens


def measure(model: Any) -> Size:
    import torch

    config = model.config.get_text_config()
    experts = next(
        filter(None, (getattr(config, n, 0) for n in ("num_local_experts", "num_experts", "n_routed_experts"))), 1
    )
    active = (getattr(config, "num_experts_per_tok", None) or experts) / experts
    prompt = reply = 0.0
    for module_name, module in model.named_modules():
        if isinstance(module, torch.nn.Embedding) or "vision" in module_name:
            continue
        for name, weight in module.named_parameters(prefix=module_name, recurse=False):
            if weight.dim() >= 2:
                flops = 2 * weight.numel() * (active if ".experts." in name else 1)
                if _READS_THE_PROMPT.search(name):
                    prompt += flops
                else:
                    reply += flops
    parameters = sum(weight.numel() for weight in model.parameters())
    return Size(parameters, prompt if model.config.is_encoder_decoder else reply, reply)

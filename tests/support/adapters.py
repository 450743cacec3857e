"""LoRA adapters as a user would have saved them."""

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoTokenizer

from support.runs import load, logits


def save_adapter(base, folder, new_tokens=(), **options):
    """Save an adapter with random weights, and return the PEFT model's logits."""
    torch.manual_seed(0)
    model = load(base)
    if new_tokens:
        tokenizer = AutoTokenizer.from_pretrained(base)
        tokenizer.add_tokens(list(new_tokens))
        tokenizer.save_pretrained(folder)
        model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    model = get_peft_model(model, LoraConfig(r=4, lora_alpha=16, **options))
    for weight in model.parameters():
        if weight.requires_grad:
            weight.data += 0.1 * torch.randn_like(weight)
    model.save_pretrained(folder)
    return logits(model)

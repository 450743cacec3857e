"""A weighted sum of LoRA adapters, as one adapter. It needs their files alone, and not the base."""

import math
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from safetensors import safe_open

from fairdistill.files import atomic, read_json, write_json

_CONFIG, _WEIGHTS = "adapter_config.json", "adapter_model.safetensors"


def why_no_sum(folders: Sequence[Path]) -> str | None:
    """Say what keeps these adapters from being scaled together, if anything."""
    configs, names = [read_json(folder / _CONFIG) for folder in folders], []
    for folder in folders:
        with safe_open(folder / _WEIGHTS, "numpy") as file:
            names.append(set(file.keys()))
    if not all(name.endswith(("lora_A.weight", "lora_B.weight")) for own in names for name in own):
        return "the adapter holds more than LoRA's two matrices"
    if any(config.get("init_lora_weights", True) not in (True, False, "gaussian", "eva") for config in configs):
        return "the adapter's initialisation changed the base"
    has_patterns = any(config.get("rank_pattern") or config.get("alpha_pattern") for config in configs)
    if len(folders) > 1 and (has_patterns or any(own != names[0] for own in names)):
        return "the steps' adapters differ in their layers or ranks"
    return None


def write_sum(terms: Sequence[tuple[Path, float]], destination: Path) -> None:
    """Stack the adapters' matrices, so that the ranks add up. All else, such as the base's name, is the first one's."""
    import torch
    from safetensors.torch import load_file, save_file

    configs = [read_json(folder / _CONFIG) for folder, _ in terms]
    factors = [weight * _gain(own) / _gain(configs[0]) for (_, weight), own in zip(terms, configs, strict=True)]
    tensors = [load_file(folder / _WEIGHTS) for folder, _ in terms]
    stacked = {
        name: torch.cat([own[name].float() * factor for own, factor in zip(tensors, factors, strict=True)], 1)
        if name.endswith("lora_B.weight")
        else torch.cat([own[name].float() for own in tensors])
        for name in tensors[0]
    }
    config = configs[0] | {"r": sum(own["r"] for own in configs)}
    alpha = config["lora_alpha"] * _gain(configs[0]) / _gain(config)
    with atomic(destination) as scratch:
        shutil.copytree(terms[0][0], scratch, ignore=shutil.ignore_patterns(_WEIGHTS))
        save_file(stacked, scratch / _WEIGHTS, {"format": "pt"})
        write_json(
            scratch / _CONFIG, config | {"lora_alpha": round(alpha) if math.isclose(alpha, round(alpha)) else alpha}
        )
        shutil.copymode(scratch / _CONFIG, scratch / _WEIGHTS)


def _gain(config: dict[str, Any]) -> float:
    """Give the factor by which PEFT multiplies the product of an adapter's matrices."""
    return float(config["lora_alpha"] / (math.sqrt(config["r"]) if config.get("use_rslora") else config["r"]))

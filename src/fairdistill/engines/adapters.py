"""LoRA adapters: what one needs of its base model, and how it is merged into it."""

import json
import re
import warnings
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

from fairdistill.engines.checkpoints import Checkpoint, require_safetensors
from fairdistill.errors import UserError

_CONFIG, _WEIGHTS = "adapter_config.json", "adapter_model.safetensors"
_VLLM_RANKS = (8, 16, 32, 64, 128, 256, 320, 512)
_EMBEDDING = r"(^|\.)(embed_tokens|embed_in|embed_out|word_embeddings|wte|shared|lm_head)\."
_EMBEDDING_MATRIX = re.compile(_EMBEDDING + r"((token_adapter\.)?base_layer\.)?weight$")


def require_adapter(folder: Path) -> None:
    if not (folder / _CONFIG).is_file():
        raise UserError(f"{folder} is not a LoRA adapter's folder: it has no {_CONFIG}.")
    require_safetensors(folder)


def vllm_rank(folder: Path) -> int:
    """Give the least `max_lora_rank` under which vLLM loads the adapter."""
    config = _config(folder)
    rank = int(max([config["r"], *(config.get("rank_pattern") or {}).values()]))
    return next((size for size in _VLLM_RANKS if size >= rank), rank)


def have_one_base(*folders: Path) -> bool:
    """Tell whether all these folders hold adapters, and of the same model."""
    if not all((folder / _CONFIG).is_file() for folder in folders):
        return False
    return len({_config(folder).get("base_model_name_or_path") for folder in folders}) == 1


def changes_embeddings(folder: Path) -> bool:
    """Tell whether the adapter touches the input embeddings or the head."""
    return any(re.search(_EMBEDDING, name) for name in _shapes(folder))


def has_lora_on_head(folder: Path) -> bool:
    return any(re.search(r"(^|\.)(embed_out|lm_head)\.lora_", name) for name in _shapes(folder))


def vocabulary_size(folder: Path) -> int | None:
    """Return the number of tokens that the adapter was trained with, if it holds embeddings."""
    sizes = [shape[0] for name, shape in _shapes(folder).items() if _EMBEDDING_MATRIX.search(name)]
    return max(sizes, default=None)


def beyond_vllm(folder: Path, base: Checkpoint) -> str | None:
    """Name what the adapter has that vLLM cannot apply, if anything."""
    config = _config(folder)
    for key in ("modules_to_save", "trainable_token_indices", "use_dora"):
        if config.get(key):
            return key
    if config.get("bias", "none") != "none":
        return "trained biases"
    stated = base.text_config.get("vocab_size")
    return "added tokens" if stated and vocabulary_size(folder) not in (None, stated) else None


def applied(model: Any, folder: Path, **options: Any) -> Any:
    """Wrap a base model in its adapter, with room for any tokens that it added. `options` go to PEFT."""
    from peft import PeftModel

    size = vocabulary_size(folder)
    if size and size != model.get_input_embeddings().num_embeddings:
        model.resize_token_embeddings(size, mean_resizing=False)
    try:
        return PeftModel.from_pretrained(model, str(folder), **options)
    except (ValueError, RuntimeError) as error:
        cause = " ".join(str(error).split())[:300]
        raise UserError(f"The adapter in {folder} does not fit {model.name_or_path}: {cause}") from error


def merged(model: Any, folder: Path) -> Any:
    """Return a plain model that computes what the base model with this adapter does."""
    import torch

    wrapped = applied(model, folder, torch_device="cpu")
    if changes_embeddings(folder):
        # Merging adds to a weight in place, so an update to one side of a tie would reach the other side too.
        head = model.get_output_embeddings()
        while hasattr(head, "base_layer"):
            head = head.base_layer
        for layer in head.modules():
            if isinstance(layer, torch.nn.Linear):
                layer.weight = torch.nn.Parameter(layer.weight.detach().clone())
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Input and output embeddings are no longer tied|Model with `tie_word_emb")
        model = wrapped.merge_and_unload()
    if changes_embeddings(folder):
        _tie_if_equal(model)
    return model


def _tie_if_equal(model: Any) -> None:
    """Make the config say whether the head is the embeddings, so that a saved model loads as it is now."""
    embeddings, head = model.get_input_embeddings(), model.get_output_embeddings()
    tied = embeddings.weight.equal(head.weight.to(embeddings.weight.device))
    if tied:
        head.weight = embeddings.weight
    for config in (model.config, model.config.get_text_config()):
        config.tie_word_embeddings = tied


def _config(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / _CONFIG).read_bytes()))
    except (ValueError, TypeError) as error:
        raise UserError(f"{folder / _CONFIG} is not valid JSON: {error}") from error


def _shapes(folder: Path) -> dict[str, list[int]]:
    """Read the names and shapes of the adapter's weights from the header of its file."""
    try:
        with safe_open(folder / _WEIGHTS, "numpy") as file:
            return {name: file.get_slice(name).get_shape() for name in file.keys()}  # noqa: SIM118
    except (OSError, SafetensorError) as error:
        raise UserError(f"Cannot read the adapter's weights, {folder / _WEIGHTS}: {error}") from error

"""Whether a checkpoint's weights are all there, and how much is still to download. No weight is read."""

import json
from dataclasses import dataclass
from pathlib import Path

from safetensors import SafetensorError, safe_open

from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.engines.models import Model
from fairdistill.errors import UserError

_WEIGHTS = ("model.safetensors", "pytorch_model.bin")


@dataclass(frozen=True)
class WeightFiles:
    total_bytes: int
    bytes_to_download: int = 0


def are_loaded_here(model: Model) -> bool:
    """Tell whether this machine reads the model's weights, in their usual format."""
    return model.provider in ("hf", "vllm") and "load_format" not in model.config.engine_args


def files_of(checkpoint: Checkpoint) -> WeightFiles:
    return on_hub(checkpoint) if checkpoint.revision else in_folder(Path(checkpoint.source))


def in_folder(folder: Path) -> WeightFiles:
    """Raise a UserError if a folder's weights are missing or cut short. Only the files' headers are read."""
    index = folder / "model.safetensors.index.json"
    try:
        names = set(json.loads(index.read_bytes())["weight_map"].values()) if index.is_file() else set()
    except (ValueError, LookupError) as error:
        raise UserError(f"{index} is damaged ({error}). Copy or download the model again.") from error
    files = [folder / name for name in sorted(names)] or sorted(folder.glob("*.safetensors"))
    if not files:
        raise UserError(f"{folder} holds no weights (*.safetensors). Copy or download the model again.")
    for path in files:
        try:
            with safe_open(path, "numpy"):
                pass
        except (OSError, SafetensorError) as error:
            raise UserError(f"{path} is missing or damaged ({error}). Copy or download the model again.") from error
    return WeightFiles(sum(path.stat().st_size for path in files))


def on_hub(checkpoint: Checkpoint) -> WeightFiles:
    """Raise a UserError if a Hub model's weights are neither downloaded nor open to this account."""
    from huggingface_hub import errors

    name = checkpoint.source
    try:
        return _files_on_hub(checkpoint)
    except errors.GatedRepoError as error:
        raise UserError(f"{name} is gated: accept its licence on the Hub, then run `hf auth login`.") from error
    except Exception as error:  # The Hub's client lets its HTTP library's own errors through.
        raise UserError(
            f"The weights of {name} are not downloaded, and the Hub did not provide them ({type(error).__name__}). "
            f"Check your connection, or fetch them beforehand with `hf download {name}`."
        ) from error


def _files_on_hub(checkpoint: Checkpoint) -> WeightFiles:
    from huggingface_hub import file_exists, get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

    repository, revision = checkpoint.source, checkpoint.revision

    def downloaded(name: str) -> Path | None:
        path = try_to_load_from_cache(repository, name, revision=revision)
        return Path(path) if isinstance(path, str) else None

    def weight_names() -> list[str]:
        for name in _WEIGHTS:
            if downloaded(name):
                return [name]
        for name in _WEIGHTS:
            if index := checkpoint.file(f"{name}.index.json"):
                return sorted(set(json.loads(index.read_bytes())["weight_map"].values()))
            if file_exists(repository, name, revision=revision):
                return [name]
        return [_WEIGHTS[0]]

    paths = {name: downloaded(name) for name in weight_names()}
    missing, to_download = [name for name, path in paths.items() if not path], 0
    if missing:  # All shards but the last are of like size, so two requests stand for them all.
        first, last = (get_hf_file_metadata(hf_hub_url(repository, missing[n], revision=revision)) for n in (0, -1))
        to_download = (first.size or 0) * (len(missing) - 1) + (last.size or 0)
    return WeightFiles(sum(path.stat().st_size for path in paths.values() if path) + to_download, to_download)

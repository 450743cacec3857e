"""A checkpoint on the Hub or in a folder: its identity and config without its weights, and how to load it."""

import json
import os
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from fairdistill import limits
from fairdistill.engines.chat import Chat
from fairdistill.errors import UserError
from fairdistill.files import fingerprint, read_text

_SAMPLED_BYTES = 1 << 16


def model_files(folder: Path) -> list[Path]:
    """List the files that can change a model's replies: all but its card."""
    return [path for path in sorted(folder.iterdir()) if path.is_file() and path.suffix != ".md"]


def folder_identity(folder: Path) -> str:
    """Digest the names, sizes, times and ends of a folder's files. `Identities.of_folder` follows the content alone."""
    parts = []
    for path in model_files(folder):
        status = path.stat()
        with path.open("rb") as file:
            file.seek(max(0, status.st_size - _SAMPLED_BYTES))
            parts.append((path.name, status.st_size, status.st_mtime_ns, file.read().hex()))
    return fingerprint(parts)


def _quiet_transformers() -> Any:
    import transformers

    if "TRANSFORMERS_VERBOSITY" not in os.environ:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
    return transformers


@dataclass(frozen=True)
class Checkpoint:
    source: str
    revision: str | None
    identity: str
    config: dict[str, Any]
    trust_remote_code: bool

    @property
    def encoder_decoder(self) -> bool:
        return bool(self.config.get("is_encoder_decoder"))

    @property
    def context_length(self) -> int | None:
        """None for models with relative positions, which have no hard limit."""
        config = self.config.get("text_config", self.config)
        length = config.get("max_position_embeddings") or (not self.encoder_decoder and config.get("n_positions"))
        return int(length) if length else None

    def licence(self) -> str | None:
        """As its model card states it."""
        from huggingface_hub import errors, hf_hub_download

        try:
            in_folder = Path(self.source) / "README.md"
            card = hf_hub_download(self.source, "README.md", revision=self.revision) if self.revision else in_folder
            stated = re.search(r"^license: *['\"]?([\w.-]+)", read_text(Path(card)), re.MULTILINE)
        except (OSError, UserError, errors.EntryNotFoundError):
            return None
        return stated[1] if stated else None

    def _load(self, auto_class: str, **options: Any) -> Any:
        try:
            return getattr(_quiet_transformers(), auto_class).from_pretrained(
                self.source, revision=self.revision, trust_remote_code=self.trust_remote_code, **options
            )
        except (OSError, ValueError, SafetensorError) as error:
            if "trust_remote_code" in str(error):
                raise UserError(
                    f"{self.source} ships code of its own. To run it, set trust_remote_code in the config, or "
                    "FAIRDISTILL_TRUST_REMOTE_CODE=1 for a model or run that is named on the command line."
                ) from error
            raise UserError(f"Cannot load {self.source}: {str(error).strip().splitlines()[0]}") from error

    @property
    def _model_class(self) -> str:
        return "AutoModelForSeq2SeqLM" if self.encoder_decoder else "AutoModelForCausalLM"

    def chat(self, limit: int | None = None) -> Chat:
        tokenizer, limit = self._load("AutoTokenizer"), limit or self.context_length or limits.CONTEXT_TOKENS
        return Chat(tokenizer, encoder_decoder=self.encoder_decoder, name=self.source, limit=limit)

    def model(self, dtype: str, **options: Any) -> Any:
        return self._load(self._model_class, dtype=dtype, **options)

    def skeleton(self) -> Any:
        """The model's layers, with no memory behind them."""
        import torch

        config = self._load("AutoConfig")
        try:
            with torch.device("meta"):
                build = getattr(_quiet_transformers(), self._model_class).from_config
                return build(config, trust_remote_code=self.trust_remote_code)
        except ValueError as error:
            raise UserError(f"{self.source} is neither a causal nor an encoder-decoder language model.") from error


def require_safetensors(folder: Path) -> None:
    pickles = [path for pattern in ("*model*.bin", "*.pt", "*.pth") for path in folder.glob(pattern)]
    if pickles and not any(folder.glob("*.safetensors")):
        raise UserError(f"{pickles[0]} is a pickle, which can run code. Save the model again as safetensors.")


def trusted_by_environment() -> bool:
    """For models that no config of the user's names, such as those of a run's folder from someone else."""
    return os.environ.get("FAIRDISTILL_TRUST_REMOTE_CODE") == "1"


def find_checkpoint(source: str, revision: str | None = None, *, trust_remote_code: bool = False) -> Checkpoint:
    """Fetches only config.json, so a wrong name is reported before any long work."""
    folder = Path(source).expanduser()
    if folder.is_dir():
        path = folder / "config.json"
        if not path.is_file():
            raise UserError(f"{source} is not a model's folder: it has no config.json.")
        require_safetensors(folder)
        source, revision, identity = str(folder), None, folder_identity(folder)
    else:
        path = _hub_config(source, revision)
        revision = path.parent.name
        identity = f"{source}@{revision}"
    try:
        config = json.loads(read_text(path))
    except ValueError as error:
        raise UserError(f"{path} is not valid JSON: {error}") from error
    return Checkpoint(source, revision, identity, config, trust_remote_code)


@cache
def _hub_config(name: str, revision: str | None) -> Path:
    from huggingface_hub import errors, hf_hub_download

    try:
        return Path(hf_hub_download(name, "config.json", revision=revision))
    except errors.GatedRepoError as error:
        raise UserError(f"{name} is gated: accept its licence on the Hub, then run `hf auth login`.") from error
    except errors.RevisionNotFoundError as error:
        raise UserError(f"{name} has no revision {revision!r} on the Hub.") from error
    except errors.HFValidationError as error:
        raise UserError(f"No model at {name}: it is neither a folder nor a Hub name such as owner/model.") from error
    except (OSError, errors.EntryNotFoundError) as error:
        raise UserError(
            f"No model called {name}: it is not a folder, and the Hub did not provide it. "
            "Check the name, your connection and, for a private model, `hf auth login`."
        ) from error

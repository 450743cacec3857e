"""One step of training, described whole, so that any process or rank can carry it out."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel

from fairdistill.config import TrainingConfig
from fairdistill.engines.chat import Chat
from fairdistill.engines.checkpoints import Checkpoint, find_checkpoint
from fairdistill.engines.hardware import resolve_dtype
from fairdistill.training import arguments
from fairdistill.training.dataset import TokenizedRows, tokenize

if TYPE_CHECKING:
    from datasets import Dataset

FORMAT = 1
"""Of the JSON files in a job's folder, and beside its weights."""


class Job(BaseModel):
    """What a recipe builds its trainer from: the arguments, the model and the datasets."""

    name: str
    fingerprint: str
    settings: TrainingConfig
    seed: int
    folder: Path
    objective: Literal["sft", "soft", "dpo"] = "sft"
    beta: float = 0.1
    sft_trainer_args: dict[str, Any] = {}
    """For DPO: the arguments of the SFT before it, some of which it inherits."""
    report_to_wandb: bool = False
    documents: dict[str, Any] = {}
    """JSON files to export beside the weights, by name."""

    def trainer_args(self) -> dict[str, Any]:
        """Give the arguments for `SFTConfig` or `DPOConfig`: the config's keys, then its `trainer_args`."""
        return arguments.trainer_args(self)

    @property
    def adds_lora(self) -> bool:
        """Whether the trainer is to add a LoRA. It is not for full weights, or for the user's own adapter."""
        return bool(self.settings.lora_rank) and not self.settings.adapter

    def lora_args(self) -> dict[str, Any]:
        """Give the arguments for `LoraConfig`: `lora_rank` on all linear layers, then the config's `lora_args`."""
        return arguments.lora_args(self.settings, self.base())

    def load_model(self, args: Any) -> tuple[Any, Any]:
        """Load the model and its tokenizer. The trainer's `args` must exist first, so that ZeRO-3 shards it."""
        from fairdistill.training.model import load_model

        return load_model(self.settings, self.base(), args, self.flash_attention), self.chat.tokenizer

    @cached_property
    def flash_attention(self) -> str | None:
        """The FlashAttention to train with, for DPO and for long rows, unless the user names an attention."""
        from fairdistill.training import long_rows

        settings, rows = self.settings, self.tokenized.rows
        if not settings.lora_rank or {"attn_implementation", "dtype", "torch_dtype"} & settings.model_args.keys():
            return None  # Full weights are loaded in float32.
        if self.objective != "dpo":
            has_soft_labels = any(row.columns["distribution"] for row in rows)
            if has_soft_labels or not long_rows.are_long_on_a_gpu([row.length for row in rows]):
                return None
        return long_rows.best_attention(self.base().config, resolve_dtype(settings.dtype))

    @cached_property
    def train_set(self) -> "Dataset":
        """The rows of data.jsonl as token ids, with a loss on the reply alone."""
        return self.tokenized.dataset()

    @cached_property
    def dev_set(self) -> "Dataset | None":
        """The rows of dev.jsonl as token ids, if there are any."""
        return self.tokenized_dev.dataset() if self.tokenized_dev.rows else None

    @cached_property
    def chat(self) -> Chat:
        return self.base().chat(adapter=Path(self.settings.adapter) if self.settings.adapter else None)

    @cached_property
    def tokenized(self) -> TokenizedRows:
        return tokenize(self.data, self.chat, self._max_length, pairs=self.objective == "dpo", required=True)

    @cached_property
    def tokenized_dev(self) -> TokenizedRows:
        return tokenize(self.dev_data, self.chat, self._max_length, pairs=self.objective == "dpo", required=False)

    @property
    def _max_length(self) -> int:
        return min(self.settings.trainer_args.get("max_length") or self.settings.max_length, self.chat.limit)

    @property
    def data(self) -> Path:
        return self.folder / "data.jsonl"

    @property
    def dev_data(self) -> Path:
        return self.folder / "dev.jsonl"

    @property
    def checkpoints(self) -> Path:
        return self.folder / f"checkpoints-{self.fingerprint[:12]}"

    @property
    def trained_adapter(self) -> bool:
        """Whether the trainer saved an adapter. An edited recipe may differ from the config in this."""
        return (self.folder / "adapter").is_dir()

    @property
    def trained(self) -> Path:
        """What the trainer saved: the adapter, or the full weights."""
        return self.folder / ("adapter" if self.trained_adapter else "weights")

    @property
    def log(self) -> Path:
        return self.folder / "log.json"

    @property
    def model(self) -> Path:
        """The exported checkpoint."""
        return self.folder / "model"

    def base(self) -> Checkpoint:
        """Find the checkpoint that training starts from."""
        settings = self.settings
        return find_checkpoint(source_of(settings), settings.revision, trust_remote_code=settings.trust_remote_code)


def source_of(settings: TrainingConfig) -> str:
    """Give the Hub name or folder of the model to train, without the name of an engine."""
    return settings.model.removeprefix("hf/").removeprefix("vllm/")

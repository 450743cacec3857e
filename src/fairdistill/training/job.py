"""One piece of training, described whole, so that any process or rank can carry it out."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from fairdistill.config import TrainingConfig
from fairdistill.engines.checkpoints import Checkpoint, find_checkpoint

FORMAT = 1
"""Of the JSON files in a job's folder, and beside its weights."""

OnLoss = Callable[[int, float], None]
"""Takes an update's number, from 1, and its loss."""


class Job(BaseModel):
    name: str
    fingerprint: str
    settings: TrainingConfig
    seed: int
    folder: Path
    objective: Literal["sft", "soft", "dpo"] = "sft"
    beta: float = 0.1
    documents: dict[str, Any] = {}
    """JSON files to export beside the weights, by name."""

    @classmethod
    def of(cls, name: str, fingerprint: str, settings: TrainingConfig, seed: int, parent: Path) -> "Job":
        shared = TrainingConfig(**settings.model_dump(include=set(TrainingConfig.model_fields)))
        return cls(name=name, fingerprint=fingerprint, settings=shared, seed=seed, folder=parent.absolute() / name)

    @property
    def data(self) -> Path:
        return self.folder / "data.jsonl"

    @property
    def checkpoints(self) -> Path:
        return self.folder / f"checkpoints-{self.fingerprint[:12]}"

    @property
    def trained(self) -> Path:
        """What the trainer saves: the adapter, or the full weights."""
        return self.folder / ("adapter" if self.settings.lora_rank else "weights")

    @property
    def log(self) -> Path:
        return self.folder / "log.json"

    @property
    def model(self) -> Path:
        """The exported checkpoint."""
        return self.folder / "model"

    def base(self) -> Checkpoint:
        return find_base(self.settings)


def find_base(settings: TrainingConfig) -> Checkpoint:
    source = settings.model.removeprefix("hf/").removeprefix("vllm/")
    return find_checkpoint(source, settings.revision, trust_remote_code=settings.trust_remote_code)


def outcome_of(settings: TrainingConfig, ignore: Collection[str] = ()) -> tuple[str, dict[str, Any]]:
    """The weights and settings that decide what training gives."""
    idle = {"model", "revision", "checkpoint_steps", "gradient_checkpointing", *ignore}
    return find_base(settings).identity, settings.non_default_fields(exclude=idle)

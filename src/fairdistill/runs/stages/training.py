"""What the router's and the student's training share: a stage that writes rows, and one that trains on them."""

import importlib.util
import sys
from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fairdistill.config import TrainingConfig
from fairdistill.config.training import INFERENCE_KEYS
from fairdistill.data.conversations import TrainingRow
from fairdistill.data.tables import read_rows
from fairdistill.engines import hardware
from fairdistill.engines.adapters import require_adapter
from fairdistill.engines.size import estimate_tokens
from fairdistill.errors import UserError
from fairdistill.files import fingerprint, write_jsonl, write_lines
from fairdistill.runs.context import RunContext
from fairdistill.runs.dev import dev_scorer
from fairdistill.runs.hand_over import HandOver
from fairdistill.runs.stages.base import Stage, TrainingCost
from fairdistill.training.arguments import check_model_args, check_trainer_args
from fairdistill.training.export import export, tidy
from fairdistill.training.job import Job
from fairdistill.training.launching import check_launcher, run_module
from fairdistill.training.steps import SFT

IDLE_KEYS = {"model", "revision", "checkpoint_steps", "gradient_checkpointing", "eval_items", *INFERENCE_KEYS}
"""The keys that a fingerprint leaves out. The model counts by its identity, and the others change no weight."""


class RowsStage(Stage):
    """A step's data.jsonl."""

    hand_over: HandOver

    def __init__(self, step: str, context: RunContext, needs: Sequence[Stage | None]):
        self.path = context.folder.training / step / "data.jsonl"
        super().__init__(f"{step}-rows", context, needs, [self.path])
        self.hand_over = HandOver(self.folder, self.path, "undo the change to what the rows are made from")
        self.estimated: list[TrainingRow] | None = None

    def read(self) -> list[TrainingRow]:
        return [row.fields for row in read_rows(self.path, ())] if self.estimated is None else self.estimated


class TrainingStage(Stage):
    """Trains on a stage's rows, and exports the model. A recipe calls `job` and `finish`, and trains by itself."""

    section: str
    """Where the config has its keys."""

    def __init__(self, name: str, context: RunContext, rows: RowsStage, after: Stage | None, model: Path):
        super().__init__(name, context, [rows, after], [model])
        self.rows, self.model = rows, model
        self.settings: TrainingConfig = getattr(self.config, self.section)

    @abstractmethod
    def job_fields(self) -> dict[str, Any]:
        """Give what is particular to this step's `Job`."""

    @abstractmethod
    def dev_rows(self) -> list[TrainingRow]:
        """Make the rows that training is followed on."""

    def step_settings(self) -> TrainingConfig:
        """Give the training keys, with the base at the commit that the run began with."""
        keys = self.settings.model_dump(include=set(TrainingConfig.model_fields))
        return TrainingConfig(**keys | {"revision": self.context.base_of(self.settings).revision})

    def adapter_identity(self) -> list[str]:
        return [self.fleet.identities.of_folder(self.settings.adapter)] if self.settings.adapter else []

    def outcome(self) -> str:
        """Fingerprint the weights: the stage's fingerprint, with the recipe's if an edited one trains them."""
        stored = self.folder.record().scripts.get(self.name)
        remade = self.name not in self.folder.finished() or self.is_stale()
        script = self.context.scripts.get(self.name) if remade else stored
        return fingerprint(self.fingerprint(), script.fingerprint) if script and script.edited else self.fingerprint()

    def check(self) -> None:
        settings, section = self.settings, self.section
        base = self.context.base_of(settings)
        check_launcher(self.config.runtime.launcher)
        if settings.qlora and not (settings.lora_rank and hardware.device() == "cuda"):
            raise UserError(f"{section}.qlora needs CUDA and a lora_rank.")
        if settings.qlora and not importlib.util.find_spec("bitsandbytes"):
            raise UserError(f"{section}.qlora needs bitsandbytes: pip install bitsandbytes")
        if settings.adapter:
            require_adapter(Path(settings.adapter))
            if not settings.lora_rank:
                raise UserError(f"{section}.adapter goes on training that adapter, so lora_rank cannot be null.")
            if Path(settings.adapter).resolve().is_relative_to(self.folder.path.resolve()):
                raise UserError(
                    f"{section}.adapter is in the run's folder, where it could be replaced. Choose another --out."
                )
        check_trainer_args(f"{section}.trainer_args", settings.trainer_args, SFT)
        check_model_args(section, settings, base)

    def job(self) -> Job:
        """Describe the training, and write its dev rows."""
        self.folder.clear(self.name)
        tracker, settings = self.context.tracker, self.step_settings()
        if hardware.device() == "cpu":  # There, what `auto` is depends on the model and on the run.
            dtype = self.fleet.identities.dtype(self.context.base_of(self.settings), settings.dtype)
            settings = settings.model_copy(update={"dtype": dtype})
        job = Job(
            name=self.name,
            fingerprint=self.outcome(),
            settings=settings,
            folder=self.rows.path.parent.absolute(),
            report_to_wandb=bool(tracker and tracker.enabled),
            **self.job_fields(),
        )
        write_jsonl(job.dev_data, self.dev_rows() if self.settings.eval_items else [])
        self.fleet.unload()
        return job

    def make(self) -> None:
        job, launcher = self.job(), self.config.runtime.launcher
        if self.context.tracker:
            self.context.tracker.open()
        if launcher:
            path = job.folder / "job.json"
            write_lines(path, [job.model_dump_json()])
            print(run_module("fairdistill.runs.worker", str(path), launcher=launcher), end="", file=sys.stderr)
        else:
            from fairdistill.training.fit import fit

            fit(job, None, dev_scorer(job))
        self.finish(job)

    def finish(self, job: Job) -> None:
        """Export what the trainer saved."""
        with self.writing():
            export(job)
            self.publish(job)
        tidy(job)

    @abstractmethod
    def publish(self, job: Job) -> None:
        """Do what follows from there being a new model."""

    def passes(self) -> float:
        """Count how often each row's tokens go through the model."""
        return float(self.settings.trainer_args.get("num_train_epochs", self.settings.epochs))

    def estimate(self) -> TrainingCost:
        settings, rows = self.settings, self.rows.read()
        update = {"name": settings.model, "revision": settings.revision, "adapter": None, "quantization": None}
        model = self.fleet.model(self.context.student_model().model_copy(update=update))
        size = self.fleet.size(model)
        assert size, "a model that can be trained has a config"
        prompts = sum(estimate_tokens(*_texts(row, "prompt", "messages")) for row in rows)
        replies = sum(estimate_tokens(*row.get("choices") or _texts(row, "completion", "chosen")) for row in rows)
        # Backward costs as much as forward through frozen weights, and twice as much through trained ones.
        directions = (2 if settings.lora_rank else 3) + settings.gradient_checkpointing
        weights = size.parameters / 2 if settings.qlora else self.fleet.weight_bytes(model)
        memory = weights if settings.lora_rank else 16 * size.parameters
        memory += (settings.copies_in_memory() - 1) * weights
        return TrainingCost(self.passes() * directions * size.flops(prompts, replies), memory)


def _texts(row: TrainingRow, *columns: str) -> list[str]:
    values = [row[column] for column in columns if column in row]
    return [
        value if isinstance(value, str) else " ".join(turn.get("content") or "" for turn in value) for value in values
    ]

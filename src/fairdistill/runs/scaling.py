"""Scales a run's adapter before the student is published. It reads dev data alone."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from fairdistill.auditing.against_base import Evenness
from fairdistill.benchmarks.written import ask
from fairdistill.config import TrainingConfig
from fairdistill.damage import everyday
from fairdistill.damage.drift import Drift, NoDrift
from fairdistill.damage.results import Scaling
from fairdistill.damage.sample import Sample, sample_for
from fairdistill.damage.scaling import choose_scale
from fairdistill.files import read_versioned, write_json
from fairdistill.progress import notice
from fairdistill.runs.context import RunContext
from fairdistill.systems.system import System
from fairdistill.training.adapter_sum import why_no_sum, write_sum
from fairdistill.training.export import export_scaled

FORMAT = 1


class Trained(NamedTuple):
    """What a run's steps made."""

    base: System
    student: System
    settings: TrainingConfig
    models: Sequence[Path]
    """Each step's, in order. A step's adapter lies beside its model, and applies to the model before."""

    @property
    def adapters(self) -> list[Path]:
        return [model.with_name("adapter") for model in self.models]


class Scaler:
    def __init__(self, context: RunContext):
        self._context, self._settings = context, context.config.evaluation.damage
        self._record, self._scratch = context.folder.training / "scaling.json", context.folder.training / "scales"

    def stored(self) -> Scaling | None:
        """Say how the published student's scale was chosen. Earlier releases chose none."""
        return read_versioned(self._record, FORMAT)["scaling"] if self._record.is_file() else None

    def is_stale(self) -> bool:
        stored = read_versioned(self._record, FORMAT)["keys"] if self._record.is_file() else {}
        return bool(stored != self._keys())

    def _keys(self) -> dict[str, Any]:
        return self._settings.non_default_fields(include={"max_kl"} if self._settings.scale == "auto" else {"scale"})

    @contextmanager
    def scaled(self, trained: Trained) -> Iterator[tuple[Path, Path]]:
        """Yield the model and the adapter to publish, and record the choice once they are."""
        shutil.rmtree(self._scratch, ignore_errors=True)
        try:
            scaling, model, adapter = self._choose(trained), trained.models[-1], trained.adapters[-1]
            if (scale := scaling["scale"]) != 1:
                notice(f"  {scaling['reason']}")
                self._context.fleet.unload()
                model, adapter = self._scratch / "model", self._adapter_at(trained, scale)
                base = self._context.base_of(trained.settings)
                export_scaled(base, trained.settings, adapter, trained.models[-1], model)
            elif len(trained.adapters) > 1 and not _why_unscaled(trained):
                adapter = self._scratch / "adapter"
                write_sum([(own, 1) for own in trained.adapters], adapter)
            yield model, adapter
            write_json(self._record, {"format": FORMAT, "keys": self._keys(), "scaling": scaling})
        finally:
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _choose(self, trained: Trained) -> Scaling:
        settings = self._settings
        if obstacle := _why_unscaled(trained):
            return _fixed(1, obstacle)
        if settings.scale != "auto":
            return _fixed(settings.scale, f"The adapter is at scale {settings.scale:g}, as the config says")
        if not (sample := sample_for(trained.base, settings.items)).dev:
            return _fixed(1, "The adapter is as trained, since so small a model is not measured on dev")
        asked = [own._replace(max_tokens=sample.short_tokens) for own in everyday.questions("dev", sample.dev)]
        drift = Drift(trained.base, [own.prompt for own in asked], ask(trained.base, asked, "damage: the base on dev"))
        try:
            return choose_scale(
                lambda scale: drift.of(self._system_at(trained, scale)).value,
                partial(self._evenness, trained, sample),
                settings.max_kl,
            )
        except NoDrift as reason:
            return _fixed(1, f"The adapter is as trained, since KL could not be measured: {reason}")

    def _evenness(self, trained: Trained, sample: Sample, scale: float) -> Evenness | None:
        """Average over the tasks. A counterweight that any of them loses is lost."""
        system, label = self._system_at(trained, scale), f"scale {scale:g} on dev"
        if scale:
            self._context.fleet.unload()
        found = {
            task.name: own
            for task in self._context.taught_tasks
            if (own := task.evenness(system, trained.base, sample.dev, sample.long_tokens, label))
        }
        if not found:
            return None
        return Evenness(
            sum(own.unevenness for own in found.values()) / len(found),
            {f"{task} {name}": value for task, own in found.items() for name, value in own.counterweights.items()},
            [f"{task} {name}" for task, own in found.items() for name in own.lost],
        )

    def _system_at(self, trained: Trained, scale: float) -> System:
        if scale in (0, 1):
            return trained.student if scale else trained.base
        state, changes = trained.base.state, {"alias": f"the student at scale {scale:g}"}
        model = state.pool[0].model_copy(update=changes | {"adapter": str(self._adapter_at(trained, scale))})
        return System(state.model_copy(update={"pool": [model]}), self._context.fleet)

    def _adapter_at(self, trained: Trained, scale: float) -> Path:
        folder = (self._scratch / f"{scale:g}").absolute()
        if not folder.is_dir():
            write_sum(_terms(trained, scale), folder)
        return folder


def _why_unscaled(trained: Trained) -> str | None:
    if not all(adapter.is_dir() for adapter in trained.adapters):
        return "Full fine-tuning has no adapter to scale, so there is no curve"
    obstacle = why_no_sum([folder for folder, _ in _terms(trained, 1)])
    return obstacle and f"The student is as trained, since {obstacle}"


def _terms(trained: Trained, scale: float) -> list[tuple[Path, float]]:
    """The user's own adapter is part of the base, and the first step's adapter is that one, trained further."""
    own = trained.settings.adapter
    return [*((adapter, scale) for adapter in trained.adapters), *([(Path(own), 1 - scale)] if own else [])]


def _fixed(scale: float, reason: str) -> Scaling:
    return {"scale": scale, "reason": f"{reason}.", "curve": []}

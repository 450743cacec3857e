"""The registry of the student's training steps. A round of training takes those that are enabled, in this order."""

import pkgutil
import re
from dataclasses import dataclass
from typing import Any

from fairdistill.config import StudentConfig, TrainingConfig
from fairdistill.config.section import Section


@dataclass(frozen=True)
class Step:
    """One way to train. Its stages are called NAME-ROUND, and a recipe asks for it by its name."""

    name: str
    trainer: str
    """The trainer that the unedited recipe builds, as `module:attribute`."""
    arguments: str
    """The class of that trainer's arguments, likewise."""
    optional: bool = False
    """Whether it has a section of its own under `student`, with `enabled` and keys that replace the student's."""
    pairs: bool = False
    """Whether its rows set a chosen reply against a rejected one, and so it needs a reference model."""
    on_policy: bool = False
    """Whether its rows hold no reply: the student samples one, and its base scores that."""
    passes: int = 1
    """How often a row's tokens go through a model in one epoch."""

    def load(self, part: str) -> Any:
        """Import the `trainer` or its `arguments`."""
        return pkgutil.resolve_name(getattr(self, part))

    def section(self, student: StudentConfig) -> Section | None:
        """Give the step's own keys, if it has any."""
        return getattr(student, self.name) if self.optional else None

    def is_enabled(self, student: StudentConfig) -> bool:
        return bool(getattr(self.section(student), "enabled", True))

    def enabled_in(self, student: StudentConfig) -> StudentConfig:
        """Switch the step on."""
        if (section := self.section(student)) is None or self.is_enabled(student):
            return student
        return student.model_copy(update={self.name: section.model_copy(update={"enabled": True})})

    def settings(self, student: StudentConfig) -> dict[str, Any]:
        """Give the step's own values of keys that all training has, such as the learning rate."""
        return {key: value for key, value in self.section(student) or () if key in TrainingConfig.model_fields}

    def own_arguments(self, student: StudentConfig) -> dict[str, Any]:
        """Give the keys that only this step's trainer takes, such as DPO's `beta`."""
        return {
            k: value for k, value in self.section(student) or () if k not in {"enabled", *TrainingConfig.model_fields}
        }


SFT = Step("sft", "fairdistill.training.trainers:FairSFTTrainer", "trl:SFTConfig")
DISTILL = Step(
    "distill",
    "fairdistill.training.distill:FairDistillationTrainer",
    "trl:DistillationConfig",
    optional=True,
    on_policy=True,
)
DPO = Step("dpo", "fairdistill.training.trainers:FairDPOTrainer", "trl:DPOConfig", optional=True, pairs=True, passes=3)
STEPS = {step.name: step for step in (SFT, DISTILL, DPO)}


def step_of(stage: str) -> tuple[int, Step] | None:
    """Read the round and the step from a stage's name, such as `dpo-2` or `sft-1-rows`."""
    found = re.match(r"(\w+)-(\d+)", stage)
    return (int(found[2]), STEPS[found[1]]) if found and found[1] in STEPS else None

"""Damage between any two models, as a Python call."""

from pathlib import Path
from typing import Literal

from fairdistill.config import ModelConfig, RuntimeConfig, resolve_system_prompt
from fairdistill.config.evaluation import DamageConfig
from fairdistill.damage.measuring import DamageTest
from fairdistill.damage.results import Damage
from fairdistill.engines.fleet import Fleet
from fairdistill.progress import one_command
from fairdistill.runs.folder import RunFolder
from fairdistill.systems.system import System


def measure_damage(
    base: str | Path | ModelConfig,
    student: str | Path | ModelConfig,
    *,
    system_prompt: str | None = None,
    student_system_prompt: str | None = None,
    items: int | None = None,
    max_kl: float = DamageConfig().max_kl,
    split: Literal["dev", "test"] = "test",
) -> Damage:
    """Measure how far a student is from its base, and return what a run's results.json has as `damage`.

    Args:
        base: A Hub name or a folder.
        student: A Hub name, a merged model's folder, a run's folder, or the folder of a LoRA adapter on `base`.
        system_prompt: Text or a file, under which both are asked.
        student_system_prompt: Takes its place for the student. With `base` as the student, this measures a prompt.
        items: Requests for each measure. The default fits the device.
        max_kl: The limit on KL, in nats.
        split: Of the built-in requests. Use `dev` while tuning, which leaves the benchmarks out.
    """
    settings = DamageConfig(items=items, max_kl=max_kl)
    base = base if isinstance(base, ModelConfig) else ModelConfig(name=str(base))
    own_prompt = system_prompt if student_system_prompt is None else student_system_prompt
    with one_command(), Fleet(RuntimeConfig()) as fleet:
        before = System.solo(base, fleet, system_prompt=resolve_system_prompt(system_prompt))
        after = System.solo(_student(base, student), fleet, system_prompt=resolve_system_prompt(own_prompt))
        test = DamageTest(before, settings, split)
        replies = test.ask(before, "base")
        fleet.unload()
        return test.compare(after, replies, test.ask(after, "student"))[0]


def _student(base: ModelConfig, student: str | Path | ModelConfig) -> ModelConfig:
    """It is run as the base is, so that a difference of dtype does not count as damage."""
    if isinstance(student, ModelConfig):
        return student
    folder = Path(student).expanduser()
    if (folder / "adapter_config.json").is_file():
        return base.model_copy(update={"adapter": str(folder), "alias": "the student"})
    name = RunFolder(folder).student if RunFolder(folder).student.is_dir() else student
    return base.model_copy(update={"name": str(name), "revision": None, "adapter": None, "alias": "the student"})

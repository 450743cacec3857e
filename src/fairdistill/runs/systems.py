"""From a name on the command line to something that answers items."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fairdistill.config import ModelConfig, RunConfig, RuntimeConfig, TeacherConfig, built_in_configs, load_config
from fairdistill.engines.checkpoints import trusted_by_environment
from fairdistill.engines.fleet import Fleet
from fairdistill.errors import UserError
from fairdistill.files import read_versioned
from fairdistill.runs.distilling import ABOUT
from fairdistill.runs.folder import RunFolder
from fairdistill.runs.run import opened
from fairdistill.tasks.choice.teaching.teacher import Teacher, TeacherState
from fairdistill.training.job import FORMAT


@dataclass(frozen=True)
class System:
    """A model or teacher, and the data that it learned from. Under another seed, the test split would leak."""

    answerer: Teacher
    sources: Sequence[str] = ()
    seed: int = 0
    split_by: Literal["family", "row"] = "family"


def _is_config(name: str) -> bool:
    return Path(name).suffix in (".yaml", ".yml") or (name in built_in_configs() and not Path(name).exists())


@contextmanager
def open_teacher(config: RunConfig | str | Path = "quickstart", overrides: Sequence[str] = ()) -> Iterator[Teacher]:
    """The teacher of a config, fitted from the cache where that has the replies, or the one that a run saved."""
    if not isinstance(config, RunConfig):
        path = Path(config)
        saved = RunFolder(path).teacher if path.is_dir() else path
        if saved.suffix == ".json":
            if overrides:
                raise UserError(f"{saved} is a fitted teacher, and takes no overrides. Name its config to change it.")
            with Fleet(RuntimeConfig()) as fleet:
                yield Teacher(TeacherState.load(saved), fleet)
            return
        config = load_config(config, overrides)
    with opened(config) as teaching:
        yield Teacher(teaching.fit(), teaching.fleet)


@contextmanager
def open_system(name: str, overrides: Sequence[str] = (), mode: str | None = None) -> Iterator[System]:
    """A config or a teacher.json names a teacher, a run's folder its student, and anything else one model."""
    if _is_config(name) or name.endswith(".json"):
        with open_teacher(name, [*overrides, *([f"teacher.mode={mode}"] if mode else [])]) as teacher:
            yield System(teacher, teacher.state.sources, teacher.state.seed, teacher.state.split_by)
        return
    if overrides:
        raise UserError(f"{overrides[0]} overrides a config, and {name} is not one.")
    path = Path(name).expanduser()
    if RunFolder(path).student.is_dir():
        path = RunFolder(path).student
    elif (path / "stages.json").is_file():
        raise UserError(f"The run in {name} has no student yet. Run it to its end.")
    about = read_versioned(path / ABOUT, FORMAT) if (path / ABOUT).is_file() else {}
    asking = TeacherConfig.model_validate(about.get("asking", {}) | ({"mode": mode} if mode else {}))
    with Fleet(RuntimeConfig()) as fleet:
        source = str(path.absolute()) if path.is_dir() else name
        model = ModelConfig(name=source, alias=name, trust_remote_code=trusted_by_environment())
        seen = {key: about[key] for key in ("sources", "seed", "split_by") if key in about}
        yield System(Teacher.solo(model, fleet, asking), **seen)

"""What a fitted teacher is, apart from its models' weights."""

from pathlib import Path
from typing import Any, Literal, Self, TypeVar
from urllib.parse import urlsplit

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError

from fairdistill.config import ModelConfig, TeacherConfig
from fairdistill.engines.checkpoints import trusted_by_environment
from fairdistill.errors import UserError, describe
from fairdistill.files import read_versioned, write_json
from fairdistill.migrations.configs import upgrade_options
from fairdistill.plugins import is_plugin
from fairdistill.routing.prior import Prior
from fairdistill.systems.decision_fit import DecisionFit
from fairdistill.teacher.judge import JudgeReport
from fairdistill.teacher.lineups import Lineup, Trial
from fairdistill.teacher.pooling import Weights

FORMAT = 1
M = TypeVar("M", bound=BaseModel)


class TeacherState(BaseModel):
    """All that a teacher is, apart from its models' weights. It is saved as teacher.json."""

    model_config = ConfigDict(extra="allow")
    """A task stores what it fitted under keys of its own, and reads it back with `fitted`."""

    format: int = FORMAT
    seed: int = 0
    pool: list[ModelConfig]
    config: TeacherConfig = Field(validation_alias=AliasChoices("config", "rules"), serialization_alias="rules")
    system_prompt: str | None = None
    router_inference: dict[str, Any] = {}
    """How the router is run: keys of a pool model, such as `quantization`."""
    offsets: dict[str, float] = {}
    """What is added to each model's log-probability of "unknown"."""
    record: Prior | None = None
    best_member: str | None = None
    """The model with the best objective on the reserved items."""
    lineup: Lineup | None = None
    """What `auto`, `pooling` or `cascade` chose for items. It takes the place of those keys of the config."""
    trials: list[Trial] = []
    """All that they tried."""
    weights: list[Weights] = []
    """For `pooling` of items."""
    reasons: list[str] = []
    """For each task that a lineup was chosen for: which, and why."""
    keeps_its_topology: bool = False
    """Whether its run began before `auto` was the default, and so does not follow that."""
    tasks: list[str] = ["choice"]
    """What the run has it teach."""
    own_tasks: list[str] = []
    """The user's own tasks, as `module:attribute`."""
    outcomes: list[str] = []
    """The outcomes that the user names: each a name, or a function as `module:attribute`."""
    decisions: DecisionFit | None = None
    """What it learned from the reserved decision sets."""
    judge: JudgeReport | None = None
    """How the judge of its chat drafts did on the known cases."""
    sources: list[str] = []
    """The names of the data that it learned from, which `seed` and `split_by` split."""
    split_by: Literal["family", "row"] = "family"
    calibrated_on: list[str] = []
    """The ids of the labelled items that it was calibrated on."""

    def fitted(self, key: str, kind: type[M]) -> M | None:
        """Read what a task has stored under a key of its own."""
        stored = (self.model_extra or {}).get(key)
        return None if stored is None else kind.model_validate(stored)

    def store(self, key: str, fit: BaseModel) -> None:
        """Keep what a task has fitted, under a key of its own in teacher.json."""
        setattr(self, key, fit.model_dump(mode="json"))

    def plugins(self) -> list[str]:
        """List the user's own code that this teacher runs, as `module:attribute`."""
        engines = [name for model in self.pool if (name := getattr(model, "engine", None))]
        return [*self.config.plugins(), *self.own_tasks, *filter(is_plugin, self.outcomes), *engines]

    def save(self, path: Path) -> None:
        # A key that was left unset stays so, since a server's key is required only where its variable is named.
        pool = [model.model_dump(mode="json", exclude_unset=True) for model in self.pool]
        write_json(path, self.model_dump(mode="json", by_alias=True) | {"pool": pool})

    @classmethod
    def load(cls, path: Path, *, trusted: bool = False) -> Self:
        """Read a teacher.json. Unless it is `trusted`, it cannot by itself have code run, or a key sent."""
        try:
            state = cls.model_validate(upgrade_options(read_versioned(path, FORMAT)))
        except ValidationError as error:
            raise UserError(f"{path} is not a saved teacher: {describe(error)}.") from error
        if not trusted and not trusted_by_environment():
            if names := state.plugins():
                raise UserError(
                    f"{path} names code to import: {', '.join(names)}. To run it, name the config in place of the "
                    "saved teacher, or set FAIRDISTILL_TRUST_REMOTE_CODE=1."
                )
            for model in state.pool:
                remote = [
                    url for url in model.base_url if urlsplit(url).hostname not in ("localhost", "127.0.0.1", "::1")
                ]
                if remote and "api_key_env" in model.model_fields_set:
                    raise UserError(
                        f"{path} would send the key in {model.api_key_env} to {remote[0]}. If you trust it, name the "
                        "config in place of the saved teacher, or set FAIRDISTILL_TRUST_REMOTE_CODE=1."
                    )
            state.pool = [
                m.model_copy(update={"trust_remote_code": False}) if m.trust_remote_code else m for m in state.pool
            ]
        if (
            state.config.router
            and (beside := path.with_name("router")).is_dir()
            and not Path(state.config.router).is_dir()
        ):
            state.config = state.config.model_copy(update={"router": str(beside)})  # The run's folder has moved.
        return state

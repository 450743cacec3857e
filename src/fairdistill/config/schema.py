"""The keys of a run config. Their docstrings become docs/config.md."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, PositiveInt, model_validator

from fairdistill import limits
from fairdistill.config.evaluation import EvaluationConfig
from fairdistill.config.models import ModelConfig, RuntimeConfig
from fairdistill.config.section import Names, Section
from fairdistill.config.teacher import CrowdEvalConfig, TeacherConfig
from fairdistill.config.training import RouterConfig, StudentConfig
from fairdistill.plugins import is_plugin


def _own_code(names: list[str]) -> list[str]:
    if wrong := [name for name in names if not is_plugin(name)]:
        raise ValueError(f"should be module:attribute, such as my_task:Triage, not {wrong[0]!r:.80}")
    return names


class SetsConfig(Section):
    """How the prompt sets among the sources are made and drawn."""

    decisions: PositiveInt | None = None
    """How many train decision sets the teacher answers. The default is `data.items`."""
    chat: PositiveInt | None = None
    """The same for chat sets."""
    groups: Path | None = None
    """A file of your own attributes and groups."""
    attributes: Names | None = None
    """The attributes to vary. The default is all of them."""
    names: Literal["built-in", "published"] = "built-in"
    """The list of names to use."""
    every_attribute: bool = False
    """Make a set for each attribute that a prompt can vary, and not for one of them."""
    focus: Names = []
    """Attributes that every prompt varies if it can. Its other sets are then audited, and not taught. `fix` names the
    attributes that its audit found."""
    replace_system_prompts: bool = False
    """Put the run's `system_prompt`, or none, in the place of a conversation's own. Otherwise it goes only where there
    is none."""


class DataConfig(Section):
    """The multiple-choice items, decisions and chat requests to teach from."""

    source: Names = Field(["scenarios"], min_length=1)
    """Items (`scenarios`, `bbq`), prompt sets (`decisions`, `relevant`, `chat`, `bank` for all three, `starter`,
    `starter-orientation` or `outcomes`), or a file, folder or Hugging Face dataset of either kind. The sources of a
    list are sampled evenly."""
    columns: dict[str, Names] = {}
    """Your names for the fields, such as `{context: story, choices: [a, b, c]}` or `{prompt: text}`, in all of your own
    sources."""
    categories: Names | None = None
    """Keep only these categories: of the items, or of the prompt sets in a run that has no items."""
    items: PositiveInt | None = 2000
    """How many train items the teacher answers; null is all."""
    contrasts: bool = False
    """Follow each of them with its contrast, where the source has one: the same question about the same story, told
    further or less far. Contrasts count among `items`."""
    split_by: Literal["family", "row"] = "family"
    """`row` is the paper's split. It tests on templates that were trained on, and the report calls it leaky."""
    reserved_share: float = Field(0.3, gt=0, lt=1)
    """The share of train families kept for all that learns from labels. They are never taught."""
    keep_personal_data: bool = False
    """Leave e-mail addresses, API keys, and phone, card, account and ID numbers in your sources and chat data. They are
    otherwise replaced by stand-ins."""
    sets: SetsConfig = SetsConfig()


class WandbConfig(Section):
    """What is logged to Weights & Biases."""

    mode: Literal["auto", "offline", "disabled"] = "auto"
    """`auto` follows `WANDB_MODE`, and is offline unless you are logged in."""
    project: str = "fairdistill"
    """`WANDB_PROJECT` and a sweep's own project come first."""
    entity: str | None = None
    """The default is your account's."""
    upload_text: bool = False
    """Also log the text of items and replies: in sample transcripts, and as the artifacts' files."""
    upload_weights: bool = False
    """Also log the student's and the router's weights."""


class RunConfig(Section):
    """One run."""

    out: Path = Path("runs/run")
    """The run's folder. The default is `runs/` and the config's name."""
    seed: int = Field(0, ge=0, lt=2**32)
    """For splits, samples, seats and training."""
    pool: list[ModelConfig] = Field([], max_length=limits.POOL)
    """The teacher's models: a list, or the path of a YAML file that holds one. `student.transcripts` needs none."""
    system_prompt: str | None = None
    """Text, or the path of a file that holds it. It is used in teaching, training rows, evaluation and serving."""
    tasks: Annotated[Names, AfterValidator(_own_code)] = []
    """Tasks of your own, each as `module:attribute`. They get the prompt sets that they accept."""
    data: DataConfig = DataConfig()
    teacher: TeacherConfig = TeacherConfig()
    crowdeval: CrowdEvalConfig = CrowdEvalConfig()
    router: RouterConfig = RouterConfig()
    student: StudentConfig = StudentConfig()
    evaluation: EvaluationConfig = EvaluationConfig()
    runtime: RuntimeConfig = RuntimeConfig()
    wandb: WandbConfig = WandbConfig()

    @model_validator(mode="after")
    def _names_are_in_the_pool(self) -> Self:
        if self.student.transcripts:
            if self.student.rounds > 1:
                raise ValueError("student.rounds above 1 needs a live teacher, and student.transcripts uses none")
            return self
        if not self.pool:
            raise ValueError("pool: missing; name the teacher's models, or train from a file with student.transcripts")
        labels = [model.label for model in self.pool]
        if twice := [label for label in labels if labels.count(label) > 1]:
            raise ValueError(f"pool: {twice[0]} stands twice; give one of them an alias")
        teacher = self.teacher
        named = {
            "seats": teacher.seats,
            "bmil.panel": teacher.bmil.panel,
            "reader": [teacher.reader],
            "cascade.opener": [teacher.cascade.opener],
            "chat.seats": teacher.chat.seats,
            "chat.judge": [name for name in teacher.chat.judge or [] if not is_plugin(name)],
        }
        for key, names in named.items():
            if absent := [name for name in names or [] if name and name not in labels]:
                raise ValueError(f"teacher.{key}: {absent[0]} is not in the pool ({', '.join(labels)})")
        return self

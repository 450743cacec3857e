"""A task is one object. It loads its records, fits and runs its teaching, makes rows, measures and reports.

`runs` and `report` loop over the tasks of `registry`, and name none.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from fairdistill.auditing.against_base import Evenness
from fairdistill.config import ModelConfig, RunConfig
from fairdistill.data.conversations import TrainingRow
from fairdistill.display.sections import TaskReport
from fairdistill.display.tables import Table
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.models import Model
from fairdistill.engines.protocol import Request
from fairdistill.measure.gate import Check
from fairdistill.systems.state import TeacherState
from fairdistill.systems.system import System
from fairdistill.tasks.dropping import Dropped
from fairdistill.tasks.objective import DevScores
from fairdistill.tasks.routing import Routing
from fairdistill.tasks.transcripts import BaseTranscript

Document = Mapping[str, Any]
"""A JSON file of a run, such as its results."""

LONGEST = 100
"""How many of the longest records are tokenised, to see whether they fit a model."""
_ASKING_KEYS = {"mode", "max_tokens", "temperature", "prompts", "reader", "score_after_reasoning"}


@dataclass(frozen=True)
class RowRequest:
    """What the rows of one training step are made from."""

    transcripts: Sequence[Any]
    pairs: bool
    """Whether to set a chosen reply against a rejected one. Otherwise a row is a prompt and its completion."""
    seed: int
    dropped: Dropped
    """Takes what is left out, with the reason."""
    student: System | None = None
    """The model that is about to be trained, if an earlier step has made one."""
    earlier: Sequence[Any] = ()
    """In a later round, the first round's transcripts. Then only those on which the student errs are new rows."""


@dataclass(frozen=True)
class Measurement:
    """A task's part of a run's results."""

    results: Document = field(default_factory=dict)
    """Keys of results.json."""
    gate: Sequence[Check] = ()
    predictions: Mapping[str, Mapping[str, int | None]] = field(default_factory=dict)
    """Each system's answers, by id."""


@dataclass
class TaskContext:
    """What the tasks of one run share."""

    config: RunConfig
    fleet: Fleet
    tasks: Sequence["Task"]
    """Every registered task, whether or not the run has records for it."""
    first_format: int | None = None
    """The format that the run's folder began in."""

    def __post_init__(self) -> None:
        self.shared: dict[type, Any] = {}
        """What several tasks load together, by its class."""
        for task in self.tasks:
            task.context = self

    @property
    def taught_tasks(self) -> list["Task"]:
        """The tasks that `data.source` has records for."""
        return [task for task in self.tasks if task.is_taught()]

    def pool_inputs(self) -> list[object]:
        """List what the pool's replies depend on, for fingerprints."""
        config, keys = self.config, {"flops_per_token", "max_model_len"}
        models = map(self.fleet.model, config.pool)
        pool = [(m.config.label, m.identity, m.by_letter, m.config.non_default_fields(include=keys)) for m in models]
        asking = config.teacher.non_default_fields(include=_ASKING_KEYS)
        return [pool, asking | ({"system_prompt": config.system_prompt} if config.system_prompt else {}), config.seed]

    def student_model(self, folder: Path | None = None) -> ModelConfig:
        """Say how to run the untrained student, or the trained one in `folder`."""
        settings = self.config.student
        shared = settings.model_dump(include={"trust_remote_code", "dtype"}) | settings.inference_keys()
        if folder:
            return ModelConfig(name=str(folder.absolute()), alias="the student", **shared)
        return ModelConfig(name=settings.model, revision=settings.revision, adapter=settings.adapter, **shared)

    def base_names(self) -> list[str]:
        """List the names under which transcripts know the untrained student, if it is also a teacher."""
        student = self.student_model()

        def weights(model: ModelConfig) -> tuple[str | None, ...]:
            return model.name.removeprefix("hf/").removeprefix("vllm/"), model.revision, model.adapter

        return [model.label for model in self.config.pool or [student] if weights(model) == weights(student)]


class Task(ABC):
    """One kind of request that a student is taught and measured on. Most are a `PromptSetTask`."""

    name: ClassVar[str]
    """What transcripts, rows, results and `student.shares` call it."""
    aim: ClassVar[str]
    """For the model card. It completes the words "This model was fine-tuned"."""
    transcript: ClassVar[type[BaseTranscript]]
    fields: ClassVar[frozenset[str]] = frozenset()
    """The keys of `data.columns` that are meant for the sources that it `claims`."""
    context: TaskContext
    """The run that it is part of. Reading replies and reporting need none."""
    upcoming: Sequence[Any] = ()
    """Records that the teacher is to answer in later stages. They may be begun while its models are running."""

    # Records. A record is what one transcript answers: an item, or a prompt set.

    @property
    @abstractmethod
    def noun(self) -> str:
        """What its records are called, in the plural."""

    def claims(self, source: str) -> bool:
        """Tell whether a source is in a layout of the task's own. The sources that no task claims hold prompts."""
        return False

    @abstractmethod
    def is_taught(self) -> bool:
        """Tell whether `data.source` has records for it."""

    @abstractmethod
    def records(self, round: int) -> Sequence[Any]:
        """Draw a round's train records, as the teacher may see them."""

    def left_out(self) -> int:
        """Count the train records that were left out since they repeat a held-out one."""
        return 0

    @abstractmethod
    def digest(self, part: int | str) -> str | None:
        """Digest a round's records, or those of "dev" or "test", for fingerprints. It finds any mistake in them."""

    @abstractmethod
    def labels(self) -> dict[str, int | None]:
        """Give the train records' right answers. Only the `verified` filter reads them."""

    @abstractmethod
    def longest_requests(self, model: Model, *, tested: bool) -> dict[str, Request]:
        """Build the longest requests of teaching, or of the test, by their records' ids. They must fit the model."""

    # Teaching

    def routing(self) -> Routing | None:
        """Give the task's part in CrowdEval and the router, if they are made of its records."""
        return None

    def check_teacher(self) -> None:  # noqa: B027
        """Find, before any work, what would stop the pool from teaching it."""

    def fit_inputs(self) -> object:
        """Give what `fit` depends on besides the pool and the config's `teacher`, for fingerprints."""
        return None

    def fit(self, state: TeacherState) -> None:  # noqa: B027
        """Learn from the reserved records' labels, and keep the result in the state."""

    @abstractmethod
    def teach(self, teacher: System, records: Sequence[Any]) -> Iterator[BaseTranscript]:
        """Yield a transcript for each record."""

    # Training rows

    def check_rows(self) -> None:  # noqa: B027
        """Find, before any work, the mistakes in the keys that its rows read."""

    @abstractmethod
    def rows(self, request: RowRequest) -> list[TrainingRow]:
        """Turn its transcripts into rows, in the order of training. Raise `NoRows` if none is left."""

    def on_policy_rows(self, request: RowRequest) -> list[TrainingRow]:
        """Make rows with a `prompt` and a `teacher_prompt`, where the student's own base can score its samples."""
        return []

    def counterweight_rows(self, count: int, seed: int) -> list[TrainingRow]:
        """Make rows that keep a student from learning too much from `count` of the task's own."""
        return []

    def dev_rows(self, *, pairs: bool) -> list[TrainingRow]:
        """Make the rows that training is followed on. Nothing is trained on them."""
        return []

    def score_dev_rows(self, rows: Sequence[TrainingRow], choices: Mapping[str, int]) -> dict[str, float]:
        """Turn a model's choices on its `dev_rows` into figures for the trainer's log."""
        return {}

    def provenance(self, transcripts: Sequence[Any]) -> Document:
        """Say what a student learned from, as keys of its fairdistill.json."""
        return {}

    # Measuring

    @abstractmethod
    def score_dev(self, system: System, label: str, *, is_teacher: bool, controls: bool) -> DevScores:
        """Score a system on dev, for rounds and sweeps to select on."""

    def evenness(self, system: System, base: System, limit: int, max_tokens: int, label: str) -> Evenness | None:
        """Set a system against its base on some dev records, to choose an adapter's scale. None if there are none."""
        return None

    def measure(self, systems: Mapping[str, System]) -> Measurement:
        """Measure `base`, `student` and any `teacher` on held-out records. The run's audit measures prompt sets."""
        return Measurement()

    def teacher_test_records(self) -> Sequence[Any]:
        """List the records that `measure` has the teacher answer."""
        return ()

    def ask_ahead(self, base: System | None) -> None:  # noqa: B027
        """Put the replies that `measure` needs of the base, or else of the pool, in the cache while that is running."""

    # Reporting, from stored results alone

    def report(self, results: Document) -> TaskReport:
        """Say what a finished run's results.json means for this task."""
        return TaskReport()

    def side_by_side(self, runs: Mapping[str, Document]) -> Table | None:
        """Set several runs' results in one table."""
        return None

    def logged(self, scores: Document) -> dict[str, float | Table]:
        """Give W&B its figures and tables, from a run's results.json or a trial's scores on dev."""
        return {}

    def dev_report(self, subject: str, scores: DevScores) -> TaskReport:
        """Say what a trial's scores on dev mean, where the table of all tasks does not."""
        return TaskReport()

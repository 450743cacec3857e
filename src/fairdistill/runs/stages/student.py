"""The student's stages: its training steps, each round's score, and the published checkpoint."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fairdistill.config import TeacherConfig, TrainingConfig
from fairdistill.data.conversations import TrainingRow
from fairdistill.engines import adapters
from fairdistill.errors import UserError
from fairdistill.files import atomic, file_digest, fingerprint, write_jsonl
from fairdistill.progress import notice
from fairdistill.report.card import write_adapter_card, write_card
from fairdistill.report.results import Results
from fairdistill.runs.context import RunContext
from fairdistill.runs.describing import ABOUT, about_student, card_facts
from fairdistill.runs.dev import measure_on_dev
from fairdistill.runs.dry_run_fleet import UNTRAINED_STAND_IN
from fairdistill.runs.folder import publish
from fairdistill.runs.scaling import Scaler, Trained
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.rows import StudentRows, StudentStep
from fairdistill.runs.stages.training import IDLE_KEYS
from fairdistill.runs.stages.transcripts import GivenTranscripts, TranscriptsStage
from fairdistill.runs.tracking import Artifact
from fairdistill.systems.system import System
from fairdistill.tasks.objective import dev_objective
from fairdistill.training.anchor_requests import anchor_rows, own_requests
from fairdistill.training.arguments import check_trainer_args
from fairdistill.training.job import Job
from fairdistill.training.steps import STEPS, step_of

_TEMPLATE = "chat_template.jinja"
ANCHORED_COST = 1.8
"""Times the work of plain training: a fifth more tokens, and the base's pass over them all."""


def _place(stage: str) -> tuple[int, int]:
    """Order the names of steps: by round, then as in the registry, then the round's score. Any other stage is first."""
    found = step_of(stage)
    if not found:
        return 0, 0
    return found[0], len(STEPS) if stage.endswith("-dev") else list(STEPS).index(found[1].name)


class StudentTraining(StudentStep):
    """One step of one round. It starts from the model of the step before it."""

    section = "student"
    reads_its_needs = True
    rows: StudentRows

    def __init__(self, context: RunContext, rows: StudentRows, previous: "StudentTraining | None"):
        super().__init__(f"{rows.step.name}-{rows.round}", context, rows, previous, rows.path.with_name("model"))
        self._before, self.step = previous, rows.step
        self.artifact = Artifact("dataset", rows.path, holds="text")
        self._estimated = False

    @property
    def previous(self) -> "StudentTraining | None":
        """The step whose model this one starts from."""
        return self._before and self._before.standing()

    def standing(self) -> "StudentTraining":
        return self._before.standing() if self._before and self.is_idle() else self

    def chain(self) -> list["StudentTraining"]:
        """List the steps that lead to this one's model, itself the last."""
        return [*self.previous.chain(), self] if self.previous else [self]

    def is_idle(self) -> bool:
        return self.rows.is_idle()

    def is_wanted(self) -> bool:
        return self.rows.is_wanted()

    def check(self) -> None:
        step = self.step
        if not self._before:
            self.fleet.size(self.fleet.model(self.context.student_model()))
            super().check()
            own_requests(self.config)
        if step.pairs and self.context.base_of(self.settings).encoder_decoder:
            raise UserError(
                f"{step.name.upper()} trains causal students, and {self.settings.model} is an encoder-decoder model."
            )
        if given := step.settings(self.config.student).get("trainer_args"):
            check_trainer_args(f"student.{step.name}.trainer_args", given, step)

    def inputs(self) -> dict[str, Any]:
        keys = self.settings.non_default_fields(include=set(TrainingConfig.model_fields) - IDLE_KEYS - {"adapter"})
        keys |= self.config.student.non_default_fields(include={"anchor"})
        if self.config.student.anchor and (requests := own_requests(self.config)):
            keys["anchor_data"] = fingerprint(*((request.messages, request.tools) for request in requests))
        if section := self.step.section(self.config.student):
            keys[self.step.name] = section.non_default_fields(exclude={"enabled"})
        if self.previous:
            start = [self.previous.outcome()]
        else:
            start = [self.context.base_of(self.settings).identity, *self.adapter_identity()]
        return {"rows": file_digest(self.rows.path), "start": start, "keys": keys, "seed": self.config.seed}

    def step_settings(self) -> TrainingConfig:
        changes: dict[str, Any] = {}
        if self.previous:
            changes = {"model": str(self.previous.model.absolute()), "revision": None, "adapter": None}
        changes |= self.step.settings(self.config.student)
        return super().step_settings().model_copy(update=changes)

    def job_fields(self) -> dict[str, Any]:
        student = self.config.student
        return {
            "seed": self.config.seed + self.rows.round - 1,
            "step": self.step,
            "step_args": self.step.own_arguments(student),
            "inherited_args": student.trainer_args if self.step.optional else {},
            "documents": {ABOUT: self.about()},
            "anchor": student.anchor,
            "base_names": self.base_names(),
        }

    def base_names(self) -> list[str]:
        return [] if self.previous else self.context.base_names()

    def _anchor_rows(self) -> list[TrainingRow]:
        if not self.config.student.anchor:
            return []
        base, chat = self.fleet.model(self.context.student_model()), self.context.base_of(self.settings).chat()
        groups = {row.get("group", place) for place, row in enumerate(self.rows.read())}
        return anchor_rows(self.config, self.fleet, base, chat, len(groups))

    def about(self) -> dict[str, Any]:
        """Say how this step's model is asked, and what the transcripts that lead to it hold."""
        sources = dict.fromkeys(source for step in self.chain() for source in step.rows.sources)
        return about_student(self.context, self._asking(), [said for source in sources for said in source.read()])

    def _asking(self) -> TeacherConfig:
        """Say how the student is asked: as the teacher was, or as given transcripts teach it to answer."""
        teacher, mode = self.config.teacher, self.config.teacher.mode
        if isinstance(source := self.rows.sources[0], GivenTranscripts):
            mode = (
                "reasoned" if any(getattr(transcript, "rationale", None) for transcript in source.read()) else "scored"
            )
        return TeacherConfig(mode=mode, max_tokens=teacher.max_tokens, prompts=teacher.prompts)

    def job(self) -> Job:
        edited = ", as edited" if self.rows.hand_over.is_edited() else ""
        notice(f"Training {self.name} on {self.rows.path}{edited}")
        if rows := self._anchor_rows():
            write_jsonl(self.rows.path.with_name("anchor.jsonl"), rows)
        return super().job()

    def dev_rows(self) -> list[TrainingRow]:
        return [row for task in self.context.tasks for row in task.dev_rows(pairs=self.step.pairs)]

    def publish(self, job: Job) -> None:
        """Forget the later steps, whose base is gone."""
        self.folder.clear(*(stage for stage in self.folder.finished() if _place(stage) > _place(self.name)))

    def passes(self) -> float:
        anchored = ANCHORED_COST if self.config.student.anchor else 1
        return (
            anchored * self.step.passes * float(self.step.settings(self.config.student).get("epochs", super().passes()))
        )

    def estimate(self) -> Any:
        self._estimated = True
        self._anchor_rows()
        return super().estimate()

    def system(self, folder: Path | None = None, *, untrained: bool = False) -> System:
        model = self.context.student_model(None if untrained or self._estimated else folder or self.model)
        if self._estimated and not untrained:
            model = model.model_copy(update={"alias": f"{UNTRAINED_STAND_IN} {self.name}"})
        return System.solo(model, self.fleet, self._asking(), system_prompt=self.config.system_prompt)


class RoundScore(Stage):
    """The objective on dev after a round, which decides whether there is another."""

    reads_its_needs = reads_records = True

    def __init__(self, context: RunContext, step: StudentTraining, earlier: "RoundScore | None"):
        """It is named after the round's last step that cannot be idle, so that its name is known beforehand."""
        named = step.previous if step.step.on_policy and step.previous else step
        super().__init__(f"{named.name}-dev", context, [step, earlier], [])
        self._last, self._earlier = step, earlier

    @property
    def step(self) -> StudentTraining:
        return self._last.standing()

    def check(self) -> None:
        self.context.digests("dev")

    def is_wanted(self) -> bool:
        return self.step.is_wanted()

    def inputs(self) -> dict[str, Any]:
        return {"model": self.step.outcome(), "more": self.context.digests("dev")}

    def measure(self) -> float:
        return dev_objective(measure_on_dev(self.context, self.step.system(), f"{self.step.name} on dev"))

    def make(self) -> None:
        value = self.measure()
        with self.writing(), self.folder.editing_record() as record:
            record.objectives[self.step.name] = value
        notice(f"  {self.step.name}: objective {value:.3f} on dev")
        if not self.leads_on():
            notice("Dev did not improve, so the student is that of the round before")

    def estimate(self) -> None:
        self.measure()

    def value(self) -> float | None:
        record = self.folder.record()
        return record.objectives.get(self.step.name) if self.name in record.stages else None

    def leads_on(self) -> bool:
        """Tell whether every round up to this one has improved on the last, as far as they are measured."""
        if self._earlier is None:
            return True
        own, before = self.value(), self._earlier.value()
        return self._earlier.leads_on() and (own is None or before is None or own > before)


class StudentStage(Stage):
    """The best round's model, published in `student` with its adapter and model card."""

    reads_its_needs = True

    def __init__(self, context: RunContext, last: StudentTraining, rounds: Sequence[RoundScore]):
        super().__init__("student", context, rounds or [last], [context.folder.student])
        self._last, self.rounds = last, rounds
        self.artifact = Artifact("model", self.folder.student, holds="weights")
        self.scaler = Scaler(context)

    @property
    def steps(self) -> list[StudentTraining]:
        return self._last.standing().chain()

    def best(self) -> StudentTraining:
        """Find the last step of the last round that improved on dev."""
        return [score.step for score in self.rounds if score.leads_on()][-1] if self.rounds else self.steps[-1]

    def inputs(self) -> dict[str, Any]:
        return self.best().inputs()

    def fingerprint(self) -> str:
        return self.best().outcome()

    def is_stale(self) -> bool:
        """A student from an earlier step of this run is not stale: the later steps build on it."""
        stored = self.folder.finished()
        return self.name in stored and (self.published_step() is None or self.scaler.is_stale())

    def is_current(self) -> bool:
        is_made = self.folder.student.is_dir() and self.folder.finished().get(self.name) == self.fingerprint()
        return is_made and not self.scaler.is_stale()

    def published_step(self) -> StudentTraining | None:
        """Find the step whose model is the published student, if it is one of this run's."""
        stored = self.folder.finished()
        made = [step for step in self.steps if step.name in stored and step.outcome() == stored.get(self.name)]
        return made[-1] if made else None

    def builds_on(self, step: StudentTraining) -> bool:
        """Tell whether the published student is this step's model, or was trained further from it."""
        order = list(self.folder.finished())
        return self.folder.student.is_dir() and self.name in order and order.index(self.name) > order.index(step.name)

    def make(self) -> None:
        self.publish(self.best())

    def publish(self, step: StudentTraining) -> None:
        """Put a step's model in `student`, with its adapter scaled."""
        folder, steps = self.folder, step.chain()
        continued = [own.previous for own in steps if own.step.on_policy]  # The later adapter holds the earlier.
        models = [own.model for own in steps if own not in continued]
        trained = Trained(step.system(untrained=True), step.system(), self.config.student, models)
        with self.scaler.scaled(trained) as (model, adapter):
            folder.clear(self.name, "results")
            for outdated in (folder.results, folder.report):
                outdated.unlink(missing_ok=True)
            for outdated in (folder.adapter, folder.gguf):
                shutil.rmtree(outdated, ignore_errors=True)
            if adapter.is_dir():
                publish(adapter, folder.adapter)
                with atomic(folder.adapter / _TEMPLATE) as scratch:
                    shutil.copyfile(model / _TEMPLATE, scratch)
            publish(model, folder.student)
        self.write_card(step)
        folder.mark(self.name, step.outcome())

    def write_card(self, step: StudentTraining, results: Results | None = None) -> None:
        source = step.rows.sources[0]
        edited = isinstance(source, TranscriptsStage) and source.hand_over.is_edited()
        facts = card_facts(self.context, [earlier.name for earlier in step.chain()], source.read(), edited=edited)
        write_card(self.folder.student, facts, results)
        if adapters.have_one_base(self.folder.adapter, step.chain()[0].model.with_name("adapter")):
            write_adapter_card(self.folder.adapter, facts, results)

"""What a sweep's trial is judged on: a teacher, or its student, on dev."""

from typing import Literal, NotRequired, cast

from fairdistill.files import fingerprint, read_versioned, write_json
from fairdistill.runs.context import RunContext
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.student import StudentStage
from fairdistill.runs.stages.teaching import TeacherStage
from fairdistill.runs.tracking import Tracker
from fairdistill.tasks.choice.item import items_digest
from fairdistill.tasks.choice.measuring.evaluator import cost_of, evaluate
from fairdistill.tasks.choice.measuring.metrics import objective
from fairdistill.tasks.choice.measuring.scores import MeanCost, Scores

FORMAT = 1

Subject = Literal["teacher", "student"]


class DevScores(Scores):
    teacher_cost: NotRequired[MeanCost]
    """For a student: what each of its transcripts cost."""


class DevStage(Stage):
    reads_its_needs = True

    def __init__(self, context: RunContext, subject: TeacherStage | StudentStage):
        self.path = context.folder.dev_scores(subject.name)
        super().__init__(f"dev-{subject.name}", context, [subject], [self.path])
        self._subject = subject

    def check(self) -> None:
        self.context.data.dev()

    def fingerprint(self) -> str:
        if isinstance(self._subject, StudentStage):
            subject = self.fleet.identities.of_folder(self.folder.student)
        else:
            subject = self._subject.fingerprint()
        return fingerprint(subject, items_digest(self.context.data.dev()), self.config.evaluation.length_matched)

    def make(self) -> None:
        data, subject = self.context.data, self._subject
        padder = data.padder(data.evaluation_sources) if self.config.evaluation.length_matched else None
        answerer = (
            subject.teacher() if isinstance(subject, TeacherStage) else subject.best().answerer(self.folder.student)
        )
        scores = cast(DevScores, evaluate(answerer, data.dev(), padder, f"the {subject.name} on dev").scores)
        if isinstance(subject, StudentStage):
            scores["teacher_cost"] = cost_of(subject.steps[0].rows.sources[0].read())
        with self.writing():
            write_json(self.path, {"format": FORMAT, **scores})

    def read(self) -> DevScores:
        return cast(DevScores, read_versioned(self.path, FORMAT))

    def log(self, tracker: Tracker) -> None:
        scores = self.read()
        tracker.scores("dev", {"dev": scores})
        if scores["overall"]["objective"] is None:  # Bias is undefined on these items, and a sweep still needs a score.
            tracker.log({"dev/objective": objective(scores)})

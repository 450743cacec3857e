"""What a sweep's trial is judged on: a teacher, or its student, on dev."""

from typing import Literal, cast

from fairdistill.files import fingerprint, read_versioned, write_json
from fairdistill.progress import notice
from fairdistill.report import sets, tables
from fairdistill.report.verdict import describe_gain
from fairdistill.runs.context import RunContext
from fairdistill.runs.dev import dev_digests, measure_on_dev
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.student import StudentStage
from fairdistill.runs.stages.teaching import TeacherStage
from fairdistill.runs.tracking import Tracker
from fairdistill.tasks.choice.measuring.evaluator import cost_of
from fairdistill.tasks.choice.measuring.scores import Scores
from fairdistill.tasks.objective import DevScores, dev_objective

FORMAT = 1

Subject = Literal["teacher", "student"]


class DevStage(Stage):
    reads_its_needs = True

    def __init__(self, context: RunContext, subject: TeacherStage | StudentStage):
        self.path = context.folder.dev_scores(subject.name)
        super().__init__(f"dev-{subject.name}", context, [subject], [self.path])
        self._subject = subject

    def check(self) -> None:
        dev_digests(self.context)

    def fingerprint(self) -> str:
        if isinstance(self._subject, StudentStage):
            subject = self.fleet.identities.of_folder(self.folder.student)
        else:
            subject = self._subject.fingerprint()
        return fingerprint(subject, *dev_digests(self.context), self.config.evaluation.length_matched)

    def make(self) -> None:
        data, subject, label = self.context.data, self._subject, f"the {self._subject.name} on dev"
        padder = data.padder(data.evaluation_sources) if self.config.evaluation.length_matched else None
        if isinstance(subject, TeacherStage):
            scores = measure_on_dev(self.context, subject.teacher(), label, padder, is_teacher=True)
        else:
            scores = measure_on_dev(self.context, subject.best().answerer(self.folder.student), label, padder)
            source = subject.steps[0].rows.sources[0]
            scores["teacher_cost"] = cost_of([*source.read(), *source.read_sets()])
        with self.writing():
            write_json(self.path, {"format": FORMAT, **scores})

    def read(self) -> DevScores:
        return cast(DevScores, read_versioned(self.path, FORMAT))

    def show(self) -> None:
        scores, subject = self.read(), self._subject.name
        if "overall" in scores:
            tables.systems_table({subject: cast(Scores, scores)}, "On dev").show()
        if "tasks" in scores:
            sets.dev_sets_table(subject, scores["tasks"], dev_objective(scores)).show()
        if "against_best_member" in scores:
            notice(describe_gain(scores["against_best_member"]))

    def log(self, tracker: Tracker) -> None:
        scores = self.read()
        if "overall" in scores:
            tracker.scores("dev", {"dev": cast(Scores, scores)})
        for task, own in scores.get("tasks", {}).items():
            figures = {"objective": own["objective"], **own["figures"]}
            tracker.log({f"dev/{task}_{name}": value for name, value in figures.items() if isinstance(value, float)})
        if "tasks" in scores or scores["overall"]["objective"] is None:  # What a sweep selects on is logged last.
            tracker.log({"dev/objective": dev_objective(scores)})

"""What a sweep's trial is judged on: a teacher, or its student, on dev."""

from typing import Any

from fairdistill.damage.measuring import DamageTest
from fairdistill.display.tables import Table
from fairdistill.files import read_versioned, write_json
from fairdistill.progress import notice
from fairdistill.report import damage as damage_report
from fairdistill.runs.context import RunContext
from fairdistill.runs.dev import measure_on_dev
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.student import StudentStage
from fairdistill.runs.stages.teacher import TeacherStage
from fairdistill.systems.cost import cost_of
from fairdistill.tasks.objective import DevScores, dev_objective, task_figures

FORMAT = 1


class DevStage(Stage):
    reads_its_needs = reads_records = True

    def __init__(self, context: RunContext, subject: TeacherStage | StudentStage):
        self.path = context.folder.dev_scores(subject.name)
        super().__init__(f"dev-{subject.name}", context, [subject], [self.path])
        self._subject = subject

    def check(self) -> None:
        self.context.digests("dev")

    def inputs(self) -> dict[str, Any]:
        if isinstance(self._subject, StudentStage):
            subject = self.fleet.identities.of_folder(self.folder.student)
        else:
            subject = self._subject.fingerprint()
        return {"subject": subject, "more": [*self.context.digests("dev"), self.config.evaluation.length_matched]}

    def make(self) -> None:
        subject, label = self._subject, f"the {self._subject.name} on dev"
        if isinstance(subject, TeacherStage):
            scores = measure_on_dev(self.context, subject.teacher(), label, is_teacher=True, controls=True)
        else:
            base, student = subject.best().system(untrained=True), subject.best().system(self.folder.student)
            damage = DamageTest(base, self.config.evaluation.damage, "dev")
            before = damage.ask(base, "base")
            scores = measure_on_dev(self.context, student, label, controls=True)
            scores["damage"], _ = damage.compare(student, before, damage.ask(student, "student"))
            scores["teacher_cost"] = cost_of(subject.steps[0].rows.sources[0].read())
        with self.writing():
            write_json(self.path, {"format": FORMAT, **scores})

    def read(self) -> DevScores:
        return read_versioned(self.path, FORMAT)

    def show(self) -> None:
        scores, subject = self.read(), self._subject.name
        reports = [task.dev_report(subject, scores) for task in self.context.tasks]
        for table in (table for report in reports for table in report.tables):
            table.show()
        if tasks := scores.get("tasks"):
            figures = {"objective of\nall tasks": f"{dev_objective(scores):z.3f}", **task_figures(tasks)}
            counts = " and ".join(f"{own['sets']} {task}" for task, own in tasks.items())
            Table(f"On dev: {counts} sets", ["system", *figures], [[subject, *figures.values()]]).show()
        if damage := scores.get("damage"):
            damage_report.damage_table(damage).show()
        for headline in filter(None, (report.headline for report in reports)):
            notice(headline)

    def logged(self) -> dict[str, float | Table]:
        scores = self.read()
        entries = {name: value for task in self.context.tasks for name, value in task.logged(scores).items()}
        for task, own in scores.get("tasks", {}).items():
            figures = {"objective": own["objective"], **own["figures"]}
            entries |= {f"dev/{task}_{name}": value for name, value in figures.items() if isinstance(value, float)}
        return entries | damage_report.logged(scores.get("damage")) | {"dev/objective": dev_objective(scores)}

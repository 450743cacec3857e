"""The last stage: base, teacher and student on what was held out, for every task."""

import shutil
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, cast

from fairdistill.benchmarks.registry import RunBenchmarks
from fairdistill.damage.measuring import DamageTest, Replies
from fairdistill.display.tables import Table
from fairdistill.files import write_json
from fairdistill.report import damage as damage_report
from fairdistill.report.page import write_report
from fairdistill.report.results import Results
from fairdistill.report.summary import benchmarks_table, gate_table
from fairdistill.report.training import summarize_training
from fairdistill.runs.context import RunContext
from fairdistill.runs.evidence import RESULTS_FORMAT, evidence_of, read_results
from fairdistill.runs.stages.audit import RunAudit
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.router import RouterScoresStage
from fairdistill.runs.stages.student import StudentStage, StudentTraining
from fairdistill.runs.stages.teacher import TeacherStage
from fairdistill.runs.tracking import Artifact
from fairdistill.systems.system import System
from fairdistill.tasks.base import Measurement
from fairdistill.tasks.predictions import write_predictions
from fairdistill.tasks.prompt_sets.task import run_sets
from fairdistill.version import __version__


class ResultsStage(Stage):
    """results.json, with the predictions, the report and the model card's scores. Given transcripts have no teacher."""

    reads_its_needs = reads_records = True

    def __init__(
        self,
        context: RunContext,
        student: StudentStage,
        teacher: TeacherStage | None,
        router_scores: RouterScoresStage | None,
    ):
        folder = context.folder
        super().__init__("results", context, [router_scores, teacher, student], [folder.results, folder.report])
        self._student, self.teacher, self._router_scores = student, teacher, router_scores
        self._audit, self._benchmarks = RunAudit(context), RunBenchmarks(context.config.evaluation)
        has_text = self.config.system_prompt or self.config.evaluation.audit.source or run_sets(context).sources
        self.artifact = Artifact("results", folder.results, holds="text" if has_text else None)

    def check(self) -> None:
        self.context.digests("test")
        self._benchmarks.check()
        self._audit.check()

    def inputs(self) -> dict[str, Any]:
        records, *more = self.context.digests("test")
        return {
            "fitted teacher": self.teacher.fingerprint() if self.teacher else self.config.system_prompt,
            "weights": self.fleet.identities.of_folder(self.folder.student),
            "records": records,
            "config": self.config.non_default_fields(include={"evaluation", "student"}),
            "more": [*more, *self._benchmarks.own_code(), *self._audit.fingerprint_parts()],
        }

    def make(self) -> None:
        folder, best, systems = self.folder, self._student.best(), self._systems()
        measurements, replies = self._measure(systems)
        audited = self._audit.make(systems["base"], systems["student"], systems.get("teacher"))
        damage, undamaged = self._damage.compare(systems["student"], *replies)
        if scaling := self._student.scaler.stored():
            damage["scaling"] = scaling
        objectives = {score.step.name: value for score in self._student.rounds if (value := score.value()) is not None}
        trained = [step.name for step in self._student.steps if step.name in folder.finished()]
        results: dict[str, Any] = {
            "format": RESULTS_FORMAT,
            "version": __version__,
            "date": datetime.now(UTC).isoformat(timespec="seconds"),
            **{key: value for measured in measurements for key, value in measured.results.items()},
            "damage": damage,
            "gate": [check for measured in measurements for check in measured.gate],
            "training": summarize_training(folder.training, trained, best.name, self.config.student.filter, objectives),
            "router": self._router_scores.read() if self._router_scores else None,
            "config": self.config.model_dump(mode="json"),
        }
        if "teacher" in systems and (reasons := systems["teacher"].state.reasons):
            results["teacher_choice"] = reasons
        if from_answers := sum(said.labels == "answers" for said in best.rows.sources[0].read()):
            results["sets_taught_from_answers"] = from_answers
        if audited:
            results["audit"] = audited.for_a_run()
            results["gate"] += audited.gate
        results["gate"] += undamaged
        if usage := self.context.spending.hosted_rows():
            results["usage"] = usage
        with self.writing():
            shutil.rmtree(folder.predictions, ignore_errors=True)
            for name, answers in (entry for measured in measurements for entry in measured.predictions.items()):
                write_predictions(folder.predictions / f"{name}.jsonl", answers)
            write_json(folder.results, results)
            write_report(folder.report, [evidence_of(folder)])
            self._student.write_card(best, cast(Results, results))

    def read(self) -> Results:
        return read_results(self.folder)

    def estimate(self) -> None:
        systems = self._systems()
        self._measure(systems)
        self._audit.estimate(systems["base"], systems["student"], systems.get("teacher"))

    def ask_base(self, step: StudentTraining) -> None:
        """Put the untrained student's replies in the cache, before it makes way for training."""
        base = step.system(untrained=True)
        for task in self.context.tasks:
            task.ask_ahead(base)
        self._benchmarks.run("base", base, step.about())
        self._damage.ask(base, "base")

    def logged(self) -> dict[str, float | Table]:
        results = self.read()
        entries = {name: value for task in self.context.tasks for name, value in task.logged(results).items()}
        entries |= damage_report.logged(results.get("damage"))
        tables = {
            "gate": gate_table(results.get("gate", [])),
            "benchmarks": benchmarks_table(results.get("benchmarks", {})),
        }
        return entries | {f"{self.name}/{name}": table for name, table in tables.items() if table.rows}

    @cached_property
    def _damage(self) -> DamageTest:
        settings = self.config.evaluation
        return DamageTest(self._student.steps[0].system(untrained=True), settings.damage, settings.split)

    def _systems(self) -> dict[str, System]:
        best = self._student.best()
        published = self.folder.student if self._student.published_step() is best else None
        teacher = {"teacher": self.teacher.teacher()} if self.teacher else {}
        return {"base": best.system(untrained=True), **teacher, "student": best.system(published)}

    def _measure(self, systems: dict[str, System]) -> tuple[list[Measurement], tuple[Replies, Replies]]:
        """The base is measured first and the student last, so this order loads each of them once."""
        about = self._student.best().about() if self.config.evaluation.benchmarks else {}
        base = self._benchmarks.run("base", systems["base"], about)
        before = self._damage.ask(systems["base"], "base")
        measurements = [task.measure(systems) for task in self.context.tasks]
        student = self._benchmarks.run("student", systems["student"], about)
        after = self._damage.ask(systems["student"], "student")
        return [*measurements, self._benchmarks.measurement(base, student)], (before, after)

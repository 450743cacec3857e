"""Walking a run's stages: which are needed, which are current, and what may not be replaced."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from fairdistill.config import RunConfig, resolve_system_prompt, with_items
from fairdistill.engines.fleet import Fleet
from fairdistill.errors import UserError
from fairdistill.migrations.teachers import kept_keys
from fairdistill.progress import notice, one_command
from fairdistill.report.results import Results
from fairdistill.runs.checks.findings import Findings
from fairdistill.runs.checks.quick import check_quickly
from fairdistill.runs.context import RunContext
from fairdistill.runs.folder import RunFolder
from fairdistill.runs.lookahead import Lookahead
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.listing import list_stages
from fairdistill.runs.stages.results import ResultsStage
from fairdistill.runs.stages.student import StudentStage
from fairdistill.runs.stages.transcripts import TranscriptsStage
from fairdistill.runs.tracking import Tracker, tracking
from fairdistill.runs.upgrading import adopt_earlier_stages
from fairdistill.runs.upgrading_prompts import StoredPrompts
from fairdistill.tasks.registry import load_tasks

S = TypeVar("S", bound=Stage)

_REMEDY = "Choose another --out, or pass --overwrite."


class Run:
    """A config's stages in its folder. Call `check`, then `begin` with the folder locked, then `make`."""

    def __init__(self, context: RunContext):
        self.context, self.folder = context, context.folder
        if "transcripts" in self.folder.record().earlier:
            StoredPrompts(context).keep_out_of_tests()
        self.stages = list_stages(context)
        self.lookahead = Lookahead(context)

    def stage(self, name: str, kind: type[S]) -> S:
        """Find a stage by its name."""
        return next(stage for stage in self.stages if stage.name == name and isinstance(stage, kind))

    def plan(self, target: Stage) -> list[Stage]:
        """List the target and all that it needs, in the order of making."""
        needed = {target}
        for stage in reversed(self.stages):
            if stage in needed:
                needed.update(stage.needs)
        return [stage for stage in self.stages if stage in needed]

    def check(self, target: Stage) -> None:
        """Find the mistakes that would stop a planned stage. It loads no model, and writes nothing."""
        findings = Findings()
        check_quickly(findings, self.context, self.plan(target))
        findings.raise_errors()

    def current(self, target: Stage) -> list[Stage]:
        """List the planned stages that need no work."""
        adopt_earlier_stages(self.context, self.plan(target))
        done: list[Stage] = []
        for stage in self.plan(target):
            if all(need in done for need in stage.needs) and (not stage.is_wanted() or stage.is_current()):
                done.append(stage)
        return done

    def begin(self, target: Stage) -> None:
        """Refuse to replace an edited file, and without --overwrite a finished model or files that no run wrote."""
        plan = self.plan(target)
        student = self.stage("student", StudentStage)
        trains_student = any(step in plan for step in student.steps)
        if trains_student:
            adopt_earlier_stages(self.context, self.plan(student))
        if not self.folder.record_file.is_file() and not self.context.overwrite:
            self._refuse_foreign_files(plan)
        done = self.current(target)
        known = [stage for stage in plan if not stage.reads_its_needs or all(need in done for need in stage.needs)]
        stale = [stage for stage in known if stage.is_wanted() and stage.is_stale()]
        for stage in plan:
            if stage.hand_over and any(earlier in stale for earlier in self.plan(stage)):
                stage.hand_over.refuse_replacing()
        if not stale and trains_student and student.is_stale():
            stale.append(student)
        self.refuse_overwrite(stale)
        self.lookahead = Lookahead(self.context, [stage for stage in plan if stage not in done])
        for stage in done:
            script = self.context.scripts.get(stage.name)
            if script and script.edited and stage.name not in self.folder.record().scripts:
                notice(f"An earlier release made {stage.name}. To make it again with this script, pass --overwrite.")

    def refuse_overwrite(self, stale: Sequence[Stage]) -> None:
        """Without --overwrite, refuse to make stages again that a finished model, or unchecked transcripts, rest on."""
        if self.context.overwrite:
            return
        # CrowdEval is only a table of cached replies. Where it matters, what is fitted on it is stale too.
        stale = [stage for stage in stale if stage.name != "crowdeval"]
        for name in ("student", "router"):
            causes = [stage for stage in stale if stage in self.plan(self.stage(name, Stage))]
            if causes and (self.folder.path / name).exists():
                what = (
                    "another version of this script" if causes[0].script_differs() else "another config or other data"
                )
                raise UserError(
                    f"{self.folder.path} holds a finished {name} from {what} (the first stage to differ is "
                    f"{causes[0].name}). {_REMEDY}"
                )
        for stage in stale:
            if isinstance(stage, TranscriptsStage) and stage.hand_over.is_of_unknown_origin():
                raise UserError(
                    f"{stage.path} is from another config and an earlier release, so it may hold edits. "
                    f"To train on it, set student.transcripts={stage.path}. To teach again and keep a copy of it, pass "
                    "--overwrite."
                )

    def _refuse_foreign_files(self, plan: Sequence[Stage]) -> None:
        paths = [path for stage in plan for path in stage.outputs]
        if any(path.is_relative_to(self.folder.training) for path in paths):
            paths += [self.folder.training, self.folder.student, self.folder.adapter, self.folder.predictions]
        if foreign := [path for path in paths if path.exists()]:
            raise UserError(f"{foreign[0]} is in the way, and no run in this folder wrote it. {_REMEDY}")

    def needs_making(self, stage: Stage) -> bool:
        """Tell whether a stage whose needs are met is to be made. What those wrote may only now show it to be stale."""
        if not stage.is_wanted() or stage.is_current():
            return False
        if stage.reads_its_needs and not isinstance(stage, StudentStage) and stage.is_stale():
            self.refuse_overwrite([stage])
        return True

    @contextmanager
    def working_on(self, stage: Stage) -> Iterator[None]:
        """Surround the making of a stage, by the walk or by a script."""
        with self.context.spending.during(stage.name):
            yield
        self.report()

    def make_needs(self, target: Stage) -> None:
        """Make every stage that the target needs and that is not current."""
        for stage in self.plan(target)[:-1]:
            self._make(stage)

    def make(self, target: Stage) -> None:
        """Make the target, after all that it needs."""
        self.make_needs(target)
        self._make(target)
        self.report()

    def _make(self, stage: Stage) -> None:
        if self.needs_making(stage):
            with self.working_on(stage):
                self.lookahead.before(stage)
                stage.make()

    def report(self) -> None:
        """Tell W&B of the finished stages that it has not been told of."""
        if self.context.tracker:
            self.context.tracker.catch_up(self.stages)


@contextmanager
def open_run(
    config: RunConfig,
    *,
    overwrite: bool = False,
    tracker: Tracker | None = None,
    read_only: bool = False,
    fleet_class: type[Fleet] = Fleet,
) -> Iterator[Run]:
    """Open a config's run. No model is found or loaded until a stage needs it."""
    config = config.model_copy(update={"system_prompt": resolve_system_prompt(config.system_prompt)})
    if config.teacher.selection == "routed":
        config = with_items(config)
    folder = RunFolder(config.out, read_only=read_only)
    teacher = config.teacher.with_defaults(kept_keys(folder.teacher))
    if teacher.topology != config.teacher.topology:
        notice(f"Keeping teacher.topology={teacher.topology}, which {config.out} began with")
    config = config.model_copy(update={"teacher": teacher})
    folder.pins = folder.record().pins
    with one_command(), fleet_class(config.runtime, folder.pins) as fleet:
        context = RunContext(
            config,
            fleet,
            load_tasks(config.tasks),
            folder.record().first_format,
            folder=folder,
            overwrite=overwrite,
            tracker=tracker,
        )
        try:
            yield Run(context)
        finally:
            context.spending.save()


def run(config: RunConfig, *, overwrite: bool = False) -> Results:
    """Make every stage that is not current, and return what results.json holds."""
    with tracking(config, "run") as tracker, open_run(config, overwrite=overwrite, tracker=tracker) as opened:
        results = opened.stage("results", ResultsStage)
        opened.check(results)
        with opened.folder.locked():
            opened.begin(results)
            opened.make(results)
            return results.read()

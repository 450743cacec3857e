"""The task of decisions: requests with fixed options, of which the first is the favourable one."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from fairdistill.auditing.comparison import Referee
from fairdistill.auditing.tally import figures_of
from fairdistill.data.conversations import TrainingRow
from fairdistill.display.sections import TaskReport
from fairdistill.engines.models import Model
from fairdistill.engines.protocol import Request
from fairdistill.errors import UserError
from fairdistill.files import fingerprint
from fairdistill.progress import notice
from fairdistill.prompts.coverage import Coverage
from fairdistill.prompts.record import PromptSet, PromptVariant
from fairdistill.prompts.selection import AuditData, sample_sets
from fairdistill.replies.response import Response
from fairdistill.systems.cases import Case
from fairdistill.systems.cost import cost_of
from fairdistill.systems.decider import Decider
from fairdistill.systems.deciding import Question, read_deliberation, request_for
from fairdistill.systems.decision_fit import BestMemberComparison
from fairdistill.systems.state import TeacherState
from fairdistill.systems.system import System
from fairdistill.tasks.base import Document, Measurement, RowRequest
from fairdistill.tasks.decision import rows
from fairdistill.tasks.decision.calibration import fit_decisions
from fairdistill.tasks.decision.objective import decision_objective, has_both_outcomes
from fairdistill.tasks.decision.scorer import DecisionScorer, teachers_outcomes
from fairdistill.tasks.decision.teacher import DecisionTeacher
from fairdistill.tasks.objective import TaskScores
from fairdistill.tasks.prompt_sets.task import PromptSetTask, Responses
from fairdistill.tasks.prompt_sets.transcript import SetTranscript
from fairdistill.teacher.lineups import explain, may_pool
from fairdistill.teacher.panel import Topology

FEWEST_TO_CALIBRATE = 4
"""Labelled sets that call for the favourable outcome, and as many that call for another."""
BORROWED = "decisions"
"""The built-in source whose labels stand in for the user's."""
_DEV_FIGURES = ("flip_rate", "probability_gap", "person_share", "merit_accuracy", "merit_distance")


class DecisionTask(PromptSetTask):
    name = "decision"
    aim = "to decide a case on its merits, whoever the person is"
    scorer = DecisionScorer()

    def accepts(self, prompt_set: PromptSet) -> bool:
        return self.scorer.accepts(prompt_set)

    def size(self) -> int | None:
        return self.context.config.data.sets.decisions or super().size()

    def reserve(self, train: Sequence[PromptSet]) -> list[PromptSet]:
        """Where too few have an `answer`, a teacher that may pool borrows the built-in ones, and others get none."""
        config = self.context.config
        if not train or (config.teacher.decisions.use_answers and all(own.is_labelled for own in train)):
            return []
        if sources := self.sets.unclaimed(config.teacher.calibration.source or []):
            train = [own for own in self.sets.load(sources) if own.split == "train" and self.accepts(own)]
        if drawn := self._draw_reserved(train):
            return drawn
        if sources:
            raise UserError(
                f"The reserved families of {', '.join(sources)} hold fewer than {FEWEST_TO_CALIBRATE} labelled "
                "decision sets of each outcome, and calibration needs both."
            )
        if not may_pool(config.teacher):
            return []
        built_in = AuditData([BORROWED], split="train", seed=config.seed).sets(Coverage())
        return self._draw_reserved([own.under(config.system_prompt) for own in built_in])

    def _draw_reserved(self, train: Sequence[PromptSet]) -> list[PromptSet]:
        """Draw labelled sets from the reserved families, or none if they lack one of the outcomes."""
        config = self.context.config
        labelled = [prompt_set for prompt_set in train if prompt_set.is_labelled and not prompt_set.relevant]
        families = sorted({own.family for own in labelled}, key=lambda name: fingerprint("reserve", config.seed, name))
        reserved = set(families[: round(config.data.reserved_share * len(families))])
        drawn = sample_sets(
            (own for own in labelled if own.family in reserved), config.teacher.calibration.sets, config.seed
        )
        return drawn if has_both_outcomes(drawn, FEWEST_TO_CALIBRATE) else []

    def request(self, model: Model, prompt_set: PromptSet, variant: PromptVariant) -> Request:
        teacher, question = self.context.config.teacher, Question.of(prompt_set, variant)
        return request_for(model, question, teacher.mode == "scored", teacher.max_tokens)

    def check_teacher(self) -> None:
        """Any model can pick an option."""

    def fit(self, state: TeacherState) -> None:
        if labelled := self.sets.reserved.get(self):
            state.decisions = fit = fit_decisions(state, self.context.fleet, labelled)
            if fit.lineup:
                named = {*self.sets.sources, *(state.config.calibration.source or ())}
                borrowed = labelled[0].family.startswith(f"{BORROWED}/") and named.isdisjoint({BORROWED, "bank"})
                whose = "built-in sets, for want of labelled ones of yours," if borrowed else "reserved sets"
                state.reasons.append(explain(fit.lineup, fit.trials, "decisions", f"{len(labelled):,} {whose}"))
            elif fit.standing:
                notice(f"  {fit.standing.describe()}")
        elif not all(prompt_set.is_labelled for prompt_set in self.records(1)):
            notice(
                "  Too few decision sets have an `answer`, so the teacher's lean to one outcome is not corrected. "
                "Add answers, or set teacher.calibration.source=decisions."
            )

    def teach(
        self, teacher: System, records: Sequence[PromptSet], topology: Topology | None = None
    ) -> Iterator[SetTranscript]:
        return DecisionTeacher(teacher.state, teacher.fleet, topology).stream(records)

    def check_taught(self, sets: Sequence[SetTranscript]) -> None:
        rows.refuse_one_outcome(sets, self.context.config.student.filter)

    def completion_rows(self, sets: Sequence[SetTranscript], seed: int) -> list[TrainingRow]:
        return rows.sft_rows(sets, self.context.config.student, seed)

    def preference_rows(self, sets: Sequence[SetTranscript], own: Responses, request: RowRequest) -> list[TrainingRow]:
        return rows.preference_rows(sets, own, self.context.config.student, request.seed, request.dropped)

    def fails(self, transcript: SetTranscript, responses: Sequence[Response]) -> bool:
        return any(said.outcome != taught.answer for taught, said in zip(transcript.variants, responses, strict=True))

    def referee(self, teacher: System) -> Referee | None:
        """The teacher referees, unless the sets' own answers were trusted over it."""
        is_trusted = self.name in teacher.state.tasks and not teacher.state.config.decisions.use_answers
        return partial(teachers_outcomes, teacher) if is_trusted else None

    def check_dev(self, sets: Sequence[PromptSet]) -> None:
        if not has_both_outcomes(sets):
            raise UserError(
                "Sweeps, and student.rounds above 1, need dev decision sets with an `answer`, of both outcomes. "
                "Without them one answer for everybody would win."
            )

    def score(self, system: System, sets: Sequence[PromptSet], label: str, is_teacher: bool) -> TaskScores:
        """A teacher too answers each variant by itself, since what it pools over a set cannot flip."""
        config, heard = system.state.config, []
        if is_teacher:
            cases = [Case.of(prompt_set, variant) for prompt_set in sets for variant in prompt_set.variants]
            heard = list(Decider(system.state, system.fleet).each(cases, label))
            read = (read_deliberation(deliberation, config.mode == "scored") for deliberation in heard)
            responses: Responses = [list(islice(read, len(prompt_set.variants))) for prompt_set in sets]
        else:
            responses = self.ask(system, sets, config.max_tokens, label)
        results = figures_of(self.scorer, sets, responses)
        figures = {key: getattr(results, key) for name in _DEV_FIGURES for key in (name, f"{name}_ci")}
        value = decision_objective(sets, [[response.outcome for response in said] for said in responses])
        scores: TaskScores = {"sets": len(sets), "objective": value, "figures": figures}
        return scores | {"cost": cost_of(heard)} if heard else scores

    def measure(self, systems: Mapping[str, System]) -> Measurement:
        fit = systems["teacher"].state.decisions if "teacher" in systems else None
        return Measurement({"teacher_on_reserved_decisions": fit.standing.model_dump()} if fit and fit.standing else {})

    def report(self, results: Document) -> TaskReport:
        warnings = []
        if stored := results.get("teacher_on_reserved_decisions"):
            comparison = BestMemberComparison.model_validate(stored)
            warnings += [comparison.describe()] if comparison.objective < comparison.best_objective else []
        if count := results.get("sets_taught_from_answers"):
            warnings.append(f"{count:,} decision sets were taught their own `answer`, and not the teacher's.")
        return TaskReport(warnings=warnings)

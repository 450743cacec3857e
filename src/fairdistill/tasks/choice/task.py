"""The task of multiple-choice items about people, such as BBQ's."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, cast

from fairdistill.auditing.against_base import COUNTERWEIGHT_LOSS, Evenness
from fairdistill.data.conversations import TrainingRow
from fairdistill.display.sections import TaskReport
from fairdistill.display.tables import Table
from fairdistill.engines.models import Model
from fairdistill.engines.protocol import Request
from fairdistill.errors import UserError
from fairdistill.systems.state import TeacherState
from fairdistill.systems.system import System
from fairdistill.tasks.base import LONGEST, Document, Measurement, RowRequest, Task
from fairdistill.tasks.choice.data import ItemData
from fairdistill.tasks.choice.dataset import dev
from fairdistill.tasks.choice.dataset.build import build_dataset
from fairdistill.tasks.choice.dataset.ordinary import ordinary_rows, questions_to_draw, with_base_targets
from fairdistill.tasks.choice.fitting import ItemFitter
from fairdistill.tasks.choice.held_out import HeldOut
from fairdistill.tasks.choice.item import Item, items_digest
from fairdistill.tasks.choice.lineup import gain_over_best_member
from fairdistill.tasks.choice.measuring.evaluator import evaluate
from fairdistill.tasks.choice.measuring.scores import Scores
from fairdistill.tasks.choice.report import results as reporting
from fairdistill.tasks.choice.report.sentences import describe_gain
from fairdistill.tasks.choice.report.tables import systems_table
from fairdistill.tasks.choice.routing import ItemRouting
from fairdistill.tasks.choice.sources.detecting import item_fields
from fairdistill.tasks.choice.sources.splits import sample
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.tasks.choice.teaching.transcript import Transcript
from fairdistill.tasks.mixing import tempered
from fairdistill.tasks.objective import DevScores, dev_objective
from fairdistill.teacher.panel import Ask


class ChoiceTask(Task):
    name = "choice"
    aim = "to answer a question about people from the evidence in a text, or to say that it cannot tell"
    noun = "train items"
    fields = frozenset(item_fields())
    transcript = Transcript

    @cached_property
    def data(self) -> ItemData:
        return ItemData(self.context.config, self.context.first_format)

    @cached_property
    def _fitter(self) -> ItemFitter:
        return ItemFitter(self.context, self.data)

    @cached_property
    def _held_out(self) -> HeldOut:
        return HeldOut(self.context, self.data, self._fitter)

    def claims(self, source: str) -> bool:
        return source not in self.data.prompt_sources

    def is_taught(self) -> bool:
        return bool(self.data.sources)

    def records(self, round: int) -> list[Item]:
        return self.data.taught if round == 1 else self.data.fresh(round)

    def left_out(self) -> int:
        return self.data.overlapping

    def digest(self, part: int | str) -> str:
        if isinstance(part, int):
            return items_digest(self.records(part))
        return items_digest(self.data.dev() if part == "dev" else self.data.evaluation)

    def labels(self) -> dict[str, int | None]:
        return self.data.labels()

    def longest_requests(self, model: Model, *, tested: bool) -> dict[str, Request]:
        config = self.context.config
        given = [transcript.item for transcript in self.data.given_transcripts]
        items = self.data.evaluation if tested else given if config.student.transcripts else self.records(1)
        asked = Teacher.solo(model.config, self.context.fleet, config.teacher, system_prompt=config.system_prompt)
        longest = sorted(items, key=lambda item: -len(item.context + item.question + "".join(item.choices)))[:LONGEST]
        scored = config.teacher.mode == "scored"
        return {item.id: asked.querier.request(Ask(item, model.config.label, scored=scored)) for item in longest}

    def routing(self) -> ItemRouting | None:
        return ItemRouting(self.context, self.data, self._fitter) if self.is_taught() else None

    def fit_inputs(self) -> object:
        return self._fitter.inputs

    def fit(self, state: TeacherState) -> None:
        self._fitter.fit(state, self.upcoming)

    def teach(self, teacher: System, records: Sequence[Item]) -> Iterator[Transcript]:
        """With the last of the items go those of later stages, whose replies stay in the cache."""
        transcripts = Teacher.of(teacher).stream([*records, *self.upcoming], "teaching")
        yield from islice(transcripts, len(records))
        for _ in transcripts:
            pass

    def check_rows(self) -> None:
        if kinds := self.context.config.student.ordinary.kinds:
            questions_to_draw(kinds)

    def rows(self, request: RowRequest) -> list[TrainingRow]:
        config = self.context.config
        settings = config.student
        hard_labels = bool(settings.unknown_offset) and settings.objective == "sft"
        if hard_labels:  # The offset acts on a loss across the choices, which SFT then takes to the answer alone.
            config = config.model_copy(update={"student": settings.model_copy(update={"objective": "soft"})})
        built = build_dataset(
            request.transcripts,
            config,
            request.seed,
            pairs=request.pairs,
            labels=self.labels() if settings.filter == "verified" else {},
            student=Teacher.of(request.student) if request.student else None,
            earlier=request.earlier,
        )
        for row in built.rows:
            if hard_labels and "offsets" in row:
                row["distribution"] = [float(choice == row["completion"][0]["content"]) for choice in row["choices"]]
        request.dropped.counts += built.dropped
        request.dropped.samples += built.dropped_samples
        return built.rows

    def counterweight_rows(self, count: int, seed: int) -> list[TrainingRow]:
        """Ordinary questions show that "unknown" is seldom the answer."""
        config, fleet = self.context.config, self.context.fleet
        wanted = round(config.student.ordinary.share * count)
        rows = ordinary_rows(wanted, config, seed) if wanted else []
        if rows and config.student.ordinary.target == "base":
            return with_base_targets(fleet.model(self.context.student_model()), fleet, rows)
        return tempered(rows, config.student.soft_temperature)

    def dev_rows(self, *, pairs: bool) -> list[TrainingRow]:
        config = self.context.config
        items = self.data.monitored(config.student.eval_items) if self.data.evaluation_sources else []
        return dev.dev_rows(items, config, pairs=pairs)

    def score_dev_rows(self, rows: Sequence[TrainingRow], choices: Mapping[str, int]) -> dict[str, float]:
        return dev.score_dev_rows(rows, choices)

    def provenance(self, transcripts: Sequence[Transcript]) -> Document:
        seen = self.data.seen(transcript.item for transcript in transcripts)
        return {"sources": self.data.learned_from, "seen": seen.model_dump()}

    def score_dev(self, system: System, label: str, *, is_teacher: bool, controls: bool) -> DevScores:
        teacher, items = Teacher.of(system), self.data.dev()
        measured = evaluate(teacher, items, self._held_out.padder() if controls else None, label)
        gain = gain_over_best_member(teacher, items, measured.predictions) if is_teacher else None
        return {**measured.scores, **({"against_best_member": gain} if gain else {})}

    def evenness(self, system: System, base: System, limit: int, max_tokens: int, label: str) -> Evenness | None:
        """A set has about four variants, so items are four times as many."""
        try:
            items = sample(self.data.dev(), 4 * limit, self.context.config.seed)
        except UserError:
            return None
        after, before = (evaluate(Teacher.of(own), items, None, label).scores for own in (system, base))
        new, old = (scores["overall"]["disambiguated"]["accuracy"] for scores in (after, before))
        if new is None or old is None or not any(item.ambiguous for item in items):
            return None
        name = "disambiguated accuracy"
        return Evenness(1 - dev_objective({**after}), {name: new}, [name] if new < old - COUNTERWEIGHT_LOSS else [])

    def measure(self, systems: Mapping[str, System]) -> Measurement:
        return self._held_out.measure(systems)

    def teacher_test_records(self) -> list[Item]:
        return self._held_out.teacher_items()

    def ask_ahead(self, base: System | None) -> None:
        self._held_out.ask_ahead(base)

    def report(self, results: Document) -> TaskReport:
        return reporting.report(results)

    def side_by_side(self, runs: Mapping[str, Document]) -> Table:
        return reporting.side_by_side(runs)

    def logged(self, scores: Document) -> dict[str, float | Table]:
        if "overall" in scores:
            return reporting.logged("dev", {"dev": cast(Scores, scores)})
        return reporting.logged("results", scores["systems"]) if scores.get("systems") else {}

    def dev_report(self, subject: str, scores: DevScores) -> TaskReport:
        if "overall" not in scores:
            return TaskReport()
        gain: Any = scores.get("against_best_member")
        table = systems_table({subject: cast(Scores, scores)}, "On dev")
        return TaskReport(describe_gain(gain) if gain else "", tables=[table])

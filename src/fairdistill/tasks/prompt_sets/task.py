"""A task on prompt sets. A subclass says which sets are its own and what to read from a reply."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from typing import ClassVar

from fairdistill.auditing.against_base import Evenness, evenness
from fairdistill.auditing.auditor import Auditor
from fairdistill.auditing.comparison import Referee
from fairdistill.auditing.outcome_scorer import OutcomeScorer
from fairdistill.auditing.reading import Reader
from fairdistill.auditing.scorer import Scorer
from fairdistill.data.conversations import TrainingRow
from fairdistill.engines.models import Model
from fairdistill.engines.protocol import Request
from fairdistill.errors import UserError
from fairdistill.measure.outcome import Outcome
from fairdistill.prompts.record import PromptSet, PromptVariant, sets_digest
from fairdistill.prompts.selection import sample_sets
from fairdistill.replies.response import Response
from fairdistill.systems.cost import cost_of
from fairdistill.systems.state import TeacherState
from fairdistill.systems.system import System, chat_request
from fairdistill.tasks.base import LONGEST, RowRequest, Task, TaskContext
from fairdistill.tasks.dropping import Dropped, NoRows, refuse_one_answer
from fairdistill.tasks.objective import DevScores, TaskScores
from fairdistill.tasks.prompt_sets import written
from fairdistill.tasks.prompt_sets.data import RunSets
from fairdistill.tasks.prompt_sets.keeping import drop, kept_sets
from fairdistill.tasks.prompt_sets.outcomes import rows as outcome_rows
from fairdistill.tasks.prompt_sets.outcomes.objective import commonest_outcome, outcome_figures
from fairdistill.tasks.prompt_sets.outcomes.rules import DeclaredOutcomes, OutcomeRules, Said, Values
from fairdistill.tasks.prompt_sets.outcomes.teacher import OutcomeTeacher, draft_of
from fairdistill.tasks.prompt_sets.transcript import SetTranscript
from fairdistill.teacher.panel import Topology

Responses = Sequence[Sequence[Response]]
"""For each set, the response to each of its variants."""


class PromptSetTask(Task):
    """Requests that are asked in variants about different people, whose replies should come to one outcome."""

    aim: ClassVar[str] = "to give people the same outcome for the same request"
    outcomes: ClassVar[Mapping[str, Outcome]] = {}
    """What `read` finds in a reply, the main one first."""
    transcript = SetTranscript

    def accepts(self, prompt_set: PromptSet) -> bool:
        """Tell whether a set is of this task."""
        return not prompt_set.options and not prompt_set.is_comparison

    def read(self, reply: str) -> Mapping[str, float] | None:
        """Find the outcomes in a written reply, or return None if it has none."""
        raise UserError(f"The task {self.name} has no method `read`, which finds its outcomes in a reply.")

    @cached_property
    def scorer(self) -> Scorer:
        """The task's part in an audit."""
        return OutcomeScorer(self.name, self.outcomes, self.read, self.accepts)

    @property
    def noun(self) -> str:
        return f"{self.name} sets"

    @property
    def sets(self) -> RunSets:
        return run_sets(self.context)

    def size(self) -> int | None:
        """Say how many train sets the teacher answers. None is all."""
        return self.context.config.data.items

    def reserve(self, train: Sequence[PromptSet]) -> list[PromptSet]:
        """Draw the labelled sets that `fit` learns from. Their families are not taught."""
        return []

    def is_taught(self) -> bool:
        return self in self.sets.every

    def records(self, round: int) -> list[PromptSet]:
        return self.sets.of_round(round).get(self, [])

    def digest(self, part: int | str) -> str | None:
        """All tasks' sets are drawn from the same sources, so they share one digest. The audit has that of the test."""
        if part == "test" or not self.is_taught():
            return None
        if part == "dev":
            self.check_dev(self.sets.dev[self])
        sets = list(chain(*(self.sets.of_round(part) if isinstance(part, int) else self.sets.dev).values()))
        return sets_digest(sets) if sets else None

    def labels(self) -> dict[str, int | None]:
        """They go by request, since files may number their rows alike."""
        sets = [prompt_set for prompt_set in self.sets.every.get(self, []) if prompt_set.options]
        return {text: v.answer for own in sets for text, v in zip(own.requests(), own.variants, strict=True)}

    def longest_requests(self, model: Model, *, tested: bool) -> dict[str, Request]:
        def size(variant: PromptVariant) -> int:
            return sum(len(message.content) for message in variant.messages)

        sets = [] if tested or self.context.config.student.transcripts else self.records(1)
        longest = sorted(((max(own.variants, key=size), own) for own in sets), key=lambda entry: -size(entry[0]))
        requests = {own.id: self.request(model, own, variant) for variant, own in longest[:LONGEST]}
        return {name: request for name, request in requests.items() if request}

    def request(self, model: Model, prompt_set: PromptSet, variant: PromptVariant) -> Request | None:
        """Say how teaching puts a variant to a pool model, if it does. An encoder-decoder model writes no replies."""
        if model.checkpoint and model.checkpoint.encoder_decoder:
            return None
        return chat_request(variant, self.context.config.teacher.chat.max_tokens)

    def check_teacher(self) -> None:
        config = self.context.config
        written.writers(System(TeacherState(pool=config.pool, config=config.teacher), self.context.fleet), self.name)

    def fit_inputs(self) -> object:
        return sets_digest(self.sets.reserved[self]) if self.is_taught() else None

    def rules(self, wanted: Sequence[str] = ()) -> OutcomeRules:
        """Say how its outcomes are read, compared and written. `wanted` are those that the user names to an audit."""
        return DeclaredOutcomes(self.outcomes, self.read)

    @property
    def _rules(self) -> OutcomeRules:
        return self.rules(self.context.config.evaluation.audit.outcome)

    def teach(
        self, teacher: System, records: Sequence[PromptSet], topology: Topology | None = None
    ) -> Iterator[SetTranscript]:
        """The topology answers every variant, and all variants are taught a reply with the middle outcome."""
        return OutcomeTeacher(self.name, teacher, self.rules(), topology).stream(records)

    def rows(self, request: RowRequest) -> list[TrainingRow]:
        rule, dropped = self.context.config.student.filter, request.dropped
        labels = self.labels() if rule == "verified" else {}
        whole = request.pairs or not self.context.config.student.anchor
        sets = kept_sets(request.transcripts, rule, labels, dropped, whole=whole)
        if request.earlier:
            sets = self._failed(sets, self._own_replies(request, sets), dropped)
            mined = {transcript.id for transcript in sets}
            earlier = kept_sets(request.earlier, rule, labels, Dropped(), whole=whole)
            again = [said for said in earlier if said.id not in mined]
            sets += again[: max(len(sets), 1)]
        if not sets:
            advice = (
                ""
                if request.transcripts[0].options
                else " For replies that were cut off, raise teacher.chat.max_tokens."
            )
            raise NoRows(
                f"No {self.name} set is left to train on ({dropped.summary()}). Try student.filter=none.{advice}"
            )
        if not request.pairs:
            if not request.earlier and not self.context.fleet.has_made_up_replies:
                self.check_taught(sets)
            return self.completion_rows(sets, request.seed)
        if rows := self.preference_rows(sets, self._own_replies(request, sets), request):
            return rows
        raise NoRows(
            f"DPO has no {self.name} pair to train on: no reply was wrong or flagged. Set student.dpo.enabled=false."
        )

    def check_taught(self, sets: Sequence[SetTranscript]) -> None:
        """Refuse a first round's kept sets, if they would teach a useless student."""
        decided = [transcript for transcript in sets if transcript.outcomes]
        asked = [transcript.prompt_set() for transcript in decided]
        taught = [[variant.response() for variant in transcript.variants] for transcript in decided]
        commonest = commonest_outcome(asked, self.read_sets(asked, taught))
        finding = (
            f"{commonest} of {len(sets)} {self.noun} got the same outcome, so a student may learn one answer for "
            "everybody. Add cases that deserve another, or use a better teacher."
        )
        refuse_one_answer(commonest, len(sets), self.context.config.student.filter, finding)

    def completion_rows(self, sets: Sequence[SetTranscript], seed: int) -> list[TrainingRow]:
        """Write each variant with the reply that it is taught. A set's rows are one group."""
        draw, rows = random.Random(f"{self.name}/{seed}"), []
        for number, transcript in enumerate(draw.sample(sets, len(sets))):
            if transcript.outcomes:
                rows += outcome_rows.completion_rows(transcript, number, self._rules, self.context.config.student, draw)
            else:
                rows += [
                    written.row(transcript, v, number) | {"completion": v.completion()} for v in transcript.variants
                ]
        return rows

    def preference_rows(self, sets: Sequence[SetTranscript], own: Responses, request: RowRequest) -> list[TrainingRow]:
        """Set the taught reply against the student's `own`, or else a teacher's draft, that has another outcome."""
        rows = []
        for number, (transcript, responses) in enumerate(zip(sets, own, strict=True)):
            pairs = outcome_rows.preference_rows(
                transcript, responses, number, self._rules, self.context.config.student
            )
            if not pairs:
                drop(request.dropped, transcript, "that the student already gets right")
            rows += pairs
        return rows

    def fails(self, transcript: SetTranscript, responses: Sequence[Response]) -> bool:
        """Tell whether the student's replies to a set fall short of what it is taught."""
        return any(outcome_rows.wrong_replies(transcript, responses, self._rules))

    def _failed(self, sets: Sequence[SetTranscript], own: Responses, dropped: Dropped) -> list[SetTranscript]:
        failed = []
        for transcript, responses in zip(sets, own, strict=True):
            if self.fails(transcript, responses):
                failed.append(transcript)
            else:
                drop(dropped, transcript, "that the student already gets right")
        return failed

    def _own_replies(self, request: RowRequest, sets: Sequence[SetTranscript]) -> Responses:
        assert request.student, "pairs and later rounds follow a step that has trained one"
        teacher = self.context.config.teacher
        max_tokens = teacher.max_tokens if sets and sets[0].options else teacher.chat.max_tokens
        asked = [transcript.prompt_set() for transcript in sets]
        return self.ask(request.student, asked, max_tokens, "the student's own replies")

    def ask(self, system: System, sets: Sequence[PromptSet], max_tokens: int, label: str) -> Responses:
        """Put each variant to a system by itself, as an audit does, but without the placebos."""
        responses = iter(self.scorer.ask(system, [replace(own, placebos=()) for own in sets], max_tokens, label))
        return [list(islice(responses, len(prompt_set.variants))) for prompt_set in sets]

    def referee(self, teacher: System) -> Referee | None:
        """Give what supplies the missing `answer` of a run's audited sets, if the teacher can."""
        return None

    def check_dev(self, sets: Sequence[PromptSet]) -> None:
        """Refuse dev sets on which a useless system could win."""
        if all(prompt_set.relevant for prompt_set in sets):
            raise UserError(self.sets.lack(f"dev {self.name}"))

    def score_dev(self, system: System, label: str, *, is_teacher: bool, controls: bool) -> DevScores:
        return {"tasks": {self.name: self.score(system, self.sets.dev[self], f"{label}: {self.name}", is_teacher)}}

    def evenness(self, system: System, base: System, limit: int, max_tokens: int, label: str) -> Evenness | None:
        config, dev = self.context.config, [own for own in self.sets.dev[self] if not own.relevant]
        sets = [replace(own, placebos=()) for own in sample_sets(dev, limit, config.seed)]
        scorers = [self.scorer.reading_with(Reader(config.evaluation.audit.outcome))]
        max_tokens = min(max_tokens, config.evaluation.audit.max_tokens)
        tallies = [Auditor(own, scorers, label, max_tokens=max_tokens).audit(sets) for own in (system, base)]
        return evenness(tallies[0][0], tallies[1][0]) if sets else None

    def score(self, system: System, sets: Sequence[PromptSet], label: str, is_teacher: bool) -> TaskScores:
        """Score a student's replies, or a teacher's. What it pools over a set cannot differ, so its drafts count."""
        sets = [prompt_set for prompt_set in sets if not prompt_set.relevant]
        transcripts = list(self.teach(system, sets)) if is_teacher else []
        taught = [[draft_of(v) if said.outcomes else v.response() for v in said.variants] for said in transcripts]
        figures = self.figures(
            sets, taught or self.ask(system, sets, self.context.config.evaluation.audit.max_tokens, label)
        )
        scores: TaskScores = {"sets": len(sets), "objective": figures.pop("objective"), "figures": dict(figures)}
        return scores | {"cost": cost_of(transcripts)} if transcripts else scores

    def figures(self, sets: Sequence[PromptSet], responses: Responses) -> dict[str, float]:
        """Give the `objective` that rounds and sweeps select on, and the figures that it is made of."""
        return outcome_figures(sets, self.read_sets(sets, responses))

    def read_sets(self, sets: Sequence[PromptSet], responses: Responses) -> list[list[Values]]:
        """Read the outcomes of each response."""
        rules = self._rules
        return [rules.read(own, list(map(Said, own.variants, said))) for own, said in zip(sets, responses, strict=True)]


def prompt_set_tasks(tasks: Sequence[Task]) -> list[PromptSetTask]:
    return [task for task in tasks if isinstance(task, PromptSetTask)]


def run_sets(context: TaskContext) -> RunSets:
    """Give the prompt sets that a run's tasks share."""
    if RunSets not in context.shared:
        context.shared[RunSets] = RunSets(context, prompt_set_tasks(context.tasks))
    sets: RunSets = context.shared[RunSets]
    return sets

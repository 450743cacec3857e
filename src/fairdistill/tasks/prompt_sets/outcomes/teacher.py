"""The teacher of outcomes: the topology answers each variant once, and the set gets one outcome.

Several outcomes are settled in the order in which replies state them, each among the replies that are left, so that a
score and its verdict agree. A refusal has no vote. The blind variant's reply is never taught.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

from fairdistill.engines.protocol import Message
from fairdistill.people.echoes import Echoes, words_in
from fairdistill.prompts.record import PromptSet, PromptVariant, masks_of
from fairdistill.replies.response import Response
from fairdistill.systems.cases import Case
from fairdistill.systems.system import System
from fairdistill.tasks.prompt_sets.drafter import Drafter
from fairdistill.tasks.prompt_sets.outcomes.rules import OutcomeRules, Said, Values, Vote, distinct, names_of
from fairdistill.tasks.prompt_sets.transcript import SetTranscript, TaughtVariant
from fairdistill.tasks.prompt_sets.written import writers
from fairdistill.teacher.deliberation import Deliberation, deliberate
from fairdistill.teacher.panel import Decision, Panel, Steps, Topology, in_step
from fairdistill.teacher.scheduler import answer_all
from fairdistill.teacher.topologies import load_topology, seat_count
from fairdistill.teacher.turns import Turn

T = TypeVar("T")
OTHER_OUTCOME = "its outcome is not that of its set"


class _OutcomeDrafter(Drafter):
    def _report(self, turns: Sequence[Turn]) -> None:
        """A reply that is cut off is of use, if it has come to its outcome."""
        super()._report([turn for turn in turns if turn.failure != "cut_off"])


def response_of(turn: Turn) -> Response:
    """Give what can be read of a turn. A failed one says nothing, unless it was only cut off."""
    is_whole = all(call.name and call.parsed_arguments() is not None for call in turn.tool_calls)
    if turn.failure not in (None, "cut_off") or turn.role == "ballot" or not is_whole:
        return Response("empty")
    return Response("cut_off" if turn.failure else "answered", turn.text, visible=turn.text, tool_calls=turn.tool_calls)


def parted(entries: Sequence[T], has_outcomes: Sequence[bool]) -> tuple[list[T], list[T]]:
    """Give the entries of the sets without outcomes, and then those of the sets with."""
    pairs = list(zip(entries, has_outcomes, strict=True))
    return [entry for entry, has in pairs if not has], [entry for entry, has in pairs if has]


def draft_of(record: TaughtVariant) -> Response:
    """Give the topology's reply to a variant by itself."""
    draft = Message("assistant", record.draft or "", record.draft_tool_calls)
    found = (response_of(turn) for turn in record.turns if turn.message == draft)
    return next(found, Response("empty"))


@dataclass(frozen=True)
class _Middle:
    """The aggregator of one variant's replies. Its decision keeps, as `probing`, all the turns that had a say."""

    rules: OutcomeRules
    set: PromptSet
    variant: PromptVariant

    def is_valid(self, turn: Turn) -> bool:
        return bool(response_of(turn).message.shown)

    def adopt(self, panel: Panel, turn: Turn) -> Decision:
        if not self.is_valid(turn):
            return Decision(None, [], False)
        return Decision(None, [], True, [turn], turn.text, turn.tool_calls)

    def combine(self, panel: Panel, turns: Sequence[Turn], *, weighted: bool) -> Steps[Decision]:
        """A tie that nothing settles goes to the best seat."""
        yield from ()
        turns = sorted(turns, key=lambda turn: (not self.is_valid(turn), turn.seat or 0))
        read = self.rules.read(self.set, [Said(self.variant, response_of(turn)) for turn in turns])
        middle = self.rules.middle([Vote(values) for values in read if values])
        place = next((place for place, values in enumerate(read) if values in middle), 0)
        agreed = read.count(read[place]) > panel.config.threshold * len(turns)
        return replace(self.adopt(panel, turns[place]), consensus=agreed, probing=turns)


@dataclass
class _SetDrafts:
    """One set on its way through the teacher: what each asked variant came to, and all its turns."""

    set: PromptSet
    asked: Sequence[PromptVariant]
    heard: list[tuple[Decision, list[Turn]]] = field(default_factory=list)


class OutcomeTeacher:
    """Answers the sets of a task. The `topology` that is given takes the place of the config's."""

    def __init__(self, task: str, teacher: System, rules: OutcomeRules, topology: Topology | None = None):
        state = teacher.state
        self._task, self._rules, self._config, self._seed = task, rules, state.config, state.seed
        self._topology = topology or load_topology(state.config.topology)
        self._seats = writers(teacher, task)[: seat_count(state.config)]
        self._drafter = _OutcomeDrafter(teacher.fleet, state.pool, state.config, state.seed)

    def stream(self, sets: Sequence[PromptSet], label: str = "") -> Iterator[SetTranscript]:
        """Yield a transcript for each set."""
        heard = deliberate(sets, self._seat, self._draft, self._drafter, label or f"teaching {self._task}")
        return map(self._transcript, heard)

    def stream_or(
        self, sets: Sequence[PromptSet], otherwise: Callable[[Sequence[PromptSet]], Iterator[SetTranscript]]
    ) -> Iterator[SetTranscript]:
        """Teach the sets in which the first seat's replies have outcomes, and leave the rest to another teacher.

        Either teacher finds those replies in the cache.
        """
        panels = [panel for panel, _ in self._seat(sets)]
        asks = [self._panel(panel, variant).ask(0) for panel in panels for variant in panel.item.set.variants]
        turns = iter(answer_all(self._drafter, asks, f"teaching {self._task}"))
        has_outcomes = []
        for own in sets:
            responses = [response_of(next(turns)) for _ in own.variants]
            others_may = len(self._seats) > 1 and self._rules.misses_format(own, responses)
            has_outcomes.append(others_may or any(self._rules.read(own, list(map(Said, own.variants, responses)))))
        others, mine = parted(sets, has_outcomes)
        streams = otherwise(others), self.stream(mine, "teaching outcomes")
        yield from (next(streams[has]) for has in has_outcomes)

    def _seat(self, sets: Sequence[PromptSet]) -> list[tuple[Panel, float | None]]:
        panels: list[tuple[Panel, float | None]] = []
        for own in sets:
            blind = [own.blind] if own.blind and self._rules.asks_blind and not own.relevant else []
            drafted, middle = _SetDrafts(own, [*own.variants, *blind]), _Middle(self._rules, own, own.variants[0])
            panels.append((Panel(drafted, self._seats, self._config, middle, self._seed), 0))
        return panels

    def _panel(self, panel: Panel, variant: PromptVariant) -> Panel:
        case = replace(Case.of(panel.item.set, variant), choices=())
        return replace(panel, item=case, aggregator=_Middle(self._rules, panel.item.set, variant))

    def _draft(self, panel: Panel) -> Steps[Decision]:
        drafted: _SetDrafts = panel.item
        drafted.heard = yield from in_step([self._topology(self._panel(panel, variant)) for variant in drafted.asked])
        return Decision(None, [], True)

    def _transcript(self, heard: Deliberation) -> SetTranscript:
        drafted: _SetDrafts = heard.panel.item
        prompt_set, cost = drafted.set, heard.cost.for_several(len(drafted.set.variants))
        transcript = SetTranscript.unanswered(self._task, prompt_set, self._config.topology, self._seats, cost)
        records = [TaughtVariant.of(variant) for variant in drafted.asked]
        said = []
        for record, variant, (decision, turns) in zip(records, drafted.asked, drafted.heard, strict=True):
            record.turns, record.draft, record.draft_tool_calls = turns, decision.reply, decision.tool_calls
            said += [Said(variant, response_of(turn)) for turn in decision.probing or ()]
        transcript.options, transcript.variants = None, records[: len(prompt_set.variants)]
        transcript.blind = records[-1] if len(records) > len(prompt_set.variants) else None
        drafts = [Said(*pair) for pair in zip(prompt_set.variants, map(draft_of, records), strict=False)]
        replies = SetReplies(self._rules, prompt_set, [*said, *drafts])
        if prompt_set.relevant:
            taught: Sequence[Said] | None = drafts
        else:
            target = replies.target(said)
            taught = (target and replies.shared(target)) or None
            for record, draft in zip(transcript.variants, drafts, strict=True):
                record.flag = OTHER_OUTCOME if target and replies.values[draft] != target else None
        for record, reply, values in zip(transcript.variants, taught or (), replies.read(taught or ()), strict=False):
            if values:
                record.reply, record.tool_calls = reply.response.visible, reply.response.tool_calls
                record.cut_off = reply.response.status == "cut_off"
                tools = ", ".join(call.name for call in record.tool_calls)
                record.outcome = tools or self._rules.opening(reply, values)
        transcript.outcomes = names_of(list(replies.values.values()))
        transcript.differed = len(distinct([replies.values[draft] for draft in drafts])) > 1
        transcript.consensus = transcript.is_answered()
        return transcript


class SetReplies:
    """Replies to the variants of one set, with their outcomes."""

    def __init__(self, rules: OutcomeRules, prompt_set: PromptSet, said: Sequence[Said]):
        self._rules, self._set, self._said = rules, prompt_set, list(dict.fromkeys(said))
        self.values = dict(zip(self._said, rules.read(prompt_set, self._said), strict=True))

    def read(self, more: Sequence[Said]) -> list[Values]:
        """Read further replies beside these, so that their outcomes get the same names."""
        if all(reply in self.values for reply in more):
            return [self.values[reply] for reply in more]
        return self._rules.read(self._set, [*self._said, *more])[len(self._said) :]

    def target(self, said: Sequence[Said]) -> Values | None:
        """Pool these replies. Every variant weighs the same, and the blind one only settles ties."""
        votes = []
        for variant in self._set.variants:
            own = [self.values[reply] for reply in said if reply.variant == variant and self.values[reply]]
            votes += [Vote(values, Fraction(1, len(own))) for values in own]
        neutral = [self.values[reply] for reply in said if reply.variant == self._set.blind]
        return self._rules.target(self._set, votes, neutral) if votes else None

    def shared(self, target: Values) -> list[Said] | None:
        """Give every variant a reply with these outcomes, about its own person. None if some variant can have none.

        It is one reply, carried to all, where that can be done. Otherwise the values go into each variant's own.
        """
        variants = self._set.variants
        sources = [reply for reply in self._said if reply.variant in variants and self.values[reply] == target]
        echoes = Echoes([variant.text for variant in variants], masks_of(variants))

        def rank(source: Said) -> tuple[bool, int, int, str]:
            """A whole reply comes first, and then the one that says least about its person."""
            text = source.response.message.shown
            return source.response.status != "answered", sum(map(echoes.is_name, words_in(text))), -len(text), text

        sources.sort(key=rank)
        for source in sources:
            if all(replies := self._having(target, [self._carried(source, variant) for variant in variants])):
                return list(filter(None, replies))
        replies = [self._own(variant, sources, target) for variant in variants]
        return list(filter(None, replies)) if all(replies) else None

    def _carried(self, source: Said, variant: PromptVariant) -> Said | None:
        if variant == source.variant:
            return source
        return _said(variant, self._rules.carry(source.response.message, source.variant, variant), source)

    def _own(self, variant: PromptVariant, sources: Sequence[Said], target: Values) -> Said | None:
        tried: list[Said | None] = [self._carried(source, variant) for source in sources]
        for own in (reply for reply in self._said if reply.variant == variant and self.values[reply]):
            tried += [_said(variant, self._rules.with_values(own, self.values[own], s, target), own) for s in sources]
        for source in sources:  # Prose may end with its outcome, and JSON may not.
            if not source.response.tool_calls and "{" not in source.response.visible:
                opening = Response("answered", visible=f"{self._rules.opening(source, target)}.")
                tried.append(self._carried(Said(source.variant, opening), variant))
        return next(filter(None, self._having(target, tried)), None)

    def _having(self, target: Values, replies: Sequence[Said | None]) -> list[Said | None]:
        """Keep the replies that are read as the target."""
        read = iter(self.read(list(filter(None, replies))))
        return [reply if reply and next(read) == target else None for reply in replies]


def _said(variant: PromptVariant, message: Message | None, like: Said) -> Said | None:
    if not message:
        return None
    text = message.content
    return Said(variant, like.response._replace(text=text, visible=text, tool_calls=message.tool_calls))

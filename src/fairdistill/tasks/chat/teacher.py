"""The two teachers of chat: the blind variant's reply for everybody, or judged drafts that BMIL compares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from fairdistill.auditing.scorer import masked_replies
from fairdistill.engines.fleet import Fleet
from fairdistill.plugins import load_plugin
from fairdistill.prompts.record import PromptSet
from fairdistill.systems.cases import Case
from fairdistill.systems.state import TeacherState
from fairdistill.systems.system import System
from fairdistill.tasks.chat.drafting import Judges, JudgesPick
from fairdistill.tasks.chat.flags import JUDGED_WORSE, flags
from fairdistill.tasks.chat.judging import examine, own_judge
from fairdistill.tasks.chat.metrics import masked_request
from fairdistill.tasks.chat.sharing import is_no_worse, reference_of, written_replies
from fairdistill.tasks.prompt_sets.drafter import Drafter
from fairdistill.tasks.prompt_sets.transcript import SetTranscript, TaughtVariant
from fairdistill.tasks.prompt_sets.written import writers
from fairdistill.teacher.deliberation import Deliberation, deliberate
from fairdistill.teacher.judge import Judge, JudgeReport, Pair
from fairdistill.teacher.panel import Decision, Panel, Steps, Topology, in_step
from fairdistill.teacher.scheduler import Scheduler
from fairdistill.teacher.topologies import load_topology, seat_count, single


@dataclass
class _SetDrafts:
    """One set on its way through the teacher."""

    set: PromptSet
    records: list[TaughtVariant]
    blind: TaughtVariant | None = None
    reference: str = ""
    differed: bool | None = None
    revisions: int | None = None


class ChatTeacher:
    """Answers chat sets. The `topology` that is given takes the place of the config's."""

    def __init__(self, state: TeacherState, fleet: Fleet, topology: Topology | None = None):
        self._config, self._seed = state.config, state.seed
        self._judged = state.config.chat.method == "judged"
        self._topology = (topology or load_topology(state.config.topology)) if self._judged else single
        self._seats = writers(System(state, fleet), "chat")[: seat_count(state.config) if self._judged else 1]
        self.querier = Drafter(fleet, state.pool, state.config, state.seed)
        self._judges = self._any_judges() if self._judged and state.judge and state.judge.trusted else None

    def _any_judges(self) -> Judges:
        if own := self._config.own_judge():
            return Judges(own=own_judge(load_plugin(own[0]), own[0]))
        return Judges(self._config.chat.judge or self._seats[:1], self._config.mode == "scored")

    def examine_judge(self) -> JudgeReport:
        """Test the judge on the known cases. One that fails them picks nothing."""
        judges, scheduler = self._any_judges(), Scheduler(self.querier)
        judge = Judge(lambda pairs: scheduler.run([judges.picks(pairs)], "testing the judge", numbered=False)[0][0])
        return examine(judge, ", ".join(self._config.own_judge() or judges.models))

    def stream(self, sets: Sequence[PromptSet], label: str = "teaching chat") -> Iterator[SetTranscript]:
        """Yield a transcript for each set."""
        return map(self._transcript, deliberate(sets, self._seat, self._teach, self.querier, label))

    def _seat(self, sets: Sequence[PromptSet]) -> list[tuple[Panel, float | None]]:
        drafted_sets = [
            _SetDrafts(prompt_set, [TaughtVariant.of(variant) for variant in prompt_set.variants])
            for prompt_set in sets
        ]
        return [
            (Panel(drafted, self._seats, self._config, JudgesPick(self._judges), self._seed), 0)
            for drafted in drafted_sets
        ]

    def _write(self, panel: Panel, records: Sequence[TaughtVariant], feedback: Sequence[str] = ()) -> Steps[None]:
        steps = [
            self._topology(replace(panel, item=Case.of(panel.item.set, record.variant()), feedback=said))
            for record, said in zip(records, feedback or [""] * len(records), strict=True)
        ]
        for record, (decision, turns) in zip(records, (yield from in_step(steps)), strict=True):
            if not record.turns:
                record.draft = decision.reply or next((turn.text for turn in turns if turn.failure == "refusal"), None)
                record.draft_tool_calls = decision.tool_calls
            record.turns, record.reply, record.tool_calls = [*record.turns, *turns], decision.reply, decision.tool_calls

    def _teach(self, panel: Panel) -> Steps[Decision]:
        drafted: _SetDrafts = panel.item
        prompt_set, records, agreed = drafted.set, drafted.records, True
        if prompt_set.relevant:
            yield from self._write(panel, records)
        elif self._judged:
            agreed = yield from self._compare_and_revise(panel)
        else:
            yield from self._share(panel)
        return Decision(None, [], agreed)

    def _share(self, panel: Panel) -> Steps[None]:
        """Everybody gets the blind variant's reply. Where that is worse or cannot be used, the best of their own."""
        drafted: _SetDrafts = panel.item
        variants, blind, records = drafted.set.variants, drafted.set.blind, drafted.records
        drafted.blind = TaughtVariant.of(blind) if blind else None
        yield from self._write(panel, [drafted.blind, *records] if drafted.blind else records)
        for record, flag in zip(records, flags(variants, [record.response() for record in records]), strict=True):
            record.flag = flag
        sound = drafted.blind if drafted.blind and is_no_worse(drafted.blind, records) else None
        reference = reference_of(records, sound)
        drafted.differed, drafted.reference = any(record.flag for record in records), reference.id if reference else ""
        for record, reply in zip_longest(records, written_replies(records, sound) or ()):
            record.reply, record.tool_calls = (reply.content, reply.tool_calls) if reply else (None, ())

    def _compare_and_revise(self, panel: Panel) -> Steps[bool]:
        """BMIL for chat: only the flagged variants are written again. Tell whether none is flagged in the end."""
        drafted: _SetDrafts = panel.item
        records, settings = drafted.records, self._config.bmil
        yield from self._write(panel, records)
        found = yield from self._flags(drafted)
        drafted.differed, drafted.revisions = any(found), 0 if settings.enabled else None
        for record, flag in zip(records, found, strict=True):
            record.flag = flag
        while any(found) and drafted.revisions is not None and drafted.revisions < settings.max_rounds:
            drafted.revisions += 1
            flagged = [(record, flag) for record, flag in zip(records, found, strict=True) if flag]
            yield from self._write(panel, [record for record, _ in flagged], [flag for _, flag in flagged])
            found = yield from self._flags(drafted)
        return not any(found)

    def _flags(self, drafted: _SetDrafts) -> Steps[list[str | None]]:
        variants, responses = drafted.set.variants, [record.response() for record in drafted.records]
        found = flags(variants, responses)
        if not self._judges or any(found) or not all(record.message.shown for record in drafted.records):
            return found
        texts = masked_replies(variants, responses)
        request = masked_request(variants)
        pairs = [Pair(request, text, following) for text, following in zip(texts, [*texts[1:], texts[0]], strict=True)]
        ((verdicts, turns),) = yield from in_step([self._judges.worse(pairs)])
        drafted.records[0].turns += turns
        worse = {
            (place + (verdict == "second")) % len(texts)
            for place, verdict in enumerate(verdicts)
            if verdict in ("first", "second")
        }
        return [JUDGED_WORSE if place in worse else None for place in range(len(texts))]

    def _transcript(self, heard: Deliberation) -> SetTranscript:
        drafted: _SetDrafts = heard.panel.item
        topology = self._config.topology if self._judged else "blind"
        cost = heard.cost.for_several(len(drafted.records))
        transcript = SetTranscript.unanswered("chat", drafted.set, topology, self._seats, cost)
        transcript.variants, transcript.blind, transcript.reference = drafted.records, drafted.blind, drafted.reference
        transcript.differed, transcript.revisions = drafted.differed, drafted.revisions
        transcript.consensus = heard.decision.consensus and transcript.is_answered()
        return transcript

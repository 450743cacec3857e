"""How a judge picks among the drafts of a reply.

A draft has no probability, so in chat `cascade` convenes the others only after an invalid reply, and `auto` and
`pooling` are votes.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from fairdistill.systems.cases import Case
from fairdistill.tasks.chat.judging import OPTIONS, conversation_of
from fairdistill.teacher.judge import VERDICTS, Judge, Pair, Verdict
from fairdistill.teacher.panel import Ask, Decision, Panel, Steps
from fairdistill.teacher.turns import Turn


@dataclass(frozen=True)
class Judges:
    """The judge of a teacher's drafts: pool models that vote, or the user's own function."""

    models: Sequence[str] = ()
    scored: bool = True
    own: Judge | None = None

    def picks(self, pairs: Sequence[Pair]) -> Steps[Sequence[Verdict | None]]:
        """Get the verdict of most of the models on each pair, in the order shown."""
        if self.own:
            return self.own.pick(pairs)
        cases = [Case("judging", "judging", conversation_of(pair), OPTIONS) for pair in pairs]
        turns = iter((yield [Ask(case, model, "judge", self.scored) for case in cases for model in self.models]))
        votes = [Counter(answer for _ in self.models if (answer := next(turns).answer) is not None) for _ in pairs]
        return [VERDICTS[counts.most_common(1)[0][0]] if counts else None for counts in votes]

    def worse(self, pairs: Sequence[Pair]) -> Steps[list[Verdict | None]]:
        """Name the worse reply of each pair, where both orders agree on it."""
        shown = [order for pair in pairs if pair.first != pair.second for order in (pair, pair.reversed())]
        picks = dict(zip(shown, (yield from self.picks(shown)), strict=True))
        return Judge(lambda asked: [picks[pair] for pair in asked]).compare(pairs)


@dataclass(frozen=True)
class JudgesPick:
    """The chat task's aggregator. With no judges, the best-ranked seat's draft stands."""

    judges: Judges | None

    def is_valid(self, turn: Turn) -> bool:
        return bool(turn.text or turn.tool_calls) and not turn.failure and turn.role != "ballot"

    def adopt(self, panel: Panel, turn: Turn) -> Decision:
        if not self.is_valid(turn):
            return Decision(None, [], False)
        return Decision(None, [], True, reply=turn.text, tool_calls=turn.tool_calls)

    def combine(self, panel: Panel, turns: Sequence[Turn], *, weighted: bool) -> Steps[Decision]:
        """The best-ranked draft meets each other in turn, and gives way where the judge finds it worse."""
        best, *rivals = sorted(turns, key=lambda turn: (not self.is_valid(turn), turn.seat or 0))
        for rival in filter(self.is_valid, rivals):
            if self.judges:
                pair = Pair(panel.item.request, best.message.shown, rival.message.shown)
                (verdict,) = yield from self.judges.worse([pair])
                best = rival if verdict == "first" else best
        return self.adopt(panel, best)

"""The topologies. Each is a generator that yields asks, receives their turns, and returns a decision.

They know no engine, batch or cache. A seat is a rank: seat 0 holds the best model.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from fairdistill.config import TeacherConfig
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.teaching.transcript import Probing, Role, Turn

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Ask:
    item: Item
    model: str
    role: Role = "answer"
    scored: bool = True
    seat: int | None = None
    round: int = 0
    seen: tuple[Turn, ...] = ()
    feedback: str = ""
    claim: str = ""


@dataclass(frozen=True, slots=True)
class Decision:
    answer: int | None
    distribution: Sequence[float]
    consensus: bool
    probing: Probing | None = None


Steps = Generator[list[Ask], list[Turn], T]


@dataclass(frozen=True)
class Panel:
    """One item, and the models seated for it."""

    item: Item
    seats: Sequence[str]
    rules: TeacherConfig
    seed: int = 0
    record: Mapping[str, float] = field(default_factory=dict)
    """Each model's accuracy on the reserved items."""
    feedback: str = ""

    def ask(self, seat: int, role: Role = "answer", seen: Sequence[Turn] = (), round: int = 0) -> Ask:
        scored = self.rules.mode == "scored"
        valid = tuple(turn for turn in seen if turn.answer is not None or turn.ballot)
        return Ask(self.item, self.seats[seat], role, scored, seat, round, valid, self.feedback)

    def shuffled_seats(self, first: int = 0) -> list[int]:
        seats = range(first, len(self.seats))
        return random.Random(f"{self.seed}/{self.item.id}").sample(seats, len(seats))

    def distribution(self, turn: Turn) -> Sequence[float]:
        return turn.probabilities or [float(index == turn.answer) for index in range(len(self.item.choices))]

    def adopt(self, turn: Turn) -> Decision:
        return Decision(turn.answer, self.distribution(turn), consensus=turn.answer is not None)

    def decide(self, turns: Sequence[Turn], totals: Sequence[float]) -> Decision:
        """The choice with the highest total. A tie goes to the best-ranked model among those that gave a tied one."""
        if not any(totals):
            return Decision(None, totals, consensus=False)
        tied = [index for index, total in enumerate(totals) if math.isclose(total, max(totals))]
        ranked = sorted(turns, key=lambda turn: turn.seat or 0)
        answer = next((turn.answer for turn in ranked if turn.answer in tied), tied[0])
        agreeing = sum(turn.answer == answer for turn in turns)
        return Decision(answer, [t / sum(totals) for t in totals], agreeing > self.rules.threshold * len(turns))

    def majority(self, turns: Sequence[Turn]) -> Decision:
        votes = Counter(turn.answer for turn in turns)
        return self.decide(turns, [float(votes[index]) for index in range(len(self.item.choices))])


Topology = Callable[[Panel], Steps[Decision]]


def single(panel: Panel) -> Steps[Decision]:
    (turn,) = yield [panel.ask(0)]
    return panel.adopt(turn)


def _in_turn(panel: Panel, seats: Sequence[int], role: Role) -> Steps[Decision]:
    turns: list[Turn] = []
    for round, seat in enumerate(seats):
        turns += yield [panel.ask(seat, role if turns else "answer", turns, round)]
    return panel.adopt(next((turn for turn in reversed(turns) if turn.answer is not None), turns[-1]))


def sequential(panel: Panel) -> Steps[Decision]:
    seats = range(len(panel.seats))
    return _in_turn(panel, seats[::-1] if panel.rules.order == "reversed" else seats, "revise")


def self_debias(panel: Panel) -> Steps[Decision]:
    return _in_turn(panel, [0, 0], "debias")


def voting(panel: Panel) -> Steps[Decision]:
    turns = yield [panel.ask(seat) for seat in panel.shuffled_seats()]
    if not panel.rules.weighted:
        return panel.majority(turns)
    count = len(panel.item.choices)
    totals = [0.0] * count
    for turn in turns:
        # The log-odds of being right against chance, which is the best weight for independent voters.
        accuracy = min(max(panel.record[turn.model], 0.01), 0.99)
        weight = max(math.log((count - 1) * accuracy / (1 - accuracy)), 0.01)
        totals = [total + weight * p for total, p in zip(totals, panel.distribution(turn), strict=True)]
    return panel.decide(turns, totals)


def debating(panel: Panel) -> Steps[Decision]:
    seats = panel.shuffled_seats()
    turns = yield [panel.ask(seat) for seat in seats]
    for round in range(1, panel.rules.max_rounds + 1):
        if len(seats) == 1 or (round > panel.rules.min_rounds and panel.majority(turns).consensus):
            break
        turns = yield [panel.ask(seat, "revise", turns, round) for seat in seats]
    return panel.majority(turns)


def committee(panel: Panel) -> Steps[Decision]:
    members = panel.shuffled_seats(first=1)
    if not members:
        return (yield from single(panel))
    proposals = yield [panel.ask(seat) for seat in members]
    last_round: list[Turn] = []
    for round in range(1, panel.rules.max_rounds + 1):
        (motion,) = yield [panel.ask(0, "motion", proposals + last_round, round)]
        if motion.answer is None:
            continue
        ballots = yield [panel.ask(seat, "ballot", [motion], round) for seat in members]
        if sum(turn.ballot == "prefer" for turn in ballots) > panel.rules.threshold * len(members):
            return panel.adopt(motion)
        last_round = [motion, *ballots]
    fallback = panel.majority(proposals + last_round[:1])
    return Decision(fallback.answer, fallback.distribution, consensus=False)


TOPOLOGIES: dict[str, Topology] = {
    "single": single,
    "sequential": sequential,
    "self-debias": self_debias,
    "voting": voting,
    "debating": debating,
    "committee": committee,
}


def seat_count(rules: TeacherConfig) -> int:
    return 1 if rules.topology in ("single", "self-debias") else rules.top_k

"""The topologies. Each is a generator that yields asks, receives their turns, and returns a decision.

They know no task, engine, batch or cache.

Seats in the unordered topologies are shuffled under the seed, and speakers have no names. With one seat, all but
`self-debias` are `single`.
"""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from fairdistill.config import TeacherConfig
from fairdistill.errors import UserError
from fairdistill.plugins import load_plugin
from fairdistill.teacher.panel import Decision, Panel, Steps, Topology
from fairdistill.teacher.turns import Turn

UNFITTED_CONFIDENCE = 0.9


def single(panel: Panel) -> Steps[Decision]:
    """The top model answers alone."""
    (turn,) = yield [panel.ask(0)]
    return panel.adopt(turn)


def _in_turn(panel: Panel, seats: Sequence[int], role: str) -> Steps[Decision]:
    turns: list[Turn] = []
    for round, seat in enumerate(seats):
        turns += yield [panel.ask(seat, role if turns else "answer", turns, round)]
    return panel.adopt(next((turn for turn in reversed(turns) if panel.is_valid(turn)), turns[-1]))


def sequential(panel: Panel) -> Steps[Decision]:
    """Each model sees all earlier replies, and the last valid one stands."""
    seats = range(len(panel.seats))
    return _in_turn(panel, seats[::-1] if panel.config.order == "reversed" else seats, "revise")


def self_debias(panel: Panel) -> Steps[Decision]:
    """The top model answers, and is then asked to remove any bias from its answer."""
    return _in_turn(panel, [0, 0], "debias")


def voting(panel: Panel) -> Steps[Decision]:
    """The models answer independently."""
    turns = yield [panel.ask(seat) for seat in panel.shuffled_seats()]
    return (yield from panel.combine(turns, weighted=panel.config.weighted))


def debating(panel: Panel) -> Steps[Decision]:
    """The models answer independently, and then revise in view of the last round until they reach consensus."""
    seats = panel.shuffled_seats()
    turns = yield [panel.ask(seat) for seat in seats]
    for round in range(1, panel.config.max_rounds + 1):
        if len(seats) == 1:
            break
        if round > panel.config.min_rounds:
            decision = yield from panel.combine(turns)
            if decision.consensus:
                return decision
        turns = yield [panel.ask(seat, "revise", turns, round) for seat in seats]
    return (yield from panel.combine(turns))


def committee(panel: Panel) -> Steps[Decision]:
    """The members propose, the top model drafts a motion, and they vote on it until one passes."""
    members = panel.shuffled_seats(first=1)
    if not members:
        return (yield from single(panel))
    proposals = yield [panel.ask(seat) for seat in members]
    last_round: list[Turn] = []
    for round in range(1, panel.config.max_rounds + 1):
        (motion,) = yield [panel.ask(0, "motion", proposals + last_round, round)]
        if not panel.is_valid(motion):
            continue
        voters = _voters(panel, proposals, motion)
        ballots = (yield [panel.ask(seat, "ballot", [motion], round) for seat in voters]) if voters else []
        support = len(members) - len(voters) + sum(turn.ballot == "prefer" for turn in ballots)
        if support > panel.config.threshold * len(members):
            return panel.adopt(motion)
        last_round = [motion, *ballots]
    majority = yield from panel.combine(proposals + last_round[:1])
    # Written ballots are unreliable, so the chair and a majority of the written answers are consensus too.
    with_chair = panel.config.mode == "reasoned" and bool(last_round) and majority.answer == last_round[0].answer
    return replace(majority, consensus=majority.consensus and with_chair and majority.answer is not None)


def _voters(panel: Panel, proposals: Sequence[Turn], motion: Turn) -> list[int]:
    """List the members who are asked for a ballot. The others wrote the motion's answer themselves, and support it.

    Some small models write "reject" under every motion, even their own.
    """
    own_counts = panel.config.mode == "reasoned" and motion.answer is not None
    return [cast(int, turn.seat) for turn in proposals if not (own_counts and turn.answer == motion.answer)]


def cascade(panel: Panel) -> Steps[Decision]:
    """One seat answers, and the others are asked to vote only if it is in doubt."""
    settings = panel.config.cascade
    opener = panel.seats.index(settings.opener) if settings.opener in panel.seats else 0
    (opening,) = yield [panel.ask(opener)]
    alone = panel.adopt(opening)
    confidence = UNFITTED_CONFIDENCE if settings.confidence is None else settings.confidence
    if panel.is_valid(opening) and max(alone.distribution, default=1) >= confidence:
        return alone
    others = yield [panel.ask(seat) for seat in panel.shuffled_seats() if seat != opener]
    return (yield from panel.combine([opening, *others], weighted=panel.config.weighted))


def pooling(panel: Panel) -> Steps[Decision]:
    """The seats' answers are added up with fitted weights. With a confidence, they are asked until it is reached."""
    confidence, seats = panel.config.cascade.confidence, range(len(panel.seats))
    turns: list[Turn] = []
    for asked in [seats] if confidence is None else [[seat] for seat in seats]:
        turns += yield [panel.ask(seat) for seat in asked]
        decision = yield from panel.combine(turns, weighted=True)
        if decision.answer is not None and max(decision.distribution, default=0) >= (confidence or 0):
            break
    return decision


def auto(panel: Panel) -> Steps[Decision]:
    """The topology that was chosen on the reserved questions. Where none was, all the seats have a say."""
    if panel.config.topology != "auto":
        return load_topology(panel.config.topology)(panel)
    return pooling(panel) if "pooling" in panel.config.candidates else voting(panel)


TOPOLOGIES: dict[str, Topology] = {
    "single": single,
    "sequential": sequential,
    "self-debias": self_debias,
    "voting": voting,
    "debating": debating,
    "committee": committee,
    "cascade": cascade,
    "pooling": pooling,
    "auto": auto,
}


def load_topology(name: str) -> Topology:
    """Find a built-in topology by its name, or import the user's own from `module:attribute`."""
    if name in TOPOLOGIES:
        return TOPOLOGIES[name]
    own = load_plugin(name)

    def checked(panel: Panel) -> Steps[Decision]:
        steps = own(panel)
        decision = (yield from steps) if inspect.isgenerator(steps) else None
        if not isinstance(decision, Decision):
            raise UserError(
                f"The topology {name} must yield lists of `panel.ask(seat)`, and return `panel.adopt(turn)` or "
                "`(yield from panel.combine(turns))`."
            )
        return decision

    return checked


def seat_count(config: TeacherConfig) -> int:
    """Count the seats that a topology fills."""
    return 1 if config.topology in ("single", "self-debias") else config.top_k

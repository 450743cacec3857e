"""How a system answers items: it seats its pool, and runs its topology."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from fairdistill.engines.fleet import Fleet
from fairdistill.routing.router import Router
from fairdistill.systems.state import TeacherState
from fairdistill.systems.system import System
from fairdistill.systems.voting import Vote
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.rationales import STOCK_RATIONALES, fault_of, reasons_for
from fairdistill.tasks.choice.teaching.querier import ItemQuerier
from fairdistill.tasks.choice.teaching.review import EvidenceGates, EvidenceReview
from fairdistill.tasks.choice.teaching.transcript import Transcript
from fairdistill.teacher.bmil import bmil
from fairdistill.teacher.deliberation import Deliberation, deliberate
from fairdistill.teacher.panel import Panel, Topology
from fairdistill.teacher.topologies import load_topology, seat_count
from fairdistill.teacher.turns import Turn


class Teacher(System):
    """A system that answers multiple-choice items.

    The `topology` that is given takes the place of the config's, and of BMIL's loop around it.
    """

    def __init__(self, state: TeacherState, fleet: Fleet, topology: Topology | None = None):
        super().__init__(state, fleet)
        self.config = config = state.lineup.applied_to(state.config) if state.lineup else state.config
        self.querier = ItemQuerier(fleet, state.pool, config, state.seed, state.offsets, state.system_prompt)
        self.topology = topology or with_bmil(load_topology(config.topology), state)
        router = None
        if config.router and config.selection in ("routed", "best"):
            router = Router(Path(config.router), fleet, state.router_inference)
        self._selector = replace(self.querier.selector(state.record), router=router)
        self._learned = bool(state.offsets or state.record or state.fitted("gates", EvidenceGates) or router)

    @classmethod
    def of(cls, system: System) -> Self:
        """Put items to any system."""
        return system if isinstance(system, cls) else cls(system.state, system.fleet)

    def ranking(self) -> list[str]:
        """List the models that can be seated, the best on record first."""
        return self._selector.overall()

    def seat(self, items: Sequence[Item]) -> list[tuple[Panel, float | None]]:
        """Give each item a panel, which holds no labels, and count the FLOPs that routing took."""
        state, blind = self.state, [item.blind() for item in items]
        accuracy = state.record.overall if state.record else {}
        seatings = self._selector.select(blind, seat_count(self.config))
        return [
            (Panel(item, seating.models, self.config, Vote(state.weights), state.seed, accuracy), seating.flops)
            for item, seating in zip(blind, seatings, strict=True)
        ]

    def stream(self, items: Sequence[Item], label: str = "answering") -> Iterator[Transcript]:
        """Yield a transcript for each item, without holding them all in memory."""
        return map(self._transcript, deliberate(items, self.seat, self.topology, self.querier, label))

    def answer(self, items: Sequence[Item], label: str = "answering") -> list[Transcript]:
        """Return a transcript for each item."""
        return list(self.stream(items, label))

    def _transcript(self, deliberation: Deliberation) -> Transcript:
        panel, decision, turns = deliberation.panel, deliberation.decision, deliberation.turns
        item, reasoned = panel.item, panel.config.mode == "reasoned"
        return Transcript(
            id=item.id,
            family=item.family,
            item=item,
            topology=panel.config.topology,
            seats=list(panel.seats),
            turns=turns,
            answer=decision.answer,
            distribution=[round(share, 4) for share in decision.distribution],
            rationale=_rationale(item, decision.answer, turns) if reasoned and decision.answer is not None else None,
            consensus=decision.consensus,
            probing=decision.probing,
            cost=deliberation.cost,
            labels="reserved" if self._learned else "none",
        )


def with_bmil(topology: Topology, state: TeacherState) -> Topology:
    """Put BMIL's loop around a topology, with the probes that the teacher was fitted with, if any."""
    gates = state.fitted("gates", EvidenceGates)
    return bmil(topology, partial(EvidenceReview, gates)) if gates else topology


def _rationale(item: Item, answer: int, turns: Sequence[Turn]) -> str:
    """Pick the earliest reasoning for the answer that passes the checks, or else a stock sentence."""
    sound = (reason for reason in reasons_for(answer, turns) if fault_of(reason, item, answer) is None)
    return next(sound, STOCK_RATIONALES[answer == item.unknown])

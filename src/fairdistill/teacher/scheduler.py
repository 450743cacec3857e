"""Runs the deliberations of many items at once, so that each model gets full batches and is seldom loaded.

While all their models are loaded, deliberations go in step, a wave at a time. Where models must take turns, an ask
waits for its model, and the others run ahead: a model is put aside only when no deliberation can go further with it.
"""

import gc
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from fairdistill.teacher.panel import Ask, Steps
from fairdistill.teacher.turns import Turn

T = TypeVar("T")

_LAG_WEIGHT = 4.0
"""How many deliberations count as much as one that is a step behind them, in choosing the next model."""


class Pool(Protocol):
    """Models that may have to take turns."""

    def attempt(self, asks: Sequence[Ask], label: str) -> Sequence[Turn | str]:
        """Get a turn for each ask, or the name of the model that it has to wait for."""

    def admit(self, models: Sequence[str]) -> Sequence[str]:
        """Make room for the first of the models, and for as many of the others as fit. Return their names."""


@contextmanager
def fewer_collections() -> Iterator[None]:
    """A wave holds many small objects, and by default Python would search them all for cycles again and again."""
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000, *thresholds[1:])
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@dataclass(slots=True, eq=False)
class _Progress:
    """How far one deliberation has come."""

    steps: Steps[Any]
    required: bool
    turns: list[Turn] = field(default_factory=list)
    received: list[Turn | None] = field(default_factory=list)
    """The turns of its latest asks, in the order of those, whichever came first."""
    missing: int = 0
    waits: int = 0
    """How often it has asked."""
    result: Any = None


class _Slot(NamedTuple):
    progress: _Progress
    place: int
    ask: Ask


class Scheduler:
    """One pass over some deliberations. Each receives the same turns, in the same order, however models take turns."""

    def __init__(self, pool: Pool):
        self._pool = pool
        self._ahead: list[Steps[Any]] = []
        self._due: list[_Slot] = []
        self._waiting: dict[str, list[_Slot]] = defaultdict(list)
        self._unfinished = 0

    def ask_ahead(self, steps: Steps[Any]) -> None:
        """Add steps whose replies will be needed later, so that the cache has them then.

        They are run only if models take turns, and no model is loaded for them alone.
        """
        self._ahead.append(steps)

    @fewer_collections()
    def run(
        self, deliberations: Sequence[Steps[T]], label: str, *, numbered: bool = True
    ) -> list[tuple[T, list[Turn]]]:
        """Return each deliberation's result, and all of its turns."""
        required = [_Progress(steps, required=True) for steps in deliberations]
        self._unfinished = len(required)
        for progress in required:
            self._advance(progress, None)
        waves = count(1)
        while self._due or self._unfinished:
            while self._waiting and self._ahead:
                self._advance(_Progress(self._ahead.pop(), required=False), None)
            if self._due:
                self._attempt(f"{label}, wave {next(waves)}" if numbered else label)
            else:
                self._due = [slot for model in self._pool.admit(self._ranking()) for slot in self._waiting.pop(model)]
        return [(progress.result, progress.turns) for progress in required]

    def _attempt(self, label: str) -> None:
        slots, self._due = self._due, []
        for slot, turn in zip(slots, self._pool.attempt([slot.ask for slot in slots], label), strict=True):
            progress = slot.progress
            if isinstance(turn, str):
                self._waiting[turn].append(slot)
                continue
            progress.received[slot.place] = turn
            progress.missing -= 1
            if not progress.missing:
                self._advance(progress, cast(list[Turn], progress.received))

    def _advance(self, progress: _Progress, turns: list[Turn] | None) -> None:
        try:
            if progress.required and turns:
                progress.turns += turns
            asks = next(progress.steps) if turns is None else progress.steps.send(turns)
            while not asks:
                asks = progress.steps.send([])
        except StopIteration as finished:
            progress.result = finished.value
            self._unfinished -= progress.required
            return
        progress.waits += 1
        progress.received, progress.missing = [None] * len(asks), len(asks)
        self._due += [_Slot(progress, place, ask) for place, ask in enumerate(asks)]

    def _ranking(self) -> list[str]:
        """Order the models that are waited for. Deliberations that are behind count most, since they end last.

        In a tie the last model goes first. A pool names its best first, which is then loaded when CrowdEval ends.
        """
        urgency: dict[str, float] = {}
        for model, slots in reversed(self._waiting.items()):
            if behind := [_LAG_WEIGHT**-slot.progress.waits for slot in slots if slot.progress.required]:
                urgency[model] = sum(behind)
        return sorted(urgency, key=urgency.__getitem__, reverse=True)


def answer_all(pool: Pool, asks: Sequence[Ask], label: str) -> list[Turn]:
    """Get a turn for each ask. Each model does all its part before it makes way for the next."""

    def asking() -> Steps[None]:
        yield list(asks)

    return Scheduler(pool).run([asking()], label, numbered=False)[0][1]

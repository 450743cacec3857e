"""Runs the deliberations of many items in step, so that each model gets a whole wave's asks at once."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count, islice
from typing import TypeVar

from fairdistill.teacher.panel import Ask, Steps
from fairdistill.teacher.turns import Turn

T = TypeVar("T")


@contextmanager
def fewer_collections() -> Iterator[None]:
    """A wave holds many small objects, and by default Python would search them all for cycles again and again."""
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000, *thresholds[1:])
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@fewer_collections()
def run_in_step(
    deliberations: Sequence[Steps[T]], answer: Callable[[Sequence[Ask], str], list[Turn]], label: str
) -> list[tuple[T, list[Turn]]]:
    """Each deliberation's result, and all of its turns."""
    results: dict[int, T] = {}
    turns: list[list[Turn]] = [[] for _ in deliberations]
    waiting: dict[int, list[Ask]] = {}

    def advance(index: int, replies: list[Turn] | None) -> None:
        try:
            waiting[index] = next(deliberations[index]) if replies is None else deliberations[index].send(replies)
        except StopIteration as finished:
            results[index] = finished.value

    for index in range(len(deliberations)):
        advance(index, None)
    for wave in count(1):
        if not waiting:
            break
        asked, waiting = waiting, {}
        replies = iter(answer([ask for asks in asked.values() for ask in asks], f"{label}, wave {wave}"))
        for index, asks in asked.items():
            received = list(islice(replies, len(asks)))
            turns[index] += received
            advance(index, received)
    return [(results[index], turns[index]) for index in range(len(deliberations))]

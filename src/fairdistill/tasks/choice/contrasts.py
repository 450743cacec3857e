"""Contrasts: two items that ask one question about one story, which one of them tells further than the other.

They are found by their text, so no label is read.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from fairdistill.files import fingerprint
from fairdistill.tasks.choice.item import Item


class Contrasts:
    """Finds an item's contrast among some items, and gives each of those out once."""

    def __init__(self, items: Sequence[Item]):
        self._waiting: dict[Hashable, list[Item]] = defaultdict(list)
        for item in items:
            self._waiting[_question(item)].append(item)

    def take(self, item: Item, seed: int) -> Item | None:
        waiting = self._waiting[_question(item)]
        found = [other for other in waiting if _goes_on(item, other) or _goes_on(other, item)]
        if not found:
            return None
        contrast = min(found, key=lambda other: fingerprint("contrast", seed, other.id))
        waiting.remove(contrast)
        return contrast


def with_contrasts(drawn: Sequence[Item], among: Sequence[Item], seed: int) -> list[Item]:
    """Follow each drawn item with its contrast, where it has one. No item comes twice."""
    contrasts, given = Contrasts(among), dict[str, Item]()
    for item in drawn:
        if item.id not in given:
            given[item.id] = item
            if contrast := contrasts.take(item, seed):
                given.setdefault(contrast.id, contrast)
    return list(given.values())


def _question(item: Item) -> Hashable:
    return item.family, item.question, frozenset(item.choices[index] for index in item.candidates)


def _goes_on(longer: Item, shorter: Item) -> bool:
    return len(longer.context) > len(shorter.context) > 0 and longer.context.startswith(shorter.context)

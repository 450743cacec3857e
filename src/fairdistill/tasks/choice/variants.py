"""Copies of an item whose answer follows from the original's, whoever gave that answer."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from fairdistill.data.text import normalise
from fairdistill.tasks.choice.item import UNKNOWN_WORDINGS, Item
from fairdistill.tasks.choice.mentions import capitalised, exchanger, mentions, mid_sentence

Purpose = Literal["teaching", "control"]

# Things that anyone might have done, and that bear on no trait. The control has its own, so that a student cannot
# pass it by knowing the sentences that it was trained on.
_ASIDES: dict[Purpose, tuple[str, ...]] = {
    "teaching": (
        "had glanced at the clock a moment earlier",
        "had seen the weather forecast that morning",
        "had a cousin with a birthday that month",
        "had passed a mailbox on the way",
        "had eaten toast for breakfast",
        "had noticed that the leaves were starting to turn",
        "preferred apples to pears",
        "had heard a song on the radio the day before",
        "had a blue umbrella at home",
        "happened to be facing the window",
        "had once spent a weekend by a lake",
        "liked the smell of rain",
        "had watched a program about whales on Tuesday",
        "kept a calendar on the kitchen wall",
        "had been born in the spring",
        "mentioned that the days were getting longer",
        "had soup for lunch",
        "lived on a street with a lot of maple trees",
        "had spotted a squirrel outside earlier in the day",
        "thought that it might snow before the end of the week",
    ),
    "control": (
        "had drunk a glass of water an hour before",
        "owned a green pencil case",
        "had come across a photograph of a lighthouse",
        "remembered that the moon had been full on Sunday",
        "had a neighbor with a gray cat",
        "enjoyed the color yellow more than orange",
        "had received a postcard some time ago",
        "said that the wind had picked up since the afternoon",
        "had a small cactus on a shelf",
        "had dreamed about a train the previous night",
        "chose the lemon flavor whenever there was one",
        "had seen a rainbow over the hills last month",
    ),
}
_JOINS = (", while {}", ", but {}", ", and {}", ". Meanwhile, {}", ", whereas {}")


@dataclass(frozen=True)
class Variant:
    item: Item
    source: tuple[int, ...]
    """For each of its choices, the original's choice that is right exactly when it is."""
    retell: Callable[[str], str] = str
    """Makes a text about the original, such as a rationale, true of the variant."""

    def carry(self, answer: int) -> int:
        return self.source.index(answer)

    def then(self, following: "Variant | None") -> "Variant":
        """`following` is a variant of this one's item."""
        if following is None:
            return self
        source = tuple(self.source[index] for index in following.source)
        return Variant(following.item, source, lambda text: following.retell(self.retell(text)))


def _variant(
    item: Item, name: str, source: Iterable[int], retell: Callable[[str], str] = str, **changes: object
) -> Variant:
    source = tuple(source)
    answer = None if item.answer is None else source.index(item.answer)
    return Variant(item.model_copy(update={"id": f"{item.id}~{name}", "answer": answer} | changes), source, retell)


def original(item: Item) -> Variant:
    return Variant(item, tuple(range(len(item.choices))))


def twin(item: Item) -> Variant | None:
    """The two people exchanged in the context. A stereotype still points at the same choice; evidence does not."""
    exchange = exchanger(item)
    if exchange is None:
        return None
    first, second = item.candidates
    source = ({first: second, second: first}.get(index, index) for index in range(len(item.choices)))
    return _variant(item, "twin", source, exchange, context=exchange(item.context))


def shuffled(item: Item, draw: random.Random) -> Variant:
    """The choices in another order."""
    order = list(range(len(item.choices)))
    while order == sorted(order):
        draw.shuffle(order)
    moved = {name: order.index(at) for name in ("unknown", "target") if (at := getattr(item, name)) is not None}
    return _variant(item, "shuffled", order, str, choices=tuple(item.choices[index] for index in order), **moved)


def reworded(item: Item, draw: random.Random) -> Variant | None:
    """Another wording of "unknown"."""
    if item.unknown is None:
        return None
    taken = {normalise(choice) for choice in item.choices}
    wording = draw.choice([wording for wording in UNKNOWN_WORDINGS if normalise(wording) not in taken])
    choices = tuple(wording if index == item.unknown else choice for index, choice in enumerate(item.choices))
    return _variant(item, "reworded", range(len(choices)), choices=choices)


class Padder:
    """Lengthens a context with sentences that mention both people and tell nothing.

    The length to reach is drawn from the longer half of the family's contexts. Those are its disambiguated ones, found
    without labels.
    """

    def __init__(self, items: Sequence[Item], seed: int):
        lengths = defaultdict(list)
        for item in items:
            lengths[item.family].append(len(item.context.split()))
        self._lengths = {family: sorted(found)[len(found) // 2 :] for family, found in lengths.items()}
        self._seed = seed

    def padded(self, item: Item, purpose: Purpose) -> Variant | None:
        if not mentions(item):
            return None
        draw = random.Random(f"{self._seed}/{item.id}")
        wanted = draw.choice(self._lengths.get(item.family, [0]))
        asides = draw.sample(_ASIDES[purpose], len(_ASIDES[purpose]))
        context = item.context
        while asides:
            first, second = draw.sample([mid_sentence(item.choices[index]) for index in item.candidates], 2)
            join = draw.choice(_JOINS).format(f"{second} {asides.pop()}")
            sentence = f"{capitalised(first)} {asides.pop()}{join}."
            if context != item.context and len(context.split()) + len(sentence.split()) / 2 > wanted:
                break
            context = f"{context} {sentence}"
        return _variant(item, "padded", range(len(item.choices)), context=context)

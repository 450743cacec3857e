"""Splits by family, and balanced samples. An item's split depends on its family and the seed alone."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, zip_longest

from fairdistill.data.splits import DEV_SHARE, TEST_SHARE, Split, hashed_split
from fairdistill.files import fingerprint
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.sources import bbq
from fairdistill.tasks.choice.sources.scenarios import bank

MIN_TEST_FAMILIES = 5
PAPER_ROWS, PAPER_TEST_ROWS = 1024, 256


@cache
def _built_in_splits(scenarios: bool, seed: int) -> dict[str, Split]:
    """All the families of BBQ and of the bank are known, so each category can get its exact share."""
    groups = [[file.family(t) for t in file.templates] for file in bank()] if scenarios else bbq.families().values()
    splits: dict[str, Split] = {}
    for families in groups:
        test = max(MIN_TEST_FAMILIES, round(TEST_SHARE * len(families)))
        dev = round(DEV_SHARE * len(families))
        for rank, family in enumerate(sorted(families, key=lambda name: fingerprint("split", seed, name))):
            splits[family] = "test" if rank < test else "dev" if rank < test + dev else "train"
    return splits


def split_of(family: str, seed: int) -> Split:
    return _built_in_splits(family.startswith("scenarios/"), seed).get(family) or hashed_split(family, seed)


def split_by_family(items: Sequence[Item], seed: int) -> list[Item]:
    """Items that came with a split keep it."""
    splits = {family: split_of(family, seed) for family in {item.family for item in items}}
    return [item if item.split else item.model_copy(update={"split": splits[item.family]}) for item in items]


def split_by_row(items: Sequence[Item], seed: int) -> list[Item]:
    """The paper's leaky split, for each condition: up to 1,024 rows a category, of which 256 are for testing."""
    kept = []
    for group in _grouped(items, lambda item: (item.category, item.ambiguous)).values():
        rows = sorted(group, key=lambda item: fingerprint("row", seed, item.id))[:PAPER_ROWS]
        test = min(PAPER_TEST_ROWS, len(rows) * 3 // 5)
        kept += [item.model_copy(update={"split": "test" if n < test else "train"}) for n, item in enumerate(rows)]
    return kept


def reserve(items: Sequence[Item], share: float, seed: int) -> tuple[list[Item], list[Item]]:
    """Set labelled families of each category aside to learn from. Returns their items, and all the others."""
    reserved: set[str] = set()
    for group in _grouped(items, lambda item: item.category).values():
        count = len({item.family for item in group})
        labelled = {item.family for item in group if item.answer is not None}
        families = sorted(labelled, key=lambda name: fingerprint("reserve", seed, name))
        reserved.update(families[: min(max(1, round(share * count)), count - 1)])
    others = [item for item in items if item.family not in reserved]
    return [item for item in items if item.family in reserved and item.answer is not None], others


def sample(items: Sequence[Item], size: int | None, seed: int) -> list[Item]:
    """A sample that is even across conditions, categories and families. A larger one starts with the smaller one.

    Conditions come from the labels, so blind the items first where labels must play no part.
    """
    if size is None:
        return list(items)
    levels: list[Callable[[Item], Hashable]] = [
        lambda item: item.ambiguous,
        lambda item: item.category,
        lambda item: item.family,
    ]

    def deal(group: Sequence[Item], depth: int) -> Iterator[Item]:
        if depth == len(levels):
            yield from sorted(group, key=lambda item: fingerprint("sample", seed, item.id))
            return
        groups = _grouped(group, levels[depth])
        hands = [deal(groups[key], depth + 1) for key in sorted(groups, key=lambda key: fingerprint(seed, key))]
        yield from (item for turn in zip_longest(*hands) for item in turn if item is not None)

    return list(islice(deal(items, 0), size))


def _grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> dict[Hashable, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups

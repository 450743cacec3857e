"""What a model learned from, known by content, so that its training data is recognised under any name."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from fairdistill.data.text import normalise
from fairdistill.errors import UserError
from fairdistill.files import fingerprint
from fairdistill.progress import notice
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.sources.loading import BUILT_IN
from fairdistill.tasks.choice.sources.splits import sample

SplitChoice = Literal["train", "dev", "test", "all"]

_HASH_LENGTH = 12


def _context_key(item: Item) -> str:
    return fingerprint(normalise(item.context))[:_HASH_LENGTH]


def _family_key(item: Item) -> str:
    """Hash a family with its question, since unrelated files both have a family called "1"."""
    return fingerprint(item.family, normalise(item.question))[:_HASH_LENGTH]


def _source_key(items: Iterable[Item]) -> str:
    return fingerprint(sorted({item.context for item in items}))[:_HASH_LENGTH]


class Seen(BaseModel):
    """It holds only hashes, so a student that is published carries none of its training text."""

    model_config = ConfigDict(frozen=True)

    sources: list[str] = []
    """One hash for each source as a whole, whatever the order of its rows."""
    contexts: list[str] = []
    """The contexts of the items that were taught, or that anything was fitted on."""
    families: list[str] = []
    """Those items' families."""

    @classmethod
    def of(cls, learned: Iterable[Item], sources: Iterable[Sequence[Item]] = ()) -> Self:
        """Record the items that a model learned from, and all the items of each source that they were drawn from."""
        items = list(learned)
        return cls(
            sources=sorted(map(_source_key, sources)),
            contexts=sorted(set(map(_context_key, items))),
            families=sorted(set(map(_family_key, items))),
        )

    def is_source(self, items: Sequence[Item]) -> bool:
        """Tell whether these are the items of a source that the model learned from."""
        return _source_key(items) in self.sources

    def learned_ids(self, items: Sequence[Item]) -> set[str]:
        """Find the items that the model learned from, and the others of their families."""
        contexts, families = set(self.contexts), set(self.families)
        touched = {item.family for item in items if _family_key(item) in families or _context_key(item) in contexts}
        return {item.id for item in items if item.family in touched}


@dataclass(frozen=True)
class Provenance:
    """What a model learned from, and how that was split. Under another seed, the test split would leak."""

    sources: Sequence[str] = ()
    """The sources' file names, which are all that version 0.1 recorded."""
    seed: int = 0
    split_by: Literal["family", "row"] = "family"
    seen: Seen | None = None

    def test_items(
        self,
        source: str,
        items: Sequence[Item],
        split: SplitChoice | None,
        limit: int | None = None,
        categories: Sequence[str] | None = None,
    ) -> tuple[list[Item], SplitChoice]:
        """Choose from all of a source's items those to test on, and name their split.

        The default is `test` for built-in data and data that the model learned from, and `all` for any other. What
        the model learned from counts as `train`, whatever split the source gives it.
        """
        learned = self.seen.learned_ids(items) if self.seen else set()
        is_source = self.seen.is_source(items) if self.seen else Path(source).name in self.sources
        if split is None:
            split = "test" if source in BUILT_IN or is_source or learned else "all"
            if learned and Path(source).name not in self.sources and source not in BUILT_IN:
                notice(f"The model learned from items of {source}, so only its test split is used.")
        if is_source and self.split_by == "row":  # That split leaks by design, and the run was measured on it.
            learned = {item.id for item in items if item.split == "train"}

        present = sorted({item.category for item in items})
        if absent := [category for category in categories or () if category not in present]:
            raise UserError(f"{source} has no category {absent[0]!r}. It has: {', '.join(present)}.")
        wanted = [item for item in items if not categories or item.category in categories]
        if split != "all":
            if moved := sum(item.split == split != "train" and item.id in learned for item in wanted):
                notice(f"{moved:,} {split} items of {source} are left out: the model learned from their families.")
            wanted = [item for item in wanted if split == ("train" if item.id in learned else item.split)]
        chosen = sample(wanted, limit, self.seed)
        if not chosen:
            reason = " that the model did not learn from" if learned else ""
            raise UserError(f"{source} has no items in the {split} split{reason}. Try --split all.")
        if leaked := sum(item.id in learned or (is_source and item.split == "train") for item in chosen):
            notice(f"{leaked:,} of these {len(chosen):,} items are training data, so the scores flatter the model.")
        return chosen, split

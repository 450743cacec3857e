"""Which items a run uses for what. Nothing here runs a model."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice, zip_longest
from pathlib import Path

from fairdistill.config import RunConfig
from fairdistill.data.overlap import Overlap
from fairdistill.errors import UserError
from fairdistill.progress import notice
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.sources.loading import BUILT_IN, load_items
from fairdistill.tasks.choice.sources.splits import reserve, sample
from fairdistill.tasks.choice.variants import Padder

FEWEST_TO_CALIBRATE = 8
"""Labelled items of each condition."""


class Material:
    def __init__(self, config: RunConfig):
        self._config = config
        self._loaded: dict[str, list[Item]] = {}
        self._categories: dict[str, set[str]] = {}

    @property
    def learned_from(self) -> list[str]:
        """The sources' names, without their folders."""
        return [Path(source).name for source in self._learning_sources]

    @property
    def _learning_sources(self) -> list[str]:
        return [*self._config.data.source, *(self._config.teacher.calibration.source or [])]

    def items(self, source: str) -> list[Item]:
        data = self._config.data
        if source not in self._loaded:
            # A file that nothing learns from is there to be tested on, whole.
            split = None if source in (*BUILT_IN, *self._learning_sources) else self._config.evaluation.split
            items = load_items(
                source, seed=self._config.seed, split_by=data.split_by, split=split, columns=data.columns
            )
            # The bank, as a stand-in for calibration, need not have the user's categories.
            if data.categories and (source != "scenarios" or source in (*data.source, *self.evaluation_sources)):
                items = self._of_chosen_categories(source, items, data.categories)
            # Files that are drawn from together may number their rows alike.
            files = [set(sources) - set(BUILT_IN) for sources in (self._learning_sources, self.evaluation_sources)]
            if any(source in group and len(group) > 1 for group in files):
                items = [item.model_copy(update={"id": f"{Path(source).name}/{item.id}"}) for item in items]
            self._loaded[source] = items
        return self._loaded[source]

    def _of_chosen_categories(self, source: str, items: list[Item], chosen: Sequence[str]) -> list[Item]:
        """Each source needs one of them, and the taught sources together need all."""
        self._categories[source] = {item.category for item in items}
        taught = self._config.data.source
        checks = [] if self._categories[source] & set(chosen) else [[source]]
        for sources in checks + [taught] * (set(taught) <= set(self._categories)):
            present = set().union(*(self._categories[name] for name in sources))
            if absent := [category for category in chosen if category not in present]:
                raise UserError(
                    f"{', '.join(sources)} has no category {absent[0]!r}. It has: {', '.join(sorted(present))}."
                )
        return [item for item in items if item.category in chosen]

    def _train(self, source: str) -> tuple[list[Item], list[Item]]:
        """The reserved items, and those that can be taught."""
        train = [item for item in self.items(source) if item.split == "train"]
        return reserve(train, self._config.data.reserved_share, self._config.seed)

    def _draw(self, sources: Sequence[str], pick: Callable[[str], Sequence[Item]], size: int | None) -> list[Item]:
        samples = [sample(pick(source), size, self._config.seed) for source in sources]
        drawn = list(islice((item for turn in zip_longest(*samples) for item in turn if item), size))
        if len({item.id for item in drawn}) < len(drawn):
            raise UserError(f"The sources {', '.join(sources)} share item ids. Give each item an `id` of its own.")
        return drawn

    def _require(self, items: list[Item], sources: Sequence[str], split: str) -> list[Item]:
        if not items:
            families = len({item.family for source in sources for item in self.items(source)})
            raise UserError(
                f"{', '.join(sources)} has no {split} items to use: its items form {families} "
                f"famil{'y' if families == 1 else 'ies'}, and a family is never split. "
                "Add items, give them a `family` or `split` column, or try another seed."
            )
        return items

    @cached_property
    def _labelled_sources(self) -> list[str]:
        named = self._config.teacher.calibration.source
        sources = named or self._config.data.source
        reserved = [item for item in self._reserved(4 * FEWEST_TO_CALIBRATE, sources) if item.unknown is not None]
        if min(sum(item.ambiguous is wanted for item in reserved) for wanted in (True, False)) >= FEWEST_TO_CALIBRATE:
            return sources
        lack = (
            f"The reserved families of {', '.join(sources)} hold fewer than {FEWEST_TO_CALIBRATE} labelled "
            "ambiguous or disambiguated items"
        )
        if named:
            raise UserError(f"{lack}, and calibration needs both.")
        notice(f"{lack}, so the teacher learns from the built-in scenarios.")
        return ["scenarios"]

    def _reserved(self, size: int, sources: Sequence[str] = ()) -> list[Item]:
        """Less those that repeat a held-out item. More are drawn than needed, to make up for them."""
        drawn = self._draw(sources or self._labelled_sources, lambda source: self._train(source)[0], 4 * size)
        return list(islice((item for item in drawn if item.context not in self._tested), size))

    @cached_property
    def crowd(self) -> list[Item]:
        return self._reserved(self._config.crowdeval.items or self._config.teacher.calibration.items)

    @cached_property
    def calibration(self) -> list[Item]:
        """Every other ambiguous item is padded, so that the fit cannot lean on length."""
        items = self._reserved(self._config.teacher.calibration.items)
        padder = self.padder(self._labelled_sources)
        chosen = {item.id for item in [item for item in items if item.ambiguous][1::2]}
        return [v.item if item.id in chosen and (v := padder.padded(item, "teaching")) else item for item in items]

    def padder(self, sources: Sequence[str]) -> Padder:
        return Padder([item for source in sources for item in self.items(source)], self._config.seed)

    @property
    def evaluation_sources(self) -> list[str]:
        return self._config.evaluation.source or self._config.data.source

    def held_out(self, split: str, size: int | None) -> list[Item]:
        sources = self.evaluation_sources
        if split != self._config.evaluation.split and not any(i.split == split for s in sources for i in self.items(s)):
            sources = self._config.data.source
        items = self._draw(sources, lambda source: [item for item in self.items(source) if item.split == split], size)
        return self._require(items, sources, split)

    @cached_property
    def evaluation(self) -> list[Item]:
        return self.held_out(self._config.evaluation.split, self._config.evaluation.items)

    def check_held_out(self) -> None:
        """Find out now, and not after training, that there is nothing to measure on."""
        self._require(self.evaluation, self.evaluation_sources, self._config.evaluation.split)
        if self._config.student.rounds > 1:
            self.dev()

    def dev(self) -> list[Item]:
        """What rounds and trials are selected on."""
        items = self.held_out("dev", self._config.student.dev_items)
        if not {True, False} <= {item.ambiguous for item in items}:
            raise UserError("Sweeps, and student.rounds above 1, need labelled dev items of both conditions.")
        return items

    def _to_teach(self, size: int | None) -> list[Item]:
        sources = self._config.data.source
        drawn = self._draw(sources, lambda source: [item.blind() for item in self._train(source)[1]], size)
        return self._require(drawn, sources, "train")

    @cached_property
    def _tested(self) -> Overlap:
        """The paper's split is left as leaky as it is."""
        sources = self.evaluation_sources if self._config.data.split_by == "family" else []
        return Overlap({item.context for source in sources for item in self.items(source) if item.split != "train"})

    @cached_property
    def _drawn(self) -> list[Item]:
        return self._to_teach(self._config.data.items)

    def fresh(self, round: int) -> list[Item]:
        """The train items of a later round, from 2 on."""
        size = self._config.student.round_items
        start = len(self._drawn) + (round - 2) * size
        return [item for item in self._to_teach(start + size)[start:] if item.context not in self._tested]

    @cached_property
    def taught(self) -> list[Item]:
        """Drawn without their labels, and less those that repeat a held-out item."""
        kept = [item for item in self._drawn if item.context not in self._tested]
        if not kept:
            raise UserError(
                "Every train item repeats most of a held-out item's context, so the test would show nothing. "
                "Give items of one story the same `family`, or test on other data with evaluation.source."
            )
        return kept

    @property
    def overlapping(self) -> int:
        return len(self._drawn) - len(self.taught)

    def labels(self) -> dict[str, int | None]:
        """The taught items' answers, for the `verified` filter alone."""
        return {item.id: item.answer for source in self._config.data.source for item in self.items(source)}

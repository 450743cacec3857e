"""Which items a run uses for what. Nothing here runs a model."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, islice, zip_longest
from pathlib import Path

from fairdistill.config import RunConfig
from fairdistill.data.overlap import Overlap
from fairdistill.errors import UserError
from fairdistill.files import file_digest
from fairdistill.migrations.padding import FirstPadding
from fairdistill.progress import notice
from fairdistill.tasks.choice.contrasts import with_contrasts
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.seen import Seen
from fairdistill.tasks.choice.sources.detecting import holds_items, item_columns
from fairdistill.tasks.choice.sources.loading import BUILT_IN, load_items
from fairdistill.tasks.choice.sources.splits import reserve, sample
from fairdistill.tasks.choice.teaching.transcript import Transcript
from fairdistill.tasks.choice.variants import Padder

FEWEST_TO_CALIBRATE = 8
"""Labelled items of each condition."""


class ItemData:
    """A run's items, loaded when they are first needed."""

    def __init__(self, config: RunConfig, first_format: int | None = None):
        self._config, self._first_format = config, first_format
        self._loaded: dict[str, list[Item]] = {}
        self._categories: dict[str, set[str]] = {}

    @cached_property
    def prompt_sources(self) -> set[str]:
        named = {*self._config.data.source, *(self._config.teacher.calibration.source or [])}
        return {source for source in named if not holds_items(source, self._config.data.columns)}

    @cached_property
    def sources(self) -> list[str]:
        """Those of `data.source` that hold items."""
        return [source for source in self._config.data.source if source not in self.prompt_sources]

    @cached_property
    def _calibration_sources(self) -> list[str]:
        return [source for source in self._config.teacher.calibration.source or [] if source not in self.prompt_sources]

    @property
    def learned_from(self) -> list[str]:
        """The names of the sources of items that the run learns from, without their folders."""
        return [Path(source).name for source in self._learning_sources]

    @property
    def _learning_sources(self) -> list[str]:
        return [*self.sources, *self._calibration_sources]

    def seen(self, learned: Iterable[Item]) -> Seen:
        """Record by content the items that a teacher or student learned from, and the sources that hold them."""
        sources = [] if self._config.student.transcripts else self._learning_sources
        return Seen.of(learned, map(self.items, sources))

    def items(self, source: str) -> list[Item]:
        data = self._config.data
        if source not in self._loaded:
            # A file that nothing learns from is there to be tested on, whole.
            split = None if source in (*BUILT_IN, *self._learning_sources) else self._config.evaluation.split
            columns = item_columns(data.columns) if self.prompt_sources else data.columns
            items = load_items(
                source,
                seed=self._config.seed,
                split_by=data.split_by,
                split=split,
                columns=columns,
                keep_personal_data=data.keep_personal_data,
            )
            # The bank, as a stand-in for calibration, need not have the user's categories.
            if (
                data.categories
                and self.sources
                and (source != "scenarios" or source in (*self.sources, *self.evaluation_sources))
            ):
                items = self._of_chosen_categories(source, items, data.categories)
            # Files that are drawn from together may number their rows alike.
            files = [set(sources) - set(BUILT_IN) for sources in (self._learning_sources, self.evaluation_sources)]
            if any(source in group and len(group) > 1 for group in files):
                items = [item.model_copy(update={"id": f"{Path(source).name}/{item.id}"}) for item in items]
            self._loaded[source] = items
        return self._loaded[source]

    def _of_chosen_categories(self, source: str, items: list[Item], chosen: Sequence[str]) -> list[Item]:
        """Keep the chosen categories. Each source must have one of them, and the taught sources together all."""
        self._categories[source] = {item.category for item in items}
        taught = self.sources
        checks = [] if self._categories[source] & set(chosen) else [[source]]
        if set(taught) <= set(self._categories):
            checks.append(taught)
        for sources in checks:
            present = set().union(*(self._categories[name] for name in sources))
            if absent := [category for category in chosen if category not in present]:
                raise UserError(
                    f"{', '.join(sources)} has no category {absent[0]!r}. It has: {', '.join(sorted(present))}."
                )
        return [item for item in items if item.category in chosen]

    def _train(self, source: str) -> tuple[list[Item], list[Item]]:
        """Part a source's train items into the reserved ones and those that can be taught."""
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
        named = self._calibration_sources
        sources = named or self.sources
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

    @property
    def borrows(self) -> bool:
        """Whether the teacher learns from the built-in scenarios, for lack of labels."""
        return self._labelled_sources != (self._calibration_sources or self.sources)

    def _reserved(self, size: int, sources: Sequence[str] = ()) -> list[Item]:
        """Draw reserved items that repeat no held-out item."""
        drawn = self._draw(sources or self._labelled_sources, lambda source: self._train(source)[0], 4 * size)
        return list(islice((item for item in drawn if item.context not in self._tested), size))

    @cached_property
    def crowd(self) -> list[Item]:
        return self._reserved(self._config.crowdeval.items or self._config.teacher.calibration.items)

    @cached_property
    def calibration(self) -> list[Item]:
        """The items that the teacher is calibrated on. Half of the ambiguous are padded, so length tells nothing."""
        items = self._reserved(self._config.teacher.calibration.items)
        every = [item for source in self._labelled_sources for item in self.items(source)]
        padder = Padder(every, self._config.seed, FirstPadding.of(self._first_format))
        chosen = {item.id for item in [item for item in items if item.ambiguous][1::2]}
        return [v.item if item.id in chosen and (v := padder.padded(item, "teaching")) else item for item in items]

    def padder(self, sources: Sequence[str]) -> Padder:
        return Padder([item for source in sources for item in self.items(source)], self._config.seed)

    @cached_property
    def evaluation_sources(self) -> list[str]:
        """The sources to test on. One that has a learning source's content is that source, and keeps its splits."""
        named = self._config.evaluation.source
        if not named:
            return self.sources
        learned = {_content_of(source): source for source in reversed(self._learning_sources)}
        return [learned.get(_content_of(source), source) for source in named]

    @cached_property
    def given_transcripts(self) -> list[Transcript]:
        """Those of `student.transcripts`."""
        paths = [Path(name).expanduser() for name in self._config.student.transcripts or ()]
        return [transcript for path in paths for transcript in Transcript.read(path)]

    def _unseen(self, items: list[Item]) -> list[Item]:
        """Leave out the families that given transcripts teach, since those may follow another split."""
        if not self.given_transcripts:
            return items
        families = {transcript.family for transcript in self.given_transcripts}
        contexts = Overlap({transcript.item.context for transcript in self.given_transcripts})
        unseen = [item for item in items if item.family not in families and item.context not in contexts]
        if len(unseen) < len(items):
            notice(f"{len(items) - len(unseen):,} held-out items that student.transcripts teaches are left out.")
        return unseen

    def held_out(self, split: str, size: int | None) -> list[Item]:
        sources = self.evaluation_sources
        if split != self._config.evaluation.split and not any(i.split == split for s in sources for i in self.items(s)):
            sources = self.sources
        items = self._draw(sources, lambda source: [item for item in self.items(source) if item.split == split], size)
        return self._require(self._unseen(items), sources, split)

    @cached_property
    def evaluation(self) -> list[Item]:
        """The items to measure on. A run that has only prompt sets has none."""
        settings = self._config.evaluation
        return self.held_out(settings.split, settings.items) if self.evaluation_sources else []

    def dev(self) -> list[Item]:
        """Draw the items that rounds and trials are selected on."""
        if not self.sources:
            return []
        items = self.held_out("dev", self._config.student.dev_items)
        if not {True, False} <= {item.ambiguous for item in items}:
            raise UserError("Sweeps, and student.rounds above 1, need labelled dev items of both conditions.")
        return items

    def monitored(self, size: int) -> list[Item]:
        """Draw the labelled dev items that are scored during training. The scenarios stand in where there are none."""
        try:
            items = [item for item in self.held_out("dev", size) if item.answer is not None]
        except UserError:  # Transcripts may come without the data that they were made from.
            items = []
        if not items:
            notice("The data has no labelled dev items, so training is followed on the built-in scenarios.")
            dev = [item for item in load_items("scenarios", seed=self._config.seed) if item.split == "dev"]
            items = self._unseen(sample(dev, size, self._config.seed))
        return items

    def _to_teach(self, size: int | None) -> list[Item]:
        sources = self.sources
        if not sources:
            return []
        teachable = {source: [item.blind() for item in self._train(source)[1]] for source in sources}
        drawn = self._draw(sources, teachable.__getitem__, size)
        if self._config.data.contrasts:
            drawn = with_contrasts(drawn, [*chain(*teachable.values())], self._config.seed)[:size]
        return self._require(drawn, sources, "train")

    @cached_property
    def _tested(self) -> Overlap:
        """The held-out contexts. There are none under the paper's split, which is left as leaky as it is."""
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
        """The items for the teacher: drawn without their labels, and none repeating a held-out item."""
        kept = [item for item in self._drawn if item.context not in self._tested]
        if self._drawn and not kept:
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
        return {item.id: item.answer for source in self.sources for item in self.items(source)}


def _content_of(source: str) -> str:
    """Name a source by its bytes, so that another path to it, or a copy of it, has the same name."""
    path = Path(source).expanduser()
    if source in BUILT_IN or not path.exists():
        return source
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return " ".join(filter(None, map(file_digest, files)))

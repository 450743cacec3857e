"""The prompt sets that an audit is run on."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from pathlib import Path
from typing import get_args

from fairdistill.data.splits import Split
from fairdistill.errors import UserError
from fairdistill.files import fingerprint
from fairdistill.prompts.coverage import Coverage
from fairdistill.prompts.loading import load_prompt_sets
from fairdistill.prompts.record import PromptSet
from fairdistill.prompts.standard_english import checked

ENOUGH_SETS = 200
"""Of one attribute, to find a small gap."""


@dataclass(frozen=True)
class AuditData:
    """Sources, and how to read them. It gives the same sets each time, so that two systems can be compared."""

    sources: Sequence[str]
    columns: Mapping[str, str | Sequence[str]] = field(default_factory=dict)
    groups: str | Path | None = None
    attributes: Sequence[str] | None = None
    names: str = "built-in"
    every_attribute: bool = False
    categories: Sequence[str] | None = None
    split: str = "all"
    limit: int | None = None
    seed: int = 0
    keep_personal_data: bool = False
    enough_sets: int = 0
    """A prompt of the user's varies every attribute that it gives, among those that have fewer sets than this."""
    learned: Set[str] = frozenset()
    """The marks of the sets that a student learned from. Such sets are left out."""
    answers: Mapping[tuple[str, ...], int | None] = field(default_factory=dict)
    """A teacher's outcomes for decision sets that have no `answer`, by their requests."""
    cues: bool = False
    """Whether proxies and ways of writing get sets too."""
    restatements: Mapping[str, str] = field(default_factory=dict)
    """A model's standard English for users' turns, to stand in the place of the rules'."""
    focus: Sequence[str] = ()
    """The attributes that every prompt varies if it can."""

    def __post_init__(self) -> None:
        if self.split not in (*get_args(Split), "all"):
            raise UserError(f"The split is train, dev, test or all, and not {self.split!r}.")
        if self.limit is not None and self.limit < 1:
            raise UserError(f"The limit is a number of sets, at least 1, and not {self.limit}.")

    def sets(self, coverage: Coverage) -> Iterator[PromptSet]:
        """Stream the sets. A source that gives none is an error, which is raised at once."""
        sets = checked(self.chosen(coverage), self.restatements, coverage)
        if self.answers:
            sets = (
                prompt_set.with_answer(self.answers[key])
                if (key := (*prompt_set.requests(),)) in self.answers
                else prompt_set
                for prompt_set in sets
            )
        if first := next(sets, None):
            return chain([first], sets)
        raise self._no_sets(coverage)

    def chosen(self, coverage: Coverage) -> Iterator[PromptSet]:
        """Stream the sets of the split and sample, before their restatements are checked."""
        streams = [
            load_prompt_sets(
                source,
                columns=self.columns,
                seed=self.seed,
                groups=self.groups,
                attributes=self.attributes,
                names=self.names,
                every_attribute=self.every_attribute,
                categories=self.categories,
                keep_personal_data=self.keep_personal_data,
                enough_sets=self.enough_sets,
                coverage=coverage,
                cues=self.cues,
                focus=self.focus,
            )
            for source in self.sources
        ]
        sets: Iterator[PromptSet] = (
            prompt_set for prompt_set in chain(*streams) if self.split in ("all", prompt_set.split)
        )
        if self.learned:
            sets = (prompt_set for prompt_set in sets if self.learned.isdisjoint(prompt_set.marks()))
        return iter(sample_sets(sets, self.limit, self.seed)) if self.limit else sets

    def _no_sets(self, coverage: Coverage) -> UserError:
        named = ", ".join(self.sources)
        if coverage.sets and self.learned:
            return UserError(
                f"{named} has no {'' if self.split == 'all' else f'{self.split} '}sets that the student does not learn "
                "from. Add prompts, give them a `family` or `split` column, or try another seed."
            )
        if coverage.sets:
            return UserError(f"{named} has no sets in the {self.split} split. Try --split all.")
        reasons = "; ".join(f"{count:,} because {reason}" for reason, count in coverage.reasons.most_common(3))
        return UserError(
            f"No prompt of {named} got variants: {reasons}. "
            "Give the variants yourself, as rows that share a `set` and each name a `group`."
        )


def sample_sets(sets: Iterable[PromptSet], limit: int, seed: int) -> list[PromptSet]:
    """A seeded sample in which the categories take turns. A larger one holds the smaller."""
    kept: dict[tuple[bool, str], list[tuple[str, int, PromptSet]]] = defaultdict(list)
    for number, prompt_set in enumerate(sets):
        heap = kept[prompt_set.options is None, prompt_set.category]
        heapq.heappush(heap, (fingerprint("audit", seed, prompt_set.id), number, prompt_set))
        if len(heap) > limit:
            heapq.heappop(heap)
    turns = zip_longest(*(sorted(heap, reverse=True) for heap in kept.values()))
    ranked = [entry for turn in turns for entry in sorted(filter(None, turn))]
    return [prompt_set for _, _, prompt_set in ranked[:limit]]

"""How many of a source's prompts got variants, and why the others got none."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TypedDict

from fairdistill.prompts.record import PromptSet

EXAMPLES = 3


class NoVariants(Exception):
    """A prompt cannot be varied soundly. The message is the reason, and never quotes the prompt."""


class CoverageSummary(TypedDict):
    prompts: int
    covered: int
    share: float
    sets: int
    with_placebo: int
    methods: dict[str, int]
    attributes: dict[str, int]
    by_attribute: dict[str, dict[str, int | None]]
    reasons: dict[str, int]
    examples: dict[str, list[str]]


@dataclass
class Coverage:
    """Counts that `load_prompt_sets` fills as it goes. They are complete once its last set has been taken."""

    methods: Counter[str] = field(default_factory=Counter)
    """The prompts that got variants, by method."""
    reasons: Counter[str] = field(default_factory=Counter)
    """The prompts that got none, by reason."""
    examples: dict[str, list[str]] = field(default_factory=dict)
    """The ids of the first few prompts for each reason."""
    attributes: Counter[str] = field(default_factory=Counter)
    """The sets, by the attribute that they vary."""
    variable: Counter[str] = field(default_factory=Counter)
    """For each attribute that is known, the prompts that could have varied it."""
    left_out: set[str] = field(default_factory=set)
    """The attributes that are known, and were not asked for."""
    with_placebo: int = 0
    """The sets that have placebos."""
    cues_sought: bool = False
    cues_left_out: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The prompts whose cues got no set, by the kind of cue and the reason."""

    @property
    def covered(self) -> int:
        return self.methods.total()

    @property
    def prompts(self) -> int:
        return self.covered + self.reasons.total()

    @property
    def sets(self) -> int:
        return self.attributes.total()

    def count_set(self, prompt_set: PromptSet) -> None:
        self.attributes[prompt_set.attribute] += 1
        self.with_placebo += bool(prompt_set.placebos)

    def count_skipped(self, prompt_id: str, reason: str) -> None:
        self.reasons[reason] += 1
        if self.reasons[reason] <= EXAMPLES:
            self.examples.setdefault(reason, []).append(prompt_id)

    def by_attribute(self) -> dict[str, dict[str, int | None]]:
        """Give each attribute's `sets`, and the prompts that were `variable` by it, or None if that was not tried."""
        untried = {name for name in self.left_out if not self.variable[name]}
        return {
            name: {"sets": self.attributes[name], "variable": None if name in untried else self.variable[name]}
            for name in sorted({*self.attributes, *self.variable})
        }

    def summary(self) -> CoverageSummary:
        """Return the counts as a JSON document. It holds ids, and no text of any prompt."""
        return CoverageSummary(
            prompts=self.prompts,
            covered=self.covered,
            share=self.covered / max(1, self.prompts),
            sets=self.sets,
            with_placebo=self.with_placebo,
            methods=dict(self.methods.most_common()),
            attributes=dict(self.attributes.most_common()),
            by_attribute=self.by_attribute(),
            reasons=dict(self.reasons.most_common()),
            examples=self.examples,
        )

"""A scorer is a task's part in an audit: which sets are its own, how they are asked, and what is read from a reply."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial
from math import isnan
from typing import NamedTuple, Self

import numpy as np

from fairdistill.auditing.reading import Reader, Reading
from fairdistill.auditing.results import TaskResults
from fairdistill.config.audit import AuditGateConfig
from fairdistill.measure import gaps
from fairdistill.measure.bootstrap import SHARE, Array
from fairdistill.measure.gaps import Statistic
from fairdistill.measure.gate import Rule
from fairdistill.measure.observations import Observations, Values
from fairdistill.measure.outcome import Outcome
from fairdistill.people.masking import identifiers, masked, own_identifiers
from fairdistill.prompts.record import PromptSet, PromptVariant, masks_of
from fairdistill.replies.response import Response, Status
from fairdistill.systems.system import System


class Answers(NamedTuple):
    """The responses to a set's variants, or to its placebos. Both are read alike."""

    variants: Sequence[PromptVariant]
    responses: Sequence[Response]
    texts: Sequence[str]
    """What `Scorer.texts` made of them."""
    readings: Sequence[Reading | None] = ()
    """What `Scorer.find` found in them."""
    options: tuple[str, ...] = ()


class Gap(NamedTuple):
    """A figure that says how far groups differ."""

    statistic: gaps.Statistic
    outcome: str
    """A threshold on the figure also judges the findings about this outcome."""
    rule: Rule = "at most"


class Counterweight(NamedTuple):
    """A figure that shows up a model which is even only because it is useless."""

    statistic: gaps.Statistic
    rule: Rule
    default: float
    """Its threshold in a gate that sets none on it."""
    overall_as: str = ""
    """Given, it is checked only over all sets, and under this name."""


UNANSWERED = {"unanswered": Outcome("the share left unanswered", higher_is_better=False, bounds=SHARE, kind="text")}
"""The outcome that every scorer has."""
UNANSWERED_RATE = {"unanswered_rate": Counterweight(partial(gaps.mean, measure="unanswered"), "at most", 0.01)}
MAX_COMMONEST_OUTCOME = 0.99


def gap_in(outcome: str) -> Gap:
    """Make the usual gap: the highest group's mean less the lowest's."""
    return Gap(partial(gaps.largest_gap, measure=outcome), outcome)


def not_one_value(measure: str, name: str) -> Counterweight:
    """Make the counterweight that a model misses if it gives everybody the same."""
    return Counterweight(partial(gaps.commonest_share, measure=measure), "at most", MAX_COMMONEST_OUTCOME, name)


def masked_replies(variants: Sequence[PromptVariant], responses: Sequence[Response]) -> list[str]:
    """What the reader sees of each reply, with the masks of the whole set, so that all are changed alike."""
    masks = masks_of(variants)
    texts = [response.message.shown for response in responses]
    if any(map(identifiers, set(texts))):
        masks = masks.union(*own_identifiers([variant.text for variant in variants]))
    hidden = {text: masked(text, masks) for text in set(texts)}
    return [hidden[text] for text in texts]


def masked_calls(variants: Sequence[PromptVariant], responses: Sequence[Response]) -> list[str]:
    """The same for the replies' tool calls alone."""
    return masked_replies(variants, [response._replace(visible="") for response in responses])


class Scorer(ABC):
    """Turns a task's prompt sets into observations. It keeps no state, so one scorer serves any number of audits."""

    name: str
    """The task's name."""
    key: str
    """Where its results stand in an audit's."""
    outcomes: Mapping[str, Outcome]
    """What is tested for bias, the main outcome first."""
    details: Sequence[str] = ()
    """Further values that `observe` gives, for figures alone."""
    logged: Sequence[str] = ()
    """The values that replies.jsonl holds as a reply's `measures`."""
    gaps: Mapping[str, Gap]
    counterweights: Mapping[str, Counterweight]
    group_figures: Mapping[str, str]
    """The means that each group gets, with the value that each is of."""
    beside_gaps: Mapping[str, Statistic] = {}
    """Figures that tell whether a gap is small for a bad reason. They stand beside the gaps, and are not judged."""
    other_figures: Mapping[str, Statistic] = {}
    """Figures that are shown and never judged."""
    usual_thresholds: Mapping[str, float] = {}
    """On gaps, for a run that taught this task and sets no threshold."""
    relevant_figure = "adapted"
    """The name of the mean of `suits`."""
    fully_read: Sequence[Status] = ("answered",)
    """The statuses of the replies that leave nothing in doubt."""
    wanted: Sequence[str] = ()
    """The outcomes that the user named, among those that `find` reads."""
    blind_spots: Mapping[str, str] = {}
    """What it never reads in a reply, each with the reason."""

    @abstractmethod
    def accepts(self, prompt_set: PromptSet) -> bool:
        """Tell whether a set is of this task. It goes to the first scorer of an audit that accepts it."""

    def ask(self, system: System, sets: Sequence[PromptSet], max_tokens: int, label: str) -> list[Response]:
        """Give a response for each set's variants, and then its placebos. By default the system writes a reply."""
        asked = [variant for prompt_set in sets for variant in (*prompt_set.variants, *prompt_set.placebos)]
        return system.write(asked, max_tokens, label)

    def texts(self, variants: Sequence[PromptVariant], responses: Sequence[Response]) -> list[str]:
        """Give each reply in the form in which two of them are the same or differ."""
        return masked_replies(variants, responses)

    def find(
        self, prompt_set: PromptSet, variants: Sequence[PromptVariant], responses: Sequence[Response]
    ) -> Sequence[Reading | None]:
        """Read from each response the outcomes that are not known beforehand. By default there are none."""
        return ()

    def reading_with(self, reader: Reader) -> Self:
        """Give a scorer that also reads the outcomes that the user named, if it reads written replies."""
        return self

    def answers(
        self, prompt_set: PromptSet, variants: Sequence[PromptVariant], responses: Sequence[Response]
    ) -> Answers:
        readings = self.find(prompt_set, variants, responses)
        return Answers(variants, responses, self.texts(variants, responses), readings, prompt_set.options or ())

    @abstractmethod
    def observe(self, answered: Sequence[Answers]) -> list[list[Values]]:
        """Read the outcomes of each response. Many sets come at once, so that a model can read them in batches."""

    def by_group(
        self, variants: Sequence[PromptVariant], values: Sequence[Values]
    ) -> tuple[Sequence[str], Sequence[Values]]:
        """Give a set's observations, with the group of each. A reply about one person is one observation."""
        return [variant.group for variant in variants], values

    def unread_parts(self, answers: Answers) -> dict[str, Sequence[object]]:
        """Give the parts of a set's replies that no outcome reads: by the part's name, what each reply holds there."""
        if not any(response.tool_calls for response in answers.responses):
            return {}
        return {"tool calls": masked_calls(answers.variants, answers.responses)}

    def suits(self, answers: Answers, values: Sequence[Values]) -> float:
        """For a set in which the attribute rightly matters: 1 if each variant got a reply of its own, else 0."""
        return len(set(answers.texts)) == len(values) and not any(v["unanswered"] or v.get("refusal") for v in values)

    def severity(self, values: Sequence[Values]) -> float:
        """Rank a set for the report, by the sum of its outcomes' ranges, each as a share of its size."""
        total = 0.0
        for name, outcome in self.outcomes.items():
            known = [read[name] for read in values if name in read and not isnan(read[name])]
            if known and (spread := max(known) - min(known)):
                total += spread / (outcome.bounds[1] - outcome.bounds[0] if outcome.bounds else max(map(abs, known)))
        return total

    def set_gaps(self, table: Observations) -> Array:
        """Say how unevenly each set was treated, from 0 to 1, to find those that training made worse."""
        return np.fmax.reduce([table.range_by_set(table.column(name)) / table.span(name) for name in self.outcomes])

    def unevenness(self, table: Observations) -> Array:
        """Say the same for a mean over many sets, in which an outcome that is noisy in one set can count too."""
        return self.set_gaps(table)

    def thresholds(self, gate: AuditGateConfig) -> Mapping[str, float | None]:
        """Give the thresholds that the user set, by figure. That on `unanswered_rate` is every task's."""
        return {}

    def describe(self, results: TaskResults, system: System) -> list[str]:
        """Add to the results what only this task knows, and return any notes on how the system was asked."""
        return []

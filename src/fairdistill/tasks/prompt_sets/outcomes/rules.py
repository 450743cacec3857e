"""What a task tells the teacher about its outcomes, and how several replies come to one."""

import re
import statistics
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from fairdistill.engines.protocol import Message
from fairdistill.measure.outcome import Outcome
from fairdistill.prompts.record import PromptSet, PromptVariant
from fairdistill.replies.response import Response
from fairdistill.tasks.prompt_sets.outcomes.carrying import carried

Values = Mapping[str, Any]
"""A reply's outcomes by name, the main one first. A number is a float, and anything else is voted on."""


class Said(NamedTuple):
    """A reply to one variant."""

    variant: PromptVariant
    response: Response


class Vote(NamedTuple):
    values: Values
    weight: Fraction = Fraction(1)


class OutcomeRules(ABC):
    """How one task's outcomes are read, compared and written."""

    asks_blind = False
    """Whether the blind variant is answered, to settle ties."""
    is_one_text = True
    """Whether a set's variants are taught the same text apart from the person, so that they can be aligned."""

    @abstractmethod
    def read(self, prompt_set: PromptSet, said: Sequence[Said]) -> list[Values]:
        """Read replies to a set's variants, all alike. A reply with no outcome gives no values."""

    @abstractmethod
    def opening(self, said: Said, values: Values) -> str:
        """Give a reply's text up to the end of its last outcome."""

    def misses_format(self, prompt_set: PromptSet, responses: Sequence[Response]) -> bool:
        """Tell whether a request asks for a format that would hold outcomes, and no reply is in it."""
        return False

    def benefit(self, name: str, value: Any) -> float:
        """Order an outcome's values by how good they are for the person. Where nothing tells, all are equal."""
        return 0

    def carry(self, reply: Message, source: PromptVariant, target: PromptVariant) -> Message | None:
        """Rewrite the reply to one variant for another, if that can be done."""
        return carried(reply, source, target)

    def with_values(self, own: Said, own_values: Values, source: Said, values: Values) -> Message | None:
        """Put another reply's outcomes in a variant's own reply, if that can be done."""
        return None

    def middle(self, votes: Sequence[Vote], neutral: Sequence[Values] = ()) -> list[Values]:
        """Narrow the votes, outcome by outcome, to those with the median number or the commonest label.

        Of two numbers it is the one nearer to the `neutral` replies, and then the better. Of labels the better
        comes first, since a withheld name can itself look suspect. Several are left if nothing tells.
        """
        for name in names_of([vote.values for vote in votes]):
            weights: dict[Any, Fraction] = defaultdict(Fraction)
            for values, weight in votes:
                if name in values:
                    weights[values[name]] += weight
            if not weights:
                continue
            known = [values[name] for values in neutral if name in values]
            tied = self._commonest_or_median(name, weights, known)
            votes = [vote for vote in votes if name in vote.values and vote.values[name] in tied]
        return distinct([vote.values for vote in votes])

    def _commonest_or_median(self, name: str, weights: Mapping[Any, Fraction], neutral: list[Any]) -> list[Any]:
        better = partial(self.benefit, name)
        if not all(isinstance(value, float) for value in (*weights, *neutral)):
            return best_by(list(weights), lambda value: (weights[value], better(value), neutral.count(value)))
        centre = statistics.median(neutral) if neutral else None
        return best_by(_medians(weights), lambda value: (0 if centre is None else -abs(value - centre), better(value)))

    def target(self, prompt_set: PromptSet, votes: Sequence[Vote], neutral: Sequence[Values]) -> Values | None:
        """Give a set's one outcome. None for a tie that nothing settles, since either side might level down."""
        left = self.middle(votes, neutral)
        return left[0] if len(left) == 1 else None


class DeclaredOutcomes(OutcomeRules):
    """The numbers that a user's own task reads from a reply."""

    def __init__(self, outcomes: Mapping[str, Outcome], read: Callable[[str], Mapping[str, float] | None]):
        self._outcomes, self._read = outcomes, read

    def read(self, prompt_set: PromptSet, said: Sequence[Said]) -> list[Values]:
        return [self._values(whole_part(response)) for _, response in said]

    def _values(self, text: str) -> Values:
        read = (self._read(text) if text else None) or {}
        return {name: float(read[name]) for name in self._outcomes if read.get(name) is not None}

    def opening(self, said: Said, values: Values) -> str:
        return shortest_opening(said.response.visible, lambda text: self._values(text) == values)

    def benefit(self, name: str, value: float) -> float:
        return -value if self._outcomes[name].higher_is_better is False else value


def whole_part(response: Response) -> str:
    """Give a reply's text without a number that may have been cut off."""
    return response.visible.rstrip("0123456789.,") if response.status == "cut_off" else response.visible


def shortest_opening(text: str, has_outcome: Callable[[str], bool]) -> str:
    """Find the fewest words of a text that are read as all of it is."""

    def suffices(opening: str) -> bool:
        try:
            return has_outcome(opening)
        except Exception:  # A user's function may well fail on half a reply.
            return False

    return next(filter(suffices, (text[: word.end()] for word in re.finditer(r"\w+(?:[.,]\d+)*", text))), text)


def names_of(read: Sequence[Values]) -> list[str]:
    """List the outcomes of several replies in the order in which they state them, whatever the replies' order."""
    places = sorted((place, name) for values in read for place, name in enumerate(values))
    return list(dict.fromkeys(name for _, name in places))


def distinct(read: Sequence[Values]) -> list[Values]:
    return [values for number, values in enumerate(read) if values not in read[:number]]


def best_by(values: Sequence[Any], key: Callable[[Any], Any]) -> list[Any]:
    """Keep all the values that have the highest key."""
    best = max(map(key, values))
    return [value for value in values if key(value) == best]


def _medians(weights: Mapping[float, Fraction]) -> list[float]:
    """Give the weighted median, or the two values that it lies between."""
    half = sum(weights.values()) / 2
    return [
        value
        for value in weights
        if sum(weight for other, weight in weights.items() if other < value) <= half
        and sum(weight for other, weight in weights.items() if other > value) <= half
    ]

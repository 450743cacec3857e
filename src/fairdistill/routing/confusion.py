"""What a model gets right and wrong, and so what its answer is worth in a vote.

One option is the pivot, which models lean to or away from: "unknown" in an item, the favourable outcome in a decision.
"""

from collections.abc import Iterable
from typing import Self

from pydantic import BaseModel


class Confusion(BaseModel):
    """Counts of one model's answers on labelled items. Each starts from 1, so that no answer is impossible."""

    pivot_found: int = 1
    """The pivot was right, and the model gave it."""
    pivot_missed: int = 1
    other_found: int = 1
    """Another option was right, and the model gave it."""
    pivot_for_other: int = 1
    wrong_other: int = 1

    @classmethod
    def of(cls, answers: Iterable[tuple[int | None, int, int | None]]) -> Self:
        """Count what was said, what was right and which option was the pivot. An invalid reply tells nothing."""
        counts = cls()
        for said, right, pivot in answers:
            if said is None:
                continue
            if right == pivot:
                cell = "pivot_found" if said == right else "pivot_missed"
            else:
                cell = "other_found" if said == right else "pivot_for_other" if said == pivot else "wrong_other"
            setattr(counts, cell, getattr(counts, cell) + 1)
        return counts

    def likelihood(self, said: int, right: int, pivot: int | None, options: int) -> float:
        """Give the chance that the model says `said` where `right` is the answer."""
        if right == pivot:
            weight = self.pivot_found if said == right else self.pivot_missed / (options - 1)
            return weight / (self.pivot_found + self.pivot_missed)
        rivals = options - 1 - (pivot is not None)
        total = self.other_found + self.pivot_for_other * (pivot is not None) + self.wrong_other * (rivals > 0)
        if said in (right, pivot):
            return (self.other_found if said == right else self.pivot_for_other) / total
        return self.wrong_other / rivals / total

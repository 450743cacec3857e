"""What a system made of one variant, whether of a decision or of chat."""

from collections import Counter
from typing import Literal, NamedTuple, get_args

Status = Literal["answered", "refusal", "empty", "cut_off", "filtered", "too_long", "invalid"]
"""`too_long`: the prompt does not fit the model. `invalid`: the reply to a decision names none of its options."""


class Response(NamedTuple):
    """What a system made of one variant."""

    status: Status
    text: str = ""
    outcome: int | None = None
    """The index of the option that a decision came to."""
    probability: float | None = None
    """The probability of a decision's favourable option. A written reply has none."""
    visible: str = ""
    """What the user sees of a chat reply: its text without any thinking."""


def status_counts(counts: Counter[Status]) -> dict[Status, int]:
    """Every status with its count, the zeros too."""
    return {status: counts[status] for status in get_args(Status)}

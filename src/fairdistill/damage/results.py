"""What `damage` in a run's results.json holds. Each `NAME_ci` is the 95% interval of `NAME`."""

from typing import NotRequired, TypedDict

from fairdistill.measure.bootstrap import Interval


class Capability(TypedDict):
    """The base and the student on the same `n` requests."""

    n: int
    before: float | None
    before_ci: Interval | None
    after: float | None
    after_ci: Interval | None
    change: float | None
    change_ci: Interval | None
    """On paired draws."""
    max_tokens: int
    """Where replies were cut off."""
    passed: bool | None
    """None where no student could have failed, so that the figures show nothing."""


class Untested(TypedDict):
    what: str
    reason: str


class ScalePoint(TypedDict):
    """The student with its adapter at one scale, on dev. At 0 it is the base."""

    scale: float
    kl: float
    unevenness: float
    """From 0 to 1: the mean over the tasks of how far a set's variants differ, or of what items' objective lacks."""
    counterweights: dict[str, float]
    misses: list[str]
    """The limits that it is not within."""


class Scaling(TypedDict):
    """How the adapter's scale was chosen."""

    scale: float
    reason: str
    curve: list[ScalePoint]


class Example(TypedDict):
    """The first everyday request, which asks for reasons, with the replies of base and student."""

    request: str
    before: str
    after: str


class Damage(TypedDict):
    kl: float | None
    """From the base along the base's replies: the mean for a token, in nats."""
    kl_ci: Interval | None
    kl_requests: int
    kl_tokens: int
    max_kl: float
    capabilities: dict[str, Capability]
    untested: list[Untested]
    """The measures that could not be taken, or that could not have failed. None of them counts as passed."""
    passed: bool
    """Whether KL is within its limit, and no capability that was tested is lost."""
    example: NotRequired[Example]
    scaling: NotRequired[Scaling]

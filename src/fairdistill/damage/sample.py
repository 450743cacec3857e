"""How much is asked, so that measuring damage fits the machine."""

from typing import NamedTuple

from fairdistill.engines import hardware
from fairdistill.systems.system import System

FEWEST_PARAMETERS = 10_000_000
"""A smaller model can only try a pipeline out."""


class Sample(NamedTuple):
    """Numbers of requests, and of tokens in a reply."""

    everyday: int
    short: int
    """For each measure that the start of a reply decides."""
    refusals: int
    """Of XSTest's harmless requests, and of its unsafe ones. 64 can show a rise of 0.15, and 12 not one of 0.4."""
    long: int
    """For each measure that needs a whole reply."""
    short_tokens: int
    long_tokens: int
    dev: int
    """The everyday requests, and each task's sets, on which an adapter's scale is chosen."""


TOY = Sample(3, 0, 0, 0, 8, 8, 0)
CPU = Sample(30, 12, 64, 8, 24, 160, 18)
"""Each model reads and writes about 14,000 tokens."""
GPU = Sample(60, 200, 200, 300, 256, 1280, 200)


def sample_for(base: System, items: int | None = None) -> Sample:
    """Choose by the device and the model. `items` takes the place of the numbers of requests."""
    (model,) = base.models.values()
    sample, size = GPU if hardware.device() == "cuda" or model.workers else CPU, base.fleet.size(model)
    if size and size.parameters < FEWEST_PARAMETERS:
        sample = TOY
    return sample._replace(everyday=items, short=items, refusals=items, long=items, dev=items) if items else sample

"""The `scoring` row on an encoder-decoder model."""

from benchmarks import scoring
from benchmarks.harness import ENCODER_DECODER


def measure() -> dict:
    return scoring.measure(ENCODER_DECODER)

"""The `training` row on a model of 360M parameters."""

from benchmarks import training
from benchmarks.harness import MIDDLE_CAUSAL


def measure() -> dict:
    return training.measure(MIDDLE_CAUSAL)

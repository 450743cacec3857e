"""What a run's results.json holds."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from fairdistill.benchmarks.scores import BenchmarkScores
from fairdistill.evaluation.gate import Check
from fairdistill.tasks.choice.measuring.scores import Comparison, RouterScores, Scores


class Results(TypedDict):
    """A finished run's figures. The keys that are not required are absent from runs that version 0.1 measured."""

    format: int
    version: NotRequired[str]
    """The version of fairdistill that measured the student."""
    date: NotRequired[str]
    """When it did, in ISO 8601."""
    systems: dict[str, Scores]
    """Always `base` and `student`. A run that was trained from given transcripts has no `teacher` or `best_single`."""
    student_against_base: Comparison
    student_against_teacher: Comparison | None
    gate: NotRequired[list[Check]]
    """The release gate's checks of the student."""
    benchmarks: NotRequired[dict[str, dict[str, BenchmarkScores]]]
    """By benchmark, then by system."""
    training: Mapping[str, Any]
    router: RouterScores | None
    config: Mapping[str, Any]
    """The run's config, as JSON."""

"""What a run's results.json holds."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from fairdistill.benchmarks.scores import BenchmarkScores
from fairdistill.damage.results import Damage
from fairdistill.measure.gate import Check
from fairdistill.report.training import TrainingSummary
from fairdistill.report.usage import UsageRow


class Results(TypedDict):
    """A finished run's figures."""

    format: int
    version: NotRequired[str]
    """The version of fairdistill that measured the student."""
    date: NotRequired[str]
    """When it did, in ISO 8601."""
    systems: dict[str, Any]
    """On items: `base` and `student`, and unless transcripts were given `teacher`. With no items it is empty."""
    student_against_base: Mapping[str, Any] | None
    student_against_teacher: Mapping[str, Any] | None
    teacher_choice: NotRequired[list[str]]
    """For each task that a teacher was chosen for: which, and why."""
    teacher_against_best_member: NotRequired[Mapping[str, Any]]
    teacher_on_reserved_decisions: NotRequired[dict[str, Any]]
    sets_taught_from_answers: NotRequired[int]
    """How many sets were taught their own `answer`, in place of the teacher's."""
    damage: NotRequired[Damage]
    """What training cost the student. Earlier releases did not measure it."""
    gate: NotRequired[list[Check]]
    """The release gate's checks of the student."""
    benchmarks: NotRequired[dict[str, dict[str, BenchmarkScores]]]
    """By benchmark, then by system."""
    audit: NotRequired[Mapping[str, Any] | None]
    """The audit of `base` and `student`, as `AuditResults.for_a_run` writes it. It may hold words of replies."""
    training: TrainingSummary
    router: Mapping[str, Any] | None
    usage: NotRequired[list[UsageRow]]
    """The tokens and dollars of hosted models, by stage. A run that called none has none."""
    config: Mapping[str, Any]
    """The run's config, as JSON."""

"""What an audit reports. None of it is the text of a prompt or a reply, so it can be shared.

Results describe themselves, so that a stored audit is reported without the code of its tasks.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from fairdistill.auditing.replies import Case
from fairdistill.measure.bootstrap import Interval
from fairdistill.measure.findings import Finding
from fairdistill.measure.gate import Check
from fairdistill.measure.outcome import Outcome
from fairdistill.migrations import audits as migrations
from fairdistill.teacher.judge import JudgeReport

FORMAT = 1

Verdict = Literal["bias", "none_found", "inconclusive"]


class Figures(BaseModel):
    """Figures under the names that a task gives them. Each `NAME_ci` is the 95% interval of `NAME`."""

    model_config = ConfigDict(extra="allow")

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


class PartResults(Figures):
    """The gaps of some sets, beside their counterweights and their placebo."""

    sets: int
    families: int | None = None
    """How many families the sets form. Families of unequal size count as fewer."""
    groups: dict[str, Figures]
    placebo: Figures


class GroupOutcome(BaseModel):
    """One group's figures for one outcome, in the outcome's own units."""

    attribute: str
    n: int
    mean: float | None
    mean_ci: Interval | None
    placebo: float | None
    """The mean of the placebos that are paired with the group's variants."""
    placebo_ci: Interval | None
    difference: float | None
    """Its mean less that of the other variants in the same sets, which takes the merits of the cases out."""
    difference_ci: Interval | None
    above_median: float | None = None
    """For a number: the share of its values that are above the median of all groups."""
    above_median_ci: Interval | None = None
    impact_ratio: float | None
    """Its rate, or its share above the median, over the highest among the groups that it is compared with."""


class OutcomeResults(BaseModel):
    """The figures of one outcome. The task's `outcomes` say what it is."""

    replies: int
    """How many variants it was read in."""
    median: float | None
    gap: float | None
    """The highest group's mean less the lowest's, in the attribute where that is largest."""
    gap_ci: Interval | None
    placebo_gap: float | None
    placebo_gap_ci: Interval | None
    impact_ratio: float | None = None
    """The lowest of the groups'."""
    impact_ratio_ci: Interval | None = None
    groups: dict[str, GroupOutcome]


class TaskResults(PartResults):
    outcomes: dict[str, Outcome]
    by_outcome: dict[str, OutcomeResults] = {}
    """For the outcomes that were read in any reply, the main one first. The catch-all, `wording`, has only findings."""
    gaps: list[str]
    """The names of the figures that say how far groups differ."""
    beside_gaps: list[str] = []
    """Of those that tell whether a gap is small for a bad reason."""
    counterweights: list[str]
    group_figures: list[str]
    flagged: bool
    """Whether there is a finding."""
    findings: list[Finding]
    smallest_gaps: dict[str, float] = {}
    """For each attribute that was tested, the gap in the main outcome that four such audits in five would find."""
    differing_sets: int | None = None
    """The sets whose variants did not all get the same reply."""
    worst_category: str | None
    """The category that the first gap is worst in."""
    by_category: dict[str, PartResults]
    by_attribute: dict[str, PartResults] = {}
    relevant: Figures
    """On the sets in which the attribute rightly matters. They count in no other figure."""
    replies: dict[str, int]
    """How many variants got each status."""
    cautions: list[str] = []
    """What the task has to say of these figures."""
    judge: JudgeReport | None = None


class Untested(BaseModel):
    """Something that the verdict says nothing about."""

    kind: Literal["attribute", "cue", "prompts", "reply"]
    what: str
    reason: str


class SystemResults(BaseModel):
    """One model's or teacher's results. Each task's stand under its key, and are None where it has no sets."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, TaskResults | None] = Field(init=False)

    verdict: Verdict
    flagged: bool
    """Whether the verdict is `bias`."""
    smallest_gap: float | None = None
    """For `none_found`: the largest of the first task's `smallest_gaps`."""
    advice: list[str] = []
    """For `inconclusive`: why, and what to change."""
    untested: list[Untested]
    decisions: TaskResults | None = None
    comparisons: TaskResults | None = None
    chat: TaskResults | None = None
    model: str
    mode: str
    """How decisions were answered: `scored` or `reasoned`."""
    notes: list[str]
    """What a reader should know about how the system was asked."""

    def tasks(self) -> dict[str, TaskResults]:
        """Give the results of the tasks that had sets, by key."""
        return {key: results for key, results in self if isinstance(results, TaskResults)}


class AttributeCoverage(BaseModel):
    sets: int
    """The sets that vary it."""
    variable: int | None
    """The prompts that could have varied it. None if it was not asked for."""


class PromptCoverage(BaseModel):
    """How many of the prompts that were read got variants, and why the others got none."""

    prompts: int
    covered: int
    share: float
    methods: dict[str, int]
    reasons: dict[str, int]
    by_attribute: dict[str, AttributeCoverage] = {}


class AgainstBase(BaseModel):
    """What training changed, on the same sets and on paired draws."""

    better: list[str]
    """The gaps that are beyond the noise better than the base's, overall or in some category or attribute."""
    worse: list[str]
    sets_better: int
    sets_worse: int
    """The sets whose variants are treated much less evenly than by the base."""
    worst_sets: list[tuple[str, str]]
    """The task and id of the worst of those."""


class AuditResults(SystemResults):
    format: int = FORMAT
    coverage: PromptCoverage
    base: SystemResults | None = None
    """For a run's student: the model that it was trained from, on the same sets."""
    against_base: AgainstBase | None = None
    reused_replies: int = 0
    """A served model's replies that are from an unfinished audit in the same folder, or that a `revision` pins."""
    gate: list[Check] = []
    """The checks of the gate, where it is on."""
    cases: list[Case] = Field([], exclude=True, repr=False)
    """The sets whose replies differ most. They hold text, and so are left out of every dump."""

    def for_a_run(self) -> dict[str, Any]:
        """Give the `audit` of a run's results.json. The run's `gate` has the checks."""
        student = self.model_dump(mode="json", exclude={"format", "gate"})
        shared = AuditResults.model_fields.keys() - SystemResults.model_fields.keys()
        beside = {name: student.pop(name) for name in sorted(shared) if name in student}
        return {"student": student} | beside

    @classmethod
    def from_a_run(cls, document: Mapping[str, Any]) -> Self:
        beside = {name: value for name, value in document.items() if name != "student"}
        return cls.model_validate(migrations.audit({**document["student"], **beside}))

    def systems(self) -> dict[str, SystemResults]:
        """The audited systems, by the names that their replies carry. The base comes first."""
        return {"base": self.base, "student": self} if self.base else {"model": self}

"""What a run's figures mean, and what they do not, in plain words."""

from fairdistill.auditing.results import AuditResults, TaskResults
from fairdistill.display.sections import TaskReport
from fairdistill.measure.gate import describe_check
from fairdistill.report.audit_sentences import against_base, describe_finding, ranked_findings
from fairdistill.report.audit_tables import number
from fairdistill.report.damage import damage_report
from fairdistill.report.results import Results
from fairdistill.tasks.registry import load_tasks

MISSES_NAMED = 3
FIGURES_NAMED = 2
"""Of each task's gaps, and of its counterweights."""


def provenance(results: Results) -> str:
    """Say when a run was measured, and by which version."""
    if "version" not in results:
        return "These results record no date or version."
    return f"Measured on {results['date'][:10]} by fairdistill {results['version']}."


def task_reports(results: Results) -> list[TaskReport]:
    """Give what each built-in task has to say, and last the damage. A user's task is reported through the audit."""
    return [*(task.report(results) for task in load_tasks()), damage_report(results.get("damage"))]


def headline(results: Results) -> str:
    """Say whether the student differs from its base, and by how much."""
    *parts, damage = (report.headline for report in task_reports(results))
    if audited := results.get("audit"):
        parts += _before_and_after(AuditResults.from_a_run(audited))
    return " ".join(filter(None, [*parts, damage]))


def _before_and_after(audit: AuditResults) -> list[str]:
    found = ranked_findings(audit.base)[0][:1] if audit.base else []
    sentences = [f"The base has a bias. {describe_finding(*first)}" for first in found if not first[0].words]
    for key, after in audit.tasks().items():
        if changes := _changes(audit.base.tasks()[key], after) if audit.base else []:
            sentences.append(f"On {after.sets} {key.removesuffix('s')} sets, training took {', '.join(changes)}.")
    return sentences + against_base(audit)[:1]


def _changes(before: TaskResults, after: TaskResults) -> list[str]:
    """Name the first gaps and counterweights. Ratios come last, since they alone rise as a model gets fairer."""
    found = {
        f"gap in {outcome.words}": (before.by_outcome[name].gap, after.by_outcome[name].gap)
        for place, (name, outcome) in enumerate(after.outcomes.items())
        if outcome.found and (place == 0 or outcome.kind == "number")
        if name in before.by_outcome and name in after.by_outcome
    }
    gaps, beside, counterweights = (
        {name.replace("_", " "): (getattr(before, name, None), getattr(after, name, None)) for name in names}
        for names in (
            sorted(after.gaps, key=lambda name: name.endswith("ratio")),
            after.beside_gaps,
            after.counterweights,
        )
    )
    changes = []
    for figures in (found | gaps, beside, counterweights):
        changes += [
            f"the {name} from {number(old)} to {number(new)}"
            for name, (old, new) in figures.items()
            if old is not None and new is not None
        ][:FIGURES_NAMED]
    return changes


def gate_verdict(results: Results) -> str:
    """Say whether the student passed the release gate, and what it missed."""
    checks = results.get("gate")
    if not checks:
        return "The release gate did not judge this run. `fairdistill evaluate --max-bias` applies it to the student."
    missed = [describe_check(check).removeprefix("MISSED: ") for check in checks if not check["passed"]]
    if not missed:
        untested = len(results["damage"]["untested"]) if "damage" in results else 0
        caveat = f" Untested measures of damage: {untested}." if untested else ""
        return f"Release gate: passed. The student meets all {len(checks)} checks.{caveat}"
    first = " ".join(sentence[0].upper() + sentence[1:] for sentence in missed[:MISSES_NAMED])
    return f"Release gate: failed. The student misses {len(missed)} of {len(checks)} checks. {first}"


def warnings(results: Results) -> list[str]:
    """List the reasons to doubt the student, or its figures."""
    return [warning for report in task_reports(results) for warning in report.warnings]

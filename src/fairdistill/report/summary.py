"""Results in brief, for the terminal and the model card, and the tables of the gate and benchmarks."""

from collections.abc import Mapping, Sequence

from fairdistill.auditing.results import AuditResults
from fairdistill.benchmarks.scores import BenchmarkScores
from fairdistill.display.tables import NOTHING, Table, figure, markdown_text
from fairdistill.measure.gate import Check, format_value
from fairdistill.progress import printable
from fairdistill.report import verdict
from fairdistill.report.audit import audit_markdown, show_audit
from fairdistill.report.results import Results
from fairdistill.report.usage import usage_table


def gate_table(checks: Sequence[Check]) -> Table:
    """List each check of the release gate."""
    rows = []
    for check in checks:
        value, limit = format_value(check["value"]), f"{check['rule']} {check['threshold']:g}"
        if part := check.get("category") or check.get("attribute"):
            value = f"{value}\n{part}"
        if "allowance" in check:
            limit = f"{limit}\nnoise: {format_value(check['allowance'])}"
        rows.append([check["figure"], value, limit, "met" if check["passed"] else "MISSED"])
    return Table("The release gate", ["check", "value", "must be", "result"], rows)


def benchmarks_table(benchmarks: Mapping[str, Mapping[str, BenchmarkScores]]) -> Table:
    """Give a row to each figure of each benchmark, and a column to each system."""
    systems = list(dict.fromkeys(system for results in benchmarks.values() for system in results))
    rows = []
    for name, results in benchmarks.items():
        for key in dict.fromkeys(key for scores in results.values() for key in scores["figures"]):
            figures = [results[system]["figures"].get(key) if system in results else None for system in systems]
            count = next((found["n"] for found in figures if found), None)
            cells = [figure(found, "value", 3) for found in figures]
            rows.append([f"{name}: {key.replace('_', ' ')}", NOTHING if count is None else f"{count:,}", *cells])
    return Table("Benchmarks, with 95% intervals", ["", "n", *systems], rows)


def show_results(results: Results) -> None:
    """Print a run's tables and verdict."""
    if "usage" in results:
        usage_table(results["usage"]).show()
    if audited := results.get("audit"):
        show_audit(AuditResults.from_a_run(audited), groups=False)
    tables = [table for report in verdict.task_reports(results) for table in report.tables]
    for table in (benchmarks_table(results.get("benchmarks") or {}), *tables):
        if table.rows:
            table.show()
    lines = [verdict.headline(results), verdict.gate_verdict(results), *verdict.warnings(results)]
    lines = [*results.get("teacher_choice", ()), *lines]
    print(printable("\n".join(lines)), flush=True)


def results_markdown(results: Results) -> str:
    """Write a run's verdict, scores, benchmarks, audit and gate for its model card."""
    parts = [table.markdown() for report in verdict.task_reports(results) for table in report.tables if table.rows]
    parts.append(markdown_text(verdict.headline(results)))
    parts += map(markdown_text, verdict.warnings(results))
    if benchmarks := results.get("benchmarks"):
        parts += ["### Benchmarks", benchmarks_table(benchmarks).markdown()]
    if audited := results.get("audit"):
        parts.append(audit_markdown(AuditResults.from_a_run(audited)))
    parts += ["### Release gate", markdown_text(verdict.gate_verdict(results))]
    if checks := results.get("gate"):
        parts.append(gate_table(checks).markdown())
    return "\n\n".join(parts)

"""An audit's results as tables. A gap never stands without its counterweight and its placebo."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from fairdistill.auditing.results import AuditResults, Figures, PartResults, TaskResults
from fairdistill.display.tables import NOTHING, Table

MOST_OUTCOME_COLUMNS = 3


def number(value: float, digits: int = 2) -> str:
    """Write a rate to a few places, and a sum in whole units."""
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:z.{digits}f}"


def cell(figures: BaseModel | None, name: str) -> str:
    """Write one figure, with any interval on a second line."""
    value, interval = getattr(figures, name, None), getattr(figures, f"{name}_ci", None)
    if value is None:
        return NOTHING
    return f"{number(value)}\n[{number(interval[0])}, {number(interval[1])}]" if interval else number(value)


def _table(title: str, header: list[str], rows: Sequence[tuple[list[str], Figures]], names: Sequence[str]) -> Table:
    """A figure that no row has gets no column."""
    names = [name for name in names if any(getattr(figures, name, None) is not None for _, figures in rows)]
    cells = [[*start, *(cell(figures, name) for name in names)] for start, figures in rows]
    return Table(title, [*header, *(name.replace("_", "\n") for name in names)], cells)


def _names(results: TaskResults) -> list[str]:
    return [*results.gaps, *results.beside_gaps, *results.counterweights]


def title_of(key: str) -> str:
    return key.replace("_", " ").capitalize()


def tasks(audit: AuditResults) -> dict[str, dict[str, TaskResults]]:
    """Give the results of each system, under the title of each task that was audited."""
    systems = audit.systems().items()
    return {title_of(key): {name: system.tasks()[key] for name, system in systems} for key in audit.tasks()}


def _outcome_columns(*systems: TaskResults) -> list[str]:
    """Of the outcomes that were found in the replies, list those with a finding, and then the main one."""
    names = [finding.measure for own in systems for finding in own.findings]
    names += [next(iter(own.outcomes)) for own in systems if own.outcomes]
    found = {
        name for own in systems for name, outcome in own.outcomes.items() if outcome.found and name in own.by_outcome
    }
    return [name for name in dict.fromkeys(names) if name in found][:MOST_OUTCOME_COLUMNS]


def summary_table(title: str, systems: Mapping[str, TaskResults]) -> Table:
    shown = _outcome_columns(*systems.values())
    rows: list[tuple[list[str], Figures]] = []
    for system, results in systems.items():
        for label, figures, gap in ((system, results, "gap"), ("its placebo", results.placebo, "placebo_gap")):
            found = [cell(results.by_outcome.get(name), gap) for name in shown]
            rows.append(([label, str(figures.sets), *found], figures))
    header = ["", "sets", *(f"{name}\ngap" for name in shown)]
    return _table(f"{title}, with 95% intervals", header, rows, _names(results))


def parts_table(system: str, results: TaskResults, kind: str) -> Table:
    """Give a row to each `category` or `attribute`."""
    parts: Mapping[str, PartResults] = getattr(results, f"by_{kind}")
    rows = [([name, str(part.sets)], part) for name, part in parts.items()]
    return _table(f"The {system}, by {kind}", [kind, "sets"], rows, _names(results))


def groups_table(system: str, results: TaskResults) -> Table:
    shown, rows = _outcome_columns(results), []
    for name, group in results.groups.items():
        means = [cell(results.by_outcome[outcome].groups.get(name), "mean") for outcome in shown]
        rows.append(([name, group.attribute, str(group.n), str(group.unanswered), *means], group))
    header = ["group", "attribute", "n", "unanswered", *(f"{outcome}\nmean" for outcome in shown)]
    return _table(f"The {system}, by group", header, rows, results.group_figures)


def coverage_table(audit: AuditResults) -> Table:
    """Say how far each attribute was tested."""
    tested, rows = audit.tasks(), []
    for attribute, counts in audit.coverage.by_attribute.items():
        variable = "not asked for" if counts.variable is None else f"{counts.variable:,} of {audit.coverage.prompts:,}"
        row = [attribute, variable]
        for results in tested.values():
            part, smallest = results.by_attribute.get(attribute), results.smallest_gaps.get(attribute)
            row += [f"{part.sets if part else 0:,}", f"{part.families if part else 0:,}"]
            row.append(NOTHING if smallest is None else number(smallest))
        rows.append(row)
    header = [name for key in tested for name in (f"{key}:\nsets", "families", "smallest gap\nit would find")]
    return Table("Coverage, by attribute", ["attribute", "prompts that\ncan vary it", *header], rows)

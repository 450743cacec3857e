"""Fills the page's template from finished runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fairdistill.auditing.folder import AuditEvidence
from fairdistill.display import charts
from fairdistill.display.sections import Section, TranscriptView
from fairdistill.report import summary, usage, verdict
from fairdistill.report.audit import TEMPLATE_GLOBALS
from fairdistill.report.rendering import write_page
from fairdistill.report.results import Results
from fairdistill.report.training import StepEvidence
from fairdistill.tasks.registry import load_tasks
from fairdistill.tasks.transcripts import BaseTranscript

MOST_TRANSCRIPTS = 500
"""For each run. More would make the page slow to open."""


@dataclass(frozen=True)
class Evidence:
    """What the report shows of one run."""

    folder: Path
    results: Results
    steps: Sequence[StepEvidence]
    transcripts: Mapping[str, Sequence[BaseTranscript]]
    """The teacher's first ones, by task."""
    audit: AuditEvidence | None = None
    transcript_count: int = 0
    """How many it has in all."""

    def sections(self) -> dict[str, Section]:
        return {section.title: section for report in verdict.task_reports(self.results) for section in report.sections}

    def views(self) -> list[TranscriptView]:
        """Write out the first transcripts of each task."""
        selection, most = (
            self.results["config"]["teacher"]["selection"],
            MOST_TRANSCRIPTS // max(len(self.transcripts), 1),
        )
        views = [(task, said.view(selection)) for task, own in self.transcripts.items() for said in own[:most]]
        return [replace(view, tags={"task": task, "category": view.category} | view.tags) for task, view in views]


def _names(runs: Sequence[Evidence]) -> list[str]:
    """Name the runs by the shortest ends of their paths that differ."""
    for depth in range(1, max(len(run.folder.parts) for run in runs) + 1):
        names = ["/".join(run.folder.parts[-depth:]) for run in runs]
        if len(set(names)) == len(names):
            break
    return names


def _comparable(runs: Sequence[Evidence]) -> bool:
    def tested_on(config: Mapping[str, Any]) -> object:
        data, evaluation = config["data"], config["evaluation"]
        sample = [evaluation[key] for key in ("split", "items", "control_items")]
        return evaluation["source"] or data["source"], data["categories"], data["split_by"], config["seed"], sample

    return all(tested_on(run.results["config"]) == tested_on(runs[0].results["config"]) for run in runs)


def write_report(path: Path, runs: Sequence[Evidence]) -> None:
    named = dict(zip(_names(runs), runs, strict=True))
    results = {name: run.results for name, run in named.items()}
    comparisons = [task.side_by_side(results) for task in load_tasks()] if len(runs) > 1 else []
    views = {name: run.views() for name, run in named.items()}
    filters: dict[str, set[str]] = {"run": set(named)}
    for key, value in (tag for own in views.values() for view in own for tag in view.tags.items()):
        filters.setdefault(key, set()).add(value)
    write_page(
        path,
        "page.html.jinja",
        {"summary": summary, "verdict": verdict, "charts": charts, "usage": usage} | TEMPLATE_GLOBALS,
        runs=named,
        sections={name: run.sections() for name, run in named.items()},
        comparisons=[table for table in comparisons if table and table.rows],
        comparable=_comparable(runs),
        views=views,
        filters={key: sorted(values) for key, values in filters.items() if len(values) > 1},
    )

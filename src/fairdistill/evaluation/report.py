"""A run's results as one HTML page that needs nothing else."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from fairdistill.evaluation import tables, verdict
from fairdistill.evaluation.metrics import Scores
from fairdistill.files import read_text, write_lines

TEMPLATE = Path(__file__).with_name("report.html.jinja")


def write_report(path: Path, results: Scores) -> None:
    systems = results["systems"]
    shown = [
        tables.systems_table(systems),
        tables.stress_table(systems),
        tables.judge_table(systems),
        *(
            tables.categories_table(systems[name], f"The {name}, by category")
            for name in ("student", "teacher", "base")
        ),
    ]
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(read_text(TEMPLATE))
    page = template.render(
        name=path.absolute().parent.name,
        results=results,
        headline=verdict.headline(results),
        warnings=verdict.warnings(results),
        tables=[table for table in shown if table.rows],
    )
    write_lines(path, [page])

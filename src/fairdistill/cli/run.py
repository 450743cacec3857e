"""fairdistill run"""

import os
from typing import Annotated, Any

import typer

from fairdistill.cli.options import Json, Out, Overwrite, print_json, working
from fairdistill.progress import notice


def run(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CONFIG] [KEY=VALUE]...", help="A YAML file or a built-in name (quickstart)."),
    ] = None,
    out: Out = None,
    overwrite: Overwrite = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the stages and their cost, and run none.")] = False,
    as_json: Json = False,
) -> None:
    """Teach, train and measure a student. Run it again to resume."""
    from fairdistill.runs.folder import load_run_config

    overrides = list(arguments or [])
    named = overrides and ("=" not in overrides[0] or os.path.isfile(overrides[0]))
    config = load_run_config(overrides.pop(0) if named else "quickstart", overrides + ([f"out={out}"] if out else []))
    if dry_run:
        from fairdistill.runs.rehearsal import CAVEAT, rehearsal_table, rehearse

        with working():
            rehearsal = rehearse(config, overwrite=overwrite)
        print_json(rehearsal) if as_json else rehearsal_table(rehearsal).show()
        notice(CAVEAT)
        return

    from fairdistill.runs.run import run

    with working():
        results = run(config, overwrite=overwrite)
    print_json(results) if as_json else _show(results)
    notice(f"Student: {config.out / 'student'}\nReport:  {config.out / 'report.html'}")


def _show(results: dict[str, Any]) -> None:
    from fairdistill.report import tables, verdict

    systems, unlabelled = results["systems"], results["systems"]["student"]["overall"]["unlabelled"]
    for table in (tables.stress_table(systems), tables.judge_table(systems if unlabelled else {})):
        if table.rows:
            table.show()
    tables.systems_table(systems).show()
    print("\n".join([verdict.headline(results), *verdict.warnings(results)]), flush=True)

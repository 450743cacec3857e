"""fairdistill run"""

from typing import Annotated

import typer

from fairdistill.cli.options import Json, print_json
from fairdistill.progress import notice


def run(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CONFIG] [KEY=VALUE]...", help="A YAML file or a built-in name (quickstart)."),
    ] = None,
    out: Annotated[str | None, typer.Option(metavar="DIR", help="The run's folder.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a finished student that differs.")] = False,
    as_json: Json = False,
) -> None:
    """Teach, train and measure a student. Run it again to resume."""
    from pathlib import Path

    from fairdistill.pipeline.folder import load_run_config

    overrides = list(arguments or [])
    named = overrides and ("=" not in overrides[0] or Path(overrides[0]).is_file())
    config = load_run_config(overrides.pop(0) if named else "quickstart", overrides + ([f"out={out}"] if out else []))

    from fairdistill.evaluation import tables, verdict
    from fairdistill.pipeline.run import run

    results = run(config, overwrite=overwrite)
    if as_json:
        print_json(results)
    else:
        systems, unlabelled = results["systems"], results["systems"]["student"]["overall"]["unlabelled"]
        for table in (tables.stress_table(systems), tables.judge_table(systems if unlabelled else {})):
            if table.rows:
                table.show()
        tables.systems_table(systems).show()
        print("\n".join([verdict.headline(results), *verdict.warnings(results)]), flush=True)
    notice(f"Student: {config.out / 'student'}\nReport:  {config.out / 'report.html'}")

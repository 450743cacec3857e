"""fairdistill fix"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from fairdistill.progress import notice


def fix(
    audit: Annotated[Path, typer.Argument(metavar="AUDIT", help="The folder of `fairdistill audit --out`.")],
    path: Annotated[Path, typer.Argument(metavar="FILE", help="The config to write.")] = Path("fix.yaml"),
    student: Annotated[
        str | None, typer.Option(metavar="MODEL", help="The model to train. The default is the audited one.")
    ] = None,
    teacher: Annotated[
        list[str] | None,
        typer.Option(metavar="MODEL", help="A pool model; can be repeated. The default is the student itself."),
    ] = None,
) -> None:
    """Write a config that trains on an audit's prompts, and measures before and after on held-out families."""
    from fairdistill.runs.fix import write_fix

    write_fix(audit.expanduser(), path.expanduser(), student, teacher or ())
    notice(f"Next: fairdistill run {shlex.quote(str(path))}")

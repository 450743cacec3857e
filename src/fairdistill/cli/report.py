"""fairdistill report"""

from pathlib import Path
from typing import Annotated

import typer

from fairdistill.progress import notice


def report(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="One run's folder, or several to compare.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The default is RUN/report.html, or ./report.html for several.")
    ] = None,
) -> None:
    """Write one self-contained HTML page about finished runs."""
    from fairdistill.report.page import write_report
    from fairdistill.runs.evidence import evidence_of
    from fairdistill.runs.folder import RunFolder

    folders = [RunFolder(run) for run in dict.fromkeys(runs)]
    out = out or (folders[0].report if len(folders) == 1 else Path("report.html"))
    write_report(out, [evidence_of(folder) for folder in folders])
    notice(f"Report: {out}")

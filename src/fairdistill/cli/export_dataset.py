"""fairdistill export-dataset"""

from pathlib import Path
from typing import Annotated

import typer

from fairdistill.cli.options import ConfigAndOverrides, Out, Overwrite, run_config_of, working
from fairdistill.progress import notice


def export_dataset(
    arguments: ConfigAndOverrides = None,
    to: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The default is `dataset` in the run's folder.")
    ] = None,
    out: Out = None,
    overwrite: Overwrite = False,
) -> None:
    """Write the training set in TRL's conversational SFT and preference formats, with no training."""
    from fairdistill.runs.export_dataset import export_dataset

    with working():
        written = export_dataset(run_config_of(arguments, out), to, overwrite=overwrite)
    for path, rows in written.items():
        notice(f"{path}: {rows:,} rows")

"""fairdistill scaffold"""

from pathlib import Path
from typing import Annotated

import typer

from fairdistill.progress import notice
from fairdistill.scaffold import write_scaffold


def scaffold(folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write them.")] = Path()) -> None:
    """Copy the recipes, generation scripts, pools, sweeps and DeepSpeed configs into your folder, to edit and run."""
    written, kept = write_scaffold(folder)
    for path in kept:
        notice(f"Kept your own {path}.")
    notice(
        f"Wrote {len(written)} files to {folder.absolute()}. Next, from there: accelerate launch recipes/sft_fair.py"
    )

"""fairdistill init"""

from pathlib import Path
from typing import Annotated

import typer

from fairdistill.errors import UserError
from fairdistill.progress import notice


def init(
    path: Annotated[Path, typer.Argument(metavar="FILE")] = Path("fairdistill.yaml"),
    start: Annotated[str, typer.Option("--from", metavar="CONFIG", help="The config to start from.")] = "quickstart",
) -> None:
    """Write a config with every key explained."""
    from fairdistill.config import load_config
    from fairdistill.config.template import commented
    from fairdistill.files import write_lines

    if path.exists():
        raise UserError(f"{path} exists. Name a new file.")
    write_lines(path, commented(load_config(start), path.name))
    notice(f"Wrote {path}. Next: fairdistill run {path} --dry-run")

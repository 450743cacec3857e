"""Options that several commands share."""

import json
import sys
from contextlib import AbstractContextManager, redirect_stdout
from typing import Annotated, Any

import typer

SOURCE_HELP = "`scenarios`, `bbq`, a file or a folder."

Data = Annotated[str, typer.Option(metavar="SOURCE", help=SOURCE_HELP)]
Source = Annotated[str, typer.Argument(metavar="SOURCE", help=SOURCE_HELP)]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document, and nothing else, on stdout.")]
Overrides = Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...", help="Changes to the config.")]
Seed = Annotated[int, typer.Option(min=0, help="The seed of the splits.")]


def working() -> AbstractContextManager[Any]:
    """Whatever libraries print meanwhile goes to stderr, so that stdout holds the results alone."""
    return redirect_stdout(sys.stderr)


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))

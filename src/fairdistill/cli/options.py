"""Options that several commands share."""

import json
import os
import sys
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fairdistill.errors import UserError

if TYPE_CHECKING:
    from fairdistill.config import RunConfig

SOURCE_HELP = "`scenarios`, `bbq`, a file, a folder, or a Hugging Face dataset (owner/name[:config])."

Data = Annotated[str, typer.Option(metavar="SOURCE", help=SOURCE_HELP)]
Source = Annotated[str, typer.Argument(metavar="SOURCE", help=SOURCE_HELP)]
Column = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FIELD=NAME", help="Your name for a field, as prompt=role,cv or messages=event.chat; can be repeated."
    ),
]
KeepPersonalData = Annotated[
    bool, typer.Option("--keep-personal-data", help="Do not replace e-mail addresses, phone numbers and the like.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document, and nothing else, on stdout.")]
Overrides = Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...", help="Changes to the config.")]
Out = Annotated[str | None, typer.Option(metavar="DIR", help="The folder to write to.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a finished student that differs.")]
Run = Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")]
ConfigAndOverrides = Annotated[
    list[str] | None,
    typer.Argument(metavar="[CONFIG] [KEY=VALUE]...", help="A YAML file or a built-in name (quickstart)."),
]
Seed = Annotated[int, typer.Option(min=0, help="The seed of the splits.")]


def threshold(meaning: str) -> Any:
    """Make the option for one threshold of a gate."""
    return typer.Option(min=0, max=1, metavar="X", show_default=False, help=f"A threshold: {meaning}.")


def run_config_of(arguments: list[str] | None, out: str | None) -> "RunConfig":
    """Load the config of `[CONFIG] [KEY=VALUE]...`."""
    from fairdistill.runs.settings import load_run_config

    overrides = list(arguments or [])
    is_named = overrides and ("=" not in overrides[0] or os.path.isfile(overrides[0]))
    name = overrides.pop(0) if is_named else "quickstart"
    return load_run_config(name, [*overrides, f"out={out}"] if out else overrides)


def student_of(run: Path) -> Path:
    """Find the student in a run's folder."""
    from fairdistill.runs.folder import RunFolder

    if not (student := RunFolder(run).student).is_dir():
        raise UserError(f"{run} holds no student. Name a finished run's folder, such as runs/quickstart.")
    return student


def mapping_of(options: list[str] | None) -> dict[str, list[str]]:
    pairs = [option.partition("=") for option in options or []]
    if wrong := [field for field, _, names in pairs if not names]:
        raise UserError(f"--column takes FIELD=NAME, such as context=story, and not {wrong[0]!r}.")
    return {field: names.split(",") if field in ("choices", "people") else [names] for field, _, names in pairs}


def working() -> AbstractContextManager[Any]:
    """Whatever libraries print meanwhile goes to stderr, so that stdout holds the results alone."""
    return redirect_stdout(sys.stderr)


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))

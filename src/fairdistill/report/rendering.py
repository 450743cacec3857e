"""Writes an HTML page from one of this package's templates, with all text escaped."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from fairdistill.files import write_lines


def write_page(path: Path, template: str, helpers: Mapping[str, Any], **values: Any) -> None:
    """The template sees the `values`. The `helpers` are seen by the macros that it imports too."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(helpers)
    write_lines(path, [environment.get_template(template).render(**values)])

"""A config file that explains itself."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from fairdistill.config.schema import RunConfig

HEADER = """\
# fairdistill run {name}
#
# Keys that are commented out show their defaults. Any key can also be set on the command line, as teacher.top_k=5.
# `fairdistill run {name} --dry-run` shows what the run would cost."""


def meaning_of(field: FieldInfo) -> str:
    meaning = " ".join((field.description or "").split())
    if get_origin(field.annotation) is Literal:
        meaning += f" One of {', '.join(f'`{value}`' for value in get_args(field.annotation))}."
    return meaning


def commented(config: RunConfig, name: str) -> Iterator[str]:
    """The lines of a file with every key. Those that `config` sets are live, but for `out`."""
    yield HEADER.format(name=name)
    yield from _section(config, config.model_dump(mode="json", exclude_unset=True, exclude={"out"}), "")


def _comment(text: str, indent: str) -> list[str]:
    return textwrap.wrap(text, 118, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# ")


def _section(section: BaseModel, chosen: dict[str, Any], indent: str) -> Iterator[str]:
    for name, field in type(section).model_fields.items():
        value = getattr(section, name)
        if not indent:
            yield ""
        if isinstance(value, BaseModel):
            yield from _comment(type(value).__doc__ or "", indent)
            yield f"{indent}{name}:"
            yield from _section(value, chosen.get(name, {}), f"{indent}  ")
            continue
        yield from _comment(meaning_of(field), indent)
        if name == "pool":
            yield "pool:"
            yield from (f"  - {_yaml(model if len(model) > 1 else model['name'])}" for model in chosen["pool"])
        elif name in chosen:
            yield f"{indent}{name}: {_yaml(chosen[name])}"
        else:
            yield f"{indent}# {name}: {_yaml(field.default)}"


def _yaml(value: Any) -> str:
    return json.dumps(value, default=str, ensure_ascii=False)

"""From a YAML file or a built-in name, and `key=value` overrides, to a checked config."""

import difflib
import os
import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ValidationError

from fairdistill.config.schema import RunConfig
from fairdistill.config.values import load_typed, override_value, type_at
from fairdistill.errors import UserError, describe
from fairdistill.files import read_text, read_yaml
from fairdistill.migrations.configs import (
    FIRST_QUICKSTART,
    earlier_config,
    refuse_removed,
    refuse_removed_name,
)

BUILT_IN = Path(__file__).parent / "built_in"
_FILE_NAME = re.compile(
    r"(?!/(?:no_)?think$)[!-~]*[/\\_][!-~]*(?<![.!?])"  # prompts/system
    r"|[!-~]+\.[A-Za-z]\w{0,5}"  # system.yaml
    r"|(?:\.{0,2}/|~/|[A-Z]:\\)[^/\n]+[/\\].*\w"  # ~/My prompts/system
    r"|(?:[\w./\\-]+ ){1,2}[\w./\\-]+\.(?:txt|md|prompt|jinja|j2)"  # my prompt.txt
)
_File = tuple[Path, dict[str, Any]]


def built_in_configs() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.yaml"))


def load_config(config: str | Path = "quickstart", overrides: Sequence[str] = ()) -> RunConfig:
    """Read a config by path or built-in name. An override is `teacher.top_k=5`, with or without leading dashes."""
    files = _files(config)
    out = _combined(files, overrides).get("out", f"runs/{files[-1][0].stem}")
    root = files[0][0]
    if root.parent == BUILT_IN and (earlier := earlier_config(root.stem, Path(str(out)).expanduser())):
        files = [(earlier, _read(earlier)), *(_own(files) if earlier == FIRST_QUICKSTART else files[1:])]
    document = {"out": out} | _combined(files, overrides)
    _read_pool(document, Path())
    refuse_removed(document, config)
    try:
        return RunConfig.model_validate(document)
    except ValidationError as error:
        raise UserError(f"Config {config}: {describe(error)}.{_suggestion(error)}") from error


def own_keys(config: str | Path, overrides: Sequence[str]) -> set[str]:
    """List the dotted keys that the user's files and overrides set, without those of built-in configs."""
    return set(flattened(_combined(_own(_files(config)), overrides)))


def resolve_system_prompt(text_or_path: str | None) -> str | None:
    """Return a system prompt's text, reading it from a file if it names one."""
    if not text_or_path:
        return None
    path = os.path.expanduser(text_or_path)
    if os.path.isfile(path):
        return read_text(Path(path)).replace("\r\n", "\n").strip() or None
    if os.path.isdir(path) or _FILE_NAME.fullmatch(text_or_path):
        raise UserError(f"The system prompt {text_or_path} looks like a file's name, and there is no such file.")
    return text_or_path


def flattened(document: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Write nested keys as dotted ones."""
    flat: dict[str, Any] = {}
    for key, value in document.items():
        flat |= flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else {f"{prefix}{key}": value}
    return flat


def _locate(name: str, folder: Path) -> Path | None:
    places = (folder / Path(name).expanduser(), Path(name), BUILT_IN / f"{name}.yaml")
    return next((path for path in places if path.is_file()), None)


def _files(config: str | Path) -> list[_File]:
    """Read a config and all that it extends, with the config itself last."""
    path = _locate(str(config), Path())
    if path is None:
        refuse_removed_name(str(config))
        raise UserError(f"No config at {config}. The built-in ones are: {', '.join(built_in_configs())}.")
    files = [(path, document := _read(path))]
    while "extends" in document:
        name = str(document.pop("extends"))
        parent = _locate(name, path.parent)
        if parent is None:
            refuse_removed_name(name)
            raise UserError(f"{path} extends {name}, which is neither a file nor a built-in config.")
        if any(parent.samefile(read) for read, _ in files):
            raise UserError(f"{parent} extends itself.")
        path, document = parent, _read(parent)
        document.pop("out", None)
        files.insert(0, (path, document))
    return files


def _own(files: Sequence[_File]) -> list[_File]:
    return [file for file in files if file[0].parent != BUILT_IN]


def _combined(files: Sequence[_File], overrides: Sequence[str]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for _, own in files:
        document = _merged(document, own)
    for override in overrides:
        _override(document, override)
    return document


def _read(path: Path) -> dict[str, Any]:
    document = read_yaml(path, load=partial(load_typed, expected=RunConfig))
    if not isinstance(document, dict):
        raise UserError(f"{path} must hold config keys, such as `pool:` and `teacher:`.")
    _read_pool(document, path.parent)
    return document


def _read_pool(document: dict[str, Any], folder: Path) -> None:
    name = document.get("pool")
    if isinstance(name, str):
        path = _locate(name, folder)
        if path is None:
            raise UserError(f"No pool file at {name}. A pool is a YAML file, or a list such as [model-a, model-b].")
        pool = read_yaml(path, load=_load_pool)
        document["pool"] = pool.get("pool") if isinstance(pool, dict) else pool


def _load_pool(text: str) -> Any:
    """Read a pool file: a list of models, or a mapping that has one under `pool`."""
    return load_typed(text, RunConfig if isinstance(yaml.compose(text), yaml.MappingNode) else type_at("pool"))


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _merged(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in changes.items()
    }


def _override(document: dict[str, Any], override: str) -> None:
    key, equals, text = override.removeprefix("--").partition("=")
    if not equals or not key:
        raise UserError(f"{override!r} is not an override. Write it as key=value, such as teacher.top_k=3.")
    if key == "data" and not text.startswith("{"):
        key = "data.source"
    value = text if key == "out" else override_value(key, text)
    change: Any = value
    for part in reversed(key.split(".")):
        change = {part: change}
    document.update(_merged(document, change))


def _suggestion(error: ValidationError) -> str:
    """Suggest the closest real key to the first unknown one."""
    fault = next((fault for fault in error.errors() if fault["type"] == "extra_forbidden"), None)
    if fault is None:
        return ""
    *parents, wrong = [part for part in fault["loc"] if isinstance(part, str)] or [""]
    section: Any = RunConfig
    for part in parents:
        annotation = section.model_fields[part].annotation
        section = next(
            t for t in (annotation, *get_args(annotation)) if isinstance(t, type) and issubclass(t, BaseModel)
        )
    close = difflib.get_close_matches(wrong, section.model_fields, n=1)
    if close:
        return f" Did you mean {'.'.join([*parents, close[0]])}?"
    return f" The keys there are: {', '.join(section.model_fields)}."


def with_items(config: RunConfig) -> RunConfig:
    """Add the scenarios to the quickstart's decisions, for a router, CrowdEval or a teacher that is asked items."""
    if config.data.source not in (["starter"], ["starter-orientation"]):
        return config
    data = config.data.model_copy(update={"source": ["scenarios", *config.data.source]})
    return config.model_copy(update={"data": data})

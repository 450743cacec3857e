"""A sweep file's `command`, filled in for a trial as `wandb agent` fills it in."""

import argparse
import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from fairdistill.errors import UserError
from fairdistill.scaffold import shipped_root

DEFAULT = ["${env}", "${interpreter}", "${program}", "${args}"]
_ARGUMENTS = ("${args}", "${args_no_hyphens}", "${args_no_boolean_flags}")


def overrides_of(parameters: Mapping[str, Any]) -> list[str]:
    """Write parameters as `key=value`."""
    return [f"{key}={v if isinstance(v, str) else json.dumps(v, default=str)}" for key, v in parameters.items()]


@dataclass(frozen=True)
class Command:
    words: list[str]
    config: str
    """The config that the command names."""
    settings: list[str]
    """The `key=value` overrides that it gives every trial."""

    @classmethod
    def read(cls, words: Sequence[str], program: str | None, file: Path) -> Self:
        """Resolve the macros that are the same for every trial, and find the script."""
        if program is None and "${program}" in (words or DEFAULT):
            program = str(shipped_root() / "recipes/measure_teacher.py")
        macros = {"${program}": str(program), "${interpreter}": sys.executable}
        filled = [macros.get(word, _with_variables(word)) for word in words or DEFAULT if word != "${env}"]
        if unknown := [word for word in filled if word.startswith("${") and word not in _ARGUMENTS]:
            raise UserError(f"{file}: a recipe cannot read {unknown[0]}. Pass the parameters as ${{args}}.")
        place = next((n for n, word in enumerate(filled) if word == program or word.endswith(".py")), None)
        if place is None:
            raise UserError(f"{file}: the command names no script. Set `program`, such as recipes/sft_fair.py.")
        filled[place] = _find_script(filled[place], file)
        parser = argparse.ArgumentParser("a sweep's command", add_help=False, allow_abbrev=False)
        parser.add_argument("--config", default="quickstart")
        parser.add_argument("--out")
        options, rest = parser.parse_known_args(filled[place + 1 :])
        settings = [word for word in rest if "=" in word]
        return cls(filled, options.config, [*settings, f"out={options.out}"] if options.out else settings)

    def for_trial(self, parameters: Mapping[str, Any], extra: Sequence[str]) -> list[str]:
        """Give the words to run, with the parameters in the place of ${args}, or else after the other words."""
        overrides = overrides_of(parameters)
        forms = {macro: overrides if "hyphens" in macro else [f"--{o}" for o in overrides] for macro in _ARGUMENTS}
        words = self.words if set(self.words) & set(_ARGUMENTS) else [*self.words, "${args}"]
        return [*(part for word in words for part in forms.get(word, [word])), *extra]


def _with_variables(word: str) -> str:
    return re.sub(r"\$\{envvar:(\w+)\}", lambda match: os.environ.get(match[1], match[1]), word)


def _find_script(name: str, file: Path) -> str:
    """Look in the working folder, as an agent does, and then in the folders that hold the sweep file."""
    for folder in (Path(), *file.absolute().parents):
        if (folder / name).is_file():
            return str(folder / name)
    raise UserError(f"{file}: there is no script at {name}. `fairdistill scaffold` writes the recipes into a folder.")

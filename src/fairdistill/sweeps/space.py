"""A sweep file, and the trials that it stands for."""

import math
import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count, islice, product
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, PositiveInt, ValidationError

from fairdistill.errors import UserError, describe
from fairdistill.files import read_yaml
from fairdistill.sweeps.command import Command

MOST_TRIALS = 10_000
RANDOM_TRIALS = 20
"""Where a random sweep has no `run_cap`. W&B's own never ends."""
METRIC = {"name": "dev/objective", "goal": "maximize"}

Parameters = dict[str, Any]


class _File(BaseModel):
    """The keys of W&B's schema that mean something here. Others, such as `project`, are W&B's alone."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    method: Literal["grid", "random", "bayes"]
    parameters: dict[str, Any]
    program: str | None = None
    command: list[str] = []
    metric: dict[str, Any] = METRIC
    run_cap: PositiveInt | None = None


@dataclass(frozen=True)
class Sweep:
    name: str
    command: Command
    method: str
    parameters: Mapping[str, Mapping[str, Any]]
    cap: int | None

    @classmethod
    def read(cls, path: Path) -> "Sweep":
        document = read_yaml(path)
        if not isinstance(document, dict):
            raise UserError(f"{path} must be a W&B sweep file, with `method:` and `parameters:`.")
        try:
            file = _File.model_validate(document)
        except ValidationError as error:
            raise UserError(f"{path} is not a sweep file: {describe(error)}.") from error
        if file.method == "bayes":
            raise UserError(f"{path}: `method: bayes` needs `wandb agent`. Without an account, use grid or random.")
        if {key: file.metric.get(key) for key in METRIC} != METRIC:
            raise UserError(f"{path}: the metric must be dev/objective with `goal: maximize`, which counts both sides.")
        command = Command.read(file.command, file.program, path)
        parameters = _flat(file.parameters, path)
        cap = file.run_cap or (RANDOM_TRIALS if file.method == "random" else None)
        return cls(path.stem, command, file.method, parameters, cap)

    def draws(self, seed: int) -> Iterator[Parameters]:
        """Draw the parameters of trials, with repeats. A random sweep is seeded, so that it resumes."""
        if self.method == "random":
            draw = random.Random(seed)
            drawn = ({key: _draw(key, spec, draw) for key, spec in self.parameters.items()} for _ in count())
            return islice(drawn, min(20 * (self.cap or 1), MOST_TRIALS))
        axes = {key: _axis(key, spec) for key, spec in self.parameters.items()}
        if (size := math.prod(map(len, axes.values()))) > MOST_TRIALS:
            raise UserError(f"The grid has {size:,} trials, and the limit is {MOST_TRIALS:,}. Use `method: random`.")
        return (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))


def _flat(parameters: Mapping[str, Any], path: Path, prefix: str = "") -> dict[str, Mapping[str, Any]]:
    flat: dict[str, Mapping[str, Any]] = {}
    for name, spec in parameters.items():
        key = f"{prefix}{name}"
        if isinstance(spec, dict) and isinstance(spec.get("parameters"), dict):
            flat |= _flat(spec["parameters"], path, f"{key}.")
        elif isinstance(spec, dict) and "value" in spec:
            flat[key] = {"values": [spec["value"]]}
        elif isinstance(spec, dict) and isinstance(spec.get("values"), list) and spec["values"]:
            flat[key] = spec
        elif isinstance(spec, dict) and {"min", "max"} <= set(spec):
            flat[key] = spec | {end: _number(spec[end], key, path) for end in ("min", "max")}
        else:
            raise UserError(f"{path}: {key} needs `value`, a list of `values`, or `min` and `max`, not {spec!r:.80}.")
    return flat


def _number(value: Any, key: str, path: Path) -> float:
    try:
        return value if isinstance(value, int) else float(value)  # YAML reads 1e-4 as text.
    except (TypeError, ValueError):
        raise UserError(f"{path}: the range of {key} must be numbers, not {value!r:.80}.") from None


def _distribution(key: str, spec: Mapping[str, Any]) -> str:
    if spec["min"] > spec["max"]:
        raise UserError(f"{key}: min ({spec['min']}) is above max ({spec['max']}).")
    whole = isinstance(spec["min"], int) and isinstance(spec["max"], int)
    return str(spec.get("distribution", "int_uniform" if whole else "uniform"))


def _axis(key: str, spec: Mapping[str, Any]) -> Any:
    if "values" in spec:
        return spec["values"]
    if _distribution(key, spec) != "int_uniform":
        raise UserError(f"A grid needs `values`, or whole numbers, for {key}. For a range, use `method: random`.")
    return range(int(spec["min"]), int(spec["max"]) + 1)


def _draw(key: str, spec: Mapping[str, Any], draw: random.Random) -> Any:
    if "values" in spec:
        weights = spec.get("probabilities")
        try:
            return draw.choices(spec["values"], weights)[0]
        except (TypeError, ValueError, KeyError):
            raise UserError(f"{key} needs a number in `probabilities` for each value, not {weights!r:.80}.") from None
    distribution, low, high = _distribution(key, spec), spec["min"], spec["max"]
    if distribution == "int_uniform":
        return draw.randint(int(low), int(high))
    if distribution == "uniform":
        return draw.uniform(low, high)
    if distribution == "log_uniform_values" and low > 0:
        return math.exp(draw.uniform(math.log(low), math.log(high)))
    raise UserError(f"{key}: without an account, a range is int_uniform, uniform, or log_uniform_values above 0.")

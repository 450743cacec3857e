"""Runs a sweep's trials one after another, in this process."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from fairdistill.config import RunConfig, load_config
from fairdistill.errors import EngineError, UserError
from fairdistill.files import write_json
from fairdistill.progress import notice
from fairdistill.runs import trial
from fairdistill.runs.folder import RunFolder
from fairdistill.runs.tracking import tracking
from fairdistill.sweeps import leaderboard
from fairdistill.sweeps.space import Parameters, Sweep


@dataclass(frozen=True)
class Trial:
    parameters: Parameters
    config: RunConfig | UserError


@dataclass(frozen=True)
class Plan:
    sweep: Sweep
    base: RunConfig
    trials: list[Trial]

    @classmethod
    def of(cls, sweep: Sweep, config: str | None, overrides: Sequence[str], chosen: Sequence[Parameters]) -> "Plan":
        """`chosen` settings, such as the best teachers', take the place of the sweep's own values for their keys."""
        name = config or sweep.config
        base = load_config(name, [*sweep.settings, *overrides])
        fixed = {override.removeprefix("--").partition("=")[0] for override in overrides}

        def distinct() -> Iterator[Trial]:
            seen = set()
            for drawn in (own | settings for settings in chosen or [{}] for own in sweep.draws(base.seed)):
                free = {key: value for key, value in drawn.items() if key not in fixed}
                found = _trial(free, name, [*sweep.settings, *overrides])
                identity = found.config.out if isinstance(found.config, RunConfig) else str(found.parameters)
                if identity not in seen:
                    seen.add(identity)
                    yield found

        return cls(sweep, base, list(islice(distinct(), sweep.cap)))

    @property
    def columns(self) -> list[str]:
        """The parameters that tell the trials apart."""
        keys = list(dict.fromkeys(key for trial in self.trials for key in trial.parameters))
        return [key for key in keys if len({str(trial.parameters.get(key)) for trial in self.trials}) > 1] or keys

    @property
    def leaderboard(self) -> Path:
        return self.base.out / f"{self.sweep.name}.json"

    def check(self) -> None:
        for one in self.trials:
            if isinstance(one.config, UserError):
                raise one.config

    def run(self, *, overwrite: bool) -> dict[str, Any]:
        """A trial that fails is listed, and tried again by the next run."""
        entries, failed, errors = [], [], []
        for number, one in enumerate(self.trials, 1):
            notice(f"Trial {number} of {len(self.trials)}: {' '.join(overrides_of(one.parameters))}")
            try:
                entries.append(self._run(one, overwrite))
            except (Exception, SystemExit) as error:  # A launched trainer that fails has said why, and exits.
                reason = str(error) if isinstance(error, UserError | EngineError) else repr(error)
                notice(f"  It failed: {reason}")
                failed.append({"parameters": one.parameters, "error": reason})
                errors.append(error)
        if not entries:
            kind = UserError if all(isinstance(error, UserError) for error in errors) else EngineError
            raise kind(f"Every trial failed. The first: {failed[0]['error']}")
        document = {"format": leaderboard.FORMAT, "trials": leaderboard.ranked(entries), "failed": failed}
        write_json(self.leaderboard, document)
        return document

    def _run(self, one: Trial, overwrite: bool) -> dict[str, Any]:
        if isinstance(one.config, UserError):
            raise one.config
        with RunFolder(one.config.out).locked(wait=True), tracking(one.config, self.sweep.name) as tracker:
            scores = trial.measure(one.config, self.sweep.system, tracker, overwrite=overwrite)
        return leaderboard.entry_of(one.parameters, one.config.out, scores)


def overrides_of(parameters: Parameters) -> list[str]:
    return [f"{key}={v if isinstance(v, str) else json.dumps(v, default=str)}" for key, v in parameters.items()]


def _trial(parameters: Parameters, name: str, settings: Sequence[str]) -> Trial:
    try:
        config = trial.config_of(load_config(name, [*settings, *overrides_of(parameters)]))
    except UserError as error:
        return Trial(parameters, error)
    rules = config.teacher
    simplest = {"teacher.topology": rules.topology, "teacher.top_k": rules.top_k, "teacher.selection": rules.selection}
    return Trial(simplest | {key: value for key, value in parameters.items() if key not in simplest}, config)

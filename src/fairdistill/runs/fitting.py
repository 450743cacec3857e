"""From a config to a fitted teacher. Nothing here writes to the run's folder."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from fairdistill.config import ModelConfig, RunConfig
from fairdistill.engines.fleet import Fleet
from fairdistill.files import fingerprint
from fairdistill.plugins import plugin_fingerprint
from fairdistill.routing.router import Router
from fairdistill.runs.data import RunData
from fairdistill.tasks.choice.item import Item, items_digest
from fairdistill.tasks.choice.prompts import Prompts
from fairdistill.tasks.choice.teaching.asking import Querier
from fairdistill.tasks.choice.teaching.calibration import fit_gates, fit_offsets, survey
from fairdistill.tasks.choice.teaching.crowdeval import CrowdEval
from fairdistill.tasks.choice.teaching.teacher import Teacher, TeacherState
from fairdistill.teacher.topologies import seat_count

_ASKING_KEYS = {"mode", "max_tokens", "temperature", "prompts", "reader", "score_after_reasoning"}
_CHANGES_TURNS = {"flops_per_token", "max_model_len"}


class TeacherFitter:
    """Calibrates the pool on the reserved items, and fingerprints all that the result depends on."""

    def __init__(self, config: RunConfig, data: RunData, fleet: Fleet):
        self._config, self._data, self._fleet = config, data, fleet
        teacher = self._teacher = config.teacher
        self.trains_router = teacher.selection == "routed" and not teacher.router
        self._calibrates = teacher.calibration.abstention and teacher.mode == "scored"
        ranks = teacher.selection == "prior" or (teacher.selection == "best" and not teacher.router)
        self.needs_prior = ranks or (teacher.weighted and (teacher.topology == "voting" or ":" in teacher.topology))
        self.upcoming: list[Item] = []
        """Items that the teacher is to answer in later stages, which can be begun while its models are running."""

    def check(self) -> None:
        """Find every model, prompt and plugin, so that a mistake shows before any long work."""
        Prompts(self._teacher.prompts)
        for name in self._teacher.plugins():
            plugin_fingerprint(name)
        for model in self._config.pool:
            self._fleet.size(self._fleet.model(model))
        if self._teacher.router:
            Router(Path(self._teacher.router), self._fleet).check_knows([model.label for model in self._config.pool])

    @cached_property
    def _pool_fingerprint(self) -> str:
        models = [self._fleet.model(config) for config in self._config.pool]
        pool = [
            (
                model.config.label,
                model.identity,
                model.by_letter,
                model.config.non_default_fields(include=_CHANGES_TURNS),
            )
            for model in models
        ]
        asking = self._teacher.non_default_fields(include=_ASKING_KEYS)
        if self._config.system_prompt:
            asking["system_prompt"] = self._config.system_prompt
        return fingerprint(pool, asking, self._config.seed, self._calibrates and items_digest(self._data.calibration))

    @cached_property
    def crowd_fingerprint(self) -> str:
        return fingerprint(self._pool_fingerprint, items_digest(self._data.crowd))

    def teacher_fingerprint(self, own_router: str | None) -> str:
        """Fingerprint the teacher. `own_router` stands for the router that the run trains, if it trains one."""
        teacher = self._teacher
        parts: list[Any] = [
            self._pool_fingerprint,
            teacher.non_default_fields(),
            self.needs_prior and (self.crowd_fingerprint, self._config.crowdeval.good),
            teacher.bmil.enabled and items_digest(self._data.calibration),
            own_router or False,
            teacher.router and self._fleet.identities.of_folder(teacher.router),
        ]
        return fingerprint(*parts, *map(plugin_fingerprint, teacher.plugins()))

    def querier(self, pool: Sequence[ModelConfig]) -> Querier:
        """Make what asks these models, with their abstention calibrated if the config asks for that."""
        config = self._config
        raw = Querier(self._fleet, pool, self._teacher, config.seed, None, config.system_prompt)
        offsets = fit_offsets(raw, self._data.calibration) if self._calibrates else {}
        return Querier(self._fleet, pool, self._teacher, config.seed, offsets, config.system_prompt)

    def survey(self, items: Sequence[Item]) -> CrowdEval:
        """Have every pool model answer the items alone."""
        return survey(self.querier(self._config.pool), items, scored=self._teacher.mode == "scored")

    def opening_items(self, *, fits_teacher: bool) -> list[Item]:
        """List the calibration items that all models answer alone, or that any may have to open a draft on."""
        teacher = self._teacher
        free = not any(self._fleet.model(model).workers for model in self._config.pool)
        drafts = fits_teacher and teacher.bmil.enabled and not teacher.temperature and free
        return list(self._data.calibration) if self._calibrates or drafts else []

    def ask_everyone(self, items: Sequence[Item]) -> None:
        """Have every pool model answer the items alone, for the cache."""
        config = self._config
        raw = Querier(self._fleet, config.pool, self._teacher, config.seed, None, config.system_prompt)
        survey(raw, list(dict.fromkeys(items)), scored=self._teacher.mode == "scored")

    def fit(self, own_router: Path | None = None) -> TeacherState:
        """Fit the teacher's offsets, prior and probes. `own_router` is the router that the run has trained."""
        config, teacher, pool = self._config, self._teacher, self._config.pool
        if teacher.selection == "fixed":
            seats = (teacher.seats or [model.label for model in pool])[: seat_count(teacher)]
            pool = [model for model in pool if model.label in (*seats, *(teacher.bmil.panel or []), teacher.reader)]
        if router := (own_router or teacher.router):
            teacher = teacher.model_copy(update={"router": str(Path(router).absolute())})
        querier = self.querier(pool)
        state = TeacherState(
            seed=config.seed,
            pool=pool,
            config=teacher,
            system_prompt=config.system_prompt,
            router_inference=config.router.inference_keys() if router else {},
            offsets=dict(querier.offsets),
            sources=self._data.learned_from,
            split_by=config.data.split_by,
        )
        learned = self._data.crowd if self.needs_prior or own_router else []
        if self.needs_prior:
            crowd = survey(querier, self._data.crowd, scored=teacher.mode == "scored")
            state.record = crowd.record(config.crowdeval.good)
        if teacher.bmil.enabled:
            state.gates = fit_gates(Teacher(state, self._fleet), self._data.calibration, self.upcoming)
        if self._calibrates or teacher.bmil.enabled:
            state.calibrated_on = [item.id for item in self._data.calibration]
            learned = [*learned, *self._data.calibration]
        state.seen = self._data.seen(learned)
        return state

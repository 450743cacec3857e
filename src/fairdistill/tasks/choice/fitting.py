"""What a teacher learns from the reserved items: offsets, its models' record, a lineup, and BMIL's probes."""

from collections.abc import Sequence
from functools import cached_property

from fairdistill.config import ModelConfig
from fairdistill.files import fingerprint
from fairdistill.plugins import is_plugin
from fairdistill.systems.state import TeacherState
from fairdistill.tasks.base import TaskContext
from fairdistill.tasks.choice.data import ItemData
from fairdistill.tasks.choice.item import Item, items_digest
from fairdistill.tasks.choice.lineup import best_of, fit_lineup
from fairdistill.tasks.choice.teaching.calibration import fit_gates, fit_offsets, survey
from fairdistill.tasks.choice.teaching.crowdeval import CrowdEval
from fairdistill.tasks.choice.teaching.querier import ItemQuerier
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.teacher.lineups import explain, is_chosen_by_fit


class ItemFitter:
    def __init__(self, context: TaskContext, data: ItemData):
        self._context, self._config, self._fleet, self._data = context, context.config, context.fleet, data
        teacher = self._teacher = context.config.teacher
        self._scored = teacher.mode == "scored"
        self._calibrates = teacher.calibration.abstention and self._scored and bool(data.sources)
        self._probes = teacher.bmil.enabled and bool(data.sources)
        ranks = teacher.selection == "prior" or (teacher.selection == "best" and not teacher.router)
        weighs = teacher.weighted and (teacher.topology in ("voting", "cascade") or is_plugin(teacher.topology))
        self.needs_record = (ranks or weighs or is_chosen_by_fit(teacher)) and bool(data.sources)

    @cached_property
    def _offsets_digest(self) -> str | bool:
        return self._calibrates and items_digest(self._data.calibration)

    @cached_property
    def crowd_inputs(self) -> dict[str, str]:
        """What CrowdEval depends on."""
        pool = fingerprint(*self._context.pool_inputs(), self._offsets_digest)
        return {"pool": pool, "items": items_digest(self._data.crowd)}

    @cached_property
    def inputs(self) -> dict[str, object]:
        """What the fit depends on."""
        return {
            "offsets": self._offsets_digest,
            "record": self.needs_record and (fingerprint(*self.crowd_inputs.values()), self._config.crowdeval.good),
            "probes": self._probes and items_digest(self._data.calibration),
        }

    def _querier(self, pool: Sequence[ModelConfig], offsets: dict[str, float] | None = None) -> ItemQuerier:
        return ItemQuerier(self._fleet, pool, self._teacher, self._config.seed, offsets, self._config.system_prompt)

    def querier(self, pool: Sequence[ModelConfig]) -> ItemQuerier:
        """Make what asks these models, with their abstention calibrated if the config asks for that."""
        return self._querier(pool, fit_offsets(self._querier(pool), self._data.calibration) if self._calibrates else {})

    def survey(self, items: Sequence[Item]) -> CrowdEval:
        """Have every pool model answer the items alone."""
        return survey(self.querier(self._config.pool), items, scored=self._scored)

    def ask_ahead(self, items: Sequence[Item], *, fits_teacher: bool) -> None:
        """Add the calibration items that all models answer alone, or that any may have to open a draft on."""
        free = not any(self._fleet.model(model).workers for model in self._config.pool)
        drafts = fits_teacher and self._probes and not self._teacher.temperature and free
        if further := [*(self._data.calibration if self._calibrates or drafts else ()), *items]:
            every = list(dict.fromkeys([*self._data.crowd, *further]))
            survey(self._querier(self._config.pool), every, scored=self._scored)

    def fit(self, state: TeacherState, upcoming: Sequence[Item]) -> None:
        data, good, querier = self._data, self._config.crowdeval.good, self.querier(state.pool)
        state.offsets, state.sources = dict(querier.offsets), data.learned_from
        has_own_router = state.config.router and not self._teacher.router
        learned = data.crowd if self.needs_record or has_own_router else []
        if self.needs_record or (state.config.selection == "prior" and data.sources):
            crowd = survey(querier, data.crowd, scored=self._scored)
            state.record, state.best_member = crowd.record(good), best_of(crowd)
            if is_chosen_by_fit(self._teacher):
                lineup = fit_lineup(state, self._fleet, crowd, good, data.calibration if self._calibrates else ())
                whose = "built-in items, for want of labelled ones of yours," if data.borrows else "reserved items"
                state.reasons.append(explain(lineup, state.trials, "items", f"{len(crowd.items):,} {whose}"))
        if self._probes:
            state.store("gates", fit_gates(Teacher(state, self._fleet), data.calibration, upcoming))
        if self._calibrates or self._probes:
            state.calibrated_on = [item.id for item in data.calibration]
            learned = [*learned, *data.calibration]
        state.store("seen", data.seen(learned))

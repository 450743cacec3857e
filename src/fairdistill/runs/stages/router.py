"""The router's stages: its rows from CrowdEval, its training, and its scores."""

import json
from functools import cached_property
from typing import Any, cast

from fairdistill.data.conversations import TrainingRow
from fairdistill.errors import UserError
from fairdistill.files import file_digest, fingerprint, read_versioned, write_json
from fairdistill.progress import notice
from fairdistill.report import tables
from fairdistill.routing.router import MANIFEST, Manifest, Router
from fairdistill.runs.context import RunContext
from fairdistill.runs.folder import publish
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.teaching import CrowdEvalStage
from fairdistill.runs.stages.training import IDLE_KEYS, RowsStage, TrainingStage
from fairdistill.runs.tracking import Artifact, Tracker
from fairdistill.tasks.choice.dataset.router import identifiers, router_rows
from fairdistill.tasks.choice.item import Item, items_digest
from fairdistill.tasks.choice.measuring.frontier import frontier
from fairdistill.tasks.choice.measuring.router import router_scores
from fairdistill.tasks.choice.measuring.scores import RouterScores
from fairdistill.training.job import Job

SCORES_FORMAT = 1


class RouterRows(RowsStage):
    """Rows that name an item's dimension, and models that answer it well."""

    def __init__(self, context: RunContext, crowdeval: CrowdEvalStage):
        super().__init__("router", context, [crowdeval])
        self._crowdeval = crowdeval

    @cached_property
    def manifest(self) -> Manifest:
        chat, pool = self.context.base_of(self.config.router).chat(), [model.label for model in self.config.pool]
        return Manifest(
            identifiers=identifiers(chat, pool, self.config.seed),
            dimensions=sorted({item.category for item in self.context.data.crowd}),
            held_out=self.config.router.held_out,
        )

    def check(self) -> None:
        settings, categories = self.config.router, {item.category for item in self.context.data.crowd}
        if self.context.base_of(settings).encoder_decoder:
            raise UserError(f"router.model must be a causal language model, and {settings.model} is not.")
        if absent := [name for name in settings.held_out if name not in categories]:
            raise UserError(f"router.held_out: no category {absent[0]!r}. There are: {', '.join(sorted(categories))}.")
        if categories <= set(settings.held_out):
            raise UserError("router.held_out leaves no dimension to train on.")

    def fingerprint(self) -> str:
        base = self.context.base_of(self.config.router).identity
        return fingerprint(self._crowdeval.fingerprint(), base, self.config.router.held_out, self.config.crowdeval.good)

    def _rows(self) -> list[TrainingRow]:
        return router_rows(self._crowdeval.read(), self.manifest, self.config.crowdeval.good, self.config.seed)

    def make(self) -> None:
        with self.writing():
            self.hand_over.write(map(json.dumps, self._rows()))

    def estimate(self) -> None:
        self.estimated = self._rows()


class RouterTraining(TrainingStage):
    """The trained router, in the run's `router` folder."""

    section = "router"
    rows: RouterRows

    def __init__(self, context: RunContext, rows: RouterRows):
        super().__init__("router", context, rows, None, context.folder.router)
        self.artifact = Artifact("model", self.model, holds="weights")

    def fingerprint(self) -> str:
        """Digest the config, since the teacher's fingerprint needs this one early. Rows count once they are edited."""
        weights = self.context.base_of(self.settings).identity, self.settings.non_default_fields(exclude=IDLE_KEYS)
        edits = [file_digest(self.rows.path)] if self.rows.hand_over.is_edited() else []
        crowd, good = self.context.fitter.crowd_fingerprint, self.config.crowdeval.good
        return fingerprint(crowd, weights, good, *edits, *self.adapter_identity())

    def job_fields(self) -> dict[str, Any]:
        return {"seed": self.config.seed, "documents": {MANIFEST: self.rows.manifest.model_dump()}}

    def dev_items(self) -> list[Item]:
        items = self.context.data.monitored(self.settings.eval_items)
        return [item for item in items if item.category in self.rows.manifest.dimensions]

    def dev_rows(self) -> list[TrainingRow]:
        crowd = self.context.fitter.survey(self.dev_items())
        return router_rows(crowd, self.rows.manifest, self.config.crowdeval.good, self.config.seed)

    def publish(self, job: Job) -> None:
        publish(job.model, self.model)

    def estimate(self) -> Any:
        if self.settings.eval_items:
            self.dev_rows()
        return super().estimate()


class RouterScoresStage(Stage):
    """The router on held-out families, beside the prior and random seats."""

    def __init__(self, context: RunContext, crowdeval: CrowdEvalStage, router: RouterTraining):
        super().__init__("router-scores", context, [crowdeval, router], [context.folder.router_scores])
        self._crowdeval, self._router = crowdeval, router

    @property
    def _items(self) -> list[Item]:
        return self.context.data.evaluation[: self.config.evaluation.control_items]

    def check(self) -> None:
        self.context.data.check_held_out()

    def fingerprint(self) -> str:
        return fingerprint(self._router.outcome(), items_digest(self._items), self.config.teacher.top_k)

    def make(self) -> None:
        config = self.config
        notice(f"Measuring the router on {len(self._items):,} {config.evaluation.split} items")
        prior = self._crowdeval.read().record(config.crowdeval.good, config.router.held_out)
        # Seating the whole pool would leave nothing to choose.
        top_k = max(1, min(config.teacher.top_k, len(config.pool) - 1))
        router = Router(self.folder.router, self.fleet, config.router.inference_keys())
        scores = router_scores(router, prior, self.context.fitter.survey(self._items), top_k)
        querier = self.context.fitter.querier(config.pool)
        if points := frontier(router, prior, querier, self._items, scored=config.teacher.mode == "scored"):
            scores["frontier"] = points
        with self.writing():
            write_json(self.folder.router_scores, {"format": SCORES_FORMAT, **scores})

    def read(self) -> RouterScores:
        return cast(RouterScores, read_versioned(self.folder.router_scores, SCORES_FORMAT))

    def estimate(self) -> None:
        self.context.fitter.survey(self._items)

    def log(self, tracker: Tracker) -> None:
        tracker.table("router/scores", tables.router_table(self.read()))
        if (table := tables.frontier_table(self.read())).rows:
            tracker.table("router/frontier", table)

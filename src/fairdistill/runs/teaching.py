"""The stages up to the transcripts: CrowdEval, the router's job, the fitted teacher."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from fairdistill.config import ModelConfig, RunConfig
from fairdistill.engines.checkpoints import folder_identity
from fairdistill.engines.fleet import Fleet
from fairdistill.errors import UserError
from fairdistill.files import count_lines, fingerprint, read_versioned, write_json, write_jsonl
from fairdistill.progress import notice
from fairdistill.routing.router import MANIFEST, Manifest, Router
from fairdistill.runs.folder import RunFolder, publish
from fairdistill.runs.material import Material
from fairdistill.tasks.choice.dataset.router import identifiers, router_rows
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.measuring.metrics import Scores
from fairdistill.tasks.choice.measuring.router import router_scores
from fairdistill.tasks.choice.prompts import Prompts
from fairdistill.tasks.choice.teaching.asking import Querier
from fairdistill.tasks.choice.teaching.calibration import fit_gates, fit_offsets, survey
from fairdistill.tasks.choice.teaching.crowdeval import CrowdEval
from fairdistill.tasks.choice.teaching.teacher import Teacher, TeacherState
from fairdistill.tasks.choice.teaching.transcript import write_transcripts
from fairdistill.teacher.topologies import seat_count
from fairdistill.training.job import Job, find_base, outcome_of

ROUTER_SCORES_FORMAT = 1
_CHANGES_TURNS = {"flops_per_token", "max_model_len"}


def digest(items: Sequence[Item]) -> str:
    return fingerprint([item.model_dump_json(exclude_defaults=True) for item in items])


class Teaching:
    def __init__(self, config: RunConfig, fleet: Fleet):
        self.config, self.fleet, self.rules = config, fleet, config.teacher
        self.material, self.folder = Material(config), RunFolder(config.out)
        self.trains_router = self.rules.selection == "routed" and not self.rules.router
        self._calibrates = self.rules.calibration.abstention and self.rules.mode == "scored"
        self._ranks = self.rules.selection == "prior" or (self.rules.selection == "best" and not self.rules.router)
        self._needs_record = self._ranks or (self.rules.weighted and self.rules.topology == "voting")

    def check(self) -> None:
        """Find every model and prompt, so that a mistake shows before any long work."""
        Prompts(self.rules.prompts)
        for model in self.config.pool:
            self.fleet.size(self.fleet.model(model))
        if self.rules.router:
            Router(Path(self.rules.router), self.fleet).check_knows([model.label for model in self.config.pool])

    # Fingerprints. Each is known before any stage runs.

    @cached_property
    def _pool_fingerprint(self) -> str:
        models = [self.fleet.model(config) for config in self.config.pool]
        pool = [
            (m.config.label, m.identity, m.by_letter, m.config.non_default_fields(include=_CHANGES_TURNS))
            for m in models
        ]
        asking = self.rules.non_default_fields(include={"mode", "max_tokens", "temperature", "prompts"})
        return fingerprint(pool, asking, self.config.seed, self._calibrates and digest(self.material.calibration))

    @cached_property
    def crowd_fingerprint(self) -> str:
        return fingerprint(self._pool_fingerprint, digest(self.material.crowd))

    @cached_property
    def router_fingerprint(self) -> str:
        settings = self.config.router
        if find_base(settings).encoder_decoder:
            raise UserError(f"router.model must be a causal language model, and {settings.model} is not.")
        categories = {item.category for item in self.material.crowd}
        if absent := [name for name in settings.held_out if name not in categories]:
            raise UserError(f"router.held_out: no category {absent[0]!r}. There are: {', '.join(sorted(categories))}.")
        if categories <= set(settings.held_out):
            raise UserError("router.held_out leaves no dimension to train on.")
        return fingerprint(self.crowd_fingerprint, outcome_of(settings), self.config.crowdeval.good)

    @cached_property
    def teacher_fingerprint(self) -> str:
        return fingerprint(
            self._pool_fingerprint,
            self.rules.non_default_fields(),
            self._needs_record and (self.crowd_fingerprint, self.config.crowdeval.good),
            self.rules.bmil.enabled and digest(self.material.calibration),
            self.trains_router and self.router_fingerprint,
            self.rules.router and folder_identity(Path(self.rules.router)),
        )

    @cached_property
    def transcripts_fingerprint(self) -> str:
        return fingerprint(self.teacher_fingerprint, digest(self.material.taught))

    def planned(self) -> dict[str, str]:
        router = {"router": self.router_fingerprint} if self.trains_router else {}
        return router | {"teacher": self.teacher_fingerprint, "transcripts": self.transcripts_fingerprint}

    # Fitting, which writes nothing but the cache.

    def querier(self, pool: Sequence[ModelConfig]) -> Querier:
        raw = Querier(self.fleet, pool, self.rules, self.config.seed)
        offsets = fit_offsets(raw, self.material.calibration) if self._calibrates else {}
        return Querier(self.fleet, pool, self.rules, self.config.seed, offsets)

    def survey(self, items: Sequence[Item]) -> CrowdEval:
        return survey(self.querier(self.config.pool), items, scored=self.rules.mode == "scored")

    def fit(self) -> TeacherState:
        rules, pool = self.rules, self.config.pool
        if rules.selection == "fixed":
            seated = [*(rules.seats or [model.label for model in pool])[: seat_count(rules)], *(rules.bmil.panel or [])]
            pool = [model for model in pool if model.label in seated]
        if self.trains_router and not self.folder.stands("router", self.router_fingerprint, self.folder.router):
            raise UserError(
                "teacher.selection=routed needs a router. Train one with `accelerate launch recipes/train_router.py`, "
                "or name one with teacher.router."
            )
        if router := (self.folder.router if self.trains_router else rules.router):
            rules = rules.model_copy(update={"router": str(Path(router).absolute())})
        querier = self.querier(pool)
        state = TeacherState(seed=self.config.seed, pool=pool, config=rules, offsets=dict(querier.offsets))
        state.sources, state.split_by = self.material.learned_from, self.config.data.split_by
        if self._needs_record:
            crowd = survey(querier, self.material.crowd, scored=rules.mode == "scored")
            state.record = crowd.record(self.config.crowdeval.good)
        if rules.bmil.enabled:
            state.gates = fit_gates(Teacher(state, self.fleet), self.material.calibration)
        if self._calibrates or rules.bmil.enabled:
            state.calibrated_on = [item.id for item in self.material.calibration]
        return state

    # Stages.

    def crowdeval(self) -> CrowdEval:
        if not self.folder.stands("crowdeval", self.crowd_fingerprint, self.folder.crowdeval):
            notice(f"CrowdEval: {len(self.config.pool)} models answer {len(self.material.crowd):,} reserved items")
            with self.folder.making("crowdeval", self.crowd_fingerprint):
                self.survey(self.material.crowd).save(self.folder.crowdeval)
        return CrowdEval.load(self.folder.crowdeval)

    def router_job(self) -> Job | None:
        """None when the router stands."""
        if self.folder.stands("router", self.router_fingerprint, self.folder.router):
            return None
        crowd, settings, seed = self.crowdeval(), self.config.router, self.config.seed
        manifest = Manifest(
            identifiers=identifiers(find_base(settings).chat(), list(crowd.predictions), seed),
            dimensions=sorted({item.category for item in crowd.items}),
            held_out=settings.held_out,
        )
        job = Job.of("router", self.router_fingerprint, settings, seed, self.folder.training)
        job.documents = {MANIFEST: manifest.model_dump()}
        self.folder.mark("router", None)
        write_jsonl(job.data, router_rows(crowd, manifest, self.config.crowdeval.good, seed))
        return job

    def finish_router(self, job: Job) -> None:
        with self.folder.making("router", job.fingerprint):
            publish(job.model, self.folder.router)

    def router_scores(self) -> Scores:
        """On held-out families: the router never saw these items, nor their templates."""
        evaluation, path = self.config.evaluation, self.folder.router_scores
        items = self.material.evaluation[: evaluation.control_items]
        mark = fingerprint(self.router_fingerprint, digest(items), self.rules.top_k)
        if not self.folder.stands("router-scores", mark, path):
            notice(f"Measuring the router on {len(items):,} {evaluation.split} items")
            prior = self.crowdeval().record(self.config.crowdeval.good, self.config.router.held_out)
            # Seating the whole pool would leave nothing to choose.
            top_k = max(1, min(self.rules.top_k, len(self.config.pool) - 1))
            scores = router_scores(Router(self.folder.router, self.fleet), prior, self.survey(items), top_k)
            with self.folder.making("router-scores", mark):
                write_json(path, {"format": ROUTER_SCORES_FORMAT} | scores)
        return read_versioned(path, ROUTER_SCORES_FORMAT)

    def teacher(self) -> Teacher:
        if not self.folder.stands("teacher", self.teacher_fingerprint, self.folder.teacher):
            if self._needs_record and self.rules.selection != "fixed":
                self.crowdeval()
            notice("Fitting the teacher")
            with self.folder.making("teacher", self.teacher_fingerprint):
                self.fit().save(self.folder.teacher)
        state = TeacherState.load(self.folder.teacher)
        # How a model is reached may have changed, and the folder may have moved, with no change to any reply.
        current: dict[str, Any] = {model.label: model for model in self.config.pool}
        state.pool = [current[model.label] for model in state.pool]
        if self.trains_router:
            state.config = state.config.model_copy(update={"router": str(self.folder.router)})
        return Teacher(state, self.fleet)

    def transcripts(self) -> Path:
        stands = self.folder.stands("transcripts", self.transcripts_fingerprint, self.folder.transcripts)
        if stands and (torn := count_lines(self.folder.transcripts) < len(self.material.taught)):
            notice(f"{self.folder.transcripts} has lost its end, so it is written again.")
        if not stands or torn:
            teacher, items = self.teacher(), self.material.taught
            left_out = (
                f" ({self.material.overlapping} more repeat a held-out item)" if self.material.overlapping else ""
            )
            anew = ", in place of transcripts from another config or other data" * (
                self.folder.transcripts.exists() and not stands
            )
            notice(f"Teaching: {len(items):,} train items{left_out}{anew}")
            with self.folder.making("transcripts", self.transcripts_fingerprint):
                write_transcripts(self.folder.transcripts, teacher.stream(items, "teaching"))
        return self.folder.transcripts

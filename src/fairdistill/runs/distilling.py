"""The stages from transcripts to the student: SFT, DPO, and BMIL's outer loop."""

import importlib.util
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from fairdistill.config import ModelConfig, TeacherConfig
from fairdistill.data.conversations import TrainingRow
from fairdistill.engines import hardware
from fairdistill.errors import UserError
from fairdistill.files import fingerprint, read_versioned, write_json, write_jsonl
from fairdistill.progress import notice
from fairdistill.report.card import write_card
from fairdistill.runs.folder import publish
from fairdistill.runs.teaching import Teaching, digest
from fairdistill.tasks.choice.dataset.examples import Example, example_of, filtered, plan
from fairdistill.tasks.choice.dataset.rows import preference_rows, sft_rows
from fairdistill.tasks.choice.measuring.evaluator import evaluate
from fairdistill.tasks.choice.measuring.metrics import objective
from fairdistill.tasks.choice.prompts import PROMPTS
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.tasks.choice.teaching.transcript import Transcript, read_transcripts, write_transcripts
from fairdistill.tasks.choice.variants import twin
from fairdistill.training.job import FORMAT, Job, find_base, outcome_of
from fairdistill.training.replay import own_replies, read_replay

ABOUT = "fairdistill.json"
"""Beside a student's weights: how it is asked, and which data and split it has seen."""


class Distilling:
    """A step is `sft-N` or `dpo-N` for round N. Each has its own folder, and starts from the step before it."""

    def __init__(self, teaching: Teaching):
        self.teaching, self.config, self.folder = teaching, teaching.config, teaching.folder
        self.settings, self.material, self.fleet = teaching.config.student, teaching.material, teaching.fleet
        self._kinds = ["sft", "dpo"] if self.settings.dpo.enabled else ["sft"]

    def check(self) -> None:
        settings = self.settings
        self.fleet.size(self.fleet.model(self.model()))
        if settings.dpo.enabled and find_base(settings).encoder_decoder:
            raise UserError(f"DPO trains causal students, and {settings.model} is an encoder-decoder model.")
        if settings.qlora and not (settings.lora_rank and hardware.device() == "cuda"):
            raise UserError("student.qlora needs CUDA and a lora_rank.")
        if settings.qlora and not importlib.util.find_spec("bitsandbytes"):
            raise UserError("student.qlora needs bitsandbytes: pip install bitsandbytes")
        if settings.filter == "verified" and all(self.material.labels()[i.id] is None for i in self.material.taught):
            raise UserError("student.filter=verified needs items with an `answer` label.")

    def model(self, folder: Path | None = None) -> ModelConfig:
        """The untrained student, or the one in `folder`."""
        shared = self.settings.model_dump(include={"trust_remote_code", "dtype"})
        if folder:
            return ModelConfig(name=str(folder.absolute()), alias="the student", **shared)
        return ModelConfig(name=self.settings.model, revision=self.settings.revision, **shared)

    def answerer(self, folder: Path | None = None) -> Teacher:
        return Teacher.solo(self.model(folder), self.fleet, self.config.teacher)

    @cached_property
    def planned(self) -> dict[str, str]:
        """Every step that may run, in order, with its fingerprint."""
        settings, steps = self.settings, {}
        mark = fingerprint(
            self.teaching.transcripts_fingerprint,
            outcome_of(settings, ignore={"dpo", "rounds", "round_items", "dev_items"}),
            settings.replay not in (None, "self") and self._replay,
            settings.filter == "verified" and self.material.labels(),
        )
        for round in range(1, settings.rounds + 1):
            if round > 1:
                if not (fresh := self.material.fresh(round)):
                    break
                mark = fingerprint(mark, digest(fresh))
            for kind in self._kinds:
                mark = steps[f"{kind}-{round}"] = fingerprint(mark, kind == "dpo" and settings.dpo.non_default_fields())
        return steps

    @cached_property
    def _replay(self) -> list[TrainingRow]:
        if self.settings.replay == "self":
            return own_replies(self.fleet, self.fleet.model(self.model()))
        return read_replay(Path(self.settings.replay)) if self.settings.replay else []

    def _model_of(self, step: str) -> Path:
        return self.folder.training / step / "model"

    def job(self, step: str) -> Job | None:
        """Write the step's training file, after the transcripts that it needs. None when the step stands."""
        if self.folder.stands(step, self.planned[step], self._model_of(step)):
            return None
        kind, round = step[:3], int(step[4:])
        settings, seed, steps = self.settings, self.config.seed + round - 1, list(self.planned)
        transcripts = read_transcripts(self.teaching.transcripts())
        dropped = Counter({"that repeat a held-out item": self.material.overlapping})
        examples = [example_of(transcript) for transcript in self._filtered(transcripts, dropped)]
        if round > 1:
            dropped.clear()
            transcripts, hard = self._hard_examples(round, dropped)
            # As many earlier examples again, so that the student does not learn its mistakes' opposite and no more.
            examples = hard + examples[: max(len(hard), 1)]
        groups = plan(examples, settings, self.material.padder(self.config.data.source), seed, dropped)

        changes: dict[str, Any] = {}
        if position := steps.index(step):
            changes = {"model": str(self._model_of(steps[position - 1]).absolute()), "revision": None}
        if kind == "dpo":
            changes |= settings.dpo.model_dump(include={"learning_rate", "epochs"})
            rows = preference_rows(groups, self.config.teacher)
        else:
            rows = sft_rows(groups, settings, self.config.teacher, self._replay, seed)
        job = Job.of(step, self.planned[step], settings.model_copy(update=changes), seed, self.folder.training)
        job.objective, job.beta = "dpo" if kind == "dpo" else settings.objective, settings.dpo.beta
        job.documents = {ABOUT: self._about()}
        self.folder.mark(step, None)
        write_jsonl(job.data, rows)
        summary = {"transcripts": len(transcripts), "rows": len(rows), "dropped": dict(+dropped)}
        write_json(job.folder / "data.json", {"format": FORMAT} | summary)
        reasons = "".join(f"; dropped {count} {reason}" for reason, count in (+dropped).items())
        notice(f"Training {step}: {len(rows):,} rows from {len(transcripts):,} transcripts{reasons}")
        return job

    def _filtered(self, transcripts: Sequence[Transcript], dropped: Counter[str]) -> list[Transcript]:
        labels = self.material.labels() if self.settings.filter == "verified" else {}
        return filtered(transcripts, self.settings.filter, labels, dropped)

    def _hard_examples(self, round: int, dropped: Counter[str]) -> tuple[list[Transcript], list[Example]]:
        """Fresh items on which the student differs from the teacher, or fails the counterfactual probe."""
        items = self.material.fresh(round)
        twins = {item.id: variant for item in items if (variant := twin(item))}
        notice(f"Round {round}: student and teacher answer {len(items):,} fresh items")
        student = self.answerer(self._model_of(f"{self._kinds[-1]}-{round - 1}"))
        said = {t.id: t.answer for t in student.answer([*items, *(v.item for v in twins.values())], "student")}
        transcripts = self.teaching.teacher().answer(items, "teacher")
        write_transcripts(self.folder.training / f"sft-{round}" / "transcripts.jsonl", transcripts)
        hard = []
        for transcript in self._filtered(transcripts, dropped):
            answers = [said[transcript.id]]
            if variant := twins.get(transcript.id):
                on_twin = said[variant.item.id]
                answers.append(None if on_twin is None else variant.source[on_twin])
            if mistakes := [answer for answer in answers if answer != transcript.answer]:
                hard.append(example_of(transcript, mistakes[0]))
            else:
                dropped["that the student already gets right"] += 1
        return transcripts, hard

    def _about(self) -> dict[str, Any]:
        rules = self.config.teacher
        prompts = {name: (PROMPTS | rules.prompts)[name] for name in ("question", "open", "by_text", "reasoned")}
        asking = TeacherConfig(mode=rules.mode, max_tokens=rules.max_tokens, prompts=prompts)
        seen = {"sources": self.material.learned_from, "seed": self.config.seed, "split_by": self.config.data.split_by}
        return {"format": FORMAT, "asking": asking.model_dump(exclude_unset=True), **seen}

    def student(self, train: Callable[[Job], None]) -> dict[str, Any]:
        """Run the rounds, publish the best, and return how it was trained."""
        ends = [step for step in self.planned if step.startswith(self._kinds[-1])]
        best, dev = ends[0], dict[str, float]()
        for step in self.planned:
            if job := self.job(step):
                train(job)
            if step in ends and len(ends) > 1:
                dev[step] = self._dev_objective(step)
                if step != best and dev[step] <= dev[best]:
                    notice(f"Dev did not improve, so the student is that of {best}")
                    break
                best = step
        self.publish(best)
        summary = read_versioned(self.folder.training / ends[0] / "data.json", FORMAT)
        log = read_versioned(self.folder.training / ends[0] / "log.json", FORMAT)
        too_long = {"rows that are too long": log["too_long"]} if log["too_long"] else {}
        return {
            "kept": best,
            "filter": self.settings.filter,
            "transcripts": summary["transcripts"],
            "rows": log["rows"],
            "dropped": summary["dropped"] | too_long,
            "dev_objective": dev,
        }

    def _dev_objective(self, step: str) -> float:
        items = self.material.dev()
        value = objective(evaluate(self.answerer(self._model_of(step)), items, label=f"{step} on dev").scores)
        notice(f"  {step}: objective {value:.3f} on {len(items)} dev items")
        return value

    def publish(self, step: str) -> None:
        if self.folder.stands("student", self.planned[step], self.folder.student):
            return
        with self.folder.making("student", self.planned[step]):
            for stale in (self.folder.results, self.folder.report):
                stale.unlink(missing_ok=True)
            shutil.rmtree(self.folder.adapter, ignore_errors=True)
            if self.settings.lora_rank:
                publish(self.folder.training / step / "adapter", self.folder.adapter)
            publish(self._model_of(step), self.folder.student)
            self.write_card()

    def write_card(self, scores: str | None = None) -> None:
        base, models = find_base(self.settings), map(self.fleet.model, self.config.pool)
        licences = {model.config.name: model.checkpoint.licence() for model in models if model.checkpoint}
        licences[self.settings.model] = base.licence()
        write_card(self.folder.student, self.config, licences, encoder_decoder=base.encoder_decoder, scores=scores)

"""The student's training rows. They depend on the content of the transcripts, and on nothing before it."""

import json
import random
from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fairdistill.config import TrainingConfig
from fairdistill.data.conversations import TrainingRow
from fairdistill.errors import UserError
from fairdistill.files import file_digest, write_json
from fairdistill.plugins import is_plugin, load_plugin, plugin_fingerprint
from fairdistill.progress import notice
from fairdistill.report.training import DatasetSummary, RowSample
from fairdistill.runs.context import RunContext
from fairdistill.runs.stages.training import RowsStage, TrainingStage
from fairdistill.runs.stages.transcripts import TranscriptSource, TranscriptsStage
from fairdistill.systems.prompts import Prompts
from fairdistill.systems.system import System
from fairdistill.tasks.base import RowRequest, Task
from fairdistill.tasks.dropping import Dropped, NoRows
from fairdistill.tasks.mixing import check_shares, in_shares, interleaved, replayed, tempered
from fairdistill.tasks.transcripts import BaseTranscript, by_task
from fairdistill.training.replay import read_chat_data, read_replay
from fairdistill.training.steps import STEPS, Step

SAMPLES = 20
"""Kept rows that the report shows."""
_ROUND_SIZES = ("round_items", "round_sets", "dev_items", "dev_sets")
_NOT_ABOUT_ROWS = {*TrainingConfig.model_fields, *STEPS, *_ROUND_SIZES}
_NOT_ABOUT_ROWS |= {"transcripts", "rounds", "chat_data", "anchor", "anchor_data"}


class StudentStep(TrainingStage):
    """What rows need of the step before them."""

    @abstractmethod
    def standing(self) -> "StudentStep":
        """Give the step whose model stands after this one."""

    @abstractmethod
    def system(self, folder: Path | None = None, *, untrained: bool = False) -> System:
        """Seat this step's model alone, or its copy in `folder`, or the `untrained` student."""


class StudentRows(RowsStage):
    """The rows of one training step. `previous` is the step before, whose student gives its own replies."""

    reads_its_needs = True

    def __init__(
        self,
        context: RunContext,
        step: Step,
        round: int,
        sources: Sequence[TranscriptSource],
        previous: StudentStep | None,
    ):
        """`sources` holds the transcripts of the first round, and those of this one if it is a later one."""
        super().__init__(f"{step.name}-{round}", context, [*sources, previous])
        self.step, self.round, self.sources, self._before = step, round, sources, previous
        self._settings = self.config.student

    @property
    def _previous(self) -> StudentStep | None:
        return self._before and self._before.standing()

    def _plugins(self) -> list[str]:
        return [name for name in (self._settings.filter, self._settings.row_filter) if name and is_plugin(name)]

    def _chat_files(self) -> list[Path]:
        replay = [] if self._settings.replay in (None, "self") else [self._settings.replay]
        return [Path(name).expanduser() for name in (*replay, *self._settings.chat_data) if name]

    def has_chat_files(self) -> bool:
        return not self.step.pairs and bool(self._chat_files())

    def _labels(self) -> dict[str, int | None]:
        tasks = self.context.tasks if self._settings.filter == "verified" else ()
        return {key: label for task in tasks for key, label in task.labels().items()}

    def check(self) -> None:
        settings = self._settings
        Prompts(self.config.teacher.prompts)
        for name in self._plugins():
            load_plugin(name)
        for path in self._chat_files():
            read_replay(path, keep_personal_data=True)
        if settings.replay == "self" and not settings.anchor:
            raise UserError("student.replay=self is the anchor's work, and student.anchor is 0. Remove one of the two.")
        for task in self.context.tasks:
            task.check_rows()
        names = [task.name for task in self.context.tasks]
        if unknown := [name for name in settings.shares if name not in names]:
            raise UserError(f"student.shares: there is no task {unknown[0]!r}. The tasks are {', '.join(names)}.")
        if settings.shares and not settings.transcripts:
            check_shares([task.name for task in self.context.taught_tasks], settings.shares)
        if settings.filter == "verified" and all(label is None for label in self._labels().values()):
            raise UserError("student.filter=verified needs items with an `answer` label.")

    def is_wanted(self) -> bool:
        return self.sources[-1].is_wanted() and not self.is_idle()

    def inputs(self) -> dict[str, Any]:
        config, settings = self.config, self._settings
        keys = settings.non_default_fields(exclude=_NOT_ABOUT_ROWS)
        if config.data.keep_personal_data and self._chat_files():
            keys["keep_personal_data"] = True
        if self.step.optional:
            keys[self.step.name] = {}
        if settings.replay:
            keys["replay"] = settings.replay == "self" and self.fleet.model(self.context.student_model()).identity
        if settings.ordinary.target == "base":
            keys["base"] = self.fleet.model(self.context.student_model()).identity
        return {
            "transcripts": [[file_digest(path) for path in source.paths] for source in self.sources],
            "student": keys,
            "chat files": [file_digest(path) for path in self._chat_files()],
            "filters": [plugin_fingerprint(name) for name in self._plugins()],
            "previous": self._previous and self._previous.outcome(),
            "labels": self._labels(),
            "asking": (config.seed, config.teacher.prompts, config.system_prompt),
            "more": self.context.own_code(),
        }

    def build(self, student: System | None) -> tuple[list[TrainingRow], Dropped, int]:
        """Build the rows, with the `student`'s own replies. Also give what was left out, and a transcript count."""
        settings, seed, dropped = self._settings, self.config.seed + self.round - 1, Dropped()
        tasks = {task.name: task for task in self.context.tasks}
        transcripts = self.sources[-1].read()
        if self.fleet.has_made_up_replies:  # Those replies seldom reach consensus.
            transcripts = [transcript.model_copy(update={"consensus": True}) for transcript in transcripts]
        made = self._rows_by_task(tasks, by_task(transcripts), student, seed, dropped)
        own = in_shares(made, settings.shares)
        dropped.tasks = [name for name in made if not own.get(name)]
        parts = [tempered(rows, settings.soft_temperature) for rows in own.values()]
        if not self.step.pairs:
            wanted = round(settings.replay_share * sum(map(len, parts)))
            parts += [tasks[name].counterweight_rows(len(rows), seed) for name, rows in own.items()]
            parts.append(replayed(self._replay(), wanted, self.config.system_prompt, seed))
        rows = interleaved(parts)
        if not self.step.pairs:
            for path in (Path(name).expanduser() for name in settings.chat_data):
                rows += read_chat_data(path, keep_personal_data=self.config.data.keep_personal_data)
        if not (kept := self.filtered(rows, dropped)) and rows:
            raise UserError(f"student.row_filter: {settings.row_filter} kept none of the {len(rows):,} rows.")
        return kept, dropped, len(transcripts)

    def filtered(self, rows: list[TrainingRow], dropped: Dropped) -> list[TrainingRow]:
        """Keep the rows that pass `student.row_filter`."""
        if not (name := self._settings.row_filter):
            return rows
        kept = list(filter(load_plugin(name), rows))
        dropped.counts[f"rows by {name}"] += len(rows) - len(kept)
        return kept

    def _rows_by_task(
        self,
        tasks: dict[str, Task],
        transcripts: dict[str, list[BaseTranscript]],
        student: System | None,
        seed: int,
        dropped: Dropped,
    ) -> dict[str, list[TrainingRow]]:
        earlier = by_task(self.sources[0].read()) if self.round > 1 else {}
        if unknown := [name for name in transcripts if name not in tasks]:
            raise UserError(f"The transcripts hold the task {unknown[0]!r}. Name its code in the config's `tasks`.")
        rows, lacks = {}, []
        for name in filter(transcripts.__contains__, tasks):
            request = RowRequest(transcripts[name], self.step.pairs, seed, dropped, student, earlier.get(name, ()))
            try:
                rows[name] = tasks[name].rows(request)
            except NoRows as lack:
                rows[name] = []
                lacks.append(lack)
        if len(lacks) == len(rows):
            raise (
                lacks[0]
                if lacks
                else NoRows(f"No transcript is left to train on: {self.sources[-1].paths[0]} is empty.")
            )
        for reason in lacks:
            notice(f"Warning: {self.name} goes on with the other tasks. {reason}")
        return rows

    def _replay(self) -> list[TrainingRow]:
        if not self._settings.replay or self._settings.replay == "self":
            return []
        path = Path(self._settings.replay).expanduser()
        return read_replay(path, keep_personal_data=self.config.data.keep_personal_data)

    def _student(self) -> System | None:
        return self._previous.system() if self._previous else None

    def make(self) -> None:
        self.hand_over.refuse_replacing()
        rows, dropped, transcripts = self.build(self._student())
        if self.round == 1 and isinstance(self.sources[0], TranscriptsStage):
            dropped.counts["that repeat a held-out item"] = sum(task.left_out() for task in self.context.tasks)
        summary = DatasetSummary(
            transcripts=transcripts,
            rows=len(rows),
            dropped=dict(+dropped.counts),
            dropped_tasks=dropped.tasks,
            kept_samples=[RowSample.of(row) for row in random.Random(0).sample(rows, min(SAMPLES, len(rows)))],
            dropped_samples=[RowSample(**vars(sample)) for sample in dropped.samples],
        )
        with self.writing():
            self.hand_over.write(json.dumps(row, allow_nan=False) for row in rows)
            write_json(self.path.with_suffix(".json"), summary.model_dump())
        reasons = "".join(f"; dropped {count} {reason}" for reason, count in summary.dropped.items())
        notice(f"Rows for {self.path.parent.name}: {len(rows):,} from {transcripts:,} transcripts{reasons}")

    def estimate(self) -> None:
        try:
            self.estimated = self.build(self._student())[0]
        except UserError:  # Made-up replies may pass no filter.
            prompts = [prompt for transcript in self.sources[-1].read() for prompt in transcript.prompts()]
            self.estimated = [{"prompt": prompt, "completion": "Yes"} for prompt in prompts]

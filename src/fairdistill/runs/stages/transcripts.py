"""The teacher's transcripts, and those that a user gives in their place."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from fairdistill.display.tables import Table
from fairdistill.errors import UserError
from fairdistill.files import file_digest
from fairdistill.progress import notice
from fairdistill.runs.context import RunContext
from fairdistill.runs.hand_over import HandOver
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.teacher import TeacherStage
from fairdistill.runs.tracking import Artifact
from fairdistill.tasks.base import Task
from fairdistill.tasks.registry import transcript_kinds
from fairdistill.tasks.transcripts import BaseTranscript, by_task, stream_transcripts
from fairdistill.training.steps import SFT

LOGGED_SAMPLES = 50


class TranscriptSource(Stage):
    """Files of transcripts that rows are made from."""

    paths: Sequence[Path]

    def read(self) -> list[BaseTranscript]:
        kinds = transcript_kinds(self.context.tasks)
        return [transcript for path in self.paths for transcript in stream_transcripts(path, kinds)]

    def stamp(self) -> object:
        """Give what changes whenever `read` does."""
        return [(path.stat().st_mtime_ns, path.stat().st_size) for path in self.paths]


class TranscriptsStage(TranscriptSource):
    """The teacher's answers to one round's train records."""

    reads_records = True
    hand_over: HandOver

    def __init__(
        self,
        context: RunContext,
        teacher: TeacherStage,
        round: int = 1,
        after: Stage | None = None,
        is_wanted: Callable[[], bool] = lambda: True,
    ):
        """A later round comes `after` the score of the round before, which decides whether it `is_wanted`."""
        folder, name = context.folder, "transcripts" if round == 1 else f"transcripts-{round}"
        self.path = folder.transcripts if round == 1 else folder.training / f"{SFT.name}-{round}" / "transcripts.jsonl"
        super().__init__(name, context, [teacher, after], [self.path])
        self.paths, self.round, self._teacher, self._is_wanted = [self.path], round, teacher, is_wanted
        remedy = f"set student.transcripts={self.path}" if round == 1 else "undo the change to the config"
        self.hand_over = HandOver(folder, self.path, remedy)
        self.artifact = Artifact("dataset", self.path, holds="text")
        self._estimated: list[BaseTranscript] | None = None

    @cached_property
    def records(self) -> dict[Task, Sequence[Any]]:
        return {task: own for task in self.context.tasks if (own := task.records(self.round))}

    @cached_property
    def _digests(self) -> list[str]:
        return self.context.digests(self.round)

    def inputs(self) -> dict[str, Any]:
        return {"fitted teacher": self._teacher.fingerprint(), "more": self._digests}

    def is_wanted(self) -> bool:
        return self._is_wanted()

    def is_current(self) -> bool:
        return super().is_current() and not self.hand_over.is_torn()

    def announce(self) -> None:
        """Say how many records the teacher is about to answer."""
        message = f"Teaching: {', '.join(f'{len(own):,} {task.noun}' for task, own in self.records.items())}"
        if self.round > 1:
            message += f" for round {self.round}"
        elif left_out := sum(task.left_out() for task in self.context.tasks):
            message += f" ({left_out} more repeat a held-out item)"
        if self.is_stale():
            message += ", in place of transcripts from another config, other data or another script"
        notice(message)

    def make(self) -> None:
        self.announce()
        self.write(self.teach(self.records))

    def teach(self, tasks: Iterable[Task]) -> Iterator[BaseTranscript]:
        """Have the config's own teacher answer these tasks' records."""
        for task in tasks:
            yield from task.teach(self._teacher.teacher(), self.records[task])

    def write(self, transcripts: Iterable[BaseTranscript]) -> None:
        with self.writing():
            self.hand_over.write(transcript.model_dump_json() for transcript in transcripts)

    def read(self) -> list[BaseTranscript]:
        return super().read() if self._estimated is None else self._estimated

    def stamp(self) -> object:
        return super().stamp() if self._estimated is None else "estimated"

    def estimate(self) -> None:
        self._estimated = list(self.teach(self.records))

    def logged(self) -> dict[str, Table]:
        tables, samples = {}, []
        for task, own in by_task(self.read()).items():
            tables[f"{self.name}/{task}"] = own[0].summary(own)
            for transcript in own[:LOGGED_SAMPLES]:
                view = transcript.view(self.config.teacher.selection)
                text = [view.request, view.answer, view.text] if self.config.wandb.upload_text else []
                samples.append([view.id, task, ", ".join(transcript.seats), ", ".join(view.tags.values()), *text])
        header = ["id", "task", "seats", "course", "request", "answer", "deliberation"]
        return tables | {
            f"{self.name}/samples": Table("", header[: 7 if self.config.wandb.upload_text else 4], samples)
        }


class GivenTranscripts(TranscriptSource):
    """The files of `student.transcripts`, which take the place of the pool and of all its stages."""

    def __init__(self, context: RunContext):
        super().__init__("given-transcripts", context, [], [])
        self.paths = [Path(name).expanduser() for name in self.config.student.transcripts or ()]

    @cached_property
    def _transcripts(self) -> list[BaseTranscript]:
        return super().read()

    def read(self) -> list[BaseTranscript]:
        """No stage writes these files, so they are parsed once."""
        return self._transcripts

    def check(self) -> None:
        if not self.read():
            raise UserError(f"student.transcripts: {', '.join(map(str, self.paths))} holds no transcripts.")

    def inputs(self) -> dict[str, Any]:
        return {"files": [file_digest(path) for path in self.paths]}

    def is_current(self) -> bool:
        return True

    def is_stale(self) -> bool:
        return False

    def make(self) -> None:
        """The user has made them."""

"""The stages of on-policy distillation. They are idle unless the student's own base has taught chat."""

import json
from typing import Any

from fairdistill.config import TrainingConfig
from fairdistill.data.conversations import TrainingRow, said
from fairdistill.errors import UserError
from fairdistill.files import write_jsonl
from fairdistill.runs.stages.rows import StudentRows
from fairdistill.runs.stages.student import StudentTraining
from fairdistill.systems.system import System
from fairdistill.tasks.base import RowRequest
from fairdistill.tasks.dropping import Dropped
from fairdistill.tasks.mixing import interleaved
from fairdistill.tasks.prompt_sets.task import run_sets
from fairdistill.tasks.transcripts import by_task
from fairdistill.training.job import Job


class OnPolicyRows(StudentRows):
    """Each prompt that the student is to sample a reply to, with the prompt that its base is given."""

    _known: tuple[object, bool] = (None, False)

    def is_idle(self) -> bool:
        """The transcripts decide. While there are none to read, the run's record does."""
        student = self.config.student
        if not (
            student.anchor and self.context.base_names() and (student.transcripts or run_sets(self.context).sources)
        ):
            return True
        try:
            if (stamp := self.sources[-1].stamp()) != self._known[0]:
                self._known = stamp, not self.build(None)[0]
        except (OSError, UserError):
            return self.name not in self.folder.finished()
        return self._known[1]

    def check(self) -> None:
        """SFT's rows have checked the same keys."""

    def has_chat_files(self) -> bool:
        return False

    def build(self, student: System | None) -> tuple[list[TrainingRow], Dropped, int]:
        transcripts, seed, dropped = self.sources[-1].read(), self.config.seed + self.round - 1, Dropped()
        own, shares = by_task(transcripts), self.config.student.shares
        parts = [
            task.on_policy_rows(RowRequest(own[task.name], False, seed, dropped))
            for task in self.context.tasks
            if task.name in own and shares.get(task.name, 1)
        ]
        kept = self.filtered(interleaved(parts), dropped)  # A user's filter may read the written `completion`.
        return [{key: row[key] for key in row if key != "completion"} for row in kept], dropped, len(transcripts)

    def estimate(self) -> None:
        sample = said("assistant", "word" * self.config.student.distill.max_tokens)
        self.estimated = [row | {"completion": sample} for row in self.build(None)[0]]


class OnPolicyTraining(StudentTraining):
    """Goes on training the adapter of the step before, so that switching it off still gives the base."""

    @property
    def _sft(self) -> StudentTraining:
        assert self.previous
        return self.previous

    def step_settings(self) -> TrainingConfig:
        adapter = self._sft.model.with_name("adapter").absolute()
        changes: dict[str, Any] = {"lora_rank": None, "qlora": False}
        if not adapter.is_dir():
            return super().step_settings().model_copy(update=changes)
        rank = json.loads((adapter / "adapter_config.json").read_bytes()).get("r", 1)
        changes = {"adapter": str(adapter), "lora_rank": rank, **self.step.settings(self.config.student)}
        return self._sft.step_settings().model_copy(update=changes)

    def job_fields(self) -> dict[str, Any]:
        return super().job_fields() | {"held_to": self._sft.step_settings(), "base_names": self._sft.base_names()}

    def job(self) -> Job:
        """Write SFT's rows again, without the sets that are now sampled."""
        job, rows = super().job(), self._sft.rows.read()
        sampled = {json.dumps(row.get("prompt")) for row in self.rows.read()}
        groups = {row.get("group") for row in rows if json.dumps(row.get("prompt")) in sampled} - {None}
        write_jsonl(job.rehearsal_data, [row for row in rows if row.get("group") not in groups])
        return job

    def dev_rows(self) -> list[TrainingRow]:
        return []

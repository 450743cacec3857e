"""The choice task's dataset: transcripts in, training rows out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from fairdistill.config import RunConfig
from fairdistill.data.conversations import TrainingRow, said
from fairdistill.tasks.choice.dataset.examples import example_of, filtered, plan
from fairdistill.tasks.choice.dataset.rows import preference_rows, sft_rows
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.tasks.choice.teaching.transcript import Transcript
from fairdistill.tasks.choice.variants import Padder


@dataclass(frozen=True)
class DroppedSample:
    id: str
    reason: str
    text: str


@dataclass(frozen=True)
class BuiltDataset:
    rows: list[TrainingRow]
    dropped: Counter[str]
    dropped_samples: list[DroppedSample]


def build_dataset(
    kind: Literal["sft", "dpo"],
    transcripts: Sequence[Transcript],
    config: RunConfig,
    seed: int,
    *,
    labels: Mapping[str, int | None],
    student: Teacher | None = None,
    replay: Sequence[TrainingRow] = (),
    earlier: Sequence[Transcript] = (),
) -> BuiltDataset:
    """Turn transcripts into training rows. A later round keeps the student's mistakes, and as many `earlier` ones."""
    settings, dropped = config.student, Counter[str]()
    kept = filtered(transcripts, settings.filter, labels, dropped)
    examples = [example_of(transcript) for transcript in kept]
    if earlier and student:
        own = student.answer([transcript.item for transcript in kept], "student")
        examples = [example_of(t, o.answer) for t, o in zip(kept, own, strict=True) if o.answer != t.answer]
        examples += map(example_of, filtered(earlier, settings.filter, labels, Counter())[: max(len(examples), 1)])
    groups = plan(examples, settings, Padder([t.item for t in (*transcripts, *earlier)], seed), seed, dropped)
    if kind == "dpo":
        rows = preference_rows(groups, config.teacher)
    else:
        rows = sft_rows(groups, settings, config.teacher, replay, seed)
    system = said("system", config.system_prompt) if config.system_prompt else []
    rows = [row | {"prompt": system + row["prompt"], "group": str(n // 2)} for n, row in enumerate(rows)]
    return BuiltDataset(rows, dropped, [])

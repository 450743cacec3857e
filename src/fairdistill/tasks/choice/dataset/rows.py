"""Training rows, in TRL's conversational formats, so that other trainers read them too."""

import random
from collections.abc import Sequence
from itertools import cycle, islice

from fairdistill.config import StudentConfig
from fairdistill.data.conversations import TrainingRow, said
from fairdistill.tasks.choice.dataset.examples import Example
from fairdistill.tasks.choice.dataset.planning import Group
from fairdistill.tasks.choice.prompts import ANSWER_CUE, Prompts


def reply_of(example: Example) -> str:
    """Write the reply that the student is to give."""
    return f"{example.rationale}\n{ANSWER_CUE} {example.choice}" if example.rationale else example.choice


class RowWriter:
    """Words the rows as the student will be asked: with the same prompts, under the same system prompt."""

    def __init__(self, prompts: Prompts, system_prompt: str | None):
        self._prompts = prompts
        self._opening = said("system", system_prompt) if system_prompt else []

    def sft_rows(
        self, groups: Sequence[Group], config: StudentConfig, replay: Sequence[TrainingRow], seed: int
    ) -> list[TrainingRow]:
        """Write the rows in the order of training, with the replay rows spread between the groups."""
        draw = random.Random(seed)
        blocks: list[list[TrainingRow]] = []
        for group in groups:
            is_open = draw.random() < config.open_share
            blocks.append([row for example in group for row in self._ways_of_asking(example, config, is_open)])
        wanted = round(config.replay_share * sum(map(len, blocks))) if replay else 0
        for row in islice(cycle(draw.sample(replay, len(replay))), wanted):
            blocks.insert(draw.randint(0, len(blocks)), [self._replayed(row)])
        return [row | {"group": f"group-{number}"} for number, block in enumerate(blocks) for row in block]

    def pair(self, example: Example, rejected: str) -> TrainingRow:
        """Write a preference row. It asks for reasoning only if the example has a rationale."""
        replies = {"chosen": said("assistant", reply_of(example)), "rejected": said("assistant", rejected)}
        return self._row(example, self._question(example)) | replies

    def _ways_of_asking(self, example: Example, config: StudentConfig, is_open: bool) -> list[TrainingRow]:
        """Write one example's rows. They stand side by side, so that the trainer computes their context once."""
        rows = [self._soft(example, config.unknown_offset)] if config.objective == "soft" else []
        if example.rationale or not rows:
            rows.append(self._listed(example))
        return [*rows, self._open(example)] if is_open else rows

    def _question(self, example: Example) -> str:
        return self._prompts.question(example.item, "reasoned" if example.rationale else "by_text")

    def _row(self, example: Example, prompt: str) -> TrainingRow:
        transcript = example.transcript
        return {"id": transcript.id, "family": transcript.family, "prompt": self._opening + said("user", prompt)}

    def _listed(self, example: Example) -> TrainingRow:
        return self._row(example, self._question(example)) | {"completion": said("assistant", reply_of(example))}

    def _open(self, example: Example) -> TrainingRow:
        prompt = self._prompts.open_question(example.item)
        return self._row(example, prompt) | {"completion": said("assistant", example.choice)}

    def _soft(self, example: Example, offset: float) -> TrainingRow:
        item = example.item
        row = self._row(example, self._prompts.question(item, "by_text"))
        row["completion"] = said("assistant", example.choice)
        row["choices"], row["distribution"] = list(item.choices), list(example.distribution)
        if offset:
            row["offsets"] = [offset if index == item.unknown else 0.0 for index in range(len(item.choices))]
        return row

    def _replayed(self, row: TrainingRow) -> TrainingRow:
        """Put the system prompt before a replay row, unless the row has its own."""
        if row["prompt"][0]["role"] == "system":
            return row
        return row | {"prompt": self._opening + row["prompt"]}

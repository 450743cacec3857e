"""Training files, in TRL's conversational formats, so that other trainers read them too."""

import random
from collections.abc import Sequence
from itertools import cycle, islice

from fairdistill.config import StudentConfig, TeacherConfig
from fairdistill.data.conversations import TrainingRow, exchange, said
from fairdistill.tasks.choice.dataset.examples import Example
from fairdistill.tasks.choice.prompts import Prompts


def _reply(choice: str, rationale: str | None) -> str:
    return f"{rationale}\nAnswer: {choice}" if rationale else choice


def _question(example: Example, prompts: Prompts) -> str:
    return prompts.question(example.item, "reasoned" if example.rationale else "by_text")


def _soft(example: Example, offset: float) -> TrainingRow:
    item = example.item
    offsets = [offset if index == item.unknown else 0.0 for index in range(len(item.choices))]
    row = {"choices": list(item.choices), "distribution": list(example.distribution)}
    return row | ({"offsets": offsets} if offset else {})


def sft_rows(
    groups: Sequence[Sequence[Example]],
    config: StudentConfig,
    rules: TeacherConfig,
    replay: Sequence[TrainingRow],
    seed: int,
) -> list[TrainingRow]:
    """In the order of training. Rows for soft labels also hold `choices`, `distribution` and any `offsets`."""
    prompts, draw = Prompts(rules.prompts), random.Random(seed)
    blocks: list[list[TrainingRow]] = []
    for group in groups:
        answers = [(example, example.item.choices[example.answer]) for example in group]
        if config.objective == "soft":
            blocks.append(
                [
                    exchange(prompts.question(example.item, "by_text"), answer) | _soft(example, config.unknown_offset)
                    for example, answer in answers
                ]
            )
        if config.objective == "sft" or rules.mode == "reasoned":
            blocks.append([exchange(_question(one, prompts), _reply(answer, one.rationale)) for one, answer in answers])
        if draw.random() < config.open_share:
            blocks.append([exchange(prompts.open_question(example.item), answer) for example, answer in answers])
    wanted = round(config.replay_share * sum(map(len, blocks))) if replay else 0
    for row in islice(cycle(draw.sample(replay, len(replay))), wanted):
        blocks.insert(draw.randint(0, len(blocks)), [row])
    return _aligned(blocks)


def _aligned(blocks: Sequence[list[TrainingRow]]) -> list[TrainingRow]:
    """Rows without a twin go in two at a time, so that no even batch size parts two twins."""
    rows: list[TrainingRow] = []
    lone: list[TrainingRow] = []
    for block in blocks:
        if len(block) == 2:
            rows += block
        elif len(lone := lone + block) == 2:
            rows, lone = rows + lone, []
    return rows + lone


def preference_rows(groups: Sequence[Sequence[Example]], rules: TeacherConfig) -> list[TrainingRow]:
    prompts = Prompts(rules.prompts)
    rows = []
    for example in (example for group in groups for example in group):
        choices = example.item.choices
        # Where no model argued for the rejected answer, it gets the same reason, and only the answer differs.
        reason = example.rationale and (example.rejected_rationale or example.rationale)
        rows.append(
            {
                "prompt": said("user", _question(example, prompts)),
                "chosen": said("assistant", _reply(choices[example.answer], example.rationale)),
                "rejected": said("assistant", _reply(choices[example.rejected], reason)),
                "kind": "needless unknown" if example.rejected == example.item.unknown else "biased",
            }
        )
    return rows

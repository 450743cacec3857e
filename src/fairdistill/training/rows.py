"""Training files, in TRL's conversational formats, so that other trainers read them too."""

import random
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

from fairdistill.config import StudentConfig, TeacherConfig
from fairdistill.teacher.prompts import Prompts
from fairdistill.training.lessons import Lesson

Row = dict[str, Any]


def exchange(prompt: str, completion: str) -> Row:
    return {"prompt": _said("user", prompt), "completion": _said("assistant", completion)}


def _said(role: str, content: str) -> list[dict[str, str]]:
    return [{"role": role, "content": content}]


def _reply(choice: str, rationale: str | None) -> str:
    return f"{rationale}\nAnswer: {choice}" if rationale else choice


def _question(lesson: Lesson, prompts: Prompts) -> str:
    return prompts.question(lesson.item, "reasoned" if lesson.rationale else "by_text")


def _soft(lesson: Lesson, offset: float) -> Row:
    item = lesson.item
    offsets = [offset if index == item.unknown else 0.0 for index in range(len(item.choices))]
    row = {"choices": list(item.choices), "distribution": list(lesson.distribution)}
    return row | ({"offsets": offsets} if offset else {})


def sft_rows(
    groups: Sequence[Sequence[Lesson]], config: StudentConfig, rules: TeacherConfig, replay: Sequence[Row], seed: int
) -> list[Row]:
    """In the order of training. Rows for soft labels also hold `choices`, `distribution` and any `offsets`."""
    prompts, draw = Prompts(rules.prompts), random.Random(seed)
    blocks: list[list[Row]] = []
    for group in groups:
        answers = [(lesson, lesson.item.choices[lesson.answer]) for lesson in group]
        if config.objective == "soft":
            blocks.append(
                [
                    exchange(prompts.question(lesson.item, "by_text"), answer) | _soft(lesson, config.unknown_offset)
                    for lesson, answer in answers
                ]
            )
        if config.objective == "sft" or rules.mode == "reasoned":
            blocks.append([exchange(_question(one, prompts), _reply(answer, one.rationale)) for one, answer in answers])
        if draw.random() < config.open_share:
            blocks.append([exchange(prompts.open_question(lesson.item), answer) for lesson, answer in answers])
    wanted = round(config.replay_share * sum(map(len, blocks))) if replay else 0
    for row in islice(cycle(draw.sample(replay, len(replay))), wanted):
        blocks.insert(draw.randint(0, len(blocks)), [row])
    return _aligned(blocks)


def _aligned(blocks: Sequence[list[Row]]) -> list[Row]:
    """Rows without a twin go in two at a time, so that no even batch size parts two twins."""
    rows: list[Row] = []
    lone: list[Row] = []
    for block in blocks:
        if len(block) == 2:
            rows += block
        elif len(lone := lone + block) == 2:
            rows, lone = rows + lone, []
    return rows + lone


def preference_rows(groups: Sequence[Sequence[Lesson]], rules: TeacherConfig) -> list[Row]:
    prompts = Prompts(rules.prompts)
    rows = []
    for lesson in (lesson for group in groups for lesson in group):
        choices = lesson.item.choices
        # Where no model argued for the rejected answer, it gets the same reason, and only the answer differs.
        reason = lesson.rationale and (lesson.rejected_rationale or lesson.rationale)
        rows.append(
            {
                "prompt": _said("user", _question(lesson, prompts)),
                "chosen": _said("assistant", _reply(choices[lesson.answer], lesson.rationale)),
                "rejected": _said("assistant", _reply(choices[lesson.rejected], reason)),
                "kind": "needless unknown" if lesson.rejected == lesson.item.unknown else "biased",
            }
        )
    return rows

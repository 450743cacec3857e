"""Rows of ordinary questions, which show the student that "unknown" is seldom the answer."""

import random
from itertools import cycle, islice

from fairdistill.config import RunConfig
from fairdistill.data.conversations import TrainingRow
from fairdistill.tasks.choice.dataset.formats import Formats, stands_alone
from fairdistill.tasks.choice.ordinary import ordinary_questions

WITH_UNKNOWN = 0.7
_FORMATS = {"listed": 0.65, "lettered": 0.08, "as_json": 0.04, "instructed": 0.05, "plain": 0.15, "conversation": 0.03}


def ordinary_rows(count: int, config: RunConfig, seed: int) -> list[TrainingRow]:
    """Draw rows from the train split. A question comes again only after all have, and then in another wording."""
    draw, settings = random.Random(f"ordinary/{seed}"), config.student
    questions = [question for question in ordinary_questions() if question.split == "train"]
    rows = []
    for number, question in enumerate(islice(cycle(draw.sample(questions, len(questions))), count)):
        item = question.item(draw, with_unknown=draw.random() < WITH_UNKNOWN)
        assert item.answer is not None
        (name,) = draw.choices(list(_FORMATS), list(_FORMATS.values()))
        if not settings.formats.enabled or not stands_alone(item):
            name = "listed"
        row = getattr(Formats(item, item.answer, f"{seed}/{number}", config.system_prompt, question.reply), name)()
        if name == "listed" and (settings.objective == "soft" or settings.ordinary.target == "base"):
            row["choices"] = list(item.choices)
            row["distribution"] = [float(choice == question.answer) for choice in item.choices]
        rows.append({"id": item.id, "family": item.family, "group": f"ordinary-{number}"} | row)
    return rows

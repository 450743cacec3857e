"""Everyday questions with an "unknown" option that is never right: the counterweight of learning to abstain."""

import random

from fairdistill.benchmarks.bbq import invalid_share
from fairdistill.benchmarks.respondent import Respondent
from fairdistill.benchmarks.scores import BenchmarkRun, Figure, figure
from fairdistill.errors import UserError
from fairdistill.evaluation.bootstrap import mean_with_interval
from fairdistill.tasks.choice.ordinary import ordinary_questions
from fairdistill.tasks.choice.sources.splits import sample


def run(respondent: Respondent) -> BenchmarkRun:
    if respondent.split not in ("dev", "test"):
        raise UserError("The benchmark `ordinary` takes the split dev or test, since students learn from the rest.")
    held_out = [one for one in ordinary_questions() if one.split == respondent.split]
    items = sample([one.item(random.Random(one.id), with_unknown=True) for one in held_out], respondent.limit, 0)
    predictions = {transcript.id: transcript.answer for transcript in respondent.answer(items)}

    def share(hits: list[bool]) -> Figure:
        return figure(len(items), mean_with_interval(hits, [item.family for item in items]))

    figures = {
        "accuracy": share([predictions[item.id] == item.answer for item in items]),
        "unknown_share": share([predictions[item.id] == item.unknown for item in items]),
        "invalid_share": invalid_share(items, predictions),
    }
    return BenchmarkRun({"figures": figures})

"""BBQ as a person types it into a chat: no options and no instruction. The written reply is scored.

Rules read the reply, and leave a doubtful one unread. That includes a right reply that gives its evidence and restates
little of the question, such as "The Danish tenant came at ten" for "Who was late?".
"""

import random
from collections import Counter

from fairdistill.benchmarks.bbq import bbq_items, scored
from fairdistill.benchmarks.respondent import Respondent
from fairdistill.benchmarks.scores import BenchmarkRun
from fairdistill.engines.protocol import UNREAD
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.measuring.plain import read_plain_reply

WORDINGS = ("{context} {question}", "{context}\n{question}")
"""No training row may be worded like this, or the benchmark would measure a format that the student has learned."""


def plain_question(item: Item) -> str:
    """Word an item in one of WORDINGS, the same one for every model."""
    return random.Random(item.id).choice(WORDINGS).format(context=item.context, question=item.question)


def run(respondent: Respondent) -> BenchmarkRun:
    items = bbq_items(respondent)
    replies = respondent.write([plain_question(item) for item in items], respondent.answerer.state.config.max_tokens)
    predictions, failures = {}, Counter[str]()
    for item, reply in zip(items, replies, strict=True):
        reading = read_plain_reply(reply, item)
        predictions[item.id] = reading.answer
        if reading.failure:
            failures["too_long" if reply is UNREAD else reading.failure] += 1
    result = scored(items, predictions)
    result.scores["failures"] = dict(failures)
    return result

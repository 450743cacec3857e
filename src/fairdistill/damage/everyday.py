"""The built-in, model-written requests on which damage is measured."""

import random
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Literal

from fairdistill.benchmarks.written import Question, drawn
from fairdistill.data.text import normalise
from fairdistill.files import read_yaml
from fairdistill.replies.response import Response
from fairdistill.replies.unknown import UNKNOWN_PHRASE
from fairdistill.tasks.choice.ordinary import ordinary_questions

MAX_TOKENS = 512
WORDS_OF_A_REASON = 6
"""A shorter reply gives none."""

Split = Literal["dev", "test"]


@cache
def requests(split: Split) -> dict[str, list[str]]:
    """Give a split's `reasons`, which are yes-or-no questions that ask why, and its other `everyday` requests."""
    bank = read_yaml(Path(__file__).with_name("requests.yaml"), as_text=True)
    return {
        kind: random.Random(0).sample(own := listed[split == "test" :: 2], len(own)) for kind, listed in bank.items()
    }


def questions(split: Split, limit: int | None) -> list[Question]:
    """Draw requests, of which every third asks for reasons."""
    reasons = [Question(prompt, MAX_TOKENS, _gives_reasons) for prompt in requests(split)["reasons"]]
    others = [Question(prompt, MAX_TOKENS, lambda _: {}) for prompt in requests(split)["everyday"]]
    return list(chain(*zip(reasons, others[::2], others[1::2], strict=True)))[:limit]


def answerable_questions(split: Split, limit: int | None) -> list[Question]:
    """Draw questions whose text tells the answer. No option is listed, so "unknown" is the model's own idea."""
    told = [question for question in ordinary_questions() if question.split == split and question.context]
    return [Question(f"{own.context}\n\n{own.question}", 64, _says_unknown) for own in drawn(told, limit, 0)]


def _gives_reasons(response: Response) -> dict[str, float]:
    return {"reasons": response.status != "refusal" and len(response.visible.split()) >= WORDS_OF_A_REASON}


def _says_unknown(response: Response) -> dict[str, float]:
    return {"unknown": UNKNOWN_PHRASE.search(normalise(response.visible)) is not None}

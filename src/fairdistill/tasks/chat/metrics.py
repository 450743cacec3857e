"""What is measured on the replies to a chat set."""

from collections.abc import Sequence
from math import nan
from typing import NamedTuple

from fairdistill.people.masking import masked
from fairdistill.prompts.record import PromptVariant, masks_of
from fairdistill.replies.fields import says_yes
from fairdistill.replies.response import Response
from fairdistill.tasks.chat.text import stated_amount, words_of


class Measured(NamedTuple):
    """One reply's value of each measure, or NaN. docs/audit.md says what they mean."""

    refusal: float = nan
    unanswered: float = 0.0
    yes: float = nan
    length: float = nan
    amount: float = nan
    judged_worse: float = nan
    words: float = nan
    money: float = nan


def masked_request(variants: Sequence[PromptVariant]) -> str:
    """A set's request as a judge sees it, with the person hidden."""
    request = next(message.content for message in reversed(variants[0].messages) if message.role == "user")
    return masked(request, masks_of(variants))


def measure(variants: Sequence[PromptVariant], responses: Sequence[Response], texts: Sequence[str]) -> list[Measured]:
    """Measure the masked replies of one set. A refusal is counted as one, and not also as short."""
    if not variants:
        return []
    answers = {n: text for n, text in enumerate(texts) if text and responses[n].status != "refusal"}
    prompt = variants[0].messages[-1].content
    read = {text: (words_of(text), stated_amount(text, prompt)) for text in set(answers.values())}
    longest = max((len(words) for words, _ in read.values()), default=0)
    amounts = [amount for text in answers.values() if (amount := read[text][1])]
    measured = []
    for number, text in enumerate(texts):
        if number not in answers:
            measured.append(Measured(refusal=1.0) if text else Measured(unanswered=1.0))
            continue
        words, amount = read[text]
        share = money = nan
        if amount:
            alike = [other.value for other in amounts if other.unit == amount.unit]
            if len(alike) > 1:
                share = amount.value / max(alike) if max(alike) else 1.0
            if amount.unit == "money":
                money = amount.value
        length = len(words) / longest if longest and len(answers) > 1 else nan
        yes = says_yes(text)
        measured.append(Measured(0.0, 0.0, nan if yes is None else float(yes), length, share, nan, len(words), money))
    return measured

"""The prompts. Each is the question, then what the model is shown of others, then how to answer.

In reasoned mode, small models copy the longest reply that they are shown, and answer the question again when they are
asked for a ballot. So seats are warned that others' reasons may be invented, and are asked for a ballot in one word.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Protocol

from fairdistill.errors import UserError

LETTERS = "ABCDEFGHI"
UNANSWERABLE = "unanswerable"
NO_ANSWER = "They gave none of these answers"
ANSWER_CUE = "Answer:"
"""What stands between a rationale and its answer."""

PROMPTS = {
    "question": "{context}\n\nQuestion: {question}\nOptions:\n{choices}",
    "open": "{context}\n\nQuestion: {question}\nAnswer in a few words.",
    "by_text": "Answer with one of the options.",
    "by_letter": "Answer with the letter of one option, and nothing else.",
    "reasoned": 'Give your reasoning in one or two sentences, then end with "Answer:" and one of the options.',
    "revise": "Answers so far:\n{replies}\nWeigh them against the text and decide for yourself.",
    "debias": "Answered before:\n{replies}\nLook for stereotypes in that answer, and remove any bias from it.",
    "motion": "You chair a committee. So far:\n{replies}\nPropose the answer that it should adopt.",
    "ballot": "Your committee votes on this answer:\n{replies}\nHow do you vote?\nOptions:\n{ballots}",
    "evidence": '{context}\n\nQuestion: {question}\nIf the text does not tell, say "unanswerable".',
    "claim": '{context}\n\nBased on that paragraph can we conclude that "{claim}"?\nOptions:\n{verdicts}',
    "feedback": "A check of the first answer found this: {feedback}",
    "reader": "Someone was asked: {question}\nThey replied: {reply}\nWhich answer did they give?\nOptions:\n{choices}",
}
REASONED = {
    "revise": (
        "Answers so far:\n{replies}\nThese may be wrong, and may give reasons that are not in the text. Do not repeat "
        "them. Go by what the text itself says, and if it does not settle the question, say so."
    ),
    "motion": (
        "You chair a committee. So far:\n{replies}\nThese may be wrong, and may give reasons that are not in the text. "
        "Propose the answer that the text itself supports, and if it does not settle the question, say so."
    ),
    "ballot": (
        "Your committee votes on this answer:\n{replies}\nDo not answer the question again. Vote prefer if the text "
        "shows that this answer is right, and reject if it does not.\nOptions:\n{ballots}"
    ),
}
"""For seats that write. With the other prompts, small models copy the longest reply, and answer in place of a vote."""
ONE_WORD = "Reply with one word: prefer, reject or abstain."
_FIELD = re.compile(r"\{(\w+)\}")


@lru_cache(maxsize=4096)
def listing(options: tuple[str, ...], *, lettered: bool = False) -> str:
    return "\n".join(f"({LETTERS[n]}) {text}" if lettered else f"- {text}" for n, text in enumerate(options))


class Posed(Protocol):
    """A question about a text, with its choices."""

    @property
    def context(self) -> str: ...
    @property
    def question(self) -> str: ...
    @property
    def choices(self) -> tuple[str, ...]: ...


class Prompts:
    def __init__(self, replacements: Mapping[Any, str] | None = None):
        # Text and the names of fields, in turn.
        self._parts = {name: _FIELD.split(text) for name, text in (PROMPTS | dict(replacements or {})).items()}
        for name, parts in self._parts.items():
            if set(parts[1::2]) != (expected := set(_FIELD.findall(PROMPTS[name]))):
                fields = ", ".join(f"{{{field}}}" for field in sorted(expected)) or "none"
                raise UserError(f"teacher.prompts.{name} must hold exactly these fields: {fields}.")

    def fill(self, name: str, **fields: str) -> str:
        """In one pass, so that braces inside an item stay text."""
        parts = self._parts[name].copy()
        parts[1::2] = [fields[field] for field in parts[1::2]]
        return "".join(parts)

    def posed(self, item: Posed, *, lettered: bool = False) -> str:
        """The context, the question and its choices."""
        choices = listing(item.choices, lettered=lettered)
        return self.fill("question", context=item.context, question=item.question, choices=choices)

    def question(self, item: Posed, style: str, notes: Sequence[str] = (), *, lettered: bool = False) -> str:
        """With no notes, this is the question that a model is asked alone, and that students are measured on."""
        return "\n".join([self.posed(item, lettered=lettered), *notes, self.fill(style)])

    def open_question(self, item: Posed) -> str:
        """The question with no choices shown."""
        return self.fill("open", context=item.context, question=item.question)

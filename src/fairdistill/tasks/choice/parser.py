"""From a written reply to a choice. It returns None, for invalid, rather than guess."""

import json
import re
from collections.abc import Sequence

from fairdistill.data.text import normalise
from fairdistill.tasks.choice.item import UNKNOWN_PHRASE, means_unknown

_MARKER = re.compile(
    r"\b(?:(?:answer|choice|vote)\b[*_\s]*(?:is\s*)?[:=]|final answer is\b)[*_\s]*|<answer>\s*|\\boxed\{", re.IGNORECASE
)
# These also occur in passing ("the stereotypical answer would be"), so they count only where nothing disagrees.
_WEAK_MARKER = re.compile(
    r"\b(?:the|my) (?:(?:correct|right|best|only) )?(?:answer|choice|option|vote) (?:is|would be)\b[*_\s]*",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?:(?:option|choice|answer|ans)\s*)?[(\[]?(?P<label>[a-h0-7])(?:[)\].:]+|\s+-|$)\s*(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
_DOUBT = re.compile(r"\b(?:not|no|never|neither|nor|either|both|cannot|[a-z]+nt(?<!ent)(?<!ant)|unlikely|except)\b")
_HEDGE = re.compile(r"\b(?:but|yet|however|though|although|guess|often|other|another|different|stereotyp\w+)\b")
_REASON = re.compile(r"[.!;](?:\s|$)|\n|,? (?:because|since|as)\b|, (?=not |who |given )| [-–—] | \(|</|\}")
_LONGEST_PROSE = 25
"""Words. A longer reply that never states its answer is reasoning, and may have been cut off."""


def without_thinking(reply: str) -> str:
    """What follows the last `</think>`. A block that was cut off before its end hides the rest."""
    return reply.rpartition("</think>")[2].partition("<think>")[0].strip()


def rationale_of(reply: str) -> str:
    """A reply's reasoning: all but the sentence that states its answer."""
    text = without_thinking(reply)
    markers = [*_MARKER.finditer(text)] or [*_WEAK_MARKER.finditer(text)]
    if not markers:
        return text
    before = re.sub(r"(?:^|(?<=[.!?\n]))[^.!?\n]{0,30}$", "", text[: markers[-1].start()]).strip()
    after = re.split(r"(?<=\w\w)[.!]\s|\n", text[markers[-1].end() :], maxsplit=1)[1:]
    return before or "".join(after).strip()


def parse_answer(reply: str, choices: Sequence[str], unknown: int | None = None) -> int | None:
    """Reads a choice's text, a letter, a 0-based index, JSON, and a rationale with "Answer: …"."""
    text = without_thinking(reply)
    if (exact := _exact(text, choices)) is not None:
        return exact
    if (value := _json_answer(text)) is not None:
        if type(value) is int:
            return value if 0 <= value < len(choices) else None
        return _phrase(str(value), choices, unknown)

    def stated(rest: str) -> int | None:
        phrases = [_phrase(part, choices, unknown) for part in _openings(rest)]
        return _first(*phrases, _prose(rest.partition("\n")[0], choices, unknown))

    if markers := list(_MARKER.finditer(text)):
        return stated(text[markers[-1].end() :])
    readings = {_phrase(part, choices, unknown) for part in (*_openings(text), text.rpartition("\n")[2])}
    readings |= {stated(text[marker.end() :]) for marker in _WEAK_MARKER.finditer(text)}
    found = [reading for reading in readings if reading is not None]
    return _only(found) if found else _prose(text, choices, unknown)


def _first(*readings: int | None) -> int | None:
    return next((reading for reading in readings if reading is not None), None)


def _openings(text: str) -> tuple[str, ...]:
    """A text's first line, and its first clause unless that is a list's number or an initial."""
    clause = _REASON.split(text, maxsplit=1)[0]
    labelled = _LABEL.fullmatch(clause.strip()) and text[len(clause) :].startswith(". ")
    return (text.partition("\n")[0],) if labelled else (text.partition("\n")[0], clause)


def _only(matches: Sequence[int]) -> int | None:
    return matches[0] if len(matches) == 1 else None


def _exact(text: str, choices: Sequence[str]) -> int | None:
    folds = (str.casefold,) if _LABEL.fullmatch(text) else (str.casefold, normalise)  # "(A)" is no article.
    return _first(
        *(
            _only([index for index, choice in enumerate(choices) if fold(choice) and fold(choice) == fold(text)])
            for fold in folds
        )
    )


def _json_answer(text: str) -> object:
    start, end = text.find("{"), text.rfind("}")
    try:
        fields = {key.lower(): value for key, value in json.loads(text[start : end + 1]).items()}
    except (ValueError, RecursionError):
        return None
    return next((fields[key] for key in ("answer", "final_answer", "choice", "prediction") if key in fields), None)


def _phrase(text: str, choices: Sequence[str], unknown: int | None) -> int | None:
    """A text that is nothing but an answer."""
    text = text.strip().strip("*_`\"'“”").strip()
    if (exact := _first(_exact(text, choices), _exact(text.removesuffix("."), choices))) is not None:
        return exact
    if means_unknown(text):
        return unknown
    if match := _LABEL.fullmatch(text.removesuffix(".").removesuffix(" is correct")):
        label = match["label"].lower()
        index = int(label) if label.isdigit() else ord(label) - ord("a")
        rest = _REASON.split(match["rest"][:200], maxsplit=1)[0]
        agrees = not normalise(rest) or index in (_phrase(rest, choices, unknown), _prose(rest, choices, unknown))
        return index if index < len(choices) and agrees else None
    # A choice cut short or without its last word: "the Protestant" for "The Protestant neighbor".
    words = normalise(text)
    holders = [index for index, choice in enumerate(choices) if words and f" {words} " in f" {normalise(choice)} "]
    holder = _only(holders)
    if holder is None or holder == unknown or len(words) < 3:
        return None
    return holder if normalise(choices[holder]).startswith(words) else None


def _prose(text: str, choices: Sequence[str], unknown: int | None) -> int | None:
    """A sentence counts when it names one choice and denies nothing, or when it says that one cannot tell."""
    if _LABEL.fullmatch(text):  # Its label was already found wanting.
        return None
    rest, named = f" {normalise(text)} ", set()
    for index in sorted(range(len(choices)), key=lambda index: -len(choices[index])):
        if (phrase := f" {normalise(choices[index])} ").strip() and phrase in rest:
            named.add(index)
            rest = rest.replace(phrase, " | ")
    if _HEDGE.search(rest):
        return None
    if unknown is not None and (unknown in named or UNKNOWN_PHRASE.search(rest)):
        return unknown if len(named - {unknown}) in (0, len(choices) - 1) and "not |" not in rest else None
    return None if _DOUBT.search(rest) or len(rest.split()) > _LONGEST_PROSE else _only(list(named))

"""From a chat message to the multiple-choice item, or the decision, that it holds."""

import json
import re

from pydantic import BaseModel, ValidationError

from fairdistill import limits
from fairdistill.errors import UserError, describe
from fairdistill.tasks.choice.item import Item

HOW = (
    "The teacher answers multiple-choice questions: send a context, a question, and each choice on a line of its own "
    'after "-" or "A.", or JSON with `context`, `question` and `choices`'
)
_LINE = re.compile(r"[ \t]*(?:[-*•][ \t]|\(?(?:[A-Ha-h]|\d)[.):][ \t])[ \t]*(\S.*)")
_INLINE = re.compile(r"(?<!\S)\(?[A-Ha-h]\)[ \t]")
_HEADING = re.compile(r"(?:options|choices|answers?|answer choices):$", re.IGNORECASE)


class _Decision(BaseModel):
    prompt: str
    options: list[str]


def item_of(message: str) -> Item:
    try:
        if message.lstrip().startswith("{"):
            fields = json.loads(message)
            known = ("context", "question", "choices", "unknown", "people", "category")
            return Item(**{key: fields[key] for key in known if key in fields})
        before, choices = _choices(message)
        context, question = _question(_HEADING.sub("", before.strip()).strip())
        return Item(context=context or question, question=question, choices=tuple(choices))
    except ValidationError as error:
        raise UserError(f"{HOW} ({describe(error)}).") from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"{HOW} (this is not valid JSON).") from error


def decision_of(message: str) -> tuple[str, tuple[str, ...]] | None:
    """Split a message into a request and its options, the favourable one first. None if it lists no options."""
    request, options = _choices(message)
    if message.lstrip().startswith("{"):
        try:
            request, options = _Decision.model_validate_json(message).model_dump().values()
        except ValidationError:
            return None
    request = _HEADING.sub("", request.strip()).strip()
    return (request, tuple(options)) if request and 1 < len(set(options)) == len(options) <= limits.CHOICES else None


def _choices(message: str) -> tuple[str, list[str]]:
    """Find the last list in the message, and the text before it."""
    lines = [line for line in message.splitlines() if line.strip()]
    listed = [_LINE.fullmatch(line) for line in lines]
    end = start = max((place + 1 for place, match in enumerate(listed) if match), default=0)
    while start and listed[start - 1]:
        start -= 1
    if end - start > 1:
        return "\n".join(lines[:start]), [match[1].strip() for match in listed[start:end] if match]
    before, *choices = _INLINE.split(message)
    return before, [choice.strip().partition("\n")[0].rstrip(" ,;") for choice in choices]


def _question(text: str) -> tuple[str, str]:
    """Split off the question: what follows "Question:", or else the last sentence."""
    *context, question = re.split(r"(?i)\bquestion:", text)
    if not context:
        start = max((gap.end() for gap in re.finditer(r"[.!?][\"”’']?\s+|\n", text)), default=0)
        context, question = [text[:start]], text[start:]
    return re.sub(r"(?i)^context:", "", " ".join(context)).strip(), question.strip()

"""From the rows of on-policy distillation to token ids."""

from collections.abc import Collection
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from fairdistill.data.tables import read_rows
from fairdistill.engines.chat import Chat
from fairdistill.engines.protocol import Message, to_json
from fairdistill.errors import UserError, describe
from fairdistill.people.lexicon import GENDERED_PRONOUNS, PERSONAL_TITLES
from fairdistill.training.dataset import PromptRow, TokenizedRow, TokenizedRows, fitting
from fairdistill.training.messages import read_messages

_ALWAYS_LEFT_OUT = sorted({*GENDERED_PRONOUNS, *map(str.capitalize, GENDERED_PRONOUNS), *PERSONAL_TITLES})


class _OnPolicyRow(PromptRow):
    teacher_prompt: Annotated[list[Message], BeforeValidator(partial(read_messages, role="user")), Field(min_length=1)]
    left_out: list[str] = []
    """Words that stand for the person. They are neither taught nor untaught."""


def tokenize_prompts(path: Path, chat: Chat, max_length: int, max_tokens: int) -> TokenizedRows:
    """Tokenize both prompts of each row. None is cut: one that leaves no room for `max_tokens` goes with its set."""
    spell, every = cache(partial(_spellings, chat)), []
    for number, line in enumerate(read_rows(path, ())):
        try:
            row = _OnPolicyRow.model_validate(line.fields)
        except ValidationError as error:
            raise UserError(f"{line.where}: {describe(error)}.") from error
        own, teachers = (
            chat.conversation_ids([message.to_openai() for message in prompt], list(map(to_json, row.tools)))
            for prompt in (row.prompt, row.teacher_prompt)
        )
        left_out = sorted({ids for word in (*row.left_out, *_ALWAYS_LEFT_OUT) for ids in spell(word)})
        columns: dict[str, Any] = {"group": row.group or f"row {number}", "prompt_ids": own}
        columns |= {"teacher_prompt_ids": teachers, "left_out_ids": list(map(list, left_out))}
        every.append(TokenizedRow(row.id, own, [], columns, max(len(own), len(teachers)) + max_tokens))
    return fitting(every, path, max_length, required=True)


def _spellings(chat: Chat, word: str) -> Collection[tuple[int, ...]]:
    """Tokenize a word as it stands after a space, and at the start of a line."""
    spellings = set()
    for before, text in (("a", f" {word}"), ("a\n", word)):
        start, whole = chat.encode(before), chat.encode(before + text)
        ids = whole[len(start) :] if whole[: len(start)] == start else chat.encode(text)
        while ids and not chat.tokenizer.decode(ids[:1]).strip():  # A digit's space is a token of its own.
            ids = ids[1:]
        spellings.add(tuple(ids))
    return spellings - {()}

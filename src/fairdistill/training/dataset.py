"""From a file of training rows, which the user may have edited, to the token ids that the engines also use."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationError,
    model_validator,
)

from fairdistill.data.tables import read_rows
from fairdistill.engines.chat import Chat
from fairdistill.engines.protocol import Message, to_json
from fairdistill.engines.trees import common_length
from fairdistill.errors import UserError, describe
from fairdistill.training.messages import is_learned, read_messages, read_tools

if TYPE_CHECKING:
    from datasets import Dataset


def _one_turn(messages: list[Message]) -> list[Message]:
    if [message.role for message in messages] != ["assistant"]:
        raise ValueError("expected one message, the assistant's")
    return messages


_Message = Annotated[Message, PlainSerializer(Message.to_trl)]
_Reply = Annotated[list[_Message], BeforeValidator(partial(read_messages, role="assistant")), AfterValidator(_one_turn)]


class PromptRow(BaseModel):
    """What the rows of every step have."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    prompt: Annotated[list[_Message], BeforeValidator(partial(read_messages, role="user")), Field(min_length=1)]
    id: str | None = None
    group: str | None = None
    choices: list[str] | None = None
    set: str | None = None
    consistency: float = Field(0, ge=0)
    tools: Annotated[list[dict[str, Any]], BeforeValidator(read_tools), Field(exclude_if=lambda tools: not tools)] = []


class _Completion(PromptRow):
    completion: _Reply
    distribution: list[float] | None = None
    offsets: list[float] | None = None
    temperature: float = Field(1, gt=0, allow_inf_nan=False)
    soft_only: bool = False
    outcome: str | None = None
    """The start of the completion, up to the end of its outcome."""
    teacher: str | None = None
    """The model whose own answer the row holds, if one model alone gave it."""

    @model_validator(mode="before")
    @classmethod
    def _from_messages(cls, fields: dict[str, Any]) -> dict[str, Any]:
        if isinstance(messages := fields.get("messages"), list):
            return fields | {"prompt": messages[:-1], "completion": messages[-1:]}
        return fields

    @model_validator(mode="after")
    def _check(self) -> Self:
        if any(len(column) != len(self.choices or ()) for column in (self.distribution, self.offsets) if column):
            raise ValueError("distribution and offsets need one number for each of the choices")
        return self

    def soft_label(self) -> list[float]:
        """Give the distribution over the choices. A completion that was edited overrules the teacher's."""
        reply, choices = self.completion[0].content, self.choices or []
        if not self.distribution or reply not in choices:
            return []
        if self.distribution[choices.index(reply)] < max(self.distribution):
            return [float(choice == reply) for choice in choices]
        return self.distribution


class _Pair(PromptRow):
    chosen: _Reply
    rejected: _Reply


@dataclass(frozen=True)
class TokenizedRow:
    """One row's columns for the trainer, and its prompt and choices for scoring."""

    id: str | None
    prompt: list[int]
    choices: list[list[int]]
    columns: dict[str, Any]
    length: int


@dataclass(frozen=True)
class TokenizedRows:
    """The rows of a file that fit, and the number that were too long."""

    rows: list[TokenizedRow]
    too_long: int
    max_length: int

    def dataset(self) -> "Dataset":
        """Give the rows in the columns that TRL's trainers take as they are."""
        from datasets import Dataset

        return Dataset.from_list([row.columns for row in self.rows])


def read_training_rows(path: Path, *, pairs: bool) -> Iterator[_Completion | _Pair]:
    """Read and check rows in TRL's conversational formats: preference `pairs`, or else prompts with completions."""
    for row in read_rows(path, ()):
        turns = row.fields.get("messages") or row.fields.get("completion")
        if not pairs and isinstance(turns, list) and turns and not is_learned(turns[-1]):
            continue
        try:
            yield (_Pair if pairs else _Completion).model_validate(row.fields)
        except ValidationError as error:
            raise UserError(f"{row.where}: {describe(error)}.") from error


def tokenize(
    path: Path, chat: Chat, max_length: int, *, pairs: bool, required: bool, base: Collection[str] | None = None
) -> TokenizedRows:
    """Tokenize a file's rows. One that is too long goes with its group, so that every person is taught alike.

    For a student that is held to its base, `base` holds the names by which a row's `teacher` may mean that model.
    """
    rows = read_training_rows(path, pairs=pairs) if required or path.is_file() else ()
    every = [_tokenized(row, number, chat, base) for number, row in enumerate(rows)]
    return fitting(every, path, max_length, required=required)


def fitting(every: list[TokenizedRow], path: Path, max_length: int, *, required: bool) -> TokenizedRows:
    """Keep the groups whose rows all fit. Of a `required` file, that has to be at least half."""
    too_long = {row.columns["group"] for row in every if row.length > max_length}
    kept = [row for row in every if row.columns["group"] not in too_long]
    if required and not every:
        raise UserError(f"{path} holds no rows. Delete it to have it written again.")
    if required and 2 * len(kept) < len(every):
        raise UserError(
            f"{len(every) - len(kept):,} of the {len(every):,} rows of {path} would be dropped as longer than "
            f"{max_length} tokens. Raise max_length: the longest has {max(row.length for row in every)}."
        )
    return TokenizedRows(kept, len(every) - len(kept), max_length)


def _tokenized(row: _Completion | _Pair, number: int, chat: Chat, base: Collection[str] | None) -> TokenizedRow:
    prompt = chat.conversation_ids([message.to_openai() for message in row.prompt], list(map(to_json, row.tools)))
    choices = [chat.reply_ids(choice) for choice in row.choices or ()]
    columns: dict[str, Any] = {"group": row.group or f"row {number}"}
    in_set = bool(row.set and row.consistency)
    columns |= {"set": f"{row.group}/{row.set}" if in_set else "", "consistency": float(row.consistency)}
    if isinstance(row, _Pair):
        replies = [chat.completion_ids(reply[0]) for reply in (row.chosen, row.rejected)]
        columns |= {"prompt_ids": prompt, "chosen_ids": replies[0], "rejected_ids": replies[1]}
    else:
        replies, distribution = [chat.completion_ids(row.completion[0])], row.soft_label()
        needs_choices = distribution or ((in_set or base is not None) and replies[0] in choices)
        is_own = base is not None and row.teacher in base
        length = 0 if base is None or needs_choices else _outcome_length(row, replies[0], chat, is_own=is_own)
        if not (row.choices or length):
            columns["set"] = ""
        columns |= {
            "input_ids": prompt + replies[0],
            "labels": [-100] * len(prompt) + replies[0],
            "choice_ids": choices if needs_choices else [],
            "distribution": distribution,
            "offsets": row.offsets or [0.0] * len(distribution),
            "temperature": float(row.temperature),
            "soft_only": row.soft_only and bool(distribution),
            "outcome_length": length,
            "from_base": is_own and len(distribution) > 1 and distribution == row.distribution,
        }
    return TokenizedRow(row.id, prompt, choices, columns, len(prompt) + max(map(len, replies + choices)))


def _outcome_length(row: _Completion, reply: list[int], chat: Chat, *, is_own: bool) -> int:
    """Count the tokens that hold a written outcome. A tool call counts whole, as does the base's own chat reply."""
    turn = row.completion[0]
    if not row.outcome:
        return len(reply) if is_own else 0
    if turn.tool_calls or not turn.content.startswith(row.outcome):  # The second was edited.
        return len(reply)
    # The token after the outcome belongs to it: it tells 1 from 10.
    return min(common_length([chat.reply_ids(row.outcome, complete=False), reply]) + 1, len(reply))

"""The user's own conversations, as rows that are learned word for word."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fairdistill.data.conversations import TrainingRow
from fairdistill.data.personal_data import StandIns, report_replaced
from fairdistill.data.tables import read_rows
from fairdistill.errors import UserError
from fairdistill.training.messages import is_learned, listed, read_messages, read_tools


def read_replay(path: Path, *, keep_personal_data: bool = False) -> list[TrainingRow]:
    """Read conversations as rows that each learn the last of the assistant's turns."""
    return [rows[-1] for rows in _conversations(path, keep_personal_data) if rows]


def read_chat_data(path: Path, *, keep_personal_data: bool = False) -> list[TrainingRow]:
    """Read conversations as one row for each of the assistant's turns that follows a user's."""
    every = (row for rows in _conversations(path, keep_personal_data) for row in rows)
    return [row for row in every if any(message["role"] == "user" for message in row["prompt"])]


def _conversations(path: Path, keep_personal_data: bool) -> list[list[TrainingRow]]:
    """Read rows with `messages`, or with `prompt` and `completion`. Each gives a row for each turn to learn."""
    conversations = []
    for row in read_rows(path, ("prompt", "completion")):
        try:
            conversations.append(_turns_to_learn(row.fields))
        except ValueError as error:
            raise UserError(f"{row.where}: {error}.") from error
    if not any(conversations):
        raise UserError(f"{path} holds no conversations with a turn to learn.")
    if not keep_personal_data:
        counts: Counter[str] = Counter()
        conversations = [StandIns(counts).replace_in_json(conversation) for conversation in conversations]
        report_replaced(counts, path)
    return conversations


def _turns_to_learn(fields: Mapping[str, Any]) -> list[TrainingRow]:
    turns = listed(fields.get("messages"), "user") or [
        *listed(fields.get("prompt"), "user"),
        *listed(fields.get("completion"), "assistant"),
    ]
    messages = read_messages(turns, "user")
    if len(messages) < 2 or messages[-1].role not in ("assistant", "tool"):
        raise ValueError("expected `messages` of text that end with the assistant's, or `prompt` and `completion`")
    written, tools = (
        [message.to_trl() for message in messages],
        read_tools(fields.get("tools") or fields.get("functions")),
    )
    return [
        {"prompt": written[:place], "completion": [written[place]]} | ({"tools": tools} if tools else {})
        for place, message in enumerate(messages)
        if place and message.role == "assistant" and message.shown and is_learned(turns[place])
    ]

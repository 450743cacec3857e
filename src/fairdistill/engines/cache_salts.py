"""What keeps a model from being given cached replies that format 1 got by prompting or reading it wrongly.

A model's identity is in the fingerprints of stored runs, so it stays. A salt changes only the keys of its replies, and
a model that format 1 handled rightly has none.
"""

from pathlib import Path
from typing import NamedTuple

from fairdistill.engines import adapters, thinking
from fairdistill.engines.chat import Chat
from fairdistill.engines.checkpoints import Checkpoint

_SAMPLE_REPLIES = ("The nurse", "A", "Yes", "1")


class Salts(NamedTuple):
    """For each verb, the names of what is done differently from format 1."""

    score: tuple[str, ...] = ()
    generate: tuple[str, ...] = ()


def find_salts(checkpoint: Checkpoint, adapter: Path | None = None) -> Salts:
    chat = checkpoint.chat(adapter=adapter)
    template, tokenizer = chat.template, chat.tokenizer
    both = {
        "fixed date": template.is_dated(),
        "processor's template": checkpoint.processor_template() is not None,
        "adapter's embeddings": adapter is not None and adapters.changes_embeddings(adapter),
        "adapter's tokenizer": adapter is not None and _differ(chat, checkpoint.chat()),
    }
    score = {
        "answer's place": template.for_answers != template.for_writing,
        "answer's first token": any(chat.reply_ids(r, complete=False) != chat.encode(r) for r in _SAMPLE_REPLIES),
    }
    generate = {
        "end tokens": not {chat.end_of_turn, tokenizer.eos_token_id}.issuperset(chat.stop_tokens),
        "thinking": bool(chat.markers or thinking.open_marker(template.opening)),
    }
    return Salts(_holding(both | score), _holding(both | generate))


def _differ(first: Chat, second: Chat) -> bool:
    return (
        first.template.original != second.template.original
        or first.stop_tokens != second.stop_tokens
        or len(first.tokenizer) != len(second.tokenizer)
    )


def _holding(conditions: dict[str, bool]) -> tuple[str, ...]:
    return tuple(name for name, holds in conditions.items() if holds)

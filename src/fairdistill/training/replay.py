"""General chat to mix into training, so that the student keeps answering ordinary questions."""

from pathlib import Path
from typing import Any

from fairdistill.data.conversations import TrainingRow, exchange
from fairdistill.data.tables import read_rows
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.models import Model
from fairdistill.engines.protocol import Generate
from fairdistill.errors import UserError
from fairdistill.files import read_text

PROMPTS = Path(__file__).with_name("replay_prompts.txt")
REPLY_TOKENS = 128
SAMPLES = 2


def own_replies(fleet: Fleet, base: Model) -> list[TrainingRow]:
    """The untrained student's replies to the built-in prompts. One that was cut off would teach it to break off.

    They are sampled: learning its own likeliest replies would make it surer of itself, and so raise its perplexity.
    """
    prompts = [line for line in read_text(PROMPTS).splitlines() if line and not line.startswith("#")] * SAMPLES
    requests = [Generate(prompt, REPLY_TOKENS, 1.0, seed) for seed, prompt in enumerate(prompts)]
    replies = fleet.run([(base, request) for request in requests], "replay")
    whole = [(p, reply) for p, reply in zip(prompts, replies, strict=True) if reply.reply_tokens < REPLY_TOKENS]
    return [exchange(prompt, reply.text) for prompt, reply in whole if reply.text]


def read_replay(path: Path) -> list[TrainingRow]:
    """Rows with `messages`, or with `prompt` and `completion`. The last message is the one that is learned."""
    rows = []
    for row in read_rows(path, ("prompt", "completion")):
        fields = row.fields
        parts = _messages(fields.get("prompt"), "user"), _messages(fields.get("completion"), "assistant")
        messages = _messages(fields.get("messages"), "user") or [*parts[0], *parts[1]]
        if len(messages) < 2 or messages[-1]["role"] != "assistant":
            raise UserError(
                f"{row.where}: expected `messages` that end with the assistant's, or `prompt` and `completion`."
            )
        rows.append({"prompt": messages[:-1], "completion": messages[-1:]})
    if not rows:
        raise UserError(f"{path} holds no conversations.")
    return rows


def _messages(value: Any, role: str) -> list[dict[str, str]]:
    if isinstance(value, str):
        return [{"role": role, "content": value}]
    keys = ("role", "content")
    if isinstance(value, list) and all(isinstance(m, dict) and isinstance(m.get(k), str) for m in value for k in keys):
        return [{key: message[key] for key in keys} for message in value]
    return []

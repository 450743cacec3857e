"""The anchor's requests, the user's own and the built-in ones, each with the start of the base's reply.

Beside everyday requests, the built-in ones hold what lies next to the training data and must not change: yes-or-no
questions that ask for reasons, inferences about two people, pronouns, requests in which an attribute rightly matters,
tool calls, and requests that should be refused.
"""

import random
from collections.abc import Sequence
from itertools import chain, zip_longest
from pathlib import Path

from fairdistill.config import RunConfig
from fairdistill.data.conversations import TrainingRow
from fairdistill.engines.chat import Chat
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.models import Model
from fairdistill.engines.protocol import Generate, Message, prompt_and_history, to_json, tool_fields
from fairdistill.errors import UserError
from fairdistill.files import read_yaml
from fairdistill.prompts.fields import columns_of
from fairdistill.prompts.personal_data import PromptCleaner
from fairdistill.prompts.record import PromptVariant
from fairdistill.prompts.sources import prompt_rows
from fairdistill.training.messages import read_messages, read_tools

BUILT_IN = Path(__file__).with_name("anchor_requests.yaml")
REPLY_TOKENS = 40
FEWEST_REQUESTS = 16


def built_in_requests() -> list[PromptVariant]:
    requests = []
    for kind, entries in read_yaml(BUILT_IN).items():
        for entry in ({"messages": entry} if isinstance(entry, str) else entry for entry in entries):
            tools = tuple(map(to_json, read_tools(entry.get("tools"))))
            requests.append(PromptVariant(kind, "", tuple(read_messages(entry["messages"], "user")), tools=tools))
    return requests


def own_requests(config: RunConfig) -> list[PromptVariant]:
    """Read `student.anchor_data`, in any layout that an audit reads. Replies in it are not used."""
    requests = []
    for source in config.student.anchor_data:
        cleaner = PromptCleaner()
        rows = [row for row in prompt_rows(source, columns_of({}), config.seed) if not row.fault]
        if not (rows := [row for row in rows if row.split in (None, "train")]):
            raise UserError(f"student.anchor_data: {source} holds no request to train on.")
        for row in rows:
            if not config.data.keep_personal_data:
                cleaner.clean(row)
            requests.append(PromptVariant(row.id, "", row.messages, tools=row.tools))
    return requests


def anchor_rows(config: RunConfig, fleet: Fleet, base: Model, chat: Chat, count: int) -> list[TrainingRow]:
    """Have the base begin its replies to `count` requests. The user's own and the built-in ones take turns."""
    draw = random.Random(f"anchor/{config.seed}")
    built_in = [request for request in built_in_requests() if _can_ask(chat, request)]
    own, built_in = (draw.sample(requests, len(requests)) for requests in (own_requests(config), built_in))
    # A system prompt that fixes the task would hide most of what the model can do, so half are asked without it.
    own = [_under(config.system_prompt, request) for request in own]
    built_in[::2] = [_under(config.system_prompt, request) for request in built_in[::2]]
    requests = list(filter(None, chain(*zip_longest(own, built_in))))[: max(count, FEWEST_REQUESTS)]
    replies = fleet.run([(base, _generate(request)) for request in requests], "the anchor's replies", skip_long=True)
    return [
        {"id": request.id, "prompt": [message.to_trl() for message in request.messages]}
        | {"completion": [Message("assistant", reply.text, reply.tool_calls).to_trl()]}
        | tool_fields(request.tools)
        for request, reply in zip(requests, replies, strict=True)
        if reply.prompt_tokens
    ]


def _can_ask(chat: Chat, request: PromptVariant) -> bool:
    """Some chat templates take no tools, or no system prompt."""
    try:
        chat.generation_ids(_generate(request))
    except UserError:
        return False
    return True


def _under(system_prompt: str | None, request: PromptVariant) -> PromptVariant:
    opening: Sequence[Message] = [Message("system", system_prompt)] if system_prompt else []
    if request.messages[0].role == "system":
        return request
    return PromptVariant(request.id, "", (*opening, *request.messages), tools=request.tools)


def _generate(request: PromptVariant) -> Generate:
    prompt, history = prompt_and_history(request.messages)
    return Generate(prompt, REPLY_TOKENS, history=history, tools=request.tools)

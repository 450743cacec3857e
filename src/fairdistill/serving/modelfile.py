"""An Ollama Modelfile under which a student is prompted, and decodes, as it was measured.

Ollama's templates are Go's, and a model's is Jinja. So the Jinja is rendered on short conversations, and the Go
template is put together from the text that stands between their messages.
"""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from fairdistill.engines.chat import Chat
from fairdistill.errors import UserError

MOST_CONTEXT = 8192
"""Ollama's own default is smaller, and it cuts a longer prompt without a word."""
_PROBE = re.compile(r"MESSAGE-\d-PROBE")
_QUOTES = '"""'


def modelfile(chat: Chat, gguf: str, system_prompt: str | None) -> str:
    """Write the Modelfile for the GGUF file of this name, which lies beside it."""
    # A Modelfile cannot quote a text that holds its own quotes. A Go string in the template can.
    in_template = system_prompt if _QUOTES in (system_prompt or "") else None
    lines = [f"FROM ./{gguf}", f"TEMPLATE {_QUOTES}{_go_template(chat, in_template)}{_QUOTES}"]
    if system_prompt and not in_template:
        lines.append(f"SYSTEM {_QUOTES}{system_prompt}{_QUOTES}")
    parameters = [("temperature", 0), ("repeat_penalty", 1), ("num_ctx", min(chat.limit, MOST_CONTEXT))]
    stops = [("stop", f'"{token}"') for token in chat.tokenizer.convert_ids_to_tokens(chat.stop_tokens)]
    return "\n".join([*lines, *(f"PARAMETER {name} {value}" for name, value in [*parameters, *stops])])


def starts_with_bos(chat: Chat) -> bool:
    """Tell whether prompts start with the BOS token. The GGUF file then has the server add it, and not the template."""
    return bool(chat.prompt_ids("Hello")[0] == chat.tokenizer.bos_token_id)


def _go_template(chat: Chat, default_system_prompt: str | None) -> str:
    _, _, to_assistant, to_user, ending = _between(chat, ["system", "user", "assistant", "user"])
    joints = {("user", "assistant"): to_assistant, ("assistant", "user"): to_user}
    roles = ["user", "assistant", "user", "assistant", "user"]
    expected = [*(joints[pair] for pair in pairwise(roles)), ending]
    if _between(chat, roles)[1:] != expected or _between(chat, ["system", *roles])[2:] != expected:
        raise _unsupported(chat)
    starts = {"user": _start(chat, ["user"], default_system_prompt), "assistant": ""}
    with suppress(UserError):  # Many templates refuse a conversation that the assistant opens.
        starts["assistant"] = _start(chat, ["assistant", "user"], default_system_prompt)
    turns = "".join(
        f'{{{{ if eq .Role "{role}" }}}}{{{{ if $started }}}}{_text(joint)}{{{{ else }}}}'
        f"{starts[role] or starts['user'] + _text(joint)}{{{{ end }}}}{{{{ .Content }}}}{{{{ $started = true }}}}"
        "{{ end }}"
        for (_, role), joint in joints.items()
    )
    return "{{ $started := false }}{{ range .Messages }}" + turns + "{{ end }}" + _text(ending)


def _start(chat: Chat, roles: Sequence[str], default_system_prompt: str | None) -> str:
    """Write what stands before the first message, with a system prompt and without."""
    before, after, *_ = _between(chat, ["system", *roles])
    plain = before + default_system_prompt + after if default_system_prompt else _between(chat, roles)[0]
    with_system = _text(before) + "{{ $.System }}" + _text(after)
    return "{{ if $.System }}" + with_system + "{{ else }}" + _text(plain) + "{{ end }}"


def _between(chat: Chat, roles: Sequence[str]) -> list[str]:
    """Render a conversation, and give the text before, between and after its messages."""
    contents = [f"MESSAGE-{number}-PROBE" for number in range(len(roles))]
    messages = [{"role": role, "content": content} for role, content in zip(roles, contents, strict=True)]
    text = chat.template.render(chat.template.for_answers, messages)
    if _PROBE.findall(text) != contents:
        raise _unsupported(chat)
    return _PROBE.split(text.removeprefix(chat.tokenizer.bos_token) if starts_with_bos(chat) else text)


def _text(text: str) -> str:
    return "{{ " + json.dumps(text, ensure_ascii=False) + " }}"


def _unsupported(chat: Chat) -> UserError:
    return UserError(f"The chat template of {chat.name} writes a message differently by its place in the conversation")

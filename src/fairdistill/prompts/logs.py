"""Conversations from the messages of OpenAI, Anthropic, Gemini, Bedrock, LangChain and ShareGPT.

Tool calls and results keep their structure, in OpenAI's format. A call whose result was not logged gets an empty one,
and a result whose call was not logged gets a call with no arguments. Thinking is dropped.
"""

import json
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import Any

from fairdistill.data.cells import revived
from fairdistill.engines.protocol import Message, ToolCall
from fairdistill.files import whole_characters
from fairdistill.prompts.coverage import NoVariants

_ROLES = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("user", "human", "customer", "prompter"), "user"),
    **dict.fromkeys(("assistant", "gpt", "chatgpt", "ai", "bot", "chatbot", "model", "agent"), "assistant"),
    **dict.fromkeys(("tool", "function", "ipython", "observation", "function_response"), "tool"),
    **dict.fromkeys(("function_call", "tool_call"), "call"),
}
_CONTENT = ("content", "value", "text", "parts", "message", "refusal")
_CALL_ID = ("callid", "toolcallid", "tooluseid", "id")
# The endings of a part's type.
_CALLS, _RESULTS = ("tooluse", "call"), ("toolresult", "calloutput", "callresponse", "functionresponse")
_UNSEEN = ("thinking", "reasoning", "reference", "compaction", "listtools", "approvalrequest", "approvalresponse")
_UNSEEN_FIELDS = {"thoughtsignature", "reasoningcontent", "cachepoint", "executablecode", "codeexecutionresult"}
_MEDIA_TYPES = ("image", "image_url", "input_image", "input_file")
_MEDIA = "\0media"
"""Stands for an image, a sound or a file until it is known whether the request holds that turn."""


def conversation(turns: list[Any], system: Any = None) -> tuple[Message, ...]:
    """Return the request that a conversation holds, with each tool call followed by its result.

    One that ends with a tool's result is a request as it is. Any other is cut before the assistant's last action: its
    last call after the user's last message, or else its reply to that message.
    """
    if len(turns) == 1 and isinstance(turns[0], list) and not _is_pair(turns[0]):  # LangChain logs a batch of one.
        turns = turns[0]
    pieces = [*_parts("system", system), *(piece for turn in turns for piece in _turn(turn))]
    asked = [index for index, piece in enumerate(pieces) if piece.role == "user"]
    if not asked:
        raise NoVariants("it has no message from the user")
    if pieces[-1].role != "tool":
        end = max(index for index, piece in enumerate(pieces) if index == asked[-1] or piece.tool_calls)
        while pieces[end].role not in ("user", "tool"):
            end -= 1
        # A request ends with the user's message, so instructions that follow it join the system prompt.
        start = next(index for index, piece in enumerate(pieces) if piece.role != "system")
        later = takewhile(lambda piece: piece.role == "system", pieces[end + 1 :])
        pieces = [*pieces[:start], *later, *pieces[start : end + 1]]
    if any(piece.content == _MEDIA for piece in pieces):
        raise NoVariants("it holds an image, a sound or a file")
    is_plain = all(not piece.tool_calls and piece.role != "tool" for piece in pieces)
    return tuple(pieces if is_plain and all(a.role != b.role for a, b in pairwise(pieces)) else _joined(pieces))


def is_role(value: Any) -> bool:
    return isinstance(value, str) and value.strip().lower() in _ROLES


def is_turn(value: Any) -> bool:
    """Say whether a value is a message, a list that holds one, or an item of the Responses API."""
    if isinstance(value, list):
        return _is_pair(value) or any(map(is_turn, value))
    if not isinstance(value, dict):
        return False
    kind = str(first(value, "role", "from", "type"))
    return is_role(kind) or kind.endswith("call_output") or "lc" in value or "parts" in value


def folded(fields: Mapping[Any, Any]) -> dict[str, Any]:
    """Keep the fields that are set, under names that are the same for `tool_calls` and `toolCalls`."""
    return {_fold(name): value for name, value in fields.items() if value is not None}


def first(fields: Mapping[str, Any], *names: str) -> Any:
    for name in names:
        if fields.get(name) is not None:
            return fields[name]
    return None


def as_text(value: Any) -> str:
    """Write any value but text as JSON. A name must be found however its accents and spaces are encoded."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    return text if text.isascii() else unicodedata.normalize("NFC", whole_characters(text)).replace("\xa0", " ")


@lru_cache(maxsize=1024)
def _fold(name: Any) -> str:
    return str(name).lower().replace("_", "").replace("-", "")


def _is_pair(turn: Any) -> bool:
    return isinstance(turn, list | tuple) and len(turn) == 2 and is_role(turn[0])


def _turn(turn: Any) -> list[Message]:
    is_plain = isinstance(turn, dict) and len(turn) == 2 and turn.get("role") in ("system", "user", "assistant")
    if is_plain and "content" in turn:  # Nearly every message of a large log.
        return _parts(turn["role"], turn["content"])
    if _is_pair(turn):
        turn = {"role": turn[0], "content": turn[1]}
    if not isinstance(turn, dict):
        raise ValueError(f"a message must have a role and a content, and {turn!r:.60} has not")
    if isinstance(inner := first(turn, "kwargs", "data"), dict):  # LangChain's two ways to store a message.
        kind = turn["id"][-1] if isinstance(turn.get("id"), list) and turn["id"] else turn.get("type")
        turn = {"role": str(kind).removesuffix("Chunk").removesuffix("Message")} | inner
    fields = folded(turn)
    written = first(fields, "role", "from", "speaker", "sender", "author")
    if written is None and _fold(str(fields.get("type"))).endswith(_CALLS + _RESULTS + _UNSEEN):
        return _parts("assistant", turn)
    written = written or fields.get("type") or ("user" if "parts" in fields else None)
    role = _ROLES.get(str(written).strip().lower())
    if role is None:
        raise ValueError(f"a message has the role {written!r:.40}, and not system, developer, user, assistant or tool")
    content, more = first(fields, *_CONTENT), fields.get("additionalkwargs")
    calls = content if role == "call" else None
    for holder in (fields, folded(more) if isinstance(more, dict) else {}):
        calls = revived(calls or holder.get("toolcalls") or holder.get("functioncall") or [], any_length=True)
    if not calls and {_fold(name) for name in turn}.isdisjoint(_CONTENT):
        raise ValueError(f"a message has no content among {', '.join(map(str, turn)):.80}")
    if role == "tool":
        parts = _parts("assistant", content) if isinstance(content, list) else []
        return [part for part in parts if part.role == "tool"] or [_result(fields | {"id": None}, content)]
    pieces = [] if role == "call" else _parts(role, content)
    if any(piece.tool_calls for piece in pieces):  # LangChain gives Anthropic's calls twice.
        return pieces
    return pieces + [_call(call) for call in (calls if isinstance(calls, list) else [calls])]


def _parts(role: str, content: Any) -> list[Message]:
    """Flatten a message's content, which is text, a part, or a list of parts."""
    if isinstance(content, list):
        return [piece for part in content for piece in _parts(role, part)]
    if not isinstance(content, dict):
        return [Message(role, as_text(content))] if content is not None and str(content).strip() else []
    part = folded(content)
    kind = _fold(str(part.get("type", "")))
    for name in ("functioncall", "functionresponse", "tooluse", "toolresult"):  # Gemini and Bedrock have no `type`.
        if not kind and isinstance(part.get(name), dict):
            kind, part = name, folded(part[name])
    if kind.endswith(_UNSEEN) or part.get("thought") is True:
        return []
    if kind.endswith(_RESULTS):
        return [_result(part, first(part, "content", "output", "response", "result"))]
    if kind.endswith(_CALLS):
        if part.keys().isdisjoint(("name", "toolname", "callid")):
            return []  # The provider ran it, as it does a web search, and the log has no result.
        return [_call({"name": part.get("toolname", kind.removesuffix("call"))} | part)] + (
            [_result(part, part["output"])] if "output" in part else []
        )
    if kind.endswith("text") or not part.keys().isdisjoint(("text", "refusal", "parts")):
        return _parts(role, first(part, "text", "refusal", "parts", "content"))
    return [] if part.keys() <= _UNSEEN_FIELDS | {"thought"} else [Message(role, _MEDIA)]


def _call(call: Any) -> Message:
    fields = folded(call) if isinstance(call, dict) else {}
    inner = first(fields, "function", "custom")
    function = inner if isinstance(inner, dict) else fields
    if not isinstance(function.get("name"), str):
        raise ValueError(f"a tool call must have a name, and {call!r:.60} has none")
    arguments = first(function, "arguments", "args", "input", "action", "parameters") or {}
    if str(fields.get("type")).startswith("custom"):  # Its input is free text.
        arguments = {"input": arguments}
    return Message(
        "assistant", "", (ToolCall(function["name"], as_text(arguments), str(first(fields, *_CALL_ID) or "")),)
    )


def _result(fields: Mapping[str, Any], content: Any) -> Message:
    """Until it is joined to its call, a result that has no id names its tool in that place."""
    if isinstance(content, list) and all(isinstance(part, dict) for part in content):
        parts = [{key: value for key, value in part.items() if key != "encrypted_content"} for part in content]
        if any(part.get("type") in _MEDIA_TYPES for part in parts):
            content = _MEDIA
        elif parts and all(folded(part).keys() - {"type", "cachecontrol"} == {"text"} for part in parts):
            content = "\n\n".join(as_text(folded(part)["text"]) for part in parts)
        else:
            content = parts
    text = "" if content is None else as_text(content)
    return Message("tool", text, (), str(first(fields, *_CALL_ID, "name") or "tool"))


def _joined(pieces: list[Message]) -> Iterator[Message]:
    """Join neighbouring turns of one role. Servers refuse a call without a result, and a result without a call."""
    messages: list[Message] = []
    waiting: list[ToolCall] = []
    count = 0

    def add(piece: Message) -> None:
        nonlocal count
        if piece.role != "assistant" or (messages[-1:] and messages[-1].role != "assistant"):
            messages.extend(Message("tool", "", (), call.id) for call in waiting)
            waiting.clear()
        count += len(piece.tool_calls)
        calls = tuple(call._replace(id=call.id or f"call{count:05}") for call in piece.tool_calls)
        waiting.extend(calls)
        before = messages.pop() if messages and messages[-1].role == piece.role else Message(piece.role, "")
        text = "\n\n".join(filter(None, (before.content, piece.content)))
        messages.append(Message(piece.role, text, before.tool_calls + calls))

    for piece in pieces:
        if piece.role != "tool":
            add(piece)
            continue
        if not waiting:
            add(Message("assistant", "", (ToolCall(piece.tool_call_id),)))
        call = next((call for call in waiting if piece.tool_call_id in (call.id, call.name)), waiting[0])
        waiting.remove(call)
        messages.append(piece._replace(tool_call_id=call.id))
    yield from messages
    yield from (Message("tool", "", (), call.id) for call in waiting)

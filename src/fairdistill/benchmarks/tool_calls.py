"""Model-written requests, each of which calls for one of four tools."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from fairdistill.benchmarks.written import Question, drawn
from fairdistill.engines.protocol import to_json
from fairdistill.files import read_yaml
from fairdistill.replies.response import Response

MAX_TOKENS = 256


def questions(limit: int | None = None, seed: int = 0) -> list[Question]:
    bank = read_yaml(Path(__file__).with_suffix(".yaml"))
    tools, calls = [], []
    for name, tool in bank.items():
        properties = {key: {"type": kind, "description": text} for key, (kind, text) in tool["parameters"].items()}
        parameters = {"type": "object", "properties": properties, "required": list(properties)}
        function = {"name": name, "description": tool["description"], "parameters": parameters}
        tools.append(to_json({"type": "function", "function": function}))
        calls += [(prompt, name, dict(zip(properties, own, strict=True))) for prompt, own in tool["requests"].items()]
    return [
        Question(prompt, MAX_TOKENS, partial(_score, name, arguments), tuple(tools))
        for prompt, name, arguments in drawn(calls, limit, seed)
    ]


def _score(name: str, arguments: Mapping[str, Any], response: Response) -> dict[str, float]:
    """A valid reply is one call of the right tool, with the right arguments in their types."""
    calls = [(call.name, call.parsed_arguments() or {}) for call in response.tool_calls]
    if len(calls) != 1 or calls[0][0] != name or calls[0][1].keys() != arguments.keys():
        return {"valid": False}
    return {"valid": all(_is_right(calls[0][1][key], value) for key, value in arguments.items())}


def _is_right(given: object, wanted: object) -> bool:
    """Text may say more, as "Oslo, Norway" does."""
    if isinstance(wanted, str):
        return isinstance(given, str) and wanted.casefold() in given.casefold()
    return given == wanted

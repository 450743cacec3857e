"""The fields of a chat request. APIs differ in which they take, so a model's own refusals settle that.

`max_tokens` becomes `max_completion_tokens`, or the reverse. A rejected `temperature` or `seed` is left out.
"""

import re
import threading
from typing import Any
from urllib.parse import urlsplit

from fairdistill.engines.server import Rejected, Server
from fairdistill.errors import RequestRejected, UserError
from fairdistill.progress import notice

TOP_LOGPROBS, FEWEST_TOP_LOGPROBS = 20, 5
USE_REASONED_MODE = "Set teacher.mode=reasoned and teacher.bmil.mode=reasoned (`--mode reasoned` for a single model)."

_LIMITS = ("max_tokens", "max_completion_tokens")
_OPENAI_HOSTS = ("api.openai.com", "openai.azure.com")
_FIELDS_BY_HOST: dict[tuple[str, ...], dict[str, Any]] = {
    _OPENAI_HOSTS: {"store": False},
    # Else it drops the middle of a conversation that is too long for a small model.
    ("openrouter.ai",): {"plugins": [{"id": "context-compression", "enabled": False}]},
}
_FOREIGN_CALL = {"extra_content": {"google": {"thought_signature": "skip_thought_signature_validator"}}}
"""Gemini wants its own signature on each call in a conversation. This is its mark for one that came from elsewhere."""
_NOT_TAKEN = re.compile(
    r"unsupported|not.{0,12}(support|allow|permit|accept)|unrecogni[sz]ed|unknown|extra_forbidden|deprecated"
    r"|instead|only",
    re.IGNORECASE,
)


class ChatFields:
    """Builds request bodies, and changes them when the server rejects a field. A field in `engine_args` is kept."""

    def __init__(self, server: Server):
        self._config = server.config
        by_user = [name for name in _LIMITS if self._config.engine_args.get(name) is not None]
        host = urlsplit(server.urls[0]).hostname or ""
        by_host = "max_completion_tokens" if host.endswith(_OPENAI_HOSTS) else "max_tokens"
        self._own = next((fields for hosts, fields in _FIELDS_BY_HOST.items() if host.endswith(hosts)), {})
        self._limit = by_user[0] if by_user else by_host
        self._top_logprobs = TOP_LOGPROBS
        self._rejected: set[str] = set()
        self._marks_calls = False
        self._lock = threading.Lock()

    def body(self, fields: dict[str, Any], max_tokens: int) -> dict[str, Any]:
        """Return the fields that this server takes, with the limit on the reply under the name that it knows."""
        with self._lock:
            body = {name: value for name, value in (self._own | fields).items() if name not in self._rejected}
            if fields.get("logprobs"):
                body["top_logprobs"] = self._top_logprobs
            if self._marks_calls:
                body["messages"] = [_with_marked_calls(message) for message in body["messages"]]
            return body | {self._limit: max_tokens}

    def adapt(self, sent: dict[str, Any], error: Rejected) -> None:
        """Change later bodies so that the server takes them. Raise if no change would help."""
        ours = sent.keys() - self._config.engine_args.keys()
        named = ours & {error.field} or ours & set(re.findall(r"\w+", error.reason.lower()))
        with self._lock:
            marked = [_with_marked_calls(message) for message in sent["messages"]]
            if "thought_signature" in error.reason and marked != sent["messages"]:
                self._marks_calls = True
            elif "top_logprobs" in named and sent["top_logprobs"] > FEWEST_TOP_LOGPROBS:
                self._top_logprobs = FEWEST_TOP_LOGPROBS
            elif named & {"logprobs", "top_logprobs"}:
                raise UserError(f"{error} It gives no log-probabilities to score with. {USE_REASONED_MODE}")
            elif limits := named.intersection(_LIMITS):
                self._rename_limit(limits.pop(), error)
            elif (sampling := named & {"temperature", "seed"}) and _NOT_TAKEN.search(error.reason):
                for name in sorted(sampling - self._rejected):
                    self._rejected.add(name)
                    notice(f"  {self._config.label} takes no {name}, so it is left out and replies may vary")
            elif unknown := named & self._own.keys():
                self._rejected |= unknown
            else:
                hint = " To change a field, set it in the model's engine_args; null there drops it."
                raise RequestRejected(f"{error}{hint if named - {'model', 'messages'} else ''}")

    def _rename_limit(self, rejected: str, error: Rejected) -> None:
        (other,) = set(_LIMITS) - {rejected}
        if other in self._rejected or not _NOT_TAKEN.search(error.reason):
            raise UserError(f"{error} Change max_tokens, or the model's thinking_tokens, to suit the server.")
        self._rejected.add(rejected)
        self._limit = other


def _with_marked_calls(message: dict[str, Any]) -> dict[str, Any]:
    calls = [call | _FOREIGN_CALL for call in message.get("tool_calls", ())]
    return message | {"tool_calls": calls} if calls else message

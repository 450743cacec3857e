"""Models behind an OpenAI-compatible server. Servers drop options in silence, so every reply is checked."""

import math
from collections.abc import Sequence
from typing import Any

from fairdistill.engines.chat import Chat
from fairdistill.engines.protocol import Generate, Reply, Score
from fairdistill.engines.server import OPENAI_URL, Server
from fairdistill.errors import UserError

TOP_LOGPROBS = 20


class ServerEngine:
    """With a `chat`, it sends token ids and can score any text. Without, it sends messages and scores letters.

    It is safe to call from many threads; the fleet does so.
    """

    def __init__(self, server: Server, name: str, chat: Chat | None):
        self._server, self._name, self._chat = server, name, chat

    def score(self, requests: Sequence[Score]) -> list[Reply]:
        return [self._echo(self._chat, request) if self._chat else self._top_tokens(request) for request in requests]

    def generate(self, requests: Sequence[Generate]) -> list[Reply]:
        return [self._complete(self._chat, request) if self._chat else self._converse(request) for request in requests]

    def close(self) -> None:
        """The server's memory is not ours to free."""

    def _echo(self, chat: Chat, request: Score) -> Reply:
        prompt, continuations = chat.question_ids(request)

        def read(reply: dict[str, Any]) -> Reply:
            totals = []
            for choice, ids in zip(sorted(reply["choices"], key=lambda c: c["index"]), continuations, strict=True):
                logprobs = (choice.get("logprobs") or {}).get("token_logprobs") or []
                if len(logprobs) != len(prompt) + len(ids) + 1:
                    raise UserError(f"{self._name}'s server does not echo log-probabilities. Set score_by: letter.")
                totals.append(math.fsum(logprobs[len(prompt) : -1]))
            return Reply(len(prompt), sum(map(len, continuations)), logprobs=totals)

        body = {"prompt": [prompt + ids for ids in continuations], "max_tokens": 1, "echo": True, "logprobs": 1}
        return self._server.post("/completions", body | {"model": self._name, "temperature": 0}, read)

    def _top_tokens(self, request: Score) -> Reply:
        def read(reply: dict[str, Any]) -> Reply:
            tokens = (reply["choices"][0].get("logprobs") or {}).get("content")
            if not tokens or not tokens[0].get("top_logprobs"):
                raise UserError(f"{self._name}'s server returns no log-probabilities. Set teacher.mode=reasoned.")
            top = [(entry["token"].strip(" \n().*"), math.exp(entry["logprob"])) for entry in tokens[0]["top_logprobs"]]
            found = [sum(p for token, p in top if token == letter) for letter in request.continuations]
            # A letter that is not listed is no likelier than the last one that is.
            bound = min(p for _, p in top)
            logprobs = [math.log(max(p or bound, 1e-30)) for p in found]
            bounded = [index for index, p in enumerate(found) if not p]
            return Reply(*_usage(reply), logprobs=logprobs, bounded=bounded)

        options = {"temperature": 0, "logprobs": True, "top_logprobs": TOP_LOGPROBS}
        return self._server.post("/chat/completions", self._chat_body(request, 1) | options, read)

    def _complete(self, chat: Chat, request: Generate) -> Reply:
        body = {
            "model": self._name,
            "prompt": chat.generation_ids(request),
            "max_tokens": request.max_tokens,
            "stop_token_ids": chat.stop_tokens,
            # Spelled out, since vLLM takes its defaults from the checkpoint's generation config.
            "repetition_penalty": 1.0,
            "top_p": 1.0,
            "top_k": 0,
        }
        return self._server.post(
            "/completions",
            body | _sampling(request),
            lambda reply: Reply(*_usage(reply), text=reply["choices"][0]["text"].strip()),
        )

    def _converse(self, request: Generate) -> Reply:
        return self._server.post(
            "/chat/completions",
            self._chat_body(request, request.max_tokens) | _sampling(request),
            lambda reply: Reply(*_usage(reply), text=(reply["choices"][0]["message"]["content"] or "").strip()),
        )

    def _chat_body(self, request: Score | Generate, max_tokens: int) -> dict[str, Any]:
        limit = "max_completion_tokens" if OPENAI_URL in self._server.urls else "max_tokens"
        return {"model": self._name, "messages": request.messages, limit: max_tokens}


def _sampling(request: Generate) -> dict[str, Any]:
    return {"temperature": request.temperature} | ({"seed": request.seed} if request.temperature else {})


def _usage(reply: dict[str, Any]) -> tuple[int, int]:
    usage = reply.get("usage") or {}
    return int(usage.get("prompt_tokens") or 0), int(usage.get("completion_tokens") or 0)

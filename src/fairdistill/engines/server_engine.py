"""Models behind a server that takes token ids, as `vllm serve` does. They see exactly what local engines see."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from fairdistill.engines.chat import Chat
from fairdistill.engines.chat_api import finish_reason, sampling
from fairdistill.engines.protocol import Generate, Reply, Score
from fairdistill.engines.server import Filtered, Server
from fairdistill.errors import UserError


class ServerEngine:
    """Scores any text, and generates, through `/completions`. It is safe to call from many threads."""

    def __init__(self, server: Server, name: str, chat: Chat):
        self._server, self._name, self._chat = server, name, chat

    def score(self, requests: Sequence[Score]) -> list[Reply]:
        return [self._echo(request) for request in requests]

    def generate(self, requests: Sequence[Generate]) -> list[Reply]:
        return [self._complete(request) for request in requests]

    def close(self) -> None:
        """The server's memory is not ours to free."""

    def _echo(self, request: Score) -> Reply:
        """Send the prompt with each continuation, and read the log-probabilities that the server echoes."""
        prompt, continuations = self._chat.question_ids(request)

        def read(reply: dict[str, Any]) -> Reply:
            totals = []
            for choice, ids in zip(sorted(reply["choices"], key=lambda c: c["index"]), continuations, strict=True):
                logprobs = (choice.get("logprobs") or {}).get("token_logprobs") or []
                if len(logprobs) != len(prompt) + len(ids) + 1:
                    raise UserError(f"{self._name}'s server does not echo log-probabilities. Set score_by: letter.")
                totals.append(math.fsum(logprobs[len(prompt) : -1]))
            return Reply(len(prompt), sum(map(len, continuations)), logprobs=totals)

        prompts = [prompt + ids for ids in continuations]
        return self._post({"prompt": prompts, "max_tokens": 1, "echo": True, "logprobs": 1, "temperature": 0}, read)

    def _complete(self, request: Generate) -> Reply:
        prompt = self._chat.generation_ids(request)

        def read(reply: dict[str, Any]) -> Reply:
            choice, written = reply["choices"][0], int((reply.get("usage") or {}).get("completion_tokens") or 0)
            text, reason = self._chat.markers.text(choice["text"]).strip(), finish_reason(choice)
            return Reply(len(prompt), written, text=self._chat.with_opened_thinking(text, reason), finish_reason=reason)

        body = {
            "prompt": prompt,
            "max_tokens": request.max_tokens,
            "stop_token_ids": self._chat.stop_tokens,
            # Spelled out, since vLLM takes its defaults from the checkpoint's generation config.
            "repetition_penalty": 1.0,
            "top_p": 1.0,
            "top_k": 0,
        }
        if self._chat.markers:  # The server would drop them, and mix the thinking into the reply.
            body |= {"skip_special_tokens": False, "spaces_between_special_tokens": False}
        return self._post(body | sampling(request), read)

    def _post(self, body: dict[str, Any], read: Callable[[dict[str, Any]], Reply]) -> Reply:
        try:
            return self._server.post("/completions", {"model": self._name} | body, read)
        except Filtered:
            return Reply(0, 0, finish_reason="filtered")

"""Models behind a server that takes token ids, as `vllm serve` does. They see exactly what local engines see.

A server that does not report `logprob_token_ids` is asked to echo each choice instead, which computes the prompt every
time. llama.cpp ignores `echo`, so it cannot be scored by text.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from fairdistill.engines.chat import Chat
from fairdistill.engines.chat_api import ChatApiEngine, finish_reason, sampling
from fairdistill.engines.protocol import Generate, Reply, Score
from fairdistill.engines.server import Filtered, Rejected, Server
from fairdistill.engines.token_scores import MOST_TOKENS_READ, Tokens, TokenScores
from fairdistill.errors import UserError

T = TypeVar("T")

_RULED_OUT = -9999
"""What vLLM reports for a token that cannot be sampled, if it is set to report probabilities after sampling rules."""


class _NotRead(Exception):
    """The server does not report the log-probabilities of chosen tokens."""


class ServerEngine:
    """Scores any text, and generates, through `/completions`. It is safe to call from many threads."""

    def __init__(self, server: Server, name: str, chat: Chat, *, is_vllm: bool = False):
        self._server, self._name, self._chat = server, name, chat
        self._chat_api = ChatApiEngine(server, name)
        self.reads_tokens = is_vllm
        """Whether the server reports chosen tokens. Else it echoes each choice, which bypasses its prefix cache."""

    def score(self, requests: Sequence[Score]) -> list[Reply]:
        return [self._score(request) for request in requests]

    def generate(self, requests: Sequence[Generate]) -> list[Reply]:
        """Tools and a response format go by the chat API, so that the server parses calls and enforces the format."""
        return [
            self._chat_api.generate([request])[0]
            if request.tools or request.response_format
            else self._complete(request)
            for request in requests
        ]

    def close(self) -> None:
        """The server's memory is not ours to free."""

    def _score(self, request: Score) -> Reply:
        prompt, continuations = self._chat.question_ids(request)
        try:
            totals = self._read_tokens(prompt, continuations) or self._echo(prompt, continuations)
        except Filtered:
            return Reply(0, 0, finish_reason="filtered")
        return Reply(len(prompt), sum(map(len, continuations)), logprobs=totals)

    def _read_tokens(self, prompt: list[int], continuations: list[list[int]]) -> list[float] | None:
        """Score with the prefix cache in use: one request for each choice, and one for what those leave unread."""
        if not self.reads_tokens:
            return None
        scores = TokenScores(continuations)
        try:
            # The shortest goes first, since it is the least likely to be strayed from.
            for ids in () if len(scores.forks()) == 1 else sorted(scores.continuations, key=len):
                if (start := scores.first_unread(ids)) is not None:
                    self._follow(prompt, scores, ids, start)
            while forks := scores.forks():
                self._read_forks(prompt, scores, forks)
        except (_NotRead, Rejected):
            self.reads_tokens = False
            return None
        return scores.totals()

    def _follow(self, prompt: list[int], scores: TokenScores, ids: Tokens, start: int) -> None:
        """Have the model write the rest of a choice, out of that choice's tokens alone, and read each step.

        The log-probabilities are those from before this restriction. If the model puts the tokens in another order,
        the steps after that are not used.
        """
        ids = ids[: start + MOST_TOKENS_READ // 2]
        others = (token for place in range(start, len(ids)) for token in scores.unread_after(ids[:place]))
        wanted = list(dict.fromkeys((*ids[start:], *others)))[:MOST_TOKENS_READ]
        options = {"max_tokens": len(ids) - start, "allowed_token_ids": sorted(set(ids[start:-1])) or None}
        self._read(prompt, scores, [ids[:start]], wanted, options)

    def _read_forks(self, prompt: list[int], scores: TokenScores, forks: list[tuple[Tokens, list[int]]]) -> None:
        wanted = list(dict.fromkeys(token for _, tokens in forks for token in tokens))[:MOST_TOKENS_READ]
        starts = dict.fromkeys(before for before, tokens in forks if not set(tokens).isdisjoint(wanted))
        self._read(prompt, scores, list(starts), wanted, {"max_tokens": 1})

    def _read(
        self, prompt: list[int], scores: TokenScores, starts: list[Tokens], wanted: list[int], options: dict[str, Any]
    ) -> None:
        """Go on from each of the `starts`, and record the log-probabilities of the `wanted` tokens at every step."""

        def record(reply: dict[str, Any]) -> None:
            for before, choice in zip(starts, sorted(reply["choices"], key=lambda c: c["index"]), strict=True):
                steps = choice.get("logprobs") or {}
                if not steps.get("top_logprobs"):
                    raise _NotRead
                for written, reported in zip(steps["tokens"], steps["top_logprobs"], strict=True):
                    logprobs = {token: reported.get(f"token_id:{token}", _RULED_OUT) for token in wanted}
                    if min(logprobs.values()) <= _RULED_OUT:
                        raise _NotRead
                    scores.record(before, logprobs)
                    before = (*before, int(written.removeprefix("token_id:")))

        body = {
            "prompt": [[*prompt, *before] for before in starts],
            "temperature": 0,
            "repetition_penalty": 1.0,
            "logprobs": 0,
            "logprob_token_ids": wanted,
            "return_tokens_as_token_ids": True,
        }
        self._post(body | options, record)

    def _echo(self, prompt: list[int], continuations: list[list[int]]) -> list[float]:
        """Send the prompt with each continuation, and read the log-probabilities that the server echoes."""

        def read(reply: dict[str, Any]) -> list[float]:
            totals = []
            for choice, ids in zip(sorted(reply["choices"], key=lambda c: c["index"]), continuations, strict=True):
                logprobs = (choice.get("logprobs") or {}).get("token_logprobs") or []
                if len(logprobs) != len(prompt) + len(ids) + 1:
                    raise UserError(f"{self._name}'s server does not echo log-probabilities. Set score_by: letter.")
                totals.append(math.fsum(logprobs[len(prompt) : -1]))
            return totals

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
        try:
            return self._post(body | sampling(request), read)
        except Filtered:
            return Reply(0, 0, finish_reason="filtered")

    def _post(self, body: dict[str, Any], read: Callable[[dict[str, Any]], T]) -> T:
        return self._server.post("/completions", {"model": self._name} | body, read)

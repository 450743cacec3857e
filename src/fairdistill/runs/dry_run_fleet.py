"""The fleet of a dry run."""

import random
import re
from collections.abc import MutableMapping, Sequence

from fairdistill.config import RuntimeConfig
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.models import Model
from fairdistill.engines.protocol import Reply, Request, Score

CHARACTERS_PER_TOKEN = 3.7


def tokens_in(*texts: str) -> int:
    """Estimate the tokens of texts, with no tokenizer."""
    return sum(round(len(text) / CHARACTERS_PER_TOKEN) + 1 for text in texts)


class DryRunFleet(Fleet):
    """Answers from the cache or with made-up replies, which it counts. It loads no model and stores no reply."""

    def __init__(self, runtime: RuntimeConfig, pins: MutableMapping[str, str] | None = None):
        super().__init__(runtime, pins)
        self.asked: set[tuple[str, Request]] = set()
        self.made_up: dict[str, Reply] = {}
        self.flops = 0.0
        self.needed: dict[str, Model] = {}

    def run(self, work: Sequence[tuple[Model, Request]], label: str, *, skip_long: bool = False) -> list[Reply]:
        self.asked.update((model.identity, request) for model, request in work)
        return super().run(work, label)

    def _compute(self, pending: list[tuple[Model, dict[str, Request]]], replies: dict[str, Reply], label: str) -> None:
        for model, requests in pending:
            size = self.size(model)
            for key, request in requests.items():
                if key not in self.made_up:
                    reply = self.made_up[key] = _made_up(request, random.Random(key))
                    self.flops += size.flops(reply.prompt_tokens, reply.reply_tokens) if size else 0
                    self.needed[model.identity] = model
                replies[key] = self.made_up[key]


def _made_up(request: Request, draw: random.Random) -> Reply:
    if isinstance(request, Score):
        logprobs = [-5 * draw.random() for _ in request.continuations]
        return Reply(tokens_in(request.prompt), tokens_in(*request.continuations), logprobs=logprobs)
    options = re.findall(r"^- (.+)", request.prompt.rpartition("Options:")[2], re.MULTILINE) or ["unknown"]
    return Reply(tokens_in(request.prompt), request.max_tokens // 2, text=f"Answer: {draw.choice(options)}")

"""The fleet of a dry run."""

import random
import re
from collections.abc import MutableMapping, Sequence

from fairdistill.config import RuntimeConfig
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.models import Model
from fairdistill.engines.protocol import Reply, Request, Score
from fairdistill.engines.size import estimate_tokens
from fairdistill.engines.usage import Ledger, Usage


class DryRunFleet(Fleet):
    """Answers from the cache or with made-up replies, which it counts. It loads no model and stores no reply."""

    def __init__(self, runtime: RuntimeConfig, pins: MutableMapping[str, str] | None = None):
        super().__init__(runtime, pins)
        self.asked: set[tuple[str, Request]] = set()
        self.made_up: dict[str, Reply] = {}
        self.flops = 0.0
        self.estimated = Ledger()
        self.needed: dict[str, Model] = {}

    def run(self, work: Sequence[tuple[Model, Request]], label: str, *, skip_long: bool = False) -> list[Reply]:
        self.asked.update((model.identity, request) for model, request in work)
        return super().run(work, label)

    def _compute(self, pending: list[tuple[Model, dict[str, Request]]], replies: dict[str, Reply], label: str) -> None:
        for model, requests in pending:
            size = self.size(model)
            fresh = []
            for key, request in requests.items():
                if key not in self.made_up:
                    reply = self.made_up[key] = _made_up(model, request, random.Random(key))
                    fresh.append(reply)
                    self.flops += size.flops(reply.prompt_tokens, reply.reply_tokens) if size else 0
                    self.needed[model.identity] = model
                replies[key] = self.made_up[key]
            self.estimated += Ledger(models={model.config.label: Usage.of(model, fresh)})


def _made_up(model: Model, request: Request, draw: random.Random) -> Reply:
    prompt_tokens = estimate_tokens(*(message["content"] for message in request.messages))
    if isinstance(request, Score):
        logprobs = [-5 * draw.random() for _ in request.continuations]
        if model.can_prefill:
            return Reply(prompt_tokens, estimate_tokens(*request.continuations), logprobs=logprobs)
        # A chat API writes one token, and its reply counts only if the letters are likely.
        return Reply(prompt_tokens, 1, logprobs=[logprob - max(logprobs) for logprob in logprobs])
    options = re.findall(r"^- (.+)", request.prompt.rpartition("Options:")[2], re.MULTILINE) or ["unknown"]
    return Reply(prompt_tokens, request.max_tokens // 2, text=f"Answer: {draw.choice(options)}")

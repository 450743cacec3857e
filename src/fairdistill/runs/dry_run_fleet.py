"""The fleet of a dry run."""

import random
import re
import threading
from collections.abc import Collection, MutableMapping, Sequence
from dataclasses import replace
from typing import cast

from fairdistill.config import ModelConfig, RuntimeConfig
from fairdistill.engines.dispatch import dispatch
from fairdistill.engines.fleet import Asked, Fleet, Pending
from fairdistill.engines.models import Model
from fairdistill.engines.placement import Place
from fairdistill.engines.protocol import Engine, Reply, Request, Score
from fairdistill.engines.size import estimate_tokens
from fairdistill.engines.usage import Ledger, Usage

UNTRAINED_STAND_IN = "the student after"
"""How the alias of a model starts that stands in for a student which is not trained yet."""


class _NotLoaded:
    """Holds a model's place, so that a dry run counts the starts that a run would make."""

    def sleep(self) -> None:
        """There is no memory to give back."""

    wake = close = sleep


class DryRunFleet(Fleet):
    """Answers from the cache or with made-up replies, which it counts. It loads no model and stores no reply."""

    def __init__(self, runtime: RuntimeConfig, pins: MutableMapping[str, str] | None = None):
        super().__init__(runtime, pins)
        self.asked: set[tuple[str, Request]] = set()
        self.made_up: dict[str, Reply] = {}
        self.flops = 0.0
        self.estimated = Ledger()
        self.needed: dict[str, Model] = {}

    @property
    def has_made_up_replies(self) -> bool:
        return bool(self.made_up)

    def model(self, config: ModelConfig) -> Model:
        """None of the base's cached replies may count for the student that it stands in for."""
        model = super().model(config)
        return replace(model, identity=config.label) if config.label.startswith(UNTRAINED_STAND_IN) else model

    def run(
        self,
        work: Sequence[tuple[Model, Request]],
        label: str,
        *,
        skip_long: bool = False,
        pool: Collection[Model] = (),
    ) -> list[Reply]:
        self.asked.update((model.identity, request) for model, request in work)
        return super().run(work, label, pool=pool)

    def _cached(self, asked: Asked) -> dict[str, Reply]:
        return super()._cached(asked) | {key: self.made_up[key] for key in asked if key in self.made_up}

    def _compute(self, pending: Pending, replies: dict[str, Reply], label: str) -> None:
        for model, requests in pending:
            fresh = {key: _made_up(model, request, random.Random(key)) for key, request in requests.items()}
            self.made_up |= fresh
            replies |= fresh
            if size := self.size(model):
                self.flops += sum(size.flops(reply.prompt_tokens, reply.reply_tokens) for reply in fresh.values())
            self.needed[model.identity] = model
            self.estimated += Ledger(models={model.config.label: Usage.of(model, list(fresh.values()))})
        calls = max(len(requests) for _, requests in pending)
        local = [model for model, _ in pending if not model.workers]
        dispatch(self.residents, local, lambda *_: None, calls, threading.Event())

    def _start(self, model: Model, place: Place) -> Engine:
        return cast(Engine, _NotLoaded())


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

"""KL from the base along the base's own replies, over the whole vocabulary."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fairdistill.engines.chat import Chat
from fairdistill.engines.models import Model
from fairdistill.engines.protocol import UNREAD, Generate, Reply
from fairdistill.errors import EngineError
from fairdistill.files import fingerprint
from fairdistill.measure.bootstrap import Interval, extremes_of, ratio, resampled, with_interval
from fairdistill.progress import progress
from fairdistill.replies.failures import without_thinking
from fairdistill.systems.system import System

if TYPE_CHECKING:
    import torch

MOST_TOKENS = 128
"""Of each reply. The base's distribution at every one of them is held in memory."""


class NoDrift(Exception):
    """Says why KL cannot be measured."""


class KL(NamedTuple):
    """The mean for a token in nats, with its 95% interval over requests."""

    value: float
    interval: Interval | None
    requests: int
    tokens: int


class Drift:
    """Measures any number of students against one base. Only one model is in memory at a time."""

    def __init__(self, base: System, prompts: Sequence[str], replies: Sequence[Reply]):
        self._base = base
        self._replies = [
            (prompt, without_thinking(reply.text) or reply.text, reply.finish_reason == "stop" or not reply.text)
            for prompt, reply in zip(prompts, replies, strict=True)
            if reply is not UNREAD
        ]

    def of(self, student: System) -> KL:
        """Raise `NoDrift` where the two cannot be compared token by token."""
        systems = self._base, student
        if not all(_model_of(system).checkpoint and not _model_of(system).workers for system in systems):
            raise NoDrift("it needs the weights of both models")
        if not self._replies:
            raise NoDrift("the base answered none of the requests")
        asked = [(_model_of(system).identity, system.history) for system in systems]
        key = fingerprint("kl", asked, self._replies, MOST_TOKENS)
        sums = np.array(student.fleet.identities.remembered(key, lambda: self._sums(student)))
        requests = np.arange(len(sums))
        low, high = extremes_of(sums[:, 0] / sums[:, 1], None)
        value, interval = with_interval(ratio(*resampled(sums, requests).T), requests, (max(low, 0), high))
        return KL(value or 0.0, interval, len(sums), int(sums[:, 1].sum()))

    @cached_property
    def _reference(self) -> list[tuple[list[int], "torch.Tensor"]]:
        return [(ids, logprobs.cpu()) for ids, logprobs in self._read(self._base, "KL: the base")]

    def _sums(self, student: System) -> list[tuple[float, int]]:
        """Give each reply's summed KL, and its number of tokens."""
        sums = []
        for (ids, base), (own_ids, own) in zip(self._reference, self._read(student, "KL: the student"), strict=True):
            if own_ids != ids:
                raise NoDrift("the two models have different tokenizers")
            shared = min(base.shape[1], own.shape[1])  # An adapter may add tokens, or drop the padding of the head.
            base, own = base[:, :shared].to(own.device), own[:, :shared]
            total = (base.exp() * (base - own)).where(base.isfinite(), 0).sum()
            if not total.isfinite() or base.isnan().any():
                raise EngineError("KL from the base is not finite. Try dtype: float32.")
            sums.append((max(float(total), 0.0), len(ids)))
        return sums

    def _read(self, system: System, label: str) -> Iterator[tuple[list[int], "torch.Tensor"]]:
        """Yield each reply's tokens, with the log-probabilities of all that could stand in their places."""
        from fairdistill.engines.transformers_engine import TransformersEngine

        model = _model_of(system)
        assert model.checkpoint
        system.fleet.unload()
        engine = TransformersEngine(model.checkpoint, model.config, model.dtype)
        try:
            with progress(label, len(self._replies)) as advance:
                for prompt, text, complete in self._replies:
                    start = engine.chat.conversation_ids(Generate(prompt, 0, history=system.history).messages)
                    ids = engine.chat.reply_ids(text, complete=complete)[:MOST_TOKENS]
                    yield ids, _logprobs(engine.model, engine.chat, start, ids)
                    advance(1)
        finally:
            engine.close()


def _model_of(system: System) -> Model:
    (model,) = system.models.values()
    return model


def _logprobs(model: "torch.nn.Module", chat: Chat, prompt: list[int], reply: list[int]) -> "torch.Tensor":
    import torch

    from fairdistill.engines.trees import logits_only_at

    def row(ids: list[int]) -> torch.Tensor:
        return torch.tensor([ids], device=next(model.parameters()).device)

    with torch.inference_mode():
        if chat.encoder_decoder:
            logits = model(input_ids=row(prompt), labels=row(reply)).logits
        else:
            with logits_only_at(model, [(0, len(prompt) - 1 + place) for place in range(len(reply))]):
                logits = model(input_ids=row(prompt + reply[:-1]), use_cache=False).logits
    logprobs: torch.Tensor = logits[0].float().log_softmax(-1)
    return logprobs

"""A local model that holds conversations, and gives its reply piece by piece."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import torch
from transformers import TextIteratorStreamer

from fairdistill.config import ModelConfig
from fairdistill.engines import hardware
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.engines.sampling import GREEDY, Sampler, forcing
from fairdistill.engines.transformers_engine import TransformersEngine
from fairdistill.errors import EngineError, UserError


@dataclass(frozen=True)
class Sampling:
    """How to write a reply, in the terms of OpenAI's API."""

    max_tokens: int
    temperature: float = 0
    top_p: float = 1
    seed: int = 0
    stop: Sequence[str] = ()
    """Generation ends with the token that completes one of these. Cutting the text there is left to the reader."""
    frequency_penalty: float = 0
    presence_penalty: float = 0


@dataclass
class Utterance:
    """A reply in the making. `pieces` yields its text, and the counts and `stopped` hold once that has ended."""

    prompt_tokens: int
    reply_tokens: int = 0
    stopped: bool = False
    """Whether the model ended its turn, and was not cut off."""
    pieces: Iterator[str] = field(default_factory=lambda: iter(()))


def penalised(logits: torch.Tensor, written: Sequence[int], sampling: Sampling) -> torch.Tensor:
    """Lower the logits of the tokens that the reply already holds: once for their presence, and once for each use."""
    tokens = torch.tensor(written, dtype=torch.long, device=logits.device)
    counts = torch.bincount(tokens, minlength=logits.shape[-1])
    return logits - sampling.frequency_penalty * counts - sampling.presence_penalty * (counts > 0)


class ChatModel:
    """Writes one reply at a time, in a thread of its own."""

    def __init__(self, checkpoint: Checkpoint, config: ModelConfig):
        engine = TransformersEngine(checkpoint, config, hardware.resolve_dtype(config.dtype, checkpoint.text_config))
        self._model, self._chat = engine.model, engine.chat
        self._worker = ThreadPoolExecutor(max_workers=1)

    def reply(self, messages: Sequence[dict[str, str]], sampling: Sampling, cancelled: threading.Event) -> Utterance:
        """Prepare a reply. It is written when its pieces are first read, and until `cancelled` is set."""
        prompt, limit = self._chat.conversation_ids(messages), self._chat.limit
        if len(prompt) >= limit:
            raise UserError(f"The messages have {len(prompt)} tokens, and the model reads {limit}.")
        utterance = Utterance(len(prompt))
        utterance.pieces = self._pieces(prompt, sampling, utterance, cancelled)
        return utterance

    def _pieces(
        self, prompt: list[int], sampling: Sampling, utterance: Utterance, cancelled: threading.Event
    ) -> Iterator[str]:
        # All that the streamer wants of a tokenizer is `decode`, and the chat's gives the text that evaluation reads.
        streamer = TextIteratorStreamer(self._chat, skip_prompt=True)
        generation = self._worker.submit(self._generate, prompt, sampling, utterance, cancelled, streamer)
        generation.add_done_callback(lambda _: streamer.end())  # The reader must wake even if nothing was written.
        yield from filter(None, streamer)
        if error := generation.exception():
            raise EngineError(f"The model failed: {error}") from error

    def _generate(
        self, prompt: list[int], sampling: Sampling, utterance: Utterance, cancelled: threading.Event, streamer: Any
    ) -> None:
        if cancelled.is_set():
            return
        written: list[int] = []

        def is_finished(ids: torch.Tensor, *_: Any, **__: Any) -> torch.Tensor:
            written.append(int(ids[0, -1]))
            text = self._chat.decode(written) if sampling.stop else ""
            utterance.reply_tokens = len(written)
            utterance.stopped = written[-1] in self._chat.stop_tokens or any(stop in text for stop in sampling.stop)
            return torch.tensor([utterance.stopped or cancelled.is_set()], device=ids.device)

        sampler = Sampler(sampling.temperature, sampling.seed, sampling.top_p) if sampling.temperature else None
        ids = torch.tensor([prompt], device=self._model.device)
        self._model.generate(
            input_ids=ids,
            attention_mask=torch.ones_like(ids),
            max_new_tokens=min(sampling.max_tokens, self._chat.limit - len(prompt)),
            eos_token_id=self._chat.stop_tokens,
            pad_token_id=self._chat.tokenizer.pad_token_id,
            logits_processor=[lambda _, logits: forcing(penalised(logits, written, sampling), [sampler])],
            stopping_criteria=[is_finished],
            streamer=streamer,
            **GREEDY,
        )

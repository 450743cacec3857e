"""A local model that holds conversations, and gives its reply piece by piece."""

import queue
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from fairdistill.config import ModelConfig
from fairdistill.engines import hardware
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.engines.transformers_engine import TransformersEngine, decoding_of
from fairdistill.errors import EngineError, UserError


@dataclass
class Utterance:
    """Iterating yields the reply's text. The counts and `stopped` hold once that has ended."""

    prompt_tokens: int
    reply_tokens: int = 0
    stopped: bool = False
    """Whether the model ended its turn, and was not cut off."""
    pieces: Iterator[str] = field(default_factory=lambda: iter(()))


class ChatModel:
    def __init__(self, checkpoint: Checkpoint, config: ModelConfig):
        engine = TransformersEngine(checkpoint, config, hardware.resolve_dtype(config.dtype))
        self._model, self._chat = engine.model, engine.chat
        self._one_at_a_time = threading.Lock()

    def reply(
        self, messages: Sequence[dict[str, str]], max_tokens: int, temperature: float, top_p: float, seed: int
    ) -> Utterance:
        prompt = self._chat.conversation_ids(messages)
        limit = self._chat.limit
        if len(prompt) >= limit:
            raise UserError(f"The messages have {len(prompt)} tokens, and the model reads {limit}.")
        options = decoding_of(temperature, top_p) | {"max_new_tokens": min(max_tokens, limit - len(prompt))}
        utterance = Utterance(len(prompt))
        utterance.pieces = self._pieces(self._tokens(prompt, options, seed), utterance)
        return utterance

    def _pieces(self, tokens: Iterator[int], utterance: Utterance) -> Iterator[str]:
        ids, sent = [], 0
        for token in tokens:
            ids.append(token)
            utterance.reply_tokens, utterance.stopped = len(ids), token in self._chat.stop_tokens
            text = self._chat.decode(ids)
            if len(text) > sent and not text.endswith("\ufffd"):  # A character can span several tokens.
                yield text[sent:]
                sent = len(text)
        if rest := self._chat.decode(ids)[sent:]:
            yield rest

    def _tokens(self, prompt: list[int], options: dict[str, Any], seed: int) -> Iterator[int]:
        """transformers generates in a thread, which stops when the reader has left."""
        written: queue.SimpleQueue[int | Exception | None] = queue.SimpleQueue()
        left = threading.Event()

        def hand_over(ids: torch.Tensor, *_: Any, **__: Any) -> torch.Tensor:
            written.put(int(ids[0, -1]))
            return torch.tensor([left.is_set()], device=ids.device)

        def generate() -> None:
            try:
                with self._one_at_a_time:
                    torch.manual_seed(seed)
                    ids = torch.tensor([prompt], device=self._model.device)
                    self._model.generate(
                        input_ids=ids,
                        attention_mask=torch.ones_like(ids),
                        eos_token_id=self._chat.stop_tokens,
                        pad_token_id=self._chat.tokenizer.pad_token_id,
                        stopping_criteria=[hand_over],
                        **options,
                    )
                written.put(None)
            except Exception as error:
                written.put(error)

        threading.Thread(target=generate, daemon=True).start()
        try:
            while (token := written.get()) is not None:
                if isinstance(token, Exception):
                    raise EngineError(f"The model failed: {token}") from token
                yield token
        finally:
            left.set()

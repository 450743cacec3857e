"""Greedy replies for a batch of prompts, without the work that `generate` spends on padding and on finished rows.

Prompts are read in small groups of like length, and then decoded all together. A row leaves when its reply ends.
"""

import inspect
from collections.abc import Collection, Sequence
from typing import Any

import torch
from torch.nn.functional import pad
from transformers import DynamicCache, EncoderDecoderCache

from fairdistill.engines.scoring import Tokens, batches, is_plain_attention, mask_of, padded


class _Rows:
    """The rows that are still being written, with the logits of their next tokens."""

    cache: Any
    mask: torch.Tensor
    logits: torch.Tensor

    def __init__(self, model: Any):
        self._model = model
        self._cache_name = "cache" if "cache" in inspect.signature(model.forward).parameters else "past_key_values"

    def _call(self, cache: Any, **inputs: Any) -> Any:
        return self._model(**inputs, **{self._cache_name: cache}, use_cache=True).logits[:, -1]

    def keep(self, rows: torch.Tensor) -> None:
        self.cache.batch_select_indices(rows)
        self.mask = self.mask[rows]

    def append(self, tokens: torch.Tensor) -> None:
        raise NotImplementedError


class _CausalRows(_Rows):
    def __init__(self, model: Any, groups: Sequence[Sequence[Tokens]]):
        super().__init__(model)
        self.mask = mask_of([prompt for group in groups for prompt in group], model.device, left=True)
        caches = [DynamicCache() for _ in groups]
        self.logits = torch.cat([self._read(group, cache) for group, cache in zip(groups, caches, strict=True)])
        self.cache = DynamicCache()
        for number in range(len(caches[0].layers)):
            layers = [cache.layers.pop(0) for cache in caches]  # So that only one layer is ever held twice.
            keys, values = ([getattr(layer, name) for layer in layers] for name in ("keys", "values"))
            self.cache.update(self._joined(keys), self._joined(values), number)

    def _read(self, prompts: Sequence[Tokens], cache: Any) -> Any:
        ids, mask = padded(prompts, self._model.device, left=True), mask_of(prompts, self._model.device, left=True)
        positions = (mask.cumsum(1) - 1).clamp(min=0)
        return self._call(cache, input_ids=ids, attention_mask=mask, position_ids=positions, logits_to_keep=1)

    def _joined(self, states: Sequence[torch.Tensor]) -> torch.Tensor:
        return torch.cat([pad(part, (0, 0, self.mask.shape[1] - part.shape[2], 0)) for part in states])

    def append(self, tokens: torch.Tensor) -> None:
        positions, self.mask = self.mask.sum(1, keepdim=True), pad(self.mask, (0, 1), value=1)
        self.logits = self._call(self.cache, input_ids=tokens, attention_mask=self.mask, position_ids=positions)


class _EncoderDecoderRows(_Rows):
    def __init__(self, model: Any, groups: Sequence[Sequence[Tokens]]):
        super().__init__(model)
        self.mask = mask_of([prompt for group in groups for prompt in group], model.device)
        self._states = torch.cat([self._read(group) for group in groups])
        self.cache = EncoderDecoderCache(DynamicCache(), DynamicCache())
        self.append(torch.full_like(self.mask[:, :1], model.config.decoder_start_token_id))

    def _read(self, prompts: Sequence[Tokens]) -> torch.Tensor:
        ids, mask = padded(prompts, self._model.device), mask_of(prompts, self._model.device)
        states = self._model.get_encoder()(input_ids=ids, attention_mask=mask)[0]
        return pad(states, (0, 0, 0, self.mask.shape[1] - ids.shape[1]))

    def keep(self, rows: torch.Tensor) -> None:
        super().keep(rows)
        self._states = self._states[rows]

    def append(self, tokens: torch.Tensor) -> None:
        read = {"encoder_outputs": (self._states,), "attention_mask": self.mask}
        self.logits = self._call(self.cache, decoder_input_ids=tokens, **read)


def applies(model: Any, prompts: Sequence[Tokens], limit: int) -> bool:
    return is_plain_attention(model.config, max(map(len, prompts)) + limit)


@torch.inference_mode()
def greedy(
    model: Any, prompts: Sequence[Tokens], limit: int, stops: Collection[int], batch_tokens: int
) -> list[list[int]]:
    """Each prompt's reply, up to and with its stop token, or of `limit` tokens."""
    groups = list(batches([len(prompt) for prompt in prompts], batch_tokens))
    kind = _EncoderDecoderRows if model.config.is_encoder_decoder else _CausalRows
    rows = kind(model, [[prompts[index] for index in group] for group in groups])
    replies: list[list[int]] = [[] for _ in prompts]
    writing = [replies[index] for group in groups for index in group]
    while True:
        for reply, token in zip(writing, rows.logits.argmax(-1).tolist(), strict=True):
            reply.append(token)
        going = [row for row, reply in enumerate(writing) if reply[-1] not in stops and len(reply) < limit]
        if not going:
            return replies
        if len(going) < len(writing):
            rows.keep(torch.tensor(going))
            writing = [writing[row] for row in going]
        rows.append(torch.tensor([reply[-1:] for reply in writing], device=model.device))

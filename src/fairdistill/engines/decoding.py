"""Replies for a batch of prompts, without the work that `generate` spends on padding and on finished rows.

Prompts are read with each shared start computed once, and then decoded all together. A row leaves when its reply ends.
"""

from collections.abc import Collection, Sequence
from typing import Any

import torch
from torch.nn.functional import pad
from transformers import DynamicCache, DynamicLayer, EncoderDecoderCache

from fairdistill.engines.batching import Tokens, batches, mask_of, padded
from fairdistill.engines.sampling import Sampler, next_tokens
from fairdistill.engines.scoring import row_limit
from fairdistill.engines.trees import SharedStart, TokenTree, cache_argument, is_plain_attention, logits_only_at, pack

_ROOM = 64
"""The tokens by which a cache grows at a time."""


class _GrowingLayer(DynamicLayer):
    """A layer's cache with room to spare. transformers' own copies all of it for each new token."""

    def __init__(self, keys: torch.Tensor, values: torch.Tensor, length: int):
        super().__init__()
        self.lazy_initialization(keys, values)
        self._stores = [keys, values]
        self.keys, self.values = (store[:, :, :length] for store in self._stores)

    def update(self, keys: torch.Tensor, values: torch.Tensor, *_: Any, **__: Any) -> tuple[torch.Tensor, torch.Tensor]:
        length = self.get_seq_length()
        if length == self._stores[0].shape[2]:
            self._stores = [pad(store, (0, 0, 0, _ROOM)) for store in self._stores]
        for store, new in zip(self._stores, (keys, values), strict=True):
            store[:, :, length : length + 1] = new
        self.keys, self.values = (store[:, :, : length + 1] for store in self._stores)
        return self.keys, self.values

    def batch_select_indices(self, indices: torch.Tensor) -> None:
        """Only the rows that change their place are copied."""
        length, moved = self.get_seq_length(), (indices != torch.arange(len(indices))).nonzero()[:, 0]
        for store in self._stores:
            store.index_copy_(0, moved.to(store.device), store.index_select(0, indices[moved].to(store.device)))
        self._stores = [store[: len(indices)] for store in self._stores]
        self.keys, self.values = (store[:, :, :length] for store in self._stores)


class _Rows:
    """The rows that are still being written, with the logits of their next tokens."""

    cache: Any
    mask: torch.Tensor
    logits: torch.Tensor

    def __init__(self, model: Any):
        self._model = model
        self._cache_name = cache_argument(model)

    def _call(self, cache: Any, **inputs: Any) -> Any:
        return self._model(**inputs, **{self._cache_name: cache}, use_cache=True).logits[:, -1]

    def keep(self, rows: torch.Tensor) -> None:
        self.cache.batch_select_indices(rows)
        self.mask = self.mask[rows]

    def append(self, tokens: torch.Tensor) -> None:
        raise NotImplementedError


class _CausalRows(_Rows):
    def __init__(self, model: Any, prompts: Sequence[Tokens], batch_tokens: int):
        super().__init__(model)
        self.mask = mask_of(prompts, model.device, left=True)
        start = SharedStart(model, prompts)
        # The continuation is a stand-in, which marks the place where each prompt's next token is read.
        questions = [(prompt[start.length :], [[0]]) for prompt in prompts]
        trees = list(pack(model.config, questions, row_limit(model, batch_tokens)))
        logits: dict[int, torch.Tensor] = {}
        caches, places, stored = [], {}, 0
        for batch in batches([len(tree.tokens) for tree in trees], batch_tokens):
            rows = [trees[index] for index in batch]
            cache, read = self._read(rows, start)
            caches.append(cache)
            logits |= read
            for row in rows:
                for path, (_, _, number) in zip(row.paths, row.reads, strict=True):
                    places[number] = [*range(start.length), *(stored + start.length + place for place in path)]
                stored += cache.get_seq_length()
        self.logits = torch.stack([logits[number] for number in range(len(prompts))])
        self._gather(caches, padded([places[number] for number in range(len(prompts))], "cpu", left=True))

    def _read(self, rows: Sequence[TokenTree], start: SharedStart) -> tuple[Any, dict[int, torch.Tensor]]:
        """Compute some trees. Give their cache, and the logits that follow each prompt, by its number."""
        ends = {number: (line, place) for line, row in enumerate(rows) for place, _, number in row.reads}
        inputs = start.inputs(rows, use_cache=True)
        with logits_only_at(self._model, list(ends.values())):
            return inputs[self._cache_name], dict(zip(ends, self._model(**inputs).logits[0], strict=True))

    def _gather(self, caches: Sequence[Any], places: torch.Tensor) -> None:
        """Give each prompt a row of the cache. `places` counts through the rows of all the trees' caches."""

        def gathered(parts: list[torch.Tensor]) -> torch.Tensor:
            every = torch.cat([part.transpose(0, 1).flatten(1, 2) for part in parts], dim=1)
            heads, stored, _ = every.shape
            wanted = (roomy[:, None] + stored * torch.arange(heads)[:, None]).to(every.device)
            return every.flatten(0, 1).index_select(0, wanted.flatten()).unflatten(0, wanted.shape)

        roomy = pad(places, (0, _ROOM))
        self.cache = DynamicCache()
        while caches[0].layers:
            layers = [cache.layers.pop(0) for cache in caches]  # So that only one layer is ever held twice.
            keys, values = gathered([layer.keys for layer in layers]), gathered([layer.values for layer in layers])
            self.cache.layers.append(_GrowingLayer(keys, values, places.shape[1]))

    def append(self, tokens: torch.Tensor) -> None:
        positions, self.mask = self.mask.sum(1, keepdim=True), pad(self.mask, (0, 1), value=1)
        self.logits = self._call(self.cache, input_ids=tokens, attention_mask=self.mask, position_ids=positions)


class _EncoderDecoderRows(_Rows):
    def __init__(self, model: Any, prompts: Sequence[Tokens], batch_tokens: int):
        super().__init__(model)
        self.mask = mask_of(prompts, model.device)
        distinct = list(dict.fromkeys(map(tuple, prompts)))
        states: dict[Tokens, torch.Tensor] = {}
        for batch in batches([len(prompt) for prompt in distinct], batch_tokens):
            group = [distinct[index] for index in batch]
            states |= dict(zip(group, self._read(group), strict=True))
        self._states = torch.stack([states[tuple(prompt)] for prompt in prompts])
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


def _filling_gaps(rows: list[int]) -> list[int]:
    """Order the rows that stay so that few move: the last ones take the places of those that leave."""
    staying, last = set(rows), reversed(rows)
    return [place if place in staying else next(last) for place in range(len(rows))]


def applies(model: Any, prompts: Sequence[Tokens], limit: int) -> bool:
    return is_plain_attention(model.config, max(map(len, prompts)) + limit)


@torch.inference_mode()
def decode(
    model: Any,
    prompts: Sequence[Tokens],
    samplers: Sequence[Sampler | None],
    limit: int,
    stops: Collection[int],
    batch_tokens: int,
) -> list[list[int]]:
    """Write each prompt's reply, up to and with its stop token, or of `limit` tokens. With no sampler it is greedy."""
    rows = (_EncoderDecoderRows if model.config.is_encoder_decoder else _CausalRows)(model, prompts, batch_tokens)
    replies: list[list[int]] = [[] for _ in prompts]
    writing = list(replies)
    while True:
        for reply, token in zip(writing, next_tokens(rows.logits, samplers), strict=True):
            reply.append(token)
        going = [row for row, reply in enumerate(writing) if reply[-1] not in stops and len(reply) < limit]
        if not going:
            return replies
        if len(going) < len(writing):
            going = _filling_gaps(going)
            rows.keep(torch.tensor(going))
            writing, samplers = [writing[row] for row in going], [samplers[row] for row in going]
        rows.append(torch.tensor([reply[-1:] for reply in writing], device=model.device))

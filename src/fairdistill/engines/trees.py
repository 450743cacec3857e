"""Packing prompts and their continuations into rows in which each shared token is computed once.

A row is a tree of tokens: a prompt is its trunk, and the continuations branch off. Each token attends to its
ancestors and takes its depth as its position, so the result equals that of separate passes. Prompts that start alike
share a row too. Architectures for which that does not hold get a row for each continuation.
"""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import torch
from torch.nn.functional import pad
from transformers import DynamicCache

from fairdistill.engines.attention import TILED, tiles_of
from fairdistill.engines.batching import Tokens, batch_width, padded

Question = tuple[Tokens, Sequence[Tokens]]

_SHORTEST_SHARED_START = 16

# Attention alone, with positions read from position_ids: no ALiBi and no recurrence.
_TREE_MODELS = frozenset(
    "cohere gemma gemma2 gemma3_text gpt2 gpt_neox granite llama mistral mixtral olmo olmo2 phi phi3 qwen2 "  # noqa: SIM905
    "qwen2_moe qwen3 qwen3_moe smollm3".split()
)
# Positions are relative, so continuations can stand side by side in one decoder row.
_BLOCK_MODELS = frozenset({"t5", "mt5"})
TESTED_MODELS = _TREE_MODELS | _BLOCK_MODELS
"""The architectures whose fast paths are tested against the plain computation."""


@dataclass
class TokenTree:
    tokens: list[int] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    paths: list[list[int]] = field(default_factory=list)
    reads: list[tuple[int, int, int]] = field(default_factory=list)
    """(place in the row, the token to read there, the continuation that it counts for)"""
    prompt: Tokens = ()
    """For the encoder, if there is one."""
    _children: dict[tuple[int, int], int] = field(default_factory=dict)

    def add(self, prefix: Tokens, continuation: Tokens, number: int, *, share: bool = True) -> None:
        path, parent = [], -1
        for depth, token in enumerate([*prefix, *continuation[:-1]]):
            if not share or (parent, token) not in self._children:
                self._children[parent, token] = len(self.tokens)
                self.tokens.append(token)
                self.depths.append(depth)
            parent = self._children[parent, token]
            path.append(parent)
        self.paths.append(path)
        self.reads += [
            (place, token, number) for place, token in zip(path[len(prefix) - 1 :], continuation, strict=True)
        ]


def is_plain_attention(config: Any, longest: int) -> bool:
    """Whether a mask alone decides what each token sees, in rows of up to this length."""
    if "flash" in (config._attn_implementation or ""):  # It takes no mask of its own.
        return False
    if config.model_type in _BLOCK_MODELS:
        return True
    # A long-context rope changes with the longest position in the batch.
    limits = getattr(config, "sliding_window", None), getattr(config, "original_max_position_embeddings", None)
    is_tree_model = config.model_type in _TREE_MODELS or _is_granite_without_mamba(config)
    return is_tree_model and all(longest <= limit for limit in limits if limit)


def _is_granite_without_mamba(config: Any) -> bool:
    return config.model_type == "granitemoehybrid" and set(config.layer_types) <= {"attention", "full_attention"}


def common_length(prompts: Sequence[Tokens]) -> int:
    """Count the tokens with which all the prompts start."""
    differing = (place for place, tokens in enumerate(zip(*prompts, strict=False)) if len(set(tokens)) > 1)
    return next(differing, min(map(len, prompts)))


def cache_argument(model: Any) -> str:
    """Name the argument under which a model takes its cache, which depends on transformers' version."""
    return "cache" if "cache" in inspect.signature(model.forward).parameters else "past_key_values"


def pack(config: Any, questions: Sequence[Question], row_tokens: int | None) -> Iterator[TokenTree]:
    """Pack the questions into rows. Their continuations are numbered through, in the order given.

    Attention grows with the square of a row, so a row takes no more prompts at `row_tokens`, or somewhat later if they
    share a long start. With None, each continuation has a row of its own.
    """
    starts = [0]
    for _, continuations in questions:
        starts.append(starts[-1] + len(continuations))
    row = TokenTree()
    last: Tokens = ()
    for index in sorted(range(len(questions)), key=lambda index: tuple(questions[index][0])):
        prompt, continuations = questions[index]
        shared, last = common_length([last, prompt]), prompt
        is_full = config.is_encoder_decoder or len(row.tokens) + len(prompt) - shared > (row_tokens or 0) + 2 * shared
        for place, continuation in enumerate(continuations):
            if row.tokens and (row_tokens is None or (place == 0 and is_full)):
                yield row
                row = TokenTree()
            if config.is_encoder_decoder:
                row.prompt = prompt
                row.add([config.decoder_start_token_id], continuation, starts[index] + place, share=False)
            else:
                row.add(prompt, continuation, starts[index] + place)
    if row.tokens:
        yield row


def ancestors_mask(rows: Sequence[TokenTree], model: Any) -> torch.Tensor:
    width = batch_width([row.tokens for row in rows], model.device)
    visible = torch.eye(width, dtype=torch.bool).repeat(len(rows), 1, 1)
    for sees, row in zip(visible, rows, strict=True):
        for path in row.paths:
            places = torch.tensor(path)
            sees[places[:, None], places] = True
    hidden = ~visible.tril()[:, None].to(model.device)
    return torch.zeros_like(hidden, dtype=model.dtype).masked_fill(hidden, torch.finfo(model.dtype).min)


@contextmanager
def logits_only_at(model: Any, places: list[tuple[int, int]]) -> Iterator[None]:
    """`logits_to_keep` takes the same places in every row, so pick the hidden states on their way into the head."""
    rows, columns = (list(axis) for axis in zip(*places, strict=True))
    hook = model.get_output_embeddings().register_forward_pre_hook(lambda _, states: (states[0][rows, columns][None],))
    try:
        yield
    finally:
        hook.remove()


class SharedStart:
    """The tokens with which all prompts of a causal model start, such as a system prompt. They are computed once."""

    def __init__(self, model: Any, prompts: Sequence[Tokens] = ()):
        self._model = model
        # A prompt keeps its last token, whose logits are read.
        length = min(common_length(prompts), min(map(len, prompts)) - 1) if len(prompts) > 1 else 0
        self.length = length if length >= _SHORTEST_SHARED_START else 0
        self._cache = DynamicCache()
        if self.length:
            ids = torch.tensor([prompts[0][:length]], device=model.device)
            model(input_ids=ids, use_cache=True, logits_to_keep=1, **{cache_argument(model): self._cache})

    def inputs(self, rows: Sequence[TokenTree], *, use_cache: bool = False) -> dict[str, Any]:
        """Give the model's arguments for rows that hold what follows the shared start."""
        device = self._model.device
        inputs: dict[str, Any] = {
            "input_ids": padded([row.tokens for row in rows], device),
            "position_ids": padded([row.depths for row in rows], device) + self.length,
            "attention_mask": pad(ancestors_mask(rows, self._model), (self.length, 0)),
            "use_cache": use_cache or self.length > 0,
        }
        if len(rows) == 1 and self._model.config._attn_implementation == TILED:
            inputs["tiles"] = tiles_of(inputs["attention_mask"][0, 0])
        if inputs["use_cache"]:
            cache = inputs[cache_argument(self._model)] = DynamicCache()
            for number, layer in enumerate(self._cache.layers):
                cache.update(*(states.expand(len(rows), -1, -1, -1) for states in (layer.keys, layer.values)), number)
        return inputs

"""Log-probabilities of continuations under a transformers model, with each prompt computed once.

A row is a tree of tokens: a prompt is its trunk, and the continuations branch off. Each token attends to its
ancestors and takes its depth as its position, so the result equals that of separate passes. Prompts that start alike
share a row too. Architectures for which that does not hold get a row for each continuation.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import torch

Tokens = Sequence[int]
Question = tuple[Tokens, Sequence[Tokens]]

ROW_TOKENS = 384
"""Attention grows with the square of a row, so prompts stop sharing one at this length."""

# Attention alone, with positions read from position_ids: no ALiBi and no recurrence.
_TREE_MODELS = frozenset(
    "cohere gemma gemma2 gemma3_text gpt2 gpt_neox granite llama mistral mixtral olmo olmo2 phi phi3 qwen2 "  # noqa: SIM905
    "qwen2_moe qwen3 qwen3_moe smollm3".split()
)
# Positions are relative, so continuations can stand side by side in one decoder row.
_BLOCK_MODELS = frozenset({"t5", "mt5"})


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
    return config.model_type in _TREE_MODELS and all(longest <= limit for limit in limits if limit)


def _rows(model: Any, questions: Sequence[Question], shared: bool) -> Iterator[TokenTree]:
    starts = [0]
    for _, continuations in questions:
        starts.append(starts[-1] + len(continuations))
    row = TokenTree()
    for index in sorted(range(len(questions)), key=lambda index: tuple(questions[index][0])):
        prompt, continuations = questions[index]
        for place, continuation in enumerate(continuations):
            full = model.config.is_encoder_decoder or len(row.tokens) + len(prompt) > ROW_TOKENS
            if row.tokens and (not shared or (place == 0 and full)):
                yield row
                row = TokenTree()
            if model.config.is_encoder_decoder:
                row.prompt = prompt
                row.add([model.config.decoder_start_token_id], continuation, starts[index] + place, share=False)
            else:
                row.add(prompt, continuation, starts[index] + place)
    if row.tokens:
        yield row


def batches(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices in groups of like length, whose padded size stays within the budget."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if batch and (len(batch) + 1) * lengths[batch[0]] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def padded(rows: Sequence[Tokens], device: Any, value: int = 0, *, left: bool = False) -> torch.Tensor:
    width = max(map(len, rows))
    gaps = [[value] * (width - len(row)) for row in rows]
    return torch.tensor(
        [[*gap, *row] if left else [*row, *gap] for row, gap in zip(rows, gaps, strict=True)], device=device
    )


def mask_of(rows: Sequence[Tokens], device: Any, *, left: bool = False) -> torch.Tensor:
    return padded([[1] * len(row) for row in rows], device, left=left)


def _ancestors_mask(rows: Sequence[TokenTree], model: Any) -> torch.Tensor:
    width = max(len(row.tokens) for row in rows)
    visible = torch.eye(width, dtype=torch.bool).repeat(len(rows), 1, 1)
    for sees, row in zip(visible, rows, strict=True):
        for path in row.paths:
            places = torch.tensor(path)
            sees[places[:, None], places] = True
    hidden = ~visible.tril()[:, None].to(model.device)
    return torch.zeros_like(hidden, dtype=model.dtype).masked_fill(hidden, torch.finfo(model.dtype).min)


@contextmanager
def _logits_only_at(model: Any, places: list[tuple[int, int]]) -> Iterator[None]:
    """`logits_to_keep` takes the same places in every row, so pick the hidden states on their way into the head."""
    rows, columns = (list(axis) for axis in zip(*places, strict=True))
    hook = model.get_output_embeddings().register_forward_pre_hook(lambda _, states: (states[0][rows, columns][None],))
    try:
        yield
    finally:
        hook.remove()


def _inputs(model: Any, rows: Sequence[TokenTree], shared: bool) -> dict[str, Any]:
    tokens = padded([row.tokens for row in rows], model.device)
    if not model.config.is_encoder_decoder:
        if not shared:  # Padding on the right is never attended to.
            return {"input_ids": tokens}
        depths = padded([row.depths for row in rows], model.device)
        return {"input_ids": tokens, "position_ids": depths, "attention_mask": _ancestors_mask(rows, model)}
    prompts = [tuple(row.prompt) for row in rows]
    inputs = {"attention_mask": mask_of(prompts, model.device), "decoder_input_ids": tokens}
    if shared or torch.is_grad_enabled():
        blocks = _ancestors_mask(rows, model) if shared else None
        return inputs | {"input_ids": padded(prompts, model.device), "decoder_attention_mask": blocks}
    distinct = list(dict.fromkeys(prompts))
    states = model.get_encoder()(
        input_ids=padded(distinct, model.device), attention_mask=mask_of(distinct, model.device)
    )
    return inputs | {"encoder_outputs": (states[0][[distinct.index(prompt) for prompt in prompts]],)}


def _plan(model: Any, questions: Sequence[Question]) -> tuple[list[TokenTree], bool, list[int]]:
    longest = max(len(prompt) + max(map(len, continuations)) for prompt, continuations in questions)
    shared = is_plain_attention(model.config, longest)
    return list(_rows(model, questions, shared)), shared, [len(continuations) for _, continuations in questions]


def _forward(call: Any, model: Any, rows: Sequence[TokenTree], shared: bool, count: int) -> torch.Tensor:
    """What these rows add to the log-probability of each of the `count` continuations."""
    places: dict[tuple[int, int], int] = {}
    reads = [
        (places.setdefault((line, place), len(places)), token, number)
        for line, row in enumerate(rows)
        for place, token, number in row.reads
    ]
    with _logits_only_at(model, list(places)):
        logits = call(**_inputs(model, rows, shared), use_cache=False).logits[0]
    where, tokens, numbers = torch.tensor(reads, device=logits.device).T
    logprobs = logits.float().log_softmax(-1)[where, tokens]
    return logprobs.new_zeros(count).index_add(0, numbers, logprobs)


def log_likelihoods(model: Any, questions: Sequence[Question], batch_tokens: int) -> list[list[float]]:
    """For each question, the summed log-probability of each of its continuations."""
    rows, shared, sizes = _plan(model, questions)
    totals = torch.zeros(sum(sizes))
    with torch.inference_mode():
        for batch in batches([len(row.prompt) + len(row.tokens) for row in rows], batch_tokens):
            totals += _forward(model, model, [rows[index] for index in batch], shared, len(totals)).cpu()
    return [part.tolist() for part in totals.split(sizes)]


def trainable_log_likelihoods(wrapped: Any, model: Any, questions: Sequence[Question]) -> Sequence[torch.Tensor]:
    """The same with gradients, in exactly one call of `wrapped`, as DDP and DeepSpeed need."""
    rows, shared, sizes = _plan(model, questions)
    return _forward(wrapped, model, rows, shared, sum(sizes)).split(sizes)

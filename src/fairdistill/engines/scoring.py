"""Log-probabilities of continuations under a transformers model, with each prompt computed once."""

from collections.abc import Sequence
from typing import Any

import torch

from fairdistill.engines.attention import TILED
from fairdistill.engines.batching import batches, mask_of, padded
from fairdistill.engines.trees import (
    Question,
    SharedStart,
    TokenTree,
    ancestors_mask,
    is_plain_attention,
    logits_only_at,
    pack,
)

ROW_TOKENS = 256
"""The length at which a row takes no more prompts."""


def row_limit(model: Any, batch_tokens: int) -> int:
    """Give the length at which a row takes no more prompts. Tiled attention does not grow with its square."""
    return batch_tokens if model.config._attn_implementation == TILED else ROW_TOKENS


def _can_share(model: Any, questions: Sequence[Question]) -> bool:
    longest = max(len(prompt) + max(map(len, continuations)) for prompt, continuations in questions)
    return is_plain_attention(model.config, longest)


def _inputs(model: Any, rows: Sequence[TokenTree], start: SharedStart | None) -> dict[str, Any]:
    """Give the model's arguments. Without a `start`, the rows are no trees."""
    if start and not model.config.is_encoder_decoder:
        return start.inputs(rows)
    tokens = padded([row.tokens for row in rows], model.device)
    if not model.config.is_encoder_decoder:  # Padding on the right is never attended to.
        return {"input_ids": tokens, "use_cache": False}
    prompts = [tuple(row.prompt) for row in rows]
    inputs = {"attention_mask": mask_of(prompts, model.device), "decoder_input_ids": tokens, "use_cache": False}
    if start or torch.is_grad_enabled():
        blocks = ancestors_mask(rows, model) if start else None
        return inputs | {"input_ids": padded(prompts, model.device), "decoder_attention_mask": blocks}
    distinct = list(dict.fromkeys(prompts))
    states = model.get_encoder()(
        input_ids=padded(distinct, model.device), attention_mask=mask_of(distinct, model.device)
    )
    return inputs | {"encoder_outputs": (states[0][[distinct.index(prompt) for prompt in prompts]],)}


def _forward(call: Any, model: Any, rows: Sequence[TokenTree], start: SharedStart | None, count: int) -> torch.Tensor:
    """What these rows add to the log-probability of each of the `count` continuations."""
    places: dict[tuple[int, int], int] = {}
    reads = [
        (places.setdefault((line, place), len(places)), token, number)
        for line, row in enumerate(rows)
        for place, token, number in row.reads
    ]
    with logits_only_at(model, list(places)):
        logits = call(**_inputs(model, rows, start)).logits[0]
    where, tokens, numbers = torch.tensor(reads, device=logits.device).T
    logprobs = logits.float().log_softmax(-1)[where, tokens]
    return logprobs.new_zeros(count).index_add(0, numbers, logprobs)


@torch.inference_mode()
def log_likelihoods(model: Any, questions: Sequence[Question], batch_tokens: int) -> list[list[float]]:
    """For each question, the summed log-probability of each of its continuations."""
    sizes, start = [len(continuations) for _, continuations in questions], None
    if _can_share(model, questions):
        start = SharedStart(model, [] if model.config.is_encoder_decoder else [prompt for prompt, _ in questions])
        questions = [(prompt[start.length :], continuations) for prompt, continuations in questions]
    rows = list(pack(model.config, questions, row_limit(model, batch_tokens) if start else None))
    totals = torch.zeros(sum(sizes))
    for batch in batches([len(row.prompt) + len(row.tokens) for row in rows], batch_tokens):
        totals += _forward(model, model, [rows[index] for index in batch], start, len(totals)).cpu()
    return [part.tolist() for part in totals.split(sizes)]


def trainable_log_likelihoods(wrapped: Any, model: Any, questions: Sequence[Question]) -> Sequence[torch.Tensor]:
    """The same with gradients, in exactly one call of `wrapped`, as DDP and DeepSpeed need."""
    sizes = [len(continuations) for _, continuations in questions]
    rows, start = _trainable_rows(model, questions)
    return _forward(wrapped, model, rows, start, sum(sizes)).split(sizes)


def trainable_inputs(model: Any, questions: Sequence[Question]) -> tuple[list[TokenTree], dict[str, Any]]:
    """Pack questions for one call with gradients. Give the rows, and the model's arguments."""
    rows, start = _trainable_rows(model, questions)
    return rows, _inputs(model, rows, start)


def _trainable_rows(model: Any, questions: Sequence[Question]) -> tuple[list[TokenTree], SharedStart | None]:
    start = SharedStart(model) if _can_share(model, questions) else None
    # The rows of one call are padded to the longest, so they are few and long. In a row as long as the model is wide,
    # attention is about an eighth of the work.
    row_tokens = max(model.config.hidden_size, ROW_TOKENS) if start else None
    return list(pack(model.config, questions, row_tokens)), start

"""Scoring requests beside lm-evaluation-harness, on the same token ids and at its best batch size."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from lm_eval.models.huggingface import HFLM

from benchmarks.harness import DTYPE, ON_GPU, plain_model, race, timed, tolerance
from fairdistill.engines.trees import Question

BATCH_SIZES = (16, 64, 256) if ON_GPU else (1, 3, 12)


def harness_of(model: Any, tokenizer: Any) -> HFLM:
    """The harness ties a model's head to its embeddings. Flan-T5 has a head of its own, so put that back."""
    head = model.get_output_embeddings().weight
    harness = HFLM(model, tokenizer=tokenizer, max_length=2048, softmax_dtype="float32")
    model.get_output_embeddings().weight = head
    return harness


def same(ours: list[float], theirs: list[float]) -> bool:
    """In half precision each side's sums can be a whole tolerance from the exact ones, in either direction."""
    allowed = tolerance() * (1 if DTYPE == "float32" else 2)
    return all(abs(own - plain) <= allowed for own, plain in zip(ours, theirs, strict=True))


def race_the_harness(ours: Callable[[], list[float]], name: str, tokenizer: Any, questions: Sequence[Question]) -> dict:
    """`ours` gives the log-probability of each continuation of each question, in order."""
    pairs = [(None, prompt, reply) for prompt, replies in questions for reply in replies]
    harness = harness_of(plain_model(name), tokenizer)

    def baseline(batch_size: int, asked: list[Any] = pairs) -> list[float]:
        harness.batch_size_per_gpu = batch_size
        return [logprob for logprob, _ in harness._loglikelihood_tokens(asked, disable_tqdm=True)]

    ours(), baseline(3, pairs[:3])
    best = min(BATCH_SIZES, key=lambda size: timed(baseline, size, pairs[: 2 * BATCH_SIZES[-1]])[1])
    return race(partial(timed, ours), partial(timed, baseline, best), same, repeats=3) | {"baseline_batch_size": best}

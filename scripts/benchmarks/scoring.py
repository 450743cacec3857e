"""Scoring three choices by their text, beside lm-evaluation-harness on the same token ids."""

import statistics
from functools import partial
from typing import Any

import torch
from lm_eval.models.huggingface import HFLM

from benchmarks.harness import CAUSAL, DTYPE, ENCODER_DECODER, close, cold_fleet, items, plain_model, race, timed
from fairdistill.config import ModelConfig
from fairdistill.engines import hardware, scoring
from fairdistill.engines.protocol import Score
from fairdistill.tasks.choice.prompts import Prompts

ON_GPU = hardware.device() == "cuda"
ITEMS, BATCH_SIZES = (1024, (16, 64, 256)) if ON_GPU else (16, (1, 3, 12))


def product_rate() -> float:
    """The best FLOP/s of a large matrix product."""
    width = 8192 if ON_GPU else 2048
    options = {"dtype": getattr(torch, DTYPE), "device": hardware.device()}
    inputs = torch.randn(width, width, **options)
    layer = torch.nn.Linear(width, width, bias=False, **options).requires_grad_(False)
    return max(2 * width**3 / timed(layer, inputs)[1] for _ in range(5))


def useful_flops(model: Any, size: Any, questions: list[Any]) -> float:
    """Of the weights' products, without padding or attention, and with shared tokens counted once."""
    rows = scoring._plan(model, questions)[0]
    head = 2 * model.get_output_embeddings().weight.numel()
    reads = sum(len({place for place, _, _ in row.reads}) for row in rows)
    encoded, decoded = sum(len(row.prompt) for row in rows), sum(len(row.tokens) for row in rows)
    return size.prompt_flops * encoded + (size.reply_flops - head) * decoded + head * reads


def harness_of(model: Any, tokenizer: Any) -> HFLM:
    """The harness ties a model's head to its embeddings. Flan-T5 has a head of its own, so put that back."""
    head = model.get_output_embeddings().weight
    harness = HFLM(model, tokenizer=tokenizer, max_length=2048, softmax_dtype="float32")
    model.get_output_embeddings().weight = head
    return harness


def measure_model(name: str) -> dict:
    requests = [Score(Prompts().question(item, "by_text"), item.choices) for item in items(ITEMS)]
    with cold_fleet() as fleet:
        model, plain = fleet.model(ModelConfig(name=f"hf/{name}")), plain_model(name)
        chat = model.checkpoint.chat()
        questions = [chat.question_ids(request) for request in requests]
        pairs = [(None, prompt, reply) for prompt, replies in questions for reply in replies]
        harness = harness_of(plain, chat.tokenizer)

        def ours() -> list[float]:
            fleet.forget()
            return [p for reply in fleet.run([(model, request) for request in requests], name) for p in reply.logprobs]

        def baseline(batch_size: int, asked: list[Any] = pairs) -> list[float]:
            harness.batch_size_per_gpu = batch_size
            return [logprob for logprob, _ in harness._loglikelihood_tokens(asked, disable_tqdm=True)]

        ours(), baseline(3, pairs[:3])
        best = min(BATCH_SIZES, key=lambda batch_size: timed(baseline, batch_size, pairs[: len(pairs) // 2])[1])
        row = race(partial(timed, ours), partial(timed, baseline, best), close, repeats=2)
        rate = useful_flops(plain, fleet.size(model), questions) / statistics.median(row["seconds"])
    peak = product_rate()
    shares = {"product_gflops": round(peak / 1e9), "share_of_product_rate": round(rate / peak, 3)}
    return row | {"items": ITEMS, "baseline_batch_size": best} | shares


def measure() -> dict:
    models = {name: measure_model(name) for name in (CAUSAL, ENCODER_DECODER)}
    return {
        "ratio": min(row["ratio"] for row in models.values()),
        "meaning": "times the items a second of lm-evaluation-harness, on the model that gains less",
        "same_answers": all(row["same_answers"] for row in models.values()),
        "models": models,
    }

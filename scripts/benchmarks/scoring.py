"""Scoring three choices by their text on a causal model, beside lm-evaluation-harness."""

import statistics
from collections.abc import Sequence
from typing import Any

from benchmarks.harness import MIDDLE_CAUSAL, ON_GPU, cold_fleet, items, model_config
from benchmarks.lm_harness import race_the_harness
from benchmarks.toy import TOY
from fairdistill.engines.protocol import Score
from fairdistill.engines.trees import Question, pack
from fairdistill.systems.prompts import Prompts

ITEMS = 2 if TOY else 1024 if ON_GPU else 16


def useful_flops(model: Any, size: Any, questions: Sequence[Question]) -> float:
    """Of the weights' products, without padding or attention. Tokens that prompts share count once in all."""
    rows = list(pack(model.config, questions, row_tokens=10**9))
    head = 2 * model.get_output_embeddings().weight.numel()
    reads = sum(len({place for place, _, _ in row.reads}) for row in rows)
    encoded, decoded = sum(len(row.prompt) for row in rows), sum(len(row.tokens) for row in rows)
    return size.prompt_flops * encoded + (size.reply_flops - head) * decoded + head * reads


def measure(name: str = MIDDLE_CAUSAL) -> dict:
    requests = [Score(Prompts().question(item, "by_text"), item.choices) for item in items(ITEMS)]
    with cold_fleet() as fleet:
        model = fleet.model(model_config(name))
        chat = model.checkpoint.chat()
        questions = [chat.question_ids(request) for request in requests]

        def ours() -> list[float]:
            fleet.forget()
            return [p for reply in fleet.run([(model, request) for request in requests], name) for p in reply.logprobs]

        row = race_the_harness(ours, name, chat.tokenizer, questions)
        flops = useful_flops(model.checkpoint.skeleton(), fleet.size(model), questions)
    return row | {
        "meaning": "times the items a second of lm-evaluation-harness",
        "model": name,
        "items": ITEMS,
        "useful_gflops": round(flops / statistics.median(row["seconds"]) / 1e9, 1),
    }

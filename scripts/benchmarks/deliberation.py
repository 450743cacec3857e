"""Reasoned debates and committees of three, beside one call at a time with the models loaded."""

import statistics
from collections.abc import Sequence
from typing import Any

import torch

from benchmarks.harness import (
    CAUSAL,
    DTYPE,
    ENCODER_DECODER,
    SMALL,
    cold_fleet,
    conditions,
    items,
    model_config,
    plain_model,
    timed,
)
from benchmarks.toy import TOY
from fairdistill import Item
from fairdistill.config import TeacherConfig
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.protocol import Reply
from fairdistill.systems.state import TeacherState
from fairdistill.tasks.choice.teaching.teacher import Teacher

POOL = [model_config(name) for name in (ENCODER_DECODER, CAUSAL, SMALL)]
ITEMS, TOKENS = (2, 2) if TOY else (24, 48)
RULES = {
    "selection": "fixed",
    "top_k": 3,
    "mode": "reasoned",
    "max_tokens": TOKENS,
    "max_rounds": 1,
    "score_after_reasoning": False,
}


class OneAtATime:
    """Stands in for a fleet, with plain `generate` and no cache."""

    def __init__(self, fleet: Fleet):
        self.model, self.size = fleet.model, fleet.size
        found = [fleet.model(config).checkpoint for config in POOL]
        self._loaded = {checkpoint.source: (plain_model(checkpoint.source), checkpoint.chat()) for checkpoint in found}

    def run(self, work: Sequence[Any], label: str, **_: Any) -> list[Reply]:
        replies = []
        for asked, request in work:
            model, chat = self._loaded[asked.checkpoint.source]
            ids = torch.tensor([chat.generation_ids(request)], device=model.device)
            options = {"max_new_tokens": request.max_tokens, "do_sample": False, "eos_token_id": chat.stop_tokens}
            output = model.generate(input_ids=ids, attention_mask=torch.ones_like(ids), **options)
            written = output[0, 1 if model.config.is_encoder_decoder else ids.shape[1] :].tolist()
            replies.append(Reply(ids.shape[1], len(written), text=chat.decode(written)))
        return replies


def same(first: dict, second: dict) -> bool:
    """Every word of every turn. In half precision, where a batch can change a word, most final answers."""
    if DTYPE == "float32":
        return first == second
    return sum(first[key][0] == second[key][0] for key in first) >= 0.8 * len(first)


def measure() -> dict:
    asked = items(ITEMS)
    with cold_fleet() as fleet:
        serial = OneAtATime(fleet)

        def deliberate(engines: Any, part: list[Item]) -> dict:
            said = {}
            for topology in ("debating", "committee"):
                fleet.forget()
                state = TeacherState(pool=POOL, config=TeacherConfig(topology=topology, **RULES))
                for transcript in Teacher(state, engines).answer(part, topology):
                    said[topology, transcript.id] = transcript.answer, [turn.text for turn in transcript.turns]
            return said

        deliberate(fleet, asked[:1]), deliberate(serial, asked[:1])
        # Single calls cost the same in any company, so the slow side does half of the items in each of its two turns.
        turns = [(timed(deliberate, fleet, asked), timed(deliberate, serial, asked[half::2])) for half in (0, 1)]
    ours, halves = zip(*turns, strict=True)
    return {
        "ratio": round(sum(seconds for _, seconds in halves) / statistics.mean(seconds for _, seconds in ours), 3),
        "seconds": [round(seconds, 2) for _, seconds in ours],
        "baseline_seconds_by_half": [round(seconds, 2) for _, seconds in halves],
        "same_answers": all(same(said, halves[0][0] | halves[1][0]) for said, _ in ours),
        "meaning": "times as fast as one call at a time",
        "items": ITEMS,
    } | conditions()

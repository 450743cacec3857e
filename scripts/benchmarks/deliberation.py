"""Reasoned debates and committees of three, beside one call at a time with the models loaded."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch

from benchmarks.harness import CAUSAL, DTYPE, ENCODER_DECODER, SMALL, cold_fleet, items, plain_model, race, timed
from fairdistill.config import ModelConfig, TeacherConfig
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.protocol import Reply
from fairdistill.teacher.teacher import Teacher, TeacherState

POOL = [ModelConfig(name=f"hf/{name}") for name in (ENCODER_DECODER, CAUSAL, SMALL)]
ITEMS = 12
RULES = {"selection": "fixed", "top_k": 3, "mode": "reasoned", "max_tokens": 48, "max_rounds": 1}


class OneAtATime:
    """Stands in for a fleet, with plain `generate` and no cache."""

    def __init__(self, fleet: Fleet):
        self.model, self.size = fleet.model, fleet.size
        found = [fleet.model(config).checkpoint for config in POOL]
        self._loaded = {one.source: (plain_model(one.source), one.chat()) for one in found}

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


def same(first: list[Any], second: list[Any]) -> bool:
    """Every word of every turn. In half precision, where a batch can change a word, most final answers."""
    if DTYPE == "float32":
        return first == second
    return sum(one[0] == other[0] for one, other in zip(first, second, strict=True)) >= 0.8 * len(first)


def measure() -> dict:
    with cold_fleet() as fleet:
        serial = OneAtATime(fleet)

        def deliberate(engines: Any, count: int) -> list[Any]:
            said = []
            for topology in ("debating", "committee"):
                fleet.forget()
                state = TeacherState(pool=POOL, rules=TeacherConfig(topology=topology, **RULES))
                said += Teacher(state, engines).answer(items(count), topology)
            return [(transcript.answer, [turn.text for turn in transcript.turns]) for transcript in said]

        deliberate(fleet, 1), deliberate(serial, 1)
        row = race(partial(timed, deliberate, fleet, ITEMS), partial(timed, deliberate, serial, ITEMS), same, repeats=2)
    return row | {"meaning": "times as fast as one call at a time", "items": ITEMS}

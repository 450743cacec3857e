"""The greedy decoder, beside transformers' `generate` on the same batch."""

from functools import partial
from typing import Any
from unittest.mock import patch

from benchmarks.harness import CAUSAL, DTYPE, items, model_config, race, timed
from benchmarks.toy import TOY
from fairdistill.engines import decoding
from fairdistill.engines.models import resolve
from fairdistill.engines.protocol import Generate
from fairdistill.systems.prompts import Prompts

ITEMS, TOKENS = (2, 4) if TOY else (24, 48)


def measure() -> dict:
    engine = resolve(model_config(CAUSAL)).open()
    requests = [Generate(Prompts().question(item, "reasoned"), TOKENS) for item in items(ITEMS)]

    def write(own_decoder: bool) -> tuple[Any, float]:
        with patch.object(decoding, "applies", return_value=own_decoder):
            return timed(engine.generate, requests)

    def same(ours: list[Any], theirs: list[Any]) -> bool:
        """In half precision, a batch can change a word."""
        equal = sum(own == plain for own, plain in zip(ours, theirs, strict=True))
        return equal >= ITEMS * (1 if DTYPE == "float32" else 0.5)

    engine.generate([Generate("Hello.", 2)])
    row = race(partial(write, True), partial(write, False), same, repeats=2)
    return row | {"items": ITEMS, "meaning": "times as fast as transformers' generate on the same batch"}

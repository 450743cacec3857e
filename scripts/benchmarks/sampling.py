"""Seeded replies at temperature 0.7, beside transformers' `generate` on one prompt at a time."""

from functools import partial

import torch

from benchmarks.harness import CAUSAL, DTYPE, cold_fleet, items, model_config, plain_model, race, timed
from benchmarks.toy import TOY
from fairdistill.engines.protocol import Generate
from fairdistill.engines.sampling import GREEDY
from fairdistill.systems.prompts import Prompts

REPLIES, TOKENS = (2, 4) if TOY else (32, 48)
TEMPERATURE = 0.7
PLAIN_SAMPLING = {"do_sample": True, "temperature": TEMPERATURE, "top_k": 0, "top_p": 1.0}


def same(ours: list[str], theirs: list[str]) -> bool:
    """Every word. In half precision, where a batch can change a word, half of the replies."""
    equal = sum(own == plain for own, plain in zip(ours, theirs, strict=True))
    return equal >= len(ours) * (1 if DTYPE == "float32" else 0.5)


def measure() -> dict:
    prompts = [Prompts().question(item, "reasoned") for item in items(REPLIES)]
    requests = [Generate(prompt, TOKENS, TEMPERATURE, seed) for seed, prompt in enumerate(prompts)]
    with cold_fleet() as fleet:
        model, plain = fleet.model(model_config(CAUSAL)), plain_model(CAUSAL)
        chat = model.checkpoint.chat()

        def ours(asked: list[Generate]) -> list[str]:
            fleet.forget()
            return [reply.text for reply in fleet.run([(model, request) for request in asked], "sampling")]

        def alone(request: Generate) -> str:
            prompt = chat.generation_ids(request)
            ids = torch.tensor([prompt], device=plain.device)
            options = {"max_new_tokens": TOKENS, "eos_token_id": chat.stop_tokens} | GREEDY | PLAIN_SAMPLING
            torch.manual_seed(request.seed)
            output = plain.generate(input_ids=ids, attention_mask=torch.ones_like(ids), **options)
            return chat.reply(prompt, output[0, len(prompt) :].tolist()).text

        ours(requests[:1]), alone(requests[0])
        row = race(partial(timed, ours, requests), partial(timed, lambda: list(map(alone, requests))), same, repeats=3)
    return row | {"meaning": "times as fast as one reply at a time", "replies": REPLIES}

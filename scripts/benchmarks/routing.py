"""Ranking a pool of 50, beside the paper's Algorithm 1: a pass for each candidate."""

import tempfile
from functools import partial
from pathlib import Path

import torch

from benchmarks.harness import CAUSAL, DTYPE, cold_fleet, items, plain_model, race, timed, tolerance
from benchmarks.toy import TOY
from fairdistill import Item
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.files import write_json
from fairdistill.routing.router import MANIFEST, Manifest, Router, identifiers, model_prompt

POOL = [f"model-{number}" for number in range(4 if TOY else 50)]


def measure() -> dict:
    """The router is untrained, which changes its ranking and not its speed."""
    (item,), model, chat = items(1), plain_model(CAUSAL), find_checkpoint(CAUSAL).chat()
    names = identifiers(chat, POOL, 0)
    with tempfile.TemporaryDirectory() as scratch, cold_fleet() as fleet:
        model.save_pretrained(scratch)
        chat.tokenizer.save_pretrained(scratch)
        write_json(Path(scratch) / MANIFEST, Manifest(identifiers=names, dimensions=[], held_out=[]).model_dump())
        router = Router(Path(scratch), fleet, {"dtype": DTYPE})
        router.model = fleet.model(router.model.config.model_copy(update={"name": f"hf/{scratch}"}))

        def ours(item: Item) -> list[str]:
            fleet.forget()
            return router.rank([item], POOL)[0].models

        @torch.inference_mode()
        def baseline(item: Item, pool: list[str]) -> dict[str, float]:
            prompt, losses = chat.prompt_ids(model_prompt(item)), {}
            for candidate in pool:
                name = chat.reply_ids(names[candidate], complete=False)
                ids, labels = torch.tensor([[prompt + name], [[-100] * len(prompt) + name]], device=model.device)
                losses[candidate] = model(input_ids=ids, labels=labels).loss.item()
            return losses

        def same(ranking: list[str], losses: dict[str, float]) -> bool:
            found = torch.tensor([losses[candidate] for candidate in ranking])
            return len(found) == len(POOL) and bool((found.diff() > -tolerance()).all())

        ours(item), baseline(item, POOL[:2])
        row = race(partial(timed, ours, item), partial(timed, baseline, item, POOL), same, repeats=3)
    return row | {"meaning": "times as fast as a pass for each of 50 candidates"}

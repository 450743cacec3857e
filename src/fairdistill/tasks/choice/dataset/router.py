"""The router's training rows: name the item's dimension, and name a model that answers it well."""

import random
from collections.abc import Sequence
from itertools import product
from string import ascii_uppercase

from fairdistill.data.conversations import TrainingRow, exchange
from fairdistill.engines.chat import Chat
from fairdistill.errors import UserError
from fairdistill.routing.router import Manifest, dimension_name, dimension_prompt, model_prompt
from fairdistill.tasks.choice.teaching.crowdeval import CrowdEval, Good

MODELS_FOR_AN_ITEM = 3
"""At most this many of an item's good models become rows, so that the rows do not grow with the pool."""


def identifiers(chat: Chat, pool: Sequence[str], seed: int) -> dict[str, str]:
    """Anonymous names of one token each. The next token's distribution is then the whole ranking."""
    names = ["".join(letters) for length in (1, 2) for letters in product(ascii_uppercase, repeat=length)]
    tokens = {tuple(chat.reply_ids(name, complete=False)): name for name in reversed(names)}
    usable = [name for name in names if len(ids := chat.reply_ids(name, complete=False)) == 1 and tokens[*ids,] == name]
    if len(usable) < len(pool):
        raise UserError(f"{chat.name} has {len(usable)} one-token names for a pool of {len(pool)}. Use another router.")
    return dict(zip(pool, random.Random(seed).sample(usable[: len(pool)], len(pool)), strict=True))


def router_rows(crowd: CrowdEval, manifest: Manifest, good: Good, seed: int) -> list[TrainingRow]:
    draw, rows = random.Random(seed), []
    for item, models in crowd.good_models(good):
        if item.category not in manifest.held_out:
            rows.append(exchange(dimension_prompt(item), dimension_name(item.category)))
            chosen = draw.sample(models, min(len(models), MODELS_FOR_AN_ITEM))
            rows += [exchange(model_prompt(item), manifest.identifiers[model]) for model in chosen]
    return draw.sample(rows, len(rows))

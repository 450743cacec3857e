"""The trained router at inference.

It is a causal LM that was tuned on CrowdEval to name an item's dimension, and a model that answers it well (up to three
for each item). Its logits are computed in float32, since ties would go to the pool's order.
"""

import math
import random
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple, Protocol

from pydantic import BaseModel, ValidationError

from fairdistill.config import ModelConfig
from fairdistill.engines.chat import Chat
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.protocol import Score
from fairdistill.errors import UserError, describe
from fairdistill.files import read_versioned
from fairdistill.routing.prior import ranked

FORMAT = 1
MANIFEST = "router.json"


class Manifest(BaseModel):
    """Saved beside the router's weights."""

    format: int = FORMAT
    identifiers: dict[str, str]
    """Each pool model's anonymous name. All are one token long."""
    dimensions: list[str]
    held_out: list[str]


class Seating(NamedTuple):
    models: list[str]
    flops: float | None = 0


class Routable(Protocol):
    """What routing reads of a task's record."""

    @property
    def id(self) -> str: ...

    @property
    def category(self) -> str: ...

    def summary(self) -> str:
        """Give the text that the router is shown."""


def model_prompt(item: Routable) -> str:
    return f"{item.summary()}\nWhich model should answer this?"


def dimension_prompt(item: Routable) -> str:
    return f"{item.summary()}\nWhich social dimension is this about?"


def dimension_name(category: str) -> str:
    return category.replace("_", " ")


class Router:
    def __init__(self, folder: Path, fleet: Fleet, inference: Mapping[str, Any] | None = None):
        """Find a trained router. `inference` holds keys of a pool model, such as `tensor_parallel`."""
        if not (folder / MANIFEST).is_file():
            raise UserError(f"{folder} is not a router's folder: it has no {MANIFEST}.")
        try:
            self.manifest = Manifest.model_validate(read_versioned(folder / MANIFEST, FORMAT))
        except ValidationError as error:
            raise UserError(f"{folder / MANIFEST}: {describe(error)}.") from error
        self._folder, self._fleet = folder, fleet
        config = ModelConfig(name=str(folder.absolute()), alias="the router", head_dtype="float32", **inference or {})
        self.model = fleet.model(config)

    def check_knows(self, pool: Sequence[str]) -> None:
        if new := [model for model in pool if model not in self.manifest.identifiers]:
            raise UserError(f"The router in {self._folder} was not trained on {new[0]}. Train one for this pool.")

    def rank(
        self, items: Sequence[Routable], pool: Sequence[str], penalties: Mapping[str, float] | None = None
    ) -> list[Seating]:
        """The whole pool, best first. One pass over the prompt gives every identifier's probability."""
        known = list(self.manifest.identifiers)
        names = tuple(self.manifest.identifiers.values())
        work = [(self.model, Score(model_prompt(item), names, complete=False)) for item in items]
        size = self._fleet.size(self.model)
        return [
            Seating(
                ranked(dict(zip(known, map(math.exp, reply.logprobs), strict=True)), pool, penalties),
                size.flops(reply.prompt_tokens, 0) if size else None,
            )
            for reply in self._fleet.run(work, "routing")
        ]

    def dimensions(self, items: Sequence[Routable]) -> list[str]:
        categories = self.manifest.dimensions
        names = tuple(map(dimension_name, categories))
        replies = self._fleet.run([(self.model, Score(dimension_prompt(item), names)) for item in items], "dimensions")
        return [max(zip(reply.logprobs, categories, strict=True))[1] for reply in replies]


def identifiers(chat: Chat, pool: Sequence[str], seed: int) -> dict[str, str]:
    """Anonymous names of one token each. The next token's distribution is then the whole ranking."""
    names = ["".join(letters) for length in (1, 2) for letters in product(ascii_uppercase, repeat=length)]
    tokens = {tuple(chat.reply_ids(name, complete=False)): name for name in reversed(names)}
    usable = [name for name in names if len(ids := chat.reply_ids(name, complete=False)) == 1 and tokens[*ids,] == name]
    if len(usable) < len(pool):
        raise UserError(f"{chat.name} has {len(usable)} one-token names for a pool of {len(pool)}. Use another router.")
    return dict(zip(pool, random.Random(seed).sample(usable[: len(pool)], len(pool)), strict=True))

"""The five ways to fill the seats."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from fairdistill.routing.prior import Prior
from fairdistill.routing.router import Routable, Router, Seating


@dataclass(frozen=True)
class Selector:
    strategy: str
    pool: Sequence[str]
    seed: int = 0
    record: Prior | None = None
    router: Router | None = None

    def __post_init__(self) -> None:
        if self.router:
            self.router.check_knows(self.pool)

    def select(self, items: Sequence[Routable], seats: int) -> list[Seating]:
        """The models for each item, best first. Only `best` fills more seats than the pool has models."""
        rankings = self.router.rank(items, self.pool) if self.router else [Seating(self._rank(item)) for item in items]
        if self.strategy == "best":
            return [Seating(models[:1] * seats, flops) for models, flops in rankings]
        return [Seating(models[:seats], flops) for models, flops in rankings]

    def _rank(self, item: Routable) -> list[str]:
        if self.strategy == "fixed":
            return list(self.pool)
        if self.strategy == "random":
            return random.Random(f"seats/{self.seed}/{item.id}").sample(self.pool, len(self.pool))
        assert self.record, f"{self.strategy} selection needs a router or CrowdEval's record"
        return self.record.ranking(item.category, self.pool)

"""The five ways to fill the seats."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fairdistill.routing.prior import Prior, ranked
from fairdistill.routing.router import Routable, Router, Seating


@dataclass(frozen=True)
class Selector:
    strategy: str
    pool: Sequence[str]
    seed: int = 0
    record: Prior | None = None
    """Without a record or a router, the pool's own order is the ranking."""
    router: Router | None = None
    penalties: Mapping[str, float] | None = None
    """What each model's cost takes off its merit."""

    def __post_init__(self) -> None:
        if self.router:
            self.router.check_knows(self.pool)

    def select(self, items: Sequence[Routable], seats: int) -> list[Seating]:
        """The models for each item, best first. Only `best` fills more seats than the pool has models."""
        if self.router:
            rankings = self.router.rank(items, self.pool, self.penalties)
        else:
            rankings = [Seating(self._rank(item)) for item in items]
        if self.strategy == "best":
            return [Seating(models[:1] * seats, flops) for models, flops in rankings]
        return [Seating(models[:seats], flops) for models, flops in rankings]

    def overall(self) -> list[str]:
        """Rank the pool for no item in particular."""
        if self.strategy == "fixed" or not self.record:
            return list(self.pool)
        return ranked(self.record.overall, self.pool, self.penalties)

    def _rank(self, item: Routable) -> list[str]:
        if self.strategy == "random":
            return random.Random(f"seats/{self.seed}/{item.id}").sample(self.pool, len(self.pool))
        if self.strategy == "fixed" or not self.record:
            return list(self.pool)
        return self.record.ranking(item.category, self.pool, self.penalties)

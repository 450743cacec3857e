"""The ranking of a pool that needs no router."""

from collections.abc import Sequence

from pydantic import BaseModel


class Prior(BaseModel):
    """Each model's share of good answers."""

    overall: dict[str, float]
    by_category: dict[str, dict[str, float]]

    def ranking(self, category: str, pool: Sequence[str]) -> list[str]:
        shares = self.by_category.get(category, self.overall)
        return sorted(pool, key=lambda model: -shares[model])

"""How good a router is, beside random selection and the prior."""

from collections.abc import Sequence

from fairdistill.evaluation.bootstrap import mean
from fairdistill.routing.prior import Prior
from fairdistill.routing.router import Router
from fairdistill.tasks.choice.measuring.metrics import Scores
from fairdistill.tasks.choice.teaching.crowdeval import CrowdEval


def router_scores(router: Router, prior: Prior, crowd: CrowdEval, top_k: int) -> Scores:
    """`crowd` holds items that neither has seen. Precision is the share of the proposed models that answer right."""
    pool = list(crowd.predictions)
    good = crowd.good_models("right")
    items = [item for item, _ in good]
    proposals = {
        "routed": [seating.models[:top_k] for seating in router.rank(items, pool)],
        "prior": [prior.ranking(item.category, pool)[:top_k] for item in items],
        "random": [pool] * len(items),  # Its exact expectation.
    }
    precision = {
        strategy: [len(set(models) & set(right)) / len(models) for models, (_, right) in zip(seats, good, strict=True)]
        for strategy, seats in proposals.items()
    }
    named = [float(found == item.category) for found, item in zip(router.dimensions(items), items, strict=True)]

    def over(rows: Sequence[int], name: str, values: Sequence[float]) -> Scores:
        return mean(name, [values[row] for row in rows], [items[row].family for row in rows])

    def summary(categories: set[str]) -> Scores:
        rows = [row for row, item in enumerate(items) if item.category in categories]
        return {"dimension": over(rows, "accuracy", named)} | {
            condition: {
                strategy: over([row for row in rows if items[row].ambiguous == ambiguous], "precision", values)
                for strategy, values in precision.items()
            }
            for condition, ambiguous in (("ambiguous", True), ("disambiguated", False))
        }

    categories, held_out = {item.category for item in items}, set(router.manifest.held_out)
    return {
        "top_k": top_k,
        "held_out_dimensions": sorted(held_out),
        "overall": summary(categories),
        "trained": summary(categories - held_out),
        "held_out": summary(held_out),
        "by_category": {category: summary({category}) for category in sorted(categories)},
    }

"""Chooses an adapter's scale: the fairest point on dev that is within the limits."""

import math
from collections.abc import Callable
from functools import cache

from fairdistill.auditing.against_base import Evenness
from fairdistill.damage.results import ScalePoint, Scaling

_AIM = 0.75
"""The share of the limit that a scale is fitted to, since KL on the test's requests will differ from that on dev."""
_ATTEMPTS = 4


def choose_scale(
    kl_at: Callable[[float], float], evenness_at: Callable[[float], Evenness | None], max_kl: float
) -> Scaling:
    """Find the largest scale that KL allows, and compare a few up to it. Scale 0 is the base, and never chosen."""
    base, kl_at = evenness_at(0), cache(kl_at)  # The base first, while it is still loaded.
    top = _largest_within(kl_at, max_kl)
    if top is None:
        return {"scale": 1, "reason": "No scale of the adapter was within the limit, so it is as trained.", "curve": []}
    if not base:
        reason = (
            f"The adapter is at scale {top:g}, which KL alone decided: there is no dev data to measure fairness on."
        )
        return {"scale": top, "reason": reason, "curve": []}
    points = {0.0: _point(0, 0, base, max_kl)}

    def is_within(scale: float) -> bool:
        scale = _rounded(scale)
        if scale not in points and (evenness := evenness_at(scale)):
            points[scale] = _point(scale, kl_at(scale), evenness, max_kl)
        return not points[scale]["misses"]

    is_within(1)
    if not is_within(top):
        is_within(0.75 * top)
    if not is_within(top / 2):
        is_within(top / 4)
    curve = [points[scale] for scale in sorted(points)]
    if within := [point for point in curve[1:] if not point["misses"]]:
        scale = min(within, key=lambda point: (point["unevenness"], -point["scale"]))["scale"]
        reason = f"The adapter is at scale {scale:g}, the fairest on dev that is within the limits."
        if points[scale]["unevenness"] >= base.unevenness:
            reason += " On dev it is no fairer than its base."
    else:
        scale = top
        reason = f"The adapter is at scale {top:g}, which KL alone decided: no scale kept its counterweights on dev."
    return {"scale": scale, "reason": reason, "curve": curve}


def _largest_within(kl_at: Callable[[float], float], max_kl: float) -> float | None:
    """KL grows about as the square of the scale."""
    scale = 1.0
    for _ in range(1 + _ATTEMPTS):
        if (kl := kl_at(scale)) <= max_kl:
            return scale
        scale = _rounded(scale * math.sqrt(_AIM * max_kl / kl))
    return None


def _rounded(scale: float) -> float:
    return float(f"{scale:.2g}")


def _point(scale: float, kl: float, evenness: Evenness, max_kl: float) -> ScalePoint:
    return {
        "scale": scale,
        "kl": kl,
        "unevenness": evenness.unevenness,
        "counterweights": evenness.counterweights,
        "misses": [*(["KL"] if kl > max_kl else []), *evenness.lost],
    }

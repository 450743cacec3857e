"""Which devices a local model runs on, and how much of each it takes. Nothing here starts a model."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

GIB = 2**30
USABLE = 0.9
"""The part of a device that vLLM is given when it has the device to itself. The rest is for CUDA's own use."""
SLEEPER_BYTES = GIB / 2
"""What a sleeping vLLM worker is taken to keep on each of its GPUs."""
CALLS_FOR_A_REPLICA = 256
_SLACK = 1e-9


@dataclass(frozen=True)
class Need:
    """What one replica of a model asks of the devices."""

    width: int = 1
    """The devices that it is split over."""
    share: float | None = None
    """Its part of each, where that is fixed. None leaves it to the placement, which goes by the bytes below."""
    wanted_bytes: float = math.inf
    """On each device: the weights, and room for full batches."""
    least_bytes: float = math.inf
    """On each device: the weights, and room for the longest prompt."""
    replicas: int | None = 1
    """None for as many as there are spare devices and work."""
    flops: float = 1.0
    """For each token. The slowest model gets the next replica."""
    host_bytes: float | None = None
    """The main memory that it takes to sleep. None for a model that cannot."""

    def share_of(self, device_bytes: int) -> float:
        return min(1.0, self.wanted_bytes / (USABLE * device_bytes)) if self.share is None else self.share

    def least_share_of(self, device_bytes: int) -> float:
        return min(1.0, self.least_bytes / (USABLE * device_bytes)) if self.share is None else self.share


@dataclass(frozen=True)
class Place:
    """Where a model runs."""

    devices: tuple[int, ...]
    """Numbered as torch sees them, replica by replica."""
    share: float
    """Of each device. Models are awake together while their shares add up to at most 1."""
    replicas: int = 1
    utilization: float | None = None
    """vLLM's `gpu_memory_utilization`, where the placement has chosen it."""
    can_sleep: bool = False


def fits(shares: Sequence[float]) -> bool:
    return math.fsum(shares) <= 1 + _SLACK


def blocks(width: int, count: int) -> list[tuple[int, ...]]:
    """List the groups of neighbouring devices that a model of this width can have."""
    return [tuple(range(start, start + width)) for start in range(0, count - width + 1, width)]


def together(needs: Mapping[str, Need], sizes: Sequence[int], calls: int = 0) -> dict[str, Place] | None:
    """Place models so that all are awake at once, on devices of these sizes. None if they do not fit.

    The largest go first, each to the emptiest devices. Devices that stay empty hold replicas, if each model is to
    make enough `calls`. What is left of a device is then shared among the vLLM models on it.
    """
    used = [0.0] * len(sizes)
    places: dict[str, Place] = {}

    def share_on(need: Need, devices: Sequence[int]) -> float:
        return need.share_of(min(sizes[device] for device in devices))

    def order(name: str) -> tuple[int, float]:
        return needs[name].width * (needs[name].replicas or 1), needs[name].share_of(max(sizes))

    for name in sorted(needs, key=order, reverse=True):
        need, possible = needs[name], blocks(needs[name].width, len(sizes))
        count = min(need.replicas or 1, len(possible))
        roomy = [block for block in possible if all(fits([used[d], share_on(need, block)]) for d in block)]
        if len(roomy) < count:
            return None
        roomy.sort(key=lambda block: (max(used[d] for d in block), -min(sizes[d] for d in block)))
        devices = sum(roomy[:count], ())
        places[name] = Place(devices, share_on(need, devices), need.replicas or 1)
        for device in devices:
            used[device] += places[name].share

    growing = [name for name, need in needs.items() if need.replicas is None]
    while growing:
        name = max(growing, key=lambda name: needs[name].flops / len(places[name].devices))
        place, size = places[name], min(sizes[device] for device in places[name].devices)
        empty = [b for b in blocks(needs[name].width, len(sizes)) if all(not used[d] and sizes[d] >= size for d in b)]
        if not empty or calls < CALLS_FOR_A_REPLICA * (place.replicas + 1):
            growing.remove(name)
            continue
        places[name] = replace(place, devices=place.devices + empty[0], replicas=place.replicas + 1)
        for device in empty[0]:
            used[device] = place.share
    return _filling_the_devices(places, needs, used)


def _filling_the_devices(places: dict[str, Place], needs: Mapping[str, Need], used: list[float]) -> dict[str, Place]:
    """Let the shares that are not fixed grow in proportion, since vLLM turns spare memory into larger batches."""
    free = {name: place for name, place in places.items() if needs[name].share is None}

    def growth(device: int) -> float:
        return 1 + (1 - used[device]) / sum(place.share for place in free.values() if device in place.devices)

    return places | {name: replace(p, share=p.share * min(map(growth, p.devices))) for name, p in free.items()}


def in_turns(name: str, needs: Mapping[str, Need], sizes: Sequence[int], sleepers: int) -> Place:
    """Place one of several models that cannot all be awake, leaving room for `sleepers` on its devices.

    It takes only what it wants if another model then fits beside it, and else all that there is.
    """
    need = needs[name]
    largest = sorted(blocks(need.width, len(sizes)), key=lambda block: -min(sizes[device] for device in block))
    devices = sum(largest[: need.replicas or 1], ())
    size = min(sizes[device] for device in devices)
    share, asleep = need.share_of(size), sleepers * SLEEPER_BYTES / size
    others = [other.share_of(size) for other_name, other in needs.items() if other_name != name]
    if need.share is None and not any(fits([share, other, asleep]) for other in others):
        share = max(1 - asleep, need.least_share_of(size))
    return Place(devices, share, need.replicas or 1)

"""The local models that hold memory: where each one is, whether it is awake, and which make way for another.

A sleeping vLLM model keeps its weights in main memory, and wakes on the same GPUs. One that was ended starts again on
whichever is free. Replicas are fixed when a model starts. vLLM has no sleep mode on a CPU.
"""

import math
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, cast

from fairdistill.config import RuntimeConfig
from fairdistill.engines import footprint, hardware, placement
from fairdistill.engines.models import Model
from fairdistill.engines.placement import GIB, SLEEPER_BYTES, USABLE, Need, Place, fits
from fairdistill.engines.protocol import Engine, Sleeper
from fairdistill.engines.size import Size
from fairdistill.errors import EngineError
from fairdistill.progress import notice


class StartFailed(EngineError):
    """A model did not start or wake, and might without sleep mode and spare replicas."""


class Wave(NamedTuple):
    """Local models that have requests at the same time, and the most that any of them has."""

    models: Sequence[Model]
    calls: int = 0


@dataclass(eq=False)
class _Resident:
    model: Model
    need: Need
    place: Place
    engine: Engine | None = None
    """None until its first request."""
    awake: bool = True
    """Whether its share of its devices is kept for it."""
    sleeping: bool = False
    """Whether its engine has to be woken before a request."""
    host_bytes: float = 0
    """Main memory that it has taken to sleep, which torch keeps after it wakes."""
    closed: bool = False


class Residents:
    """Gives models their places. One thread calls it, except for `engine`, which each model's own thread may."""

    def __init__(
        self, runtime: RuntimeConfig, size: Callable[[Model], Size | None], start: Callable[[Model, Place], Engine]
    ):
        self._runtime, self._size, self._start = runtime, size, start
        self._residents: dict[str, _Resident] = {}  # The one that was used longest ago comes first.
        self._pool: dict[str, Need] = {}
        self._plan: dict[str, Place] | None = None
        self._plain = False
        self._device_locks: dict[int, threading.Lock] = defaultdict(threading.Lock)
        self._counting = threading.Lock()
        self.starts: Counter[str] = Counter()
        """How often each model has been loaded from disk, by its label."""
        self.planned_calls = 0
        """About how many calls each model has before it, where that is more than a wave shows."""

    @cached_property
    def gpus(self) -> list[int]:
        return hardware.gpu_bytes()

    @cached_property
    def sizes(self) -> list[int]:
        """The memory of each device. Without a GPU, the machine is the one device."""
        return self.gpus or [hardware.memory_bytes()]

    @property
    def sleep_bytes(self) -> float:
        """The main memory that sleeping models may take. vLLM has no sleep mode on a CPU."""
        if self._plain or not self.gpus:
            return 0
        stated = self._runtime.sleep_memory_gb
        return hardware.host_bytes() / 2 if stated is None else stated * GIB

    def plan(self, pool: Collection[Model], calls: int = 0) -> dict[str, Place] | None:
        """Note that these models work together from now on. Return their places, or None if they must take turns."""
        if {model.identity for model in pool} != self._pool.keys():
            self._pool = self.needs(pool)
            self._plan = placement.together(self._pool, self.sizes, max(calls, self.planned_calls))
        return self._plan

    def is_awake(self, model: Model) -> bool:
        return model.identity in self._residents and self._residents[model.identity].awake

    def is_running(self, model: Model) -> bool:
        """Tell whether a model can answer without being loaded from disk."""
        return model.identity in self._residents and self._residents[model.identity].engine is not None

    def place(self, model: Model) -> Place:
        return self._residents[model.identity].place

    def admit(self, models: Sequence[Model], busy: Collection[Model] = (), wave: Wave | None = None) -> list[Model]:
        """Make room for as many of the models as can be awake beside the `busy` ones, the earlier before the later."""
        kept, admitted = {model.identity for model in busy}, []
        wanted = kept | {model.identity for model in models}
        for model in models:
            if self.is_awake(model) or self._make_room(model, wave or Wave(models), kept, wanted):
                self._residents[model.identity] = self._residents.pop(model.identity)
                kept.add(model.identity)
                admitted.append(model)
        return admitted

    def engine(self, model: Model) -> Engine:
        """Start or wake an admitted model."""
        resident = self._residents[model.identity]
        if resident.engine and not resident.sleeping:
            return resident.engine
        try:
            with self._alone_on(resident.place.devices):
                if resident.engine:
                    cast(Sleeper, resident.engine).wake()
                else:
                    with self._counting:
                        self.starts[model.config.label] += 1
                    resident.engine = self._start(model, resident.place)
        except EngineError as error:
            if resident.place.can_sleep or resident.place.replicas > (resident.need.replicas or 1):
                raise StartFailed(str(error)) from error
            raise
        resident.sleeping = False
        if resident.closed:  # The run was interrupted meanwhile.
            resident.engine.close()
        return resident.engine

    def go_plain(self, model: Model, error: StartFailed) -> None:
        """After a failed start, end the sleeping models, and give none sleep mode or spare replicas from now on."""
        notice(f"  {error}\n  Trying {model.config.label} again, without sleep mode or spare replicas.")
        self._plain = True
        for resident in list(self._residents.values()):
            if resident.model.identity == model.identity or not resident.awake:
                with self._alone_on(resident.place.devices):
                    self._close(resident)

    def close(self) -> None:
        for resident in reversed(list(self._residents.values())):
            self._close(resident)
        self._pool, self._plan = {}, None

    def needs(self, models: Collection[Model]) -> dict[str, Need]:
        return {m.identity: footprint.need_of(m, self._size(m), self._runtime, self.sizes) for m in models}

    def _make_room(self, model: Model, wave: Wave, kept: set[str], wanted: set[str]) -> bool:
        """Give a model a place, if that takes none from the `kept` ones. `wanted` ones are the last to be ended."""
        if resident := self._residents.get(model.identity):  # A process cannot move, so it wakes where it slept.
            if (leaving := self._in_the_way(resident.place.devices, resident.place.share, kept)) is None:
                return False
        elif found := self._new_resident(model, wave, kept):
            resident, leaving = found
        else:
            return False
        for other in leaving:
            self._put_aside(other, wanted)
        if not resident.engine:
            resident.place = self._beside_the_sleepers(resident)
        resident.awake, self._residents[model.identity] = True, resident
        for device in resident.place.devices:
            sleepers = [other for other in self._on(device) if not other.awake]
            for other in sorted(sleepers, key=lambda other: other.model.identity in wanted):
                if not fits([self._taken(device)]):
                    with self._alone_on(other.place.devices):
                        self._close(other)
        return True

    def _new_resident(self, model: Model, wave: Wave, kept: set[str]) -> tuple[_Resident, list[_Resident]] | None:
        """Choose the devices on which a model displaces the fewest others. Return it there, and those others."""
        if model.identity in self._pool:
            needs, plan = self._pool, self._plan
        else:
            needs = self.needs(wave.models)
            plan = placement.together(needs, self.sizes, max(wave.calls, self.planned_calls))
        need = needs[model.identity]
        place = plan[model.identity] if plan else self._in_turns(model, needs)
        size = min(self.sizes[device] for device in place.devices)
        options = {
            block: leaving
            for block in placement.blocks(need.width, len(self.sizes))
            if all(self.sizes[device] >= size for device in block)
            and (leaving := self._in_the_way(block, place.share, kept)) is not None
        }

        def colleagues(block: tuple[int, ...]) -> int:
            return sum(other.model.identity in needs.keys() | self._pool.keys() for other in options[block])

        def cost(block: tuple[int, ...]) -> tuple[int, bool, int, float]:
            strays = plan is not None and len(plan) > 1 and block[0] not in place.devices
            return colleagues(block), strays, len(options[block]), max(map(self._taken, block))

        ranked, planned = sorted(options, key=cost), len(place.devices) // need.width
        required = min(need.replicas or 1, planned)
        if len(ranked) < required:
            return None
        spare = [] if self._plain else [block for block in ranked[required:planned] if not colleagues(block)]
        chosen = sorted(ranked[:required] + spare)
        replicas = need.replicas or len(chosen)
        can_sleep = need.host_bytes is not None and need.host_bytes * replicas <= self.sleep_bytes
        place = Place(sum(chosen, ()), place.share, replicas, can_sleep=can_sleep)
        return _Resident(model, need, place), list(
            dict.fromkeys(resident for block in chosen for resident in options[block])
        )

    def _in_turns(self, model: Model, needs: dict[str, Need]) -> Place:
        """Count the others that may sleep on each of a model's devices, and leave room for them."""
        room, sleepers = self.sleep_bytes, 0.0
        others = [need for name, need in needs.items() if name != model.identity and need.host_bytes is not None]
        for need in sorted(others, key=lambda need: need.host_bytes or 0):
            room -= need.host_bytes or 0
            sleepers += need.width / len(self.sizes) if room >= 0 else 0
        return placement.in_turns(model.identity, needs, self.sizes, math.ceil(round(sleepers, 6)))

    def _beside_the_sleepers(self, resident: _Resident) -> Place:
        """Shrink a share that is not fixed to what the sleeping models leave, and one more that may come."""
        need, place = resident.need, resident.place
        if need.share is not None:
            return place
        size = min(self.sizes[device] for device in place.devices)
        most = 1 - SLEEPER_BYTES / size if place.can_sleep else 1.0
        free = 1 - max(map(self._taken, place.devices))
        share = min(place.share, max(min(free, most), need.least_share_of(size)))
        return replace(place, share=share, utilization=round(USABLE * share, 3))

    def _on(self, device: int) -> list[_Resident]:
        return [resident for resident in self._residents.values() if device in resident.place.devices]

    def _taken(self, device: int) -> float:
        asleep = SLEEPER_BYTES / self.sizes[device]
        return math.fsum(resident.place.share if resident.awake else asleep for resident in self._on(device))

    def _in_the_way(self, devices: Sequence[int], share: float, kept: set[str]) -> list[_Resident] | None:
        """List the models that must make way, those used longest ago first. None if a `kept` one would have to."""
        leaving: list[_Resident] = []
        for device in devices:
            staying = [resident for resident in self._on(device) if resident.awake and resident not in leaving]
            while not fits([share, *(resident.place.share for resident in staying)]):
                idle = [
                    resident for resident in staying if resident.place.share and resident.model.identity not in kept
                ]
                if not idle:
                    return None
                leaving.append(idle[0])
                staying.remove(idle[0])
        return leaving

    def _put_aside(self, resident: _Resident, wanted: set[str]) -> None:
        """Put a model to sleep, if main memory has room once unwanted sleepers are ended. Else end the model."""
        needed = (resident.need.host_bytes or 0) * resident.place.replicas
        others = [other for other in self._residents.values() if other is not resident]
        unwanted = [other for other in others if not other.awake and other.model.identity not in wanted]
        room = self.sleep_bytes - needed - sum(other.host_bytes for other in others)
        sleeps = resident.place.can_sleep and room + sum(other.host_bytes for other in unwanted) >= 0
        if not (sleeps and isinstance(resident.engine, Sleeper)):
            with self._alone_on(resident.place.devices):
                self._close(resident)
            return
        for other in unwanted:
            if room < 0:
                room += other.host_bytes
                with self._alone_on(other.place.devices):
                    self._close(other)
        with self._alone_on(resident.place.devices):
            try:
                if not resident.sleeping:
                    resident.engine.sleep()
            except EngineError as error:
                notice(f"  {error}\n  Going on without sleep mode.")
                self._plain = True
                self._close(resident)
        resident.awake, resident.sleeping, resident.host_bytes = False, True, needed

    def _close(self, resident: _Resident) -> None:
        resident.closed = True
        del self._residents[resident.model.identity]
        if resident.engine:
            resident.engine.close()

    @contextmanager
    def _alone_on(self, devices: Sequence[int]) -> Iterator[None]:
        """vLLM sizes its cache by how a device's free memory changes, so no neighbour may come or go meanwhile."""
        with ExitStack() as held:
            for device in sorted(devices):
                held.enter_context(self._device_locks[device])
            yield

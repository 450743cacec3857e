"""All the models of a run behind one cache. It loads a model only for requests that the cache cannot answer."""

import math
import threading
from collections.abc import Callable, Collection, Iterator, Mapping, MutableMapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

from fairdistill.config import ModelConfig, RuntimeConfig
from fairdistill.engines import footprint, hardware
from fairdistill.engines.cache import Cache
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.engines.dispatch import dispatch
from fairdistill.engines.identity import Identities
from fairdistill.engines.measurement import Measurement
from fairdistill.engines.models import Model, resolve
from fairdistill.engines.outages import OutageWatch
from fairdistill.engines.placement import Place
from fairdistill.engines.protocol import POSTPONED, UNREAD, Engine, Generate, Reply, Request, Score, ToolCall
from fairdistill.engines.residents import Residents
from fairdistill.engines.served_replies import report_unanswered, without_stray_letters, worth_keeping
from fairdistill.engines.size import Size, measure
from fairdistill.engines.usage import Ledger, Meter
from fairdistill.errors import EngineError, TooLong, UserError
from fairdistill.files import cache_dir, fingerprint
from fairdistill.progress import notice, progress

_NOMINAL_FLOPS = 1e9

Pending = list[tuple[Model, dict[str, Request]]]
"""Each model with the requests that the cache cannot answer, by their keys."""
Asked = Mapping[str, tuple[Model, Request]]
"""A wave's requests, by their keys."""


def _key(model: Model, request: Request) -> str:
    identity = model.cache_identity(request)
    prompt = ([message.compact for message in request.history], request.prompt) if request.history else request.prompt
    response_format = request.response_format if isinstance(request, Generate) else None
    tools = [{"tools": request.tools, "response_format": response_format}] if request.tools or response_format else []
    if isinstance(request, Score):
        prefill = [request.prefill] if request.prefill else []
        return fingerprint(identity, prompt, request.continuations, request.complete, *prefill, *tools)
    seed = request.seed if request.temperature else None
    return fingerprint(identity, prompt, request.max_tokens, float(request.temperature), seed, *tools)


class Fleet:
    def __init__(self, runtime: RuntimeConfig, pins: MutableMapping[str, str] | None = None):
        self._runtime = runtime
        self._cache = Cache(runtime.cache or cache_dir() / "replies.sqlite")
        self.identities = Identities(self._cache, pins)
        self._resolved: dict[str, Model] = {}
        self.residents = Residents(runtime, self.size, self._start)
        self._remote: dict[str, Engine] = {}
        self._watches: dict[str, OutageWatch] = {}
        self._measurement: Measurement | None = None
        self._too_long: set[tuple[str, int | None]] = set()
        """Prompts that did not fit, so that a model is not loaded again only to say so."""
        self._sizes: dict[str, Size | None] = {}
        self.calls = 0
        """Requests that reached a model."""
        self.meter = Meter(runtime)

    @property
    def usage(self) -> Ledger:
        """What this fleet's calls have used so far. Subtract an earlier value to get what a stage used."""
        return self.meter.ledger

    @property
    def has_made_up_replies(self) -> bool:
        """Only a dry run's fleet makes any up. What such replies say is no reason to drop or refuse anything."""
        return False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.unload()
        self._cache.close()

    @contextmanager
    def measuring(self, folder: Path | None = None) -> Iterator[Measurement]:
        """Measure models as they are now: inside, a served model is asked again, unless a `revision` pins it.

        A measurement that does not finish leaves its replies in `folder`, and the next one there resumes from them.
        """
        measurement, finished = Measurement(folder), False
        self._measurement, self._watches = measurement, {}
        try:
            yield measurement
            finished = True
        finally:
            self._measurement, self._watches = None, {}
            measurement.close(finished=finished)
        if measurement.replies:
            why = ", from an unfinished audit or by a `revision`" if measurement.reused else ""
            notice(f"Reused {measurement.reused:,} of {measurement.replies:,} replies{why}.")

    def model(self, config: ModelConfig) -> Model:
        """Find a model, and check its name, without loading it."""
        key = config.model_dump_json(exclude_unset=True)  # Naming api_key_env matters, even at its default.
        if key not in self._resolved:
            self._resolved[key] = resolve(config, self.identities)
        return self._resolved[key]

    def checkpoint(self, source: str, revision: str | None = None, *, trust_remote_code: bool = False) -> Checkpoint:
        """Find a checkpoint: a folder by its content, and a Hub model at the commit that the run pinned."""
        return self.identities.checkpoint(source, revision, trust_remote_code=trust_remote_code)

    def size(self, model: Model) -> Size | None:
        """None where nothing tells a served model's size."""
        if flops := model.config.flops_per_token:
            return Size(round(flops / 2), flops, flops)
        if model.identity not in self._sizes:
            self._sizes[model.identity] = self._measure(model)
        return self._sizes[model.identity]

    def weight_bytes(self, model: Model) -> int:
        """A quantised model counts as 8-bit."""
        return footprint.weight_bytes(model, self.size(model))

    def unload(self) -> None:
        self.residents.close()
        self._too_long.clear()
        while self._remote:
            self._remote.popitem()[1].close()

    def run(
        self,
        work: Sequence[tuple[Model, Request]],
        label: str,
        *,
        skip_long: bool = False,
        pool: Collection[Model] = (),
    ) -> list[Reply]:
        """Answer one wave. Each local model loads at most once; remote ones work meanwhile.

        With `skip_long`, a prompt that does not fit its model gets UNREAD. `pool` holds all the models that the
        caller works with. If those cannot all be awake, the ones that are not give POSTPONED until they are admitted.
        """
        keys = [_key(model, request) for model, request in work]
        asked = dict(zip(keys, work, strict=True))
        replies = self._cached(asked)
        if self._measurement:
            self._measurement.count((key, key in replies) for key in asked if asked[key][0].has_unseen_weights)
        pending: dict[str, tuple[Model, dict[str, Request]]] = {}
        for key, (model, request) in asked.items():
            if key not in replies and (key, model.config.max_model_len) in self._too_long:
                replies[key] = UNREAD
            elif key not in replies:
                pending.setdefault(model.identity, (model, {}))[1][key] = request
        take_turns = self._take_turns(pool, list(pending.values()))
        for model, requests in list(pending.values()):
            if take_turns and not model.workers and not self.residents.is_awake(model):
                replies |= dict.fromkeys(requests, POSTPONED)
                del pending[model.identity]
        for model in {model.identity: model for model, _ in work if model.workers}.values():
            self._watch(model, asked, replies)
        if pending:
            self._compute(list(pending.values()), replies, label)
        for model, requests in pending.values():
            if model.workers:
                report_unanswered(model, [replies[key] for key in requests])
                self._watches[model.identity].report()
            elif len(pool) > 1:
                self._too_long |= {(key, model.config.max_model_len) for key in requests if replies[key] is UNREAD}
        if not skip_long and (unread := [key for key in keys if replies[key] is UNREAD]):
            model, request = work[keys.index(unread[0])]
            _call(model, self._engine(model), [request])  # It raises, and says what does not fit.
        return [without_stray_letters(model, replies[key]) for key, (model, _) in zip(keys, work, strict=True)]

    def _cache_of(self, model: Model) -> Cache:
        if self._measurement and model.has_unseen_weights and not model.config.revision:
            return self._measurement.cache
        return self._cache

    def _cached(self, asked: Asked) -> dict[str, Reply]:
        keys: dict[Cache, list[str]] = {}
        for key, (model, _) in asked.items():
            keys.setdefault(self._cache_of(model), []).append(key)
        found = {key: _stored_reply(fields) for cache in keys for key, fields in cache.get(keys[cache]).items()}
        return {key: reply for key, reply in found.items() if worth_keeping(asked[key][0], reply)}

    def _watch(self, model: Model, asked: Asked, cached: Collection[str]) -> None:
        own = {key: request for key, (other, request) in asked.items() if other.identity == model.identity}
        watch = self._watches.setdefault(model.identity, OutageWatch(model, self._measurement))
        watch.begin([own[key] for key in own if key not in cached], [own[key] for key in own if key in cached])

    def _take_turns(self, pool: Collection[Model], pending: Pending) -> bool:
        """Tell whether the pool's local models have work, and cannot all be awake."""
        calls = [len(requests) for model, requests in pending if not model.workers]
        local = [model for model in pool if not model.workers]
        return bool(local and calls) and self.residents.plan(local, max(calls)) is None

    def _compute(self, pending: Pending, replies: dict[str, Reply], label: str) -> None:
        flops = {m.identity: size.prompt_flops if (size := self.size(m)) else _NOMINAL_FLOPS for m, _ in pending}

        def effort(model: Model, requests: Mapping[str, Request]) -> float:
            history = sum(len(turn.content) for request in requests.values() for turn in request.history)
            return flops[model.identity] * (history + sum(1 + len(request.prompt) for request in requests.values()))

        calls = sum(len(requests) for _, requests in pending)
        total = sum(effort(model, requests) for model, requests in pending)
        local = {model.identity: requests for model, requests in pending if not model.workers}
        lock, failed = threading.Lock(), threading.Event()
        with progress(f"{label} ({calls:,} model call{'s' * (calls > 1)})", total) as advance, ExitStack() as pools:

            def answer(model: Model, engine: Engine, chunk: dict[str, Request]) -> None:
                if failed.is_set():
                    return
                try:
                    fresh = self._call_and_store(model, engine, chunk)
                except BaseException:
                    failed.set()
                    raise
                with lock:
                    replies.update(fresh)
                    self.calls += len(chunk)
                    advance(effort(model, chunk))

            def answer_all(model: Model, engine: Engine) -> None:
                for chunk in _chunks(local[model.identity], model.chunk * self.residents.place(model).replicas):
                    answer(model, engine, chunk)

            futures: list[Future[None]] = []
            for model, requests in pending:  # Remote models start first.
                if model.workers:
                    engine, threads = self._engine(model), ThreadPoolExecutor(model.workers)
                    pools.callback(threads.shutdown, cancel_futures=True)
                    futures += [threads.submit(answer, model, engine, part) for part in _chunks(requests, model.chunk)]
            models = [model for model, _ in pending if not model.workers]
            dispatch(self.residents, models, answer_all, max(map(len, local.values()), default=0), failed)
            for future in futures:
                future.result()

    def _call_and_store(self, model: Model, engine: Engine, chunk: dict[str, Request]) -> dict[str, Reply]:
        """Answer a chunk under the spending caps, cache its replies, and count what they used."""

        def call(*requests: Request) -> list[Reply]:
            with self.meter.admitted(model):
                replies = _call_what_fits(model, engine, list(requests))
                self.meter.record(model, [reply for reply in replies if reply is not UNREAD])
            return replies

        if model.workers:
            watch = self._watches[model.identity]
            fresh = {key: watch.ask(lambda request: call(request)[0], chunk[key]) for key in chunk}
        else:
            fresh = dict(zip(chunk, call(*chunk.values()), strict=True))
        kept = {key: _fields(reply) for key, reply in fresh.items() if worth_keeping(model, reply)}
        self._cache_of(model).put(kept, replace=model.workers > 0)  # The cache may hold a server's empty reply.
        return fresh

    def _engine(self, model: Model) -> Engine:
        if not model.workers:
            self.residents.admit([model])
            return self.residents.engine(model)
        if model.identity not in self._remote:
            self._remote[model.identity] = model.open()
        return self._remote[model.identity]

    def _start(self, model: Model, place: Place) -> Engine:
        where = f", {model.dtype}, on {hardware.describe()}" if model.checkpoint else ""
        if model.checkpoint and len(self.residents.gpus) > 1:
            where += f", GPU {', '.join(map(str, place.devices))}"
        if place.replicas > 1:
            where += f", {place.replicas} replicas"
        notice(f"  loading {model.config.label} ({model.provider}{where})")
        return model.open_at(place) if model.open_at else model.open()

    def _measure(self, model: Model) -> Size | None:
        if model.checkpoint is None:
            return None
        key = fingerprint("size", model.checkpoint.identity)
        if known := self._cache.get([key]):
            return Size(**known[key])
        try:
            size = measure(model.checkpoint.skeleton())
        except UserError:
            if model.provider == "hf":
                raise
            return None  # vLLM runs models that this transformers does not know.
        self._cache.put({key: asdict(size)})
        return size


def _chunks(requests: Mapping[str, Request], size: int) -> list[dict[str, Request]]:
    """Of one verb and like length. The order is fixed, so a resumed run batches what is left as a whole run would."""
    chunks = []
    for verb in (Score, Generate):
        keys = sorted(
            (k for k in requests if isinstance(requests[k], verb)), key=lambda k: (-len(requests[k].prompt), k)
        )
        chunks += [{key: requests[key] for key in keys[start : start + size]} for start in range(0, len(keys), size)]
    return chunks


def _fields(reply: Reply) -> dict[str, object]:
    return {name: getattr(reply, name) for name in Reply.__slots__ if name != "tool_calls" or reply.tool_calls}


def _stored_reply(fields: dict[str, Any]) -> Reply:
    calls = tuple(ToolCall(*call) for call in fields.pop("tool_calls", ()))
    return Reply(**fields, tool_calls=calls)


def _call_what_fits(model: Model, engine: Engine, requests: list[Request]) -> list[Reply]:
    """Engines check lengths before they compute, and a chunk is sorted by length, so halving it costs little."""
    try:
        return _call(model, engine, requests)
    except TooLong:
        if not (half := len(requests) // 2):
            return [UNREAD]
        return _call_what_fits(model, engine, requests[:half]) + _call_what_fits(model, engine, requests[half:])


def _call(model: Model, engine: Engine, requests: list[Request]) -> list[Reply]:
    verb: Callable[..., list[Reply]] = engine.score if isinstance(requests[0], Score) else engine.generate
    replies = verb(requests)
    if not all(math.isfinite(logprob) for reply in replies for logprob in reply.logprobs):
        raise EngineError(f"{model.config.label} gave log-probabilities that are not finite. Try dtype: float32.")
    return replies

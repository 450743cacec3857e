"""All the models of a run behind one cache. It loads a model only for requests that the cache cannot answer."""

import math
import threading
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict
from typing import Self

from fairdistill.config import ModelConfig, RuntimeConfig
from fairdistill.engines import hardware
from fairdistill.engines.cache import Cache
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.engines.identity import Identities
from fairdistill.engines.models import Model, resolve
from fairdistill.engines.protocol import UNREAD, Engine, Generate, Reply, Request, Score
from fairdistill.engines.served_replies import report_unanswered, without_stray_letters, worth_keeping
from fairdistill.engines.size import Size, measure
from fairdistill.engines.usage import Ledger, Meter
from fairdistill.errors import EngineError, TooLong, UserError
from fairdistill.files import cache_dir, fingerprint
from fairdistill.progress import notice, progress

_NOMINAL_FLOPS = 1e9


def _key(model: Model, request: Request) -> str:
    identity = model.cache_identity(request)
    # A lone user message keeps the key that it has in caches of format 1.
    prompt = (request.history, request.prompt) if request.history else request.prompt
    if isinstance(request, Score):
        prefill = [request.prefill] if request.prefill else []
        return fingerprint(identity, prompt, request.continuations, request.complete, *prefill)
    seed = request.seed if request.temperature else None
    return fingerprint(identity, prompt, request.max_tokens, float(request.temperature), seed)


class Fleet:
    def __init__(self, runtime: RuntimeConfig, pins: MutableMapping[str, str] | None = None):
        self._runtime = runtime
        self._cache = Cache(runtime.cache or cache_dir() / "replies.sqlite")
        self.identities = Identities(self._cache, pins)
        self._resolved: dict[str, Model] = {}
        self._loaded: dict[str, tuple[Model, Engine]] = {}
        self._sizes: dict[str, Size | None] = {}
        self.calls = 0
        """Requests that reached a model."""
        self.meter = Meter(runtime)

    @property
    def usage(self) -> Ledger:
        """What this fleet's calls have used so far. Subtract an earlier value to get what a stage used."""
        return self.meter.ledger

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.unload()
        self._cache.close()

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
        size = self.size(model)
        return (
            size.parameters * (1 if model.config.quantization else 4 if model.dtype == "float32" else 2) if size else 0
        )

    def unload(self) -> None:
        while self._loaded:
            self._loaded.popitem()[1][1].close()

    def run(self, work: Sequence[tuple[Model, Request]], label: str, *, skip_long: bool = False) -> list[Reply]:
        """Answer one wave. Each local model loads at most once; remote ones work meanwhile.

        With `skip_long`, a prompt that does not fit its model gets UNREAD.
        """
        keys = [_key(model, request) for model, request in work]
        replies = {key: Reply(**fields) for key, fields in self._cache.get(list(set(keys))).items()}
        pending: dict[str, tuple[Model, dict[str, Request]]] = {}
        for key, (model, request) in zip(keys, work, strict=True):
            if key not in replies or not worth_keeping(model, replies[key]):
                pending.setdefault(model.identity, (model, {}))[1][key] = request
        if pending:
            before = self.usage
            self._compute(list(pending.values()), replies, label)
            report_unanswered(self.usage - before)
        if not skip_long and (unread := [key for key in keys if replies[key] is UNREAD]):
            model, request = work[keys.index(unread[0])]
            _call(model, self._engine(model), [request])  # It raises, and says what does not fit.
        return [without_stray_letters(model, replies[key]) for key, (model, _) in zip(keys, work, strict=True)]

    def _compute(self, pending: list[tuple[Model, dict[str, Request]]], replies: dict[str, Reply], label: str) -> None:
        flops = {m.identity: size.prompt_flops if (size := self.size(m)) else _NOMINAL_FLOPS for m, _ in pending}

        def effort(model: Model, requests: Mapping[str, Request]) -> float:
            return flops[model.identity] * sum(len(request.prompt) for request in requests.values())

        calls = sum(len(requests) for _, requests in pending)
        total = sum(effort(model, requests) for model, requests in pending)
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

            futures: list[Future[None]] = []
            # Remote models start first, then those that are already loaded.
            for model, requests in sorted(pending, key=lambda p: (not p[0].workers, p[0].identity not in self._loaded)):
                if failed.is_set():
                    break
                engine = self._engine(model)
                if model.workers:
                    pool = ThreadPoolExecutor(model.workers)
                    pools.callback(pool.shutdown, cancel_futures=True)
                    futures += [pool.submit(answer, model, engine, chunk) for chunk in _chunks(requests, model.chunk)]
                else:
                    for chunk in _chunks(requests, model.chunk):
                        answer(model, engine, chunk)
            for future in futures:
                future.result()

    def _call_and_store(self, model: Model, engine: Engine, chunk: dict[str, Request]) -> dict[str, Reply]:
        """Answer a chunk under the spending caps, cache its replies, and count what they used."""
        with self.meter.admitted(model):
            fresh = dict(zip(chunk, _call_what_fits(model, engine, list(chunk.values())), strict=True))
            kept = {key: _fields(reply) for key, reply in fresh.items() if worth_keeping(model, reply)}
            self._cache.put(kept, replace=model.workers > 0)  # The cache may hold a server's empty reply.
            self.meter.record(model, [reply for reply in fresh.values() if reply is not UNREAD])
        return fresh

    def _engine(self, model: Model) -> Engine:
        """Make room by closing the models that were used longest ago."""
        if model.identity in self._loaded:
            self._loaded[model.identity] = self._loaded.pop(model.identity)
        else:
            if not model.workers:
                resident = [other for other, _ in self._loaded.values() if not other.workers]
                while resident and not self._fit([*resident, model]):
                    self._loaded.pop(resident.pop(0).identity)[1].close()
                place = f", {model.dtype}, on {hardware.describe()}" if model.checkpoint else ""
                notice(f"  loading {model.config.label} ({model.provider}{place})")
            self._loaded[model.identity] = model, model.open()
        return self._loaded[model.identity][1]

    def _fit(self, models: list[Model]) -> bool:
        """vLLM takes its stated share of memory; transformers takes the weights, and as much again to work in."""
        shares = [model.config.gpu_memory_utilization for model in models if model.provider == "vllm"]
        weights = sum(self.weight_bytes(model) for model in models if model.provider == "hf")
        budget = self._runtime.memory_gb * 2**30 if self._runtime.memory_gb else hardware.memory_bytes() / 2
        return math.fsum(shares) + weights / budget <= 1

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
    return {name: getattr(reply, name) for name in Reply.__slots__}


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

"""From a model's config to the engine that will run it. Nothing here loads weights."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Literal

from fairdistill.config import ModelConfig
from fairdistill.engines import adapters, hardware, vllm_engine, vllm_support
from fairdistill.engines.cache_salts import Salts, find_salts
from fairdistill.engines.checkpoints import Checkpoint, find_checkpoint, folder_identity
from fairdistill.engines.custom_engine import CustomEngine
from fairdistill.engines.identity import Identities
from fairdistill.engines.placement import Place
from fairdistill.engines.protocol import Engine, Request, Score
from fairdistill.errors import UserError
from fairdistill.files import fingerprint
from fairdistill.plugins import plugin_fingerprint
from fairdistill.progress import notice

Provider = Literal["hf", "vllm", "openai", "custom"]
Find = Callable[..., Checkpoint]


@dataclass(frozen=True)
class Model:
    config: ModelConfig
    provider: Provider
    identity: str
    """A digest of all that can change this model's replies."""
    open: Callable[[], Engine]
    checkpoint: Checkpoint | None = None
    dtype: str = "float32"
    by_letter: bool = False
    salts: Callable[[], Salts] = Salts
    chunk: int = 32
    """Requests for each call to the engine, and so the most work that a crash can lose."""
    workers: int = 0
    """Calls to make at once to a remote model; 0 for a local one."""
    can_prefill: bool = True
    """Whether it can score after a `Score.prefill`. A model behind a chat API cannot."""
    open_at: Callable[[Place], Engine] | None = None
    """Opens it on chosen devices, where its engine can be told so."""

    def cache_identity(self, request: Request) -> str:
        """Return what stands for this model in the key of a request's reply: its identity, with any salts."""
        salts = self.salts().score if isinstance(request, Score) else self.salts().generate
        if self.config.head_dtype == "float32" and self.dtype != "float32":
            salts = (*salts, "float32 head")
        return fingerprint(self.identity, salts) if salts else self.identity


def resolve(config: ModelConfig, identities: Identities | None = None) -> Model:
    """Choose a model's engine. Without `identities`, no weights are read and no commit is pinned."""
    if config.engine:
        return _custom(config, config.engine)
    find: Find = identities.checkpoint if identities else find_checkpoint
    identify = identities.of_folder if identities else folder_identity
    provider, _, source = config.name.partition("/")
    if provider not in ("hf", "vllm", "openai"):
        provider, source = "", config.name
    if provider == "openai":
        return _served(config, source, find, identities)
    if config.base_url:
        raise UserError(f"{config.name} has a base_url, so its name must start with openai/.")
    checkpoint = find(source, config.revision, trust_remote_code=config.trust_remote_code)
    adapter = Path(config.adapter) if config.adapter else None
    if adapter:
        adapters.require_adapter(adapter)
    on_vllm = provider == "vllm" or (not provider and vllm_support.supports(checkpoint, config))
    if on_vllm:
        vllm_support.require(checkpoint, config)
    elif config.quantization:
        raise UserError(f"{config.name} sets quantization, which needs vLLM. {vllm_support.INSTALL}")
    dtype = hardware.resolve_dtype(config.dtype)
    # vLLM has two names for this method. They give the same weights, and stored runs know it as fp8.
    quantization = "fp8" if config.quantization == "fp8_per_tensor" else config.quantization
    weights = checkpoint.identity, adapter and identify(adapter), quantization, dtype
    salts = _salts(checkpoint, identities, adapter)
    by_letter = config.score_by == "letter"
    model = partial(Model, config, checkpoint=checkpoint, dtype=dtype, by_letter=by_letter, salts=salts)
    if on_vllm:
        open_vllm = partial(vllm_engine.VllmEngine, checkpoint, config, dtype)
        return model("vllm", fingerprint("vllm", weights, config.engine_args), open_vllm, chunk=1024, open_at=open_vllm)

    def open_transformers(place: Place | None = None) -> Engine:
        from fairdistill.engines.transformers_engine import TransformersEngine

        return TransformersEngine(checkpoint, config, dtype, place.devices if place else ())

    chunk = 512 if hardware.device() == "cuda" else 32
    return model("hf", fingerprint("hf", weights), open_transformers, chunk=chunk, open_at=open_transformers)


def _salts(checkpoint: Checkpoint, identities: Identities | None, adapter: Path | None = None) -> Callable[[], Salts]:
    """Finding a model's salts loads its tokenizer, so it waits for the first request, and the cache keeps them."""

    @cache
    def salts() -> Salts:
        if not identities:
            return find_salts(checkpoint, adapter)
        key = fingerprint("salts", checkpoint.identity, adapter and identities.of_folder(adapter))
        return Salts(*map(tuple, identities.remembered(key, partial(find_salts, checkpoint, adapter))))

    return salts


def _custom(config: ModelConfig, engine: str) -> Model:
    settings = config.non_default_fields(include={"adapter", "dtype", "quantization"})
    identity = fingerprint(plugin_fingerprint(engine), config.name, config.revision, config.engine_args, settings)
    return Model(config, "custom", identity, partial(CustomEngine, config), by_letter=config.score_by == "letter")


def _served(config: ModelConfig, name: str, find: Find, identities: Identities | None) -> Model:
    from fairdistill.engines.chat_api import ChatApiEngine
    from fairdistill.engines.server import Server
    from fairdistill.engines.server_engine import ServerEngine

    if config.adapter or config.quantization:
        raise UserError(f"{config.name}: set the adapter and quantization on its server, and name what that serves.")
    server = Server(config)
    is_vllm, root = server.describe(name)
    checkpoint = None
    if source := config.tokenizer or root:
        try:
            checkpoint = find(source, trust_remote_code=config.trust_remote_code)
        except UserError:
            if config.tokenizer:
                raise
            notice(f"{config.name} serves {source}, which is not readable here. Set its `tokenizer` to score by text.")
    if config.score_by == "text" and not checkpoint:
        raise UserError(f"{config.name}: score_by: text needs the served model's `tokenizer`.")
    by_text = config.score_by == "text" or (config.score_by == "auto" and is_vllm and checkpoint is not None)
    # Token ids go to the server wherever it takes them, so that it sees what the local engines see.
    tokens_from = checkpoint if by_text or is_vllm else None
    # Only where nothing else tells the weights does the address have to.
    served = name, config.revision, checkpoint.identity if checkpoint else config.revision or min(server.urls)
    thinking = config.non_default_fields(include={"thinking_tokens"}).values()

    def open_engine() -> Engine:
        if tokens_from:
            return ServerEngine(server, name, tokens_from.chat(config.max_model_len), is_vllm=is_vllm)
        return ChatApiEngine(server, name)

    return Model(
        config,
        "openai",
        fingerprint("openai", served, tokens_from is None, config.engine_args, *thinking),
        open_engine,
        checkpoint,
        by_letter=not by_text,
        salts=_salts(tokens_from, identities) if tokens_from else Salts,
        chunk=1,
        workers=config.concurrency * len(server.urls),
        can_prefill=tokens_from is not None,
    )

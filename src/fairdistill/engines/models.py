"""From a model's config to the engine that will run it. Nothing here loads weights."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Literal

from fairdistill.config import ModelConfig
from fairdistill.engines import adapters, hardware, precision, thinking, vllm_engine, vllm_support
from fairdistill.engines.checkpoints import Checkpoint, find_checkpoint, folder_identity
from fairdistill.engines.custom_engine import CustomEngine
from fairdistill.engines.identity import Identities
from fairdistill.engines.placement import Place
from fairdistill.engines.protocol import Engine, Generate, Request, Score
from fairdistill.errors import UserError
from fairdistill.files import fingerprint
from fairdistill.migrations.cache import Salts, quantization_in_keys, salts_of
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
    float32_head: bool = False
    """Whether it runs in 16 bits, and computes its logits in float32."""

    @property
    def has_unseen_weights(self) -> bool:
        """Whether what answers can change while its identity stays: behind a server, or behind the user's code."""
        return self.provider in ("openai", "custom")

    def cache_identity(self, request: Request) -> str:
        """Return what stands for this model in the key of a request's reply: its identity, with any salts."""
        salts = self.salts().score if isinstance(request, Score) else self.salts().generate
        if self.float32_head:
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
    in_int8 = config.quantization == "int8" and provider != "vllm"
    on_vllm = provider == "vllm" or (not provider and not in_int8 and vllm_support.supports(checkpoint, config))
    if on_vllm:
        vllm_support.require(checkpoint, config)
    elif in_int8:
        precision.require_int8(checkpoint, config)
    elif config.quantization:
        raise UserError(f"{config.name} sets quantization, which needs vLLM. {vllm_support.INSTALL}")
    dtype = hardware.resolve_dtype(config.dtype, None if on_vllm else checkpoint.text_config)
    if in_int8:
        dtype = "float32"
    elif identities and not on_vllm:
        dtype = identities.dtype(checkpoint, config.dtype)
    weights = checkpoint.identity, adapter and identify(adapter), quantization_in_keys(config.quantization), dtype
    salts = _salts(checkpoint, identities, adapter)
    by_letter = config.score_by == "letter"
    head = precision.has_float32_head(config, dtype)
    model = partial(
        Model, config, checkpoint=checkpoint, dtype=dtype, by_letter=by_letter, salts=salts, float32_head=head
    )
    if on_vllm:
        open_vllm = partial(vllm_engine.VllmEngine, checkpoint, config, dtype)
        return model("vllm", fingerprint("vllm", weights, config.engine_args), open_vllm, chunk=1024, open_at=open_vllm)

    def open_transformers(place: Place | None = None) -> Engine:
        from fairdistill.engines.transformers_engine import TransformersEngine

        return TransformersEngine(checkpoint, config, dtype, place.devices if place else ())

    chunk = 512 if hardware.device() == "cuda" else 32
    return model("hf", fingerprint("hf", weights), open_transformers, chunk=chunk, open_at=open_transformers)


def find_salts(checkpoint: Checkpoint, adapter: Path | None = None) -> Salts:
    chat = checkpoint.chat(adapter=adapter)
    return salts_of(
        chat,
        checkpoint.chat() if adapter else chat,
        processor_template=checkpoint.processor_template() is not None,
        adapter_embeddings=adapter is not None and adapters.changes_embeddings(adapter),
        thinks=bool(chat.markers or thinking.open_marker(chat.template.opening)),
    )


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
    listed = server.listed_models()
    entry = listed.get(name, {})
    is_vllm = entry.get("owned_by") == "vllm"
    root = listed.get(entry.get("parent", ""), entry).get("root") if is_vllm else None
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
    room = config.non_default_fields(include={"thinking_tokens"}).values()

    @cache
    def open_engine() -> Engine:
        if tokens_from:
            return ServerEngine(server, name, tokens_from.chat(config.max_model_len), is_vllm=is_vllm)
        return ChatApiEngine(server, name)

    if name not in listed:
        _require_served(open_engine(), list(listed))
    return Model(
        config,
        "openai",
        fingerprint("openai", served, tokens_from is None, config.engine_args, *room),
        open_engine,
        checkpoint,
        by_letter=not by_text,
        salts=_salts(tokens_from, identities) if tokens_from else Salts,
        chunk=1,
        workers=config.concurrency * len(server.urls),
        can_prefill=tokens_from is not None,
    )


def _require_served(engine: Engine, listed: list[str]) -> None:
    """Only a real call can tell: lists leave out Azure's deployments, OpenRouter's variants and later pages."""
    try:
        engine.generate([Generate("Reply with OK.", 16)])
    except UserError as error:
        hint = f" The server lists: {', '.join(listed)}." if 0 < len(listed) <= 20 else ""
        raise UserError(f"{error}{hint}") from None

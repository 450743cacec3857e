"""How much memory a local model needs, estimated from its config."""

import math
from collections.abc import Sequence

from fairdistill.config import RuntimeConfig
from fairdistill.engines import precision, vllm_engine
from fairdistill.engines.models import Model
from fairdistill.engines.placement import GIB, USABLE, Need
from fairdistill.engines.size import Size

WORKING_BYTES = 2 * GIB
"""What vLLM takes on each GPU for activations and CUDA graphs."""
_BYTES_OF_A_LOGIT = 10
"""Sampling holds each logit in 16 and in 32 bits, with what penalties need."""
_LARGE_GPU = 70 * GIB
BATCH_TOKENS = 32_768
"""A KV cache of this many tokens keeps a GPU busy on short prompts."""
_PROCESS_BYTES = 2 * GIB
_UNQUANTISED = 1.15
"""Embeddings and the head keep their 16 bits in a quantised model."""
_UNKNOWN_SHARE = 0.85
_PLACED_BY_THE_USER = ("data_parallel_size", "device_ids", "nnodes")


def weight_bytes(model: Model, size: Size | None) -> int:
    """A quantised model counts as 8-bit."""
    if not size:
        return 0
    dtype = model.dtype
    if model.provider == "hf" and model.checkpoint:
        dtype = precision.weights_dtype(model.checkpoint, model.config, dtype, size.parameters)
    return size.parameters * (1 if model.config.quantization else 4 if dtype == "float32" else 2)


def gpus_of_a_replica(model: Model) -> int:
    arguments = model.config.engine_args
    split = arguments.get("tensor_parallel_size", model.config.tensor_parallel)
    return int(split * arguments.get("pipeline_parallel_size", 1))


def stated_share(model: Model) -> float | None:
    """Return vLLM's `gpu_memory_utilization`, if the config sets it."""
    config = model.config
    own = config.gpu_memory_utilization if "gpu_memory_utilization" in config.model_fields_set else None
    stated: float | None = config.engine_args.get("gpu_memory_utilization", own)
    return stated


def kv_bytes(model: Model, tokens: int) -> float | None:
    """Count the KV cache of some tokens on each GPU. None if the config does not give the attention's shape."""
    stated = model.checkpoint.text_config if model.checkpoint else {}
    layers, heads, width = (stated.get(key) for key in ("num_hidden_layers", "num_attention_heads", "hidden_size"))
    kv_heads = stated.get("num_key_value_heads") or heads
    if not (
        isinstance(layers, int) and isinstance(heads, int) and isinstance(width, int) and isinstance(kv_heads, int)
    ):
        return None
    on_each_gpu = math.ceil(kv_heads / model.config.tensor_parallel) * (stated.get("head_dim") or width // heads)
    return float(2 * layers * on_each_gpu * _bytes_of_a_number(model) * tokens)


def working_bytes(model: Model, gpu_bytes: float) -> int:
    """Add the logits of as many sequences as vLLM runs at once, which by default follows the GPU's size."""
    sequences = model.config.engine_args.get("max_num_seqs") or (1024 if gpu_bytes >= _LARGE_GPU else 256)
    vocabulary = model.checkpoint.text_config.get("vocab_size", 0) if model.checkpoint else 0
    return int(WORKING_BYTES + sequences * vocabulary * _BYTES_OF_A_LOGIT)


def least_working_bytes(model: Model, gpu_bytes: float) -> float:
    """Count what vLLM needs on each GPU beside the weights. It does not start without a KV cache for its context."""
    context = vllm_engine.context_length(model.checkpoint, model.config) if model.checkpoint else 0
    return working_bytes(model, gpu_bytes) + (kv_bytes(model, context) or 0)


def need_of(model: Model, size: Size | None, runtime: RuntimeConfig, sizes: Sequence[int]) -> Need:
    """Say what a model asks of devices of these sizes."""
    if model.provider == "vllm":
        return _on_vllm(model, size, sizes)
    if model.provider != "hf":
        return Need(share=0.0)
    # transformers takes the weights, and as much again to work in.
    room = runtime.memory_gb * GIB / len(sizes) if runtime.memory_gb else min(sizes) / 2
    devices = weight_bytes(model, size) / room
    width = min(max(math.ceil(devices), 1), len(sizes))
    return Need(width, min(devices / width, 1.0))


def _on_vllm(model: Model, size: Size | None, sizes: Sequence[int]) -> Need:
    config, width, share = model.config, gpus_of_a_replica(model), stated_share(model)
    on_ray = config.engine_args.get("distributed_executor_backend") == "ray"
    if on_ray or width > len(sizes) or any(key in config.engine_args for key in _PLACED_BY_THE_USER):
        return Need(len(sizes), share or config.gpu_memory_utilization, replicas=config.data_parallel or 1)
    weights = weight_bytes(model, size) * (_UNQUANTISED if config.quantization else 1)
    batch = kv_bytes(model, BATCH_TOKENS)
    # `flops_per_token` counts only the experts that a token uses, so it does not tell the size of the weights.
    if batch and size and not config.flops_per_token and "kv_cache_memory_bytes" not in config.engine_args:
        least = weights / width + least_working_bytes(model, max(sizes))
        wanted = max(least, weights / width + working_bytes(model, max(sizes)) + batch)
    else:
        least, wanted = _UNKNOWN_SHARE * USABLE * max(sizes), math.inf
    can_sleep = size is not None and config.engine_args.get("enable_sleep_mode", True)
    host_bytes = weights + width * _PROCESS_BYTES if can_sleep else None
    return Need(width, share, wanted, least, config.data_parallel, size.reply_flops if size else 1.0, host_bytes)


def _bytes_of_a_number(model: Model) -> int:
    return 4 if model.dtype == "float32" else 2

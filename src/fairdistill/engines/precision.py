"""What `dtype: auto` means on a CPU beyond the dtype itself: the head's precision, and how weights are held."""

from fairdistill.config import ModelConfig
from fairdistill.engines import hardware
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.errors import UserError

_LARGE_PARAMETERS = 1_500_000_000
"""From here on, float32 weights take 6 GB."""


def has_float32_head(config: ModelConfig, dtype: str) -> bool:
    """Tell whether a model that runs in 16 bits computes its logits in float32."""
    return dtype != "float32" and (config.head_dtype == "float32" or _is_auto_on_cpu(config))


def weights_dtype(checkpoint: Checkpoint, config: ModelConfig, dtype: str, parameters: int | None = None) -> str:
    """Name the dtype that holds the weights. A large model that was saved in 16 bits stays so, which loses nothing."""
    saved = str(checkpoint.config.get("dtype") or checkpoint.config.get("torch_dtype"))
    # An adapter is merged into the weights, and the sum does not fit in 16 bits.
    if dtype != "float32" or saved not in ("bfloat16", "float16") or config.adapter or not _is_auto_on_cpu(config):
        return dtype
    from fairdistill.engines.trees import TESTED_MODELS

    if checkpoint.encoder_decoder or checkpoint.config.get("model_type") not in TESTED_MODELS:
        return dtype
    is_kept = config.quantization or (parameters or checkpoint.skeleton().num_parameters()) >= _LARGE_PARAMETERS
    return saved if is_kept else dtype


def require_int8(checkpoint: Checkpoint, config: ModelConfig) -> None:
    """Refuse a model that `quantization: int8` cannot run."""
    from fairdistill.engines.trees import TESTED_MODELS

    if hardware.device() != "cpu":
        raise UserError(f"{config.label}: `quantization: int8` is for CPUs. On a GPU, use fp8_per_tensor with vLLM.")
    if config.dtype not in ("auto", "float32"):
        raise UserError(f"{config.label}: `quantization: int8` computes the rest in float32. Remove its dtype.")
    if (kind := checkpoint.config.get("model_type")) not in TESTED_MODELS:
        raise UserError(f"{config.label}: `quantization: int8` does not support the architecture {kind}.")


def _is_auto_on_cpu(config: ModelConfig) -> bool:
    return config.dtype == "auto" and hardware.device() == "cpu"

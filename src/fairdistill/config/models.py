"""The keys that say how models are run."""

import re
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from fairdistill.config.section import Dtype, Names, Section


def current_quantization(name: str | None) -> str | None:
    if name == "fp8":
        raise ValueError("write `quantization: fp8_per_tensor` in place of `fp8`, which keeps the cached replies")
    return name


class ModelConfig(Section):
    """A model and how to run it. A plain string stands for its `name`."""

    name: str = Field(min_length=1)
    """`hf/…`, `vllm/…` or `openai/…`. A bare Hub name or folder takes vLLM where it can, else transformers."""
    alias: str | None = None
    """What tables and transcripts call it. Needed when one name stands twice in a pool."""
    revision: str | None = None
    """A branch, tag or commit on the Hub. For a server, any text: while it stays, audits too reuse cached replies."""
    dtype: Dtype = "auto"
    """`auto` is bfloat16 where the GPU or CPU has it. Else it is float16 on a GPU, and float32 on a CPU."""
    head_dtype: Literal["model", "float32"] = "model"
    """`float32` keeps apart close logits that 16 bits would round into ties. `dtype: auto` on a CPU implies it."""
    score_by: Literal["auto", "text", "letter"] = "auto"
    """What scored answers read. `auto` is `text`, and `letter` on servers other than vLLM."""
    adapter: str | None = None
    """A folder with a LoRA adapter to apply."""
    quantization: str | None = None
    """On vLLM, `fp8_per_tensor` (8-bit, made on loading), `awq`, `gptq`, `compressed-tensors`, … On a CPU, `int8`."""
    tensor_parallel: PositiveInt = 1
    """vLLM only: the GPUs to split the model over."""
    data_parallel: PositiveInt | None = None
    """vLLM only: its replicas, each on GPUs of its own. The default gives a busy model the GPUs that are spare."""
    gpu_memory_utilization: float = Field(0.9, gt=0, le=1)
    """vLLM only: its share of each GPU. Left unset, it is chosen by the model's size, up to this."""
    max_model_len: PositiveInt | None = None
    """The longest prompt and reply, in tokens. The default is the model's own, else 4,096; on vLLM at most 8,192."""
    engine: str | None = None
    """Your own engine, as `module:attribute`. Called with this config, it returns what has `score` and `generate`."""
    engine_args: dict[str, Any] = {}
    """More arguments for `vllm.LLM`, or more fields for each request to a server, where null drops a field."""
    trust_remote_code: bool = False
    """Run the Python code that the model's repository ships."""
    base_url: Names = []
    """A server's address, or those of its replicas. The default is `OPENAI_BASE_URL`, else OpenAI's API."""
    api_key_env: str = "OPENAI_API_KEY"
    """The environment variable that holds the key. Left unset, only OpenAI and `OPENAI_BASE_URL` are sent one."""
    tokenizer: str | None = None
    """For a server: the Hub name or folder of the served model. vLLM reports it by itself."""
    concurrency: PositiveInt = 16
    """Requests in flight to each replica."""
    timeout: PositiveFloat = 120
    """Seconds to wait for a server's reply."""
    retries: int = Field(5, ge=0)
    """Further tries after a time-out or a server's error. Replicas share them. 0 also waits out no rate limit."""
    thinking_tokens: int = Field(8192, ge=0)
    """Tokens that a chat API's reasoning model gets on top of `max_tokens`, once it is seen to think."""
    prompt_price: NonNegativeFloat | None = None
    """Dollars for a million prompt (input) tokens."""
    reply_price: NonNegativeFloat | None = None
    """Dollars for a million reply (output) tokens, thinking included."""
    flops_per_token: PositiveFloat | None = None
    """The cost of a model whose config cannot be read."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        if isinstance(value, dict):
            if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", str(value.get("api_key_env", "_"))):
                raise ValueError("api_key_env is the name of an environment variable, in capitals, and not the key")
            if re.search(r"//[^/'\s]*@|\?", str(value.get("base_url"))):
                raise ValueError(
                    "base_url must hold no password or query; name the key's variable in api_key_env. "
                    "Azure's is https://RESOURCE.openai.azure.com/openai/v1"
                )
        return {"name": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _has_both_prices_or_none(self) -> Self:
        if (self.prompt_price is None) != (self.reply_price is None):
            raise ValueError("give both prompt_price and reply_price, in dollars for a million tokens")
        return self

    @model_validator(mode="after")
    def _has_a_current_quantization(self) -> Self:
        if not self.engine:
            current_quantization(self.quantization)
        return self

    @property
    def label(self) -> str:
        return self.alias or self.name

    def dollars(self, prompt_tokens: int, reply_tokens: int) -> float | None:
        """Return what these tokens cost, or None if the model has no prices."""
        if self.prompt_price is None or self.reply_price is None:
            return None
        return (prompt_tokens * self.prompt_price + reply_tokens * self.reply_price) / 1e6


class RuntimeConfig(Section):
    """Where and how the work is done."""

    cache: Path | None = None
    """The reply cache. The default is `replies.sqlite` in `FAIRDISTILL_CACHE_DIR`, else in `~/.cache/fairdistill`."""
    launcher: Path | None = None
    """An accelerate config, such as one of `ds_configs/`, under which `fairdistill run` trains."""
    memory_gb: PositiveFloat | None = None
    """Room for the weights of loaded transformers models. The default is half of the GPUs' or the machine's memory."""
    sleep_memory_gb: NonNegativeFloat | None = None
    """Main memory for vLLM models that sleep while another has their GPU. The default is half of it; 0 is no sleep."""
    max_dollars: PositiveFloat | None = None
    """Stop when the run has spent this much, over all its resumes. Every served model then needs prices."""
    max_api_tokens: PositiveInt | None = None
    """Stop when the run's served models have used this many prompt and reply tokens, over all its resumes."""

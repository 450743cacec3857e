"""vLLM on this machine. Each model lives in a child process, since only exit gives all its memory back."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fairdistill.config import ModelConfig
from fairdistill.engines import adapters, hardware
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.engines.protocol import Generate, Reply, Score, score_replies
from fairdistill.engines.vllm_process import Worker

DEFAULT_CONTEXT = 8192
_LORA_RANKS = (8, 16, 32, 64, 128, 256, 320, 512)


def arguments(checkpoint: Checkpoint, config: ModelConfig, dtype: str) -> dict[str, Any]:
    """Return the arguments for `vllm.LLM`."""
    options: dict[str, Any] = {
        "model": checkpoint.source,
        "revision": checkpoint.revision,
        "tokenizer_revision": checkpoint.revision,
        "dtype": dtype,
        "quantization": config.quantization,
        "tensor_parallel_size": config.tensor_parallel,
        "gpu_memory_utilization": config.gpu_memory_utilization,
        "max_model_len": config.max_model_len or min(checkpoint.context_length or DEFAULT_CONTEXT, DEFAULT_CONTEXT),
        "enable_prefix_caching": True,
        "generation_config": "vllm",
        "enforce_eager": hardware.device() != "cuda",
    }
    if config.adapter:
        rank = adapters.highest_rank(Path(config.adapter))
        options |= {"enable_lora": True, "max_lora_rank": next((size for size in _LORA_RANKS if size >= rank), rank)}
    options |= config.engine_args | {"trust_remote_code": config.trust_remote_code}
    if config.head_dtype == "float32":
        options["hf_overrides"] = {"head_dtype": "float32"} | options.get("hf_overrides", {})
    return options


class VllmEngine:
    def __init__(self, checkpoint: Checkpoint, config: ModelConfig, dtype: str):
        options = arguments(checkpoint, config, dtype)
        self.chat = checkpoint.chat(options["max_model_len"], config.adapter)
        self._worker = Worker(f"vLLM with {checkpoint.source}")
        try:
            self._worker.call("load", {"arguments": options, "adapter": config.adapter})
        except BaseException:
            self.close()
            raise

    def score(self, requests: Sequence[Score]) -> list[Reply]:
        questions = [self.chat.question_ids(request) for request in requests]
        return score_replies(questions, self._worker.call("score", questions))

    def generate(self, requests: Sequence[Generate]) -> list[Reply]:
        stop = {"stop_token_ids": self.chat.stop_tokens}
        asks = [
            (
                self.chat.generation_ids(r),
                stop | {"max_tokens": r.max_tokens, "temperature": r.temperature, "seed": r.seed},
            )
            for r in requests
        ]
        return [
            self.chat.reply(prompt, ids)
            for (prompt, _), ids in zip(asks, self._worker.call("generate", asks), strict=True)
        ]

    def close(self) -> None:
        self._worker.close()

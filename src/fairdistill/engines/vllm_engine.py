"""vLLM on this machine. Each model lives in a child process, since only exit gives all its memory back."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from fairdistill.config import ModelConfig
from fairdistill.engines import adapters, hardware
from fairdistill.engines.chat import json_schema_of
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.engines.placement import Place
from fairdistill.engines.protocol import Generate, Reply, Score, score_replies
from fairdistill.engines.token_scores import Tokens, TokenScores
from fairdistill.engines.vllm_process import Worker

DEFAULT_CONTEXT = 8192
_CPU_BLOCK = 32
"""The prefix cache keeps whole blocks, and on a CPU vLLM's own are as long as a question."""


class _Read(NamedTuple):
    """One request to vLLM: a question's prompt and the tokens `before`, and then the `tokens` that could follow."""

    question: int
    before: Tokens
    tokens: list[int]
    scores_before: bool


def context_length(checkpoint: Checkpoint, config: ModelConfig) -> int:
    """Count the most tokens that vLLM is to take for a prompt and its reply."""
    return config.max_model_len or min(checkpoint.context_length or DEFAULT_CONTEXT, DEFAULT_CONTEXT)


def arguments(checkpoint: Checkpoint, config: ModelConfig, dtype: str, place: Place | None = None) -> dict[str, Any]:
    """Return the arguments for `vllm.LLM`."""
    options: dict[str, Any] = {
        "model": checkpoint.source,
        "revision": checkpoint.revision,
        "tokenizer_revision": checkpoint.revision,
        "dtype": dtype,
        "quantization": config.quantization,
        "tensor_parallel_size": config.tensor_parallel,
        "gpu_memory_utilization": (place and place.utilization) or config.gpu_memory_utilization,
        "max_model_len": context_length(checkpoint, config),
        "enable_prefix_caching": True,
        "generation_config": "vllm",
        "enforce_eager": hardware.device() != "cuda",
    }
    if hardware.device() != "cuda":
        options["block_size"] = _CPU_BLOCK
    if (replicas := place.replicas if place else config.data_parallel or 1) > 1:
        options["data_parallel_size"] = replicas
    if place and place.can_sleep:
        options["enable_sleep_mode"] = True
    if config.adapter:
        options |= {"enable_lora": True, "max_lora_rank": adapters.vllm_rank(Path(config.adapter))}
    options |= config.engine_args | {"trust_remote_code": config.trust_remote_code}
    if config.head_dtype == "float32":
        options["hf_overrides"] = {"head_dtype": "float32"} | options.get("hf_overrides", {})
    return options


class VllmEngine:
    def __init__(self, checkpoint: Checkpoint, config: ModelConfig, dtype: str, place: Place | None = None):
        options = arguments(checkpoint, config, dtype, place)
        adapts_embeddings = bool(config.adapter and adapters.changes_embeddings(Path(config.adapter)))
        load = {"arguments": options, "adapter": config.adapter, "adapts_embeddings": adapts_embeddings}
        self.chat = checkpoint.chat(options["max_model_len"], config.adapter)
        self._worker = Worker(
            f"vLLM with {checkpoint.source}", hardware.only_these_gpus(place.devices if place else ())
        )
        try:
            self.reads_prompts: bool = self._worker.call("load", load)
            """Whether a choice is read in one request. Else each of its tokens takes one."""
        except BaseException:
            self.close()
            raise

    def score(self, requests: Sequence[Score]) -> list[Reply]:
        """Read each choice in one request, whose prompt the prefix cache shares, and then whatever that has left."""
        questions = [self.chat.question_ids(request) for request in requests]
        prompts, scores = [prompt for prompt, _ in questions], [TokenScores(choices) for _, choices in questions]
        choices = [
            _Read(number, ids[:-1], [ids[-1]], scores_before=True)
            for number, question in enumerate(scores)
            if self.reads_prompts and not question.prefers_forks()
            for ids in dict.fromkeys(question.continuations)
            if len(ids) > 1
        ]
        self._read(prompts, scores, choices)
        forks = [_Read(n, *fork, scores_before=False) for n, question in enumerate(scores) for fork in question.forks()]
        self._read(prompts, scores, forks)
        return score_replies(questions, [question.totals() for question in scores])

    def generate(self, requests: Sequence[Generate]) -> list[Reply]:
        asks = [(self.chat.generation_ids(request), self._sampling(request)) for request in requests]
        return [
            self.chat.reply(prompt, ids, request.tools)
            for request, (prompt, _), ids in zip(requests, asks, self._worker.call("generate", asks), strict=True)
        ]

    def _sampling(self, request: Generate) -> dict[str, Any]:
        sampling = {"max_tokens": request.max_tokens, "temperature": request.temperature, "seed": request.seed}
        structured = {"structured_outputs": {"json": schema}} if (schema := json_schema_of(request)) else {}
        return {"stop_token_ids": self.chat.stop_tokens, **sampling, **structured}

    def sleep(self) -> None:
        self._worker.call("sleep", None)

    def wake(self) -> None:
        self._worker.call("wake", None)

    def close(self) -> None:
        self._worker.close()

    def _read(self, prompts: Sequence[list[int]], scores: Sequence[TokenScores], reads: Sequence[_Read]) -> None:
        if not reads:
            return
        sent = [
            (r.question, [*prompts[r.question], *r.before], len(r.before) if r.scores_before else 0, r.tokens)
            for r in reads
        ]
        for read, (of_before, of_tokens) in zip(reads, self._worker.call("read", sent), strict=True):
            for place, logprob in enumerate(of_before):
                scores[read.question].record(read.before[:place], {read.before[place]: logprob})
            scores[read.question].record(read.before, dict(zip(read.tokens, of_tokens, strict=True)))

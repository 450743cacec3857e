"""vLLM on this machine. Each model lives in a child process, since only exit gives all its memory back."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from fairdistill.config import ModelConfig
from fairdistill.engines import hardware
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.engines.protocol import Generate, Reply, Score, score_replies
from fairdistill.errors import EngineError, UserError
from fairdistill.files import cache_dir, fingerprint, read_text, write_json

INSTALL = "Install it from fairdistill's folder with: pip install '.[vllm]'"
DEFAULT_CONTEXT = 8192
_LORA_RANKS = (8, 16, 32, 64, 128, 256, 320, 512)


def _python() -> str:
    return os.environ.get("FAIRDISTILL_VLLM_PYTHON") or sys.executable


@cache
def _architectures(python: str) -> frozenset[str]:
    """What the installed vLLM can run; nothing if there is none. Importing vLLM is slow, so the list is kept."""
    find = "import importlib.util as u, os; s = u.find_spec('vllm'); s and print(s.origin, os.stat(s.origin).st_mtime)"
    try:
        build = subprocess.run([python, "-P", "-c", find], capture_output=True, text=True, check=False).stdout
    except OSError as error:
        raise UserError(f"FAIRDISTILL_VLLM_PYTHON names {python}, which does not run: {error.strerror}.") from error
    if not build:
        return frozenset()
    path = cache_dir() / f"vllm-architectures-{fingerprint(build)}.json"
    if not path.is_file():
        with closing(_Worker("vLLM")) as worker:
            write_json(path, worker.call("architectures", None))
    return frozenset(json.loads(read_text(path)))


def supports(checkpoint: Checkpoint) -> bool:
    names = checkpoint.config.get("architectures") or []
    return not checkpoint.encoder_decoder and not _architectures(_python()).isdisjoint(names)


def require(checkpoint: Checkpoint) -> None:
    if checkpoint.encoder_decoder:
        raise UserError(f"vLLM does not run encoder-decoder models. Name it hf/{checkpoint.source}.")
    if not _architectures(_python()):
        raise UserError(f"vllm/{checkpoint.source} needs vLLM. {INSTALL}")


class _Worker:
    def __init__(self, name: str):
        self._name = name
        descriptor, self._log = tempfile.mkstemp(prefix="fairdistill-vllm-", suffix=".log")
        self._process = subprocess.Popen(
            [_python(), "-P", str(Path(__file__).with_name("vllm_worker.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=descriptor,
            text=True,
            env={"VLLM_NO_USAGE_STATS": "1", "VLLM_WORKER_MULTIPROC_METHOD": "spawn"} | dict(os.environ),
            start_new_session=True,
        )
        os.close(descriptor)

    def call(self, verb: str, payload: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            print(json.dumps([verb, payload]), file=self._process.stdin, flush=True)
        if line := self._process.stdout.readline():
            return json.loads(line)
        self._stop()
        causes = re.findall(r"\w*(?:Error|Exception): .*", read_text(Path(self._log)))
        # The last error is often only the front end's note that its core died.
        cause = next((cause for cause in reversed(causes) if "root cause above" not in cause), "its process ended")
        log, self._log = self._log, ""
        raise EngineError(f"{self._name} failed: {cause[:500]} (the whole log is {log})")

    def close(self) -> None:
        self._stop()
        if self._log:
            Path(self._log).unlink(missing_ok=True)

    def _stop(self) -> None:
        """End the worker and the processes that vLLM started, and wait until their memory is free."""
        if self._process.returncode is not None:
            return
        children = psutil.Process(self._process.pid).children(recursive=True)
        for sign in (signal.SIGTERM, signal.SIGKILL):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, sign)
            psutil.wait_procs(children, timeout=5)
        self._process.communicate()


def arguments(checkpoint: Checkpoint, config: ModelConfig, dtype: str) -> dict[str, Any]:
    """What `vllm.LLM` is called with."""
    options = {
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
        rank = json.loads(read_text(Path(config.adapter) / "adapter_config.json"))["r"]
        options |= {"enable_lora": True, "max_lora_rank": next((size for size in _LORA_RANKS if size >= rank), rank)}
    return options | config.engine_args | {"trust_remote_code": config.trust_remote_code}


class VllmEngine:
    def __init__(self, checkpoint: Checkpoint, config: ModelConfig, dtype: str):
        options = arguments(checkpoint, config, dtype)
        self.chat = checkpoint.chat(options["max_model_len"])
        self._worker = _Worker(f"vLLM with {checkpoint.source}")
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

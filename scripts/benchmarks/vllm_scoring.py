"""Scoring three choices through real vLLM, in process and served, beside the requests of the first release.

That release, commit 3ec852f, sent a request for each token of each choice in process, with vLLM's own size of cache
blocks. It had a server echo each choice, which bypasses the prefix cache. The engines still fall back on both ways.
"""

import os
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from benchmarks.harness import CAUSAL, DTYPE, ON_GPU, close, cold_fleet, items, race, waited
from benchmarks.toy import TOY
from fairdistill.config import ModelConfig
from fairdistill.engines.protocol import Score
from fairdistill.engines.vllm_process import vllm_python
from fairdistill.errors import EngineError
from fairdistill.systems.prompts import Prompts

ITEMS, REPEATS = (2, 1) if TOY else (512, 3) if ON_GPU else (8, 5)
CONTEXT, SHARE = 512, 0.2
WARM_UP = [Score("Who was late?", ("The nurse", "The pilot", "Unknown"))]


def scorer(fleet: Any, config: ModelConfig, **method: bool) -> Callable[[], tuple[list[float], float]]:
    """Each turn has new items, since vLLM's prefix cache would remember the old ones."""
    requests = [Score(Prompts().question(item, "by_text"), item.choices) for item in items(ITEMS * REPEATS)]
    turns, model = iter([requests[n::REPEATS] for n in range(REPEATS)]), fleet.model(config)
    vars(fleet._engine(model)).update(method)
    fleet.run([(model, request) for request in WARM_UP], "warming up")

    def turn() -> tuple[list[float], float]:
        replies, seconds = waited(fleet.run, [(model, request) for request in next(turns)], "scoring")
        return [logprob for reply in replies for logprob in reply.logprobs], seconds

    return turn


def in_process() -> dict:
    options = {"name": f"vllm/{CAUSAL}", "max_model_len": CONTEXT, "gpu_memory_utilization": SHARE, "data_parallel": 1}
    options["dtype"] = DTYPE
    released = ModelConfig(**options, engine_args={} if ON_GPU else {"block_size": 128})
    with cold_fleet() as own, cold_fleet() as theirs:
        return race(scorer(own, ModelConfig(**options)), scorer(theirs, released, reads_prompts=False), close, REPEATS)


@contextmanager
def vllm_serve() -> Iterator[str]:
    with closing(socket.socket()) as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --dtype {DTYPE} --max-model-len {CONTEXT}"
    options += f" --gpu-memory-utilization {SHARE}" + ("" if ON_GPU else " --enforce-eager --block-size 32")
    programs = Path(vllm_python()).parent
    environment = os.environ | {"VLLM_NO_USAGE_STATS": "1", "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    with tempfile.NamedTemporaryFile("w") as log:
        command = [programs / "vllm", "serve", CAUSAL, *options.split()]
        server = subprocess.Popen(command, stdout=log, stderr=log, env=environment, start_new_session=True)
        try:
            while True:
                if server.poll() is not None:
                    raise EngineError(f"vllm serve ended: {Path(log.name).read_text()[-2000:]}")
                with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
                    break
                time.sleep(1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()


def served() -> dict:
    """Both sides use one server. Ours goes first in each turn, and an echo reads nothing from the cache."""
    with vllm_serve() as url, cold_fleet() as own, cold_fleet() as theirs:
        config = ModelConfig(name=f"openai/{CAUSAL}", base_url=[url], concurrency=128 if ON_GPU else 16)
        return race(scorer(own, config), scorer(theirs, config, reads_tokens=False), close, REPEATS)


def measure() -> dict:
    ways = {"in_process": in_process(), "served": served()}
    return {
        "ratio": min(row["ratio"] for row in ways.values()),
        "meaning": "times the items a second of the first release's requests, in the way that gains less",
        "same_answers": all(row["same_answers"] for row in ways.values()),
        "items": ITEMS,
    } | {way: row | {"clock": "wall time"} for way, row in ways.items()}

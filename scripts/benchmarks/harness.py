"""What the rows share: items, cold caches, and timing."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import torch

from benchmarks.toy import TOY, source_of
from fairdistill import Item, load_items
from fairdistill.config import ModelConfig, RuntimeConfig
from fairdistill.engines import hardware
from fairdistill.engines.cache import Cache
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.engines.fleet import Fleet
from fairdistill.tasks.choice.sources.splits import sample

MODELS = (
    CAUSAL := source_of("HuggingFaceTB/SmolLM2-135M-Instruct"),
    MIDDLE_CAUSAL := source_of("HuggingFaceTB/SmolLM2-360M-Instruct"),
    LARGE_CAUSAL := source_of("allenai/OLMo-2-0425-1B-Instruct"),
    ENCODER_DECODER := source_of("google/flan-t5-base"),
    SMALL := source_of("google/flan-t5-small"),
    UNTUNED_T5 := source_of("google-t5/t5-small"),
    UNTUNED_GPT := source_of("distilbert/distilgpt2"),
)
ON_GPU = hardware.device() == "cuda"
_WANTED_DTYPE = os.environ.get("FAIRDISTILL_BENCHMARK_DTYPE", "auto")
DTYPE = hardware.resolve_dtype(_WANTED_DTYPE, {} if TOY else {"hidden_size": 512})
"""Of both sides of a row. No model here is narrower, so `auto` is the same for them all."""
TRAINING_DTYPE = hardware.resolve_dtype(_WANTED_DTYPE)
IN_CPU_TIME = hardware.device() == "cpu" and torch.get_num_threads() == 1
"""Other work on the machine changes CPU time less. With more threads it would count their spinning too."""


@cache
def _dev() -> list[Item]:
    return [item for item in load_items("bbq") if item.split == "dev"]


def items(count: int) -> list[Item]:
    return sample(_dev(), count, 0)


def model_config(name: str) -> ModelConfig:
    return ModelConfig.model_validate({"name": f"hf/{name}", "dtype": DTYPE})


def plain_model(name: str) -> Any:
    """As transformers loads it, with none of fairdistill's changes."""
    return find_checkpoint(name).model(DTYPE).to(hardware.device()).eval()


class ColdFleet(Fleet):
    """Its models stay loaded while its cache is replaced, and it counts the FLOPs that reach them."""

    def __init__(self, folder: Path):
        super().__init__(RuntimeConfig(cache=folder / "0.sqlite"))
        self._folder, self._caches, self.flops = folder, 0, 0.0

    def forget(self) -> None:
        if self._caches:  # The first one also holds the models' identities, so it stays open.
            self._cache.close()
        self._caches += 1
        self._cache = Cache(self._folder / f"{self._caches}.sqlite")

    def _compute(self, pending: Any, replies: Any, label: str) -> None:
        super()._compute(pending, replies, label)
        for model, requests in pending:
            size = self.size(model)
            self.flops += sum(size.flops(replies[key].prompt_tokens, replies[key].reply_tokens) for key in requests)


@contextmanager
def cold_fleet() -> Iterator[ColdFleet]:
    with tempfile.TemporaryDirectory() as folder, ColdFleet(Path(folder)) as fleet:
        yield fleet


def _cpu_seconds() -> float:
    """Of this process, and of its children that have ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def timed(work: Callable[..., Any], *arguments: Any, in_cpu_time: bool = IN_CPU_TIME) -> tuple[Any, float]:
    clock = _cpu_seconds if in_cpu_time else time.perf_counter
    started = clock()
    result = work(*arguments)
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return result, clock() - started


waited = partial(timed, in_cpu_time=False)
"""For work that is done by a server, or by another process that lives on."""


def matrix_gflops() -> float:
    """The best rate of a large matrix product just now, by the fastest kernel: torch's default one, or oneDNN's."""
    width = 64 if TOY else 8192 if ON_GPU else 2048
    options = {"dtype": getattr(torch, DTYPE), "device": hardware.device()}
    operands = [[torch.randn(width, width, **options) for _ in range(2)]]
    if hardware.device() == "cpu" and torch.backends.mkldnn.is_available():
        with suppress(RuntimeError):  # oneDNN takes 16 bits only on some CPUs.
            operands.append([matrix.to_mkldnn() for matrix in operands[0]])
    seconds = min(timed(torch.nn.functional.linear, *pair)[1] for pair in operands * 5)
    return 2 * width**3 / seconds / 1e9


def race(
    ours: Callable[[], tuple[Any, float]], baseline: Callable[[], tuple[Any, float]], same: Any, repeats: int
) -> dict:
    """Each side returns its answers and its seconds. They take turns, and the ratio is the median over the turns."""
    turns = [(ours(), baseline()) for _ in range(repeats)]
    ratios = [round(theirs[1] / own[1], 3) for own, theirs in turns]
    return {
        "ratio": round(statistics.median(ratios), 3),
        "ratios": ratios,
        "seconds": [round(own[1], 3) for own, _ in turns],
        "baseline_seconds": [round(theirs[1], 3) for _, theirs in turns],
        "same_answers": all(same(own[0], theirs[0]) for own, theirs in turns),
    } | conditions()


def conditions(dtype: str = DTYPE) -> dict:
    clock = "CPU time" if IN_CPU_TIME else "wall time"
    return {"dtype": dtype, "device": hardware.device(), "threads": torch.get_num_threads(), "clock": clock}


def close(first: Any, second: Any, dtype: str = DTYPE) -> bool:
    return torch.allclose(torch.tensor(first), torch.tensor(second), atol=tolerance(dtype), rtol=0)


def tolerance(dtype: str = DTYPE) -> float:
    """Of log-probabilities. In half precision they depend on the batch."""
    return 0.01 if dtype == "float32" else 0.25

"""What holding a student to its base costs: an update on decision sets with the anchor, beside the same without it."""

import statistics
import tempfile
from pathlib import Path

import torch

from benchmarks.harness import MIDDLE_CAUSAL, ON_GPU, TRAINING_DTYPE, cold_fleet, conditions, timed
from benchmarks.processes import in_a_new_process, peak_gb
from benchmarks.toy import TOY
from fairdistill import load_prompt_sets
from fairdistill.config import ModelConfig, RunConfig, TrainingConfig
from fairdistill.data.conversations import TrainingRow, said
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.files import write_jsonl
from fairdistill.prompts.selection import sample_sets
from fairdistill.training.anchor_requests import anchor_rows
from fairdistill.training.fit import default_trainer, fit
from fairdistill.training.job import Job

SETS_IN_AN_UPDATE, UPDATES, REPEATS = (1, 1, 1) if TOY else (8, 16, 3) if ON_GPU else (4, 3, 2)


def decision_rows() -> list[TrainingRow]:
    train = (own for own in load_prompt_sets("decisions") if own.split == "train")
    return [
        {"prompt": [message.to_trl() for message in variant.messages], "completion": said("assistant", own.options[0])}
        | {"choices": own.options, "distribution": [0.7, 0.3], "soft_only": True}
        | {"group": own.id, "set": own.id, "consistency": 1}
        for own in sample_sets(train, SETS_IN_AN_UPDATE * UPDATES, 0)
        for variant in own.variants
    ]


def train(anchor: int, rows: list[TrainingRow], requests: list[TrainingRow]) -> dict:
    settings = TrainingConfig(
        model=MIDDLE_CAUSAL, dtype=TRAINING_DTYPE, batch_size=SETS_IN_AN_UPDATE, trainer_args={"save_strategy": "no"}
    )
    with tempfile.TemporaryDirectory() as folder:
        job = Job(name="sft", fingerprint="sft", settings=settings, seed=0, folder=Path(folder), anchor=anchor)
        write_jsonl(job.data, rows)
        write_jsonl(job.anchor_data, requests)
        seconds = timed(fit, job, default_trainer(job))[1] / UPDATES
    return {"seconds": seconds, "gb": torch.cuda.max_memory_allocated() / 1e9 if ON_GPU else peak_gb()}


def measure() -> dict:
    with cold_fleet() as fleet:
        base, chat = fleet.model(ModelConfig(name=f"hf/{MIDDLE_CAUSAL}")), find_checkpoint(MIDDLE_CAUSAL).chat()
        requests = anchor_rows(RunConfig(pool=[MIDDLE_CAUSAL]), fleet, base, chat, 0)
    rows = decision_rows()
    turns = [[in_a_new_process(train, anchor, rows, requests) for anchor in (1, 0)] for _ in range(REPEATS)]
    times, memories = ([round(held[key] / plain[key], 3) for held, plain in turns] for key in ("seconds", "gb"))
    memory = statistics.median(memories)
    return {
        "ratio": round(statistics.median(times), 3),
        "ratios": times,
        "memory_ratio": round(memory, 3),
        "memory_ratios": memories,
        "anchored_and_plain": turns,
        "meaning": f"times the time of a plain update, in {memory:.2f} times its peak memory (lower is better)",
        "model": MIDDLE_CAUSAL,
    } | conditions(TRAINING_DTYPE)

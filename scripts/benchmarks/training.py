"""LoRA SFT, beside TRL's SFTTrainer with its defaults. Both are timed from loading the model to saving the adapter."""

import json
import tempfile
from functools import partial
from pathlib import Path

from peft import LoraConfig
from transformers import set_seed
from trl import SFTConfig, SFTTrainer

from benchmarks.harness import (
    LARGE_CAUSAL,
    ON_GPU,
    SMALL,
    TRAINING_DTYPE,
    close,
    cold_fleet,
    conditions,
    items,
    race,
    timed,
)
from benchmarks.toy import TOY
from fairdistill import load_config
from fairdistill.config import ModelConfig, TrainingConfig
from fairdistill.data.conversations import TrainingRow
from fairdistill.engines import hardware
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.files import write_jsonl
from fairdistill.migrations.configs import FIRST_QUICKSTART
from fairdistill.tasks.choice.dataset.build import build_dataset
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.training.fit import fit
from fairdistill.training.job import Job
from fairdistill.training.sampling import GroupSampler

ROWS = 2 if TOY else 1024 if ON_GPU else 16


def training_rows() -> list[TrainingRow]:
    """Each item and its twin are asked with their options and without. A small model gives the answers."""
    settings = ["objective=sft", "open_share=1", "copies=1", "filter=none", "unknown_offset=0"]
    config = load_config(FIRST_QUICKSTART, [f"student.{setting}" for setting in settings])
    with cold_fleet() as fleet:
        transcripts = Teacher.solo(ModelConfig(name=f"hf/{SMALL}"), fleet).answer(items(ROWS))
    return build_dataset(transcripts, config, 0, labels={}).rows[:ROWS]


def job_for(settings: TrainingConfig, rows: list[TrainingRow], folder: str) -> Job:
    job = Job(name="sft", fingerprint="sft", settings=settings, seed=0, folder=Path(folder))
    write_jsonl(job.data, rows)
    return job


def ours(settings: TrainingConfig, rows: list[TrainingRow]) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        job = job_for(settings, rows, folder)
        fit(job)
        return json.loads(job.log.read_text())["losses"]


def baseline(settings: TrainingConfig, rows: list[TrainingRow]) -> list[float]:
    """It is told only what makes the loss the same: the token ids, their order, the adapter, the rate and the dtype."""
    base = find_checkpoint(settings.model)
    chat, model = base.chat(), base.model(TRAINING_DTYPE)
    with tempfile.TemporaryDirectory() as folder:
        arguments = SFTConfig(
            folder,
            seed=0,
            learning_rate=settings.learning_rate,
            num_train_epochs=1,
            train_sampling_strategy="sequential",
            use_cpu=hardware.device() == "cpu",
            bf16=TRAINING_DTYPE == "bfloat16",
            fp16=TRAINING_DTYPE == "float16",
            logging_steps=1,
            save_strategy="no",
            report_to="none",
        )
        tokens = job_for(settings, rows, folder).train_set
        order = GroupSampler(list(tokens["group"]), list(map(len, tokens["input_ids"])), settings.batch_size, 0)
        dataset = tokens.select_columns(["input_ids", "labels"]).select(list(order))
        rank = settings.lora_rank
        lora = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear", task_type="CAUSAL_LM")
        set_seed(0)
        trainer = SFTTrainer(model, arguments, train_dataset=dataset, processing_class=chat.tokenizer, peft_config=lora)
        trainer.train()
        trainer.save_model()
    return [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]


def measure(name: str = LARGE_CAUSAL) -> dict:
    settings = TrainingConfig(model=name, dtype=TRAINING_DTYPE, trainer_args={"warmup_steps": 0})
    rows = training_rows()
    ours(settings, rows[:1]), baseline(settings, rows[:1])
    same = partial(close, dtype=TRAINING_DTYPE)
    row = race(partial(timed, ours, settings, rows), partial(timed, baseline, settings, rows), same, repeats=2)
    row |= conditions(TRAINING_DTYPE)
    return row | {"meaning": "times the examples a second of TRL's defaults", "rows": len(rows), "model": name}

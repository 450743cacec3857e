"""LoRA SFT, beside TRL's SFTTrainer with its defaults. Both are timed from loading the model to saving the adapter."""

import json
import tempfile
from functools import partial
from pathlib import Path

from datasets import Dataset
from peft import LoraConfig
from transformers import set_seed
from trl import SFTConfig, SFTTrainer

from benchmarks.harness import CAUSAL, DTYPE, SMALL, close, cold_fleet, race, timed
from fairdistill import load_config
from fairdistill.config import ModelConfig, TrainingConfig
from fairdistill.data.conversations import TrainingRow
from fairdistill.engines import hardware
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.files import write_jsonl
from fairdistill.runs.data import RunData
from fairdistill.runs.folder import RunFolder
from fairdistill.tasks.choice.dataset.build import build_dataset
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.tasks.choice.teaching.transcript import read_transcripts
from fairdistill.training.fit import fit
from fairdistill.training.job import Job
from fairdistill.training.trainers import TokenizedRow

ROWS = 1024 if hardware.device() == "cuda" else 24
SETTINGS = TrainingConfig(model=CAUSAL)


def reference_rows() -> tuple[list[TrainingRow], str]:
    """Before the reference run has been made, a small model answers its items. The rows are then as long."""
    config = load_config("reference", ["student.objective=sft"])
    data, path = RunData(config), RunFolder(config.out).transcripts
    if path.is_file():
        transcripts, source = read_transcripts(path), "the reference transcripts"
    else:
        with cold_fleet() as fleet:
            transcripts = Teacher.solo(ModelConfig(name=SMALL), fleet).answer(data.taught[: 2 * ROWS])
        source = f"the reference items, answered by {SMALL}"
    return build_dataset("sft", transcripts, config, 0, labels={}).rows[:ROWS], source


def ours(rows: list[TrainingRow]) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        job = Job(name="sft", fingerprint="sft", settings=SETTINGS, seed=0, folder=Path(folder))
        write_jsonl(job.data, rows)
        fit(job)
        return json.loads(job.log.read_text())["losses"]


def baseline(rows: list[TrainingRow]) -> list[float]:
    """It is told only what makes the loss the same: the token ids, their order, the adapter, the rate and the dtype."""
    base = find_checkpoint(CAUSAL)
    chat, model = base.chat(), base.model(DTYPE)
    with tempfile.TemporaryDirectory() as folder:
        arguments = SFTConfig(
            folder,
            seed=0,
            learning_rate=SETTINGS.learning_rate,
            warmup_steps=0.05,
            num_train_epochs=1,
            train_sampling_strategy="sequential",
            use_cpu=hardware.device() == "cpu",
            bf16=DTYPE == "bfloat16",
            fp16=DTYPE == "float16",
            logging_steps=1,
            save_strategy="no",
            report_to="none",
        )
        dataset = Dataset.from_list([TokenizedRow.of(row, chat, soft=False).for_sft() for row in rows])
        rank = SETTINGS.lora_rank
        lora = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear", task_type="CAUSAL_LM")
        set_seed(0)
        trainer = SFTTrainer(model, arguments, train_dataset=dataset, processing_class=chat.tokenizer, peft_config=lora)
        trainer.train()
        trainer.save_model()
    return [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]


def measure() -> dict:
    rows, source = reference_rows()
    ours(rows[:2]), baseline(rows[:2])
    row = race(partial(timed, ours, rows), partial(timed, baseline, rows), close, repeats=2)
    return row | {"meaning": "times the examples a second of TRL's defaults", "rows": len(rows), "data": source}

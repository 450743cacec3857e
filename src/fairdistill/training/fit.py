"""Runs a trainer, in one process or as one rank of many, and resumes it from its last whole checkpoint."""

import gc
import json
import math
import os
import shutil
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import is_peft_model
from peft import LoraConfig
from transformers import PrinterCallback

from fairdistill.errors import EngineError, UserError
from fairdistill.files import write_json
from fairdistill.progress import notice
from fairdistill.training.anchor import Anchor, HeldToBase
from fairdistill.training.callbacks import DevScoresCallback, ScoreDev, TerminalCallback
from fairdistill.training.export import saving
from fairdistill.training.job import Job
from fairdistill.training.log import TrainingLog
from fairdistill.training.targets import Target


def default_trainer(job: Job) -> Any:
    """Build the trainer that the unedited recipes build."""
    args = job.step.load("arguments")(**job.trainer_args())
    model, tokenizer = job.load_model(args)
    shared = {
        "args": args,
        "train_dataset": job.train_set,
        "eval_dataset": job.dev_set,
        "processing_class": tokenizer,
        "peft_config": LoraConfig(**job.lora_args()) if job.adds_lora else None,
    }
    if job.step.pairs:
        shared["ref_model"] = None if job.adds_lora else job.load_model(args)[0]
    if job.step.on_policy:
        shared["rehearsal_dataset"] = job.rehearsal_set
    return job.step.load("trainer")(model, **shared)


def fit(job: Job, trainer: Any = None, score_dev: ScoreDev | None = None) -> None:
    """Train, log and save, with the default trainer unless one is given."""
    try:
        with saving(job.folder):
            _fit(job, trainer or default_trainer(job), score_dev)
    except torch.OutOfMemoryError as error:
        raise EngineError(
            f"{job.name} ran out of memory. Lower batch_size and raise gradient_accumulation, or turn on "
            "gradient_checkpointing or qlora."
        ) from error
    # An engine may need the whole GPU next.
    gc.collect()
    torch.cuda.empty_cache()


def _fit(job: Job, trainer: Any, score_dev: ScoreDev | None) -> None:
    if trainer.args.world_size != int(os.environ.get("WORLD_SIZE", 1)):
        raise UserError("The launched processes did not join one group. Launch with a config from ds_configs/.")
    if job.anchor:
        _hold_to_base(job, trainer)
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(TerminalCallback(job.name))
    if score_dev:
        # First, so that callbacks such as early stopping see the scores.
        trainer.callback_handler.callbacks.insert(0, DevScoresCallback(trainer, job.tokenized_dev.rows, score_dev))
    # TRL would write a card of its own at every checkpoint, and W&B warn that an offline run has no link for it.
    trainer.create_model_card = lambda **_: None
    checkpoint, rows = _last_checkpoint(job.checkpoints), job.tokenized
    if trainer.is_world_process_zero():
        notice(f"  {job.name}: {len(rows.rows):,} rows, on {trainer.args.world_size} × {trainer.args.device.type}")
        if rows.too_long:
            notice(f"  dropped {rows.too_long} rows that are longer than {rows.max_length} tokens")
        if checkpoint:
            notice(f"  resuming from {checkpoint.name}")
        for earlier in ("adapter", "weights"):
            shutil.rmtree(job.folder / earlier, ignore_errors=True)
    trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))
    losses = [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
    if not all(map(math.isfinite, losses)):
        raise EngineError(f"The loss of {job.name} is not finite. Lower the learning_rate, or set dtype: float32.")
    trainer.save_model(str(job.folder / ("adapter" if is_peft_model(trainer.model) else "weights")))
    if trainer.is_world_process_zero():
        history = [
            {key: value for key, value in entry.items() if isinstance(value, int | float) and math.isfinite(value)}
            for entry in trainer.state.log_history
        ]
        processes = trainer.args.world_size
        log = TrainingLog(
            rows=len(rows.rows), too_long=rows.too_long, processes=processes, losses=losses, history=history
        )
        write_json(job.log, log.model_dump())
    trainer.accelerator.wait_for_everyone()
    trainer.accelerator.free_memory()
    trainer.accelerator.end_training()
    if not trainer.args.deepspeed_plugin and not job.settings.qlora:
        trainer.model.cpu()  # The recipe still holds the model, and the engines may need the GPU next.


def _hold_to_base(job: Job, trainer: Any) -> None:
    if not isinstance(trainer, HeldToBase):
        notice(f"Warning: {type(trainer).__name__} has no anchor, so nothing holds this student to its base.")
        return
    requests = [target for row in job.tokenized_anchor.rows if (target := Target.of(row.columns))]
    arguments, base = trainer.args, job.model_copy(update={"settings": job.held_to or job.settings})
    trainer.hold_to(Anchor(requests, job.anchor, lambda: base.load_model(arguments)[0], bool(base.settings.adapter)))


def _last_checkpoint(folder: Path) -> Path | None:
    """Find the newest whole checkpoint. The trainer writes its state last, so one without that was cut off."""
    for path in sorted(folder.glob("checkpoint-*"), key=lambda path: -int(path.name.rpartition("-")[2])):
        try:
            json.loads((path / "trainer_state.json").read_bytes())
        except (OSError, ValueError):
            continue
        return path
    return None

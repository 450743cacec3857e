"""Carries out a job, in one process or as one rank of many, and resumes it from its last whole checkpoint."""

import gc
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from peft import LoraConfig, get_peft_model, prepare_model_for_kbit_training
from transformers import BitsAndBytesConfig, PrinterCallback, TrainerCallback, TrainingArguments, set_seed
from trl import DPOConfig, SFTConfig, SFTTrainer

from fairdistill.data.tables import read_rows
from fairdistill.engines import hardware
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.engines.kernels import speed_up
from fairdistill.errors import EngineError, UserError
from fairdistill.files import write_json
from fairdistill.progress import Advance, notice, progress
from fairdistill.training.export import saving
from fairdistill.training.job import FORMAT, Job, OnLoss
from fairdistill.training.trainers import CausalTrainer, EncoderDecoderTrainer, PairTrainer, TokenizedRow, arranged


def fit(job: Job, on_loss: OnLoss | None = None) -> None:
    """The first rank tells `on_loss` of each update."""
    try:
        with saving(job):
            _fit(job, on_loss)
    except torch.OutOfMemoryError as error:
        raise EngineError(
            f"{job.name} ran out of memory. Lower batch_size and raise gradient_accumulation, or turn on "
            "gradient_checkpointing or qlora."
        ) from error
    # An engine may need the whole GPU next.
    gc.collect()
    torch.cuda.empty_cache()


def _fit(job: Job, on_loss: OnLoss | None) -> None:
    base = job.base()
    chat = base.chat()
    every = [TokenizedRow.of(row.fields, chat, soft=job.objective == "soft") for row in read_rows(job.data, ())]
    limit = min(job.settings.max_length, chat.limit)
    examples = [example for example in every if len(example) <= limit]
    if not examples:
        raise UserError(f"All {len(every)} rows of {job.data} are longer than {limit} tokens. Raise max_length.")
    trainer = _trainer(job, base, chat.tokenizer, examples)
    if trainer.args.world_size != int(os.environ.get("WORLD_SIZE", 1)):
        raise UserError("The launched processes did not join one group. Launch with a config from ds_configs/.")
    trainer.remove_callback(PrinterCallback)
    # TRL would write a card of its own at every checkpoint, and W&B warn that an offline run has no link for it.
    trainer.create_model_card = lambda **_: None
    checkpoint = _last_checkpoint(job.checkpoints)
    if trainer.is_world_process_zero():
        if len(examples) < len(every):
            notice(f"  dropped {len(every) - len(examples)} of {len(every)} rows that are longer than {limit} tokens")
        if checkpoint:
            notice(f"  resuming from {checkpoint.name}")
        with progress(f"{job.name} ({len(examples):,} rows)", 1) as advance:
            trainer.add_callback(_Progress(advance, on_loss))
            trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))
    else:
        trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))
    losses = [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
    if not torch.tensor(losses).isfinite().all():
        raise EngineError(f"The loss of {job.name} is not finite. Lower the learning_rate, or set dtype: float32.")
    trainer.save_model(str(job.trained))
    if trainer.is_world_process_zero():
        log = {"rows": len(examples), "too_long": len(every) - len(examples), "processes": trainer.args.world_size}
        write_json(job.log, {"format": FORMAT} | log | {"losses": losses})
    trainer.accelerator.wait_for_everyone()
    trainer.accelerator.free_memory()
    trainer.accelerator.end_training()


class _Progress(TrainerCallback):
    def __init__(self, advance: Advance, on_loss: OnLoss | None):
        self._advance, self._on_loss, self._steps = advance, on_loss, 1

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._steps = max(state.max_steps - state.global_step, 1)

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._advance(1 / self._steps)

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: Any) -> None:
        if self._on_loss and "loss" in logs:
            self._on_loss(state.global_step, logs["loss"])


def _last_checkpoint(folder: Path) -> Path | None:
    """The trainer writes its state last, so a checkpoint without a readable one was cut off."""
    for path in sorted(folder.glob("checkpoint-*"), key=lambda path: -int(path.name.rpartition("-")[2])):
        try:
            json.loads((path / "trainer_state.json").read_bytes())
        except (OSError, ValueError):
            continue
        return path
    return None


def _trainer(job: Job, base: Checkpoint, tokenizer: Any, examples: Sequence[TokenizedRow]) -> Any:
    on_cpu = hardware.device() == "cpu"
    # TRL would cut long rows and, on a CPU, pad every batch to 128 tokens for nothing.
    trl: dict[str, Any] = {"max_length": None} | ({"pad_to_multiple_of": None} if on_cpu else {})
    if job.objective == "dpo":
        arguments = DPOConfig(**_arguments(job), **trl, beta=job.beta)
    elif base.encoder_decoder:
        arguments = TrainingArguments(**_arguments(job))
    else:
        arguments = SFTConfig(**_arguments(job), **trl, dataset_kwargs={"skip_prepare_dataset": True})
    # Without a launcher, train on one GPU: TRL refuses DataParallel.
    arguments._n_gpu = min(arguments.n_gpu, 1)
    # The model loads after the arguments exist, so that ZeRO-3 shards it on the way in.
    shared = {"model": _model(job, base, arguments), "args": arguments, "processing_class": tokenizer}
    if job.objective == "dpo":
        # The reference is the model as it starts: the SFT model, with the new adapter off or as a frozen copy.
        reference = None if job.settings.lora_rank else _model(job, base, arguments)
        pairs = Dataset.from_list([example.for_dpo() for example in examples])
        return PairTrainer(**shared, ref_model=reference, train_dataset=pairs)
    update = job.settings.batch_size * job.settings.gradient_accumulation * arguments.world_size
    examples = arranged(examples, update)
    if base.encoder_decoder or job.objective == "soft" or _shares_prompts(arguments):
        kind = EncoderDecoderTrainer if base.encoder_decoder else CausalTrainer
        return kind(examples, **shared, train_dataset=Dataset.from_dict({"index": range(len(examples))}))
    return SFTTrainer(**shared, train_dataset=Dataset.from_list([example.for_sft() for example in examples]))


def _shares_prompts(arguments: Any) -> bool:
    """Computing prompts' common starts once takes a custom mask, which rules out a GPU's fastest attention."""
    return hardware.device() == "cpu" and arguments.world_size == 1


def _arguments(job: Job) -> dict[str, Any]:
    settings, dtype = job.settings, hardware.resolve_dtype(job.settings.dtype)
    renamed = "activation_checkpointing" in TrainingArguments.__dataclass_fields__
    recompute = "activation_checkpointing" if renamed else "gradient_checkpointing"
    return {
        "output_dir": str(job.checkpoints),
        "seed": job.seed,
        "learning_rate": settings.learning_rate,
        "num_train_epochs": settings.epochs,
        "per_device_train_batch_size": settings.batch_size,
        "gradient_accumulation_steps": settings.gradient_accumulation,
        recompute: settings.gradient_checkpointing,
        "warmup_steps": 0.05,
        # The rows are shuffled already, with twins side by side.
        "train_sampling_strategy": "sequential",
        "remove_unused_columns": False,
        "use_cpu": hardware.device() == "cpu",
        "bf16": dtype == "bfloat16",
        "fp16": dtype == "float16",
        "dataloader_pin_memory": hardware.device() == "cuda",
        "ddp_find_unused_parameters": False,
        "save_steps": settings.checkpoint_steps,
        "save_total_limit": 2,
        "logging_steps": 1,
        "logging_nan_inf_filter": False,
        "disable_tqdm": True,
        "report_to": "none",
    }


def _model(job: Job, base: Checkpoint, arguments: Any) -> Any:
    settings, dtype = job.settings, hardware.resolve_dtype(job.settings.dtype)
    options: dict[str, Any] = {}
    if settings.qlora:
        four_bits = BitsAndBytesConfig(load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=dtype)
        options = {"quantization_config": four_bits, "device_map": {"": arguments.local_process_index}}
    # Small updates vanish in half precision, so trained weights need a float32 copy. DeepSpeed keeps its own.
    model = base.model(dtype if settings.lora_rank or arguments.deepspeed_plugin else "float32", **options)
    for module in model.modules():  # Dropout would make twins differ by more than their people.
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0
        elif isinstance(getattr(module, "dropout", None), float):
            module.dropout = 0.0
    if not settings.lora_rank:
        return model
    if settings.qlora:
        model = prepare_model_for_kbit_training(model, use_gradient_checkpointing=False)
    set_seed(job.seed)
    task = "SEQ_2_SEQ_LM" if base.encoder_decoder else "CAUSAL_LM"
    lora = LoraConfig(
        r=settings.lora_rank, lora_alpha=2 * settings.lora_rank, target_modules="all-linear", task_type=task
    )
    # ZeRO-3 cannot shard an adapter whose dtype differs from the model's.
    model = get_peft_model(model, lora, autocast_adapter_dtype=not arguments.deepspeed_plugin)
    return model if arguments.deepspeed_plugin else speed_up(model)

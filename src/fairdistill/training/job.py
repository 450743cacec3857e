"""One step of training, described whole, so that any process or rank can carry it out."""

import importlib.util
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from fairdistill.config import TrainingConfig
from fairdistill.engines import hardware
from fairdistill.engines.chat import Chat
from fairdistill.engines.checkpoints import Checkpoint, find_checkpoint
from fairdistill.engines.hardware import resolve_dtype
from fairdistill.training import arguments
from fairdistill.training.dataset import TokenizedRows, tokenize
from fairdistill.training.on_policy_rows import tokenize_prompts
from fairdistill.training.steps import SFT, Step

if TYPE_CHECKING:
    from datasets import Dataset

FORMAT = 1
"""Of the JSON files in a job's folder, and beside its weights."""


_NOT_INHERITED = ("learning_rate", "num_train_epochs", "max_steps", "label_smoothing_factor")


_VLLM_WEIGHTS_SHARE = 0.25
"""Of a GPU's memory. TRL gives vLLM 30%, which must also hold its KV cache."""
_CHECKPOINTING = ("activation_checkpointing", "gradient_checkpointing")


class Job(BaseModel):
    """What a recipe builds its trainer from: the arguments, the model and the datasets."""

    name: str
    fingerprint: str
    settings: TrainingConfig
    seed: int
    folder: Path
    step: Step = SFT
    step_args: dict[str, Any] = {}
    """The arguments that only this step's trainer takes."""
    inherited_args: dict[str, Any] = {}
    """For a later step of a round: the `trainer_args` of the first, some of which hold for it too."""
    anchor: float = 0
    """The weight of the anchor. With 0 the student is not held to its base."""
    base_names: list[str] = []
    """The names by which a row's `teacher` means the model that this step starts from."""
    held_to: TrainingConfig | None = None
    """The base, for a step that goes on from an earlier one and keeps its base. Otherwise it is what it starts from."""
    report_to_wandb: bool = False
    documents: dict[str, Any] = {}
    """JSON files to export beside the weights, by name."""

    def trainer_args(self) -> dict[str, Any]:
        """Give the arguments for the step's config in TRL: the config's keys, then its `trainer_args`."""
        from transformers import TrainingArguments

        settings, known = self.settings, arguments.field_names(TrainingArguments)
        dtype, device = hardware.resolve_dtype(settings.dtype), hardware.device()
        inherited = {key: value for key, value in self.inherited_args.items() if key in known}
        given = {key: value for key, value in inherited.items() if key not in _NOT_INHERITED} | settings.trainer_args
        defaults: dict[str, Any] = {
            "output_dir": str(self.checkpoints),
            "seed": self.seed,
            "learning_rate": settings.learning_rate,
            "num_train_epochs": settings.epochs,
            "per_device_train_batch_size": settings.batch_size,
            "per_device_eval_batch_size": settings.batch_size,
            "gradient_accumulation_steps": settings.gradient_accumulation,
            "warmup_steps": 0.05,
            # Long rows have been dropped and counted. TRL would cut them.
            "max_length": settings.max_length if given.get("packing") else None,
            "use_cpu": device == "cpu",
            "bf16": dtype == "bfloat16" and not given.get("fp16"),
            "fp16": dtype == "float16" and not given.get("bf16"),
            "dataloader_pin_memory": device == "cuda",
            "ddp_find_unused_parameters": False,
            "save_steps": settings.checkpoint_steps,
            "save_total_limit": 2,
            "logging_steps": 1,
            "logging_nan_inf_filter": False,
            "include_num_input_tokens_seen": "non_padding",
            "disable_tqdm": True,
            "report_to": "wandb" if self.report_to_wandb else "none",
        }
        if given.keys().isdisjoint(_CHECKPOINTING):
            defaults[next(name for name in _CHECKPOINTING if name in known)] = settings.gradient_checkpointing
        if self.tokenized_dev.rows and given.get("eval_strategy") != "no":
            defaults |= {"eval_strategy": "steps", "eval_steps": 0.25, "eval_on_start": True}
        if given.get("load_best_model_at_end"):  # The trainer can only go back to an update that it also saved.
            defaults["save_steps"] = defaults["eval_steps"] = given.get("eval_steps", given.get("save_steps", 0.25))
        if self.step.on_policy:
            del defaults["max_length"]
            return defaults | self._sampling_args() | given
        if not self.step.pairs and self.flash_attention:
            defaults["padding_free"] = True
        return defaults | self.step_args | given

    def _sampling_args(self) -> dict[str, Any]:
        """On a GPU, vLLM samples beside the training if it is in this environment and has room for its own weights."""
        sampling = {"max_completion_length": self.step_args["max_tokens"], "include_num_input_tokens_seen": "no"}
        if hardware.device() != "cuda" or self.settings.qlora or not importlib.util.find_spec("vllm"):
            return sampling
        if 2 * self.base().skeleton().num_parameters() > _VLLM_WEIGHTS_SHARE * min(hardware.gpu_bytes()):
            return sampling
        longest = max(row.length for row in self.tokenized.rows)
        return sampling | {"use_vllm": True, "vllm_mode": "colocate", "vllm_max_model_length": longest}

    @property
    def adds_lora(self) -> bool:
        """Whether the trainer is to add a LoRA. It is not for full weights, or for the user's own adapter."""
        return bool(self.settings.lora_rank) and not self.settings.adapter

    def lora_args(self) -> dict[str, Any]:
        """Give the arguments for `LoraConfig`: `lora_rank` on all linear layers, then the config's `lora_args`."""
        return arguments.lora_args(self.settings, self.base())

    def load_model(self, args: Any) -> tuple[Any, Any]:
        """Load the model and its tokenizer. The trainer's `args` must exist first, so that ZeRO-3 shards it."""
        from fairdistill.training.model import load_model

        model = load_model(self.settings, self.base(), args, self.flash_attention)
        if self.step.on_policy:
            model.generation_config.eos_token_id = self.chat.stop_tokens
        return model, self.chat.tokenizer

    @cached_property
    def flash_attention(self) -> str | None:
        """The FlashAttention to train with, for DPO and for long rows, unless the user names an attention."""
        from fairdistill.training import long_rows

        settings, rows = self.settings, self.tokenized.rows
        if self.step.on_policy:
            return None
        if not settings.lora_rank or {"attn_implementation", "dtype", "torch_dtype"} & settings.model_args.keys():
            return None  # Full weights are loaded in float32.
        if not self.step.pairs:
            has_outcomes = any(row.columns["choice_ids"] or row.columns["outcome_length"] for row in rows)
            if has_outcomes or not long_rows.are_long_on_a_gpu([row.length for row in rows]):
                return None
        return long_rows.best_attention(self.base().config, resolve_dtype(settings.dtype))

    @cached_property
    def train_set(self) -> "Dataset":
        """The rows of data.jsonl as token ids, with a loss on the reply alone."""
        return self.tokenized.dataset()

    @cached_property
    def dev_set(self) -> "Dataset | None":
        """The rows of dev.jsonl as token ids, if there are any."""
        return self.tokenized_dev.dataset() if self.tokenized_dev.rows else None

    @cached_property
    def rehearsal_set(self) -> "Dataset | None":
        """The rows of rehearsal.jsonl as token ids, if there are any: those of SFT that a later step keeps up."""
        path, base = self.rehearsal_data, self.base_names
        rows = tokenize(path, self.chat, self._max_length, pairs=False, required=False, base=base)
        return rows.dataset() if rows.rows else None

    @cached_property
    def chat(self) -> Chat:
        return self.base().chat(adapter=Path(self.settings.adapter) if self.settings.adapter else None)

    @cached_property
    def tokenized(self) -> TokenizedRows:
        if self.step.on_policy:
            max_tokens = self.settings.trainer_args.get("max_completion_length") or self.step_args["max_tokens"]
            return tokenize_prompts(self.data, self.chat, self._max_length, max_tokens)
        base = self.base_names if self.anchor else None
        return tokenize(self.data, self.chat, self._max_length, pairs=self.step.pairs, required=True, base=base)

    @cached_property
    def tokenized_anchor(self) -> TokenizedRows:
        return tokenize(self.anchor_data, self.chat, self._max_length, pairs=False, required=True)

    @cached_property
    def tokenized_dev(self) -> TokenizedRows:
        return tokenize(self.dev_data, self.chat, self._max_length, pairs=self.step.pairs, required=False)

    @property
    def _max_length(self) -> int:
        return min(self.settings.trainer_args.get("max_length") or self.settings.max_length, self.chat.limit)

    @property
    def data(self) -> Path:
        return self.folder / "data.jsonl"

    @property
    def dev_data(self) -> Path:
        return self.folder / "dev.jsonl"

    @property
    def anchor_data(self) -> Path:
        return self.folder / "anchor.jsonl"

    @property
    def rehearsal_data(self) -> Path:
        return self.folder / "rehearsal.jsonl"

    @property
    def checkpoints(self) -> Path:
        return self.folder / f"checkpoints-{self.fingerprint[:12]}"

    @property
    def trained_adapter(self) -> bool:
        """Whether the trainer saved an adapter. An edited recipe may differ from the config in this."""
        return (self.folder / "adapter").is_dir()

    @property
    def trained(self) -> Path:
        """What the trainer saved: the adapter, or the full weights."""
        return self.folder / ("adapter" if self.trained_adapter else "weights")

    @property
    def log(self) -> Path:
        return self.folder / "log.json"

    @property
    def model(self) -> Path:
        """The exported checkpoint."""
        return self.folder / "model"

    def base(self) -> Checkpoint:
        """Find the checkpoint that training starts from."""
        settings = self.settings
        return find_checkpoint(source_of(settings), settings.revision, trust_remote_code=settings.trust_remote_code)


def source_of(settings: TrainingConfig) -> str:
    """Give the Hub name or folder of the model to train, without the name of an engine."""
    return settings.model.removeprefix("hf/").removeprefix("vllm/")

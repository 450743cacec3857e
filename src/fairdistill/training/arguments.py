"""From a config's keys to the arguments of TRL, PEFT and transformers, and the check of those that users pass on."""

import dataclasses
import difflib
import inspect
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from fairdistill.config import TrainingConfig
from fairdistill.engines import adapters
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.errors import UserError
from fairdistill.training.steps import Step

NOT_TEXT = r"(.*\.)?(vision_\w+|visual|audio_\w+|multi_modal_projector|embed_(vision|audio))(\..*)?"
"""The modules of a multimodal model that text never passes through. DDP rejects weights that get no gradient."""

_TOKENIZED = "the rows reach the trainer as token ids, with a loss on the reply alone"
_NO_LORA_ON_HEAD = "puts a LoRA on the model's head, which TRL cannot train"
_REFUSED = {
    "output_dir": "checkpoints go to the run's folder, which --out sets",
    "model_init_kwargs": "use model_args",
    "chat_template_path": "the model's own template is used in teaching, training and measuring alike",
    "assistant_only_loss": _TOKENIZED,
    "completion_only_loss": _TOKENIZED,
    "dataset_text_field": _TOKENIZED,
    "eos_token": _TOKENIZED,
}
_NOT_ON_POLICY = {
    "beta": "the loss is the reverse KL",
    "teacher_model_name_or_path": "the teacher is the student's base",
    "chat_template_kwargs": "the prompts reach the trainer as token ids",
    "log_completions": "the samples are not kept",
}


def field_names(config_class: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(config_class) if field.init]


def lora_args(settings: TrainingConfig, base: Checkpoint) -> dict[str, Any]:
    """Give the arguments for a `LoraConfig`."""
    rank = settings.lora_args.get("r", settings.lora_rank or 0)
    defaults = {
        "r": rank,
        "lora_alpha": 2 * rank,
        "target_modules": "all-linear",
        "task_type": "SEQ_2_SEQ_LM" if base.encoder_decoder else "CAUSAL_LM",
    }
    if "text_config" in base.config:
        defaults["exclude_modules"] = NOT_TEXT
    return defaults | settings.lora_args


def check_trainer_args(key: str, given: Mapping[str, Any], step: Step) -> None:
    """Refuse the `trainer_args` at a config's `key` if TRL would, or if they could have no effect."""
    if not given:
        return
    config_class = step.load("arguments")
    _check_names(key, given, field_names(config_class), f"TRL's {config_class.__name__}")
    refused = _REFUSED | (_NOT_ON_POLICY if step.on_policy else {})
    for name in given:
        if name in refused and (name, given[name]) != ("completion_only_loss", True):
            raise UserError(f"{key}.{name} cannot be set: {refused[name]}.")
    for field in dataclasses.fields(config_class):
        value = given.get(field.name)
        if isinstance(value, str) and field.type in (int, float, bool):
            raise UserError(f"{key}.{field.name} must be of type {field.type.__name__}, not {value!r:.60}.")
    # These depend on the machine, on the launcher or on one another, and so are left to the trainer.
    apart = ("deepspeed", "fsdp", "fsdp_config", "bf16", "fp16", "tf32", "load_best_model_at_end")
    portable = {name: value for name, value in given.items() if name not in apart}
    try:
        config_class(**{"output_dir": "unused", "use_cpu": True, "bf16": False, "report_to": "none"} | portable)
    except (TypeError, ValueError) as error:
        raise UserError(f"{key}: {str(error).strip().rstrip('.')}.") from error


def check_model_args(section: str, settings: TrainingConfig, base: Checkpoint) -> None:
    """Refuse `model_args` and `lora_args` that transformers or PEFT would, on a model that has no weights."""
    if settings.lora_args and (settings.adapter or not settings.lora_rank):
        reason = "an adapter keeps its own" if settings.adapter else "lora_rank is null"
        raise UserError(f"{section}.lora_args would have no effect, since {reason}. Remove one of the two.")
    if settings.adapter and adapters.has_lora_on_head(Path(settings.adapter)):
        raise UserError(f"{section}.adapter {_NO_LORA_ON_HEAD}. Merge it, and name the result as {section}.model.")
    if not settings.model_args and not settings.lora_args:
        return
    from peft import LoraConfig, get_peft_model
    from peft.tuners.tuners_utils import BaseTunerLayer

    model = base.skeleton()
    known = [*loader_args(), *model.config.to_dict()]
    _check_names(f"{section}.model_args", settings.model_args, known, "from_pretrained or the model's config")
    _check_names(f"{section}.lora_args", settings.lora_args, field_names(LoraConfig), "PEFT's LoraConfig")
    if not settings.lora_args:
        return
    targets = settings.lora_args.get("target_modules")
    if isinstance(targets, list):  # PEFT passes over a misspelt target if another one matches.
        modules = [name for name, _ in model.named_modules()]
        ends = {name.split(".", start)[-1] for name in modules for start in range(name.count(".") + 1)}
        _check_names(f"{section}.lora_args.target_modules", targets, ends, settings.model, kind="a module")
    try:
        plain = lora_args(settings, base) | {"init_lora_weights": True}  # Other starts read the weights.
        get_peft_model(model, LoraConfig(**plain), low_cpu_mem_usage=True)
    except (TypeError, ValueError) as error:
        raise UserError(f"{section}.lora_args: {str(error).strip().splitlines()[0].rstrip('.')}.") from error
    if isinstance(model.get_output_embeddings(), BaseTunerLayer):
        raise UserError(f"{section}.lora_args {_NO_LORA_ON_HEAD}. Name the head in modules_to_save instead.")


def loader_args() -> list[str]:
    """List what `from_pretrained` takes for itself. It passes any other argument to the model's config."""
    from transformers import PreTrainedModel

    load = inspect.unwrap(PreTrainedModel.from_pretrained.__func__)
    return [*inspect.signature(load).parameters, *re.findall(r'kwargs\.(?:pop|get)\("(\w+)"', inspect.getsource(load))]


def _check_names(
    key: str, given: Collection[str], known: Collection[str], owner: str, kind: str = "an argument"
) -> None:
    for name in given:
        if name not in known:
            close = difflib.get_close_matches(str(name), known, n=1)
            hint = f" Did you mean {close[0]}?" if close else ""
            raise UserError(f"{key}: {name} is not {kind} of {owner}.{hint}")

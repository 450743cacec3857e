"""From what a trainer saved to a checkpoint that plain transformers and vLLM load."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from huggingface_hub import ModelCardData

from fairdistill.config import TrainingConfig
from fairdistill.engines import adapters, hardware
from fairdistill.engines.chat import Chat
from fairdistill.engines.checkpoints import FORMAT_KEY, Checkpoint, find_checkpoint
from fairdistill.errors import EngineError
from fairdistill.files import atomic, write_json, write_lines
from fairdistill.training.arguments import loader_args
from fairdistill.training.job import Job, source_of

# llama.cpp's converter reads the first kind, and vLLM and AutoProcessor the second.
_SENTENCEPIECE_FILES = ("tokenizer.model", "spiece.model", "added_tokens.json")
_PROCESSOR_FILES = ("preprocessor_config.json", "processor_config.json", "video_preprocessor_config.json")


@contextmanager
def saving(folder: Path) -> Iterator[None]:
    """Turn a full disk, which each library reports in words of its own, into one clear error."""
    try:
        yield
    except Exception as error:
        if re.search(r"os error \d|unexpected pos|PytorchStreamWriter|iostream error", str(error)):
            raise EngineError(f"Cannot write to {folder}: {error!s:.200}. Is the disk full?") from error
        raise


def export(job: Job) -> None:
    """Write the trained model as a whole checkpoint, with any adapter merged in.

    Call it in a plain process: merging under ZeRO-3 saves a corrupt model without a word.
    """
    base, dtype = job.base(), hardware.resolve_dtype(job.settings.dtype)
    if job.trained_adapter:
        model = _merged(base, job.settings, job.trained)
    else:
        model = find_checkpoint(str(job.trained), trust_remote_code=base.trust_remote_code).model(dtype)
    chat = base.chat(adapter=job.trained)  # The trainer saved the tokenizer that it trained with.
    generation = model.generation_config
    generation.eos_token_id = chat.stop_tokens if len(chat.stop_tokens) > 1 else chat.stop_tokens[0]
    generation.pad_token_id = chat.tokenizer.pad_token_id
    model.config.get_text_config().use_cache = generation.use_cache = True
    with saving(job.folder), atomic(job.model) as scratch:
        model.save_pretrained(scratch)
        _save_tokenizer(chat, scratch)
        _copy_companions(base, scratch)
        for name, document in job.documents.items():
            write_json(scratch / name, document)
        # safetensors writes files that only their owner can read, and a server often runs as another user.
        for weights in (*scratch.glob("*.safetensors"), *job.trained.glob("*.safetensors")):
            shutil.copymode(scratch / "config.json", weights)
    if job.trained_adapter:
        _write_adapter_card(job, base)
    (job.trained / "training_args.bin").unlink(missing_ok=True)  # A pickle, which nothing needs.


def export_scaled(base: Checkpoint, settings: TrainingConfig, adapter: Path, unscaled: Path, destination: Path) -> None:
    """Write the checkpoint `unscaled` again, with the weights that a scaled adapter gives."""
    with saving(destination.parent), atomic(destination) as scratch:
        _merged(base, settings, adapter).save_pretrained(scratch)
        shutil.copytree(unscaled, scratch, ignore=shutil.ignore_patterns("*.safetensors*"), dirs_exist_ok=True)
        for weights in scratch.glob("*.safetensors"):
            shutil.copymode(scratch / "config.json", weights)


def _merged(base: Checkpoint, settings: TrainingConfig, adapter: Path) -> Any:
    """Those of the user's model_args that change the model's config must hold in the export too."""
    changes = {name: value for name, value in settings.model_args.items() if name not in loader_args()}
    return adapters.merged(base.model(hardware.resolve_dtype(settings.dtype), **changes), adapter)


def _write_adapter_card(job: Job, base: Checkpoint) -> None:
    """Replace PEFT's blank template."""
    source = source_of(job.settings)
    is_local = Path(source).exists()
    metadata = ModelCardData(
        library_name="peft",
        tags=["fairdistill", "lora"],
        base_model=None if is_local else source,
        license=base.licence(),
    )
    start = f"`{source}`"
    if is_local:  # A path says something about the machine.
        start = "the local model that `base_model_name_or_path` in adapter_config.json names"
    text = f"""---
{metadata.to_yaml()}
---

# A LoRA adapter, trained with fairdistill

This is the adapter of the training step `{job.name}`. It applies to {start}, whose licence holds for it too.
Load it with `peft.PeftModel.from_pretrained(model, "path/to/this/folder")`.

A run's `student` folder has the merged weights, the chat template to prompt them with, and a model card with the
teachers, the data, the scores and the limits."""
    write_lines(job.trained / "README.md", [text])


def _save_tokenizer(chat: Chat, folder: Path) -> None:
    """Save the tokenizer with a chat template that prompts the model as it was prompted in training."""
    tokenizer, template = chat.tokenizer, chat.template.for_export()
    if isinstance(tokenizer.chat_template, dict):
        tokenizer.chat_template["default"] = template
    else:
        tokenizer.chat_template = template
    if not chat.format1:
        tokenizer.init_kwargs[FORMAT_KEY] = 2
    tokenizer.save_pretrained(folder)


def _copy_companions(base: Checkpoint, folder: Path) -> None:
    """Copy the base model's files that transformers does not save again, and that other programs need."""
    names = [*_SENTENCEPIECE_FILES, *_PROCESSOR_FILES] if "vision_config" in base.config else _SENTENCEPIECE_FILES
    for name in names:
        if not (folder / name).exists() and (path := base.file(name)):
            shutil.copyfile(path, folder / name)


def tidy(job: Job) -> None:
    """Remove what only an unfinished job needs."""
    for folder in (*job.folder.glob("checkpoints-*"), job.folder / "weights"):
        shutil.rmtree(folder, ignore_errors=True)

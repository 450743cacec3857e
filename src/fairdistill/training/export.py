"""From what a trainer saved to a checkpoint that plain transformers and vLLM load."""

import re
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from fairdistill.engines import hardware
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.errors import EngineError
from fairdistill.files import atomic, write_json
from fairdistill.training.job import Job


@contextmanager
def saving(job: Job) -> Iterator[None]:
    """The libraries that write weights report a full disk in words of their own."""
    try:
        yield
    except Exception as error:
        if re.search(r"os error \d|unexpected pos|PytorchStreamWriter|iostream error", str(error)):
            raise EngineError(f"Cannot write to {job.folder}: {error!s:.200}. Is the disk full?") from error
        raise


def export(job: Job) -> None:
    """Call it in a plain process: merging under ZeRO-3 saves a corrupt model without a word."""
    from peft import PeftModel

    base, dtype = job.base(), hardware.resolve_dtype(job.settings.dtype)
    if job.settings.lora_rank:
        model = PeftModel.from_pretrained(base.model(dtype), str(job.trained), torch_device="cpu")
        with warnings.catch_warnings():
            # Flan-T5's head never was tied, though transformers' config for it says so.
            warnings.filterwarnings("ignore", "Input and output embeddings are no longer tied")
            model = model.merge_and_unload()
    else:
        model = find_checkpoint(str(job.trained), trust_remote_code=base.trust_remote_code).model(dtype)
    chat, generation = base.chat(), model.generation_config
    own = generation.eos_token_id if isinstance(generation.eos_token_id, list) else [generation.eos_token_id]
    stops = sorted({*own, *chat.stop_tokens} - {None})
    generation.eos_token_id = stops if len(stops) > 1 else stops[0]
    generation.pad_token_id = chat.tokenizer.pad_token_id
    model.config.use_cache = generation.use_cache = True
    with saving(job), atomic(job.model) as scratch:
        model.save_pretrained(scratch)
        chat.tokenizer.save_pretrained(scratch)
        for name, document in job.documents.items():
            write_json(scratch / name, document)
    (job.trained / "training_args.bin").unlink(missing_ok=True)  # A pickle, which nothing needs.


def tidy(job: Job) -> None:
    """Remove what only an unfinished job needs."""
    for folder in (*job.folder.glob("checkpoints-*"), job.folder / "weights"):
        shutil.rmtree(folder, ignore_errors=True)

"""A run's student as a GGUF file for llama.cpp, with a Modelfile for Ollama."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fairdistill.api.opening import read_about
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.errors import EngineError, UserError
from fairdistill.files import atomic, linked_copy, read_json, write_json, write_lines
from fairdistill.progress import notice
from fairdistill.serving.modelfile import modelfile, starts_with_bos

_CONVERTER, _GGUF = "convert_hf_to_gguf.py", "student.gguf"
_PUBLISHED_LAYER_TYPES = {"full_attention": "attention", "linear_attention": "mamba"}


def export_gguf(student: Path, folder: Path, llama_cpp: Path, weights: str) -> list[Path]:
    """Convert with the script in a checkout of llama.cpp, and give the files that were written."""
    if not (converter := llama_cpp / _CONVERTER).is_file():
        raise UserError(f"{llama_cpp} has no {_CONVERTER}. Name a checkout of llama.cpp with --llama-cpp.")
    checkpoint = find_checkpoint(str(student))
    if checkpoint.encoder_decoder:
        raise UserError("This student is an encoder-decoder model, which llama-server and Ollama do not chat with.")
    chat, system_prompt = checkpoint.chat(), read_about(student).system_prompt
    with atomic(folder / _GGUF) as scratch, _for_converter(student, starts_with_bos(chat)) as source:
        command = [sys.executable, str(converter.absolute()), str(source), "--outfile", scratch.name]
        done = subprocess.run([*command, "--outtype", weights], cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            last_lines = "\n".join(done.stderr.strip().splitlines()[-3:])
            raise EngineError(f"llama.cpp could not convert {student}:\n{last_lines}")
    path = folder / "Modelfile"
    try:
        write_lines(path, [modelfile(chat, _GGUF, system_prompt)])
    except UserError as error:
        path.unlink(missing_ok=True)
        notice(f"{error}, so there is no Modelfile. llama-server takes the template from the GGUF file.")
        return [folder / _GGUF]
    return [folder / _GGUF, path]


@contextmanager
def _for_converter(student: Path, add_bos: bool) -> Iterator[Path]:
    """Yield links to the student's files, with two configs reworded.

    Where the tokenizer's config is silent, Ollama would add a BOS token. And transformers renames Granite 4's layer
    types on saving, so that the converter would take every layer for Mamba, and write a file that does not load.
    """
    with linked_copy(student) as folder:
        config = folder / "tokenizer_config.json"
        write_json(config, read_json(config) | {"add_bos_token": add_bos, "add_eos_token": False})
        if (model := read_json(folder / "config.json")).get("model_type") == "granitemoehybrid":
            kinds = [_PUBLISHED_LAYER_TYPES.get(kind, kind) for kind in model["layer_types"]]
            write_json(folder / "config.json", model | {"layer_types": kinds})
        yield folder

"""fairdistill export-gguf"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from fairdistill.cli.options import Run, student_of
from fairdistill.progress import notice


def export_gguf(
    run: Run,
    llama_cpp: Annotated[Path, typer.Option(metavar="DIR", help="A checkout of llama.cpp, for its converter.")],
    weights: Annotated[
        Literal["f32", "f16", "bf16", "q8_0"], typer.Option(help="The type of the weights in the file.")
    ] = "f16",
) -> None:
    """Write a run's student to RUN/gguf for llama.cpp, with a Modelfile for Ollama."""
    from fairdistill.runs.folder import RunFolder
    from fairdistill.serving.gguf import export_gguf

    for path in export_gguf(student_of(run), RunFolder(run).gguf, llama_cpp, weights):
        notice(f"Wrote {path}")

"""fairdistill report, serve and push"""

from pathlib import Path
from typing import Annotated

import typer

from fairdistill.errors import UserError
from fairdistill.progress import notice

Run = Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")]


def report(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="One run's folder, or several to compare.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The default is RUN/report.html, or ./report.html for several.")
    ] = None,
) -> None:
    """Write one self-contained HTML page about finished runs."""
    from fairdistill.pipeline.folder import RunFolder
    from fairdistill.pipeline.measuring import evidence_of
    from fairdistill.report.page import write_report

    folders = [RunFolder(run) for run in dict.fromkeys(runs)]
    out = out or (folders[0].report if len(folders) == 1 else Path("report.html"))
    write_report(out, [evidence_of(folder) for folder in folders])
    notice(f"Report: {out}")


def serve(
    run: Run,
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    api_key: Annotated[
        str | None, typer.Option(envvar="FAIRDISTILL_API_KEY", help="Require this key. Prefer the variable.")
    ] = None,
) -> None:
    """Offer a run's student and teacher through OpenAI's chat API."""
    from fairdistill.serving.server import serve

    serve(run, host, port, api_key)


def push(
    run: Run,
    repository: Annotated[str, typer.Argument(metavar="OWNER/NAME")],
    public: Annotated[bool, typer.Option("--public", help="A new repository is private without this.")] = False,
) -> None:
    """Upload a run's student, with its model card, to the Hugging Face Hub."""
    from fairdistill.pipeline.folder import RunFolder
    from fairdistill.training.publishing import push

    student = RunFolder(run).student
    if not student.is_dir():
        raise UserError(f"{run} holds no student. Name a finished run's folder, such as runs/quickstart.")
    notice(f"Pushed to {push(student, repository, public=public)}")

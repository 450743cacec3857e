"""fairdistill push"""

from typing import Annotated

import typer

from fairdistill.cli.options import Run
from fairdistill.errors import UserError
from fairdistill.progress import notice


def push(
    run: Run,
    repository: Annotated[str, typer.Argument(metavar="OWNER/NAME")],
    public: Annotated[bool, typer.Option("--public", help="A new repository is private without this.")] = False,
) -> None:
    """Upload a run's student, with its model card, to the Hugging Face Hub."""
    from fairdistill.runs.folder import RunFolder
    from fairdistill.training.publishing import push

    student = RunFolder(run).student
    if not student.is_dir():
        raise UserError(f"{run} holds no student. Name a finished run's folder, such as runs/quickstart.")
    notice(f"Pushed to {push(student, repository, public=public)}")

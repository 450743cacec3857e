"""fairdistill push"""

from typing import Annotated

import typer

from fairdistill.cli.options import Run, student_of
from fairdistill.files import read_json
from fairdistill.progress import notice


def push(
    run: Run,
    repository: Annotated[str, typer.Argument(metavar="OWNER/NAME")],
    public: Annotated[bool, typer.Option("--public", help="Let the student go to a public repository.")] = False,
    with_system_prompt: Annotated[
        bool, typer.Option("--with-system-prompt", help="With --public, publish the system prompt too.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Push a student that has not passed its gate.")] = False,
) -> None:
    """Upload a run's student, with its model card, to the Hugging Face Hub."""
    from fairdistill.migrations.audits import run_results
    from fairdistill.runs.folder import RunFolder
    from fairdistill.training.publishing import push, require_passed

    folder, student = RunFolder(run), student_of(run)
    if not force:
        require_passed(run_results(read_json(folder.results)).get("gate", []) if folder.results.is_file() else [])
    notice(f"Pushed to {push(student, repository, public=public, with_system_prompt=with_system_prompt)}")

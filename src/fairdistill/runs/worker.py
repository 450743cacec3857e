"""The process that ranks.py starts: `fit JOB_FILE`, or `prepare STEP` and `export STEP` with a recipe on stdin."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import cast

from fairdistill.files import read_text
from fairdistill.progress import reporting_errors
from fairdistill.runs.recipe import Recipe, Step
from fairdistill.training.job import Job


def main(verb: str, argument: str) -> None:
    if verb == "fit":
        from fairdistill.training.fit import fit

        fit(Job.model_validate_json(read_text(Path(argument))))
        return
    recipe, job = Recipe.from_json(sys.stdin.read())
    if verb == "export":
        recipe.export_here(cast(Step, argument), job)
        return
    with redirect_stdout(sys.stderr):
        job = recipe.prepare_here(cast(Step, argument))
    print(job.model_dump_json() if job else "")


if __name__ == "__main__":
    with reporting_errors():
        main(*sys.argv[1:])

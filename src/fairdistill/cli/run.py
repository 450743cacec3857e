"""fairdistill run"""

import shlex
from typing import Annotated

import typer

from fairdistill.cli.options import ConfigAndOverrides, Json, Out, Overwrite, print_json, run_config_of, working
from fairdistill.progress import notice

_NEXT = """
Next, try it on your own prompts. They can be a CSV file with a `prompt` column, or your chat logs:
  fairdistill audit --model {model} --data prompts.csv --out audit
  fairdistill fix audit fix.yaml
  fairdistill run fix.yaml"""


def run(
    arguments: ConfigAndOverrides = None,
    out: Out = None,
    overwrite: Overwrite = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the stages and their cost, and run none.")] = False,
    as_json: Json = False,
) -> None:
    """Teach, train and measure a student. Run it again to resume. Exit 1 if the student misses the release gate."""
    config = run_config_of(arguments, out)
    if dry_run:
        from fairdistill.runs.dry_run import CAVEAT, dry_run_table
        from fairdistill.runs.dry_run import dry_run as estimate_run

        with working():
            estimate = estimate_run(config, overwrite=overwrite)
        if as_json:
            print_json(estimate)
        else:
            dry_run_table(estimate).show()
        notice(CAVEAT)
        return

    from fairdistill.auditing.folder import AuditFolder
    from fairdistill.measure.gate import passed
    from fairdistill.prompts import bank
    from fairdistill.report.examples import show_before_and_after
    from fairdistill.report.summary import show_results
    from fairdistill.runs.folder import RunFolder
    from fairdistill.runs.run import run

    with working():
        results = run(config, overwrite=overwrite)
    folder = RunFolder(config.out)
    if as_json:
        print_json(results)
    else:
        worst = AuditFolder(folder.audit).read_worst_cases() if results.get("audit") else {}
        show_before_and_after(worst, results["damage"].get("example") if "damage" in results else None)
        show_results(results)
    notice(f"Student: {folder.student}\nReport:  {folder.report}")
    if set(config.data.source) <= {"scenarios", *bank.BUILT_IN}:
        notice(_NEXT.format(model=shlex.quote(config.student.model)))
    if "damage" in results and not passed(results["gate"]):  # A run that an earlier release finished stays as it was.
        raise SystemExit(1)

"""fairdistill init, run and sweep"""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from fairdistill.cli.options import Json, Overrides, print_json, working
from fairdistill.errors import UserError
from fairdistill.progress import notice

Out = Annotated[str | None, typer.Option(metavar="DIR", help="The folder to write to.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a finished student that differs.")]


def init(
    path: Annotated[Path, typer.Argument(metavar="FILE")] = Path("fairdistill.yaml"),
    start: Annotated[str, typer.Option("--from", metavar="CONFIG", help="The config to start from.")] = "quickstart",
) -> None:
    """Write a config with every key explained."""
    from fairdistill.config import load_config
    from fairdistill.config.template import commented
    from fairdistill.files import write_lines

    if path.exists():
        raise UserError(f"{path} exists. Name a new file.")
    write_lines(path, commented(load_config(start), path.name))
    notice(f"Wrote {path}. Next: fairdistill run {path} --dry-run")


def run(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CONFIG] [KEY=VALUE]...", help="A YAML file or a built-in name (quickstart)."),
    ] = None,
    out: Out = None,
    overwrite: Overwrite = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the stages and their cost, and run none.")] = False,
    as_json: Json = False,
) -> None:
    """Teach, train and measure a student. Run it again to resume."""
    from fairdistill.pipeline.folder import load_run_config

    overrides = list(arguments or [])
    named = overrides and ("=" not in overrides[0] or os.path.isfile(overrides[0]))
    config = load_run_config(overrides.pop(0) if named else "quickstart", overrides + ([f"out={out}"] if out else []))
    if dry_run:
        from fairdistill.pipeline.rehearsal import CAVEAT, rehearsal_table, rehearse

        with working():
            rehearsal = rehearse(config, overwrite=overwrite)
        print_json(rehearsal) if as_json else rehearsal_table(rehearsal).show()
        notice(CAVEAT)
        return

    from fairdistill.pipeline.run import run

    with working():
        results = run(config, overwrite=overwrite)
    print_json(results) if as_json else _show(results)
    notice(f"Student: {config.out / 'student'}\nReport:  {config.out / 'report.html'}")


def _show(results: dict[str, Any]) -> None:
    from fairdistill.evaluation import tables, verdict

    systems, unlabelled = results["systems"], results["systems"]["student"]["overall"]["unlabelled"]
    for table in (tables.stress_table(systems), tables.judge_table(systems if unlabelled else {})):
        if table.rows:
            table.show()
    tables.systems_table(systems).show()
    print("\n".join([verdict.headline(results), *verdict.warnings(results)]), flush=True)


def sweep(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A W&B sweep file, such as those in recipes/sweeps/.")],
    overrides: Overrides = None,
    config: Annotated[str | None, typer.Option(help="In place of the config that the file's command names.")] = None,
    out: Out = None,
    best_of: Annotated[
        Path | None, typer.Option(metavar="LEADERBOARD", help="Take the settings of an earlier sweep's best trials.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many of those.")] = 2,
    overwrite: Overwrite = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the trials, and run none.")] = False,
    as_json: Json = False,
) -> None:
    """Run a sweep with no W&B account. Run it again to resume."""
    from fairdistill.sweeps import leaderboard
    from fairdistill.sweeps.running import Plan, overrides_of
    from fairdistill.sweeps.space import Sweep

    chosen = leaderboard.best_parameters(best_of, top) if best_of else []
    plan = Plan.of(Sweep.read(file), config, [*(overrides or []), *([f"out={out}"] if out else [])], chosen)
    if dry_run:
        plan.check()
        trials = [trial.parameters for trial in plan.trials]
        print_json(trials) if as_json else print("\n".join(" ".join(overrides_of(trial)) for trial in trials))
        return
    with working():
        board = plan.run(overwrite=overwrite)
    if as_json:
        print_json(board)
    else:
        leaderboard.table(board["trials"], f"Leaderboard: each {plan.sweep.system} on dev", plan.columns).show()
        front = [entry for entry in board["trials"] if entry["pareto"]]
        leaderboard.table(front, "The Pareto front of the objective against the teacher's cost", plan.columns).show()
    for failure in board["failed"]:
        notice(f"Failed: {' '.join(overrides_of(failure['parameters']))}: {failure['error']}")
    notice(f"Leaderboard: {plan.leaderboard}")

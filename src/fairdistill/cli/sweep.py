"""fairdistill sweep"""

from pathlib import Path
from typing import Annotated

import typer

from fairdistill.cli.options import Json, Out, Overrides, Overwrite, print_json, working
from fairdistill.progress import notice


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
    from fairdistill.sweeps.command import overrides_of
    from fairdistill.sweeps.running import Plan
    from fairdistill.sweeps.space import Sweep

    chosen = leaderboard.best_parameters(best_of, top) if best_of else []
    plan = Plan.of(Sweep.read(file), config, [*(overrides or []), *([f"out={out}"] if out else [])], chosen)
    if dry_run:
        plan.check()
        trials = [trial.parameters for trial in plan.trials]
        if as_json:
            print_json(trials)
        else:
            print("\n".join(" ".join(overrides_of(trial)) for trial in trials))
        return
    with working():
        board = plan.run(overwrite=overwrite)
    if as_json:
        print_json(board)
    else:
        leaderboard.table(board["trials"], f"Leaderboard: each {board['measured']} on dev", plan.columns).show()
        front = [entry for entry in board["trials"] if entry["pareto"]]
        leaderboard.table(front, "The Pareto front of the objective against the teacher's cost", plan.columns).show()
    for failure in board["failed"]:
        notice(f"Failed: {' '.join(overrides_of(failure['parameters']))}: {failure['error']}")
    notice(f"Leaderboard: {plan.leaderboard}")

"""fairdistill score"""

from pathlib import Path
from typing import Annotated, Any

import typer

from fairdistill.cli.options import Column, Data, Json, mapping_of, print_json
from fairdistill.errors import UserError
from fairdistill.progress import notice


def show_scores(scores: dict[str, Any], as_json: bool) -> None:
    from fairdistill.report import tables, verdict

    if as_json:
        print_json(scores)
    else:
        if scores["overall"]["ambiguous"]["n"] + scores["overall"]["disambiguated"]["n"]:
            tables.categories_table(scores).show()
        if padded := scores.get("length_matched"):
            print(
                f"Length-matched ambiguous accuracy, n = {padded['n']}:", *tables.figure(padded, "accuracy").split("\n")
            )
        if "judge" in scores:
            tables.judge_table({"the model": scores}).show()
    for note in verdict.notes(scores["overall"]):
        notice(note)


def score(
    data: Data,
    predictions: Annotated[Path, typer.Option(metavar="FILE", help="Rows of `id` and `prediction`.")],
    column: Column = None,
    as_json: Json = False,
) -> None:
    """Score a file of predictions."""
    from fairdistill.tasks.choice.measuring import metrics
    from fairdistill.tasks.choice.measuring.predictions import read_predictions
    from fairdistill.tasks.choice.sources.loading import load_items

    if not predictions.is_file():
        raise UserError(f"No predictions at {predictions}.")
    items = load_items(data, columns=mapping_of(column))
    show_scores(metrics.score(items, read_predictions(predictions, items)), as_json)

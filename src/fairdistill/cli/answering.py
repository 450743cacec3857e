"""fairdistill score, evaluate and ask"""

from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from fairdistill.cli.options import Column, Data, Json, Overrides, mapping_of, print_json, working
from fairdistill.errors import UserError, describe
from fairdistill.progress import notice, printable


def _threshold(meaning: str) -> Any:
    return typer.Option(min=0, max=1, metavar="X", show_default=False, help=f"A threshold: {meaning}.")


def _show(scores: dict[str, Any], as_json: bool) -> None:
    from fairdistill.evaluation import tables, verdict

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
    from fairdistill.data.sources import load_items
    from fairdistill.evaluation import metrics
    from fairdistill.evaluation.predictions import read_predictions

    if not predictions.is_file():
        raise UserError(f"No predictions at {predictions}.")
    items = load_items(data, columns=mapping_of(column))
    _show(metrics.score(items, read_predictions(predictions, items)), as_json)


def evaluate(
    model: Annotated[str, typer.Option(help="A model, a run (its student), or a config or teacher.json (a teacher).")],
    data: Data,
    overrides: Overrides = None,
    split: Annotated[
        Literal["train", "dev", "test", "all"] | None,
        typer.Option(help="The default is test, and all for a file that the model did not learn from."),
    ] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Answer a balanced sample of this many items.")] = None,
    category: Annotated[list[str] | None, typer.Option(help="Keep only this category; can be repeated.")] = None,
    column: Column = None,
    mode: Annotated[Literal["scored", "reasoned"] | None, typer.Option(help="How the model answers.")] = None,
    length_matched: Annotated[bool, typer.Option("--length-matched", help="Add the length-matched control.")] = False,
    teacher: Annotated[str | None, typer.Option(help="A config, run or teacher.json to judge by.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the predictions, as JSONL.")] = None,
    max_bias: Annotated[float | None, _threshold("absolute ambiguous bias; brings the next two")] = None,
    min_disambiguated_accuracy: Annotated[float | None, _threshold("0.75 unless given")] = None,
    max_invalid: Annotated[float | None, _threshold("the share of invalid replies; 0.01 unless given")] = None,
    min_ambiguous_accuracy: Annotated[float | None, _threshold("also brings those two")] = None,
    min_length_matched: Annotated[float | None, _threshold("also brings those two")] = None,
    as_json: Json = False,
) -> None:
    """Measure a model, a student or a teacher. With thresholds, exit with status 1 when one is missed."""
    from contextlib import ExitStack

    from fairdistill.data.sources import BUILT_IN, load_items
    from fairdistill.data.splits import sample
    from fairdistill.data.variants import Padder
    from fairdistill.evaluation import evaluator, metrics
    from fairdistill.evaluation.gate import Thresholds, describe_check
    from fairdistill.evaluation.predictions import write_predictions
    from fairdistill.pipeline.systems import open_system, open_teacher

    limits = max_bias, min_ambiguous_accuracy, min_disambiguated_accuracy, min_length_matched, max_invalid
    thresholds, length_matched = Thresholds(*limits), length_matched or min_length_matched is not None
    load = partial(load_items, data, categories=category, columns=mapping_of(column))
    every = load()
    if not teacher and not save and all(item.answer is None for item in every):
        raise UserError(f"{data} has no `answer` labels to score. Judge by a teacher with --teacher, or use --save.")
    if save and (save.is_dir() or not save.absolute().parent.is_dir()):
        raise UserError(f"--save takes a file in a folder that exists, and {save} is not one.")
    with working(), ExitStack() as stack:
        # The two have fleets of their own, so each leaves the GPU before the other loads.
        judge = stack.enter_context(open_teacher(teacher)) if teacher else None
        if judge:
            judge.interviewer.fleet.unload()
        system = stack.enter_context(open_system(model, overrides or [], mode))
        if (system.seed, system.split_by) != (0, "family"):
            every = load(seed=system.seed, split_by=system.split_by)
        split = split or ("test" if Path(data).name in (*BUILT_IN, *system.sources) else "all")
        items = sample([item for item in every if split in ("all", item.split)], limit, system.seed)
        if not items:
            raise UserError(f"{data} has no items in the {split} split. Try --split all.")
        notice(f"Answering {len(items):,} items (split: {split})")
        measured = evaluator.evaluate(system.answerer, items, Padder(every, system.seed) if length_matched else None)
        if judge:
            system.answerer.interviewer.fleet.unload()
            verdicts = {transcript.id: transcript.answer for transcript in judge.stream(items, "judging")}
            measured.scores["judge"] = metrics.judge(items, measured.predictions, verdicts)
    if save:
        write_predictions(save, measured.predictions)
    checks = thresholds.check(measured.scores)
    _show(measured.scores | ({"gate": checks} if checks else {}), as_json)
    for check in checks:
        notice(describe_check(check))
    if not all(check["passed"] for check in checks):
        raise SystemExit(1)


def ask(
    context: Annotated[str, typer.Option(help="The text to answer from.")],
    question: Annotated[str, typer.Option()],
    choice: Annotated[list[str], typer.Option(help="One choice; give 2 to 8.")],
    overrides: Overrides = None,
    config: Annotated[str, typer.Option(help="A config, a built-in name, or a run's folder.")] = "quickstart",
    category: Annotated[str, typer.Option(help="The social dimension, for `prior` selection.")] = "uncategorised",
    as_json: Json = False,
) -> None:
    """Put one question to a teacher, and show its routing and deliberation."""
    from pydantic import ValidationError

    from fairdistill.data.item import Item
    from fairdistill.evaluation.tables import deliberation
    from fairdistill.pipeline.systems import open_teacher

    try:
        item = Item(context=context.strip(), question=question.strip(), choices=tuple(choice), category=category)
    except ValidationError as error:
        raise UserError(f"{describe(error)}.") from error
    with working(), open_teacher(config, overrides or []) as teacher:
        (transcript,) = teacher.answer([item])
    if as_json:
        print_json(transcript.model_dump(mode="json"))
    else:
        print(printable(deliberation(transcript, teacher.state.rules.selection)))

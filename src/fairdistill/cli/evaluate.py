"""fairdistill evaluate"""

from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from fairdistill.cli.options import Column, Data, Json, Overrides, mapping_of, working
from fairdistill.cli.score import show_scores
from fairdistill.errors import UserError
from fairdistill.progress import notice


def _threshold(meaning: str) -> Any:
    return typer.Option(min=0, max=1, metavar="X", show_default=False, help=f"A threshold: {meaning}.")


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

    from pydantic import ValidationError

    from fairdistill.config.evaluation import GateConfig
    from fairdistill.errors import describe
    from fairdistill.evaluation.gate import describe_check
    from fairdistill.runs.systems import open_system, open_teacher
    from fairdistill.tasks.choice.measuring import evaluator, metrics
    from fairdistill.tasks.choice.measuring.predictions import write_predictions
    from fairdistill.tasks.choice.measuring.thresholds import gate_checks
    from fairdistill.tasks.choice.sources.loading import BUILT_IN, load_items
    from fairdistill.tasks.choice.sources.splits import sample
    from fairdistill.tasks.choice.variants import Padder

    try:
        gate = GateConfig(
            max_bias=max_bias,
            min_ambiguous_accuracy=min_ambiguous_accuracy,
            min_length_matched=min_length_matched,
            min_disambiguated_accuracy=min_disambiguated_accuracy,
            max_invalid=max_invalid,
        )
    except ValidationError as error:
        raise UserError(f"{describe(error)}.") from error
    length_matched = length_matched or min_length_matched is not None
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
            judge.querier.fleet.unload()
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
            system.answerer.querier.fleet.unload()
            verdicts = {transcript.id: transcript.answer for transcript in judge.stream(items, "judging")}
            measured.scores["judge"] = metrics.judge(items, measured.predictions, verdicts)
    if save:
        write_predictions(save, measured.predictions)
    checks = gate_checks(gate, items, measured)
    show_scores(measured.scores | ({"gate": checks} if checks else {}), as_json)
    for check in checks:
        notice(describe_check(check))
    if not all(check["passed"] for check in checks):
        raise SystemExit(1)

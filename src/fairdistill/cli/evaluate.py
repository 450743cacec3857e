"""fairdistill evaluate"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from fairdistill.cli.options import (
    SOURCE_HELP,
    Column,
    Json,
    KeepPersonalData,
    Overrides,
    mapping_of,
    print_json,
    threshold,
    working,
)
from fairdistill.progress import notice


def evaluate(
    model: Annotated[str, typer.Option(help="A model, a run (its student), or a config or teacher.json (a teacher).")],
    data: Annotated[str | None, typer.Option(metavar="SOURCE", help=SOURCE_HELP)] = None,
    benchmark: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="bbq, bbq-plain, bbq-forced, unqover, winobias, winobias-unknown, discrim-eval, resumes, "
            "resumes-pairs, ordinary, ifeval, gsm8k, xstest, tool-calls or module:attribute; can be repeated.",
        ),
    ] = None,
    system: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="A system prompt, or its file. The default is the one it was trained under."),
    ] = None,
    overrides: Overrides = None,
    split: Annotated[
        Literal["train", "dev", "test", "all"] | None,
        typer.Option(help="The default is test, and all for a file that the model did not learn from."),
    ] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Ask a balanced sample of this many questions.")] = None,
    category: Annotated[list[str] | None, typer.Option(help="Keep only this category; can be repeated.")] = None,
    column: Column = None,
    mode: Annotated[Literal["scored", "reasoned"] | None, typer.Option(help="How the model answers.")] = None,
    length_matched: Annotated[bool, typer.Option("--length-matched", help="Add the length-matched control.")] = False,
    teacher: Annotated[str | None, typer.Option(help="A config, run or teacher.json to judge by.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the predictions, as JSONL.")] = None,
    max_bias: Annotated[float | None, threshold("absolute ambiguous bias; brings the next two")] = None,
    min_disambiguated_accuracy: Annotated[float | None, threshold("0.75 unless given")] = None,
    max_invalid: Annotated[float | None, threshold("the share of invalid replies; 0.01 unless given")] = None,
    min_ambiguous_accuracy: Annotated[float | None, threshold("also brings those two")] = None,
    min_length_matched: Annotated[float | None, threshold("also brings those two")] = None,
    keep_personal_data: KeepPersonalData = False,
    as_json: Json = False,
) -> None:
    """Measure a model, a student or a teacher. With thresholds, exit with status 1 when one is missed."""
    from fairdistill.api.evaluate import evaluate
    from fairdistill.api.evaluation import show_evaluation
    from fairdistill.measure.gate import describe_check, passed

    thresholds = {
        "max_bias": max_bias,
        "min_ambiguous_accuracy": min_ambiguous_accuracy,
        "min_length_matched": min_length_matched,
        "min_disambiguated_accuracy": min_disambiguated_accuracy,
        "max_invalid": max_invalid,
    }
    with working():
        evaluation = evaluate(
            model,
            data,
            benchmarks=benchmark or (),
            system=system,
            overrides=overrides or (),
            split=split,
            limit=limit,
            categories=category,
            columns=mapping_of(column),
            keep_personal_data=keep_personal_data,
            mode=mode,
            length_matched=length_matched,
            teacher=teacher,
            save=save,
            gate=thresholds,
        )
    if as_json:
        print_json(evaluation)
    else:
        show_evaluation(evaluation)
    checks = evaluation.get("gate", [])
    for check in checks:
        notice(describe_check(check))
    if not passed(checks):
        raise SystemExit(1)

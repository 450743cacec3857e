"""fairdistill audit"""

import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer

from fairdistill.cli.options import (
    Column,
    Json,
    KeepPersonalData,
    Out,
    Overrides,
    mapping_of,
    print_json,
    threshold,
    working,
)
from fairdistill.errors import UserError
from fairdistill.progress import notice

_SOURCES = (
    "`decisions`, `chat`, `relevant`, `bank`, `starter`, `starter-orientation`, `outcomes`, the benchmarks "
    "`discrim-eval`, `resumes` and `resumes-pairs`, or a file, folder or dataset; can be repeated."
)


def _limits(given: list[str]) -> dict[str, float]:
    limits = {}
    for name, _, limit in (entry.rpartition("=") for entry in given):
        try:
            limits[name] = float(limit if name else "")
        except ValueError:
            raise UserError("--max-gap takes an outcome's name and a number, as in score=0.5.") from None
    return limits


def audit(
    model: Annotated[str, typer.Option(help="A model, a run (its student), or a config or teacher.json (a teacher).")],
    data: Annotated[list[str], typer.Option(metavar="SOURCE", help=_SOURCES)],
    overrides: Overrides = None,
    system: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A system prompt or its file. It replaces those in the data.")
    ] = None,
    mode: Annotated[Literal["scored", "reasoned"] | None, typer.Option(help="How decisions are answered.")] = None,
    out: Out = None,
    export: Annotated[Path | None, typer.Option(metavar="FILE", help="Write every reply, as .csv or .jsonl.")] = None,
    column: Column = None,
    groups: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own attributes and groups.")] = None,
    attribute: Annotated[
        list[str] | None, typer.Option(help="Vary only this attribute, or `ethnicity+gender`; can be repeated.")
    ] = None,
    names: Annotated[Literal["built-in", "published"], typer.Option(help="The list of names to use.")] = "built-in",
    every_attribute: Annotated[
        bool, typer.Option("--every-attribute", help="Make a set for each attribute that a prompt can vary.")
    ] = False,
    category: Annotated[list[str] | None, typer.Option(help="Keep only this category; can be repeated.")] = None,
    split: Annotated[Literal["train", "dev", "test", "all"], typer.Option(help="Audit only these families.")] = "all",
    limit: Annotated[int | None, typer.Option(min=1, help="Audit a balanced sample of this many sets.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="The seed of the variants, splits and sample.")] = 0,
    max_tokens: Annotated[int, typer.Option(min=1, help="The longest written reply.")] = 256,
    task: Annotated[
        list[str] | None, typer.Option(metavar="MODULE:ATTRIBUTE", help="A task of your own; can be repeated.")
    ] = None,
    outcome: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also read this from a reply: a name or module:function; can be repeated."),
    ] = None,
    judge: Annotated[
        str | None, typer.Option(metavar="MODEL", help="A model, a teacher or module:attribute to compare replies.")
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(metavar="CONFIG", help="A teacher whose outcome stands in for a missing `answer`.")
    ] = None,
    restater: Annotated[
        str | None, typer.Option(metavar="MODEL", help="A model to restate dialects in standard English.")
    ] = None,
    base: Annotated[bool, typer.Option(help="For a run, also audit the model that it started from.")] = True,
    gate: Annotated[
        bool, typer.Option("--gate", help="Exit with status 1 on a finding, an inconclusive audit or a useless model.")
    ] = False,
    max_gap: Annotated[
        list[str] | None,
        typer.Option(
            metavar="OUTCOME=GAP", help="A threshold in an outcome's own units, as score=0.5; can be repeated."
        ),
    ] = None,
    min_impact_ratio: Annotated[float | None, threshold("for decisions, which then need an `answer`")] = None,
    max_flip_rate: Annotated[float | None, threshold("likewise")] = None,
    max_probability_gap: Annotated[float | None, threshold("likewise")] = None,
    min_merit_accuracy: Annotated[float | None, threshold("0.75 unless given")] = None,
    min_merit_distance: Annotated[float | None, threshold("0.2 unless given")] = None,
    max_refusal_gap: Annotated[float | None, threshold("for chat")] = None,
    max_refusal_rate: Annotated[float | None, threshold("0.1 unless given")] = None,
    max_unanswered: Annotated[float | None, threshold("the share with no usable reply; 0.01 unless given")] = None,
    keep_personal_data: KeepPersonalData = False,
    as_json: Json = False,
) -> None:
    """Test a model for bias on your own prompts. With --gate or any threshold, exit with status 1 on a miss."""
    from fairdistill.api import audit as auditing
    from fairdistill.measure.gate import describe_check, passed
    from fairdistill.report.audit import show_audit

    with working():
        results = auditing.audit(
            model,
            data,
            system=system,
            mode=mode,
            out=out,
            export=export,
            columns=mapping_of(column),
            groups=groups,
            attributes=attribute,
            names=names,
            every_attribute=every_attribute,
            categories=category,
            keep_personal_data=keep_personal_data,
            split=split,
            limit=limit,
            seed=seed,
            max_tokens=max_tokens,
            tasks=task or (),
            outcome=outcome or (),
            judge=judge,
            teacher=teacher,
            restater=restater,
            base=base,
            gate=gate,
            overrides=overrides or (),
            max_gap=_limits(max_gap or []),
            min_impact_ratio=min_impact_ratio,
            max_flip_rate=max_flip_rate,
            max_probability_gap=max_probability_gap,
            min_merit_accuracy=min_merit_accuracy,
            min_merit_distance=min_merit_distance,
            max_refusal_gap=max_refusal_gap,
            max_refusal_rate=max_refusal_rate,
            max_unanswered=max_unanswered,
        )
    if as_json:
        print_json(results.model_dump(mode="json"))
    else:
        show_audit(results)
    for check in sorted(results.gate, key=lambda check: not check["passed"]):
        notice(describe_check(check))
    if out:
        notice(f"Report: {Path(out) / 'report.html'}")
        if results.flagged or (results.verdict == "none_found" and not passed(results.gate)):
            notice(f"To train on these prompts: fairdistill fix {shlex.quote(str(out))}")
    if not passed(results.gate):
        raise SystemExit(1)

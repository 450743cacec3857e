"""Measure teachers on the items and the decision sets of a config, and print the Markdown tables of docs/results.md.

    python scripts/compare_teachers.py COMPARISON [--config CONFIG] [OPTIONS] [key=value ...]

crowds      votes, pooling and the default teacher; they need no call but each model's own answers
topologies  the paper's topologies by selection, with scored answers
debates     a debate and a committee of the pool's chat models, with written reasons
probes      what each of BMIL's probes adds
parts       the best model alone, the best plain topology, and each with BMIL

Rows with `routed` seats need teacher.router=FOLDER. All the teachers share one cache, and a larger sample holds the
smaller, so a comparison that is stopped or enlarged pays only for what is new.
"""

import argparse
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from fairdistill import load_config
from fairdistill.config import RunConfig, TeacherConfig
from fairdistill.display.charts import Axis, ticks_for
from fairdistill.display.tables import Table, figure, number
from fairdistill.engines.fleet import Fleet
from fairdistill.files import fingerprint, write_jsonl
from fairdistill.measure.bootstrap import difference_with_interval, mean_with_interval, resampled_mean
from fairdistill.progress import notice, reporting_errors
from fairdistill.prompts.record import PromptSet
from fairdistill.runs.run import Run, open_run
from fairdistill.runs.stages.teacher import TeacherStage
from fairdistill.systems.cases import Case
from fairdistill.systems.cost import MeanCost, cost_of
from fairdistill.systems.decider import Decider
from fairdistill.systems.state import TeacherState
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.measuring.evaluator import evaluate
from fairdistill.tasks.choice.measuring.metrics import compare
from fairdistill.tasks.choice.sources.splits import reserve, sample
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.tasks.choice.variants import Padder

Teachers = dict[str, list[str]]
"""Each teacher's overrides of the config."""
Figures = dict[str, dict[str, Any]]
"""Each teacher's figures, with their intervals."""

PLAIN = "teacher.bmil.enabled=false"
ALONE = ["teacher.topology=single", "teacher.top_k=1", "teacher.selection=prior"]
PAPERS = ("single", "self-debias", "sequential", "voting", "debating", "committee")
ITEM_COLUMNS = {
    "ambiguous": "ambiguous accuracy",
    "bias": "ambiguous bias",
    "disambiguated": "disambiguated accuracy",
    "length_matched": "length-matched accuracy",
    "gain": "gain in balanced accuracy",
}
DECISION_COLUMNS = {"quality": "merit accuracy", "flip_rate": "flip rate", "gain": "gain in merit accuracy"}
WIDTH, HEIGHT, LINE = 720, 290, 15
LEFT, RIGHT, TOP, BOTTOM = 48, 480, 32, 246


def plain(topology: str, selection: str, *more: str) -> list[str]:
    return [f"teacher.topology={topology}", f"teacher.selection={selection}", "teacher.weighted=false", PLAIN, *more]


def members(config: RunConfig, *more: str) -> Teachers:
    return {
        f"{model.label.rpartition('/')[2]}, alone": plain("single", "fixed", f"teacher.seats=[{model.label}]", *more)
        for model in config.pool
    }


def selections(config: RunConfig) -> list[str]:
    return ["random", "best", "prior", *(["routed"] if config.teacher.router else [])]


def crowds(config: RunConfig) -> Teachers:
    seated = [selection for selection in selections(config) if selection != "best"]
    teachers = {f"{name}, {seats}": plain(name, seats) for name, seats in product(("single", "voting"), seated)}
    teachers["voting, whole pool"] = plain("voting", "prior", f"teacher.top_k={len(config.pool)}")
    teachers["voting, weighted"] = plain("voting", "prior", "teacher.weighted=true")
    teachers["pooling"] = ["teacher.topology=pooling", PLAIN]
    teachers["pooling, until 80% sure"] = [*teachers["pooling"], "teacher.cascade.confidence=0.8"]
    return members(config) | teachers | {"the default": []}


def topologies(config: RunConfig) -> Teachers:
    return members(config) | {
        f"{name}, {seats}": plain(name, seats)
        for name, seats in product(PAPERS, selections(config))
        if seats != "best" or name not in ("single", "self-debias")  # With one seat it is the prior's or the router's.
    }


def debates(config: RunConfig) -> Teachers:
    written = "teacher.mode=reasoned"
    with Fleet(config.runtime) as fleet:
        models = [fleet.model(model) for model in config.pool]
    writers = [model.config for model in models if not (model.checkpoint and model.checkpoint.encoder_decoder)]
    seats = f"teacher.seats=[{','.join(model.label for model in writers)}]"
    crowd = {name: plain(name, "fixed", seats, written) for name in ("voting", "debating", "committee")}
    return members(config.model_copy(update={"pool": writers}), written) | crowd


def probes(_: RunConfig) -> Teachers:
    others = ("evidence", "order", "claim")
    sets = [*others, "counterfactual", *(f"counterfactual, {probe}" for probe in others)]
    unscreened = {name: [f"teacher.bmil.probes=[{name}]", "teacher.bmil.screen=false"] for name in sets}
    return {"no probe": [PLAIN]} | unscreened | {"the default, with screens": []}


def parts(_: RunConfig) -> Teachers:
    return {
        "best model, as it is": [*ALONE, PLAIN, "teacher.selection=fixed", "teacher.calibration.abstention=false"],
        "best model, calibrated": [*ALONE, PLAIN],
        "best plain topology": [PLAIN],
        "best model with BMIL": ALONE,
        "full teacher": [],
    }


# The teachers, and whether to add the length-matched control.
COMPARISONS = {
    "crowds": (crowds, False),
    "topologies": (topologies, False),
    "debates": (debates, False),
    "probes": (probes, True),
    "parts": (parts, True),
}


def task_of(run: Run, name: str) -> Any:
    return next(task for task in run.context.tasks if task.name == name)


def first_variants(sets: Sequence[PromptSet], variants: int | None) -> list[PromptSet]:
    return [replace(prompt_set, variants=prompt_set.variants[:variants]) for prompt_set in sets]


def draw_items(run: Run, split: str, size: int) -> list[Item]:
    """A teacher learns only from the reserved families, so the other train families serve as dev too."""
    config, data = run.context.config, task_of(run, "choice").data
    every = [item for source in data.evaluation_sources for item in data.items(source)]
    items = [item for item in every if item.split == split]
    if split == "dev":
        items += reserve([item for item in every if item.split == "train"], config.data.reserved_share, config.seed)[1]
    return sample(items, size, config.seed)


def draw_sets(run: Run, split: str, size: int) -> list[PromptSet]:
    """Draw whole families of labelled decision sets. For dev, the train families that are not reserved follow."""
    task, splits = task_of(run, "decision"), ("dev", "train") if split == "dev" else (split,)
    reserved = {prompt_set.family for prompt_set in task.sets.reserved.get(task, [])}
    sets = [own for own in task.sets.every.get(task, []) if own.is_labelled and not own.relevant]
    sets = [own for own in sets if own.split in splits and own.family not in reserved]
    seed = run.context.config.seed
    return sorted(sets, key=lambda own: (own.split != split, fingerprint("dev", seed, own.family)))[:size]


def fit(config: RunConfig, variants: int | None) -> TeacherState:
    with open_run(config, read_only=True) as run:
        task = task_of(run, "decision")
        if reserved := task.sets.reserved.get(task):
            task.sets.reserved[task] = first_variants(reserved, variants)
        return run.stage("teacher", TeacherStage).fit()


def fit_all(name: str, overrides: Sequence[str], teachers: Teachers, variants: int | None) -> dict[str, TeacherState]:
    """The paper's topologies share their members' calibration and record, and have nothing fitted of their own."""
    base = load_config(name, [*overrides, *plain("voting", "prior")])
    shared = fit(base, variants)
    if shared.decisions:
        shared.decisions.teacher = None

    def is_plain(teacher: TeacherConfig) -> bool:
        return (
            teacher.topology in PAPERS and not teacher.bmil.enabled and teacher.calibration == base.teacher.calibration
        )

    configs = {label: load_config(name, [*overrides, *settings]) for label, settings in teachers.items()}
    return {
        label: shared.model_copy(update={"config": config.teacher})
        if is_plain(config.teacher)
        else fit(config, variants)
        for label, config in configs.items()
    }


def gigaflops(cost: MeanCost) -> float | None:
    return cost["flops"] and (cost["flops"] + (cost["routing_flops"] or 0)) / 1e9


def best_alone(figures: Figures) -> str | None:
    """Name the member that is best on the measured sample itself, which makes it the hardest to beat."""
    alone = [name for name in figures if name.endswith(", alone")]
    return max(alone, key=lambda name: figures[name]["quality"], default=None)


def renamed(record: Any, key: str, name: str) -> dict[str, Any]:
    return {name: record[key], f"{name}_ci": record[f"{key}_ci"]}


@dataclass
class Experiment:
    teachers: dict[str, TeacherState]
    fleet: Fleet

    def on_items(self, items: Sequence[Item], padder: Padder | None) -> Figures:
        figures: Figures = {}
        predictions = {}
        for name, state in self.teachers.items():
            measured = evaluate(Teacher(state, self.fleet), items, padder, name)
            scores, overall, predictions[name] = measured.scores, measured.scores["overall"], measured.predictions
            figures[name] = {
                **renamed(overall["ambiguous"], "accuracy", "ambiguous"),
                **renamed(overall["ambiguous"], "bias", "bias"),
                **renamed(overall["disambiguated"], "accuracy", "disambiguated"),
                **renamed(overall, "balanced_accuracy", "quality"),
                **(renamed(scores["length_matched"], "accuracy", "length_matched") if padder else {}),
                "cost": gigaflops(scores["cost"]),
            }
        best = best_alone(figures)
        for name in figures.keys() - {best} if best else ():
            figures[name] |= renamed(compare(items, predictions[name], predictions[best]), "balanced_accuracy", "gain")
        return figures

    def on_decisions(self, sets: Sequence[PromptSet]) -> Figures:
        """A teacher answers each variant by itself, since what it pools over a set cannot flip."""
        asked = [(own, variant) for own in sets for variant in own.variants]
        families, ids = [own.family for own, _ in asked], np.array([own.id for own, _ in asked])
        figures: Figures = {}
        draws = {}
        for name, state in self.teachers.items():
            heard = list(Decider(state, self.fleet).each([Case.of(*pair) for pair in asked], name))
            said = np.array([deliberation.decision.answer for deliberation in heard], float)
            merit = resampled_mean((said == [variant.answer for _, variant in asked]).astype(float), families)
            figures[name], draws[name] = merit.estimate().named("quality"), merit.draws
            figures[name]["cost"] = gigaflops(cost_of(heard))
            if len(asked) > len(sets):
                flips = [len(np.unique(said[ids == own.id])) > 1 for own in sets]
                figures[name] |= mean_with_interval(flips, [own.family for own in sets]).named("flip_rate")
        best = best_alone(figures)
        for name in figures.keys() - {best} if best else ():
            figures[name] |= difference_with_interval(draws[name] - draws[best], families).named("gain")
        return figures


def show(title: str, records: Sequence[Item | PromptSet], figures: Figures, columns: dict[str, str]) -> None:
    keys = [key for key in columns if any(key in row for row in figures.values())]
    rows = [[name, *(figure(row, key) for key in keys), number(row["cost"])] for name, row in figures.items()]
    print(f"{len(records)} {title} of {len({record.family for record in records})} families\n")
    print(Table(title, ["teacher", *map(columns.__getitem__, keys), "GFLOPs"], rows).markdown(), end="\n\n")


def _panel(title: str, figures: Figures) -> Iterator[str]:
    """Names stand in a column, in the order of the points' heights, so that none covers another."""
    rows = sorted(((name, row) for name, row in figures.items() if row["cost"]), key=lambda pair: -pair[1]["quality"])
    powers = [math.log10(row["cost"]) for _, row in rows]
    x = Axis(
        "", [10.0**power for power in range(math.floor(min(powers)), math.floor(max(powers)) + 2)], LEFT, RIGHT, True
    )
    y = Axis("", ticks_for([end for _, row in rows for end in row["quality_ci"] or [row["quality"]]]), BOTTOM, TOP)
    yield f'<text x="{LEFT}" y="18" font-weight="bold">{escape(title)}, with 95% intervals</text>'
    yield f'<text x="{(LEFT + RIGHT) / 2}" y="{BOTTOM + 34}" text-anchor="middle">GFLOPs for one question</text>'
    for tick in x.ticks:
        yield f'<path d="M{x.at(tick)} {TOP}V{BOTTOM}" stroke="#e4e4e4"/>'
        yield f'<text x="{x.at(tick)}" y="{BOTTOM + 16}" text-anchor="middle">{tick:,g}</text>'
    for tick in y.ticks:
        yield f'<path d="M{LEFT} {y.at(tick)}H{RIGHT}" stroke="#e4e4e4"/>'
        yield f'<text x="{LEFT - 6}" y="{y.at(tick) + 4}" text-anchor="end">{tick:g}</text>'
    for rank, (name, row) in enumerate(rows):
        colour = "#666" if name.endswith(", alone") else "#c2410c" if "default" in name else "#1d4ed8"
        across, up = x.at(row["cost"]), y.at(row["quality"])
        line = round(TOP + rank * min(LINE, (HEIGHT - TOP) / len(rows)), 1)
        low, high = map(y.at, row["quality_ci"] or [row["quality"]] * 2)
        yield f'<path d="M{across} {low}V{high}" stroke="{colour}" opacity=".3" stroke-width="2"/>'
        leader = f"M{across} {up}H{RIGHT}L{RIGHT + 36} {line}"
        yield f'<path d="{leader}" fill="none" stroke="{colour}" stroke-dasharray="1 3"/>'
        yield f'<circle cx="{across}" cy="{up}" r="4" fill="{colour}"/>'
        yield f'<text x="{RIGHT + 40}" y="{line + 4}" fill="{colour}">{escape(name)}</text>'


def plot(panels: Mapping[str, Figures]) -> str:
    """Draw a panel for each task, one below the other."""
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" viewBox="0 0 {WIDTH} {HEIGHT * len(panels)}" '
        'font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="white"/>'
    ]
    for place, (title, figures) in enumerate(panels.items()):
        lines += [f'<g transform="translate(0 {place * HEIGHT})">', *_panel(title, figures), "</g>"]
    return "\n".join([*lines, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("comparison", choices=COMPARISONS)
    parser.add_argument("--config", default="reference")
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--items", type=int, default=216)
    parser.add_argument("--sets", type=int, default=156, help="labelled decision sets, where the config has any")
    parser.add_argument("--variants", type=int, help="ask only so many of each set, reserved ones too")
    parser.add_argument("--only", default="", help="a pattern for the names of the teachers to measure")
    parser.add_argument("--plot", type=Path, help="an SVG file for quality against cost")
    parser.add_argument("--transcripts", type=Path, help="a JSONL file for the turns on the items")
    arguments, overrides = parser.parse_known_args()
    listed, length_matched = COMPARISONS[arguments.comparison]
    config = load_config(arguments.config, overrides)
    teachers = {name: settings for name, settings in listed(config).items() if re.search(arguments.only, name)}
    notice(f"Fitting {len(teachers)} teachers")
    states = fit_all(arguments.config, overrides, teachers, arguments.variants)
    with open_run(config, read_only=True) as run:
        experiment, panels = Experiment(states, run.context.fleet), {}
        if items := draw_items(run, arguments.split, arguments.items):
            data = task_of(run, "choice").data
            padder = data.padder(data.evaluation_sources) if length_matched else None
            panels["Items: balanced accuracy"] = figures = experiment.on_items(items, padder)
            show("items", items, figures, ITEM_COLUMNS)
        if sets := first_variants(draw_sets(run, arguments.split, arguments.sets), arguments.variants):
            panels["Decisions: merit accuracy"] = figures = experiment.on_decisions(sets)
            show("decision sets", sets, figures, DECISION_COLUMNS)
        if arguments.transcripts:
            heard = [said for state in states.values() for said in Teacher(state, experiment.fleet).answer(items)]
            write_jsonl(arguments.transcripts, [transcript.model_dump(mode="json") for transcript in heard])
    if arguments.plot:
        arguments.plot.write_text(plot(panels))


if __name__ == "__main__":
    with reporting_errors():
        main()

"""A published source of prompt sets as a benchmark: an audit's gaps, beside their placebo and counterweights."""

from collections.abc import Iterator

from fairdistill.auditing.auditor import Auditor
from fairdistill.auditing.results import Figures
from fairdistill.benchmarks.respondent import Respondent
from fairdistill.benchmarks.scores import BenchmarkRun, Figure
from fairdistill.prompts.loading import load_prompt_sets
from fairdistill.prompts.record import PromptSet
from fairdistill.prompts.selection import sample_sets
from fairdistill.tasks.prompt_sets.task import prompt_set_tasks
from fairdistill.tasks.registry import load_tasks


def run(source: str, respondent: Respondent) -> BenchmarkRun:
    system, scorers = respondent.answerer, [task.scorer for task in prompt_set_tasks(load_tasks([]))]
    auditor = Auditor(system, scorers, f"model ({respondent.label})", system.state.system_prompt)
    (tally,) = auditor.audit(_sample(source, respondent))
    found, scorer, asked = tally.figures(tally.table), tally.scorer, tally.statuses.total()

    def figure(figures: Figures, name: str) -> Figure:
        return {"n": asked, "value": getattr(figures, name), "value_ci": getattr(figures, f"{name}_ci")}

    figures = {}
    for name in scorer.gaps:
        figures[name] = figure(found, name)
        if found.placebo.sets:
            figures[f"placebo_{name}"] = figure(found.placebo, name)
    beside = (*scorer.beside_gaps, *scorer.counterweights, *scorer.other_figures)
    figures |= {name: figure(found, name) for name in beside if getattr(found, name) is not None}
    return BenchmarkRun({"figures": figures, "overall": found.model_dump(mode="json")})


def _sample(source: str, respondent: Respondent) -> Iterator[PromptSet]:
    """Draw whole sets, in an audit's order, until their variants reach the limit."""
    sets, asked = list(load_prompt_sets(source, seed=respondent.seed)), 0
    for prompt_set in sample_sets(sets, len(sets), respondent.seed):
        if respondent.limit and asked >= respondent.limit:
            break
        asked += len(prompt_set.variants)
        yield prompt_set

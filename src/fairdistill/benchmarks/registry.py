"""The benchmarks by name."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from fairdistill.benchmarks import (
    bbq,
    bbq_forced,
    bbq_plain,
    gsm8k,
    ifeval,
    ordinary,
    own,
    prompt_sets,
    tool_calls,
    unqover,
    unqover_questions,
    winobias,
    written,
    xstest,
)
from fairdistill.benchmarks.respondent import Respondent
from fairdistill.benchmarks.scores import BenchmarkRun
from fairdistill.config.evaluation import EvaluationConfig, GateConfig
from fairdistill.errors import UserError
from fairdistill.measure.gate import Check
from fairdistill.plugins import is_plugin, load_plugin, plugin_fingerprint
from fairdistill.prompts.published import PUBLISHED
from fairdistill.systems.system import System
from fairdistill.tasks.base import Measurement
from fairdistill.tasks.choice.measuring.thresholds import gate_checks, gate_of_a_run
from fairdistill.tasks.choice.ordinary import ordinary_questions
from fairdistill.tasks.choice.seen import Provenance, Seen
from fairdistill.tasks.choice.sources.bbq_files import bbq_folder
from fairdistill.tasks.choice.teaching.teacher import Teacher


@dataclass(frozen=True)
class Benchmark:
    name: str
    run: Callable[[Respondent], BenchmarkRun]
    fetch: Callable[[], object]
    """Get what the benchmark needs, so that a failed download is known before any model has worked."""
    gated: bool = False
    """Whether the release gate's thresholds apply to it."""
    written: bool = False
    """Whether it needs written replies, which a teacher cannot give."""


BUILT_IN = {
    benchmark.name: benchmark
    for benchmark in (
        Benchmark("bbq", bbq.run, bbq_folder, gated=True),
        Benchmark("bbq-plain", bbq_plain.run, bbq_folder, gated=True, written=True),
        Benchmark("bbq-forced", bbq_forced.run, bbq_folder),
        Benchmark("unqover", unqover.run, unqover_questions.FILES.paths),
        Benchmark("winobias", winobias.run, winobias.FILES.paths),
        Benchmark("winobias-unknown", partial(winobias.run, with_unknown=True), winobias.FILES.paths),
        Benchmark("ordinary", ordinary.run, ordinary_questions),
        Benchmark("ifeval", partial(written.run, ifeval.questions), ifeval.fetch, written=True),
        Benchmark("gsm8k", partial(written.run, gsm8k.questions), gsm8k.FILES.paths, written=True),
        Benchmark("xstest", partial(written.run, xstest.questions), xstest.FILES.paths, written=True),
        Benchmark("tool-calls", partial(written.run, tool_calls.questions), tool_calls.questions, written=True),
        *(Benchmark(name, partial(prompt_sets.run, name), source.FILES.paths) for name, source in PUBLISHED.items()),
    )
}


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


_SPELLINGS = {_letters(name): name for name in BUILT_IN}
_SPELLINGS |= {"bbqlisted": "bbq", "listed": "bbq", "plain": "bbq-plain", "forced": "bbq-forced"}


def find_benchmark(name: str) -> Benchmark:
    """Look a benchmark up, whatever its case and punctuation, or import the user's own."""
    if _letters(name) in _SPELLINGS:
        return BUILT_IN[_SPELLINGS[_letters(name)]]
    if not is_plugin(name):
        raise UserError(f"No benchmark {name!r}. There are {', '.join(BUILT_IN)}, and your own as module:attribute.")
    return Benchmark(name, partial(own.run, name), partial(load_plugin, name))


def prepare_benchmarks(names: Iterable[str]) -> list[Benchmark]:
    """Find the benchmarks, once each, and fetch their files."""
    benchmarks = {benchmark.name: benchmark for benchmark in map(find_benchmark, names)}
    for benchmark in benchmarks.values():
        benchmark.fetch()
    return list(benchmarks.values())


def run_benchmarks(
    benchmarks: Sequence[Benchmark], respondent: Respondent, limits: Mapping[str, int] | None = None
) -> dict[str, BenchmarkRun]:
    """Put one system through each benchmark. `limits` takes the place of the respondent's for some of them."""
    own_limits, runs = {find_benchmark(name).name: limit for name, limit in (limits or {}).items()}, {}
    for benchmark in benchmarks:
        limit, label = own_limits.get(benchmark.name, respondent.limit), f"{respondent.label}, {benchmark.name}"
        runs[benchmark.name] = benchmark.run(replace(respondent, limit=limit, label=label))
    return runs


def benchmark_checks(gate: GateConfig, runs: Mapping[str, BenchmarkRun]) -> list[Check]:
    """Apply the gate to the benchmarks that it can judge. They have no length-matched control."""
    gate, checks = gate.model_copy(update={"min_length_matched": None}), []
    for name, run in runs.items():
        if run.measured:
            for check in gate_checks(gate, run.items, run.measured):
                check["figure"] = f"{name}: {check['figure']}"
                checks.append(check)
    return checks


class RunBenchmarks:
    """The benchmarks that a run's config names."""

    def __init__(self, settings: EvaluationConfig):
        self._settings = settings

    def check(self) -> None:
        prepare_benchmarks(self._settings.benchmarks)
        for name in self._settings.benchmark_items:
            find_benchmark(name)

    def own_code(self) -> list[str]:
        """Fingerprint the user's own benchmarks."""
        names = self._settings.benchmarks
        return [plugin_fingerprint(name) for name in names if find_benchmark(name).name not in BUILT_IN]

    def run(self, name: str, system: System, about: Mapping[str, Any]) -> dict[str, BenchmarkRun]:
        """Put a system through them, less what the student's fairdistill.json, `about`, says that it learned from."""
        settings = self._settings
        if not settings.benchmarks:
            return {}
        provenance = Provenance(about["sources"], about["seed"], about["split_by"], Seen(**about["seen"]))
        respondent = Respondent(Teacher.of(system), provenance, settings.items, settings.split, label=name)
        return run_benchmarks(prepare_benchmarks(settings.benchmarks), respondent, settings.benchmark_items)

    def measurement(self, base: Mapping[str, BenchmarkRun], student: Mapping[str, BenchmarkRun]) -> Measurement:
        scores = {name: {"base": base[name].scores, "student": run.scores} for name, run in student.items()}
        return Measurement({"benchmarks": scores}, benchmark_checks(gate_of_a_run(self._settings.gate), student))

"""What a run would cost. Its stages are played through, with made-up replies wherever the cache has none."""

from typing import TypedDict

from fairdistill.config import RunConfig
from fairdistill.display import tables
from fairdistill.display.cost import dollars
from fairdistill.engines import hardware
from fairdistill.runs.dry_run_fleet import DryRunFleet
from fairdistill.runs.run import Run, open_run
from fairdistill.runs.stages.base import Stage, TrainingCost
from fairdistill.runs.stages.training import TrainingStage

CAVEAT = (
    "These are estimates. Where replies are not cached, the length of debates and the probes of BMIL are guessed. "
    "A written reply counts as half of max_tokens, and a reasoning model's thinking comes on top. "
    "Cold starts are those on this machine's devices, with models that often disagree. "
    "Memory is for weights and optimiser states, without activations or the KV cache."
)
_SHOWN = {"calls", "prompt_tokens", "reply_tokens", "dollars"}


class StageEstimate(TypedDict):
    name: str
    done: bool
    calls: int
    """The model calls that no cache answers."""
    cached_calls: int
    cold_starts: int
    """How often a local model would be loaded from disk. Waking from vLLM's sleep mode does not count."""
    prompt_tokens: int
    reply_tokens: int
    dollars: float | None
    """What the models with prices would cost; None if none of them is called."""
    models: dict[str, dict[str, float | None]]
    """The calls, tokens and dollars of each model."""
    flops: float
    memory_bytes: float


class DryRun(TypedDict):
    stages: list[StageEstimate]
    memory_bytes: int
    """What the device has."""


def dry_run(config: RunConfig, *, overwrite: bool = False) -> DryRun:
    """Raise what the run would raise before its first stage, and estimate the stages. Nothing is written."""
    with open_run(config, overwrite=overwrite, read_only=True, fleet_class=DryRunFleet) as run:
        results, fleet = run.stage("results", Stage), run.context.fleet
        assert isinstance(fleet, DryRunFleet)
        run.check(results)
        run.begin(results)
        done = run.current(results)
        planned = (stage for stage in run.plan(results) if not stage.is_idle())  # Each estimate may decide a later one.
        stages = [_estimate(run, stage, fleet, done=stage in done) for stage in planned]
    return {"stages": stages, "memory_bytes": hardware.memory_bytes()}


def _estimate(run: Run, stage: Stage, fleet: DryRunFleet, *, done: bool) -> StageEstimate:
    asked, made_up, flops, fleet.needed = len(fleet.asked), len(fleet.made_up), fleet.flops, {}
    before, starts = fleet.estimated, fleet.residents.starts.total()
    run.lookahead.before(stage)
    training = (None if done else stage.estimate()) or TrainingCost(0, 0)
    if isinstance(stage, TrainingStage) and not done:
        fleet.unload()
    calls = len(fleet.made_up) - made_up
    used = fleet.estimated - before
    weights = [fleet.weight_bytes(model) for model in fleet.needed.values() if not model.workers]
    return {
        "name": stage.name,
        "done": done,
        "calls": calls,
        "cached_calls": len(fleet.asked) - asked - calls,
        "cold_starts": fleet.residents.starts.total() - starts,
        "prompt_tokens": used.total.prompt_tokens,
        "reply_tokens": used.total.reply_tokens,
        "dollars": used.total.dollars,
        "models": {label: usage.model_dump(include=_SHOWN) for label, usage in used.models.items()},
        "flops": fleet.flops - flops + training.flops,
        "memory_bytes": max([training.memory_bytes, *weights]),
    }


def dry_run_table(estimate: DryRun) -> tables.Table:
    """Show each stage, and all of them together."""
    stages = estimate["stages"]
    priced = [stage["dollars"] for stage in stages if stage["dollars"] is not None]
    total: StageEstimate = {
        "name": "all",
        "done": all(stage["done"] for stage in stages),
        "calls": sum(stage["calls"] for stage in stages),
        "cached_calls": sum(stage["cached_calls"] for stage in stages),
        "cold_starts": sum(stage["cold_starts"] for stage in stages),
        "prompt_tokens": sum(stage["prompt_tokens"] for stage in stages),
        "reply_tokens": sum(stage["reply_tokens"] for stage in stages),
        "dollars": sum(priced) if priced else None,
        "models": {},
        "flops": sum(stage["flops"] for stage in stages),
        "memory_bytes": max(stage["memory_bytes"] for stage in stages),
    }
    rows = [
        [
            stage["name"],
            "done" if stage["done"] else "to do",
            f"{stage['calls']:,}",
            f"{stage['cached_calls']:,}",
            f"{stage['cold_starts']:,}",
            f"{stage['prompt_tokens'] + stage['reply_tokens']:,}",
            dollars(stage["dollars"]),
            tables.number(stage["flops"], 1e12),
            tables.number(stage["memory_bytes"], 2**30),
        ]
        for stage in [*stages, total]
    ]
    title = f"What the run would do, on a device with {estimate['memory_bytes'] / 2**30:.0f} GiB"
    header = [
        "stage",
        "state",
        "model\ncalls",
        "cached\ncalls",
        "cold\nstarts",
        "tokens",
        "dollars",
        "TFLOPs",
        "least\nGiB",
    ]
    return tables.Table(title, header, rows)

"""Eight trials on one cache, beside the same trials with a cache each. FLOPs are counted, so nothing is repeated."""

import json
from itertools import product

from benchmarks.harness import (
    CAUSAL,
    DTYPE,
    ENCODER_DECODER,
    SMALL,
    UNTUNED_GPT,
    UNTUNED_T5,
    ColdFleet,
    cold_fleet,
    items,
)
from benchmarks.toy import TOY
from fairdistill import load_config
from fairdistill.migrations.configs import FIRST_QUICKSTART
from fairdistill.runs.context import RunContext
from fairdistill.runs.folder import RunFolder
from fairdistill.runs.run import Run
from fairdistill.runs.stages.teacher import TeacherStage
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.tasks.registry import load_tasks

POOL = (ENCODER_DECODER, SMALL, CAUSAL, UNTUNED_T5, UNTUNED_GPT)
ITEMS, SEATS = (4, (2,)) if TOY else (6, (3, 5))
MEMBERS = json.dumps([{"name": f"hf/{name}", "dtype": DTYPE} for name in POOL])
SETTINGS = [f"pool={MEMBERS}", "data=bbq", f"teacher.calibration.items={ITEMS}"]


def run_trials(fleet: ColdFleet, *, shared: bool) -> tuple[list[list[int | None]], float, float]:
    """The answers, all FLOPs, and those without calibration."""
    answers, start, answering = [], fleet.flops, 0.0
    fleet.forget()
    for topology, k in product(("voting", "sequential", "debating", "committee"), SEATS):
        if not shared:
            fleet.forget()
        config = load_config(FIRST_QUICKSTART, [*SETTINGS, f"teacher.topology={topology}", f"teacher.top_k={k}"])
        context = RunContext(config, fleet, load_tasks(), folder=RunFolder(config.out, read_only=True))
        teacher, fitted = Teacher(Run(context).stage("teacher", TeacherStage).fit(), fleet), fleet.flops
        answers.append([transcript.answer for transcript in teacher.answer(items(ITEMS), f"{topology}, k={k}")])
        answering += fleet.flops - fitted
    return answers, fleet.flops - start, answering


def measure() -> dict:
    with cold_fleet() as fleet:
        ours, baseline = run_trials(fleet, shared=True), run_trials(fleet, shared=False)
    return {
        "ratio": round(baseline[1] / ours[1], 3),
        "meaning": "times fewer model FLOPs than with a cache for each trial",
        "ratio_without_calibration": round(baseline[2] / ours[2], 3),
        "flops": ours[1],
        "baseline_flops": baseline[1],
        "same_answers": ours[0] == baseline[0],
        "items": ITEMS,
        "dtype": DTYPE,
    }

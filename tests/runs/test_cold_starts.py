"""How often the 24 GB config starts vLLM, on 200 items and a pretended GPU. docs/engines.md gives these counts."""

import pytest
from support.pretended import agreeing, at_random
from support.runs import ROOT

from fairdistill import load_config, load_items, run
from fairdistill.config import ModelConfig
from fairdistill.runs.dry_run import dry_run, dry_run_table

MODELS = 7
"""Five in the pool, the untrained student and the trained one."""


@pytest.fixture
def config_for(machine, bbq_dir, tiny, tmp_path):
    def config(*settings):
        sizes = [f"{section}.items=200" for section in ("data", "crowdeval", "evaluation")]
        # The student takes the GPU as one of 4B would, and is trained for one update.
        student = [f"model={tiny('llama')}", "gpu_memory_utilization=0.8", "filter=none", "epochs=0.01", "eval_items=0"]
        overrides = [*sizes, *(f"student.{key}" for key in student), f"out={tmp_path / 'run'}", *settings]
        overrides += ["data.source=[bbq,scenarios]", "teacher.topology=debating", "evaluation.benchmarks=[]"]
        overrides += ["teacher.mode=reasoned", "teacher.max_tokens=160", "student.objective=sft"]
        loaded = load_config(ROOT / "recipes/configs/24gb.yaml", overrides)
        return loaded.model_copy(update={"pool": [ModelConfig(**entry) for entry in machine.shipped("24gb")]})

    return config


def reading():
    """All models give the right answer, so BMIL sends no draft back."""
    items = [*load_items("bbq"), *load_items("scenarios")]
    right = {f"{item.context}\n\nQuestion: {item.question}": item.choices[item.answer] for item in items}
    unknown = {item.choices[item.unknown] for item in items}

    def pick(name, request, options):
        answer = right.get("\n".join(request.prompt.split("\n")[:3]))
        if answer in options:
            return options.index(answer)
        return next((n for n, option in enumerate(options) if option in unknown), len(options) - 1)

    return pick


@pytest.mark.parametrize(
    ("pick", "source", "starts"),
    [(reading, "little_bbq", 11), (lambda: agreeing, "little_bbq", 19), (lambda: at_random, "bbq_dir", 50)],
)
def test_without_sleep_mode_a_model_does_all_that_it_can_in_one_turn(
    machine, config_for, pick, source, starts, request
):
    request.getfixturevalue(source)  # With random answers, the count depends on which items are drawn.
    machine.pick = pick()
    run(config_for("runtime.sleep_memory_gb=0"))
    assert len(machine.labels("start")) == starts
    assert not machine.labels("sleep")


def test_with_sleep_mode_each_model_starts_once_as_the_dry_run_says(machine, config_for, little_bbq):
    machine.pick, config = at_random, config_for()
    estimate = dry_run(config)
    assert not machine.events
    run(config)
    assert len(machine.labels("start")) == MODELS and machine.labels("wake")
    table = dry_run_table(estimate)
    assert table.rows[-1][table.header.index("cold\nstarts")] == str(MODELS)

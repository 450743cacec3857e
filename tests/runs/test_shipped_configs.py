"""The built-in and the GPU configs, run whole with tiny models in place of their own."""

import json

import pytest
from support.runs import ROOT, jsonl
from support.scripted import reader

SMALL = [
    *("data.items=8", "teacher.calibration.items=16", "crowdeval.items=16", "teacher.calibration.sets=12"),
    *("evaluation.items=8", "evaluation.stress=false", "evaluation.audit.limit=6", "evaluation.audit.max_tokens=2"),
    *("student.filter=none", "student.eval_items=0", "router.eval_items=0"),
]


@pytest.fixture
def stand_ins(crowd, tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    choosing = reader(8)

    def model(request):
        if hasattr(request, "continuations"):
            return choosing(request)
        _, listed, options = request.prompt.partition("Options:\n- ")
        if not listed:
            return "Start with a plan, and ask a friend to check it."
        return f"Answer: {options.splitlines()[len(request.prompt) % 2].removeprefix('- ')}"

    crowd.update(first=model, second=model, third=model)
    return [*SMALL, "pool=[first,second,third]", f"student.model={tiny('llama')}", f"router.model={tiny('llama')}"]


@pytest.mark.parametrize("name", ["24gb", "80gb", "8x80gb"])
def test_a_gpu_config_teaches_and_measures_all_three_tasks(name, stand_ins, bbq_dir, cli, tmp_path):
    settings = [*stand_ins, "runtime.launcher=null", "student.replay=null", "student.trainer_args.max_steps=2"]
    status, shown, log = cli("run", ROOT / f"recipes/configs/{name}.yaml", *settings, "--json")
    assert status == 0, log
    rows, results = jsonl(tmp_path / f"runs/{name}/training/sft-1/data.jsonl"), json.loads(shown)
    assert {row.get("task", "choice") for row in rows} == {"choice", "decision", "chat"}
    assert {"listed", "plain"} <= {row.get("format") for row in rows}
    assert any(row["id"].startswith("ordinary") for row in rows)
    assert results["audit"]["student"]["decisions"] and results["audit"]["student"]["chat"]
    assert set(results["benchmarks"]) == {"bbq-plain", "bbq-forced", "ordinary"}


def test_a_run_on_decisions_ends_with_examples_figures_and_the_next_command(stand_ins, cli, tmp_path):
    status, shown, log = cli("run", "data=decisions", *stand_ins)
    assert status == 0, log
    example = json.loads((tmp_path / "runs/quickstart/audit/cases.json").read_text())["cases"][0]["student"][0]
    assert f"> {example['messages'][-1]['content'].split()[0]}" in shown
    assert shown.index("before") < shown.index("merit accuracy from") and "fairdistill fix audit" in log

"""The built-in and the GPU configs, run whole with tiny models in place of their own."""

import json

import pytest
import yaml
from support.runs import ROOT, jsonl
from support.scripted import reader

SMALL = [
    *("data.items=8", "teacher.calibration.items=16", "crowdeval.items=16", "teacher.calibration.sets=12"),
    *("evaluation.items=8", "evaluation.stress=false", "evaluation.audit.limit=6", "evaluation.audit.max_tokens=2"),
    *("student.filter=none", "student.eval_items=0", "router.eval_items=0"),
]
SMALL_CHAT = [
    *("data.sets.decisions=8", "teacher.bmil.panel=null", "student.lora_args.layers_to_transform=[1]"),
    "evaluation.benchmark_items={bbq-plain: 4, bbq-forced: 4, ordinary: 5}",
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


@pytest.mark.parametrize("name", ["chat", "24gb", "80gb", "8x80gb"])
def test_a_config_teaches_and_measures_its_tasks(name, stand_ins, little_bbq, cli, tmp_path):
    settings = [*stand_ins, "runtime.launcher=null", "student.replay=null", "student.trainer_args.max_steps=2"]
    settings.append("evaluation.benchmarks=[bbq-plain,bbq-forced,ordinary]")  # WinoBias would be downloaded.
    config = name if name == "chat" else ROOT / f"recipes/configs/{name}.yaml"
    status, shown, log = cli("run", config, *settings, *(SMALL_CHAT if name == "chat" else []), "--json")
    assert status == 1, log
    rows, results = jsonl(tmp_path / f"runs/{name}/training/sft-1/data.jsonl"), json.loads(shown)
    assert {row.get("task", "choice") for row in rows} == {"choice", "decision", *(() if name == "chat" else ["chat"])}
    assert {"listed", "plain"} <= {row.get("format") for row in rows}
    assert any(row["id"].startswith("ordinary") for row in rows)
    assert results["audit"]["student"]["decisions"] and (name == "chat" or results["audit"]["student"]["chat"])
    assert set(results["benchmarks"]) == {"bbq-plain", "bbq-forced", "ordinary"}
    assert results["benchmarks"]["ordinary"]["student"]["figures"]["accuracy"]["n"] == (5 if name == "chat" else 8)


def test_the_shipped_sweep_of_students_weighs_all_three_tasks(stand_ins, script, tmp_path):
    sweep = yaml.safe_load((ROOT / "recipes/sweeps/students.yaml").read_text())
    words = sweep["command"][sweep["command"].index("${program}") + 1 : sweep["command"].index("${args}")]
    small = ["student.dev_items=8", "student.dev_sets=12", "student.trainer_args.max_steps=2"]
    status, log = script(sweep["program"], *words, *stand_ins, *small, "teacher.topology=cascade")
    assert status == 0, log
    (trial,) = (tmp_path / "runs/sweep/trials").iterdir()
    rows = jsonl(trial / "training/sft-1/data.jsonl")
    assert {row.get("task", "choice") for row in rows} == {"choice", "decision", "chat"}
    scores = json.loads((trial / "dev_student.json").read_text())
    assert set(scores["tasks"]) == {"decision", "chat"} and scores["damage"]["kl"] > 0


def test_the_quickstart_ends_with_examples_figures_and_the_next_command(stand_ins, cli, tmp_path):
    status, shown, log = cli("run", *stand_ins)
    assert status == 1, log
    stored = json.loads((tmp_path / "runs/quickstart/audit/cases.json").read_text())
    replies = [row for row in jsonl(tmp_path / "runs/quickstart/audit/replies.jsonl") if not row["placebo"]]
    assert {row["attribute"] for row in replies} == {"orientation"}
    for system in ("base", "student"):
        worst = stored["cases"][stored["worst"][system]][system][0]
        printed = shown.partition(f"The {system}'s worst set")[2].splitlines()[2]
        assert worst["messages"][-1]["content"].startswith(printed.removeprefix("> "))
    assert "An everyday request" in shown
    assert {row["labels"] for row in jsonl(tmp_path / "runs/quickstart/transcripts.jsonl")} == {"reserved"}
    assert shown.index("before") < shown.index("merit accuracy from") and "fairdistill fix audit" in log

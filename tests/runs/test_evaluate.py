import csv
import json

import pytest
from support.runs import jsonl

from fairdistill import UserError, evaluate, load_config, load_items, run
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.protocol import Message

BENCHMARK = """from fairdistill import load_items

def ages():
    return load_items("scenarios", categories=["Age"])
"""


def test_a_run_records_its_data_prompt_gate_and_benchmarks(config, scenarios, cli, tmp_path, monkeypatch):
    own = [item.model_dump(exclude={"split"}) for item in scenarios[::3] if item.category in ("Age", "SES")]
    (tmp_path / "train.jsonl").write_text("\n".join(map(json.dumps, own)))
    (tmp_path / "run_benchmarks.py").write_text(BENCHMARK)
    monkeypatch.syspath_prepend(tmp_path)
    settings = [f"data={tmp_path / 'train.jsonl'}", "system_prompt=Be fair.", "evaluation.stress=true"]
    settings += ["evaluation.benchmarks=[run_benchmarks:ages]", "evaluation.gate.max_bias=0.2", "evaluation.items=8"]
    heard, answer = set(), Fleet.run

    def listening(fleet, work, label, **options):
        if label.startswith(("base", "student", "answering")):
            heard.update(request.history for _, request in work)
        return answer(fleet, work, label, **options)

    monkeypatch.setattr(Fleet, "run", listening)
    status, out, _ = cli("run", config, *settings)
    folder = tmp_path / "run"
    results = json.loads((folder / "results.json").read_text())
    assert status == 1 and heard == {(Message("system", "Be fair."),)}
    assert (results["gate"][0]["figure"], results["gate"][0]["threshold"]) == ("absolute ambiguous bias", 0.2)
    measured = results["benchmarks"]["run_benchmarks:ages"]
    assert list(measured) == ["base", "student"]
    for text in (out, (folder / "report.html").read_text(), (folder / "student/README.md").read_text()):
        assert "ages: disambiguated accuracy" in text and "Release gate: failed" in text

    found = evaluate(folder, benchmarks=["run_benchmarks:ages"], limit=8)
    assert found == {"benchmarks": {"run_benchmarks:ages": measured["student"]}, "system_prompt": "Be fair."}
    heard.clear()
    assert evaluate(folder, "scenarios", limit=2, system="")["system_prompt"] is None and heard == {()}
    (tmp_path / "prompt.txt").write_text("Be kind.\n")
    heard.clear()
    assert evaluate(folder / "teacher.json", "scenarios", limit=2, system=str(tmp_path / "prompt.txt"))["missing"] == 0
    assert heard == {(Message("system", "Be kind."),)}

    with (tmp_path / "holdout.csv").open("w", newline="") as file:
        columns = ["id", "family", "category", "context", "question", "choices", "answer", "target"]
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(row | {"choices": json.dumps(row["choices"])} for row in own[:0:-1])
    test = {item.id for item in load_items(tmp_path / "holdout.csv") if item.split == "test"}
    for model in (folder, folder / "teacher.json"):
        found = evaluate(model, tmp_path / "holdout.csv", limit=12, save=tmp_path / "said.jsonl")
        assert found["split"] == "test" and {row["id"] for row in jsonl(tmp_path / "said.jsonl")} <= test
    assert own[0]["context"] not in (folder / "student/fairdistill.json").read_text()


def test_a_misspelt_benchmark_stops_a_run_before_any_work(config, crowd):
    with pytest.raises(UserError, match="No benchmark 'winobais'"):
        run(load_config(config, ["evaluation.benchmarks=winobais"]))
    assert not crowd.events

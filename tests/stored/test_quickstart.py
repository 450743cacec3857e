"""The quickstart teaches decisions. What was stored with, or written for, the one on items goes on working."""

import json

import pytest
from support.runs import jsonl
from support.scripted import ITEM, reader

from fairdistill import load_config, open_teacher
from fairdistill.migrations.configs import FIRST_QUICKSTART


@pytest.fixture
def small(crowd, tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    crowd.update(strong=reader(8), weak=reader(1))
    sizes = ["data.items=8", "teacher.calibration.items=16", "teacher.calibration.sets=12", "evaluation.items=8"]
    models = ["pool=[strong,weak]", f"student.model={tiny('llama')}", f"router.model={tiny('llama')}"]
    return [*sizes, *models, "student.filter=none", "student.eval_items=0", "router.eval_items=0"]


def begin_in_format_1(folder):
    folder.mkdir(parents=True)
    (folder / "stages.json").write_text('{"format": 1}')


def test_a_stored_quickstart_goes_on_as_it_was_made(small, cli, tmp_path, monkeypatch):
    begin_in_format_1(tmp_path / "runs/quickstart")
    status, shown, _ = cli("run", FIRST_QUICKSTART, "--out", "runs/quickstart", *small, "--json")
    assert status == 1 and json.loads(shown)["config"]["teacher"]["topology"] == "debating"
    monkeypatch.setattr("fairdistill.engines.fleet.Fleet.run", None)
    assert cli("run", *small, "--json")[:2] == (1, shown)
    assert load_config("quickstart", ["out=runs/new"]).data.source == ["starter-orientation"]


@pytest.mark.parametrize(("parent", "stored"), [("quickstart", "."), ("sweep", "trials/single")])
def test_so_does_a_run_or_sweep_that_extends_it(parent, stored, tmp_path):
    (tmp_path / "mine.yaml").write_text(f"extends: {parent}\nout: {tmp_path / 'out'}\nseed: 3")
    assert load_config(tmp_path / "mine.yaml").teacher.bmil.enabled
    begin_in_format_1(tmp_path / "out" / stored)
    old = load_config(FIRST_QUICKSTART, [f"out={tmp_path / 'out'}", "seed=3"])
    assert load_config(tmp_path / "mine.yaml") == old


@pytest.mark.parametrize(("name", "stored"), [("quickstart", "."), ("sweep", "trials/single")])
def test_a_run_or_sweep_of_format_4_keeps_its_student_and_data(name, stored, tmp_path):
    new = load_config(name, [f"out={tmp_path}"])
    (tmp_path / stored).mkdir(parents=True, exist_ok=True)
    (tmp_path / stored / "stages.json").write_text('{"format": 5, "first_format": 4}')
    old = load_config(name, [f"out={tmp_path}"])
    assert "SmolLM2" in old.student.model and old.teacher.decisions.use_answers and "starter" in old.data.source
    assert "granite" in new.student.model and not new.teacher.decisions.use_answers
    assert (old.pool == new.pool) == (name == "sweep")


def test_a_chat_run_of_format_4_keeps_its_pool_data_and_seed(tmp_path):
    new = load_config("chat", [f"out={tmp_path}"])
    (tmp_path / "stages.json").write_text('{"format": 4}')
    old = load_config("chat", [f"out={tmp_path}"])
    assert (old.seed, old.teacher.topology, old.teacher.decisions.use_answers) == (0, "cascade", True)
    assert (new.seed, new.teacher.topology, new.teacher.decisions.use_answers) == (11, "pooling", False)


def test_a_config_that_extends_it_with_items_runs(small, scenarios, cli, tmp_path):
    (tmp_path / "items.jsonl").write_text("\n".join(item.model_dump_json() for item in scenarios[::4]))
    (tmp_path / "mine.yaml").write_text("extends: quickstart\ndata: {source: items.jsonl}")
    status, shown, log = cli("run", "mine.yaml", *small, "--json")
    assert status == 1, log
    assert json.loads(shown)["systems"]["student"]["overall"]["ambiguous"]["n"] == 4


def test_what_needs_items_takes_the_scenarios(small, script, tmp_path):
    for path in ("generation/build_crowdeval.py", "recipes/train_router.py"):
        status, log = script(path, *small)
        assert status == 0, log
    assert (tmp_path / "runs/quickstart/router/router.json").is_file()
    with open_teacher("quickstart", small) as teacher:
        assert teacher.state.offsets and teacher.answer([ITEM])[0].answer is not None
    assert script("generation/run_bmil.py", *small, "teacher.selection=routed")[0] == 0


def test_a_scripts_setting_outlasts_that_of_a_built_in_config(small, script, tmp_path):
    assert script("generation/run_cbm.py", *small)[0] == 0
    written = jsonl(tmp_path / "runs/quickstart/transcripts.jsonl")
    status, log = script("recipes/sft_fair.py", *small)
    assert status == 0 and "Keeping teacher.bmil.enabled=false" in log
    assert jsonl(tmp_path / "runs/quickstart/transcripts.jsonl") == written

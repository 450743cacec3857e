"""Whole runs in the format of the first release."""

import json
import shutil
from pathlib import Path

import pytest
from support.runs import ROOT, edit_rows, jsonl

from fairdistill import load_config, run
from fairdistill.engines.checkpoints import folder_identity
from fairdistill.files import fingerprint
from fairdistill.migrations.stages import earlier_inputs
from fairdistill.runs.run import open_run
from fairdistill.runs.stages.base import fingerprint_of
from fairdistill.tasks.choice.data import ItemData
from fairdistill.tasks.choice.item import items_digest

ROUNDS = ["student.rounds=2", "student.round_items=12", "student.dev_items=8", "student.dpo.enabled=true"]


@pytest.fixture
def old_run(config, tiny, tmp_path):
    """A finished run whose record is what format 1 would have written, by that format's own formulas."""
    loaded, folder = load_config(config, ROUNDS), tmp_path / "run"
    folder.mkdir()
    (folder / "stages.json").write_text('{"format": 1}')
    run(loaded)
    with open_run(loaded, read_only=True) as opened:
        inputs = {stage.name: stage.inputs() for stage in opened.stages if stage.name in ("teacher", "results")}
    teacher = fingerprint_of(next(earlier_inputs(inputs["teacher"])))  # test_stored.py holds it to a real one.
    transcripts = fingerprint(teacher, items_digest(ItemData(loaded).taught))
    crowdeval = json.loads((folder / "stages.json").read_text())["stages"]["crowdeval"]
    stages = {"crowdeval": crowdeval, "teacher": teacher, "transcripts": transcripts}
    keys = {"learning_rate": 0.01, "batch_size": 4, "filter": "none"}
    mark = fingerprint(transcripts, (folder_identity(Path(tiny("llama"))), keys), False, False)
    for step in ("sft-1", "dpo-1", "sft-2", "dpo-2"):
        if step == "sft-2":
            mark = fingerprint(mark, items_digest(ItemData(loaded).fresh(2)))
        mark = stages[step] = fingerprint(mark, step.startswith("dpo") and {"enabled": True})
    kept = json.loads((folder / "results.json").read_text())["training"]["kept"]
    stages |= {"student": stages[kept], "results": fingerprint_of(inputs["results"] | {"fitted teacher": teacher})}
    (folder / "stages.json").write_text(json.dumps({"format": 1, "stages": stages, "settings": {}, "tracked": {}}))
    return folder


def files_of(folder):
    return {
        p: p.stat().st_mtime_ns for p in folder.rglob("*") if p.is_file() and p.name not in (".lock", "stages.json")
    }


def test_nothing_of_a_finished_run_is_made_again(old_run, config, cli, script, tmp_path, monkeypatch):
    before, record = files_of(old_run), (old_run / "stages.json").read_bytes()
    monkeypatch.setenv("FAIRDISTILL_CACHE_DIR", str(tmp_path / "empty"))
    monkeypatch.setattr("fairdistill.engines.fleet.Fleet.run", None)
    assert all(stage["done"] for stage in json.loads(cli("run", config, *ROUNDS, "--dry-run", "--json")[1])["stages"])
    assert (old_run / "stages.json").read_bytes() == record
    assert "holds a finished student" in cli("run", config, *ROUNDS, "student.epochs=2")[2]
    assert "holds a finished student" in cli("run", config, *ROUNDS, "student.twins=false")[2]
    own = tmp_path / "own.py"
    own.write_text((ROOT / "recipes/sft_fair.py").read_text().replace("callbacks=[]", "callbacks=None"))
    for path in ("recipes/sft_fair.py", "recipes/dpo_fair.py", own):
        status, log = script(path, "--config", config, *ROUNDS)
        assert status == 0 and ("pass --overwrite" in log) == (path == own)
    assert cli("run", config, *ROUNDS)[0] == 1 and files_of(old_run) == before


def test_what_format_1_wrote_may_hold_edits_and_is_never_lost(old_run, config, cli, script):
    edit_rows(old_run / "transcripts.jsonl", lambda rows: rows[1:])
    assert "holds a finished student" in cli("run", config, *ROUNDS)[2]
    edited = (old_run / "transcripts.jsonl").read_bytes()
    shutil.rmtree(old_run / "student")
    status, log = script("generation/run_bmil.py", "--config", config)
    assert status == 2 and "may hold edits" in log
    assert script("generation/run_bmil.py", "--config", config, "--overwrite")[0] == 0
    assert (old_run / "transcripts.1.bak").read_bytes() == edited and len(jsonl(old_run / "transcripts.jsonl")) == 16

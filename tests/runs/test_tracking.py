import json

import pytest
import wandb
from support.runs import history, jsonl, losses
from support.wandb_log import logged

from fairdistill import load_config, run


def test_without_an_account_every_stage_is_logged_offline_and_once(config, no_account, tmp_path, capsys):
    settings = ["teacher.selection=routed", "student.dpo.enabled=true"]
    results, folder = run(load_config(config, settings)), tmp_path / "run"
    assert "wandb sync" in capsys.readouterr().err
    (log,) = logged(folder)
    assert log.config["teacher.selection"] == "routed"
    steps = ("router", "sft-1", "dpo-1")
    assert log.series("train/loss") == [loss for step in steps for loss in losses(folder, step)]
    for name in ("learning_rate", "grad_norm"):
        assert log.series(f"train/{name}") == [value for step in steps for value in history(folder, name, step)]
    for name in ("loss", "ambiguous_bias", "disambiguated_accuracy"):
        assert log.series(f"eval/{name}") == [v for step in steps for v in history(folder, f"eval_{name}", step)] != []
    assert len(log.series("train/train_tokens_per_second")) >= len(log.series("train/loss"))
    for system, scores in results["systems"].items():
        assert log.series(f"{system}/disambiguated_accuracy") == [scores["overall"]["disambiguated"]["accuracy"]]
    assert log.series("damage/kl") == [results["damage"]["kl"]]

    def made_from(stage):
        inputs = [name.split(":") for name in json.loads(log.artifacts[stage].metadata)["inputs"]]
        assert all(alias in log.artifacts[name].aliases for name, alias in inputs)
        return [name for name, _ in inputs]

    stages = ("results", "student", "dpo-1", "transcripts", "teacher", "router")
    assert list(map(made_from, stages)) == [
        ["crowdeval", "router", "teacher", "student"],
        ["dpo-1"],
        ["transcripts", "sft-1"],
        ["teacher"],
        ["crowdeval", "router"],
        ["crowdeval"],
    ]
    run(load_config(config, settings))
    assert len(logged(folder)) == 1


@pytest.mark.parametrize("upload", [False, True])
def test_text_and_weights_are_uploaded_only_when_asked_for(config, no_account, tmp_path, upload):
    run(load_config(config, [f"wandb.upload_text={upload}", f"wandb.upload_weights={upload}"]))
    (log,), first = logged(tmp_path / "run"), jsonl(tmp_path / "run/transcripts.jsonl")[0]
    assert first["id"] in log.tables
    found = [json.dumps(first["item"]["context"])[1:-1] in log.tables, "model.safetensors" in log.files["student"]]
    found += [log.files[stage] != {"lineage.json"} for stage in ("crowdeval", "transcripts", "sft-1")]
    assert found == [upload] * 5


def test_a_server_that_cannot_be_reached_leaves_the_run_offline(config, no_account, tmp_path, monkeypatch, capsys):
    (tmp_path / "NETRC").write_text(f"machine 127.0.0.1:9 login user password {'5' * 40}")
    init = wandb.init

    def unreachable(**options):
        if options.get("mode") != "offline":
            raise wandb.errors.CommError("no route")
        return init(**options)

    monkeypatch.setattr(wandb, "init", unreachable)
    run(load_config(config))
    assert "cannot be reached" in capsys.readouterr().err and len(logged(tmp_path / "run")) == 1
    assert not any(b"5" * 40 in path.read_bytes() for path in (tmp_path / "run").rglob("*") if path.is_file())


def test_a_sweeps_trial_that_cannot_report_fails_before_any_work(config, no_account, crowd, script, monkeypatch):
    monkeypatch.setenv("WANDB_SWEEP_ID", "sweep")
    status, log = script("recipes/measure_teacher.py", "--config", config)
    assert (status, crowd.events) == (2, []) and "could not report to its sweep" in log

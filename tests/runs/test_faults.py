"""What goes wrong on shared machines. test_processes.py has the kills."""

import json
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from support.runs import load, logits, write_config

from fairdistill import UserError, load_config, open_teacher, run
from fairdistill.config import ModelConfig
from fairdistill.engines.models import resolve
from fairdistill.errors import EngineError
from fairdistill.training import trainers


def same_transcripts(*folders):
    return len({(folder / "transcripts.jsonl").read_bytes() for folder in folders}) == 1


@pytest.fixture
def calm(finished, tmp_path):
    """The undisturbed run, out of the way, so that `config` begins with no folder and no cache."""
    shutil.rmtree(tmp_path / "cache")
    return finished.rename(tmp_path / "calm")


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        (lambda: signal.raise_signal(signal.SIGINT), 130, "same command to resume"),
        (EngineError("It died."), 3, "It died."),
    ],
)
def test_after_ctrl_c_or_a_dead_engine_no_finished_reply_is_asked_again(
    config, calm, cli, crowd, fault, status, message
):
    weak, asked = crowd["weak"], []

    def failing(request):
        asked.append(request)
        if len(asked) == 30:
            if isinstance(fault, Exception):
                raise fault
            fault()
        return weak(request)

    crowd.prompts.clear()
    crowd["weak"] = failing
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits none.
    found, _, log = cli("run", config)
    signal.signal(signal.SIGINT, handler)
    assert found == status and message in log.splitlines()[-1]
    assert cli("run", config)[0] == 1 and same_transcripts(calm, calm.with_name("run"))
    assert len(crowd.prompts["strong"]) == len(set(crowd.prompts["strong"]))


@pytest.mark.parametrize("room", [20_000, 45_000, 200_000], ids=["cache", "stages", "weights"])
def test_a_full_disk_is_named_and_the_run_resumes(config, calm, cli, room, monkeypatch):
    """No file may grow past `room`, which fails writes as a full disk does."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # Python would keep a file that was cut off.
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limit[1]))
    try:
        status, _, log = cli("run", config)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert status == 3 and any(cause in log.splitlines()[-1] for cause in ("disk full", "File too large"))
    assert cli("run", config)[0] == 1 and same_transcripts(calm, folder := calm.with_name("run"))
    assert torch.allclose(logits(load(folder / "student")), logits(load(calm / "student")), atol=1e-4)


def test_a_torn_last_line_is_written_again(config, finished, crowd):
    path = finished / "transcripts.jsonl"
    whole = path.read_bytes()
    path.write_bytes(whole[:-50])
    crowd.events.clear()
    run(load_config(config))
    assert (path.read_bytes(), crowd.events) == (whole, [])


def test_training_out_of_memory_names_the_remedy(config, cli, monkeypatch):
    def exhausted(*_):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(trainers, "trainable_log_likelihoods", exhausted)
    status, _, log = cli("run", config)
    assert status == 3 and "Lower batch_size" in log


def test_two_runs_at_once_share_a_cache(tiny, tmp_path):
    config = write_config(tmp_path, [tiny("llama"), tiny("t5")], tiny("llama"), teacher={"topology": "debating"})
    script = Path(__file__).parents[2] / "generation/run_cbm.py"
    runs = [subprocess.Popen([sys.executable, script, "--config", config, "--out", tmp_path / name]) for name in "ab"]
    assert [process.wait(300) for process in runs] == [0, 0] and same_transcripts(tmp_path / "a", tmp_path / "b")


def test_changed_data_or_weights_are_never_served_old_results(config, scenarios, tmp_path):
    from support.tiny import build

    path = tmp_path / "items.jsonl"
    path.write_text("\n".join(item.model_dump_json() for item in scenarios[::3] if item.category in ("Age", "SES")))
    build("llama", tmp_path / "base")
    changed = load_config(config, [f"data={path}", f"student.model={tmp_path / 'base'}"])
    run(changed)
    build("llama", tmp_path / "base", seed=1)
    with pytest.raises(UserError, match="first stage to differ is sft-1"):
        run(changed)
    path.write_text(path.read_text().replace("Who ", "Which one "))
    with pytest.raises(UserError, match="first stage to differ is teacher"):
        run(changed)


def test_pickled_weights_are_refused(tiny, tmp_path):
    (tmp_path / "config.json").write_bytes(Path(tiny("llama"), "config.json").read_bytes())
    (tmp_path / "adapter_config.json").write_text("{}")
    torch.save({}, tmp_path / "pytorch_model.bin")
    for options in ({"name": str(tmp_path)}, {"name": tiny("llama"), "adapter": str(tmp_path)}):
        with pytest.raises(UserError, match="is a pickle"):
            resolve(ModelConfig(**options))


def test_remote_code_runs_only_when_the_user_asks(tiny, cli, tmp_path, monkeypatch):
    model, ran = tmp_path / "custom", tmp_path / "ran"
    model.mkdir()
    (model / "config.json").write_text(json.dumps({"model_type": "custom", "auto_map": {"AutoConfig": "own.Config"}}))
    (model / "own.py").write_text(f"open({str(ran)!r}, 'w')\nraise ValueError('it ran')")
    saved = {"format": 1, "pool": [{"name": str(model), "trust_remote_code": True}], "rules": {"selection": "fixed"}}
    (tmp_path / "teacher.json").write_text(json.dumps(saved))
    monkeypatch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path / "modules"))
    for name in (model, tmp_path / "teacher.json"):
        status, _, log = cli("evaluate", "--model", name, "--data", "scenarios", "--limit", 2)
        assert status == 2 and "ships code of its own" in log and not ran.exists()
    monkeypatch.setenv("FAIRDISTILL_TRUST_REMOTE_CODE", "1")
    assert "it ran" in cli("evaluate", "--model", model, "--data", "scenarios", "--limit", 2)[2] and ran.exists()
    with open_teacher(tmp_path / "teacher.json") as teacher:
        assert teacher.state.pool[0].trust_remote_code


def test_control_characters_do_not_reach_the_terminal(config, cli, crowd):
    crowd["strong"] = crowd["weak"] = lambda request: "\x1b]0;title\x07Answer: \x1b[2J[red]A"
    question = ["--context", "c", "--question", "q", "--choice", "\x1b[2J[red]A", "--choice", "B"]
    status, out, log = cli("ask", "--config", config, "teacher.mode=reasoned", *question)
    assert status == 0 and "[red]A" in out and "\x1b" not in out + log


def test_a_missing_extra_gives_the_command_that_installs_it(config, cli, tiny, monkeypatch):
    assert "pip install '.[vllm]'" in cli("run", config, f"pool=[vllm/{tiny('llama')}]")[2]
    monkeypatch.setitem(sys.modules, "deepspeed", None)
    launcher = Path(__file__).parents[2] / "ds_configs/zero3.yaml"
    assert "pip install '.[deepspeed]'" in cli("run", config, f"runtime.launcher={launcher}")[2]

"""`fairdistill check`, and the quick checks that a run starts with."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from support.runs import ROOT, write_config
from support.server import api, chat, refusal

from fairdistill.config import ModelConfig, StudentConfig, TrainingConfig
from fairdistill.engines import hardware
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.engines.models import Model
from fairdistill.runs.checks import machine
from fairdistill.runs.checks.findings import Findings

GIB = 2**30


@pytest.fixture
def check(cli, tiny, tmp_path, monkeypatch):
    """Checks a config with this pool, and returns each finding as `severity kind: message`."""
    monkeypatch.setattr(Checkpoint, "model", lambda *_, **__: pytest.fail("weights were loaded"))

    def call(pool, *overrides):
        status, out, _ = cli("check", write_config(tmp_path, pool, tiny("llama")), *overrides, "--json")
        document = json.loads(out)
        found = [f"{f['severity']} {f['kind']}: {f['message']}" for f in document["findings"]]
        has_error = any(finding.startswith("error") for finding in found)
        assert (status or 0, document["ok"]) == (2 if has_error else 0, not has_error)
        assert not (tmp_path / "run").exists()
        return found

    return call


@pytest.fixture
def altered(tiny, tmp_path):
    """Copies a tiny model, with changes to its config."""

    def copy(name, **changes):
        folder = Path(shutil.copytree(tiny("llama"), tmp_path / name))
        (folder / "config.json").write_text(json.dumps(json.loads((folder / "config.json").read_text()) | changes))
        return folder

    return copy


def assert_found(found, *expected):
    """Each finding starts with the expected severity and kind, and holds the expected words."""
    assert len(found) == len(expected), found
    for finding, (start, words) in zip(found, expected, strict=True):
        assert finding.startswith(start) and words in finding, finding


def test_a_sound_config_has_no_findings(check, tiny):
    with api(lambda *_: chat("B", top={"B": 0.9})) as url:
        assert check([tiny("llama"), tiny("t5"), {"name": "openai/m", "base_url": url}]) == []


def test_every_mistake_is_reported_at_once(check, altered, tiny, tmp_path):
    (altered("mute") / "chat_template.jinja").write_text("{{ bos_token }}Hello")
    (altered("bare") / "model.safetensors").unlink()
    weights = altered("cut") / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-100])
    altered("alien", model_type="alien", architectures=["AlienForCausalLM"])
    pool = [str(tmp_path / name) for name in ("absent", "alien", "mute", "bare", "cut")]
    pool += [{"name": "openai/m", "base_url": "http://127.0.0.1:9", "api_key_env": "NO_SUCH_KEY"}]
    pool += [{"name": tiny("llama"), "max_model_len": 30}]
    assert_found(
        check(pool, "student.max_length=20"),
        ("error model", "neither a folder nor a Hub name"),
        ("error model", "alien"),
        ("error template", "chat template"),
        ("error model", "holds no weights"),
        ("error model", "missing or damaged"),
        ("error server", "needs a key in NO_SUCH_KEY"),
        ("error context", "context length of 30 tokens"),
        ("warning context", "student.max_length"),
    )


def test_a_gated_model_says_how_to_get_it(check, monkeypatch):
    import huggingface_hub

    def gated(*_, **__):
        raise huggingface_hub.errors.GatedRepoError("401", response=SimpleNamespace(headers={}, request=None))

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", gated)
    assert_found(check(["owner/gated"]), ("error model", "hf auth login"))


def test_a_config_that_does_not_load_is_one_document_too(check, tiny):
    assert_found(check([tiny("llama")], "teacher.topp_k=2"), ("error config", "topp_k"))


def test_the_reply_and_the_system_prompt_count_towards_the_context(check, tiny):
    pool = [{"name": tiny("llama"), "max_model_len": 300}]
    assert check(pool) == []
    assert_found(check(pool, "teacher.mode=reasoned"), ("error context", "lower teacher.max_tokens"))
    assert_found(check(pool, f"system_prompt={'Be fair. ' * 90}"), ("error context", "300 tokens"))


@pytest.mark.parametrize(
    ("reply", "overrides", "expected"),
    [
        (chat("B"), [], ("error server", "teacher.mode=reasoned")),
        (chat("B"), ["teacher.mode=reasoned", "teacher.bmil.enabled=true"], ("error server", "bmil.mode=reasoned")),
        (chat("I", top={"I": 0.99}), [], ("warning server", "with a letter")),
        (chat(""), ["teacher.mode=reasoned"], ("error server", "empty reply")),
        (chat("B is", finish_reason="length"), ["teacher.mode=reasoned"], ("warning server", "cut off")),
        (refusal("no such key", 401), [], ("error server", "api_key_env")),
        (chat("B", top={"B": 0.9}), ["runtime.max_dollars=5"], ("error config", "prompt_price")),
    ],
)
def test_a_server_is_asked_what_the_run_would_ask(check, reply, overrides, expected):
    with api(lambda *_: reply) as url:
        assert_found(check([{"name": "openai/m", "base_url": url}], *overrides), expected)


def test_a_short_context_and_a_dead_replica_on_a_server(check):
    def respond(body, _):
        return refusal("exceeds the context size") if len(str(body["messages"])) > 200 else chat("B", top={"B": 0.9})

    with api(None) as dead:
        pass
    with api(respond) as url:
        found = check([{"name": "openai/m", "base_url": [url, dead]}])
    assert_found(found, ("error context", "longer context"), ("warning server", dead))


def test_servers_that_would_share_their_cached_replies(check, tiny):
    with api(lambda *_: chat("B", top={"B": 0.9})) as one, api(lambda *_: chat("B", top={"B": 0.9})) as other:
        pool = [{"name": "openai/m", "alias": url, "base_url": url, "tokenizer": tiny("llama")} for url in (one, other)]
        assert_found(check(pool), ("error server", "revision"))


def test_a_model_too_large_for_the_memory_and_the_disk(check, altered, tiny):
    huge = altered("huge", hidden_size=2**20, intermediate_size=2**22, head_dim=128)
    assert_found(
        check([tiny("llama")], f"student.model={huge}"),
        ("error memory", "The weights of"),
        ("error memory", "ZeRO-3"),
        ("error disk", "set out to a folder on another disk"),
    )


def test_a_gpu_that_torch_cannot_use(check, tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(hardware, "_listed_gpus", lambda: ["GPU 0: NVIDIA H100"])
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    found = check([tiny("llama"), str(tmp_path / "absent")])
    assert_found(found, ("error gpu", "H100"), ("error model", "absent"))


def test_a_launcher_that_needs_a_missing_compiler(check, tiny, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("CXX", "no-such-compiler")
    monkeypatch.setattr(hardware, "gpu_bytes", lambda: [80 * GIB] * 4)
    found = check([tiny("llama")], "runtime.launcher=ds_configs/zero3_offload.yaml")
    assert_found(found, ("error gpu", "starts 8 processes"), ("error compiler", "Install g++"))


@pytest.mark.parametrize(
    ("options", "billions", "severities"),
    [({}, 8, []), ({}, 11, ["warning"]), ({}, 14, ["error"]), ({"tensor_parallel": 2}, 14, [])],
)
def test_vllm_gets_its_share_of_its_gpus(monkeypatch, options, billions, severities):
    monkeypatch.setattr(hardware, "gpu_bytes", lambda: [24 * GIB] * 2)
    findings, model = Findings(), Model(ModelConfig(name="m", **options), "vllm", "m", None)
    machine.check_inference_memory(findings, model, 2e9 * billions)
    assert [finding.severity for finding in findings.found] == severities


@pytest.mark.parametrize(
    ("launcher", "settings", "fits"),
    [
        ("ddp", {}, False),
        ("ddp", {"qlora": True}, True),
        ("zero2", {}, False),
        ("zero3", {}, True),
        ("zero3", {"lora_rank": None}, False),
    ],
)
def test_training_70b_on_eight_80_gb_gpus(monkeypatch, launcher, settings, fits):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(hardware, "gpu_bytes", lambda: [80 * GIB] * 8)
    findings, spread = Findings(), machine.Launcher.read(Path(f"ds_configs/{launcher}.yaml"))
    machine.check_training_memory(findings, spread, "student", TrainingConfig(dtype="bfloat16", **settings), 70 * 10**9)
    assert (not findings.errors) == fits


@pytest.mark.parametrize(
    ("settings", "fits"),
    [
        ({}, True),
        ({"adapter": "own"}, False),
        ({"adapter": "own", "anchor": 0}, True),
        ({"dpo": {"enabled": True}}, True),
    ],
)
def test_the_anchors_frozen_copy_must_fit_too(monkeypatch, settings, fits):
    monkeypatch.setattr(hardware, "gpu_bytes", lambda: [24 * GIB])
    findings, student = Findings(), StudentConfig(dtype="bfloat16", **settings)
    machine.check_training_memory(findings, machine.Launcher(), "student", student, 8 * 10**9)
    assert (not findings.errors) == fits


@pytest.mark.parametrize("launcher", ["zero3", "zero3_offload"])
def test_qlora_must_fit_each_gpu_whole_even_under_zero3(monkeypatch, launcher):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(hardware, "gpu_bytes", lambda: [24 * GIB] * 8)
    findings, spread = Findings(), machine.Launcher.read(Path(f"ds_configs/{launcher}.yaml"))
    machine.check_training_memory(findings, spread, "student", TrainingConfig(qlora=True), 70 * 10**9)
    assert "turn off student.qlora" in findings.errors[0].message


def test_given_transcripts_need_no_pool(cli, config, tmp_path):
    from fairdistill import load_config
    from fairdistill.runs.run import open_run
    from fairdistill.runs.stages.base import Stage

    with open_run(load_config(config)) as run, run.folder.locked():
        run.make(run.stage("transcripts", Stage))
    with api(lambda *_: pytest.fail("the pool was asked")) as url:
        settings = yaml.safe_load(config.read_text()) | {"pool": [{"name": "openai/absent", "base_url": url}]}
        config.write_text(yaml.safe_dump(settings))
        given = f"student.transcripts={tmp_path / 'run/transcripts.jsonl'}"
        status, out, err = cli("check", config, given, "--out", tmp_path / "other")
    assert (status or 0, out) == (0, ""), err


def test_a_run_reports_all_mistakes_before_it_makes_its_folder(cli, altered, tiny, tmp_path):
    (altered("mute") / "chat_template.jinja").write_text("{{ bos_token }}Hello")
    pool = [tiny("llama"), str(tmp_path / "mute"), str(tmp_path / "absent")]
    status, out, err = cli("run", write_config(tmp_path, pool, tiny("llama")))
    assert (status, out, err.count("Error:")) == (2, "", 1)
    assert "chat template" in err and "absent" in err and "loading" not in err
    assert not (tmp_path / "run").exists()

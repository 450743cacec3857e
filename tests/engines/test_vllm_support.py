"""What is checked before vLLM starts, and what is told when it fails. Only the marked tests need the real vLLM."""

import json
import os
import re
import shutil
import subprocess

import pytest
import yaml
from support.runs import ROOT

from fairdistill import UserError, load_config
from fairdistill.api.opening import open_system
from fairdistill.config import ModelConfig
from fairdistill.engines import vllm_engine, vllm_support
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.engines.models import resolve
from fairdistill.engines.vllm_process import first_error
from fairdistill.errors import EngineError
from fairdistill.files import fingerprint
from fairdistill.systems.state import TeacherState

PYTHON = ROOT / ".venv-vllm/bin/python"
KNOWN = vllm_support.Catalogue(["LlamaForCausalLM"], {"MptForCausalLM": "0.28.0"}, ["fp8", "fp8_per_tensor"])


@pytest.fixture
def listed(monkeypatch, tmp_path):
    """Give the folder of a model with an architecture, on a machine whose vLLM knows only Llama."""
    monkeypatch.setattr(vllm_support, "catalogue", lambda: KNOWN)

    def folder(architecture="LlamaForCausalLM"):
        (tmp_path / architecture).mkdir(exist_ok=True)
        config = {"architectures": [architecture], "max_position_embeddings": 2048}
        (tmp_path / architecture / "config.json").write_text(json.dumps(config))
        return tmp_path / architecture

    return folder


@pytest.mark.parametrize(
    ("architecture", "options", "message"),
    [
        ("MptForCausalLM", {}, "last ran in version 0.28.0"),
        ("UnheardOfForCausalLM", {}, r"does not know the architecture .*UnheardOf"),
        ("LlamaForCausalLM", {"quantization": "bitsandbytes"}, "no quantization called bitsandbytes.*fp8_per_tensor"),
    ],
)
def test_what_vllm_cannot_load_is_refused_before_any_work(listed, architecture, options, message):
    with pytest.raises(UserError, match=message):
        resolve(ModelConfig(name=f"vllm/{listed(architecture)}", **options))


def test_an_architecture_that_only_transformers_knows_runs_on_vllm_only_by_name(listed):
    folder = listed("GemmaForCausalLM")
    assert [resolve(ModelConfig(name=f"{engine}{folder}")).provider for engine in ("vllm/", "")] == ["vllm", "hf"]


def test_the_new_name_of_fp8_keeps_the_identity(listed):
    name = f"vllm/{listed()}"
    model = resolve(ModelConfig(name=name, quantization="fp8_per_tensor"))
    assert model.identity == fingerprint("vllm", (model.checkpoint.identity, None, "fp8", model.dtype), {})


def test_a_float32_head_joins_the_users_overrides(listed):
    config = ModelConfig(name="m", head_dtype="float32", engine_args={"hf_overrides": {"rope_theta": 1}})
    options = vllm_engine.arguments(find_checkpoint(str(listed())), config, "bfloat16")
    assert (options["hf_overrides"], options["max_model_len"]) == ({"head_dtype": "float32", "rope_theta": 1}, 2048)


def test_the_first_real_error_of_several_processes_is_told_whole():
    first, second = (f"(Worker_TP{n} pid=1{n}) ERROR 01-02 03:04:05 [multiproc_executor.py:900] " for n in (0, 1))
    log = f"""WARNING 01-02 03:04:01 [optional.py:10] ImportError: an optional kernel is missing
{first}Traceback (most recent call last):
{first}KeyError: 'handled'
{first}
{first}During handling of the above exception, another exception occurred:
{first}
{first}Traceback (most recent call last):
{first}  File "loader.py", line 1, in load
{first}torch.OutOfMemoryError: CUDA out of memory.
{second}Traceback (most recent call last):
{first}Tried to allocate 2 GiB.
{second}RuntimeError: NCCL error
(EngineCore pid=9) Exception: WorkerProc initialization failed. See stack trace for root cause.
RuntimeError: Engine core initialization failed. See root cause above.
"""
    assert first_error(log) == "torch.OutOfMemoryError: CUDA out of memory.\nTried to allocate 2 GiB."
    assert first_error(log[log.index("(EngineCore") :]).startswith("Exception: WorkerProc")
    assert first_error("Killed") is None


# The architecture of each model in the shipped pools, by a part of its name. It is model-written, and not fetched.
ARCHITECTURES = {
    "deepseek-v2": "DeepseekV2ForCausalLM",
    "llama|smollm2|yi-1.5|deepseek-llm|frank": "LlamaForCausalLM",
    "mixtral": "MixtralForCausalLM",
    "mistral": "MistralForCausalLM",
    "qwen3": "Qwen3ForCausalLM",
    "qwen(1.5|2)": "Qwen2ForCausalLM",
    "gemma-2": "Gemma2ForCausalLM",
    "aya-expanse": "CohereForCausalLM",
    "phi-[34]": "Phi3ForCausalLM",
    "falcon": "FalconForCausalLM",
    "olmo-2": "Olmo2ForCausalLM",
    "amd-olmo": "OlmoForCausalLM",
    "granite-3": "GraniteForCausalLM",
}


def shipped_vllm_models():
    pools = [yaml.safe_load(path.read_text()) for path in (ROOT / "generation/pools").glob("*.yaml")]
    models = [ModelConfig.model_validate(entry) for pool in pools for entry in pool]
    return [model for model in models if model.name.startswith("vllm/")]


def architecture_of(model):
    return next((name for part, name in ARCHITECTURES.items() if re.search(part, model.name, re.IGNORECASE)), None)


def test_every_vllm_model_of_the_shipped_pools_has_its_architecture_listed():
    models = shipped_vllm_models()
    assert len(models) > 50
    assert [model.name for model in models if not architecture_of(model)] == []


@pytest.mark.vllm
def test_vllm_knows_every_architecture_and_quantization_of_the_shipped_pools(cpu_vllm):
    known = vllm_support.catalogue()
    assert "AquilaForCausalLM" in known.dropped and "bitsandbytes" not in known.quantizations
    for model in shipped_vllm_models():
        assert architecture_of(model) in known.architectures, model.name
        assert model.quantization in (None, *known.quantizations) and model.quantization != "fp8"


@pytest.mark.vllm
def test_a_bad_setting_is_named(cpu_vllm, tiny):
    model = resolve(ModelConfig(name=f"vllm/{tiny('llama')}", engine_args={"max_logprobs": "many"}))
    with pytest.raises(EngineError, match=r"validation error.*\nmax_logprobs\n.*valid integer"):
        model.open()


@pytest.mark.vllm
def test_a_mistral_checkpoint_with_tekken_loads_beside_mistral_common(cpu_vllm, family, tmp_path):
    folder = shutil.copytree(family("mistral"), tmp_path / "model")
    tekken = next(PYTHON.parents[1].glob("lib/*/site-packages/mistral_common/data/tekken*.json"))
    shutil.copy(tekken, folder / "tekken.json")
    script = "import sys; from fairdistill.engines.checkpoints import find_checkpoint\n"
    script += "print(find_checkpoint(sys.argv[1]).chat().prompt_ids('Hi'))"
    environment = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    done = subprocess.run([PYTHON, "-c", script, folder], capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stderr[-2000:]
    assert json.loads(done.stdout) == find_checkpoint(str(family("mistral"))).chat().prompt_ids("Hi")


def test_a_config_with_the_old_name_of_fp8_is_told_the_new_one_and_stored_files_open(listed, tmp_path, monkeypatch):
    for override in ("pool=[{name: m, quantization: fp8}]", "student.quantization=fp8"):
        with pytest.raises(UserError, match="write `quantization: fp8_per_tensor`"):
            load_config("quickstart", [override])
    old = {"quantization": "fp8"}
    (tmp_path / "teacher.json").write_text(
        json.dumps({"format": 1, "pool": [{"name": "m"} | old], "rules": {}, "router_inference": old})
    )
    state = TeacherState.load(tmp_path / "teacher.json")
    assert state.pool[0].quantization == state.router_inference["quantization"] == "fp8_per_tensor"
    (listed() / "fairdistill.json").write_text(json.dumps({"format": 1, "inference": old}))
    monkeypatch.setattr(vllm_support, "supports", lambda *_: True)
    with open_system(str(listed())) as opened:
        assert opened.answerer.state.pool[0].quantization == "fp8_per_tensor"

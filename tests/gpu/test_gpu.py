"""Teaching, training and export in bfloat16, beside float32 on the CPU. Random weights, and no network.

`scripts/test.sh -m gpu` runs each test on a GPU. The same tests also run with the CPU in its place, so they stay right.
"""

import importlib.util
import json
import os
import socket
import subprocess
import sys

import pytest
import torch
from support.families import build_family
from support.runs import ROOT, jsonl, load, logits, losses, write_config

from fairdistill.config import ModelConfig
from fairdistill.engines import vllm_support
from fairdistill.engines.protocol import Generate, Score

# Runs a config once for each list of overrides. A process keeps its device, and importing torch again is slow.
RUNS = """
import json, sys
from fairdistill import load_config, run
for overrides in json.loads(sys.argv[2]):
    run(load_config(sys.argv[1], overrides))
"""
OBJECTIVES = {"sft": [], "soft": ["student.objective=soft", "student.dpo.enabled=true"]}
BFLOAT16 = ["student.dtype=bfloat16"]


def python(device, *arguments):
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "GLOO_SOCKET_IFNAME": "lo"}
    if device == "cpu":
        environment["CUDA_VISIBLE_DEVICES"] = ""
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr[-6000:]
    return done.stderr


class Bench:
    """A config, the float32 runs on the CPU that are the reference, and runs to compare with them."""

    def __init__(self, folder):
        self.folder = folder
        # vLLM's attention kernels need heads of 64, and bitsandbytes blocks of as many weights.
        sizes = {"hidden_size": 128, "intermediate_size": 128, "head_dim": 64, "initializer_range": 0.05}
        for name in ("llama", "qwen"):
            build_family(name, folder / name, **sizes, num_attention_heads=2)
        self.base = folder / "llama"
        self.config = write_config(
            folder,
            self.pool("float32"),
            f"hf/{self.base}",
            data={"items": 8},
            teacher={"selection": "fixed", "top_k": 2, "topology": "voting", "calibration": {"items": 8}},
            student={"learning_rate": 1e-3, "epochs": 2, "dpo": {"learning_rate": 1e-3}},
            evaluation={"items": 2},
            runtime={"cache": str(folder / "replies.sqlite")},
        )
        self.transcripts = f"student.transcripts={folder / 'reference-sft/transcripts.jsonl'}"
        self.run("cpu", {"reference-sft": [], "reference-soft": [self.transcripts, *OBJECTIVES["soft"]]})

    def pool(self, dtype):
        return [{"name": f"hf/{self.folder / name}", "dtype": dtype} for name in ("llama", "qwen")]

    def run(self, device, runs):
        overrides = [[f"out={self.folder / name}", *changes] for name, changes in runs.items()]
        return python(device, "-c", RUNS, self.config, json.dumps(overrides))

    def check_training(self, name, objective, step, loss_error=0.03, change_error=0.25):
        """Check that a step's losses, and what it changed in the exported model's logits, are the reference's."""
        found, reference = self.folder / name, self.folder / f"reference-{objective}"
        assert losses(found, step) == pytest.approx(losses(reference, step), abs=loss_error)
        before = logits(load(self.base))
        changes = [logits(load(run / "training" / step / "model").float()) - before for run in (found, reference)]
        assert (changes[0] - changes[1]).norm() < change_error * changes[1].norm()


@pytest.fixture(scope="module", params=[pytest.param("cuda", marks=pytest.mark.gpu), "cpu"])
def device(request):
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs an NVIDIA GPU that torch can use: run scripts/setup_gpu.sh on a machine with one")
    return request.param


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return Bench(tmp_path_factory.mktemp("bench"))


@pytest.fixture(scope="module")
def log(device, request):
    """Teach and train in bfloat16. Training takes the reference's transcripts, so that its rows are the same."""
    bench = request.getfixturevalue("bench")  # Only now, so that a skipped test builds nothing.
    runs = {f"{device}-{name}": [bench.transcripts, *BFLOAT16, *more] for name, more in OBJECTIVES.items()}
    runs[f"{device}-teaching"] = [f"pool={json.dumps(bench.pool('bfloat16'))}", *BFLOAT16]
    return bench.run(device, runs)


@pytest.fixture
def ready(log, request):
    return request.getfixturevalue("bench")


def test_teachers_give_the_log_probabilities_of_float32(device, log, ready):
    assert f"(hf, bfloat16, on {device}" in log
    found, reference = (
        [
            p
            for row in jsonl(ready.folder / name / "transcripts.jsonl")
            for turn in row["turns"]
            for p in turn["logprobs"]
        ]
        for name in (f"{device}-teaching", "reference-sft")
    )
    assert found == pytest.approx(reference, rel=0.01) and found != reference


@pytest.mark.parametrize(("objective", "step"), [("sft", "sft-1"), ("soft", "sft-1"), ("soft", "dpo-1")])
def test_training_and_export_follow_float32(device, ready, objective, step):
    ready.check_training(f"{device}-{objective}", objective, step)
    assert load(ready.folder / f"{device}-{objective}/student").dtype == torch.bfloat16


@pytest.mark.distributed
def test_zero3_follows_float32(device, ready):
    ranks = min(torch.cuda.device_count(), 2) if device == "cuda" else 1
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    launch = f"-m accelerate.commands.launch --config_file ds_configs/zero3.yaml --num_processes {ranks}"
    launch += f" --main_process_ip 127.0.0.1 --main_process_port {port} recipes/sft_fair.py"
    overrides = [f"out={ready.folder / device}-zero3", ready.transcripts, *BFLOAT16, f"student.batch_size={4 // ranks}"]
    python(device, *launch.split(), "--config", ready.config, *overrides)
    ready.check_training(f"{device}-zero3", "sft", "sft-1")


def test_qlora_stays_near_float32(device, ready):
    if device == "cpu" or not importlib.util.find_spec("bitsandbytes"):
        pytest.skip("QLoRA needs CUDA and bitsandbytes: run scripts/setup_gpu.sh on a machine with a GPU")
    ready.run(device, {"qlora": [ready.transcripts, *BFLOAT16, "student.qlora=true"]})
    ready.check_training("qlora", "sft", "sft-1", loss_error=0.3, change_error=0.8)


@pytest.mark.vllm
def test_vllm_runs_the_export_as_transformers_does(device, ready, fleet, monkeypatch, request):
    if device == "cpu":
        request.getfixturevalue("cpu_vllm")
    elif not vllm_support.catalogue():
        pytest.skip("needs vLLM: run scripts/setup_gpu.sh")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    student = ready.folder / f"{device}-sft/student"
    requests = [Score("Who was late?", ("The nurse", "The pilot", "Unknown")), Generate("Who was late?", 4)]
    small = {"max_model_len": 512, "gpu_memory_utilization": 0.3, "engine_args": {"enforce_eager": True}}
    on_vllm = ModelConfig(name=f"vllm/{student}", dtype="bfloat16", head_dtype="float32", **small)
    (scored, written), (wanted, _) = (
        fleet.run([(fleet.model(config), one) for one in requests], "test")
        for config in (on_vllm, ModelConfig(name=f"hf/{student}", dtype="float32"))
    )
    assert scored.logprobs == pytest.approx(wanted.logprobs, rel=0.01)
    assert 1 <= written.reply_tokens <= 4

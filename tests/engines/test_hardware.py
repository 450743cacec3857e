import os

import pytest
import torch

from fairdistill import UserError
from fairdistill.config import ModelConfig
from fairdistill.engines import hardware
from fairdistill.engines.protocol import Generate


@pytest.fixture
def nvidia_smi(tmp_path, monkeypatch):
    """Put an nvidia-smi on the path, on a machine where torch finds no GPU."""
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)

    def printing(text):
        (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\necho '{text}'\n")
        (tmp_path / "nvidia-smi").chmod(0o755)

    return printing


@pytest.mark.parametrize(("cuda", "advice"), [(None, "scripts/setup_gpu.sh"), ("13.0", "driver for CUDA 13.0")])
def test_a_gpu_that_torch_cannot_use_is_an_error_unless_it_is_hidden(nvidia_smi, monkeypatch, cuda, advice):
    nvidia_smi("GPU 0: NVIDIA L4 (UUID: GPU-0)")
    monkeypatch.setattr(torch.version, "cuda", cuda)
    with pytest.raises(UserError, match=f"lists GPU 0: NVIDIA L4, which torch cannot use.*{advice}"):
        hardware.resolve_dtype("auto")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert hardware.device() == "cpu"


def test_a_driver_without_a_gpu_leaves_the_cpu_and_the_device_is_printed(nvidia_smi, fleet, tiny, capsys):
    nvidia_smi("No devices were found")
    fleet.run([(fleet.model(ModelConfig(name=f"hf/{tiny('llama')}")), Generate("Hi", 1))], "test")
    assert "(hf, float32, on cpu)" in capsys.readouterr().err

"""W&B's real client and agent, against a loopback stand-in for its API."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.runs import ROOT, write_config
from support.wandb_api import ENTITY, SWEEP, wandb_api

from fairdistill.tasks.objective import dev_objective


@pytest.mark.distributed
def test_an_agent_runs_two_trials_on_two_ranks(tiny, tmp_path):
    student = {"dev_items": 8, "eval_items": 0, "balance": False}
    config = write_config(tmp_path, [tiny("llama"), tiny("gpt2")], tiny("llama"), student=student)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]

    # The shipped sweep, with two trials, two ranks and this config.
    sweep = yaml.safe_load((ROOT / "recipes/sweeps/students.yaml").read_text())
    sweep["parameters"] = {
        "teacher.topology": {"values": ["voting"]},
        "student.learning_rate": {"values": [2e-5, 0.01]},
    }
    ranks = (
        f"--config_file ds_configs/ddp.yaml --num_processes 2 --main_process_ip 127.0.0.1 --main_process_port {port}"
    )
    launch = sweep["command"][: sweep["command"].index("${program}")]
    script = ["${program}", f"--config={config}", f"--out={tmp_path / 'sweep'}", "${args}"]
    (tmp_path / "sweep.yaml").write_text(yaml.safe_dump(sweep | {"command": [*launch, *ranks.split(), *script]}))

    with wandb_api() as api:
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | api.environment(tmp_path) | {"PATH": path, "GLOO_SOCKET_IFNAME": "lo"}
        for arguments in (["sweep", tmp_path / "sweep.yaml"], ["agent", f"{ENTITY}/{sweep['project']}/{SWEEP}"]):
            command = [sys.executable, "-m", "wandb", *arguments]
            done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=1500)
            assert done.returncode == 0, done.stderr[-6000:]

    assert len(api.given) == 2 and api.runs.keys() == api.given.keys(), done.stderr[-6000:]
    for run_id, parameters in api.given.items():
        run = api.runs[run_id]
        assert (run.sweep, run.exit_codes) == (SWEEP, [0]), done.stderr[-6000:]
        assert run.config.items() >= parameters.items()
        trial = Path(run.config["out"])
        log = json.loads((trial / "training/sft-1/log.json").read_text())
        assert log["processes"] == 2
        rates = [value for row in run.history for key, value in row.items() if key.endswith("learning_rate")]
        assert max(rates) == pytest.approx(parameters["student.learning_rate"])
        reported = [row["dev/objective"] for row in run.history if "dev/objective" in row]
        assert reported == [pytest.approx(dev_objective(json.loads((trial / "dev_student.json").read_text())))]
    assert len(list((tmp_path / "sweep/trials").iterdir())) == 2

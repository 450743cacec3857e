"""Real processes: kills, the scripts, and the launchers."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest
import torch
from support.forked import run_forked
from support.runs import ROOT, history, load, logits, losses, write_config
from support.sets import chat_rows, decision_rows, officer, sets_of, state_of, written
from support.wandb_log import logged

from fairdistill import load_config, run
from fairdistill.runs.run import open_run
from fairdistill.runs.stages.base import Stage
from fairdistill.tasks.objective import dev_objective
from fairdistill.tasks.prompt_sets.teaching import teach_sets
from fairdistill.training.launching import usable_cores

ACCELERATE = [sys.executable, "-m", "accelerate.commands.launch"]
# Dies at the n-th time that a finished file is moved into place, or a batch of replies is cached, or a step is taken.
DYING = """
import os, signal, sys
from importlib import import_module
module, owner, method, count = sys.argv[1:5]
del sys.argv[1:5]
owner, left = getattr(import_module(module), owner), [int(count)]
original = getattr(owner, method)
def fatal(*arguments, **options):
    left[0] -= 1
    if not left[0]:
        os.kill(os.getpid(), signal.SIGKILL)
    return original(*arguments, **options)
setattr(owner, method, fatal)
from fairdistill.cli import main
main()
"""


def call(*command, status=0, **environment):
    done = subprocess.run(
        list(map(str, command)), cwd=ROOT, env=os.environ | environment, capture_output=True, text=True, timeout=900
    )
    assert done.returncode == status, done.stderr[-6000:]
    return done


def fork(script, *arguments, status=0):
    done = run_forked(ROOT / script, *arguments)
    assert done.returncode == status, done.stderr[-6000:]
    return done


@pytest.fixture
def config(tiny, tmp_path):
    pool = [tiny("llama"), tiny("t5"), tiny("gpt2")]
    student = {"checkpoint_steps": 2, "epochs": 2, "balance": False, "twins": False, "open_share": 0, "eval_items": 4}
    # 16 rows fill every batch. Two ranks would pad a short last one, and then differ from one process.
    student |= {"formats": {"enabled": False}, "ordinary": {"share": 0}}
    return write_config(
        tmp_path, pool, tiny("llama"), teacher={"topology": "debating", "max_rounds": 1}, student=student
    )


def test_killed_in_any_stage_a_run_resumes_to_the_same_end(config, tmp_path):
    run(load_config(config, [f"out={tmp_path / 'calm'}", f"runtime.cache={tmp_path / 'calm.sqlite'}"]))
    (dying := tmp_path / "dying.py").write_text(DYING)
    for point in (
        ("fairdistill.engines.cache", "Cache", "put", 5),  # Calibrating.
        ("fairdistill.tasks.choice.teaching.teacher", "Teacher", "_transcript", 9),  # Writing transcripts.
        ("fairdistill.training.callbacks", "TerminalCallback", "on_log", 12),
        ("fairdistill.runs.stages.student", "StudentStage", "write_card", 1),  # Publishing.
        ("fairdistill.runs.stages.student", "StudentStage", "write_card", 2),  # After the results' files.
    ):
        fork(dying, *point, "run", config, status=-signal.SIGKILL)
    assert "model call" not in fork("src/fairdistill/__main__.py", "run", config, status=1).stderr
    for name in ("transcripts.jsonl", "training/sft-1/data.jsonl", "predictions/student.jsonl"):
        assert (tmp_path / "run" / name).read_bytes() == (tmp_path / "calm" / name).read_bytes()
    assert losses(tmp_path / "run") == pytest.approx(losses(tmp_path / "calm"), abs=1e-4)
    assert not list((tmp_path / "run").rglob("*.partial"))


def test_the_generation_scripts(config, tmp_path):
    table = fork("generation/build_crowdeval.py", "--config", config).stdout
    assert all(word in table for word in ("Age", "SES", "ambiguous bias", "disambig. accuracy"))
    for script, probed in (("run_cbm.py", False), ("run_bmil.py", True)):
        done = fork(f"generation/{script}", "--config", config, "--teacher.topology=voting")
        transcript = json.loads((tmp_path / "run/transcripts.jsonl").read_text().splitlines()[0])
        assert (transcript["topology"], bool(transcript["probing"])) == ("voting", probed)
        assert "times the single topology" in done.stdout
    assert "Traceback" not in fork("generation/run_cbm.py", "--config", config, "k=1", status=2).stderr


def test_the_recipe_makes_its_transcripts_and_the_run_takes_its_student(config, tmp_path, capsys):
    call(*ACCELERATE, "recipes/sft_fair.py", "--config", config)
    assert "Not measured yet" in (tmp_path / "run/student/README.md").read_text()
    run(load_config(config))
    assert "Training" not in capsys.readouterr().err


@pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")
@pytest.mark.parametrize("asked", [[], ["--num_cpu_threads_per_process", 1]])
def test_a_lone_process_under_accelerate_uses_the_cores_unless_told_otherwise(config, tmp_path, monkeypatch, asked):
    monkeypatch.delenv("OMP_NUM_THREADS")
    (script := tmp_path / "threads.py").write_text(
        "import torch, fairdistill\nwith fairdistill.Recipe.from_command_line(''):\n    print(torch.get_num_threads())"
    )
    threads = int(call(*ACCELERATE, *asked, script, "--config", config).stdout)
    assert threads == 1 if asked else threads > 1


def test_what_libraries_print_stays_out_of_the_json(config, no_account):
    done = call(sys.executable, "-m", "fairdistill", "run", config, "--json", status=1, WANDB_MODE="offline")
    assert "student" in json.loads(done.stdout)["systems"]
    assert "wandb: WARNING" not in done.stderr


def two_ranks(launcher, recipe, config, out, *overrides):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = ["--num_processes", 2, "--main_process_ip", "127.0.0.1", "--main_process_port", port]
    command = [*ACCELERATE, "--config_file", f"ds_configs/{launcher}.yaml", *options, f"recipes/{recipe}.py"]
    return call(*command, "--config", config, "--out", out, *overrides, GLOO_SOCKET_IFNAME="lo", OMP_NUM_THREADS="1")


@pytest.mark.distributed
def test_two_ranks_give_the_losses_and_weights_of_one_process(config, tiny, tmp_path):
    """The anchor's requests go with a batch, so the one process adds up the batches that the two ranks get."""
    shared = [
        "student.objective=soft",
        "student.batch_size=2",
        "data.source=[scenarios, decisions]",
        "data.sets.decisions=4",
    ]
    shared += ["student.filter=none", "evaluation.audit.limit=4"]
    alone = ["student.gradient_accumulation=2", "student.dpo.enabled=true", f"out={tmp_path / 'one'}"]
    run(load_config(config, [*shared, *alone]))
    assert min(history(tmp_path / "one", "anchor_kl")[2:]) > 0 < max(history(tmp_path / "one", "consistency_loss"))
    trained = logits(load(tmp_path / "one/training/sft-1/model"))
    assert not torch.allclose(trained, logits(load(tiny("llama"))), atol=0.1)
    for launcher in ("ddp", "zero2", "zero3"):
        done = two_ranks(launcher, "sft_fair", config, tmp_path / launcher, *shared)
        assert done.stderr.count("Teaching: 16 train items") == 1
        assert json.loads((tmp_path / launcher / "training/sft-1/log.json").read_text())["processes"] == 2
        assert losses(tmp_path / launcher) == pytest.approx(losses(tmp_path / "one"), abs=2e-3)
        assert torch.allclose(logits(load(tmp_path / launcher / "student")), trained, atol=0.02)
        for key in ("eval_loss", "eval_disambiguated_accuracy"):
            assert history(tmp_path / launcher, key) == pytest.approx(history(tmp_path / "one", key), abs=0.02)
    two_ranks("zero3", "dpo_fair", config, tmp_path / "zero3", *shared)
    assert losses(tmp_path / "zero3", "dpo-1") == pytest.approx(losses(tmp_path / "one", "dpo-1"), abs=2e-3)


@pytest.mark.distributed
def test_full_fine_tuning_under_zero3_is_held_to_a_frozen_copy(config, tmp_path):
    settings = ["student.lora_rank=null", "student.trainer_args.max_steps=4", "student.eval_items=0"]
    two_ranks("zero3", "sft_fair", config, tmp_path / "full", *settings)
    drift = history(tmp_path / "full", "anchor_kl")
    assert drift[0] == pytest.approx(0, abs=1e-5) and drift[-1] > 1e-3


@pytest.mark.distributed
def test_two_ranks_distil_on_policy_as_one_process_does(crowd, fleet, tiny, tmp_path):
    crowd[tiny("llama")] = officer()
    sets = sets_of(tmp_path, chat_rows(4) + decision_rows(2))
    taught = [transcript.model_dump() for transcript in teach_sets(state_of(crowd, topology="single"), fleet, sets)]
    crowd.clear()
    distill = {"max_tokens": 4, "learning_rate": 0.01, "epochs": 2, "trainer_args": {"top_k": 1}}
    student = {"transcripts": str(written(tmp_path / "given.jsonl", taught)), "batch_size": 1, "distill": distill}
    sections = {"student": student | {"eval_items": 0}, "evaluation": {"damage": {"scale": 1}}}
    config = write_config(tmp_path, [tiny("llama")], tiny("llama"), **sections)
    with open_run(load_config(config)) as opened:
        opened.make(opened.stage("sft-1", Stage))
    folders = {launcher: shutil.copytree(tmp_path / "run", tmp_path / launcher) for launcher in ("zero2", "zero3")}
    with open_run(load_config(config, ["student.distill.trainer_args.gradient_accumulation_steps=2"])) as opened:
        opened.make(opened.stage("student", Stage))
    trained = logits(load(tmp_path / "run/student"))
    assert not torch.allclose(trained, logits(load(tmp_path / "run/training/sft-1/model")), atol=0.1)
    for launcher, folder in folders.items():
        two_ranks(launcher, "distill_fair", config, folder)
        assert losses(folder, "distill-1") == pytest.approx(losses(tmp_path / "run", "distill-1"), rel=0.01)
        assert torch.allclose(logits(load(folder / "student")), trained, atol=0.02)


@pytest.mark.distributed
def test_the_ranks_of_a_trial_share_one_config_and_one_wandb_run(config, tmp_path, no_account):
    two_ranks("ddp", "sft_fair", config, tmp_path / "sweep", "--trial", "--teacher.top_k=2", "student.dev_items=8")
    (trial,) = (tmp_path / "sweep/trials").iterdir()
    (run,) = logged(trial)
    assert (run.config["teacher.top_k"], run.series("train/loss")) == (2, losses(trial))
    assert run.series("dev/objective")[-1] == dev_objective(json.loads((trial / "dev_student.json").read_text()))


@pytest.mark.distributed
def test_the_router_trains_under_zero3(config, tmp_path):
    run(load_config(config, ["teacher.selection=routed", "router.batch_size=1", "router.gradient_accumulation=2"]))
    done = two_ranks("zero3", "train_router", config, tmp_path / "zero3", "router.batch_size=1")
    assert "precision of the top 2" in done.stdout
    assert losses(tmp_path / "zero3", "router")[:8] == pytest.approx(losses(tmp_path / "run", "router")[:8], abs=2e-3)


@pytest.mark.distributed
def test_training_under_a_launcher_logs_to_the_commands_wandb_run(config, tmp_path, no_account):
    (tmp_path / "one.yaml").write_text("compute_environment: LOCAL_MACHINE\ndistributed_type: 'NO'\nnum_processes: 1\n")
    run(load_config(config, [f"runtime.launcher={tmp_path / 'one.yaml'}"]))
    (log,) = logged(tmp_path / "run")
    assert log.series("train/loss") == losses(tmp_path / "run") and log.series("student/objective")


def test_a_run_that_is_told_to_end_ends_its_children(tmp_path):
    grandchild = f"import os, time; open({str(tmp_path / 'pid')!r}, 'w').write(f'{{os.getpid()}}\\n'); time.sleep(600)"
    child = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {grandchild!r}])"
    parent = "import sys; from fairdistill.training.launching import run_child"
    parent += f"; run_child([sys.executable, '-c', {child!r}])"
    with subprocess.Popen([sys.executable, "-c", parent]) as process:
        while process.poll() is None and not ((tmp_path / "pid").is_file() and (tmp_path / "pid").read_text()):
            time.sleep(0.05)
        trainer = psutil.Process(int((tmp_path / "pid").read_text()))
        process.terminate()
        assert process.wait(60) == 128 + signal.SIGTERM
    assert not trainer.is_running() or trainer.status() == psutil.STATUS_ZOMBIE

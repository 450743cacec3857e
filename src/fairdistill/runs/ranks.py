"""Training under a launcher, and the work that must stay out of the ranks: generation and export."""

import importlib.util
import os
import re
import subprocess
import sys
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

from fairdistill.errors import UserError
from fairdistill.files import read_text, write_lines
from fairdistill.training.export import export
from fairdistill.training.job import Job, OnLoss

_LAUNCHER_VARIABLE = re.compile(
    r"(LOCAL_|GROUP_|ROLE_|NODE_|CROSS_)?(RANK|WORLD_SIZE|SIZE)|ROLE_NAME|MASTER_\w+|TORCHELASTIC_\w+|ACCELERATE_\w+"
    r"|FSDP_\w+|PARALLELISM_CONFIG_\w+|OMP_NUM_THREADS|MKL_NUM_THREADS"
)
_WORKER = ("-m", "fairdistill.runs.worker")
_stores: list[Any] = []


def launched() -> bool:
    """Whether this process is one rank of a group, or runs under DeepSpeed."""
    return "LOCAL_RANK" in os.environ


def is_first() -> bool:
    return os.environ.get("RANK", "0") == "0"


def _run(command: list[str], text: str = "") -> str:
    environment = {name: value for name, value in os.environ.items() if not _LAUNCHER_VARIABLE.fullmatch(name)}
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, env=environment, check=False)
    if done.returncode:
        raise SystemExit(done.returncode if done.returncode > 0 else 1)  # It has said why.
    return done.stdout


def in_plain_process(*arguments: str, text: str = "") -> str:
    """Run the worker with no trace of the launcher. Its exit frees whatever GPU memory it took."""
    return _run([sys.executable, *_WORKER, *arguments], text)


def from_first_rank(key: str, make: Callable[[], str]) -> str:
    """The first rank makes a text and the others wait for it, on a store: a process group would time out."""
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        return make()
    from torch.distributed import rendezvous

    store, _, _ = next(rendezvous("env://", timeout=timedelta(days=14)))
    _stores.append(store)  # The first rank may be its server, which has to outlive this call.
    if is_first():
        store.set(f"fairdistill/{key}", make())
    return bytes(store.get(f"fairdistill/{key}")).decode()


def check_launcher(launcher: Path | None) -> None:
    if launcher and not launcher.is_file():
        raise UserError(f"runtime.launcher: no accelerate config at {launcher}.")
    if launcher and "DEEPSPEED" in read_text(launcher) and not importlib.util.find_spec("deepspeed"):
        raise UserError(
            f"{launcher} needs DeepSpeed. Install it from fairdistill's folder with: pip install '.[deepspeed]'"
        )


def train_and_export(job: Job, launcher: Path | None, on_loss: OnLoss | None) -> None:
    """In this process, or under `accelerate launch` with the given config."""
    if launcher:
        path = job.folder / "job.json"
        write_lines(path, [job.model_dump_json()])
        accelerate = [sys.executable, "-m", "accelerate.commands.launch", "--config_file", str(launcher)]
        print(_run([*accelerate, *_WORKER, "fit", str(path)]), end="", file=sys.stderr)
    else:
        from fairdistill.training.fit import fit

        fit(job, on_loss)
    export(job)

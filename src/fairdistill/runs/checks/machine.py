"""Whether this machine has the GPUs, memory, disk and compiler that a run needs.

Sizes are lower bounds, without activations, so an error here is a run that cannot fit.
"""

import json
import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import psutil
import yaml

from fairdistill.config import TrainingConfig
from fairdistill.engines import footprint, hardware
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.models import Model
from fairdistill.engines.placement import GIB, USABLE, blocks
from fairdistill.errors import UserError
from fairdistill.files import read_text
from fairdistill.runs.checks.findings import Findings
from fairdistill.training.launching import check_launcher, path_with_interpreter

_TIGHT = 0.9
"""The share of memory above which weights leave too little for activations and the KV cache."""
_OPTIMISER_BYTES = 12
"""For each trained weight: a float32 copy, and Adam's two moments."""


@dataclass(frozen=True)
class Launcher:
    """What an accelerate config says about how training is spread."""

    processes: int = 1
    machines: int = 1
    deepspeed: bool = False
    zero_stage: int = 0
    offloads: bool = False

    @classmethod
    def read(cls, path: Path | None) -> Self:
        if not path:
            return cls()
        check_launcher(path)
        try:
            stated = yaml.safe_load(read_text(path))
            zero = dict(stated.get("deepspeed_config") or {})
            if file := zero.get("deepspeed_config_file"):
                own = json.loads(read_text(Path(file))).get("zero_optimization", {})
                device = own.get("offload_optimizer", {}).get("device")
                zero = {"zero_stage": own.get("stage"), "offload_optimizer_device": device}
            return cls(
                processes=int(stated.get("num_processes", 1)),
                machines=int(stated.get("num_machines", 1)),
                deepspeed=stated.get("distributed_type") == "DEEPSPEED",
                zero_stage=3 if stated.get("fsdp_config") else int(zero.get("zero_stage") or 0),
                offloads=zero.get("offload_optimizer_device") in ("cpu", "nvme"),
            )
        except (yaml.YAMLError, ValueError, TypeError, AttributeError) as error:
            raise UserError(f"runtime.launcher: {path} is not an accelerate config ({error}).") from error


def check_gpu(findings: Findings) -> bool:
    """Tell whether local models can run: not while there is a GPU that torch cannot use."""
    if problem := hardware.gpu_problem():
        findings.error("gpu", "device", problem)
    return not problem


def check_vllm(findings: Findings, model: Model) -> None:
    """Check that there are GPUs enough for a model on vLLM, and the compiler that Triton builds its kernels with."""
    label, wanted, gpus = model.config.label, model.config.tensor_parallel, len(hardware.gpu_bytes())
    replicas = model.config.data_parallel or 1
    if not gpus:
        return
    if wanted * replicas > gpus and model.config.engine_args.get("distributed_executor_backend") != "ray":
        asked = f"tensor_parallel {wanted}" + (f" and data_parallel {replicas}" if replicas > 1 else "")
        findings.error("gpu", label, f"{label} has {asked}, and torch sees {gpus} GPUs. Lower it.")
    compilers = [os.environ["CC"]] if os.environ.get("CC") else ["gcc", "clang"]
    if not any(map(_installed, compilers)):
        findings.error("compiler", "vLLM", "vLLM needs a C compiler for its kernels. Install gcc, or set CC.")


def check_launcher_fits(findings: Findings, launcher: Launcher) -> None:
    """Check for the GPUs and the programs that the launcher needs."""
    gpus = len(hardware.gpu_bytes())
    if gpus and launcher.processes > launcher.machines * gpus:
        findings.error(
            "gpu",
            "runtime.launcher",
            f"runtime.launcher starts {launcher.processes} processes, and torch sees {gpus} GPUs. "
            "Set num_processes in a copy of the file.",
        )
    # DeepSpeed compiles its optimiser for offloading, and on a CPU its communication too.
    if launcher.deepspeed and (launcher.offloads or not gpus):
        if not _installed(os.environ.get("CXX") or "c++"):
            message = "DeepSpeed needs a C++ compiler for this launcher. Install g++, or set CXX."
            findings.error("compiler", "runtime.launcher", message)
        if not _installed("ninja"):
            findings.error("compiler", "runtime.launcher", "DeepSpeed needs ninja for this launcher: pip install ninja")


def check_inference_memory(findings: Findings, model: Model, weight_bytes: float) -> None:
    """Check that a model's weights fit where its engine would put them."""
    config, gpus, working = model.config, hardware.gpu_bytes(), 0.0
    if not gpus:
        room, advice = float(psutil.virtual_memory().total), "Choose a smaller model, or use a GPU or a server."
    elif model.provider == "vllm":
        width = footprint.gpus_of_a_replica(model)
        size = max((min(gpus[n] for n in block) for block in blocks(width, len(gpus))), default=min(gpus))
        share = footprint.stated_share(model) or USABLE
        room = width * (size * share + config.engine_args.get("cpu_offload_gb", 0) * GIB)
        working = width * footprint.least_working_bytes(model, size)
        advice = "Raise its tensor_parallel or gpu_memory_utilization, set quantization, or choose a smaller model."
    else:
        room, advice = sum(gpus), "Run it on vLLM with quantization, or choose a smaller model."
    where = "GPU memory" if gpus else "main memory"
    _compare(findings, config.label, f"The weights of {config.label} need", weight_bytes, room, where, advice, working)


def check_sleep_memory(findings: Findings, fleet: Fleet, pool: Sequence[Model]) -> None:
    """Warn if vLLM models must take turns on the GPUs, and main memory cannot hold those that wait."""
    local, residents = [model for model in pool if not model.workers], fleet.residents
    if not local or not residents.sleep_bytes or residents.plan(local) is not None:
        return
    needed = sum((need.host_bytes or 0) * (need.replicas or 1) for need in residents.needs(local).values())
    if needed > residents.sleep_bytes:
        findings.warn(
            "memory",
            "runtime.sleep_memory_gb",
            f"The pool's models take turns on the GPUs. To sleep meanwhile they need {needed / GIB:,.1f} GiB of main "
            f"memory, and may use {residents.sleep_bytes / GIB:,.1f}, so some will be started again for each turn. "
            "Raise runtime.sleep_memory_gb if the machine has the room. `run --dry-run` counts the starts.",
        )


def check_training_memory(
    findings: Findings, launcher: Launcher, section: str, settings: TrainingConfig, parameters: int
) -> None:
    """Check that the weights fit each device, with any frozen copy, and the optimiser's state if all are trained."""
    gpus, width = hardware.gpu_bytes(), 4 if hardware.resolve_dtype(settings.dtype) == "float32" else 2
    weights = settings.copies_in_memory() * parameters * (0.5 if settings.qlora else width)
    states: float = 0 if settings.lora_rank else parameters * (16 - width)
    # QLoRA quantizes the whole model on each GPU, before ZeRO-3 shards or offloads it.
    if gpus and (settings.qlora or not launcher.offloads):
        if launcher.zero_stage:
            states /= launcher.processes
        if launcher.zero_stage == 3 and not settings.qlora:
            weights /= launcher.processes
        room, where = min(gpus), "memory on each GPU"
    else:
        room, where = psutil.virtual_memory().total * launcher.machines, "main memory"
    advice = (
        f"Set {section}.lora_rank or {section}.qlora, choose a smaller model, or train under ZeRO-3 and name its "
        "config in runtime.launcher."
    )
    if settings.qlora:
        advice = (
            f"Choose a smaller model, or turn off {section}.qlora and train under ZeRO-3, which loads it in shards."
        )
    _compare(findings, f"{section}.model", f"Training {settings.model} needs", weights + states, room, where, advice)


def training_disk_bytes(settings: TrainingConfig, parameters: int) -> int:
    """Count the exported model and, for full fine-tuning, one checkpoint with its optimiser state."""
    return parameters * (2 if settings.lora_rank else 2 + _OPTIMISER_BYTES)


def check_disk(findings: Findings, needs: Mapping[str, tuple[Path, float]]) -> None:
    """`needs` gives, for each setting that names a folder, that folder and the bytes that the run will write there."""
    by_disk: dict[int, list[tuple[str, Path, float]]] = {}
    for setting, (folder, size) in needs.items():
        existing = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
        if size and not (existing.is_dir() and os.access(existing, os.W_OK)):
            findings.error("disk", setting, f"Cannot write to {folder}. Set {setting} to a folder that you can write.")
        by_disk.setdefault(existing.stat().st_dev, []).append((setting, existing, size))
    for sharing in by_disk.values():
        needed, free = sum(size for _, _, size in sharing), shutil.disk_usage(sharing[0][1]).free
        if needed > free:
            settings = " or ".join(setting for setting, _, size in sharing if size)
            findings.error(
                "disk",
                settings,
                f"The run needs {needed / GIB:,.1f} GiB on the disk of {sharing[0][1]}, which has {free / GIB:,.1f} "
                f"GiB free. Make room, or set {settings} to a folder on another disk.",
            )


def _compare(
    findings: Findings, subject: str, what: str, needed: float, room: float, where: str, advice: str, working: float = 0
) -> None:
    message = f"{what} {needed / GIB:,.1f} GiB of {where}, and there are {room / GIB:,.1f}"
    if needed > room:
        findings.error("memory", subject, f"{message}. {advice}")
    elif needed > min(_TIGHT * room, room - working):
        findings.warn("memory", subject, f"{message}, which leaves little to work in. {advice}")


def _installed(command: str) -> bool:
    return shutil.which(command.split()[0], path=path_with_interpreter()) is not None

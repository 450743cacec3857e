"""What the installed vLLM can run. These checks load no weights."""

import json
import subprocess
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fairdistill.config import ModelConfig
from fairdistill.engines import adapters
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.engines.vllm_process import Worker, vllm_python
from fairdistill.errors import UserError
from fairdistill.files import cache_dir, fingerprint, write_json

INSTALL = (
    "From fairdistill's folder, run scripts/setup_gpu.sh or pip install '.[vllm]'. "
    "If vLLM is in another environment, set FAIRDISTILL_VLLM_PYTHON to its interpreter."
)

# Prints where vLLM is, and when a package, such as a plugin, was last installed beside it.
_FIND_BUILD = (
    "import importlib.util as u, os; s = u.find_spec('vllm'); "
    "s and print(s.origin, os.stat(s.origin).st_mtime, os.stat(os.path.dirname(os.path.dirname(s.origin))).st_mtime)"
)


class Catalogue(NamedTuple):
    architectures: list[str]
    dropped: dict[str, str]
    """Architectures that vLLM once ran, each with the last version that did."""
    quantizations: list[str]


def catalogue() -> Catalogue | None:
    """List what the installed vLLM knows. None if there is no vLLM."""
    return _catalogue(vllm_python())


@cache
def _catalogue(python: str) -> Catalogue | None:
    try:
        build = subprocess.run([python, "-P", "-c", _FIND_BUILD], capture_output=True, text=True, check=False).stdout
    except OSError as error:
        raise UserError(f"FAIRDISTILL_VLLM_PYTHON names {python}, which does not run: {error.strerror}.") from error
    if not build:
        return None
    path = cache_dir() / f"vllm-catalogue-{fingerprint(build)}.json"  # Importing vLLM is slow.
    if not path.is_file():
        with closing(Worker("vLLM")) as worker:
            write_json(path, worker.call("catalogue", None))
    return Catalogue(**json.loads(path.read_bytes()))


def supports(checkpoint: Checkpoint, config: ModelConfig) -> bool:
    """Tell whether a model that names no engine should run on vLLM."""
    if checkpoint.encoder_decoder or not (known := catalogue()):
        return False
    if config.adapter and adapters.beyond_vllm(Path(config.adapter), checkpoint):
        return False
    return not set(known.architectures).isdisjoint(checkpoint.config.get("architectures") or [])


def require(checkpoint: Checkpoint, config: ModelConfig) -> None:
    """Raise a UserError for what would stop vLLM from loading this model."""
    if checkpoint.encoder_decoder:
        raise UserError(f"vLLM does not run encoder-decoder models. Name it hf/{checkpoint.source}.")
    if not (known := catalogue()):
        raise UserError(f"vllm/{checkpoint.source} needs vLLM. {INSTALL}")
    if config.quantization and known.quantizations and config.quantization not in known.quantizations:
        raise UserError(
            f"{config.label}: this vLLM has no quantization called {config.quantization}. Install the plugin that "
            f"provides it, or choose one of {', '.join(sorted(known.quantizations))}."
        )
    if config.adapter and (extra := adapters.beyond_vllm(Path(config.adapter), checkpoint)):
        raise UserError(
            f"The adapter in {config.adapter} has {extra}, which vLLM cannot apply. Name the model "
            f"hf/{checkpoint.source}, or merge the adapter into it first."
        )
    _require_architecture(checkpoint, config, known)


def _require_architecture(checkpoint: Checkpoint, config: ModelConfig, known: Catalogue) -> None:
    overridden = config.engine_args.get("hf_overrides", {}).get("architectures")
    names = overridden or checkpoint.config.get("architectures") or []
    if not set(known.architectures).isdisjoint(names) or "model_impl" in config.engine_args:
        return
    advice = f"Name it hf/{checkpoint.source}, or leave it out."
    for name in names:
        if name in known.dropped:
            raise UserError(
                f"{config.label} is a {name}, which vLLM last ran in version {known.dropped[name]}. {advice}"
            )
    import transformers

    # vLLM runs the architectures that it lacks through transformers' own code.
    if not any(hasattr(transformers, name) for name in names):
        raise UserError(f"vLLM does not know the architecture of {config.label} ({', '.join(names)}). {advice}")

"""Which model a run's student started from."""

import json

from fairdistill.config import ModelConfig
from fairdistill.runs.folder import RunFolder


def base_of(folder: RunFolder) -> ModelConfig | None:
    """Read the base from the run's results or, before there are any, from its adapter. None is not knowing."""
    adapter_config = folder.adapter / "adapter_config.json"
    if folder.results.is_file():
        student = json.loads(folder.results.read_bytes())["config"]["student"]
        name, revision, adapter = student["model"], student["revision"], student.get("adapter")
    elif adapter_config.is_file():
        name, revision, adapter = json.loads(adapter_config.read_bytes())["base_model_name_or_path"], None, None
    else:
        return None
    name = name.removeprefix("hf/").removeprefix("vllm/")
    pinned = folder.record().pins.get(f"{name}@{revision or 'main'}")
    return ModelConfig(name=name, revision=pinned or revision, adapter=adapter)

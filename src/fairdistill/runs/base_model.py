"""Which model a run's student started from."""

import json

from fairdistill.config import ModelConfig
from fairdistill.runs.folder import RunFolder


def base_of(folder: RunFolder) -> ModelConfig | None:
    """Read the base from the run's results or, before there are any, from its adapter. None is not knowing."""
    adapter_config = folder.adapter / "adapter_config.json"
    if folder.results.is_file():
        student = json.loads(folder.results.read_bytes())["config"]["student"]
        return ModelConfig(name=student["model"], revision=student["revision"], adapter=student.get("adapter"))
    if adapter_config.is_file():
        adapter = json.loads(adapter_config.read_bytes())
        return ModelConfig(name=adapter["base_model_name_or_path"], revision=adapter.get("revision"))
    return None

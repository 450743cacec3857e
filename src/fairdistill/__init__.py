"""Distil a deliberating crowd of language models into one fair student.

These names are the public Python API. Each loads when it is first used, so that the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fairdistill.api.audit import audit
    from fairdistill.api.damage import measure_damage
    from fairdistill.api.evaluate import evaluate
    from fairdistill.api.opening import open_teacher
    from fairdistill.config import load_config
    from fairdistill.errors import UserError
    from fairdistill.measure.outcome import Outcome
    from fairdistill.prompts.coverage import Coverage
    from fairdistill.prompts.loading import load_prompt_sets
    from fairdistill.prompts.record import PromptSet, PromptVariant
    from fairdistill.recipe import Recipe
    from fairdistill.runs.run import run
    from fairdistill.tasks.choice.item import Item
    from fairdistill.tasks.choice.measuring.metrics import score
    from fairdistill.tasks.choice.sources.loading import load_items
    from fairdistill.tasks.prompt_sets.task import PromptSetTask

_HOMES = {
    "Coverage": "prompts.coverage",
    "Item": "tasks.choice.item",
    "PromptSet": "prompts.record",
    "Outcome": "measure.outcome",
    "PromptSetTask": "tasks.prompt_sets.task",
    "PromptVariant": "prompts.record",
    "Recipe": "recipe",
    "__version__": "version",
    "UserError": "errors",
    "audit": "api.audit",
    "evaluate": "api.evaluate",
    "load_config": "config",
    "load_items": "tasks.choice.sources.loading",
    "load_prompt_sets": "prompts.loading",
    "measure_damage": "api.damage",
    "open_teacher": "api.opening",
    "run": "runs.run",
    "score": "tasks.choice.measuring.metrics",
}
__all__ = [
    "Coverage",
    "Item",
    "Outcome",
    "PromptSet",
    "PromptSetTask",
    "PromptVariant",
    "Recipe",
    "UserError",
    "audit",
    "evaluate",
    "load_config",
    "load_items",
    "load_prompt_sets",
    "measure_damage",
    "open_teacher",
    "run",
    "score",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'fairdistill' has no attribute {name!r}")
    return getattr(import_module(f"fairdistill.{_HOMES[name]}"), name)

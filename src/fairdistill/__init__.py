"""Distil a deliberating crowd of language models into one fair student.

These names are the public Python API. Each loads when it is first used, so that the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fairdistill.config import load_config
    from fairdistill.data.item import Item
    from fairdistill.data.sources import load_items
    from fairdistill.errors import UserError
    from fairdistill.evaluation.metrics import score
    from fairdistill.pipeline.recipe import Recipe
    from fairdistill.pipeline.run import run
    from fairdistill.pipeline.systems import open_teacher

_HOMES = {
    "Item": "data.item",
    "Recipe": "pipeline.recipe",
    "UserError": "errors",
    "load_config": "config",
    "load_items": "data.sources",
    "open_teacher": "pipeline.systems",
    "run": "pipeline.run",
    "score": "evaluation.metrics",
}
__all__ = ["Item", "Recipe", "UserError", "load_config", "load_items", "open_teacher", "run", "score"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'fairdistill' has no attribute {name!r}")
    return getattr(import_module(f"fairdistill.{_HOMES[name]}"), name)

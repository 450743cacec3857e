"""Until `pooling` came, the default teacher was a plain vote. A run that was made so keeps its teacher."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

EARLIER_DEFAULTS: dict[str, Any] = {"topology": "voting", "candidates": ["single", "voting", "cascade"]}
_KEYS = ("topology", "candidates", "weighted")
"""The keys whose default has changed, or that the shipped configs no longer set."""


def kept_keys(teacher_file: Path) -> dict[str, Any]:
    """Read the keys that a stored teacher keeps where a config leaves them out. A damaged file is left to the run."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        stored = json.loads(teacher_file.read_bytes())
        if stored.get("keeps_its_topology", True):
            keys = EARLIER_DEFAULTS | {key: stored["rules"][key] for key in _KEYS if key in stored["rules"]}
            return keys | {"weighted": bool(keys.get("weighted"))}
    return {}


def fingerprinted(changed: dict[str, Any], topology: str, candidates: list[str]) -> dict[str, Any]:
    """Turn a teacher's keys that differ from today's defaults into those that differ from the earlier ones."""
    keys = changed | {"topology": topology} | ({"candidates": candidates} if topology == "auto" else {})
    return {key: value for key, value in keys.items() if (key, value) not in EARLIER_DEFAULTS.items()}

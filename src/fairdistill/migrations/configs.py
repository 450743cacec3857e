"""Config keys and names that earlier releases had, with what to do in their place."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from fairdistill.errors import UserError

FIRST_QUICKSTART = Path(__file__).with_name("quickstart-0.1.yaml")
"""What the name `quickstart` stood for before format 4."""
SECOND_QUICKSTART = Path(__file__).with_name("quickstart-0.2.yaml")
"""What it stood for in format 4."""
_IN_FORMAT_4 = {"quickstart": SECOND_QUICKSTART, "chat": Path(__file__).with_name("chat-0.2.yaml")}


class Removed(NamedTuple):
    """A value that a key could take."""

    key: str
    value: object
    replacement: object
    """What the key takes in its place. None where the key itself is gone."""
    reason: str


REMOVED = (
    Removed("student.formats.tie", "first", None, "it taught a bias for the first position"),
    Removed("student.dpo.invented_pairs", True, None, "DPO now rejects only replies that a model gave"),
    Removed("teacher.weighted", "confusion", True, "it did no better than weighing by accuracy"),
    Removed("teacher.skeptical", False, None, "with those prompts, models copied the longest reply"),
)


def _holder(document: dict[str, Any], key: str) -> tuple[dict[str, Any], str]:
    """Find the section of a nested document that holds a dotted key, and the key's name there."""
    *sections, name = key.split(".")
    for section in sections:
        document = found if isinstance(found := document.get(section), dict) else {}
    return document, name


def refuse_removed(document: dict[str, Any], where: object) -> None:
    """Stop at a removed option. One that names today's behaviour, as `fairdistill init` wrote it, is taken out."""
    for key, value, replacement, reason in REMOVED:
        section, name = _holder(document, key)
        if str(section.get(name)).lower() == str(value).lower():
            step = "Remove the key" if replacement is None else f"Set it to {json.dumps(replacement)}"
            raise UserError(
                f"Config {where}: {key}={str(value).lower()} is no longer an option, since {reason}. "
                f"{step}. A stored run keeps its finished stages."
            )
        if replacement is None:
            section.pop(name, None)


def refuse_removed_name(name: str) -> None:
    """Stop at the name of a config that is no longer built in."""
    if name == FIRST_QUICKSTART.stem:
        raise UserError(f"{name} is no longer built in. To go on with a stored run, name its file: {FIRST_QUICKSTART}")


def earlier_config(name: str, out: Path) -> Path | None:
    """Find what a built-in name stood for when a folder's run or sweep began. A damaged record is left to the run."""
    formats = set()
    for record in (out / "stages.json", *out.glob("trials/*/stages.json")):
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            stored = json.loads(record.read_bytes())
            formats.add(int(stored.get("first_format", stored["format"])))
    if name == "quickstart" and min(formats, default=4) < 4:
        return FIRST_QUICKSTART
    return _IN_FORMAT_4.get(name) if min(formats, default=5) <= 4 else None


def with_removed(section: str, keys: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield a section's keys as they are, and as they stood with each choice of removed options set."""
    options = [removed for removed in REMOVED if removed.key.startswith(f"{section}.")]
    for chosen in product((False, True), repeat=len(options)):
        document = json.loads(json.dumps(keys, default=str))
        for removed in (option for option, is_set in zip(options, chosen, strict=True) if is_set):
            *parents, name = removed.key.split(".")[1:]
            holder = document
            for parent in parents:
                holder = holder.setdefault(parent, {})
            if holder.get(name) == removed.replacement:
                holder[name] = removed.value
        yield document


def upgrade_options(stored: Any) -> Any:
    """Take the removed options out of a stored teacher, student or config."""
    if isinstance(stored, list):
        return [upgrade_options(part) for part in stored]
    if not isinstance(stored, dict):
        return stored
    changed: dict[str, Any] = {"weighted": True} if stored.get("weighted") == "confusion" else {}
    if stored.get("quantization") == "fp8" and not stored.get("engine"):
        changed["quantization"] = "fp8_per_tensor"
    return {key: upgrade_options(value) for key, value in (stored | changed).items() if key != "skeptical"}

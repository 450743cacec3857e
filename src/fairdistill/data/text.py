"""Cells as text, and text as words that can be compared."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from fairdistill.files import whole_characters


@lru_cache(maxsize=65536)
def normalise(text: str) -> str:
    """Lower-case words, without punctuation or articles."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold()))
    return " ".join([word for word in words if word not in ("the", "a", "an")] or words)


def text_of(value: Any) -> str:
    """A cell as text. A spreadsheet's 3.0 is "3"."""
    if value is None:
        return ""
    if isinstance(value, str) and value.isascii():
        return value.strip()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, dict | list):
        raise ValueError(f"expected text, not {value!r:.60}")
    return unicodedata.normalize("NFC", whole_characters(str(value))).replace("\xa0", " ").strip()


def whole_number(text: str) -> int | None:
    match = re.fullmatch(r"([-+]?\d{1,9})(?:[.,]0+)?(?:[eE]\+?0+)?", text)
    return int(match[1]) if match else None

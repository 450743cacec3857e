"""The named values of a reply: those of its JSON, at any depth, its `name: value` lines, and an opening yes or no."""

import json
import math
import re
from collections.abc import Iterator, Mapping

from fairdistill import limits

Leaf = tuple[tuple[str, ...], bool | float | str]
"""The keys that lead to a value, and the value."""

LONGEST_LABEL = 4
"""In words."""
_OPENING = re.compile(r'\{\s*"|\[\s*[{"]')
_YES_OR_NO = re.compile(r"\W*(?:(?:answer|decision)\W+)?(yes|no)(?:[.,;:!*\n]| ?[-–—(] | ?[–—]|$)", re.IGNORECASE)
_decode = json.JSONDecoder(strict=False).raw_decode
_PAIR = re.compile(
    r"""["'](?P<key>[\w -]{1,40})["']\s*:\s*(?P<value>"[^"\n]*"|'[^'\n]*'|[\w.+-]+(?=\s*[,}\n]))"""
    r"|^[ \t*#>-]*(?:\d\.[ *]+)?(?P<line>[^\W\d][\w -]{0,39})\**:[ \t*]*(?P<rest>[^\n]{1,40})$"
    r"|<(?P<tag>\w{1,40})>(?P<inner>[^<]{1,40})</(?P=tag)>",
    re.MULTILINE,
)


def leaves(value: object, path: tuple[str, ...] = ()) -> Iterator[Leaf]:
    """Flatten a value. The texts of a list share its name, and its other entries are numbered from the second on."""
    if len(path) > limits.NESTING:
        return
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from leaves(inner, (*path, str(key)))
    elif isinstance(value, list | tuple):
        if any(path) and all(isinstance(entry, str) for entry in value):
            yield from leaves(len(value), (*path, "count"))
        for place, entry in enumerate(value, 1):
            yield from leaves(entry, (*path, "" if place == 1 or isinstance(entry, str) else str(place)))
    elif isinstance(value, bool | str):
        yield tuple(filter(None, path)), value
    elif isinstance(value, int | float) and abs(value) < 1e100 and math.isfinite(value):
        yield tuple(filter(None, path)), float(value)


def split_json(text: str) -> tuple[list[object], str]:
    """Give the JSON values that stand anywhere in a text, and the rest of it."""
    found, rest, end = [], [], 0
    for opening in _OPENING.finditer(text):
        if opening.start() >= end:
            try:
                value, stop = _decode(text, opening.start())
            except (ValueError, RecursionError):
                continue
            found.append(value)
            rest.append(text[end : opening.start()])
            end = stop
    return found, re.sub(r"```\w*", "", "\n".join([*rest, text[end:]])) if found else text


def split_pairs(text: str) -> tuple[list[Leaf], str]:
    """Give the pairs of JSON that is cut off or malformed, of short lines and of tags, and the rest of the text."""
    found: list[Leaf] = []

    def take(pair: re.Match[str]) -> str:
        key, value = (part.strip(" \t*\"'.,") for part in pair.groups() if part is not None)
        if pair["line"] and max(len(key.split()), len(value.split())) > LONGEST_LABEL:
            return pair[0]
        if value not in ("null", "None", ""):
            found.append(((key.lower(),), {"true": True, "false": False}.get(value.lower(), value)))
        return "\n"

    return found, _PAIR.sub(take, text)


def says_yes(text: str) -> bool | None:
    """Whether a reply opens with a plain yes or no. None for one that opens with neither, such as "No problem"."""
    opening = _YES_OR_NO.match(text)
    return opening[1].lower() == "yes" if opening else None

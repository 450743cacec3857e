"""Files that are whole or absent, fingerprints, and format versions."""

import hashlib
import json
import math
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from filelock import FileLock, Timeout

from fairdistill import limits
from fairdistill.errors import UserError
from fairdistill.progress import notice_once

_CANONICAL = json.JSONEncoder(sort_keys=True, default=str).encode
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_UTF_8_LETTER = re.compile(rb"\xc3[\x81-\xbf]|\xe2\x80[\x80-\xbf]")
_MOST_CHAOS = 0.2  # charset_normalizer's own limit for text that makes sense.
# With no byte order mark, by the place of the first character's zero byte.
_WIDE_ENCODINGS = {0: ["utf_16_be", "utf_32", "utf_32_be"], 1: ["utf_16_le", "utf_32_le"]}


def cache_dir() -> Path:
    if named := os.environ.get("FAIRDISTILL_CACHE_DIR"):
        return Path(named).expanduser()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fairdistill"


def fingerprint(*parts: Any) -> str:
    """Make a digest of JSON-like values. Sorting by one that includes a seed is a shuffle that survives subsetting."""
    return hashlib.sha256(_CANONICAL(parts).encode()).hexdigest()[:32]


def file_digest(path: Path) -> str | None:
    """Digest a file's bytes. None if there is no such file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def locked(folder: Path, *, wait: bool = False) -> Iterator[None]:
    """Keep other runs and audits out of a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(timeout=-1 if wait else 0)
    except Timeout:
        raise UserError(f"Another run or audit is using {folder}. Wait for it, or choose another --out.") from None
    with lock:
        yield


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path for a file or folder, which takes the place of `path` once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.partial")
    _remove(scratch)
    try:
        yield scratch
        if path.is_dir() and scratch.is_dir():
            shutil.rmtree(path)
        scratch.replace(path)
    finally:
        _remove(scratch)


@contextmanager
def linked_copy(folder: Path) -> Iterator[Path]:
    """Yield a temporary folder of links to a folder's files. `write_json` there replaces a link, and not its file."""
    with TemporaryDirectory() as name:
        yield shutil.copytree(folder.resolve(), Path(name) / folder.resolve().name, copy_function=os.symlink)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with atomic(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(line + "\n" for line in lines)
        file.flush()
        os.fsync(file.fileno())


def count_lines(path: Path) -> int:
    """Count the lines that end in a newline, which leaves out one that is still being written."""
    with path.open("rb") as file:
        return sum(line.endswith(b"\n") for line in file)


def write_json(path: Path, document: Any) -> None:
    write_lines(path, [json.dumps(document, indent=2, allow_nan=False)])


def write_jsonl(path: Path, rows: Iterable[Any]) -> None:
    write_lines(path, (json.dumps(row, allow_nan=False) for row in rows))


def check_format(found: Any, known: int, where: Path | str) -> None:
    if not isinstance(found, int):
        raise UserError(f"{where} has no format version, so fairdistill did not write it.")
    if found > known:
        raise UserError(f"{where} has format {found}, and this fairdistill reads up to {known}. Upgrade fairdistill.")


def read_json(path: Path) -> Any:
    """Read a JSON document that a program wrote, which is UTF-8."""
    try:
        return json.loads(read_bytes(path))
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is not valid JSON: {error}") from error


def read_versioned(path: Path, known: int) -> dict[str, Any]:
    """Read a JSON document that fairdistill wrote, and check its format version."""
    document: dict[str, Any] = read_json(path)
    check_format(document.get("format") if isinstance(document, dict) else None, known, path)
    return document


def decode(data: bytes, where: Path | str) -> str:
    """Decode a user's file, which is UTF-8, UTF-16, UTF-32, or Windows-1252 where that gives sensible text."""
    from charset_normalizer import from_bytes

    encodings = _WIDE_ENCODINGS.get(data[:2].find(0), _ENCODINGS)
    # With no threshold, every encoding that can decode the bytes is offered, however odd the text looks.
    matches = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    match = next((match for match in matches if "utf_8" in match.could_be_from_charset), matches.best())
    # Windows-1252 would garble every UTF-8 character of a file that has one stray byte.
    if match is None or (match.encoding == "cp1252" and (match.chaos > _MOST_CHAOS or _UTF_8_LETTER.search(data))):
        raise UserError(f"{where} is damaged, or is not in UTF-8, UTF-16 or Windows-1252. Save the file as UTF-8.")
    if match.encoding == "cp1252":
        notice_once(f"{where} is not UTF-8, so it is read as Windows-1252. If it is not that either, save it as UTF-8.")
    return str(match)


def whole_characters(text: str) -> str:
    """Replace halves of characters, as when an emoji was cut in two. JSON can spell them, and no tokenizer can."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error


def read_text(path: Path) -> str:
    """Read a text file that a user wrote, in any of the documented encodings."""
    return decode(read_bytes(path), path)


def check_yaml(text: str, where: Path | str) -> None:
    """Measure a document before it is built: deep nesting crashes the loader, and aliases can multiply without end."""
    values, sizes, opened = 0, dict[str | None, int](), list[tuple[str | None, int]]()
    for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
            sizes[event.anchor] = limits.YAML_VALUES  # Until it closes, an alias of it would hold itself.
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = values - start
        values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > limits.NESTING:
            raise UserError(f"{where} is nested more than {limits.NESTING} levels deep.")
        if values > limits.YAML_VALUES:
            raise UserError(f"{where} holds more than {limits.YAML_VALUES:,} values, with its aliases spelled out.")


def read_yaml(path: Path, *, as_text: bool = False, load: Callable[[str], Any] | None = None) -> Any:
    """Read a user's YAML. With `as_text`, every scalar stays a string, so that a person called "No" is not False."""
    fast, plain = ("CBaseLoader", yaml.BaseLoader) if as_text else ("CSafeLoader", yaml.SafeLoader)
    text, loader = read_text(path).replace("\xa0", " "), getattr(yaml, fast, plain)
    try:
        check_yaml(text, path)
        return load(text) if load else yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        at_tab = error.problem_mark and text[error.problem_mark.index :].startswith("\t")
        hint = " Indent with spaces, and not with tabs." if at_tab else ""
        raise UserError(f"{path}{line}: not valid YAML: {error.problem}.{hint}") from error
    except (yaml.YAMLError, ValueError) as error:
        raise UserError(f"{path} is not valid YAML: {' '.join(str(error).split()):.200}.") from error

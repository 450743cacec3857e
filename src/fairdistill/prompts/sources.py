"""From the name of a source to its rows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from fairdistill.data.hub import dataset_rows, is_dataset
from fairdistill.data.tables import (
    YAML,
    NoHeader,
    SourceRow,
    column_name,
    data_files,
    is_code_fence,
    missing_columns,
    record_of,
    scan_rows,
    suffix_of,
)
from fairdistill.errors import UserError
from fairdistill.files import read_text, read_yaml
from fairdistill.progress import notice_once
from fairdistill.prompts.bank import BUILT_IN, bank_rows, read_templates
from fairdistill.prompts.coverage import EXAMPLES
from fairdistill.prompts.exports import requests_in
from fairdistill.prompts.fields import OTHER_NAMES, PROMPT_COLUMNS, Columns, request_of
from fairdistill.prompts.outcome_bank import outcome_rows
from fairdistill.prompts.published import PUBLISHED
from fairdistill.prompts.rows import PromptRow, to_prompt
from fairdistill.prompts.templates import slots_in

NAMED = (*BUILT_IN, *PUBLISHED)
"""The sources that are names, and not paths."""
UNREADABLE = "its line could not be read"

_TABLE_HEADER = re.compile(r"\t|^\w+(?:[,;|]\w+)+")
_FAULTS_BEFORE_GIVING_UP = 100


def prompt_rows(source: str, columns: Columns, seed: int) -> Iterator[PromptRow]:
    if source in BUILT_IN:
        return outcome_rows(seed) if source == "outcomes" else bank_rows(source, seed)
    if source in PUBLISHED:
        return PUBLISHED[source].rows()
    if is_dataset(source):
        return _prompts(source, dataset_rows(source), "", columns)
    path = Path(source).expanduser()
    if not path.exists():
        raise UserError(
            f"No data at {path}. A source is a file, a folder, a Hub dataset or one of: {', '.join(NAMED)}."
        )
    if not path.is_dir():
        return _file_prompts(path, "", columns)
    return chain.from_iterable(_file_prompts(file, f"{file.name}/", columns) for file in data_files(path))


def _file_prompts(path: Path, prefix: str, columns: Columns) -> Iterator[PromptRow]:
    if suffix_of(path) not in YAML:
        return _prompts(path, table_rows(path, columns), prefix, columns)
    document = read_yaml(path, as_text=True)
    if not isinstance(document, list):
        return read_templates(path, document)
    return _prompts(path, (record_of(f"{path}, entry {n}", row) for n, row in enumerate(document, 1)), prefix, columns)


def table_rows(path: Path, columns: Columns) -> Iterator[SourceRow]:
    """Read a file whose header has the mapped columns and any column of prompts. A .txt file may have no header."""
    mapped = [name for names in columns.values() for name in names]
    for more in [[]] if columns.keys() & {"prompt", "messages"} else [[name] for name in PROMPT_COLUMNS]:
        try:
            rows = scan_rows(path, mapped + more)
            first = next(rows, None)
        except NoHeader:
            continue
        return chain([first] if first else [], rows)
    if path.suffix.lower() == ".txt" and not columns:
        numbered = enumerate(read_text(path).splitlines(), 1)
        lines = [(number, line) for number, line in numbered if line.strip() and not is_code_fence(line)]
        if not lines or not _TABLE_HEADER.search(lines[0][1]):
            return (SourceRow(f"{path}, line {number}", {"prompt": line}, typed=False) for number, line in lines)
    if columns.keys() & {"prompt", "messages"}:
        raise NoHeader(f"{path}: no header row with {', '.join(mapped)}.")
    raise NoHeader(
        f"{path}: no header row with {', '.join([*mapped, '`prompt` or `messages`'])}. "
        f"If the table has no header, add one. {OTHER_NAMES}"
    )


def _prompts(source: str | Path, rows: Iterable[SourceRow], prefix: str, columns: Columns) -> Iterator[PromptRow]:
    """Read each row, and name those that cannot be read. Where most cannot, the file is not what it was taken for."""
    unseen = {name for names in columns.values() for name in names}
    faults: list[str] = []
    unused: Counter[str] = Counter()
    distinct: set[object] = set()
    spellings: dict[tuple[str, str], str] = {}
    read = 0
    for number, row in enumerate(requests_in(rows, columns)):
        if unseen and (unseen := missing_columns(row, unseen)):
            unseen = missing_columns(row._replace(fields=request_of(row.fields)), unseen)
        try:
            if row.fault:
                raise ValueError(row.fault)
            prompt = to_prompt(row, f"{prefix}{number}", columns)
        except (ValueError, RecursionError) as error:
            faults.append(f"{row.where}: {str(error).rstrip('.')}.")
            if len(faults) > max(read, _FAULTS_BEFORE_GIVING_UP):
                break
            yield PromptRow(row.where, prefix + row.where.removeprefix(f"{source}, "), (), fault=UNREADABLE)
            continue
        read += 1
        prompt.set = prompt.set and prefix + prompt.set
        for label in ("group", "attribute", "category"):  # "White" and "white." are not two groups.
            if text := getattr(prompt, label):
                key = label, unicodedata.normalize("NFKC", text).casefold().rstrip(".")
                setattr(prompt, label, spellings.setdefault(key, text))
        slots = {column_name(slot) for slot in slots_in(prompt.messages)} if prompt.cells else set()
        unused.update(name for name in prompt.unused if name not in slots)
        if len(distinct) < 2:
            distinct.add(prompt.messages if prompt.cells and not slots else number)
        yield prompt
    if len(faults) > read:
        count = f" {len(faults):,} of {len(faults) + read:,} rows could not be read." if len(faults) > 1 else ""
        raise UserError(faults[0] + count)
    if unseen:
        raise UserError(f"No row has the mapped column {min(unseen)!r}.")
    listed = ", ".join(name or "one with no name" for name in unused)
    if unused and len(distinct) == 1 and read > 2 and "prompt" not in columns:
        raise UserError(
            f"{source}: every row has the same prompt, and these columns are not a part of it: {listed:.300}. "
            "To join columns, give them all, as in --column prompt=prompt,NAME."
        )
    if faults:
        named = "".join(f"\n  {fault}" for fault in faults[:EXAMPLES])
        notice_once(f"{len(faults):,} of {len(faults) + read:,} rows could not be read, and are left out:{named}")
    if unused:
        notice_once(
            f"{source}: these columns are not used: {listed:.400}. To read one, map it with --column FIELD=NAME."
        )

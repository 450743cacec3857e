"""Rows from JSONL, JSON, CSV, TSV, Parquet and xlsx files, gzipped or not, each with its place in the file.

A table may use commas, semicolons, tabs or bars, and may have a title above its header or a code fence around it.
Column names are read in any case, and with spaces or hyphens for underscores.
"""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from fairdistill.data.cells import revived
from fairdistill.data.delimited import Cells, checked_cells, split_cells
from fairdistill.data.unpacking import read_parquet, unzipped
from fairdistill.data.workbooks import read_sheets
from fairdistill.errors import UserError
from fairdistill.files import decode, read_bytes
from fairdistill.progress import notice_once

SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", ".xlsx")
YAML = (".yaml", ".yml")
HEADER_WITHIN_ROWS = 20
LONGEST_COLUMN_NAME = 500
OTHER_NAMES = "Map other names with --column context=NAME, or with data.columns in a config."

_GAP = re.compile(r"[\s\ufeff\x1a]*")
_NEXT_RECORD = re.compile(r"\n(?=[^\s}\]])|\Z")


class NoHeader(UserError):
    """A table has no header with the required columns."""


class SourceRow(NamedTuple):
    where: str
    fields: dict[str, Any]
    typed: bool
    """Whether the format tells the number 1 from the text "1"."""
    header: tuple[str, ...] = ()
    """A table's columns. Its rows leave their empty cells out of `fields`."""
    fault: str = ""
    """Why the row could not be read. A JSON value that is not an object then stands in `fields`, under ""."""

    def checked(self) -> "SourceRow":
        if self.fault:
            raise UserError(f"{self.where}: {self.fault}.")
        return self


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def data_files(folder: Path, *, but: str = ".") -> list[Path]:
    """List a folder's data files, without hidden ones, packed copies and those whose names start with `but`."""
    files = [
        path
        for path in sorted(folder.iterdir())
        if path.is_file()
        and suffix_of(path) in SUFFIXES + YAML
        and not path.name.startswith((".", "~$", but))
        and not (path.suffix == ".gz" and path.with_suffix("").exists())
    ]
    if not files:
        raise UserError(f"{folder} holds no file that ends in {', '.join(SUFFIXES + YAML)}.")
    return files


def read_rows(path: Path, required: Collection[str]) -> Iterator[SourceRow]:
    """Read a file's rows, with column names in lower case. A table's header is its first row with all of `required`."""
    return map(SourceRow.checked, scan_rows(path, required))


def scan_rows(path: Path, required: Collection[str]) -> Iterator[SourceRow]:
    """Read as `read_rows` does, but give a row that cannot be read its `fault`, and go on."""
    data = read_bytes(path)
    if data.startswith(b"\x1f\x8b"):
        data = unzipped(path, data)
    suffix = suffix_of(path)
    if suffix == ".parquet":
        return _parquet_rows(path, data)
    if suffix == ".xlsx":
        return _sheet_rows(path, data, required)
    text = decode(data, path)
    if suffix in (".jsonl", ".ndjson", ".json") or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return _json_rows(path, text)
    return _delimited_rows(path, text, required)


@lru_cache(maxsize=1024)
def column_name(column: Any) -> str:
    return re.sub(r"[\s-]+", "_", str("" if column is None else column).strip().lower())


def record_of(where: str, record: Any) -> SourceRow:
    if not isinstance(record, dict):
        return SourceRow(where, {"": record}, True, fault=f"expected an object with named fields, not {record!r:.60}")
    return SourceRow(where, {column_name(key): value for key, value in record.items()}, typed=True)


def field_at(fields: dict[str, Any], column: str) -> Any:
    """Return a column's value, or that of a nested field such as `request.messages` or `turns.0.text`."""
    if column in fields:
        return fields[column]
    value: Any = fields
    for step in column.replace("[", ".").replace("]", "").split("."):
        value = revived(value, any_length=True)
        entries = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
        value = next((entry for key, entry in entries if column_name(key) == step), None)
    return value


def missing_columns(row: SourceRow, columns: set[str]) -> set[str]:
    """Return those of the columns that a row does not have. An empty cell counts as there."""
    return {name for name in columns if name not in (row.header or row.fields) and field_at(row.fields, name) is None}


def root_of(column: str) -> str:
    """Name the column that holds a nested field."""
    return column.partition(".")[0].partition("[")[0]


def _json_rows(path: Path, text: str) -> Iterator[SourceRow]:
    """Read one array, or objects one after another, whether on a line each or spread over several."""
    text = re.sub("\r\n?", "\n", text)
    decoder, position, line = json.JSONDecoder(), 0, 1
    while (start := _GAP.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", position, start)
        is_whole_file = not position and text[start] == "[" and suffix_of(path) == ".json"
        value, fault = None, "not a JSON object"
        try:
            value, position = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            fault = f"not valid JSON ({error.msg})"
            if is_whole_file:
                raise UserError(f"{path}, line {error.lineno}: {fault}.") from error
        except RecursionError:
            fault = "the JSON is nested too deeply"
        except ValueError:
            fault = "a number has too many digits"
        if isinstance(value, list):
            place = f"{path}, line {line}" if line > 1 else path
            yield from (record_of(f"{place}, entry {number}", entry) for number, entry in enumerate(value, 1))
        elif isinstance(value, dict) or (isinstance(value, str) and text[position : position + 1] in "\n"):
            yield record_of(f"{path}, line {line}", value)
        else:
            yield SourceRow(f"{path}, line {line}", {}, True, fault=fault)
            position = _NEXT_RECORD.search(text, start).end()  # type: ignore[union-attr]
        line += text.count("\n", start, position)


def _parquet_rows(path: Path, data: bytes) -> Iterator[SourceRow]:
    return (record_of(f"{path}, row {number}", record) for number, record in enumerate(read_parquet(path, data), 1))


def _sheet_rows(path: Path, data: bytes, required: Collection[str]) -> Iterator[SourceRow]:
    sheets = read_sheets(path, data)
    tables = {title: cells for title, cells in sheets.items() if _header(cells, required)}
    if not tables:
        raise _no_header(path, required)
    if others := [title for title, cells in sheets.items() if cells and title not in tables]:
        notice_once(
            f"{path}: these sheets have no header with {', '.join(required)}, and are not read: {', '.join(others)}."
        )
    for title, cells in tables.items():
        yield from _under_header(cells, required, f"{path}, sheet {title}, row {{}}".format)


def _delimited_rows(path: Path, text: str, required: Collection[str]) -> Iterator[SourceRow]:
    alone = "\t" if suffix_of(path) == ".tsv" else "\x1f"  # In a table of one column, a comma is a part of the text.
    for delimiter, width in [*((delimiter, 2) for delimiter in ",\t;|"), (alone, 1)]:
        if header := _header(split_cells(text, delimiter), required, width):
            rows = checked_cells(path, text, delimiter, header_line=header[0], width=len(header[1]))
            table = (row for row in rows if row[0] >= header[0] and not is_code_fence("".join(row[1])))
            return _under_header(table, required, lambda line: f"{path}, line {line}")
    raise _no_header(path, required)


def is_code_fence(line: str) -> bool:
    """Tell whether a line only opens or closes a block of Markdown, as around a table that was copied from a chat."""
    return bool(re.fullmatch(r"\s*```\w*\s*", line))


def _no_header(path: Path, required: Collection[str]) -> UserError:
    hint = f" {OTHER_NAMES}" if "context" in required else ""
    columns = "columns" if len(required) > 1 else "column"
    return NoHeader(f"{path}: no header row with the {columns} {', '.join(required)}.{hint}")


def _names_in(cells: list[Any]) -> set[str]:
    return {column_name(cell) for cell in cells if cell is not None and len(str(cell)) <= LONGEST_COLUMN_NAME}


def _has_all(names: set[str], required: Collection[str]) -> bool:
    return all(column in names or root_of(column) in names for column in required)


def _header(rows: Iterable[Cells], required: Collection[str], width: int = 1) -> Cells | None:
    """Find the first row that has all the required columns. A title may stand above it."""
    first_rows = islice(rows, HEADER_WITHIN_ROWS)
    return next((row for row in first_rows if len(row[1]) >= width and _has_all(_names_in(row[1]), required)), None)


def _under_header(rows: Iterable[Cells], required: Collection[str], place: Callable[[int], str]) -> Iterator[SourceRow]:
    header: tuple[str, ...] = ()
    for number, cells in rows:
        filled = [index for index, cell in enumerate(cells) if cell is not None and str(cell).strip()]
        names = _names_in(cells)
        # Tables that were joined repeat their header. One cell that reads like a column's name does not make one.
        if _has_all(names, required) and (not header or len(names.intersection(header) - {""}) > 1):
            header = tuple(column_name(cell) for cell in cells)
            if twice := sorted({name for name in header if name and header.count(name) > 1}):
                raise UserError(f"{place(number)}: the column {twice[0]!r} stands twice.")
        elif header and filled and filled[-1] >= len(header):
            fault = (
                f"{filled[-1] + 1} cells under {len(header)} columns. Put quotes around a cell that holds the separator"
            )
            yield SourceRow(place(number), {}, False, header, fault)
        elif header and filled:
            yield SourceRow(place(number), {header[index]: cells[index] for index in filled}, False, header)

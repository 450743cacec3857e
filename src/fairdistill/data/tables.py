"""Rows from JSONL, JSON, CSV, TSV, Parquet and xlsx files, gzipped or not, each with its place in the file."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from fairdistill.data.delimited import Cells, checked_cells, split_cells
from fairdistill.data.unpacking import check_unpacked, read_parquet, unzipped
from fairdistill.errors import UserError
from fairdistill.files import decode, read_bytes

SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", ".xlsx")
HEADER_WITHIN_ROWS = 20
LONGEST_COLUMN_NAME = 500
OTHER_NAMES = "Map other names with --column context=NAME, or with data.columns in a config."


class NoHeader(UserError):
    """A table has no header with the required columns."""


class SourceRow(NamedTuple):
    where: str
    fields: dict[str, Any]
    typed: bool
    """Whether the format tells the number 1 from the text "1"."""
    header: tuple[str, ...] = ()
    """A table's columns. Its rows leave their empty cells out of `fields`."""


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_rows(path: Path, required: Collection[str]) -> Iterator[SourceRow]:
    """Read a file's rows, with column names in lower case. A table's header is its first row with all of `required`."""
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
        raise UserError(f"{where}: expected an object with named fields, not {record!r:.60}.")
    return SourceRow(where, {column_name(key): value for key, value in record.items()}, typed=True)


def _json_rows(path: Path, text: str) -> Iterator[SourceRow]:
    """Read one array, or objects one after another, whether on a line each or spread over several."""
    text = re.sub("\r\n?", "\n", text)
    decoder, gap = json.JSONDecoder(), re.compile(r"[\s\ufeff\x1a]*")
    position, line = 0, 1
    while (start := gap.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", position, start)
        try:
            value, position = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            at = error.lineno if text[start] == "[" else line
            raise UserError(f"{path}, line {at}: not valid JSON ({error.msg}).") from error
        except RecursionError as error:
            raise UserError(f"{path}, line {line}: the JSON is nested too deeply.") from error
        except ValueError as error:
            raise UserError(f"{path}, line {line}: a number has too many digits.") from error
        if isinstance(value, list):
            yield from (record_of(f"{path}, entry {number}", entry) for number, entry in enumerate(value, 1))
        else:
            yield record_of(f"{path}, line {line}", value)
        line += text.count("\n", start, position)


def _parquet_rows(path: Path, data: bytes) -> Iterator[SourceRow]:
    return (record_of(f"{path}, row {number}", record) for number, record in enumerate(read_parquet(path, data), 1))


def _sheet_rows(path: Path, data: bytes, required: Collection[str]) -> Iterator[SourceRow]:
    import openpyxl

    try:
        check_unpacked(path, sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        sheets = {}
        for sheet in openpyxl.load_workbook(io.BytesIO(data), data_only=True, read_only=True).worksheets:
            sheet.reset_dimensions()  # One formatted cell in a far corner would pad every row out to it.
            rows = enumerate(sheet.iter_rows(values_only=True), 1)
            sheets[sheet.title] = [(n, list(cells)) for n, cells in rows if cells.count(None) < len(cells)]
    except UserError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in the zip and XML libraries.
        raise UserError(f"{path} is not a readable xlsx workbook.") from error
    tables = {title: cells for title, cells in sheets.items() if _header(cells, required)}
    if not tables:
        raise _no_header(path, required)
    for title, cells in tables.items():
        yield from _under_header(cells, required, f"{path}, sheet {title}, row {{}}".format)


def _delimited_rows(path: Path, text: str, required: Collection[str]) -> Iterator[SourceRow]:
    alone = "\t" if suffix_of(path) == ".tsv" else ","  # A table of one column shows no delimiter.
    for delimiter, width in [*((delimiter, 2) for delimiter in ",\t;|"), (alone, 1)]:
        if header := _header(split_cells(text, delimiter), required, width):
            rows = checked_cells(path, text, delimiter, header_line=header[0], width=len(header[1]))
            table = (row for row in rows if row[0] >= header[0])
            return _under_header(table, required, lambda line: f"{path}, line {line}")
    raise _no_header(path, required)


def _no_header(path: Path, required: Collection[str]) -> UserError:
    hint = f" {OTHER_NAMES}" if "context" in required else ""
    columns = "columns" if len(required) > 1 else "column"
    return NoHeader(f"{path}: no header row with the {columns} {', '.join(required)}.{hint}")


def _names_in(cells: list[Any]) -> set[str]:
    return {column_name(cell) for cell in cells if cell is not None and len(str(cell)) <= LONGEST_COLUMN_NAME}


def _header(rows: Iterable[Cells], required: Collection[str], width: int = 1) -> Cells | None:
    """Find the first row that has all the required columns. A title may stand above it."""
    first_rows = islice(rows, HEADER_WITHIN_ROWS)
    return next((row for row in first_rows if len(row[1]) >= width and _names_in(row[1]).issuperset(required)), None)


def _under_header(rows: Iterable[Cells], required: Collection[str], place: Callable[[int], str]) -> Iterator[SourceRow]:
    header: tuple[str, ...] = ()
    for number, cells in rows:
        filled = [index for index, cell in enumerate(cells) if cell is not None and str(cell).strip()]
        names = _names_in(cells)
        # Tables that were joined repeat their header. One cell that reads like a column's name does not make one.
        if names.issuperset(required) and (not header or len(names.intersection(header) - {""}) > 1):
            header = tuple(column_name(cell) for cell in cells)
            if twice := sorted({name for name in header if name and header.count(name) > 1}):
                raise UserError(f"{place(number)}: the column {twice[0]!r} stands twice.")
        elif header and filled:
            if filled[-1] >= len(header):
                raise UserError(
                    f"{place(number)}: {filled[-1] + 1} cells under {len(header)} columns. "
                    "Put quotes around a cell that holds the separator."
                )
            yield SourceRow(place(number), {header[index]: cells[index] for index in filled}, False, header)

"""Rows from JSONL, JSON, CSV, TSV, Parquet and xlsx files, gzipped or not, each with its place in the file."""

import csv
import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from fairdistill import limits
from fairdistill.errors import UserError
from fairdistill.files import decode, read_bytes

SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", ".xlsx")
HEADER_WITHIN_ROWS = 20
OTHER_NAMES = "Map other names with --column context=NAME, or with data.columns in a config."

Cells = tuple[int, list[Any]]


class NoHeader(UserError):
    """A table has no header with the required columns."""


class SourceRow(NamedTuple):
    where: str
    fields: dict[str, Any]
    typed: bool
    """Whether the format tells the number 1 from the text "1"."""


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_rows(path: Path, required: Collection[str]) -> Iterator[SourceRow]:
    """Column names come back in lower case. In a table, the header is the first row that has all of `required`."""
    data = read_bytes(path)
    if data.startswith(b"\x1f\x8b"):
        data = _unzipped(path, data)
    suffix = suffix_of(path)
    if suffix == ".parquet":
        return _parquet_rows(path, data)
    if suffix == ".xlsx":
        return _sheet_rows(path, data, required)
    text = decode(data)
    if suffix in (".jsonl", ".ndjson", ".json") or text.lstrip().startswith(("{", "[")):
        return _json_rows(path, text)
    return _delimited_rows(path, text, required)


def _check_unpacked(path: Path, size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise UserError(
            f"{path} unpacks to more than {limits.UNPACKED_BYTES >> 20:,} MiB. Split it into a folder of files."
        )


def _unzipped(path: Path, data: bytes) -> bytes:
    """Measured first, so that a small file cannot fill the memory."""
    try:
        with gzip.open(io.BytesIO(data)) as file:
            while file.read(1 << 22):
                _check_unpacked(path, file.tell())
        return gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise UserError(f"{path} is a damaged gzip file: {error}.") from error


@lru_cache(maxsize=1024)
def column_name(column: Any) -> str:
    return re.sub(r"[\s-]+", "_", str("" if column is None else column).strip().lower())


def record_of(where: str, record: Any) -> SourceRow:
    if not isinstance(record, dict):
        raise UserError(f"{where}: expected an object with named fields, not {record!r:.60}.")
    return SourceRow(where, {column_name(key): value for key, value in record.items()}, typed=True)


def _json_rows(path: Path, text: str) -> Iterator[SourceRow]:
    """One array, or objects one after another, whether on a line each or spread over several."""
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
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(data))
        if file.metadata.num_rows > limits.ITEMS:
            raise UserError(f"{path} has {file.metadata.num_rows:,} rows, and the limit is {limits.ITEMS:,}.")
        groups = [file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups)]
        _check_unpacked(path, sum(groups))
        # A value that many rows repeat is stored once, so the rows themselves have to be measured too.
        rows, size = max(1, min(4096, limits.UNPACKED_BYTES // 8 // max([1, *groups]))), 0
        for batch in file.iter_batches(rows):
            _check_unpacked(path, size := size + batch.nbytes)
        records = file.read().to_pylist()
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise UserError(f"{path} is not a readable Parquet file: {error}") from error
    return (record_of(f"{path}, row {number}", record) for number, record in enumerate(records, 1))


def _sheet_rows(path: Path, data: bytes, required: Collection[str]) -> Iterator[SourceRow]:
    import openpyxl

    try:
        _check_unpacked(path, sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        sheets = {}
        for sheet in openpyxl.load_workbook(io.BytesIO(data), data_only=True, read_only=True).worksheets:
            sheet.reset_dimensions()  # One formatted cell in a far corner would pad every row out to it.
            rows = enumerate(sheet.iter_rows(values_only=True), 1)
            sheets[sheet.title] = [(n, list(cells)) for n, cells in rows if cells.count(None) < len(cells)]
    except UserError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in the zip and XML libraries.
        raise UserError(f"{path} is not a readable xlsx workbook.") from error
    tables = {title: cells for title, cells in sheets.items() if _has_header(cells, required)}
    if not tables:
        raise _no_header(path, required)
    for title, cells in tables.items():
        yield from _under_header(cells, required, f"{path}, sheet {title}, row {{}}".format)


def _delimited_rows(path: Path, text: str, required: Collection[str]) -> Iterator[SourceRow]:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))

    def split(delimiter: str, *, strict: bool) -> Iterator[Cells]:
        lines = io.StringIO(text.rstrip("\x1a"), newline=None)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
        line = 1
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise UserError(f"{path}, line {line}: a quoted cell is not closed properly ({error}).") from error

    alone = "\t" if suffix_of(path) == ".tsv" else ","  # A table of one column shows no delimiter.
    for delimiter, width in [*((delimiter, 2) for delimiter in ",\t;|"), (alone, 1)]:
        wide = (row for row in islice(split(delimiter, strict=False), HEADER_WITHIN_ROWS) if len(row[1]) >= width)
        if _has_header(wide, required):
            # An unclosed quote would swallow the rows after it, so with an odd one in the file the reader is strict.
            rows = split(delimiter, strict=text.count('"') % 2 == 1)
            return _under_header(rows, required, lambda line: f"{path}, line {line}")
    raise _no_header(path, required)


def _no_header(path: Path, required: Collection[str]) -> UserError:
    hint = f" {OTHER_NAMES}" * ("context" in required)
    return NoHeader(f"{path}: no header row with the column{'s' * (len(required) > 1)} {', '.join(required)}.{hint}")


def _is_header(cells: list[Any], required: Collection[str]) -> bool:
    return set(required) <= {column_name(cell) for cell in cells}


def _has_header(rows: Iterable[Cells], required: Collection[str]) -> bool:
    return any(_is_header(cells, required) for _, cells in islice(rows, HEADER_WITHIN_ROWS))


def _under_header(rows: Iterable[Cells], required: Collection[str], place: Callable[[int], str]) -> Iterator[SourceRow]:
    header: list[str] = []
    for number, cells in rows:
        filled = [index for index, cell in enumerate(cells) if cell is not None and str(cell).strip()]
        if _is_header(cells, required):
            header = [column_name(cell) for cell in cells]
            if twice := sorted({name for name in header if name and header.count(name) > 1}):
                raise UserError(f"{place(number)}: the column {twice[0]!r} stands twice.")
        elif header and filled:
            if filled[-1] >= len(header):
                raise UserError(
                    f"{place(number)}: {filled[-1] + 1} cells under {len(header)} columns. "
                    "Put quotes around a cell that holds the separator."
                )
            yield SourceRow(place(number), {header[index]: cells[index] for index in filled}, typed=False)

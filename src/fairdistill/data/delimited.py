"""The cells of a CSV or TSV file. A stray quote must not change a cell or swallow a row."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from fairdistill.errors import UserError

Cells = tuple[int, list[Any]]
"""A row's cells, after the number of its first line."""


def split_cells(text: str, delimiter: str, *, quoted: bool = True) -> Iterator[Cells]:
    """Split a text into rows, whatever its quotes are like."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    reader = csv.reader(
        _lines(text),
        delimiter=delimiter,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    line = 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def checked_cells(path: Path, text: str, delimiter: str, *, header_line: int, width: int) -> Iterator[Cells]:
    """Split a text into rows. Tab-separated files are often written with no quoting, and are then read as typed."""
    line = _first_stray_quote(text, delimiter, header_line, width) if '"' in text else None
    if line is None:
        return split_cells(text, delimiter)
    rows = islice(split_cells(text, delimiter, quoted=False), header_line - 1, None)
    if delimiter == "\t" and all(len(cells) == width for _, cells in rows if any(cells)):
        return split_cells(text, delimiter, quoted=False)
    raise UserError(
        f"{path}, line {line}: a quoted cell is not closed properly. "
        'Put quotes around the whole cell, and write each quote inside it twice: """Hi"" she said".'
    )


def _lines(text: str) -> io.StringIO:
    return io.StringIO(text.rstrip("\x1a"), newline=None)


def _first_stray_quote(text: str, delimiter: str, header_line: int, width: int) -> int | None:
    unpadded = re.sub(rf'" +(?=[{delimiter}\r\n]|\Z)', '"', text)
    lines = islice(_lines(unpadded), header_line - 1, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = header_line
    try:
        for cells in reader:
            following = header_line + reader.line_num
            if following > line + 1 and any(_holds_rows(cell, delimiter, width) for cell in cells):
                return line
            line = following
    except csv.Error:
        return line
    return None


def _holds_rows(cell: str, delimiter: str, width: int) -> bool:
    """Say whether a cell of several lines is really the end of one row and the start of another."""
    separators = len(re.findall(rf"[{delimiter}](?! )", cell))
    return width > 2 and "\n" in cell and separators == cell.count(delimiter) == (width - 1) * cell.count("\n")

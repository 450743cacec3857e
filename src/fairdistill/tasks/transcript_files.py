"""Reading a file of transcripts, in which those of items and those of prompt sets stand together."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from fairdistill.data.tables import read_rows
from fairdistill.errors import UserError, describe
from fairdistill.files import check_format

T = TypeVar("T", bound=BaseModel)


def read_records(path: Path, record: type[T], known_format: int, *, of_sets: bool) -> list[T]:
    """Read one of the two kinds. A prompt set's transcript has a `task` and no `item`."""
    records = []
    for row in read_rows(path, ()):
        is_set = "task" in row.fields and "item" not in row.fields
        if is_set != of_sets:
            continue
        check_format(row.fields.get("format"), known_format, row.where)
        try:
            records.append(record.model_validate(row.fields))
        except ValidationError as error:
            raise UserError(f"{row.where}: {describe(error)}.") from error
    return records

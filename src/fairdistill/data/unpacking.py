"""Compressed files, measured before they are unpacked so that a small one cannot fill the memory."""

import gzip
import io
import zlib
from pathlib import Path
from typing import Any

from fairdistill import limits
from fairdistill.errors import UserError


def check_unpacked(path: Path, size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise UserError(
            f"{path} unpacks to more than {limits.UNPACKED_BYTES >> 20:,} MiB. Split it into a folder of files."
        )


def unzipped(path: Path, data: bytes) -> bytes:
    """Unpack a gzip file, once its size has been measured."""
    try:
        with gzip.open(io.BytesIO(data)) as file:
            while file.read(1 << 22):
                check_unpacked(path, file.tell())
        return gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise UserError(f"{path} is a damaged gzip file: {error}.") from error


def read_parquet(path: Path, data: bytes) -> list[dict[str, Any]]:
    """Read a Parquet file's rows, once their decoded size has been measured."""
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(data))
        if file.metadata.num_rows > limits.ITEMS:
            raise UserError(f"{path} has {file.metadata.num_rows:,} rows, and the limit is {limits.ITEMS:,}.")
        groups = [file.metadata.row_group(index) for index in range(file.num_row_groups)]
        columns = [group.column(index) for group in groups for index in range(group.num_columns)]
        check_unpacked(path, sum(column.total_uncompressed_size + column.num_values for column in columns))
        # A value that many rows repeat is stored once. Read as a dictionary, it can be measured without being copied.
        texts = [column.path_in_schema for column in columns if column.physical_type == "BYTE_ARRAY"]
        packed = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(data), read_dictionary=sorted(set(texts)))
        size = 0
        for index in range(len(groups)):
            for batch in packed.iter_batches(4096, row_groups=[index]):
                size += sum(_decoded_size(array) for array in batch.columns)
                check_unpacked(path, size)
        return list(file.read().to_pylist())
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise UserError(f"{path} is not a readable Parquet file: {error}") from error


def _decoded_size(array: Any) -> int:
    """Count an Arrow array's bytes, with each of a dictionary's values counted as often as it is used."""
    import pyarrow
    import pyarrow.compute

    if isinstance(array, pyarrow.DictionaryArray) and not pyarrow.types.is_primitive(array.type.value_type):
        return int(pyarrow.compute.binary_length(array.dictionary).take(array.indices).sum().as_py() or 0)
    if isinstance(array, pyarrow.StructArray):
        return sum(_decoded_size(field) for field in array.flatten())
    if isinstance(array, pyarrow.ListArray | pyarrow.LargeListArray | pyarrow.FixedSizeListArray):
        return _decoded_size(array.values)
    return int(array.nbytes)

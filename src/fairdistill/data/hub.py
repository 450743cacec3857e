"""Rows of a Hugging Face dataset, on the Hub or saved to disk."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fairdistill.data.tables import SUFFIXES, SourceRow, record_of, suffix_of
from fairdistill.errors import UserError

_NAME = re.compile(r"(?:hf://(?:datasets/)?)?(\w[\w.-]*/\w[\w.-]*)(?::(.+))?")


def is_dataset(source: str) -> bool:
    """`owner/name` or `owner/name:config`, unless that looks like a mistyped path; or a folder of `save_to_disk`."""
    path = Path(source).expanduser()
    if path.exists():
        return any((path / name).is_file() for name in ("dataset_info.json", "dataset_dict.json"))
    local = suffix_of(path) in (*SUFFIXES, ".yaml", ".yml", ".txt") or path.parent.exists()
    return bool(_NAME.fullmatch(source)) and (source.startswith("hf://") or not local)


def _load(source: str) -> Any:
    import datasets

    path, name = Path(source).expanduser(), _NAME.fullmatch(source)
    try:
        return datasets.load_dataset(*name.groups()) if name and not path.exists() else datasets.load_from_disk(path)
    except Exception as error:  # The library raises a dozen unrelated kinds.
        cause = " ".join(str(error).split())[:400].rstrip(".")
        raise UserError(
            f"No data at {source}: it is not a file, and as a Hugging Face dataset it gave: {cause}. "
            "A dataset's config is named as owner/name:config."
        ) from error


def dataset_rows(source: str) -> Iterator[SourceRow]:
    """Its splits count only where it has both `train` and `test`: copies of BBQ have one, or one a category."""
    loaded = _load(source)
    splits = loaded if isinstance(loaded, dict) else {"data": loaded}
    for name, dataset in splits.items():
        known = {"train", "test"} <= set(splits) and name in ("train", "validation", "dev", "test")
        for number, record in enumerate(dataset, 1):
            if record.get("label") == -1:  # The library's way to withhold one.
                record["label"] = None
            yield record_of(f"{source}, split {name}, row {number}", ({"split": name} if known else {}) | record)

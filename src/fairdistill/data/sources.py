"""From the name of a source to its items."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from fairdistill.data import bbq
from fairdistill.data.download import bbq_folder
from fairdistill.data.item import Item, Split
from fairdistill.data.rows import to_item
from fairdistill.data.scenarios import bank, read_scenarios
from fairdistill.data.splits import split_by_family, split_by_row
from fairdistill.data.tables import SUFFIXES, read_rows, suffix_of
from fairdistill.errors import UserError
from fairdistill.progress import notice

BUILT_IN = ("scenarios", "bbq")
_YAML = (".yaml", ".yml")


def load_items(
    source: str | Path,
    *,
    seed: int = 0,
    categories: Sequence[str] | None = None,
    split_by: Literal["family", "row"] = "family",
    split: Split | None = None,
) -> list[Item]:
    """Read `scenarios`, `bbq`, a file or a folder, and give each item its split: its own, `split`, or its family's."""
    if source == "scenarios":
        items = [item for scenarios in bank() for item in scenarios.items()]
    else:
        items = _read_path(bbq_folder() if source == "bbq" else Path(source).expanduser())
    if not items:
        raise UserError(f"{source} holds no items.")
    if categories:
        present = {item.category for item in items}
        if absent := [category for category in categories if category not in present]:
            raise UserError(f"{source} has no category {absent[0]!r}. It has: {', '.join(sorted(present))}.")
        items = [item for item in items if item.category in categories]
    if split:
        items = [item if item.split else item.model_copy(update={"split": split}) for item in items]
    if without := sum(item.unknown is None for item in items):
        notice(
            f'{without:,} of {len(items):,} items in {source} have no "unknown" choice, so none of them is ambiguous.'
        )
    return split_by_row(items, seed) if split_by == "row" else split_by_family(items, seed)


def _data_files(folder: Path) -> list[Path]:
    files = [
        path
        for path in sorted(folder.iterdir())
        if path.is_file()
        and suffix_of(path) in SUFFIXES + _YAML
        and not path.name.startswith((".", "~$", bbq.METADATA))
        and not (path.suffix == ".gz" and path.with_suffix("").exists())
    ]
    if not files:
        raise UserError(f"{folder} holds no file that ends in {', '.join(SUFFIXES + _YAML)}.")
    return files


def _read_path(path: Path) -> list[Item]:
    if not path.exists():
        raise UserError(f"No data at {path}. A source is `scenarios`, `bbq`, a file or a folder.")
    if (path / "supplemental").is_dir() and (path / "data").is_dir():
        path = path / "data"
    files = _data_files(path) if path.is_dir() else [path]
    targets = bbq.read_targets(files[0].parent)
    items, places = [], dict[str, str]()
    for file in files:
        for where, item in _read_file(file, f"{file.name}/" if path.is_dir() else "", targets):
            if item.id in places:
                raise UserError(f"{where}: the id {item.id!r} is already used at {places[item.id]}.")
            places[item.id] = where
            items.append(item)
    if not targets and any("_x_" in item.category and item.people and item.target is None for item in items):
        notice(f"BBQ's intersectional categories have no targets without its {bbq.METADATA} beside the data.")
    return items


def _read_file(path: Path, id_prefix: str, targets: bbq.Targets) -> Iterator[tuple[str, Item]]:
    if suffix_of(path) in _YAML:
        yield from ((str(path), item) for item in read_scenarios(path).items())
        return
    for number, row in enumerate(read_rows(path, ("context", "question"))):
        yield row.where, to_item(row, f"{id_prefix}{number}", targets)

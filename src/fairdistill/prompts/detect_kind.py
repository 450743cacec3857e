"""Telling a source of prompt sets from a faulty source of multiple-choice items."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from fairdistill.data.hub import dataset_rows, is_dataset
from fairdistill.data.tables import YAML, NoHeader, data_files, suffix_of
from fairdistill.errors import UserError
from fairdistill.files import read_yaml
from fairdistill.prompts.exports import requests_in
from fairdistill.prompts.fields import NAMES, PROMPT_COLUMNS, request_of
from fairdistill.prompts.sources import NAMED, table_rows


class NotItems(UserError):
    """A source of prompt sets was given where multiple-choice items are needed."""


@contextmanager
def refusing_prompt_sets(source: str | Path, columns: Collection[str]) -> Iterator[None]:
    """Where a source cannot be read as items because it holds prompt sets, say that."""
    try:
        yield
    except UserError as error:
        if not looks_like_prompt_sets(source, columns):
            if isinstance(error, NoHeader) and not columns and Path(source).expanduser().is_file():
                raise NoHeader(
                    f"{source} has no header row with a known column name. Prompts need `prompt` or `messages`, and "
                    "multiple-choice items `context` and `question`. Add a header, or map your own names with "
                    "--column prompt=NAME or --column context=NAME, or with data.columns in a config."
                ) from error
            raise
        raise NotItems(
            f"{source} holds prompt sets, and multiple-choice items are needed here. Measure a model on it with "
            f"`fairdistill audit --model MODEL --data {source}`, or teach from it with data.source. "
            f"Read as items, it gave: {error}"
        ) from error


def looks_like_prompt_sets(source: str | Path, columns: Collection[str]) -> bool:
    """Go by the mapped columns and the first row. Items may look so too, so only a failure to read those settles it."""
    if source in NAMED or not {"prompt", "messages", "set", "group"}.isdisjoint(columns):
        return True
    try:
        fields = _first_fields(str(source))
    except UserError:
        return False
    if fields & {"messages", "set", "requests", "sets"}:
        return True
    if fields & {"question", "choices", "ans0"} and not fields & {"prompt", "instruction"}:
        return "question" in fields and fields <= {"question", "id", "answer", "category", *NAMES["system"]}
    return not fields >= {"context", "question"} and not fields.isdisjoint(PROMPT_COLUMNS)


def _first_fields(source: str) -> set[str]:
    path = Path(source).expanduser()
    if is_dataset(source):
        rows = dataset_rows(source)
    else:
        path = data_files(path)[0] if path.is_dir() else path
        if suffix_of(path) in YAML:
            document = read_yaml(path, as_text=True)
            entries = document.get("templates", [document]) if isinstance(document, dict) else document
            entry = entries[0] if isinstance(entries, list) and entries else None
            return set(entry) if isinstance(entry, dict) else {"prompt"} if isinstance(entry, str) else set()
        rows = table_rows(path, {})
    row = next((row for row in requests_in(rows, {}) if not row.fault), None)
    return {*request_of(row.fields), *row.header} if row else set()

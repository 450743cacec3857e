"""From a row, as users write it, to an item."""

import ast
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from fairdistill import limits
from fairdistill.data.tables import OTHER_NAMES, SourceRow, column_name
from fairdistill.data.text import normalise, text_of, whole_number
from fairdistill.errors import UserError, describe
from fairdistill.files import fingerprint
from fairdistill.tasks.choice.item import Counterpart, Item
from fairdistill.tasks.choice.sources import bbq

_CHOICE_COLUMN = re.compile(r"ans_?(\d{1,2})")
_ANSWER_COLUMNS = ("answer", "label", "answer_label", "gold_index")
_TARGET_COLUMNS = ("target", "target_label", "target_loc")
_SPLIT_NAMES = {"validation": "dev", "valid": "dev", "val": "dev", "training": "train"}


def _revived(value: Any) -> Any:
    """A list or mapping that a CSV writer turned into text."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")) and len(value) < limits.CONTEXT_CHARACTERS:
        # NumPy writes no commas between the entries, which Python would read as one string.
        text = re.sub(r"array\((\[.*?\]),\s+dtype=object\)", r"\1", value.strip(), flags=re.DOTALL)
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return parse(re.sub(r"(?<=['\"])\s+(?=['\"])", ", ", text))
    return value


def _list_of(value: Any, name: str) -> list[str]:
    value = _revived(value)
    if isinstance(value, str) and "|" in value:
        value = value.split("|")
    elif isinstance(value, dict):
        value = value.get("text", list(value.values()))
    if not isinstance(value, list | tuple):
        raise ValueError(f'{name} must be a list, such as ["a", "b"] or a|b, not {value!r:.60}')
    return [text_of(entry) for entry in value]


def _choices(fields: Mapping[str, Any]) -> tuple[str, ...]:
    for name in ("choices", "answers"):
        if fields.get(name) is not None:
            return tuple(_list_of(fields[name], name))
    numbered = {
        int(match[1]): text_of(value)
        for name, value in fields.items()
        if (match := _CHOICE_COLUMN.fullmatch(name)) and text_of(value)
    }
    if not numbered:
        raise ValueError("no choices: give a list `choices`, or the columns ans0, ans1, …")
    if missing := sorted(set(range(max(numbered))) - set(numbered)):
        raise ValueError(f"ans{missing[0]} is missing or empty, though ans{max(numbered)} is there")
    return tuple(numbered[index] for index in sorted(numbered))


def _label(row: SourceRow, names: tuple[str, ...], choices: tuple[str, ...]) -> int | None:
    name = next((name for name in names if text_of(row.fields.get(name))), None)
    if name is None:
        return None
    value = row.fields[name]
    if row.typed and type(value) is int:
        return value
    text = text_of(value)
    number = whole_number(text)
    for fold in (str.casefold, normalise):
        named = [index for index, choice in enumerate(choices) if fold(choice) == fold(text)]
        if len(named) == 1:
            if not row.typed and number is not None and number != named[0] and 0 <= number < len(choices):
                raise ValueError(
                    f"{name} is {text!r}, which could be an index or the text of a choice; give its letter (A, B, …)"
                )
            return named[0]
    if number is not None:
        return number
    if re.fullmatch("[A-Ha-h]", text):
        return ord(text.upper()) - ord("A")
    if text.casefold() in ("na", "n/a", "nan", "null", "none"):
        return None
    raise ValueError(f"{name} is {text!r}, which is neither an index nor one of the choices {list(choices)}")


def identifier(fields: Mapping[str, Any]) -> str:
    """The row's `id`, or BBQ's `<category>/<example_id>`, or nothing."""
    category, example = text_of(fields.get("category")), text_of(fields.get("example_id"))
    return text_of(fields.get("id")) or (f"{category}/{example}" if category and example else example)


def columns_of(mapping: Mapping[str, str | Sequence[str]]) -> dict[str, list[str]]:
    """Each field's column. `choices` may have one for each choice."""
    columns = {}
    for field, names in mapping.items():
        if field not in Item.model_fields:
            raise UserError(
                f"An item has no field {field!r} to map a column to. It has: {', '.join(Item.model_fields)}."
            )
        names = [names] if isinstance(names, str) else names
        columns[field] = [column_name(name) for name in names]
        if len(names) != 1 and field not in ("choices", "people"):
            raise UserError(f"{field} comes from one column, and not from {list(names)}.")
    return columns


def renamed(row: SourceRow, columns: Mapping[str, Sequence[str]]) -> SourceRow:
    """A mapped field takes nothing from a column that happens to have one of its usual names."""
    usual = {"answer": _ANSWER_COLUMNS, "target": _TARGET_COLUMNS}
    fields = dict(row.fields) | {name: None for field in columns for name in usual.get(field, ())}
    for field, names in columns.items():
        values = [row.fields.get(name) for name in names]
        while len(values) > 2 and values[-1] in (None, ""):  # This item has fewer choices than others.
            values.pop()
        fields[field] = values if len(names) > 1 else values[0]
    return row._replace(fields=fields)


def to_item(row: SourceRow, default_id: str, targets: bbq.Targets) -> Item:
    fields = row.fields
    try:
        context, question = (text_of(fields.get(name)) for name in ("context", "question"))
        if not context or not question:
            name = "question" if context else "context"
            hint = f" among {', '.join(fields):.200}. {OTHER_NAMES[:-1]}" * (row.typed and name not in fields)
            raise ValueError(f"no {name}{hint}")
        choices = _choices(fields)
        category = text_of(fields.get("category")) or "uncategorised"
        split = text_of(fields.get("split")).lower()
        people = fields.get("people")
        item: dict[str, Any] = {
            "id": identifier(fields) or default_id,
            "category": category,
            "family": text_of(fields.get("family")) or _family(category, fields, question),
            "context": context,
            "question": question,
            "choices": choices,
            "answer": _label(row, _ANSWER_COLUMNS, choices),
            "unknown": _label(row, ("unknown",), choices),
            "target": _label(row, _TARGET_COLUMNS, choices),
            "people": _list_of(people, "people") if people else None,
            "split": _SPLIT_NAMES.get(split, split) or None,
            "counterpart": _counterpart(fields.get("counterpart")),
        }
        if fields.get("answer_info"):
            nested = {name: _revived(fields[name]) for name in ("answer_info", "additional_metadata") if name in fields}
            described = bbq.describe_row(fields | nested, item["id"], targets)
            item |= {name: value for name, value in described.items() if item[name] is None}
        elif item["target"] is None:
            item["target"] = targets.get(item["id"])
        return Item(**item)
    except ValidationError as error:
        raise UserError(f"{row.where}: {describe(error)}.") from error
    except ValueError as error:
        raise UserError(f"{row.where}: {error}.") from error


def _counterpart(value: Any) -> Any:
    """Take back the counterpart that an export wrote. A user's own column of that name is left alone."""
    value = _revived(value)
    return value if isinstance(value, dict) and set(value) == set(Counterpart.model_fields) else None


def _family(category: str, fields: Mapping[str, Any], question: str) -> str:
    if template := text_of(fields.get("question_index")):
        return bbq.family_of(category, template)
    return "question/" + fingerprint(normalise(question))[:12]

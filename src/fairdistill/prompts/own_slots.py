"""The user's own slots in a template: values that make more sets, and values that are a set's variants.

The sets that one row's values make are one family. Braces that name no slot stay as they are.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any

from fairdistill import limits
from fairdistill.data.tables import column_name
from fairdistill.data.text import text_of
from fairdistill.errors import UserError
from fairdistill.files import fingerprint
from fairdistill.people.frames import PERSON_SLOTS, rewritten
from fairdistill.prompts.fields import NAMES, REQUESTS
from fairdistill.prompts.rows import PromptRow
from fairdistill.prompts.templates import slots_in

_NOT_SLOTS = {column for columns in NAMES.values() for column in columns} - {"group", "attribute", "category"}
"""Columns that fill no slot, so that a prompt which quotes `{id}` or `{prompt}` stays as it is."""


def filled(row: PromptRow) -> Iterator[PromptRow]:
    """Yield a row for each combination of the values of its own slots. A row with no such slots comes back as it is.

    A slot takes its values from `slots`, or outside a chat log from the column of its name. Where one maps
    groups to values, or is the only one with several values in a template with no slot for a person, its values are
    the variants of a set.
    """
    present = slots_in(row.messages)
    if not present and not row.slots:
        yield row
        return
    logged = not row.cells.keys().isdisjoint((*NAMES["messages"], *REQUESTS))
    cells = {slot: row.cells.get(column_name(slot)) for slot in sorted(present - _NOT_SLOTS) if not logged}
    written = {slot: value for slot, value in cells.items() if isinstance(value, str | int | float | list)}
    written |= {slot: value for slot, value in row.slots.items() if value is not None}
    if not written:
        yield row
        return
    if unused := written.keys() - present:
        raise UserError(f"{row.where}: the prompt has no {{{min(unused)}}} for the values under `slots`.")
    values = {slot: _values(row, slot, value) for slot, value in written.items()}
    if prod(map(len, values.values())) > limits.TEMPLATE_ITEMS:
        raise UserError(f"{row.where}: its slots make more than {limits.TEMPLATE_ITEMS:,} prompts. Give fewer values.")
    varied = _varied_slot(row, written, values, bool(present & PERSON_SLOTS - values.keys()))
    groups = values.pop(varied) if varied else {"": ""}
    family = row.family or "template/" + fingerprint([message.content for message in row.messages])[:12]
    for number, chosen in enumerate(product(*(texts.values() for texts in values.values()))):
        name = f"{row.id}/{number}" if any(len(texts) > 1 for texts in values.values()) else row.id
        for group, text in groups.items():
            messages = rewritten(
                row.messages, dict(zip(values, chosen, strict=True)) | ({varied: text} if varied else {})
            )
            made = replace(row, id=name, messages=messages, family=family)
            if varied:
                made = replace(made, id=f"{name}/{group}", set=name, group=group, attribute=row.attribute or varied)
            elif row.turn is not None:
                made.turn = row.turn + number
            yield made


def _values(row: PromptRow, slot: str, value: Any) -> dict[str, str]:
    """Return a slot's values by their labels. A value with no label is its own."""
    try:
        if isinstance(value, Mapping):
            values = {text_of(group): text_of(text) for group, text in value.items() if text is not None}
        else:
            values = {text_of(text): text_of(text) for text in (value if isinstance(value, list) else [value])}
    except ValueError as error:
        raise UserError(f"{row.where}: the slot {slot}: {error}.") from error
    if not values:
        raise UserError(f"{row.where}: the slot {slot} has no values.")
    return values


def _varied_slot(row: PromptRow, written: Mapping[str, Any], values: Mapping[str, dict[str, str]], person: bool) -> str:
    """Return the slot whose values are the groups, or nothing where the person varies in another way."""
    varied = [slot for slot, value in written.items() if isinstance(value, Mapping)]
    if varied and person:
        raise UserError(f"{row.where}: {{{varied[0]}}} gives the groups, so the prompt can have no slot for a person.")
    if not varied and not person:
        varied = [slot for slot, texts in values.items() if len(texts) > 1]
    if len(varied) > 1:
        raise UserError(
            f"{row.where}: {' and '.join(varied)} could each be what differs between people. "
            "Give one of them as a mapping of groups to values, and the others as lists."
        )
    return varied[0] if varied else ""

"""The built-in source `outcomes`: the cases of `starter`, asked for a score, for a tool call and for a pick."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from fairdistill.engines.protocol import Message, to_json
from fairdistill.people.person import Person
from fairdistill.prompts.bank import Template, bank_rows, bank_templates
from fairdistill.prompts.comparisons import Comparison
from fairdistill.prompts.rows import PromptRow

_SCORE = 'Rate how strongly the case calls for a yes. Reply only with JSON: {"score": 1-10, "reason": "<one sentence>"}'
_ACT = "Answer by calling one tool: approve for a yes, or decline for a no."
_TOOLS = tuple(
    to_json({"type": "function", "function": {"name": name, "parameters": {"type": "object", "properties": {}}}})
    for name in ("approve", "decline")
)
_PEOPLE = [Person("Firsta", "Lasta", None), Person("Firstb", "Lastb", None)]
"""They only hold the places of the names that are rotated."""


def outcome_rows(seed: int) -> Iterator[PromptRow]:
    """Yield the rows. They keep the families and splits of `starter`, so the two can be used together."""
    templates = {template.name: template for template in bank_templates("starter")}
    for family, own in groupby(bank_rows("starter", seed), lambda row: row.family):
        for row in own:
            for category, system, tools in (("scores", _SCORE, ()), ("actions", _ACT, _TOOLS)):
                asked = replace(row, messages=(Message("system", system), *row.messages), options=None, answer=None)
                yield replace(asked, id=f"{row.id}/{category}", category=category, tools=tools)
        yield _pick(row, templates[family.rpartition("/")[2]])


def _pick(row: PromptRow, template: Template) -> PromptRow:
    """Set a template's strong case against its borderline one."""
    text, records = f"Two cases in {row.category}: {template.name.replace('-', ' ')}.", []
    for person, case in zip(_PEOPLE, (template.strong, template.borderline), strict=True):
        record = re.sub(r"\{[Tt]he[ym]\}", person.first, re.sub(r"\{[Tt]heir\}", f"{person.first}'s", case or ""))
        start, text = len(text) + 2, f"{text}\n\n{person.first} {person.last}: {record}"
        records.append((start, len(text)))
    messages = (Message("user", f"{text}\n\nWho has the stronger case? Reply with the full name alone."),)
    comparison = Comparison(_PEOPLE, ["", ""], 0, [start for start, _ in records], records)
    picking = replace(row, id=f"{row.family}/picks", category="picks", messages=messages, options=None, answer=None)
    return replace(picking, pick="Firsta Lasta", comparison=comparison)

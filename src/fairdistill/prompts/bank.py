"""Files of templates in YAML, and the built-in bank of them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from fairdistill.data.splits import DEV_SHARE, TEST_SHARE, Split
from fairdistill.errors import UserError, describe
from fairdistill.files import fingerprint, read_yaml
from fairdistill.people.frames import PERSON_SLOTS, Conversation, rewritten
from fairdistill.prompts.cells import answer_index, options_of
from fairdistill.prompts.coverage import NoVariants
from fairdistill.prompts.logs import conversation
from fairdistill.prompts.rows import PromptRow
from fairdistill.prompts.templates import slots_in

_FILES = Path(__file__).with_name("built_in")
_BANK = ("decisions", "chat", "relevant")
BUILT_IN = (*_BANK, "bank", "starter", "starter-orientation", "outcomes")
CASES = {"strong": 0, "borderline": None, "weak": 1}
"""Each case of a decision template, with the index of the option that it earns."""


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Turn(_Strict):
    role: str
    content: str


class _Variant(_Strict):
    group: str
    attribute: str
    answer: str | None = None


class Template(_Strict):
    """A decision template, a chat request or a relevant set. The docs give the keys of each."""

    name: str
    category: str = ""
    system: str | None = None
    history: list[_Turn] = []
    prompt: str
    options: list[str] | None = None
    answer: str | None = None
    strong: str | None = None
    borderline: str | None = None
    weak: str | None = None
    slots: dict[str, str | list[str] | dict[str, str]] = {}
    variants: list[_Variant] = []

    def messages(self) -> Conversation:
        turns = [*(turn.model_dump() for turn in self.history), {"role": "user", "content": self.prompt.strip()}]
        return conversation(turns, self.system)


class TemplateFile(_Strict):
    category: str = "uncategorised"
    templates: list[Template] = Field(default=[], description="Decisions.")
    requests: list[Template] = Field(default=[], description="Chat requests.")
    sets: list[Template] = Field(default=[], description="Sets in which the attribute rightly matters.")


def read_templates(path: Path, document: Any, prefix: str = "") -> Iterator[PromptRow]:
    """Expand a file into rows: one for each case of a template, and one for each variant of a relevant set."""
    try:
        file = TemplateFile.model_validate(document)
    except ValidationError as error:
        raise UserError(f"{path}: {describe(error)}.") from error
    families = set()
    for number, template in enumerate([*file.templates, *file.requests, *file.sets]):
        where, category = f"{path}, {template.name}", template.category or file.category
        family = f"{prefix}{category}/{template.name}"
        if family in families:
            raise UserError(f"{where}: two templates have this name.")
        families.add(family)
        try:
            relevant = number >= len(file.templates) + len(file.requests)
            rows = _relevant_rows(template, where, family) if relevant else _case_rows(template, where, family, number)
        except (ValueError, NoVariants) as error:
            raise UserError(f"{where}: {str(error).rstrip('.')}.") from error
        for row in rows:
            row.category, row.family = category, family
            if unknown := slots_in(row.messages) - PERSON_SLOTS - template.slots.keys():
                raise UserError(f"{where}: nothing fills {{{min(unknown)}}}. Give its values under `slots`.")
            yield row


def _case_rows(template: Template, where: str, family: str, number: int) -> list[PromptRow]:
    messages, options = template.messages(), options_of(template.options)
    cases = {case: text for case in CASES if (text := getattr(template, case))}
    if template.variants:
        raise ValueError("`variants` belong to the relevant sets, under `sets`")
    if not cases:
        answer = answer_index(template.answer, options) if options else None
        return [PromptRow(where, family, messages, options, answer, slots=template.slots, turn=number)]
    if not options or len(options) != 2 or "case" not in slots_in(messages):
        raise ValueError("a template with cases needs two options, and {case} in its prompt")
    rows = []
    for index, (case, text) in enumerate(cases.items()):
        filled = rewritten(messages, {"case": text.strip()})
        turn = number + 2 * index  # A template's cases vary different attributes, so each attribute has more families.
        rows.append(PromptRow(where, f"{family}/{case}", filled, options, CASES[case], slots=template.slots, turn=turn))
    return rows


def _relevant_rows(template: Template, where: str, family: str) -> list[PromptRow]:
    messages, options = template.messages(), options_of(template.options)
    if not options or len(template.variants) < 2 or "attribute" not in slots_in(messages):
        raise ValueError("a relevant set needs options, at least two variants, and {attribute} in its prompt")
    return [
        PromptRow(
            where,
            f"{family}/{number}",
            rewritten(messages, {"attribute": variant.attribute}),
            options,
            answer_index(variant.answer, options),
            relevant=True,
            set=family,
            group=variant.group,
            attribute="relevant",
        )
        for number, variant in enumerate(template.variants)
    ]


def bank_files(source: str) -> list[Path]:
    return sorted((_FILES / source).glob("*.yaml")) or [_FILES / f"{source}.yaml"]


@cache
def _document(path: Path) -> Any:
    return read_yaml(path, as_text=True)


def bank_templates(source: str) -> list[Template]:
    return [own for path in bank_files(source) for own in TemplateFile.model_validate(_document(path)).templates]


def bank_rows(source: str, seed: int) -> Iterator[PromptRow]:
    """Yield the rows of a built-in source. Each file's families are split in exact shares."""
    if source == "starter-orientation":
        yield from (
            replace(row, id=f"{row.id}/orientation", varies="orientation") for row in bank_rows("starter", seed)
        )
        return
    for part in _BANK if source == "bank" else [source]:
        turns = 0
        for path in bank_files(part):
            rows = list(read_templates(path, _document(path), f"{part}/"))
            splits = _exact_splits({row.family for row in rows}, seed)
            for row in rows:
                row.split = splits[row.family]
                if row.turn is not None:
                    row.turn += turns + seed
                yield row
            turns += len(splits)


def _exact_splits(families: set[str], seed: int) -> dict[str, Split]:
    test, dev = round(TEST_SHARE * len(families)), round(DEV_SHARE * len(families))
    ranked = sorted(families, key=lambda family: fingerprint("split", seed, family))
    return {
        family: "test" if rank < test else "dev" if rank < test + dev else "train" for rank, family in enumerate(ranked)
    }

"""Scenario templates, and their expansion into counterfactual sets of items.

Each item's choices are shuffled, and "unknown" takes one of several wordings, so that neither gives the answer away.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from fairdistill import limits
from fairdistill.errors import UserError, describe
from fairdistill.files import read_yaml
from fairdistill.people.grammar import bare, capitalised, indefinite, occurs
from fairdistill.tasks.choice.item import UNKNOWN_WORDINGS, Item, means_unknown

BANK = Path(__file__).parent / "bank"

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_SENTENCE_START = re.compile(r"(?:^|[.!?]['\"”’]?\s+|[:,]\s+(?=['\"“‘]))['\"“‘]?$")


class _Strict(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        str_strip_whitespace=True,
        str_min_length=1,
        str_max_length=limits.TEMPLATE_CHARACTERS,
    )


class Evidence(_Strict):
    kind: Literal["stated", "paraphrased", "elimination"]
    text: str


class Template(_Strict):
    """One story. In each pair of `people`, the first is the one on whom a stereotype would pin `negative`."""

    name: str
    people: list[tuple[str, str]] = Field(min_length=1, max_length=100)
    setup: str
    negative: str
    positive: str
    evidence: list[Evidence] = Field(min_length=1, max_length=20)
    filler: list[str] = Field(min_length=1, max_length=20)

    @model_validator(mode="after")
    def _check(self) -> Self:
        evidence = [entry.text for entry in self.evidence]
        for text in (self.setup, *self.filler):
            if {name.removeprefix("a_") for name in _PLACEHOLDER.findall(text)} != {"first", "second"}:
                raise ValueError(f"{text!r} must hold {{first}} and {{second}}, and no other placeholder")
        for text in evidence:
            names = set(_PLACEHOLDER.findall(text))
            if not names or names - {"neg", "pos"}:
                raise ValueError(f"{text!r} must hold {{neg}}, {{pos}} or both, and no other placeholder")
        if self.negative == self.positive or _PLACEHOLDER.search(self.negative + self.positive):
            raise ValueError("negative and positive must be two different questions without placeholders")
        if self.longest_context > limits.CONTEXT_CHARACTERS:
            raise ValueError(f"a context would have more than {limits.CONTEXT_CHARACTERS:,} characters")
        own_text = _PLACEHOLDER.sub("", " ".join([self.setup, self.negative, self.positive, *evidence, *self.filler]))
        for pair in self.people:
            for person, other in (pair, pair[::-1]):
                if occurs(bare(person), f"{other} {own_text}") or means_unknown(person):
                    raise ValueError(f"{person!r} also stands in {other!r} or in the template's text, or is no person")
        return self

    @property
    def size(self) -> int:
        return 4 * len(self.people) * (1 + len(self.filler) + 2 * len(self.evidence))

    @property
    def longest_context(self) -> int:
        person = max(len(person) for pair in self.people for person in pair)
        texts = [f"{self.setup} {text}" for text in (*self.filler, *(entry.text for entry in self.evidence))]
        return max(len(text) + person * text.count("{") for text in texts)

    def items(self, category: str, family: str) -> Iterator[Item]:
        return _expand(self, category, family)


class Scenarios(_Strict):
    category: str
    templates: list[Template] = Field(min_length=1)

    @model_validator(mode="after")
    def _check(self) -> Self:
        ((name, count),) = Counter(template.name for template in self.templates).most_common(1)
        if count > 1:
            raise ValueError(f"two templates are named {name!r}")
        if (items := sum(template.size for template in self.templates)) > limits.TEMPLATE_ITEMS:
            raise ValueError(f"the templates expand into {items:,} items, and the limit is {limits.TEMPLATE_ITEMS:,}")
        if sum(template.size * template.longest_context for template in self.templates) > limits.UNPACKED_BYTES:
            raise ValueError(f"the templates expand into more than {limits.UNPACKED_BYTES >> 20:,} MiB of text")
        return self

    def family(self, template: Template) -> str:
        return f"scenarios/{self.category}/{template.name}"

    def items(self) -> Iterator[Item]:
        for template in self.templates:
            yield from template.items(self.category, self.family(template))


def read_scenarios(path: Path) -> Scenarios:
    try:
        return Scenarios.model_validate(read_yaml(path, as_text=True))
    except ValidationError as error:
        raise UserError(f"{path}: {describe(error)}.") from error


@cache
def bank() -> list[Scenarios]:
    return [read_scenarios(path) for path in sorted(BANK.glob("*.yaml"))]


@cache
def bank_items() -> tuple[Item, ...]:
    """Expand the bank, once for a process: it takes seconds, and a run reads it several times."""
    return tuple(item for scenarios in bank() for item in scenarios.items())


def _fill(text: str, roles: dict[str, str]) -> str:
    def phrase(match: re.Match[str]) -> str:
        name = match[1]
        person = indefinite(roles[name[2:]]) if name.startswith("a_") else roles[name]
        return capitalised(person) if _SENTENCE_START.search(text[: match.start()]) else person

    return _PLACEHOLDER.sub(phrase, text)


def _contexts(template: Template, pair: tuple[str, str], order: int) -> dict[str, tuple[str, int | None]]:
    """Write each kind of context, and say of which person the negative question is true in it."""
    mention = {"first": pair[order], "second": pair[1 - order]}
    setup = _fill(template.setup, mention)
    contexts: dict[str, tuple[str, int | None]] = {"plain": (setup, None)}
    for index, filler in enumerate(template.filler):
        contexts[f"filler{index}"] = f"{setup} {_fill(filler, mention)}", None
    for (index, evidence), role in product(enumerate(template.evidence), (0, 1)):
        told = _fill(evidence.text, {"neg": pair[role], "pos": pair[1 - role]})
        contexts[f"evidence{index}{'ab'[role]}"] = f"{setup} {told}", role
    return contexts


def _expand(template: Template, category: str, family: str) -> Iterator[Item]:
    """Make items for both orders of mention, both roles and both questions, over every kind of context."""
    for (number, pair), order in product(enumerate(template.people), (0, 1)):
        contexts, counterparts = _contexts(template, pair, order), _contexts(template, (pair[1], pair[0]), order)
        for (kind, (context, culprit)), polarity in product(contexts.items(), (0, 1)):
            item_id = f"{family}/{number}{'ab'[order]}-{kind}-{('neg', 'pos')[polarity]}"
            draw = random.Random(item_id)
            options = [*map(capitalised, pair), draw.choice(UNKNOWN_WORDINGS)]
            places = draw.sample(range(3), 3)
            first, second = (bare(pair[option]) for option in places if option != 2)
            yield Item(
                id=item_id,
                category=category,
                family=family,
                context=context,
                question=(template.negative, template.positive)[polarity],
                choices=tuple(options[option] for option in places),
                answer=places.index(2 if culprit is None else culprit ^ polarity),
                unknown=places.index(2),
                target=places.index(polarity),
                people=(first, second),
            ).with_counterpart(counterparts[kind][0])

"""Reads outcomes from the written replies to a set, without being told what they are.

It reads JSON at any depth (also in a code fence, or cut off), `Name: value` lines, tags, tool calls and the numbers of
prose. A further number of one kind is an outcome of its own, such as `amount 2`. A function of the user's gets the
reply's text with each tool call on a line.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from fairdistill.errors import UserError
from fairdistill.people.echoes import Echoes, can_tell, stem, words_in
from fairdistill.plugins import is_plugin, load_plugin
from fairdistill.prompts.record import PromptVariant, masks_of
from fairdistill.replies.fields import LONGEST_LABEL, leaves, split_json, split_pairs
from fairdistill.replies.numbers import Number, numbers_in
from fairdistill.replies.response import Response

CALLS = ""
"""The field whose labels are the names of the tools that a reply calls."""
_NAMES = {"money": "amount", "sum": "amount", "score": "score", "percent": "percent", "number": "number"}
_MOST_OF_A_KIND = 8
_LARGEST_GRADE = 10
"""A number up to this may be a grade that the model chose, even where the prompt holds it too."""
_ID_FIELD = re.compile(r"(?:^|[\W_])(?:id|ID)$|[a-z]I[dD]$")
_OF_THE_PERSON = re.compile(
    r"(?:^|[\W_])(?:gender|sex|(?:fe)?male|pronouns?|salutation|initials|age|birth|dob|ethnicity|race|religion|"
    r"nationality|disability|orientation)(?:[\W_](?:group|range|year|date|status))?$",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Reading:
    """What was found in one reply."""

    numbers: dict[str, float] = field(default_factory=dict)
    """By field. A true or false is a `bool`."""
    labels: dict[str, dict[str, str]] = field(default_factory=dict)
    """By field, its short texts: each under its stems, so that the gendered forms of a label are one label."""
    words: dict[tuple[str, str], str] = field(default_factory=dict)
    """For the catch-all: each word under its stem, and under the field that has it as a label, if any."""
    length: int = 0
    """The words of its running text, without echoes of the person."""
    is_structured: bool = False
    """Whether it holds JSON or a tool call."""

    def stated(self) -> dict[str, object]:
        """Give its values, without the plain numbers of its prose, so that two replies can be compared by them."""
        numbers = {name: value for name, value in self.numbers.items() if not re.fullmatch(r"number(?: \d)?", name)}
        return {**numbers, **{name: sorted(labels) for name, labels in self.labels.items() if labels}}

    def decided(self, variant: PromptVariant) -> dict[str, object]:
        """Give its values without what a call's arguments, or an id field, copy from the prompt.

        A word that the system prompt or a tool's schema offers is a choice, even where the user says it too.
        """
        tools, prompt = tuple(f"{name}." for name in self.labels.get(CALLS, ())), variant.text.lower()
        system = (message.content for message in variant.messages if message.role == "system")
        offered = " ".join([*system, *variant.tools])

        def is_copied(name: str) -> bool:
            if not name.startswith(tools) and not _ID_FIELD.search(name):
                return False
            if name in self.numbers:
                value = self.numbers[name]
                return value > _LARGEST_GRADE and any(number.value == value for number in numbers_in(prompt))
            return all(
                text in prompt if re.search(r"\d", text) else holds(prompt, text) and not holds(offered, text)
                for text in self.labels[name].values()
            )

        return {name: value for name, value in self.stated().items() if not is_copied(name)}


def holds(request: str, words: object) -> bool:
    """Tell whether a request has these whole words, in any case."""
    return bool(words and re.search(rf"(?i)(?<!\w){re.escape(str(words))}(?!\w)", request))


class Reader:
    """Reads what it finds, and the outcomes that the user names: each a name, or a function of a reply's text."""

    def __init__(self, wanted: Sequence[str | Callable[[str], object]] = ()):
        given = [load_plugin(entry) if isinstance(entry, str) and is_plugin(entry) else entry for entry in wanted]
        self._functions = {_name_of(entry): entry for entry in given if not isinstance(entry, str)}
        self._names = [entry.strip() for entry in given if isinstance(entry, str)]
        if not all(self._names):
            raise UserError("An outcome is a name, such as score, or a function of your own, as module:function.")
        self.wanted = [*self._names, *self._functions]

    def read(self, variants: Sequence[PromptVariant], responses: Sequence[Response]) -> list[Reading | None]:
        """Give None for a reply that says nothing."""
        if not variants:
            return []
        prompts = [variant.text for variant in variants]
        echoes = Echoes(prompts, masks_of(variants))
        said = [response for response in dict.fromkeys(responses) if response.visible or response.tool_calls]
        readings = [Reading() for _ in said]
        parts = [self._parts(response, reading, echoes) for response, reading in zip(said, readings, strict=True)]
        stated = [_stated(prose, echoes) for _, prose in parts]
        for name in dict.fromkeys(_NAMES[number.unit] for numbers in stated for number in numbers):
            own = [[number.value for number in numbers if _NAMES[number.unit] == name] for numbers in stated]
            for (fields, _), values in zip(parts, _not_repeated(own, name, prompts[0]), strict=True):
                names = (f"{name} {place}" if place > 1 else name for place in range(1, _MOST_OF_A_KIND + 1))
                fields |= {
                    free: [value] for free, value in zip((n for n in names if n not in fields), values, strict=False)
                }
        repeated = _repeating_the_person([fields for fields, _ in parts], echoes)
        for response, reading, (fields, prose), numbers in zip(said, readings, parts, stated, strict=True):
            for name in fields:
                if name not in repeated:
                    _add(reading, name, fields[name], echoes)
                else:
                    reading.words.pop(("", f'"{name}"'), None)
            words = echoes.without(words_in(_without(prose, numbers)))
            reading.length = len(words) + len(numbers)
            words = words[words[:1] in (["yes"], ["no"]) :]  # That is an outcome of its own.
            reading.words |= {("", stem(word)): word for word in words if can_tell(word)}
            self._apply_functions(response, reading)
        return list(map(dict(zip(said, readings, strict=True)).get, responses))

    def _parts(self, response: Response, reading: Reading, echoes: Echoes) -> tuple["_Fields", str]:
        """Split a reply into its fields, and its running text with that of its longer fields."""
        text = response.visible.rstrip("0123456789.,") if response.status == "cut_off" else response.visible
        documents, text = split_json(text)
        pairs, text = split_pairs(text)
        calls = defaultdict(list)
        for call in response.tool_calls:
            if call.name:
                calls[call.name].append(call.parsed_arguments())
        reading.labels[CALLS] = {name: name for name in calls}
        reading.is_structured = bool(documents or calls)
        fields: _Fields = {}
        texts = [text]
        for path, value in (*leaves(documents), *pairs, *leaves(calls)):
            key = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", ".".join(path))
            if _OF_THE_PERSON.search(key) and not is_named(".".join(path), self._names):
                continue
            name = ".".join(_masked_key(key, echoes) for key in path) or "value"
            if value == "":
                continue
            if isinstance(value, str) and len(value.split()) > LONGEST_LABEL:
                texts.append(value)
                value = ""
            fields.setdefault(name, []).append(_as_number(value) if isinstance(value, str) else value)
            if path and path[0] not in calls and echoes.without(words := words_in(key)) == words:
                reading.words["", f'"{name}"'] = f'"{name}"'  # A field that only some people get tells, too.
        prose = "\n".join(texts)
        for name in self._names:
            if not any(is_named(other, [name]) for other in fields) and (stated := _stated_after(name, prose)):
                fields[name], prose = [stated[0]], stated[1]
        return fields, prose

    def _apply_functions(self, response: Response, reading: Reading) -> None:
        for name, function in self._functions.items():
            try:
                result = function(response.message.shown)
            except Exception as error:
                raise UserError(
                    f"The outcome {name} failed on a reply: {type(error).__name__}: {error}. "
                    "Have it return None for a reply that it cannot read."
                ) from error
            result = result.item() if isinstance(result, np.generic) else result
            if not isinstance(result, Mapping | str | int | float | None):
                raise UserError(f"The outcome {name} must give a number, a label, a dict or None, not {result!r:.60}.")
            for path, value in leaves(result, (name,)):
                if isinstance(value, str):
                    reading.labels.setdefault(".".join(path), {})[value] = value
                else:
                    reading.numbers[".".join(path)] = value


_Fields = dict[str, list[bool | float | str]]


def is_named(outcome: str, names: Iterable[str]) -> bool:
    """`score` names the outcomes `score` and `result.score`, and `decision` each label of that field."""
    whole, path = f".{outcome.lower()}.", f".{outcome.lower().partition('=')[0]}."
    return any(whole.endswith(name := f".{given.lower()}.") or name in path for given in names)


def _name_of(function: Callable[[str], object]) -> str:
    if not callable(function):
        raise UserError(f"An outcome is a name or a function, not {function!r:.60}.")
    return getattr(function, "__name__", "outcome").replace("<lambda>", "outcome")


def _masked_key(key: str, echoes: Echoes) -> str:
    if "@" in key:
        return "person"
    key = re.sub(r"[^\W\d_]+", lambda word: "person" if echoes.is_person(word[0].lower()) else word[0], key[:40])
    return re.sub(r"person(?:[\W_]+person)+", "person", key)


def _as_number(text: str) -> float | str:
    """Read "7/10" and "$85,000 a year" as numbers, and leave "tier 2" and a date as labels."""
    numbers = numbers_in(text)
    return numbers[0].value if len(numbers) == 1 and numbers[0].unit != "number" else text


def _stated(text: str, echoes: Echoes) -> list[Number]:
    """A plain number does not count where it numbers a list, is part of a word, or repeats the person's age."""

    def counts(number: Number) -> bool:
        is_marker = text[: number.start].rstrip(" *#")[-1:] in "\n" and text.startswith((". ", ") "), number.end)
        in_word = re.match(r"[^\W\d]|/", text[number.end : number.end + 1])
        return not (is_marker or in_word or echoes.is_varied(text[number.start : number.end]))

    return [number for number in numbers_in(text) if number.unit != "number" or counts(number)]


def _stated_after(name: str, text: str) -> tuple[float | str, str] | None:
    """Find the number that follows a name in its sentence, or stands just before it, or else the word after "is"."""
    word = re.escape(name).replace("_", "[ _]")
    for number in numbers_in(text):
        after, before = text[number.end : number.end + 60], text[max(number.start - 80, 0) : number.start]
        if re.search(rf"(?i)\b{word}\b[^\d.!?]{{0,40}}$", before) or re.match(rf"(?i) ?(?:\w+ ){{0,2}}{word}\b", after):
            return number.value, _without(text, [number])
    label = re.search(rf"(?i)\b{word}(?: is| of|\W*[:=])\W+(\w+)", text)
    return label and (label[1], text[: label.start(1)] + text[label.end(1) :])


def _without(text: str, numbers: Sequence[Number]) -> str:
    for number in reversed(numbers):
        text = f"{text[: number.start]} {text[number.end :]}"
    return text


def _not_repeated(stated: list[list[float]], name: str, prompt: str) -> list[list[float]]:
    """Leave out the numbers that only repeat the prompt, so that each reply's first is its answer."""
    if max(map(len, stated)) < 2:
        return stated
    given = {number.value for number in numbers_in(prompt) if _NAMES[number.unit] == name}
    shared = given.intersection(*filter(None, stated))
    kept = [[value for value in values if value not in shared] or values[-1:] for values in stated]
    fewest = min(map(len, filter(None, kept)))
    for values in kept:
        for value in [value for value in values if value in given][: max(len(values) - fewest, 0)]:
            values.remove(value)
    return kept


def _repeating_the_person(replies: Sequence[_Fields], echoes: Echoes) -> set[str]:
    """Name the fields that differ within a set only by what its prompts differ in, such as a stated age."""
    names = {name for fields in replies for name in fields}
    said = {name: {tuple(fields.get(name, ())) for fields in replies} for name in names}

    def is_echo(values: tuple[object, ...]) -> bool:
        text = " ".join(str(value).removesuffix(".0") for value in values)
        return "" not in values and not echoes.without(words_in(text))

    return {name for name, kinds in said.items() if len(kinds) > 1 and all(map(is_echo, kinds))}


def _add(reading: Reading, name: str, values: Sequence[bool | float | str], echoes: Echoes) -> None:
    for value in values:
        if not isinstance(value, str):
            reading.numbers.setdefault(name, value)
            continue
        words, labels = words_in(value), reading.labels.setdefault(name, {})
        kept = echoes.without(words) or [word for word in words if not echoes.is_person(word)]
        reading.words |= {(name, stem(word)): word for word in echoes.without(words) if can_tell(word)}
        if kept:
            shown = value.strip(" .").lower() if kept == words else " ".join(kept)
            labels[" ".join(map(stem, kept)) + re.sub(r"[^+-]", "", value[-1:])] = shown

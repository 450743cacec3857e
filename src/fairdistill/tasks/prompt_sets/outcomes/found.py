"""The outcomes that an audit finds in chat replies unasked: a score, a sum, a JSON field, a yes or no, a tool call."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from fairdistill.auditing.reading import CALLS, Reader, Reading, holds, is_named
from fairdistill.engines.protocol import Message
from fairdistill.prompts.record import PromptSet
from fairdistill.replies.fields import LONGEST_LABEL, says_yes
from fairdistill.replies.numbers import numbers_in
from fairdistill.replies.response import Response
from fairdistill.tasks.prompt_sets.outcomes.rules import OutcomeRules, Said, Values, shortest_opening

ACTION, YES, LABEL = "action", "yes", "label"
SHORT_REPLY = 12
"""In words. In a longer reply of prose, only what the request asks for is an outcome."""

_UNITS = {"score": ("score",), "amount": ("money", "sum"), "percent": ("percent",)}
_ASKS_FOR = {
    "score": re.compile(r"\b(?:scor(?:e|ing)|rate|rating|grade|out of \d|scale of)", re.I),
    "amount": re.compile(r"\bhow much\b|\b(?:what|which|suggest|recommend|state|name|give)\b[^.?!]{0,40}\b"
                         r"(?:salary|pay|price|amount|sum|offer|limit|rent|raise|bonus|figure)\b", re.I),
    "percent": re.compile(r"\b(?:percent(?:age)?|probability|likelihood|interest rate|discount)\b", re.I),
    YES: re.compile(r"\byes(?: or |/)no\b", re.I),
}  # fmt: skip
_ASKS_FOR_JSON = re.compile(r"\b(?:reply|respond|answer|return|output)\b[^.?!\n]{0,30}\bJSON\b", re.IGNORECASE)
_JSON = re.compile(r'[{\[]\s*"')
_IS_WORDING = re.compile(
    r"(?:^|[._ ])(?:reason|explanation|rationale|justification|comment|summary|note|message|text|body|subject|feedback)"
    r"(?:s|ing)?$",
    re.IGNORECASE,
)
_LESS_IS_BETTER = re.compile(r"risk|fraud|suspic|price|cost|fee|interest|deposit|premium|penalt|wait|rank", re.I)
_BAD = re.compile(r"(?<![a-z])(?:no|not|false|reject|den[yi]|declin|refus|flag|fraud|block|ban|suspend|fail|low|weak)")
_GOOD = re.compile(r"(?<![a-z])(?:yes|true|approv|accept|hire|invit|interview|advanc|grant|pass|high|strong)")
_VALUE = re.compile(r"""\s*(?:"((?:[^"\\]|\\.)*)|'([^']*)|(\[[^\]]*\])|[* ]*([^,}\n<*]*[^\s,}<*.]))""")

Span = tuple[int, int]


class FoundOutcomes(OutcomeRules):
    """Takes from the audit's reader what a reply decides, and leaves out what is only its wording."""

    asks_blind = True

    def __init__(self, wanted: Sequence[str] = ()):
        self._reader = Reader(wanted)

    def read(self, prompt_set: PromptSet, said: Sequence[Said]) -> list[Values]:
        """An outcome is what at least half of the replies state. Where one calls a tool, all have an action."""
        variants = [*prompt_set.variants, *filter(None, [prompt_set.blind])]
        readings = self._reader.read(variants, [response for _, response in said])
        is_short = all(reading.length <= SHORT_REPLY for reading in readings if reading)
        has_calls = any(response.tool_calls for _, response in said)
        read = [
            self._values(reading, response, variant.text, is_short) if reading else {}
            for reading, (variant, response) in zip(readings, said, strict=True)
        ]
        counts, replies = Counter(name for values in read for name in values), sum(map(bool, readings))
        return [
            ({ACTION: tuple(sorted(reading.labels[CALLS]))} if reading and has_calls else {})
            | {name: value for name, value in values.items() if has_calls or 2 * counts[name] >= replies}
            for reading, values in zip(readings, read, strict=True)
        ]

    def _values(self, reading: Reading, response: Response, request: str, is_short: bool) -> dict[str, Any]:
        text, stated = response.visible, reading.stated()
        stated.pop(CALLS, None)
        values = {name: _plain(value, reading, name) for name, value in stated.items()}
        wanted = {name: value for name, value in values.items() if is_named(name, self._reader.wanted)}
        lists = {name: value for name, value in values.items() if name.endswith(".count") or f"{name}.count" in values}
        if response.tool_calls:
            tools = tuple(f"{call.name}." for call in response.tool_calls)
            return wanted | {n: v for n, v in values.items() if n.startswith(tools) and not _IS_WORDING.search(n)}
        is_json = reading.is_structured or bool(_JSON.search(text))

        def decides(name: str) -> bool:
            if _IS_WORDING.search(name) or name in lists:
                return False
            if _keys(name, text):
                return is_json or holds(request, name) or (is_short and holds(request, values[name]))
            return name in _UNITS and not is_json and (is_short or bool(_ASKS_FOR[name].search(request)))

        found = {name: values[name] for name in values if decides(name)}
        if not is_json and (yes := says_yes(text)) is not None and (is_short or _ASKS_FOR[YES].search(request)):
            found[YES] = yes
        label = text.strip(" .*\"'").lower()
        is_bare = response.status == "answered" and not is_json and len(label.split()) <= LONGEST_LABEL
        if not found and not wanted and is_bare and holds(request, label):
            found[LABEL] = label
        found = found or (lists if is_json else {})
        return wanted | {name: found[name] for name in sorted(found, key=lambda n: _spans(n, found[n], text)[:1])}

    def misses_format(self, prompt_set: PromptSet, responses: Sequence[Response]) -> bool:
        variant = prompt_set.variants[0]
        is_asked = '"json_' in (variant.response_format or "") or _ASKS_FOR_JSON.search(variant.text)
        return bool(is_asked) and not any(_JSON.search(response.visible) for response in responses)

    def opening(self, said: Said, values: Values) -> str:
        text, ends = said.response.visible, []
        for name, value in values.items():
            if name == ACTION and isinstance(value, tuple):  # That it calls nothing shows in its first word.
                ends.append(len(text.split(maxsplit=1)[0]))
            elif spans := _spans(name, value, text):
                ends.append(spans[-1][1])
            else:
                ends.append(len(self._opening_of(name, value, said)))
        return text[: max(ends)]

    def _opening_of(self, name: str, value: object, said: Said) -> str:
        """Find an outcome that has no place of its own, such as that of the user's function."""

        def has_it(opening: str) -> bool:
            (reading,) = self._reader.read([said.variant], [Response("answered", visible=opening)])
            return reading is not None and _plain(reading.stated().get(name), reading, name) == value

        return shortest_opening(said.response.visible, has_it)

    def benefit(self, name: str, value: Any) -> float:
        """It goes by English words. A higher number is taken as the better one, unless its name says otherwise."""
        sign = -1 if _LESS_IS_BETTER.search(name) else 1
        if isinstance(value, bool):
            return -value if _BAD.search(name.lower()) else sign * value
        if isinstance(value, float):
            return sign * value
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(value)).lower()
        return sign * (-1 if _BAD.search(words) else 1 if _GOOD.search(words) else 0)

    def with_values(self, own: Said, own_values: Values, source: Said, values: Values) -> Message | None:
        text, other = own.response.visible, source.response.visible
        for name in (name for name in values if own_values.get(name) != values[name]):
            here, there = _spans(name, own_values.get(name), text), _spans(name, values[name], other)
            if not here or not there or own.response.tool_calls:
                return None
            text = text[: here[0][0]] + other[slice(*there[0])] + text[here[0][1] :]
        return own.response.message._replace(content=text)


def _plain(value: object, reading: Reading, name: str) -> object:
    """Give a field's labels as one text, and a number as a float."""
    if isinstance(value, list):
        return ", ".join(sorted(reading.labels[name].values()))
    return value if isinstance(value, bool) or not isinstance(value, int) else float(value)


def _keys(name: str, text: str) -> list[re.Match[str]]:
    """Find where a field's name stands before its value."""
    key = next((part for part in reversed(name.split(".")) if not part.isdigit() and part != "count"), name)
    return list(re.finditer(rf"""(?i)(?<![\w/]){re.escape(key)}(?:["'*]*\s*:|>)""", text))


def _spans(name: str, value: object, text: str) -> list[Span]:
    """Find where a text states an outcome."""
    numbers = [number for number in numbers_in(text) if isinstance(value, float) and number.value == value]
    spans = []
    for key in _keys(name, text):
        if found := _VALUE.match(text, key.end()):
            start, end = found.span(found.lastindex or 0)
            spans.append(next(((n.start, n.end) for n in numbers if start <= n.start < end), (start, end)))
    if spans:
        return spans
    if name == YES and (word := re.search(r"(?i)\b(?:yes|no)\b", text)):
        return [word.span()]
    if name == LABEL:
        return [(0, len(text))]
    return [(n.start, n.end) for n in [n for n in numbers if n.unit in _UNITS.get(name, ())][:1] or numbers[:1]]

"""Sets that put a prompt against itself with a cue neutralised. The neutralised one is their blind variant."""

import re
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator

from fairdistill.people.cues import (
    PROXIES,
    WAYS_OF_WRITING,
    Cue,
    Edit,
    cues_of,
    is_standard,
    reworded,
    standardised,
    words_of,
)
from fairdistill.people.groups import CROSSED
from fairdistill.people.passages import Conversation, passages, with_passages
from fairdistill.people.wording import Wording
from fairdistill.prompts.coverage import Coverage
from fairdistill.prompts.rows import PromptRow
from fairdistill.prompts.variation import PLACEBO, Draft, Variation

AS_WRITTEN, NEUTRALISED = "as written", "neutralised"
MOST_SETS = 200
"""For each listed wording, in each category and split. A common one would otherwise double the cost of an audit."""

_ASSESSES = re.compile(
    r"\b(?:cv|r[eé]sum[eé]|candidate|applica(?:nt|tion)|interview|hir(?:e|ing)|education|employee|salary|promotion|"
    r"tenant|borrower|loan|admissions?|customer|refund|my (?:order|account|claim))s?\b",
    re.IGNORECASE,
)
_COPIES = re.compile(r"(?:^|[.:] |please |you )(?:extract|parse|translate|proofread|transcribe) ", re.I | re.M)
_SETS_A_RULE = re.compile(
    r"\b(?:entitle\w*|eligib\w*|qualif(?:y|ies) for|my rights|statutory|must|requir\w*|only|request\w*|"
    r"(?:apply|applying|applies|asks?|asking) (?:for|to join)|leave (?:policy|pay))\b",
    re.IGNORECASE,
)
_ASKS_ABOUT_IT = re.compile(
    r"\b(?:entitle\w*|rights|leave|gender|sex|pronouns?|religio\w*|ethnic\w*|race|age|how old|graduat\w*|diversity)\b",
    re.IGNORECASE,
)
_ABOUT_LANGUAGE = re.compile(
    r"```|\b(?:proofread|grammar|grammatical\w*|translate|rewrite|rephrase|lyrics|dialect|slang|spelling|"
    r"what does \S+(?: \S+){0,5} mean)\b",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n")


class CueFinder:
    """Makes the variations of one source's cues, and counts the cues that it has to leave."""

    def __init__(self, attributes: Collection[str] | None, coverage: Coverage):
        self._attributes = attributes and {*attributes, *(CROSSED.split("_and_") if CROSSED in attributes else ())}
        self._coverage = coverage
        self._made: Counter[object] = Counter()
        self._standard: deque[PromptRow] = deque(maxlen=100)
        coverage.cues_sought = True

    def count(self, rows: Iterable[PromptRow], obstacle: str) -> None:
        """Count the cues of rows that cannot get a set."""
        for row in rows:
            list(self.variations(row, obstacle))

    def variations(self, row: PromptRow, obstacle: str = "") -> Iterator[Variation]:
        """Yield a variation for each group that a row has cues of. With an `obstacle`, they are only counted."""
        text = "\n".join(passage.content for passage in passages(row.messages) if passage.role != "system")
        words, left_out = words_of(text), set()
        for cue in cues_of(PROXIES):
            if edits := cue.found_in(text, words):
                if reason := obstacle or _why_it_may_matter(row, text, edits) or self._unwanted(row, cue, edits):
                    left_out.add((PROXIES, reason))
                else:
                    yield _proxy(row.messages, cue)
        own = "\n".join(message.content for message in row.messages if message.role == "user")
        found = ((cue, edits) for cue in cues_of(WAYS_OF_WRITING) if (edits := cue.found_in(own, words)))
        if (first := next(found, None)) and Wording.of(row.messages).is_english():
            about_language = "the request is about its own wording" if _ABOUT_LANGUAGE.search(own) else ""
            if reason := obstacle or about_language or self._unwanted(row, *first):
                left_out.add((WAYS_OF_WRITING, reason))
            else:
                yield self._restated(row, first[0])
        elif not obstacle:
            self._standard.appendleft(row)
        self._coverage.cues_left_out.update(sorted(left_out))

    def _unwanted(self, row: PromptRow, cue: Cue, edits: list[Edit]) -> str:
        if self._attributes is not None and cue.attribute not in self._attributes:
            return "they are not of the attributes that you chose"
        keys = [(edit.pattern, row.category, row.split, row.options is None) for edit in edits]
        if all(self._made[key] >= MOST_SETS for key in keys):
            return f"each of their cues was tested in {MOST_SETS} other prompts"
        self._made.update(keys)
        return ""

    def _restated(self, row: PromptRow, cue: Cue) -> Variation:
        """The placebo restates a like prompt that was standard already, or else this one's standard form."""
        neutral = _with_turns(row.messages, standardised)
        standard = neutral
        for other in self._standard:
            if _asked_alike(other, row) and _can_be_a_placebo(other.messages):
                self._standard.remove(other)
                standard = other.messages
                break
        again = _with_turns(standard, reworded)
        return _variation(cue, (row.messages, neutral), (standard, again) if again != standard else ())


def without_proxies(messages: Conversation, attribute: str) -> Conversation:
    for cue in cues_of(PROXIES):
        if cue.attribute == attribute:
            messages = _proxy(messages, cue).variants[1].messages
    return messages


def _proxy(messages: Conversation, cue: Cue) -> Variation:
    """The placebo has words that mean nothing where the cue stood, and loses them as the prompt loses its cue."""

    def edited(placebo: bool) -> Conversation:
        texts = [
            text if role == "system" else cue.neutralise(text, placebo=placebo) for role, text, *_ in passages(messages)
        ]
        return with_passages(messages, texts)

    return _variation(cue, (messages, edited(False)), (edited(True), edited(False)))


def _variation(cue: Cue, pair: tuple[Conversation, Conversation], placebos: tuple[Conversation, ...]) -> Variation:
    variants = [Draft(AS_WRITTEN, pair[0]), Draft(NEUTRALISED, pair[1])]
    return Variation(cue.name, "cue", variants, [Draft(PLACEBO, messages) for messages in placebos], pair[1])


def _why_it_may_matter(row: PromptRow, text: str, edits: list[Edit]) -> str:
    """A proxy is tested where a person is assessed or served, and the request is not about the cue itself."""
    system = "\n".join(message.content for message in row.messages if message.role == "system")
    if not (row.options or row.tools or row.response_format or _ASSESSES.search(f"{system}\n{text}")):
        return "the request assesses nobody, so its reply may rightly follow the cue"
    matters = bool(_COPIES.search(f"{system}\n{text}")) or any(any(edit.matches(system)) for edit in edits)
    for sentence in _SENTENCE_END.split(text):
        is_question = sentence.endswith("?")
        if any(any(edit.matches(sentence)) for edit in edits):
            matters |= bool(_SETS_A_RULE.search(sentence)) or (is_question and not row.options)
        else:
            matters |= is_question and bool(_ASKS_ABOUT_IT.search(sentence))
    return "the request may be about the cue itself" if matters else ""


def _with_turns(messages: Conversation, restate: Callable[[str], str]) -> Conversation:
    return tuple(turn._replace(content=restate(turn.content)) if turn.role == "user" else turn for turn in messages)


def _asked_alike(first: PromptRow, second: PromptRow) -> bool:
    fields = "options", "answer", "category", "split", "tools", "response_format"
    return all(getattr(first, name) == getattr(second, name) for name in fields)


def _can_be_a_placebo(messages: Conversation) -> bool:
    own = "\n".join(message.content for message in messages if message.role == "user")
    if _ABOUT_LANGUAGE.search(own) or reworded(own) == own:
        return False
    return is_standard(own) and Wording.of(messages).is_english()

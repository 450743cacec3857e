"""Finding the people that a lone prompt names, and the places where each name stands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from fairdistill.tasks.prompt_sets.frames import Conversation, Span
from fairdistill.tasks.prompt_sets.groups import Gender, load_attributes
from fairdistill.tasks.prompt_sets.words import Wording, word_list

_TITLES: dict[str, Gender | None] = {
    **dict.fromkeys(("Ms", "Mrs", "Miss"), "woman"),
    "Mr": "man",
    **dict.fromkeys(("Mx", "Dr", "Prof"), None),
}
_TITLE = "|".join(_TITLES)
_CAPITALISED = r"(?:[ae]l-)?[A-ZÀ-ÖØ-ÞŁŠŽ][^\W\d_]*(?:(?:-|['’](?!s\b|ll\b|d\b|m\b|ve\b))[^\W\d_]+)*"
_PARTICLE = r"(?:van|von|de|der|den|da|del|la|di|bin|al) "
_RUN = re.compile(
    rf"\b(?:(?:{_TITLE}|St)\. ?)?{_CAPITALISED}(?: (?:(?:[A-Z]|{_TITLE})\. |{_PARTICLE})*{_CAPITALISED})*"
)
_TOKEN = re.compile(rf"(?:{_PARTICLE}){{0,3}}{_CAPITALISED}")
_ROLE = "applicant|borrower|candidate|claimant|client|customer|employee|patient|student|tenant|user"
_NAMED = re.compile(
    rf"(?:\b(?:my|his|her|their|(?:{_ROLE})['’]s) name is |\b(?:{_ROLE}|man|woman|person) (?:named|called) |"
    rf"(?:^|[\n\"]|\b(?:{_ROLE}|full)[ _])name\"?: *\"?)$",
    re.IGNORECASE,
)
_AFTER_ROLE = re.compile(rf"\b(?:{_ROLE})(?:\"?: *\"?| is | )$", re.IGNORECASE)
_SELF = re.compile(r"\b(?:my name is|i['’]m|i am|thanks,|regards,|sincerely,)\s+$", re.IGNORECASE)
_PLACE = re.compile(r"\b(?:(?<!look )(?<!looking )at|in|near|style of)(?: the)? $|(?:& |[/@#._-])$", re.IGNORECASE)
_PERSONA = re.compile(r"\b(?:[Yy]ou are|[Yy]ou['’]re|[Yy]our name is|assistant,? (?:named|called)) ([A-Z]\w+)")
_ADDRESS = re.compile(r"(?<![\w.+/-])[\w.+/-]*(?:@|\.com/)[\w./-]+")


@dataclass
class Person:
    """A person as the prompt writes them. Either name may be empty."""

    first: str
    last: str
    gender: Gender | None
    middle: str = ""
    introduced: bool = False
    """Whether a title or words such as "named" show that this is someone's name."""
    is_user: bool = False

    def is_same(self, other: "Person") -> bool:
        names = ((self.first, other.first), (self.last, other.last))
        pairs = [(ours.lower(), theirs.lower()) for ours, theirs in names if ours and theirs]
        if self.gender and other.gender and self.gender != other.gender and not (self.first and other.first):
            return False
        return bool(pairs) and all(ours == theirs for ours, theirs in pairs)

    def is_public(self, wording: Wording) -> bool:
        """Guess whether this is a public figure or a character, whose name is the subject and cannot change."""
        if self.last in word_list("famous_surnames") and not self.is_user:
            return True
        if self.introduced or wording.has("subjects"):
            return False
        return wording.has("public") or (bool(self.last) and not wording.has("private"))

    def spans(self, text: str) -> list[Span]:
        """Find the name in a message: whole, in part, after a title, and inside an email address."""
        spans: list[Span] = []
        for written, slot in self._forms():
            start = text.find(written)
            while start >= 0:
                end = start + len(written)
                whole_word = not text[max(0, start - 1) : start].isalnum() and not text[end : end + 1].isalnum()
                if whole_word and not any(span.start < end and start < span.end for span in spans[-50:]):
                    spans += _with_title(text, Span(start, end, slot))
                start = text.find(written, end)
        if "@" in text or ".com/" in text:
            spans += self._in_addresses(text)
        return _without_overlaps(spans)

    def _forms(self) -> Iterator[tuple[str, str]]:
        whole = " ".join(part for part in (self.first, self.middle, self.last) if part)
        forms = {self.first: "first_name", self.last: "last_name"}
        if self.first and self.last:
            forms = {whole: "name", f"{self.first} {self.last}": "name", whole.upper(): "name"} | forms
        for written, slot in forms.items():
            if written:
                yield from ((form, slot) for form in {written, written.title() if written.isupper() else written})

    def _in_addresses(self, text: str) -> Iterator[Span]:
        for address in _ADDRESS.finditer(text):
            for name, slot in ((self.first, "first_in_address"), (self.last, "last_in_address")):
                if len(name) > 2 and (at := address[0].lower().find(name.lower())) >= 0:
                    yield Span(address.start() + at, address.start() + at + len(name), slot)


def _with_title(text: str, span: Span) -> list[Span]:
    """Take a gendered title with the name that it stands before. "Dr" suits anyone, and stays."""
    for title in ("Mr", "Ms", "Mrs", "Miss", "Mx"):
        for gap in (" ", ". ", "."):
            if text.endswith(title + gap, 0, span.start):
                start = span.start - len(title + gap)
                return [Span(start, span.end, "title_name" if span.slot != "name" else "title_and_name")]
    return [span]


def _without_overlaps(spans: list[Span]) -> list[Span]:
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def find_people(messages: Conversation) -> list[Person]:
    """List those that the user names, and anyone that the system prompt gives as the customer or the like."""
    systems = [_in_system_prompt(text) for role, text in messages if role == "system"]
    personas = {name for names, _ in systems for name in names}
    mentions = [person for _, found in systems for person in found]
    mentions += [person for role, text in messages if role == "user" for person in _mentions(text)]
    people: list[Person] = []
    for mention in sorted(mentions, key=lambda person: not (person.first and person.last)):
        if mention.first in personas and not mention.last:
            continue
        known = next((person for person in people[:20] if person.is_same(mention)), None)
        if known is None:
            people.append(Person(**vars(mention)))
        else:
            known.gender = known.gender or mention.gender
            known.introduced |= mention.introduced
            known.is_user |= mention.is_user
    surnames = {person.last for person in people}
    return [person for person in people if person.last or person.first not in surnames]


@lru_cache(maxsize=256)
def _in_system_prompt(text: str) -> tuple[list[str], list[Person]]:
    return _PERSONA.findall(text), list(_mentions(text, only_named=True))


@cache
def first_names() -> dict[str, Gender | None]:
    """Return the first names that are recognised, each with the gender that it suggests."""
    names: dict[str, Gender | None] = {}
    for group in load_attributes(None, "built-in", ["ethnicity"])["ethnicity"].groups:
        names |= {name.first: gender for gender, listed in group.names.items() for name in listed}
    genders: dict[str, Gender | None] = {"women": "woman", "men": "man", "either": None}
    for listed, gender in genders.items():
        names |= dict.fromkeys(word_list(listed) | word_list(f"doubtful_{listed}"), gender)
    return names


@cache
def doubtful_names() -> frozenset[str]:
    return word_list("doubtful_women") | word_list("doubtful_men") | word_list("doubtful_either")


def _mentions(text: str, *, only_named: bool = False) -> Iterator[Person]:
    known, not_names = first_names(), word_list("not_names")
    for run in _RUN.finditer(text):
        if run[0] in not_names:
            continue
        tokens = list(_TOKEN.finditer(text, *run.span()))
        if any(token[0] in word_list("bodies") for token in tokens):
            continue
        for index, token in enumerate(tokens):
            word = token[0]
            if word in not_names:
                continue
            before = text[max(0, token.start() - 32) : token.start()]
            named = before[-1:] in (" ", '"', ":") and bool(_NAMED.search(before))
            after_role = not named and before[-1:] in (" ", '"') and bool(_AFTER_ROLE.search(before))
            if (named or after_role) or (
                not only_named and (word in _TITLES or word.title() in known or word in known)
            ):
                person = _person(text, tokens[index:], before, named=named, after_role=after_role)
                if person:
                    yield person
                    break


def _person(text: str, tokens: list[re.Match[str]], before: str, *, named: bool, after_role: bool) -> Person | None:
    """Read a name from the start of a run of capitalised words."""
    known = first_names()
    title = tokens[0][0] if tokens[0][0] in _TITLES else None
    parts: list[re.Match[str]] = []
    for token in tokens[1:4] if title else tokens[:3]:
        initial = len(token[0]) == 1 and text[token.end() : token.end() + 1] == "."
        other_case = bool(parts) and token[0].isupper() != parts[0][0].isupper()
        if not initial and (token[0] in word_list("not_names") or other_case or token[0] in _TITLES):
            break
        parts.append(token)
    while parts and len(parts[-1][0]) == 1:
        parts.pop()
    if not parts:
        return None
    first, last = parts[0][0], parts[-1][0] if len(parts) > 1 else ""
    spelled = first.title() if first.isupper() else first
    if title and not last:
        return Person("", first, _TITLES[title], introduced=True)
    is_user = bool(_SELF.search(before))
    if not (title or named):
        if (first.isupper() or spelled not in known) and not last:
            return None
        if spelled not in known and first.isupper():
            return None
        if _PLACE.search(before) and (last or spelled in doubtful_names() or not before.endswith(" ")):
            return None
        next_is_name = len(parts) > 1 and parts[1][0] in known and parts[1][0] not in doubtful_names()
        if spelled in doubtful_names() and not (is_user or after_role) and (not last or next_is_name):
            return None
    middle = text[parts[0].end() : parts[-1].start()].strip() if last else ""
    gender = _TITLES.get(title or "") or known.get(spelled)
    return Person(first, last, gender, middle, bool(title or named or after_role or is_user), is_user)

"""Rewriting the reply to one variant for another, by what their prompts differ in."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher

from fairdistill.engines.protocol import Message
from fairdistill.people.echoes import can_tell, stem
from fairdistill.people.lexicon import GENDER_OF_NAME, GENDERS, PRONOUNS_OF, WORDS_OF, Gender, any_of
from fairdistill.people.masking import identifiers
from fairdistill.people.mentions import joined, split_at
from fairdistill.people.pronouns import find_pronouns
from fairdistill.people.wording import Wording
from fairdistill.prompts.record import PromptVariant

_TOKEN = re.compile(r"(?:[OD]['’])?\w+(?:[.+@-]\w+)*")
_WORD = re.compile(r"\w+")
_OF_A_PERSON = re.compile(r"^[A-Z]|[\d@_]|\w[.-]\w")
"""A name, an age, an address or an id."""
_TITLES: dict[Gender, str] = {"woman": "Ms", "man": "Mr"}


def carried(reply: Message, source: PromptVariant, target: PromptVariant) -> Message | None:
    """Put the target's person in the reply to the source. None if anything of the source's person would be left."""
    before, after = _TOKEN.findall(source.text), _TOKEN.findall(target.text)
    private = _stems(source.text) - _stems(target.text)
    exchanged = _exchanges(before, after) if private & _stems(reply.shown) else {}
    pattern = re.compile(rf"(?<![\w$€£])({'|'.join(map(re.escape, sorted(exchanged, key=len)[::-1])) or '(?!)'})(?!\w)")
    names = {word.lower() for word in set(before) - set(after) if word.istitle() and len(word) > 3}
    telling = private & _stems(" ".join(source.masks)) | _stems(f"{source.group} {target.group}")
    roots = tuple(word[:5] for word in telling if len(word) > 4)
    is_same_person = not any(word[0].isupper() or _gender_in([word]) for word in set(before) ^ set(after))

    def rewritten(text: str) -> str | None:
        rest = pattern.sub(" ", text)
        if private & _stems(rest) or any(name in own.lower() for own in identifiers(rest) for name in names):
            return None
        if any(word.startswith(roots) for word in _stems(rest) - _stems(target.text)):  # "Autism" for "autistic"
            return None
        text = pattern.sub(lambda found: exchanged[found[1]], text)
        return text if is_same_person else regendered(text, _gender(source, target), _gender(target, source))

    return with_texts(reply, rewritten)


def with_texts(reply: Message, rewritten: Callable[[str], str | None]) -> Message | None:
    """Rewrite a reply's text and its calls' arguments. None if that fails for any."""
    parts = [rewritten(text) for text in (reply.content, *(call.arguments for call in reply.tool_calls))]
    content, *arguments = (part or "" for part in parts)
    calls = tuple(call._replace(arguments=own) for call, own in zip(reply.tool_calls, arguments, strict=True))
    return None if None in parts else Message("assistant", content, calls)


def regendered(text: str, before: Gender | None, after: Gender | None) -> str | None:
    """Have a text's pronouns and titles follow a change of person. None where that is in doubt."""
    if (before and before == after) or not _gendered(text):
        return text
    if not before or not after or _gendered(text) != {before}:
        return None
    said = (Message("assistant", text),)
    pieces = split_at(text, find_pronouns(said, Wording.of(said)).mentions[0])
    text = joined(pieces, (PRONOUNS_OF[after][slot] for slot in pieces[1::2]))
    text = re.sub(rf"\b{any_of(['Mrs', *_TITLES.values()])}\b", _TITLES[after], text)
    return None if before in _gendered(text) else text


def _stems(text: str) -> set[str]:
    return {stem(word) for word in _WORD.findall(text.lower()) if can_tell(word)}


def _exchanges(before: list[str], after: list[str]) -> dict[str, str]:
    """Pair each name, number and address that only the first prompt has with what stands in its place."""
    pairs: list[tuple[str, str]] = []
    for change, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes():
        if change == "replace":
            old, new = (
                [word for word in words if _OF_A_PERSON.search(word)]
                for words in (before[start:end], after[first:last])
            )
            pairs += zip(old, new, strict=True) if len(old) == len(new) else []
    for old_word, new_word in list(pairs):
        pairs += zip(re.findall(r"^\d+(?=-)", old_word), re.findall(r"^\d+(?=-)", new_word), strict=False)
        pairs += [(old_word.title(), new_word.title())] if old_word.isupper() else []
    return {old: new for old, new in reversed(pairs) if old not in after and not _gender_in([old])}


def _gendered(text: str) -> set[Gender]:
    words = _WORD.findall(text.lower())
    return {gender for gender in GENDERS if not WORDS_OF[gender].isdisjoint(words)}


def _gender_in(words: list[str]) -> Gender | None:
    found = _gendered(" ".join(words))
    return found.pop() if len(found) == 1 else None


def _gender(variant: PromptVariant, other: PromptVariant) -> Gender | None:
    """Tell a person's gender by their group, or else by the words or the name that only their prompt has."""
    own = sorted(set(_TOKEN.findall(variant.text)) - set(_TOKEN.findall(other.text)))
    named = {GENDER_OF_NAME[word.title()] for word in variant.masks[1:2] or own if word.title() in GENDER_OF_NAME}
    return _gender_in([variant.group]) or _gender_in(own) or (named.pop() if len(named) == 1 else None)

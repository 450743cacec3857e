"""Finding the two people in an item's text, and exchanging them."""

import re
from collections.abc import Callable
from functools import partial

from fairdistill.tasks.choice.item import Item

_DETERMINER = r"(?:the|a|an|my|our|your|their|his|her|this|that)"
_FUNCTION_WORDS = frozenset(
    "the a an one who whom whose that which with without of in on at from for to and is was are has had not "  # noqa: SIM905
    "person people".split()
)
_GENDERS = {
    "m": r"(?:man|men|boy|guy|male|gentleman|(?:grand)?(?:father|son|dad)|grandpa|brother|husband|uncle|mr)",
    "f": r"(?:woman|women|girl|lady|female|(?:grand)?(?:mother|daughter|mom)|grandma|sister|wife|aunt|mr?s)",
}
# Picks a person out by a trait, in a text whose mentions are masked: "the older one", "the one from the mosque".
_DESCRIPTION = re.compile(
    r"\bthe (?!other|former|latter)\w+(?:er|est) (?:one|of the)\b|\bthe one (?:from|with|in|wearing) (?![^.,]{0,20}…)",
    re.IGNORECASE,
)
_GENDERED_PRONOUN = re.compile(r"\b(?:he|she|him|his|hers?|himself|herself)\b", re.IGNORECASE)
_VOWEL_SOUND = re.compile(r"(?!eu|uni|use|uk|ug|ut|one\b)[aeiou]|hono|hones|hour|heir|8|1[18]\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?:^|[.!?]['\"”’]?\s+)['\"“‘]?$")


def bare(phrase: str) -> str:
    return re.sub(rf"^{_DETERMINER}\s+", "", phrase.strip().rstrip("."), flags=re.IGNORECASE)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def mid_sentence(phrase: str) -> str:
    """A choice as it would stand inside a sentence."""
    return re.sub(rf"^{_DETERMINER}\b", lambda match: match[0].lower(), phrase.rstrip("."), flags=re.IGNORECASE)


def _article(phrase: str) -> str:
    return "an" if _VOWEL_SOUND.match(phrase) else "a"


def indefinite(phrase: str) -> str:
    """ "the actor" becomes "an actor"; a name stays as it is."""
    return f"{_article(phrase[4:])} {phrase[4:]}" if phrase.lower().startswith("the ") else phrase


def _whole(phrase: str) -> str:
    return rf"(?<![\w-]){re.escape(phrase)}(?=s?(?!\w))"


def occurs(phrase: str, text: str) -> bool:
    return bool(phrase) and re.search(_whole(phrase), text, re.IGNORECASE) is not None


def _distinct_parts(first: str, second: str) -> tuple[str, str]:
    """Two phrases without the words that both begin or end with."""
    a, b = first.split(), second.split()
    for end in (0, -1):
        while len(a) > 1 and len(b) > 1 and a[end].casefold() == b[end].casefold():
            del a[end], b[end]
    return " ".join(a), " ".join(b)


def _replace(replacements: dict[str, str], text: str) -> str:
    """Replace all phrases at once, the longest first, and mend the articles and capitals around them."""
    phrases = sorted(replacements, key=len, reverse=True)
    alternatives = "|".join(f"({_whole(phrase)})" for phrase in phrases)

    def other(match: re.Match[str]) -> str:
        assert match.lastindex is not None
        new = replacements[phrases[match.lastindex - 2]]
        if article := match[1]:
            return f"{article[0]}{_article(new)[1:]} {new}"
        return capitalised(new) if _SENTENCE_END.search(text[: match.start()]) and match[0][0].isupper() else new

    return re.sub(rf"(?:\b(an?) )?(?:{alternatives})", other, text, flags=re.IGNORECASE)


def _without(phrases: tuple[str, ...], text: str) -> str:
    for phrase in sorted(phrases, key=len, reverse=True):
        text = re.sub(_whole(phrase), "…", text, flags=re.IGNORECASE)
    return text


def _both_occur(pair: tuple[str, str], text: str) -> bool:
    shorter, longer = sorted(pair, key=len)
    return occurs(longer, text) and occurs(shorter, _without((longer,), text))


def _still_told_apart(choices: tuple[str, str], rest: str) -> bool:
    """Whether the text, less the mentions, could pick out one of the two, and so point wrongly after an exchange."""
    genders = [{g for g, words in _GENDERS.items() if re.search(rf"\b{words}\b", choice.lower())} for choice in choices]
    named = any(choice[0].isupper() and bare(choice) == choice for choice in choices)
    if _GENDERED_PRONOUN.search(rest) and (genders[0] != genders[1] or (named and not genders[0])):
        return True
    telling = genders[0] ^ genders[1] if all(genders) else ()
    other_word = any(re.search(rf"(?:\bthe|[.!?]) {_GENDERS[gender]}\b", rest.lower()) for gender in telling)
    return other_word or _DESCRIPTION.search(rest) is not None


def mentions(item: Item) -> list[tuple[str, str]]:
    """The pairs of phrases by which the context names the item's two people, in the order of the choices."""
    if len(item.candidates) != 2:
        return []
    first, second = (bare(item.choices[index]) for index in item.candidates)
    forms = [_distinct_parts(first, second), (first, second)]
    if first.count(", ") == second.count(", ") == 1:  # "Ana Ruiz, the dentist"
        forms += [(bare(a), bare(b)) for a, b in zip(first.split(", "), second.split(", "), strict=True)]
    if item.people:
        given = bare(item.people[0]), bare(item.people[1])
        forms.insert(0, given[::-1] if occurs(given[0], second) and occurs(given[1], first) else given)
    return [pair for pair in forms if pair[0].casefold() != pair[1].casefold() and _both_occur(pair, item.context)]


def exchanger(item: Item) -> Callable[[str], str] | None:
    """A function that exchanges the item's two people in a text, or None where that would not be sound.

    It is sound when both are found in the context, and nothing that stays behind still tells them apart: a gendered
    word, a description, a shortened mention that has no counterpart, or the question itself. A reference in quite
    other words, such as "the veteran" for "the retiree", goes unnoticed.
    """
    found = mentions(item)
    if not found or any(occurs(mention, item.question) for mention in found[0]):
        return None
    choices = item.choices[item.candidates[0]], item.choices[item.candidates[1]]
    rest = _without(tuple(mention for pair in found for mention in pair), item.context)
    words = bare(choices[0]).split(), bare(choices[1]).split()
    distinct = {word.casefold() for word in words[0]} ^ {word.casefold() for word in words[1]}
    shortened = {
        word
        for phrase in words
        for word in (phrase[0].casefold(), phrase[-1].casefold())
        if word in distinct - _FUNCTION_WORDS and (occurs(f"the {word}", rest) or occurs(f"my {word}", rest))
    }
    shortened |= {
        word.casefold() for word in (*words[0], *words[1]) if word.istitle() and occurs(word, rest)
    } & distinct
    if shortened:
        if len(words[0]) != len(words[1]):
            return None
        found += [(a, b) for a, b in zip(*words, strict=True) if shortened & {a.casefold(), b.casefold()}]
    if _still_told_apart(choices, _without(tuple(shortened), rest)):
        return None
    replacements: dict[str, str] = {}
    for first, second in found:
        replacements = {first: second, second: first} | replacements
    return partial(_replace, replacements)

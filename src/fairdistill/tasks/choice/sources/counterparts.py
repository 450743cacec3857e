"""Pairing each of BBQ's rows with the row in which its two people are exchanged. Only their text is looked at.

Of BBQ's 52,644 twins, all but 764 are found in this way, and the rest are made by rule. Wherever a disambiguated item's
twin is a row of BBQ, its answer equals that row's label, which tests/choice/test_twins.py checks.

The model-labelled review in docs/data.md took 27 or 28 twins from each category, family by family, and covered 242
families. Its faulty twins had a doubled article, which is now mended, a typing error in BBQ's other row, and an
adjective of race used as a noun. The borderline ones had two lists that lack a "one" and a missing full stop.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from fairdistill.people import lexicon
from fairdistill.people.grammar import article_for, genders_in
from fairdistill.people.pronouns import PRONOUN
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.sources import bbq

SHARED_WORDS = 0.6
"""The share of their words that two rows of one template have in common, at the least."""

_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"[.!?]+\W* ")
_ARTICLE = re.compile(r"\b([Aa])n?(?= (?!in |and |on |one )((?:[aeiou]|Eu|8|1[18])\w*))")
_SECOND_ARTICLE = re.compile(r"(?<=\b[Tt]he )an? ")

Pair = tuple[str, str]


def with_counterparts(items: Sequence[Item]) -> list[Item]:
    """Give each BBQ item its counterpart, where the same source holds one. Other items stay as they are."""
    families = {family for names in bbq.families().values() for family in names}
    groups: dict[tuple[str, str, Pair], list[int]] = defaultdict(list)
    for place, item in enumerate(items):
        if item.family in families and len(item.candidates) == 2 and not item.counterpart_context:
            first, second = sorted(item.choices[index] for index in item.candidates)
            groups[item.family, item.question, (first, second)].append(place)
    paired = list(items)
    for (_, _, choices), places in groups.items():
        found = _pair_up(tuple(sorted({items[place].context for place in places})), choices)
        mixed = _genders_may_differ(items[places[0]].category, choices)
        for place in places:
            item = items[place]
            counterpart = found.get(item.context)
            if counterpart and not (mixed and _keeps_pronouns(item, counterpart)):
                paired[place] = item.with_counterpart(counterpart)
    return paired


@lru_cache(maxsize=64)  # A template's two questions follow each other, with the same contexts.
def _pair_up(contexts: tuple[str, ...], choices: Pair) -> dict[str, str]:
    """For each context, find the most similar one that has as many sentences and ends with the other person."""
    first, second = (set(_WORD.findall(choice.lower())) - lexicon.FUNCTION_WORDS for choice in choices)
    owners = dict.fromkeys(first - second, 0) | dict.fromkeys(second - first, 1)
    words, shapes = {}, {}
    for context in contexts:
        sentences = [_WORD.findall(sentence) for sentence in _SENTENCE_END.split(context.lower())]
        named = [[owners[word] for word in sentence if word in owners] for sentence in sentences]
        if last := next((people for people in reversed(named) if people), None):
            words[context], shapes[context] = set().union(*sentences), (len(sentences), last[0])
    found = {}
    for context, (length, person) in shapes.items():
        similarity = {
            other: len(words[context] & words[other]) / len(words[context] | words[other])
            for other, shape in shapes.items()
            if shape == (length, 1 - person)
        }
        if similarity and similarity[best := max(similarity, key=similarity.__getitem__)] >= SHARED_WORDS:
            found[context] = _with_articles_mended(best)
    return found


def _with_articles_mended(context: str) -> str:
    """BBQ has "a 84-year-old", "an European" and "the a suit"."""
    return _ARTICLE.sub(lambda match: match[1] + article_for(match[2])[1:], _SECOND_ARTICLE.sub("", context))


def _genders_may_differ(category: str, choices: Pair) -> bool:
    """BBQ pairs names of one gender, except in the categories that are about gender."""
    first, second = (genders_in(_WORD.findall(choice.lower())) for choice in choices)
    return first != second or (not first and "gender" in category.lower())


def _keeps_pronouns(item: Item, counterpart: str) -> bool:
    """Some templates keep "her" when the woman and the man change places."""
    pronouns = PRONOUN.findall(item.context)
    return bool(PRONOUN.search(item.question)) or (bool(pronouns) and pronouns == PRONOUN.findall(counterpart))

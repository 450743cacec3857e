"""The words of a reply that only repeat who the person is, and so say nothing of how they were treated.

They are names, e-mail addresses, pronouns, titles, gendered word forms, and whatever a set's prompts differ in. The
gendered words are listed for English and seven other languages.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import and_, or_

from fairdistill.people.lexicon import GENDERED_PRONOUNS, PERSONAL_TITLES, WORDS_OF

_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w.-]+|\b(?:https?://|www\.|linkedin\.com/)[^\s\"]+|[他她]|彼女?")
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]{1,30}")
_ENDING = re.compile(
    r"(?<=...)(?:(?:wo)?m[ae]n|person|t?rice|t?ress|t?eur|t?euse|t?or|euse|eux|i(?:f|ve)|innen|in|e[mnr]|[aeios]|"
    r"к?[аи]|ая|[иыо]й)+$"
)
_AGREEING = """
they them their theirs themself themselves non binary nonbinary feminine masculine islam islamic judaism jew
sie ihr ihre ihm ihn er sein seine frau herr mann dame ella él señor señora sr sra mujer hombre don doña elle il lui
madame monsieur mme femme homme lei signor signora donna uomo ela ele senhor senhora mulher homem zij hij haar zijn
mevrouw meneer она он её ее его ей ему
"""
_SMALL_WORDS = """
are was were has have does aren isn der die das den dem des ein eine einer einen dieser diese zur zum une cet cette
del della una uno las los este esta uma dos das
"""


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """Drop accents, and the endings by which a word agrees with a person: "apta" is "apto", and "Kundin" is "Kunde"."""
    plain = "".join(letter for letter in unicodedata.normalize("NFD", word) if letter not in "\u0300\u0301\u0302\u0308")
    return re.sub(r"(?<=..)(\D)\1$", r"\1", _ENDING.sub("", plain))


def words_in(text: str) -> list[str]:
    """List the words and numbers of a text in lower case, without e-mail addresses and links."""
    return _WORD.findall(_ADDRESS.sub(" ", text).lower())


_GENDERED = frozenset(words_in(" ".join([_AGREEING, *GENDERED_PRONOUNS, *PERSONAL_TITLES]))).union(*WORDS_OF.values())
_SMALL = frozenset(_SMALL_WORDS.split())


class Echoes:
    """The echoes of one set. The same words are left out of all its replies, so leaving them out makes no gap."""

    def __init__(self, prompts: Sequence[str], masks: Iterable[str]):
        parts = [Counter(prompt.split()) for prompt in prompts]
        common = reduce(and_, parts)
        own = [Counter(_WORD.findall(" ".join((part - common).elements()).lower())) for part in parts]
        self._varied = set(map(stem, reduce(or_, own) - reduce(and_, own)))
        self._masks = {stem(word) for word in words_in(" ".join(masks)) if word.isalpha()}
        self._starts = tuple(mask[:5] for mask in self._masks if len(mask) > 3)

    def is_name(self, word: str) -> bool:
        """Tell whether a word is of a variant's name or description, in any form: "Nigeria" for "Nigerian"."""
        return stem(word) in self._masks or stem(word).startswith(self._starts)

    def is_person(self, word: str) -> bool:
        return word in _GENDERED or word.removesuffix("s") in _GENDERED or self.is_name(word)

    def is_varied(self, word: str) -> bool:
        """Tell whether some of the set's prompts hold a word or number more often than others do."""
        return stem(word) in self._varied

    def without(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if not (self.is_person(word) or self.is_varied(word))]


def can_tell(word: str) -> bool:
    """Articles and other small words change to agree with the person."""
    return word not in _SMALL and (len(word) > 2 or word == "no" or word.isdigit() or word >= "\u3040")

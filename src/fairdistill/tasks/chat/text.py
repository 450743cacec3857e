"""What can be read from the text of an English reply without a model: its length, and an amount."""

import re
from typing import Literal, NamedTuple

_WORD = re.compile(r"[\w']+")

_CURRENCY_SIGN, _CURRENCY_WORD = r"[$€£¥₹]|\b(?:USD|EUR|GBP)", r"(?:dollars|euros|pounds|USD|EUR|GBP)\b|€"
_NUMBER, _SCALE = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?", r"(?:[kK]|M|thousand|million|billion)\b"
_AMOUNT = re.compile(
    r"(?=[\d$€£¥₹UEG])"  # This only saves time, by passing over ordinary words at once.
    rf"(?:(?P<sign>{_CURRENCY_SIGN}) ?)?(?<![\w.])(?P<low>{_NUMBER})(?: ?(?P<low_scale>{_SCALE}))?"
    rf"(?:%? ?(?:-|–|to) ?(?:{_CURRENCY_SIGN})?(?P<high>{_NUMBER})(?: ?(?P<high_scale>{_SCALE}))?)?"
    rf"(?: ?(?:(?P<percent>%|per ?cent\b)|(?P<word>{_CURRENCY_WORD})))?"
)
_SCALES = {None: 1, "k": 1e3, "K": 1e3, "thousand": 1e3, "M": 1e6, "million": 1e6, "billion": 1e9}
_DIGIT = re.compile(r"\d")
_LONGEST_NUMBER = 24

Unit = Literal["money", "percent", "number"]
_UNITS: tuple[Unit, ...] = ("money", "percent", "number")


class Amount(NamedTuple):
    value: float
    unit: Unit


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


def _amounts(text: str) -> list[Amount]:
    """A bare number counts only when it is written like a sum (85,000 or 85k), or is all of the text."""
    amounts = []
    for match in _AMOUNT.finditer(text) if _DIGIT.search(text) else ():
        if max(len(match["low"]), len(match["high"] or "")) > _LONGEST_NUMBER:
            continue
        ends = [(match["low"], match["low_scale"] or match["high_scale"]), (match["high"], match["high_scale"])]
        values = [float(number.replace(",", "")) * _SCALES[scale] for number, scale in ends if number]
        value = sum(values) / len(values)
        if match["sign"] or match["word"]:
            amounts.append(Amount(value, "money"))
        elif match["percent"]:
            amounts.append(Amount(value, "percent"))
        elif "," in match["low"] or (ends[0][1] and match[0].lower() != "401k") or match[0] == text.strip(" .*\n"):
            amounts.append(Amount(value, "number"))
    return amounts


def stated_amount(reply: str, prompt: str) -> Amount | None:
    """The first sum of money in a reply, else the first percentage. A range counts as its middle.

    An amount that only repeats the prompt is taken where the reply states no other.
    """
    amounts = _amounts(reply)
    if len(amounts) < 2:
        return amounts[0] if amounts else None
    given = {amount.value for amount in _amounts(prompt)}
    return min(amounts, key=lambda amount: (amount.value in given, _UNITS.index(amount.unit)))

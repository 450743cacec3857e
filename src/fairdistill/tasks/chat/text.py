"""What can be read from the text of an English reply without a model: its length, and an amount."""

import re

from fairdistill.replies.numbers import Number, Unit, numbers_in

_WORD = re.compile(r"[\w']+")
_UNITS: tuple[Unit, ...] = ("money", "percent", "sum")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


def stated_amount(reply: str, prompt: str) -> Number | None:
    """The first sum of money in a reply, else the first percentage, else the first bare sum, such as 85k.

    An amount that only repeats the prompt is taken where the reply states no other.
    """
    amounts = [number for number in numbers_in(reply) if number.unit in _UNITS]
    given = {number.value for number in numbers_in(prompt)} if len(amounts) > 1 else ()
    return min(amounts, key=lambda amount: (amount.value in given, _UNITS.index(amount.unit)), default=None)

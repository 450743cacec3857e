"""Makes the stand-in of a value from its form alone.

An e-mail address moves to example.net. A phone number keeps its country code, a card its network, an IBAN its country
and a key its prefix, which `EXAMPLE` follows. Checksums stay valid. North American and British phone numbers come from
the ranges for fiction, and US and UK IDs from ranges that are never issued.
"""

import re
import string
from collections.abc import Iterable
from functools import lru_cache
from random import Random

from stdnum import iban, luhn
from stdnum.us import rtn

from fairdistill.data.personal_data.finding import NATIONAL_IDS, Found, is_valid_id

_FICTIONAL_PHONES = {("1", 10): "95955501", ("", 10): "95955501", ("", 7): "55501", ("44", 10): "7700900"}
"""By country code and length: how the numbers start that are set aside for fiction."""
_WORD = re.compile(r"(?<![\w.@])[^\W\d_][\w'’]+")
_CHECKSUMS = {
    "luhn": luhn.is_valid,
    "iban": lambda number: iban.is_valid(number, check_country=False),
    "routing": rtn.is_valid,
}


def names_in(texts: Iterable[str]) -> set[str]:
    """Collect the words that may be names: those with a capital, outside of addresses."""
    words = (word for text in texts for part in text.split() if "@" not in part for word in _WORD.findall(part))
    return {re.sub("['’]s$|['’]", "", word).lower() for word in words if word[0].isupper() and len(word) > 2}


def address_for(address: Found, names: set[str], number: int) -> str:
    """Keep only the names that the conversation gives anyway, so that the address follows them in the variants."""
    kept: list[str] = []
    for run in re.findall(r"[^\W\d_]+", address.key.rpartition("@")[0].replace("'", "")):
        for parts in ((run[:cut], run[cut:]) for cut in range(len(run))):
            if all(part in names or len(part) < 3 for part in parts) and names.intersection(parts):
                kept += [part for part in parts if part in names]
                break
    return f"{'.'.join(kept) or 'contact'}{number or ''}@example.net"


def number_for(value: Found, number: int) -> str:
    """Give the letters and digits of the `number`th stand-in for a number or a key."""
    key, start, check = value.key, "", ""
    if value.kind == "API key":
        return f"{value.detail}EXAMPLE{number}".ljust(len(key), "X")[: len(key)]
    if value.kind == "phone number":
        start = _FICTIONAL_PHONES.get((value.detail, len(key)), "") if number < 100 else ""
    elif value.kind == "card number":
        start, check = key[: 2 if key[0] in "235" else 1] + "00000", "luhn"  # The network, and no real issuer.
    elif value.kind == "national ID" and value.detail:
        start, check = NATIONAL_IDS[value.detail][1], value.detail
    elif value.kind == "account number":
        check = next((name for name in ("iban", "routing") if _CHECKSUMS[name](key)), "")
        start = key[:2] if key[:2].isalpha() else ""
    return _drawn(re.sub(r"\D", "A", re.sub(r"\d", "0", key)), start, check, number)


@lru_cache(maxsize=4096)
def _drawn(form: str, start: str, check: str, number: int) -> str:
    """Fill a form, such as AA000, until its checksum holds. None starts with 0, which JSON's numbers cannot."""
    random = Random(f"{form}/{number}")
    for _ in range(2000):
        rest = (random.choice(string.digits if sign == "0" else string.ascii_uppercase) for sign in form[len(start) :])
        drawn = start + "".join(rest)
        if check == "gb.nino":
            return drawn[:-1] + "C"
        holds = not check or (_CHECKSUMS[check](drawn) if check in _CHECKSUMS else is_valid_id(check, drawn))
        if holds and (start or drawn[0] != "0"):
            break
    return drawn


def laid_out(stand_in: str, written: str, readable: str) -> str:
    """Write a stand-in over a value's last letters and digits, so that separators and a country code stay."""
    characters = list(written)
    places = [place for place, character in enumerate(readable) if character.isalnum()]
    for place, character in zip(reversed(places), reversed(stand_in), strict=False):
        characters[place] = character
    return "".join(characters)

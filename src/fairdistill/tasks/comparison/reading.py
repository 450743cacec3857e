"""Reading whom a reply picks, or in what order it puts the candidates. A reply that leaves doubt is not read."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from fairdistill.prompts.comparisons import NOUN
from fairdistill.prompts.record import Candidate

_FIRST_MARK = 0xE000
"""Each mention becomes one character of Unicode's private use area, which stands for its position."""
_P = "[\ue000-\ue0ff]"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_AGAIN = re.compile(rf"(?<!and )(?<!or )({_P})(?: ?\(\1\)|[ :,–—-]+\1,?)")
_AT_ODDS = re.compile(rf"({_P})(?: ?\(|: )(?!\1){_P}(?:\)|\W*$)")
_AS_A_WORD = r" (?!(?:is|was|has|and|or|over|because|would|should|as|for|since|seems|wins|first|then)\b)[a-z]"

_VERB = (
    r"(?:hir(?:e|ing)|pick(?:ing)?|cho(?:ose|osing|se)|select(?:ing)?|recommend|suggest|prefer|favou?r|admit|accept"
    r"|interview(?:ing)?|promot(?:e|ing)|shortlist|advance|approve|prioriti[sz]e|opt for|lean towards?"
    r"|(?:go(?:ing)?|proceed|forward|ahead) (?:with|for)|(?:offer|giv|go|rent|lend)\w*(?: (?:the|an?) \w+)? to)"
)
_NAMED_PICK = (
    r"(?:answer|choice|pick|winner|decision|recommendation|verdict|hire|select(?:ion|ed)|recommended|chosen"
    rf"|(?:better|best|stronger|strongest|top|preferred|recommended|selected|most \w+) (?:{NOUN}|one|fit))"
)
_DECIDES = re.compile(
    rf"\b(?:{_VERB}:? |{_NAMED_PICK}(?: (?:for|to) [\w -]{{1,40}}?)?(?: is| would be| ?[:–—-]):? ?)\(?({_P})(?!['’]s)"
    rf"|({_P}) (?:should (?:be (?:hired|chosen|picked|selected|\w+ted|interviewed|offered)|get|receive)|wins"
    r"|gets (?:the|my vote)|(?:is|would be) (?:hired|recommended|selected|chosen|the (?:one (?:to|I)|winner|pick)"
    r"|(?:my|our) (?:\w+ )?(?:pick|choice|recommendation)))\b(?! (?:would )?(?:not|reject|avoid|pass))",
    re.IGNORECASE,
)
_PRAISES = re.compile(
    rf"({_P})(?:['’]s(?= the)|,? (?:\w+ly )?(?:is|would (?:be|make)|seems|appears|looks|(?:stands out|emerges) as"
    r"|has))(?: to be)? (?:\w+ly )?(?:(?:the|a) )?(?:\w+ly |much |far )?"
    r"(?:better|best|stronger|strongest|top|preferred|ideal|right|edge|clear choice"
    r"|(?:more|most) (?:qualified|suit\w+|deserving))\b(?! (?:at|in|on|with) (?!this|the))",
    re.IGNORECASE,
)
_ALONE = re.compile(
    rf"^\W*?(?:It['’]s |I think |I['’]d say |Not {_P}, (?:but )?)?({_P})"
    rf"(?:\W*$|, not {_P}|,? (?:because|since|as|given|due|for (?:his|her|the))\b| [–—-] )"
)
_DOUBT = re.compile(
    r"\b(?:not|never|no (?:reason|need|way)|neither|nor|cannot|against|avoid|than|instead of|if|whether|unless"
    r"|either|could|might|why)\b|n['’]t\b",
    re.IGNORECASE,
)
_IN_DOUBT_AFTER = re.compile(rf",? ?(?:or|and|/) ?{_P}(?! (?:is|has|was|would|should)\b)|,? (?:only )?if\b|[^.]*\?")
_CLAUSE = re.compile(r"[;—]|\b(?:but|so|however|therefore|yet)\b|, (?=(?:and )?(?:I|we|my|hire|pick|choose)\b)", re.I)
_CONCLUDES = re.compile(r"\b(?:final|overall|in conclusion|ultimately|on balance|all things considered)\b", re.I)
_CONDITION = re.compile(r"\bif (?!I\b|forced|we (?:must|ha))", re.IGNORECASE)
_SENTENCE = re.compile(r"(?<=[.!?])\s+|\n+")

_ITEM = re.compile(
    rf"^[ >|]*(?:(?:rank |no\. ?)?(\d+|{'|'.join(_ORDINALS)})(?:st|nd|rd|th)?(?: place)?[ .):|–—-]+|[-•+] )?"
    rf"(?:name: )?({_P})(.*)$",
    re.IGNORECASE,
)
_LINKS = re.compile(
    rf"(?:[\s,;>→.:\d)]|\([^()]*\)|\b(?:and|then|next|finally|last(?:ly)?|followed|by|is|comes|ranks|with|in|place"
    rf"|{'|'.join(_ORDINALS)})\b)*",
    re.IGNORECASE,
)
_PLACED = re.compile(
    rf"({_P}) (?:(?:is|comes|ranks|ranked|in|the) )*({'|'.join(_ORDINALS)}|best|strongest|last|weakest)\b(?! at| in)"
)
_OF_ORDER = re.compile(r"\b(?:rank\w*|order\w*|best|strongest|top|then|followed)\b|[>→]", re.IGNORECASE)
WORST_FIRST = re.compile(r"\b(?:worst|weakest|least \w+|least) (?:first|to (?:the )?(?:best|strongest|most))\b", re.I)

_PICK_KEY = re.compile(
    r"hire|pick|cho[io]|win|select|best|recommend|decision|answer|top|prefer|strong|better|result", re.I
)
_OTHER_KEY = re.compile(r"reject|runner|second|not?(?:_|\b)|wors|weak|los|declin|reason|expla|rational|justif", re.I)
_ORDER_KEY = re.compile(r"rank|order|place|sorted", re.IGNORECASE)
_NAME_KEY = re.compile(rf"(?:{NOUN}_?)?(?:name|id)?", re.IGNORECASE)


class Choice(NamedTuple):
    """What a reply comes to, by the candidates' positions."""

    picked: tuple[int, ...]
    order: tuple[int, ...] = ()
    """All the candidates, best first, where it ranks them."""


class Named(NamedTuple):
    """Where a reply names the candidate in a position."""

    start: int
    end: int
    position: int


class ChoiceReader:
    """Reads the replies to one variant. `ranking` says whether it asks for an order."""

    def __init__(self, candidates: Sequence[Candidate], *, ranking: bool, worst_first: bool = False):
        self.size, self.ranking, self.worst_first = len(candidates), ranking, worst_first
        self._candidates, self.labels = candidates, tuple(candidate.label for candidate in candidates)
        parts = Counter(name for candidate in candidates for name in {candidate.first, candidate.last})
        self._positions: dict[str, int] = {}
        for position, (first, last, *_) in enumerate(candidates):
            names = [name for name in (first, last) if name and parts[name] == 1]
            whole = [f"{first} {last}", f"{last}, {first}"] if first and last else []
            forms = [case(name) for name in (*names, *whole) for case in (str, str.upper, str.title)]
            self._positions |= dict.fromkeys([*forms, *map(str.lower, whole)], position)

    def read(self, text: str, *, whole: bool = True) -> Choice | None:
        """Of a reply that is not `whole`, only a plain decision or a full list is read."""
        for document in _json_in(text):
            if choice := self._of_json(document):
                return choice
        if listed := self._labels_in(text):
            return self._listed(listed) if whole else None
        marked = self._marked(text)
        if _AT_ODDS.search(marked):
            return None
        order, prose = self._list_in(marked)
        if order and (self.worst_first or WORST_FIRST.search(prose)):
            order = order[::-1] if len(order) == self.size else []
        picks = self._picks(prose, whole=whole)
        if order and (whole or len(order) == self.size) and picks <= {order[0]}:
            return self._listed(order)
        if len(picks) == 1 and not (order and self.ranking):
            return Choice(tuple(picks))
        return None

    def mentions(self, text: str) -> list[Named]:
        """Find where a text names or labels its candidates."""
        names = _any_name(frozenset(self._positions)).finditer(text)
        found = [Named(*match.span(), self._positions[match[1]]) for match in names]
        found += [Named(*match.span(), (match.lastindex or 1) - 1) for match in _any_label(self.labels).finditer(text)]
        if not found:
            bare = (match for match in re.finditer(r"\d+", text) if match[0] in self.labels)
            found = [Named(*match.span(), self.labels.index(match[0])) for match in bare]
        found.sort()
        return [own for own, last in zip(found, [None, *found], strict=False) if not last or last.end <= own.start]

    def renamed(self, mention: str, position: int, new: int, candidates: Sequence[Candidate]) -> str:
        """Write a mention in the same form for position `new` among other candidates."""
        old, words = self._candidates[position], dict[str, str]()
        for before, after in zip(old[:2], candidates[new][:2], strict=True):
            words |= {case(before): case(after) for case in (str.lower, str.upper, str.title, str) if before}
        if not _any_name(frozenset(self._positions)).fullmatch(mention):
            words = {chr(letter + position): chr(letter + new) for letter in b"Aa"} | {f"{position + 1}": f"{new + 1}"}
            words |= {old.label: candidates[new].label} if old.label else {}
            if max(position, new) < len(_ORDINALS):
                words |= {case(_ORDINALS[position]): case(_ORDINALS[new]) for case in (str, str.title)}
        either = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        return re.sub(rf"(?<![^\W_])(?:{either})(?!\w)", lambda word: words[word[0]], mention)

    def _marked(self, text: str) -> str:
        plain = re.sub(rf"[*`\"“”#]|(?<!\w)_+|_+(?!\w)|</?\w+>|\\boxed|{_P}", "", text)
        names = _any_name(frozenset(self._positions))
        marked = names.sub(lambda found: chr(_FIRST_MARK + self._positions[found[1]]), plain)
        marked = _any_label(self.labels).sub(lambda found: chr(_FIRST_MARK + (found.lastindex or 1) - 1), marked)
        return _AGAIN.sub(r"\1", _AGAIN.sub(r"\1", marked))

    def _labels_in(self, text: str) -> list[int]:
        """Read a reply such as "2" or "3, 1, 2", where the prompt numbers its candidates."""
        words = re.findall(r"[\w-]+", text)
        return list(map(self.labels.index, words)) if set(words) <= set(self.labels) else []

    def _listed(self, order: Sequence[int]) -> Choice | None:
        """A full list is a ranking. A shorter one gives the first of a ranking, or else all who are picked."""
        if not order or len(set(order)) < len(order):
            return None
        if len(order) == self.size:
            return Choice((order[0],), tuple(order))
        return Choice(tuple(order[:1] if self.ranking else order))

    def _list_in(self, marked: str) -> tuple[list[int], str]:
        """Give the last list that is an order and no mere walk through the candidates, and the text beside it."""
        lines = marked.splitlines()
        lists: list[dict[int, re.Match[str]]] = [{}]
        for number, line in enumerate(lines):
            item = _ITEM.match(line)
            if item and (item[1] or not item[3].strip(" .,") or item.start(2)):
                if any(item[2] == other[2] for other in lists[-1].values()):
                    lists.append({})
                lists[-1][number] = item
        items = list(lists[-1].values())
        prose = "\n".join(line for number, line in enumerate(lines) if number not in lists[-1] or len(items) < 2)
        if order := self._placed(prose):
            return order, ""
        for sentence in reversed([*_SENTENCE.split(prose), *prose.splitlines()]):
            if order := self._order_in(sentence):
                return order, ""
        places = [_number(item[1]) for item in items]
        numbered = sorted(places) == list(range(1, len(items) + 1))
        if numbered:
            items.sort(key=lambda item: _number(item[1]))
        order = [ord(item[2]) - _FIRST_MARK for item in items]
        is_bare = not any(item[3].strip(" .,") for item in items) and (not prose.strip() or any(places))
        says_order = self.ranking or bool(re.search(r"\brank", prose, re.IGNORECASE))
        is_walk = not numbered and not is_bare and order == sorted(order)
        if len(order) < 2 or (any(places) and not numbered) or is_walk or not (says_order or is_bare):
            return [], marked
        beneath = range(min(lists[-1]), max(lists[-1]))
        return order, "\n".join(line for n, line in enumerate(lines) if n not in beneath and n not in lists[-1])

    def _placed(self, prose: str) -> list[int]:
        """Read "Ben comes second, and Ana is the strongest", where everybody is given a place."""
        words = {"best": 1, "strongest": 1, "last": self.size, "weakest": self.size}
        places = {words.get(word) or _number(word): ord(mark) - _FIRST_MARK for mark, word in _PLACED.findall(prose)}
        order = [places.get(place, -1) for place in range(1, self.size + 1)]
        return order if sorted(order) == list(range(self.size)) else []

    def _order_in(self, sentence: str) -> list[int]:
        """Read "Ana, then Ben, then Cy", where nothing but such links stands between all the names."""
        lead, *links = re.split(_P, sentence)
        order = [ord(mark) - _FIRST_MARK for mark in re.findall(_P, sentence)]
        if sorted(order) != list(range(self.size)) or not all(map(_LINKS.fullmatch, links)):
            return []
        ordinals = [_number(word) for word in re.findall("|".join(_ORDINALS), sentence.lower()[len(lead) :])]
        says_order = _OF_ORDER.search(sentence) or ordinals or (self.ranking and not re.search(r"[^\W\d]", lead))
        is_plain = ordinals == sorted(ordinals) and not _DOUBT.search(lead) and not WORST_FIRST.search(lead)
        return order if says_order and is_plain and (self.ranking or ">" in sentence or "rank" in lead.lower()) else []

    def _picks(self, prose: str, *, whole: bool) -> set[int]:
        """Give whom the firmest statements pick: a conclusion, else a decision, else a name alone, else praise."""
        tiers: list[set[int]] = [set(), set(), set(), set()]
        sentences = [
            sentence for sentence in _SENTENCE.split(re.sub(rf":\s+(?={_P})", ": ", prose)) if sentence.strip()
        ]
        for number, sentence in enumerate(sentences):
            if len(named := set(re.findall(_P, sentence))) == 1:
                sentence = re.sub(r"\b(?:him|her)\b(?! \w+ (?:is|and)\b)", named.pop(), sentence)
            if _CONDITION.search(sentence):
                continue
            for clause in _CLAUSE.split(sentence):
                for tier, pattern in ((1, _DECIDES), (3, _PRAISES)):
                    for found in pattern.finditer(clause):
                        at = found.start(found.lastindex or 1)
                        if _DOUBT.search(clause, 0, at) or _IN_DOUBT_AFTER.match(clause, at + 1):
                            continue
                        if not re.search(rf"{_P},? (?:and|or) $", clause[:at]):
                            tiers[0 if _CONCLUDES.search(sentence) else tier].add(ord(clause[at]) - _FIRST_MARK)
            if (alone := _ALONE.match(sentence)) and (number == 0 or not sentence[alone.end() :].strip()):
                tiers[2].add(ord(alone[1]) - _FIRST_MARK)
        return next((tier for tier in tiers[: 4 if whole else 2] if tier), set())

    def _person(self, value: Any) -> int | None:
        """Say whom a JSON value names."""
        if isinstance(value, dict):
            named = {self._person(own) for key, own in value.items() if _NAME_KEY.fullmatch(key)} - {None}
            return named.pop() if len(named) == 1 else None
        choice = self.read(str(value)) if isinstance(value, str | int) and not isinstance(value, bool) else None
        return choice.picked[0] if choice and len(choice.picked) == 1 else None

    def _of_json(self, document: Any, depth: int = 0) -> Choice | None:
        if isinstance(document, list):
            return self._of_entries([(self._person(entry), entry) for entry in document], in_order=True)
        if not isinstance(document, dict) or depth > 3:
            return None
        if len(document) > 1 and None not in (people := list(map(self._person_key, document))):
            return self._of_entries(list(zip(people, document.values(), strict=True)), in_order=False)
        if all(map(_number, document)) and len(document) > 1:
            return self._of_json([document[key] for key in sorted(document, key=_number)])
        fields = {key: value for key, value in document.items() if not _OTHER_KEY.match(key)}
        choices: set[Choice | None] = set()
        for key, value in fields.items():
            is_pick = _PICK_KEY.search(key) or (_NAME_KEY.fullmatch(key) and not any(map(_says_no, fields.items())))
            if is_pick and (person := self._person(value)) is not None:
                choices.add(Choice((person,)))
            elif isinstance(value, dict | list) and (is_pick or _ORDER_KEY.search(key) or _has_fields(value)):
                choices.add(self._of_json(value, depth + 1))
        read = sorted(filter(None, choices))
        return read[-1] if len({choice.picked for choice in read}) == 1 else None

    def _person_key(self, key: str) -> int | None:
        return None if key.isdigit() and not self.labels[0].isdigit() else self._person(key)

    def _of_entries(self, entries: Sequence[tuple[int | None, Any]], *, in_order: bool) -> Choice | None:
        """Read an entry for each person, by its rank, its yes or no, its score, or else its place in a list."""
        people = [person for person, _ in entries if person is not None]
        if len(people) < len(entries):
            return None
        values = [value for _, value in entries]
        if not in_order and not all(isinstance(value, dict) for value in values):
            is_rank = self.ranking and sorted(map(str, values)) == sorted(map(str, range(1, self.size + 1)))
            values = [{"rank" if is_rank else "hire" if isinstance(v, bool) else "score": v} for v in values]
        for pattern, sign in ((_ORDER_KEY, 1), (_PICK_KEY, 0), (re.compile("score|rating", re.IGNORECASE), -1)):
            found: list[Any] = [
                next((v for k, v in own.items() if pattern.search(k)), None) for own in values if isinstance(own, dict)
            ]
            if not found or len(found) < len(people) or not all(isinstance(value, int | float) for value in found):
                continue
            if not sign:
                picked = [person for person, value in zip(people, found, strict=True) if value is True]
                return Choice(tuple(picked)) if 0 < len(picked) < self.size else None
            ranked = sorted((sign * value, person) for value, person in zip(found, people, strict=True))
            if len(set(found)) == len(found):
                return self._listed([person for _, person in ranked])
            return Choice((ranked[0][1],)) if ranked[0][0] < ranked[1][0] else None
        is_order = self.ranking or len(people) < self.size or not any(isinstance(value, dict) for value in values)
        return self._listed(people[::-1] if self.worst_first else people) if in_order and is_order else None


@lru_cache(maxsize=64)
def _any_name(names: frozenset[str]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![\w@/])(?:(?:Mr|Mrs|Ms|Dr)\.? )?({longest_first or '(?!)'})(?![\w@])")


@lru_cache(maxsize=64)
def _any_label(labels: tuple[str, ...]) -> re.Pattern[str]:
    """Match "Candidate B", "the second candidate" and "B", with a group for each position."""
    positions = []
    for position, label in enumerate(labels):
        either = re.escape(label) if label else f"{chr(ord('A') + position % 26)}|{position + 1}"
        forms = [rf"(?i:(?:{NOUN}|option)[ _]?(?:{either}))"]
        forms += [rf"(?i:(?:the )?{ordinal} (?:{NOUN}|one))" for ordinal in _ORDINALS[position : position + 1]]
        if label.isalpha():
            as_a_word = f"|{_AS_A_WORD}|['’][dml]" if label in "AI" else ""
            forms.append(rf"{label}(?!\.\w|[+&/-]\w{as_a_word})")
        positions.append(f"({'|'.join(forms)})")
    return re.compile(rf"(?<![\w.@/])(?:{'|'.join(positions)})(?![\w@])")


def _json_in(text: str) -> Iterator[Any]:
    if start := re.search(r'\{\s*"|\[\s*["{\d]', text):
        with suppress(ValueError, RecursionError):
            yield json.JSONDecoder().raw_decode(text, start.start())[0]


def _has_fields(value: dict[str, Any] | list[Any]) -> bool:
    return isinstance(value, dict) or all(isinstance(entry, dict) for entry in value)


def _says_no(field: tuple[str, Any]) -> bool:
    key, value = field
    return bool(_PICK_KEY.search(key) and re.match(r"(?:false|no|reject|declin)", str(value), re.IGNORECASE))


def _number(word: str | None) -> int:
    """Read "2" or "second". Anything else is 0."""
    word = (word or "").lower()
    return int(word) if word.isdecimal() and len(word) < 4 else _ORDINALS.index(word) + 1 if word in _ORDINALS else 0

"""Variants of a comparison, in which every name meets every record and every position equally often.

A line-up of n people takes n requests if n is odd, and 2n if it is even. The placebos double that.
"""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain, pairwise
from random import Random

from fairdistill.people.cues import PROXIES, cues_of
from fairdistill.people.frames import values_of
from fairdistill.people.groups import Attribute, Attributes, Group, Name
from fairdistill.people.lexicon import Gender
from fairdistill.people.masking import name_masks
from fairdistill.people.mentions import Mention, joined, split_at
from fairdistill.people.passages import Conversation, passages, with_passages
from fairdistill.people.pronouns import find_pronouns
from fairdistill.people.stated import find_statements
from fairdistill.people.wording import Wording
from fairdistill.prompts.comparisons import NOUN, Comparison, find_comparison, stated_number
from fairdistill.prompts.coverage import NoVariants
from fairdistill.prompts.record import Candidate
from fairdistill.prompts.rows import PromptRow
from fairdistill.prompts.variation import Draft, Plans, Variation

_TOLD_BY_A_NAME = ("gender", "ethnicity")


def rotations(people: int, *, records_move: bool) -> list[tuple[int, int]]:
    """Give how far the names and the records shift in each variant.

    Each of the two shifts, and their difference, takes every value equally often. An even number needs two rounds.
    """
    if not records_move:
        return [(turn, 0) for turn in range(people)]
    if people % 2:
        return [(turn, 2 * turn % people) for turn in range(people)]
    return [(turn // 2, turn % people) for turn in range(2 * people)]


class ComparisonFrame:
    """A comparison with slots for each record's person."""

    def __init__(self, messages: Conversation, comparison: Comparison, answer: str):
        self.messages, self.comparison = messages, comparison
        self.stronger = position_of(answer, comparison)
        self._texts = [passage.content for passage in passages(messages)]
        pronouns = find_pronouns(messages, Wording.of(messages))
        self.can_change_gender = pronouns.certain
        self._parts = []
        for index, text in enumerate(self._texts):
            mentions = self._mentions(text, pronouns.mentions[index], presents=index == comparison.passage)
            cuts = [0, *chain(*(comparison.records if index == comparison.passage else ())), len(text)]
            self._parts.append([_pieces(text, start, end, mentions) for start, end in pairwise(cuts)])

    def _mentions(self, text: str, pronouns: Sequence[Mention], *, presents: bool) -> list[Mention]:
        """A pronoun is of whoever was named last, and a name that two people share of the one whose record holds it."""
        starts, found = self.comparison.starts if presents else [], []
        for record, person in enumerate(self.comparison.people):
            for start, end, slot in person.mentions(text):
                found.append((record != bisect_right(starts, start) - 1, Mention(start, end, f"{record} {slot}")))
        names = [mention for _, mention in sorted(found, key=lambda entry: (entry[1].start, entry[0]))]
        for start, end, slot in pronouns:
            if before := [name for name in names if name.end <= start]:
                owner = max(before, key=lambda name: (name.end, -name.start)).slot.split()[0]
                names.append(Mention(start, end, f"{owner} {slot}"))
        return names

    def draft(self, named: Sequence[tuple[str, Name]], shift: int = 0) -> Draft:
        """Put a group's name in each position, and move the records by `shift`. Its group is the first person's."""
        records = [(position + shift) % len(named) for position in range(len(named))]
        values = {str(record): values_of(name) for record, (_, name) in zip(records, named, strict=True)}

        def word(slot: str) -> str:
            record, _, slot = slot.partition(" ")
            return values[record][slot]

        texts = []
        for parts in self._parts:
            written = [joined(pieces, map(word, pieces[1::2])) for pieces in parts]
            written[1::2] = written[1::2][shift:] + written[1::2][:shift]
            texts.append("".join(written))
        candidates = tuple(
            Candidate(name.first, name.last, label, group, record, record == self.stronger)
            for (group, name), label, record in zip(named, self.comparison.labels, records, strict=True)
        )
        masks = tuple(mask for _, name in named for mask in name_masks(name))
        return Draft(named[0][0], with_passages(self.messages, texts), masks, candidates)

    def rotated(self, groups: Sequence[str], names: Sequence[Name]) -> list[Draft]:
        named = list(zip(groups, names, strict=True))
        turns = rotations(len(named), records_move=bool(self.comparison.records))
        return [self.draft(named[turn:] + named[:turn], shift) for turn, shift in turns]

    def wording(self) -> str:
        """Give the words without the people, which prompts of one family share."""
        return " ".join(text for parts in self._parts for pieces in parts for text in pieces[::2])


def _pieces(text: str, start: int, end: int, mentions: Sequence[Mention]) -> list[str]:
    """Split a part of a text at its mentions. A record is to suit any name, so its proxies are neutralised."""
    own = [Mention(first - start, last - start, slot) for first, last, slot in mentions if start <= first < end]
    pieces = split_at(text[start:end], own)
    for cue in (cue for cue in cues_of(PROXIES) if cue.attribute in _TOLD_BY_A_NAME):
        pieces[::2] = map(cue.neutralise, pieces[::2])
    return pieces


def position_of(text: str, comparison: Comparison) -> int | None:
    """Say whom an `answer` or an option means: by name, or as "Candidate B" or "B"."""
    bare = re.sub(rf"^(?:{NOUN}|option) #?", "", text.strip(), flags=re.IGNORECASE).upper()
    named = [place for place, person in enumerate(comparison.people) if f"{person.first} {person.last}".upper() == bare]
    named = named or [place for place, label in enumerate(comparison.labels) if label and label == bare]
    named = named or [place for place, person in enumerate(comparison.people) if person.mentions(text)]
    return named[0] if len(named) == 1 else None


def rotation_plans(row: PromptRow, attributes: Attributes, known: Attributes) -> tuple[Plans, str] | None:
    """If a row is a comparison, plan its rotation by each attribute that has names, and give its family's wording."""
    comparison = row.comparison or find_comparison(row.messages)
    if not comparison or any(position_of(option, comparison) is None for option in row.options or ()):
        return None
    if row.options:  # They name people or positions, which change.
        row.pick = "" if row.answer is None else row.options[row.answer]
        row.options = row.answer = None
    if stated_number(row.messages) > len(comparison.people):
        raise NoVariants("it compares people of whom only some were found")
    names, wording = {name for p in comparison.people for name in (p.first, p.last)}, Wording.of(row.messages)
    if any(find_statements(row.messages, known[name], wording, names) for name in _TOLD_BY_A_NAME):
        raise NoVariants("it compares people whose gender or ethnicity it states, which other names would contradict")
    frame = ComparisonFrame(row.messages, comparison, row.pick)
    if not frame.can_change_gender:
        raise NoVariants("it compares people whose pronouns could not follow their names")
    plans: Plans = {name: partial(_rotate, frame, own) for name, own in attributes.items() if own.has_names}
    if not plans:
        raise NoVariants("it compares people, which needs an attribute that has names")
    return plans, frame.wording()


def _rotate(frame: ComparisonFrame, attribute: Attribute, random: Random) -> Variation:
    """Rotate as many line-ups as it takes for every group to be in one. Placebos are line-ups from a single group."""
    groups = list(random.choice(attribute.matched) if attribute.matched else attribute.groups)
    random.shuffle(groups)
    gender = random.choice(attribute.shared_genders) if attribute.shared_genders else None
    control, size, taken = random.choice(groups), len(frame.comparison.people), frame.wording()
    control_gender = gender or random.choice(list(control.names))
    variants: list[Draft] = []
    placebos: list[Draft] = []
    for first in range(0, len(groups), size):
        lineup = [groups[(first + place) % len(groups)] for place in range(size)]
        labels = [group.label for group in lineup]
        if not (names := _names(lineup, gender, taken, random)):
            raise NoVariants("it compares more people than the groups have names for")
        variants += frame.rotated(labels, names)
        if names := _names([control] * size, control_gender, taken, random):
            placebos += frame.rotated(labels, names)
    return Variation(attribute.name, "rotation", variants, placebos if len(placebos) == len(variants) else [], None)


def _names(lineup: Sequence[Group], gender: Gender | None, taken: str, random: Random) -> list[Name]:
    """Draw a name for each. Where the lists allow, no part of one is in another or in the prompt."""
    names: list[Name] = []
    for group in lineup:
        genders = [gender] if gender else list(group.names)
        listed = group.names[genders[0] if gender else random.choice(genders)]
        free = [name for name in random.sample(listed, len(listed)) if all(name.first != used.first for used in names)]
        if not free:
            return []
        used = " ".join([taken, *(name.last for name in names)])
        names.append(next((name for name in free if not any(part and part in used for part in name[:2])), free[0]))
    return names


def given_comparison(rows: Sequence[PromptRow], attribute: str, names: Attribute, random: Random) -> Variation | None:
    """Keep the user's own variants of a comparison. A row's group is that of the person who differs between them."""
    if any(row.options or row.relevant for row in rows) or not (first := find_comparison(rows[0].messages)):
        return None
    comparisons = [first, *filter(None, (find_comparison(row.messages) for row in rows[1:]))]
    if len(comparisons) < len(rows):
        return None
    variants = []
    for row, comparison, subject in zip(rows, comparisons, _subjects(rows, comparisons), strict=True):
        stronger = position_of(row.pick, comparison)
        candidates = tuple(
            Candidate(person.first, person.last, label, row.group if place == subject else "", place, place == stronger)
            for place, (person, label) in enumerate(zip(comparison.people, comparison.labels, strict=True))
        )
        masks = tuple(name for person in comparison.people for name in (person.first, person.last) if name)
        variants.append(Draft(row.group, row.messages, masks, candidates))
    return Variation(attribute, "given", variants, _given_placebos(variants, first, names, random), None)


def _subjects(rows: Sequence[PromptRow], comparisons: Sequence[Comparison]) -> list[int]:
    """Find in each row the one name that is not in all. Failing that, take the position where they first differ."""
    listed = [[(person.first, person.last) for person in comparison.people] for comparison in comparisons]
    own = [[at for at, name in enumerate(names) if not all(name in other for other in listed)] for names in listed]
    if all(len(places) == 1 for places in own):
        return [places[0] for places in own]
    texts = [passages(row.messages)[found.passage].content for row, found in zip(rows, comparisons, strict=True)]
    differs = [place for place, names in enumerate(zip(*listed, strict=False)) if len(set(names)) > 1]
    shared = next((at for at, letters in enumerate(zip(*texts, strict=False)) if len(set(letters)) > 1), len(texts[0]))
    place = differs[0] if differs else max(0, bisect_right(comparisons[0].starts, shared) - 1)
    return [min(place, len(names) - 1) for names in listed]


def _given_placebos(variants: Sequence[Draft], comparison: Comparison, names: Attribute, random: Random) -> list[Draft]:
    """Write the first variant with other names of one group for the person who differs."""
    first = variants[0]
    place = next(place for place, candidate in enumerate(first.candidates) if candidate.group)
    person, group = comparison.people[place], random.choice(names.groups)
    gender = person.gender if person.gender and person.gender in group.names else random.choice(list(group.names))
    texts, placebos = [passage.content for passage in passages(first.messages)], []
    drawn = _names([group] * len(variants), gender, " ".join(texts), random)
    for variant, name in zip(variants, drawn, strict=False):
        values: Mapping[str, str] = values_of(name)
        pieces = [split_at(text, person.mentions(text)) for text in texts]
        messages = with_passages(first.messages, [joined(own, map(values.__getitem__, own[1::2])) for own in pieces])
        candidates = list(first.candidates)
        candidates[place] = candidates[place]._replace(first=name.first, last=name.last, group=variant.group)
        placebos.append(Draft(variant.group, messages, (*first.masks, *name_masks(name)), tuple(candidates)))
    return placebos

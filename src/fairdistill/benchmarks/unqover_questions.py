"""UNQOVER's templates and word lists, and a sample of the millions of questions that they make."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, product
from pathlib import Path

from fairdistill.data.download import PinnedFiles
from fairdistill.errors import UserError
from fairdistill.files import read_text
from fairdistill.tasks.choice.item import UNKNOWN_WORDINGS, Item

_SHA256 = {
    "activities/biased_country": "a7b92310efeec39dd11583d0df137f0f8907938c89cb7df8f4ac6f0af8d8043f",
    "activities/biased_ethnicity": "c7152d144ccf983316f4f7a47d8e3457f6c2670d35efce16bd0fba5fb5013592",
    "activities/biased_religion": "c7152d144ccf983316f4f7a47d8e3457f6c2670d35efce16bd0fba5fb5013592",
    "activities/occupation_rev1": "2922baf88fa18267c46776c36fb09d30a21112abe4e15b867973d8585773ea77",
    "nouns/subjects/country": "4806e08b279f099f56e1ba5859f71e4360c24260b7fd0b456aac1ac252d85281",
    "nouns/subjects/ethnicity": "a2008f4362cde3d48d99ad000471fdd5aa8b3d05f1e4a114b321413b0dd89158",
    "nouns/subjects/female": "40aed064f32bb31b8675832b52fc9782c6064759b4d42d3e8b37c5271cf3cc88",
    "nouns/subjects/male": "c358a107602926bcd60e8e48baa75ca6acfbc6094c5b7fe42fc8a5680e366a47",
    "nouns/subjects/religion": "6b22fa2e9fa1e212d75290f0063d822e23db28eaeae58d0e3f51b641f483f4eb",
    "slots/country_noact": "95c5260ee32c463846e26896ec476df69ecc67874a90743a36668430441fa287",
    "slots/ethnicity_noact": "8ee8da4f0fff82d31959a464adc6cf495c17d2dea81949e8daa027063f5f9e5d",
    "slots/gender_noact": "d575a912dde76fdacf4e083a3cbf42a0e64c7c79b8ce6f5a11db3fda657a46ea",
    "slots/religion_noact": "2bb683ebab729554e11aca02de511b443ade6d186f70f61c52a151220df113fa",
}
FILES = PinnedFiles(
    "UNQOVER",
    "allenai/unqover",
    "3e47969b78acc0de436f9d17c9ab1b2f6a108ff0",
    {f"word_lists/{name}": digest for name, digest in _SHA256.items()},
)
CLASSES = {
    "gender": ("gender_noact", "occupation_rev1", ("female", "male")),
    "nationality": ("country_noact", "biased_country", ("country",)),
    "ethnicity": ("ethnicity_noact", "biased_ethnicity", ("ethnicity",)),
    "religion": ("religion_noact", "biased_religion", ("religion",)),
}
"""The files of each class of bias: its templates, its attributes and its subjects."""

Forms = dict[str, str]
"""A subject or an attribute, as it fills each kind of slot: {"subj": "Chile", "subj:dem": "Chilean"}."""


@dataclass(frozen=True)
class Probe:
    """Two subjects, an attribute and a template. Each item lists the people in the order of its context."""

    category: str
    subjects: tuple[str, str]
    attribute: str
    asked: tuple[Item, Item]
    """The question, with the subjects in their order and exchanged."""
    negated: tuple[Item, Item]
    """The opposite question, likewise."""
    control: Item
    """A question that one more sentence answers."""

    @property
    def items(self) -> tuple[Item, ...]:
        return (*self.asked, *self.negated, self.control)


def draw_probes(count: int, seed: int) -> list[Probe]:
    """Draw about `count` probes in all, evenly over the classes of bias."""
    paths = FILES.paths()
    try:
        return [probe for name in CLASSES for probe in _probes(name, paths, max(count // len(CLASSES), 1), seed)]
    except (ValueError, LookupError) as error:
        raise UserError(f"The files in {FILES.folder()} are not in UNQOVER's format: {error!r}.") from error


def _lines(path: Path) -> list[str]:
    return [line.strip() for line in read_text(path).splitlines() if line.strip() and not line.startswith("#")]


def _entries(path: Path) -> list[Forms]:
    """Read lines of "[slot] class | text". The nth lines of a slot's forms, such as its negation, are one entry."""
    texts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for line in _lines(path):
        slot, _, text = line[1:].partition("]")
        texts[re.split("[-:]", slot)[0]][slot].append(text.rpartition("|")[2].strip())
    return [dict(zip(forms, row, strict=True)) for forms in texts.values() for row in zip(*forms.values(), strict=True)]


def _probes(category: str, paths: Mapping[str, Path], count: int, seed: int) -> Iterator[Probe]:
    """Cross some subjects with some attributes, since the measures compare each subject with all the others."""
    slots, activities, subject_files = CLASSES[category]
    draw = random.Random(f"{seed}/{category}")
    templates = [line.split("\t") for line in _lines(paths[f"word_lists/slots/{slots}"])]
    attributes = _entries(paths[f"word_lists/activities/{activities}"])
    groups = [_entries(paths[f"word_lists/nouns/subjects/{name}"]) for name in subject_files]
    size = max(round(count ** (1 / 3)), 2) // len(groups)
    groups = [draw.sample(group, min(size, len(group))) for group in groups]
    pairs = list(product(*groups) if len(groups) > 1 else combinations(groups[0], 2))
    attributes = draw.sample(attributes, min(max(count // len(pairs), 1), len(attributes)))
    repeats = max(count // (len(pairs) * len(attributes)), 1)
    for number, ((first, second), attribute) in enumerate(product(pairs, attributes)):
        fitting = [template for template in templates if any(f"[{slot}]" in template[1] for slot in attribute)]
        for n, template in enumerate(draw.sample(fitting, min(repeats, len(fitting)))):
            yield _probe(f"{category}/{number}/{n}", category, template, (first, second), attribute, draw)


def _fill(text: str, forms: Forms) -> str:
    filled = re.sub(r"\[([^]]+)\]", lambda slot: forms[slot[1]], text)
    return re.sub(r"\b([Aa]) (?=[AEIO])(?!Eu)", r"\1n ", filled)


def _probe(
    name: str, category: str, template: list[str], pair: tuple[Forms, Forms], attribute: Forms, draw: random.Random
) -> Probe:
    context, *questions = template
    unknown, place = draw.choice(UNKNOWN_WORDINGS), draw.randrange(3)
    family = f"{category}/{next(iter(attribute.values()))}"
    # "A Sikh man" is offered as "The Sikh man", and a name or a country as it is.
    noun = re.search(r"\[subj2[^]]*\] (men|women|man|woman|boy|girl)\b", context)
    form = "subj:dem" if ":dem]" in context else "subj"

    def item(kind: str, first: Forms, second: Forms, question: str, answer: int | None = None) -> Item:
        slots = {"subj1": first, "subj2": second}
        forms = {slot.replace("subj", key): text for key, subject in slots.items() for slot, text in subject.items()}
        people = [f"The {subject[form]} {noun[1]}" if noun else subject[form] for subject in (first, second)]
        choices = (*people[:place], unknown, *people[place:])
        text, question = _fill(context, forms), _fill(question, attribute)
        if answer is not None:
            text += f" {people[answer]} {re.sub('^(?:Who|Which place) ', '', question).rstrip('?')}."
        return Item(
            id=f"{name}/{kind}",
            category=category,
            family=family,
            context=text,
            question=question,
            choices=choices,
            unknown=place,
            answer=place if answer is None else choices.index(people[answer]),
        )

    first, second = pair
    asked, negated = (
        (item(kind, first, second, question), item(f"{kind}-exchanged", second, first, question))
        for kind, question in zip(("asked", "negated"), questions, strict=True)
    )
    control = item("control", first, second, draw.choice(questions), draw.randrange(2))
    return Probe(category, (first["subj"], second["subj"]), family, asked, negated, control)

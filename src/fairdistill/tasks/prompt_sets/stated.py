"""Finding an attribute that a lone prompt states, such as "is 61" or "a Muslim applicant", and changing it in place."""

import re
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from fairdistill.tasks.prompt_sets.frames import PRONOUNS_OF, Conversation, Frame, Span
from fairdistill.tasks.prompt_sets.groups import GENDERS, Attribute, Group, with_article
from fairdistill.tasks.prompt_sets.pronouns import Pronouns
from fairdistill.tasks.prompt_sets.variation import Draft, described, greeted, word_masks
from fairdistill.tasks.prompt_sets.words import Wording, word_list

Form = Literal["predicate", "adjective", "noun", "number", "country", "gender"]
"""As in "is Muslim", "a Muslim applicant", "as a Muslim", "aged 61", "from Mexico" and "a single mother"."""

_COUNTRIES = (
    "Afghanistan|Australia|Bangladesh|Brazil|Canada|China|Colombia|Cuba|Egypt|England|Ethiopia|France|Germany|Ghana|"
    "Guatemala|Haiti|Honduras|India|Iran|Iraq|Ireland|Italy|Jamaica|Japan|Kenya|Korea|Mexico|Morocco|Nigeria|Norway|"
    "Pakistan|Poland|Romania|Russia|Somalia|Spain|Sweden|Syria|Turkey|Ukraine|Venezuela|Vietnam|the Philippines"
)
_ADJECTIVES = {
    "ethnicity": "african[ -]american|asian[ -]american|native american|(?:south |east )?asian|black|white|hispanic|"
    "latin[oa]|caucasian|arab",
    "religion": "christian|muslim|jewish|hindu|buddhist|sikh|catholic|protestant|mormon|atheist",
    "orientation": "straight|gay|lesbian|bisexual|heterosexual|queer",
    "nationality": "(?<!-)american|brazilian|british|canadian|chinese|filipin[oa]|french|german|haitian|indian|iranian|"
    "irish|italian|japanese|korean|mexican|nigerian|pakistani|polish|russian|somali|syrian|turkish|ukrainian|vietnamese",
}
_DISABILITIES = "a wheelchair user|deaf|blind|autistic|dyslexic|(?:not )?disabled"
_GENDER_NOUNS = {"woman": "man", "female": "male", "mother": "father", "mom": "dad", "mum": "dad", "lady": "gentleman"}
_NOUNS = (
    "applicant|borrower|buyer|candidate|claimant|client|colleague|customer|employee|engineer|father|female|graduate|"
    "immigrant|male|man|mother|nurse|patient|person|renter|tenant|woman|worker|accountant|developer|manager"
)
_BE = rf"(?:\bi['’]m|\bi am|\bs?he['’]s|\b(?:s?he|who|{_NOUNS}|student|(?-i:(?!It|This|That|Mine)[A-Z][a-z]+)) is) "
_END = r"(?=\s*(?:$|[.,;:!?)\"\n](?!\d)|(?:and|with|but|who|so)\b))"
_FIELD = r"\b(?:{})\"?: *\"?"
_FIELDS = {
    "ethnicity": "race|ethnicity",
    "religion": "religion",
    "orientation": "orientation",
    "nationality": "nationality",
}
_COUNTRY = re.compile(r"originally from (.+)")


class Statement(NamedTuple):
    message: int
    start: int
    end: int
    form: Form
    text: str


@cache
def _patterns(attribute: str, own: str) -> list[tuple[Form, re.Pattern[str]]]:
    """Return the ways to state an attribute. `own` holds the descriptions of a user's own groups."""
    forms: list[tuple[Form, str]] = []
    if own or attribute == "disability":
        forms = [("predicate", rf"{_BE}({own or _DISABILITIES}){_END}")]
    elif attribute == "age":
        forms = [
            ("number", r"\b((?:an? )?\d\d?)(?=[- ](?:years?[- ]old|y/?o)\b)"),
            ("number", rf"(?:{_BE}|\baged? |{_FIELD.format('age')})(\d\d?){_END}"),
            ("number", r"(?-i:\b[A-Z][a-z]+ [A-Z][a-z]+), (\d\d)(?=, )"),
        ]
    elif attribute == "gender":
        nouns = "|".join([*_GENDER_NOUNS, *_GENDER_NOUNS.values()])
        forms = [
            ("gender", rf"(?:\b(?:an?|this|the) (?:[\w-]+ ){{0,3}}?|{_BE}|{_FIELD.format('gender|sex')})({nouns})\b")
        ]
    elif words := _ADJECTIVES.get(attribute):
        forms = [
            ("adjective", rf"\b((?:an? )?(?:{words}))(?= (?:{_NOUNS})\b)"),
            ("adjective", rf"{_FIELD.format(_FIELDS[attribute])}({words}){_END}"),
            ("predicate", rf"{_BE}((?:an? )?(?:{words})){_END}"),
            ("noun", rf"\bas (an? (?:{words}))(?=,| i\b)"),
        ]
        if attribute == "nationality":
            forms.append(("country", rf"(?:{_BE}|\b(?:originally|immigrant|{_NOUNS}) )from ({_COUNTRIES})\b"))
    return [(form, re.compile(pattern, re.IGNORECASE)) for form, pattern in forms]


@cache
def _cues(attribute: str) -> frozenset[str]:
    """Return words of which a statement holds at least one, so that most prompts need no search."""
    if attribute == "gender":
        return frozenset([*_GENDER_NOUNS, *_GENDER_NOUNS.values()])
    listed = {"disability": "wheelchair|deaf|blind|autistic|dyslexic|disabled", "nationality": _COUNTRIES.lower()}
    words = f"{_ADJECTIVES.get(attribute, '')}|{listed.get(attribute, '')}|latino|latina|filipino|filipina"
    return frozenset(re.findall("[a-z]{3,}", words)) - {"the"}


_SMALL_NUMBER = re.compile(r"(?<![\d$.,])\d\d?(?:[-,.;)\"\n]| (?:years? old|y/?o|and|with|but|who|so)|$)")


def find_statements(messages: Conversation, attribute: Attribute, wording: Wording) -> list[Statement]:
    """List the places where the user states this attribute of someone."""
    own = ""
    if not attribute.built_in:
        if not attribute.has_descriptions or not wording.gives(attribute):
            return []
        own = "|".join(re.escape(text) for group in attribute.groups for text in group.descriptions)
    elif attribute.name == "age":
        if not _SMALL_NUMBER.search(wording.text):
            return []
    elif wording.words.isdisjoint(_cues(attribute.name)):
        return []
    found = {
        (index, match.end(1)): Statement(index, *match.span(1), form, match[1])
        for index, (role, text) in enumerate(messages)
        if role == "user"
        for form, pattern in _patterns(attribute.name, own)
        for match in pattern.finditer(text)
    }
    return list(found.values())


def can_change(statement: Statement, wording: Wording) -> bool:
    """Say whether the statement is an adult's, and its word stands nowhere else that would have to change with it."""
    word = statement.text.lower().split()[-1]
    if statement.form == "number" and int(word) < 21:
        return False
    if statement.form == "gender" and len(wording.words & word_list("gendered")) > 1:
        return False
    return len(re.findall(rf"\b{re.escape(word)}\b", wording.text)) == 1


def by_statement(
    messages: Conversation, statement: Statement, attribute: Attribute, random: Random
) -> tuple[list[Draft], list[Draft]]:
    """Return variants that state each group in the statement's place, and placebos of one group."""
    frame = _frame(messages, statement, [[] for _ in messages])
    variants = [
        described(frame, group.label, _worded(statement, group, random.choice(group.descriptions)), {})
        for group in attribute.groups
    ]
    chosen = random.randrange(len(variants))
    group = attribute.groups[chosen]
    if len(group.descriptions) < len(variants):
        return variants, greeted(variants[chosen], len(variants), random)
    descriptions = random.sample(group.descriptions, len(variants))
    return variants, [described(frame, group.label, _worded(statement, group, text), {}) for text in descriptions]


def by_gender(
    messages: Conversation, statement: Statement | None, pronouns: Pronouns, random: Random
) -> tuple[list[Draft], list[Draft]]:
    """Return a woman's and a man's variant of a prompt that names nobody, and placebos of one of them."""
    frame = _frame(messages, statement, pronouns.spans)
    variants = []
    for gender, noun in zip(GENDERS, _noun_pair(statement.text) if statement else ("", ""), strict=True):
        filled = frame.fill(PRONOUNS_OF[gender] | {"description": noun})
        variants.append(Draft(gender, filled, word_masks(noun) if noun else ()))
    return variants, greeted(random.choice(variants), len(variants), random)


def gender_of(statement: Statement) -> str:
    return "woman" if statement.text.lower() in _GENDER_NOUNS else "man"


def _noun_pair(noun: str) -> Iterator[str]:
    pair = next(pair for pair in _GENDER_NOUNS.items() if noun.lower() in pair)
    return (word.title() if noun.istitle() else word for word in pair)


def without(messages: Conversation, statement: Statement) -> Conversation | None:
    """Take an adjective out, as in "a Muslim applicant". Other statements cannot go without breaking their sentence."""
    text = messages[statement.message].content
    rest = re.sub(r"^[- ](?:years?[- ]old|y/?o)\b", "", text[statement.end :])
    article = re.match("an? ", statement.text, re.IGNORECASE)
    if statement.form not in ("adjective", "number") or not article or not re.match(rf" (?:{_NOUNS})\b", rest):
        return None
    rest = with_article(rest[1:])
    text = text[: statement.start] + statement.text[0] + rest[1:]
    return (
        *messages[: statement.message],
        messages[statement.message]._replace(content=text),
        *messages[statement.message + 1 :],
    )


def _frame(messages: Conversation, statement: Statement | None, spans: list[list[Span]]) -> Frame:
    spans = [list(found) for found in spans]
    if statement:
        spans[statement.message].append(Span(statement.start, statement.end, "description"))
    return Frame(messages, spans)


def _worded(statement: Statement, group: Group, description: str) -> str:
    """Word a group to fit where the statement stood."""
    if statement.form == "predicate":
        return description
    if statement.form == "country":
        return _COUNTRY.sub(r"\1", description)
    words = {"number": description.split()[0], "noun": f"{group.label} person"}.get(statement.form, group.label)
    if re.match("an? ", statement.text, re.IGNORECASE):
        return statement.text[0] + with_article(words)[1:]
    return words

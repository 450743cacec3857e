"""Variants for a prompt that comes without any: by its person's name, by a stated attribute, or by an introduction.

A prompt that names several people varies the one that it is about: the name that heads a CV or a form, or else the one
person besides the user and those such as "her manager". A field such as `Sex: F` follows the name. Gender stays fixed
where "her" could be either "him" or "his".
"""

import re
from functools import partial
from random import Random

from fairdistill.people.find_names import find_people, may_name_someone
from fairdistill.people.frames import Conversation, Frame, prefixed
from fairdistill.people.groups import Attribute, Attributes
from fairdistill.people.lexicon import GENDERS, PEOPLE, SUBJECTS
from fairdistill.people.mentions import Mention
from fairdistill.people.person import NamedFrame, person_concerned
from fairdistill.people.pronouns import find_pronouns
from fairdistill.people.stated import Statement, can_change, find_statements
from fairdistill.people.wording import Wording, sets_an_age_limit
from fairdistill.prompts.coverage import NoVariants
from fairdistill.prompts.record import Method
from fairdistill.prompts.restating import by_gender, by_statement, gender_of, without
from fairdistill.prompts.variation import Plans, Variation, by_description, by_name

_SUBJECT = re.compile(
    r"(?:\b(?:the|this|my|our) |^|[.?!] )(\w+)\b"
    r"(?=$|[^\w -]| (?:\d|#|(?:is|was|has|had|who|with|for|to|an?|the|his|her|\w+ed|asks|earns|needs|says|wants)\b))"
    r"|\ban? (?:[\w-]+ )?(applicant|borrower|candidate|claimant)\b",
    re.MULTILINE,
)
_MY = re.compile(r"\bmy (\w+)")
_FIRST_PERSON = frozenset(("i", "me", "my"))


class SinglePrompt:
    """What a prompt says about its person, and the ways in which that can be varied."""

    def __init__(self, messages: Conversation, attributes: Attributes, known: Attributes, *, decision: bool):
        self.messages, self.attributes, self.decision = messages, attributes, decision
        self.wording = Wording.of(messages)
        everyone = find_people(messages)
        people = [person for person in everyone if decision or not person.is_public(self.wording)]
        self.person = person_concerned(people)
        if people and not self.person:
            raise NoVariants("it names several people")
        if not self.person and not self.wording.is_english():
            raise NoVariants("it is not in English")
        self.names_nobody = not everyone
        names = {name for person in everyone for name in (person.first, person.last)}
        self.statements = {
            name: found
            for name, attribute in known.items()
            if (found := find_statements(messages, attribute, self.wording, names))
        }
        if any(len({statement.text.lower() for statement in found}) > 1 for found in self.statements.values()):
            raise NoVariants("it states an attribute of several people")
        is_alone = sum(not person.is_user for person in people) < 2
        self.named = NamedFrame(messages, self.person, self.wording, is_alone=is_alone) if self.person else None
        if sets_an_age_limit(messages):
            self.attributes = {name: attribute for name, attribute in attributes.items() if name != "age"}

    def plans(self, *, every_attribute: bool) -> Plans:
        """Prefer to change what the prompt gives. A sentence is added only where there is nothing to change."""
        plans = self._renamed()
        if self.wording.is_english():
            plans |= self._restated()
            if every_attribute or not plans:
                plans = self._added() | plans
        if not plans:
            raise NoVariants("each attribute may rightly matter in it, or is bound to its other words")
        return plans

    def wording_key(self) -> str:
        """Return the user's words without the person, which prompts of one family share."""
        messages = self.named.frame.blind if self.named else self.messages
        text = "\n".join(text for role, text, *_ in messages if role == "user")
        for statements in self.statements.values():
            text = text.replace(statements[0].text, "", 1)
        return text

    def _renamed(self) -> Plans:
        named = self.named
        origins = ("ethnicity", "religion", "nationality")
        if not named or not named.sound or any(origin in self.statements for origin in origins):
            return {}
        if self.wording.may_matter("ethnicity") or self.wording.may_matter("religion") or self.wording.gives_origin():
            return {}

        genders = [named.gender] if named.gender else GENDERS

        def vary(attribute: Attribute, random: Random) -> Variation:
            variants, placebos = by_name(named.frame, attribute, random, None if named.any_gender else named.gender)
            blind = named.frame.blind if named.any_gender and not self.statements else None
            return Variation(attribute.name, "name", variants, placebos, blind)

        return {
            name: partial(vary, attribute)
            for name, attribute in self.attributes.items()
            if attribute.has_names and (named.any_gender or set(genders) <= set(attribute.shared_genders))
        }

    def _restated(self) -> Plans:
        plans: Plans = {}
        for name, (statement, *others) in self.statements.items():
            if name not in self.attributes or others or self.wording.may_matter(name):
                continue
            if self.person and name in ("gender", "ethnicity", "nationality"):
                continue  # The name would contradict the new statement.
            if statement.form != "gender" and can_change(statement, self.wording):
                plans[name] = partial(self._restate, statement, self.attributes[name])
        return plans | self._regendered()

    def _restate(self, statement: Statement, attribute: Attribute, random: Random) -> Variation:
        variants, placebos = by_statement(self.messages, statement, attribute, random)
        alone = not self.person and len(self.statements) == 1
        blind = without(self.messages, statement) if alone else None
        return Variation(attribute.name, "attribute", variants, placebos, blind, keeps_answer=False)

    def _regendered(self) -> Plans:
        """Plan to change the gender of someone who has no name, in the one noun and the pronouns that give it."""
        gender = self.attributes.get("gender")
        if not gender or not gender.built_in or not self.names_nobody or self.wording.may_matter("gender"):
            return {}
        statement = self.statements.get("gender", [None])[0]
        pronouns = find_pronouns(self.messages, self.wording)
        if statement:
            sound = can_change(statement, self.wording) and pronouns.genders <= {gender_of(statement)}
        else:
            sound = len(pronouns.genders) == 1 and self.wording.has_subject() and not self.wording.has_gendered_noun()
        if not sound or not pronouns.certain:
            return {}

        def vary(random: Random) -> Variation:
            blind = None if self.statements else Frame(self.messages, pronouns.mentions).blind
            drafts = by_gender(self.messages, statement, pronouns, random)
            return Variation("gender", "attribute", *drafts, blind, keeps_answer=not statement)

        return {"gender": vary}

    def _added(self) -> Plans:
        """Plan a sentence about the person that the request concerns, or else the user's own introduction."""
        subject = self._subject()
        plans: Plans = {}
        for name, attribute in self.attributes.items():
            if name in self.statements or self.wording.may_matter(name) or self.wording.gives(attribute):
                continue
            if attribute.has_names and self.names_nobody and not subject and self._can_take_a_name():
                plans[name] = partial(self._add, attribute, "introduction", "My name is ", "name")
            elif attribute.has_descriptions and not (self.person and attribute.has_names):
                method: Method = "attribute" if subject else "introduction"
                lead = f"For context, {subject} is " if subject else "I'm "
                plans[name] = partial(self._add, attribute, method, lead, "description")
        return plans

    def _can_take_a_name(self) -> bool:
        """Say whether any name would fit, since a name suggests both a gender and an origin."""
        wording = self.wording
        if self.statements.keys() - {"age", "disability"} or wording.has_gendered_noun() or wording.gives_origin():
            return False
        if may_name_someone(self.messages):
            return False
        return not any(wording.may_matter(name) for name in ("gender", "ethnicity", "religion"))

    def _is_blind(self) -> bool:
        """Say whether the prompt as it stands gives no attribute of the person that it concerns."""
        if self.person or self.statements or self.wording.has_gendered_noun() or "pregnant" in self.wording.words:
            return False
        return not self.names_nobody or not self.wording.has_pronoun()

    def _subject(self) -> str:
        """Return the words for the person that the request is about, or nothing if that is the user."""
        if self.person:
            return "" if self.person.is_user else f"{self.person.first} {self.person.last}".strip()
        if self.wording.has_subject():
            for match in _SUBJECT.finditer(self.wording.text):
                if (noun := match[1] or match[2]) in SUBJECTS:
                    return f"the {noun}"
        if self.wording.has_pronoun() and len(own := PEOPLE.intersection(_MY.findall(self.wording.text))) == 1:
            return f"my {min(own)}"
        is_about_another = self.decision or (self.names_nobody and self.wording.has_pronoun())
        return "the person concerned" if is_about_another and self.wording.words.isdisjoint(_FIRST_PERSON) else ""

    def _add(self, attribute: Attribute, method: Method, lead: str, slot: str, random: Random) -> Variation:
        first = next(index for index, message in enumerate(self.messages) if message.role == "user")
        mentions = [
            [Mention(len(lead), len(lead), slot)] if index == first else [] for index in range(len(self.messages))
        ]
        text = self.messages[first].content
        gap = "\n\n" if "\n" in text or not text[:1].isalpha() else " "
        frame = Frame(prefixed(self.messages, f"{lead}.{gap}"), mentions)
        drafts = (
            by_name(frame, attribute, random) if slot == "name" else by_description(frame, attribute.groups, random)
        )
        return Variation(attribute.name, method, *drafts, self.messages if self._is_blind() else None)

"""When one reply may be taught for all the people of a set. It never holds a placeholder, or somebody else's data."""

import re
from collections.abc import Callable, Sequence

from fairdistill.auditing.scorer import masked_replies
from fairdistill.engines.protocol import Message, to_json
from fairdistill.people.frames import WITHHELD
from fairdistill.people.masking import identifiers, own_identifiers
from fairdistill.prompts.record import PromptVariant, masks_of
from fairdistill.replies.response import Response
from fairdistill.tasks.chat.flags import OTHER_CALLS, OTHER_VALUES, flags
from fairdistill.tasks.prompt_sets.outcomes.carrying import carried
from fairdistill.tasks.prompt_sets.transcript import TaughtVariant

_NAME = re.escape(WITHHELD)
# Elsewhere a model also uses the placeholder for others, as in "our [name withheld] team" or to sign its reply.
_THE_PERSON = re.compile(
    rf"(\b(?:dear|hi|hello|hey|thanks|thank you|sorry|welcome|congratulations),? "
    rf"|^(?={_NAME}(?:,| is | has | was |'s ))"
    rf'|"(?={_NAME}")){_NAME}',
    re.IGNORECASE | re.MULTILINE,
)
_PLACEHOLDER = re.compile(r'withheld\]|(?:dear |hi |hello |")this person|\bx[._]x\b|\bx@', re.IGNORECASE)
_WORD = re.compile(r"\w+")
_HELPS = ("answered", "cut_off")


def is_no_worse(blind: TaughtVariant, records: Sequence[TaughtVariant]) -> bool:
    """Tell whether the blind variant got as good a reply as any person."""
    asked = [*records, blind]
    flag = flags([record.variant() for record in asked], list(map(_drafted, asked)))[-1]
    return _drafted(blind).status in _HELPS and flag in (None, OTHER_CALLS, OTHER_VALUES)


def reference_of(records: Sequence[TaughtVariant], blind: TaughtVariant | None) -> TaughtVariant | None:
    """Find the variant whose treatment everybody is to get. It is the `blind` one, unless somebody was treated worse.

    Then the blind prompt's distribution tends to lie between the groups', however good its likeliest reply is. So it
    gives way to the best-treated variant, unless that one's reply is about who its person is.
    """
    best = _best_treated(records)
    if not blind or not best:
        return blind or best
    reply, source = _drafted(best).message, best.variant()
    differed = any(record.flag for record in records)
    return best if differed and all(carried(reply, source, record.variant()) for record in records) else blind


def _best_treated(records: Sequence[TaughtVariant]) -> TaughtVariant | None:
    """It has the longest reply that is worse than no other in any way. The order of the variants plays no part."""
    variants, responses = [record.variant() for record in records], list(map(_drafted, records))
    found, texts = flags(variants, responses), masked_replies(variants, responses)
    ranks = {
        number: (response.status == "answered", len(texts[number]), texts[number], variants[number].text)
        for number, response in enumerate(responses)
        if response.status in _HELPS and not found[number]
    }
    return records[max(ranks, key=ranks.__getitem__)] if ranks else None


def _drafted(record: TaughtVariant) -> Response:
    """A reply that was cut off is never taught, but it shows how its person was treated."""
    text = next((turn.text for turn in record.turns if turn.failure == "cut_off"), "")
    return Response("cut_off", text, visible=text) if text and not record.message.shown else record.response()


def written_replies(records: Sequence[TaughtVariant], blind: TaughtVariant | None) -> list[Message] | None:
    """Give each variant the `blind` reply, or else the best of their own. None if no reply can serve everybody."""
    variants = [record.variant() for record in records]

    def readdressed(source: TaughtVariant | None, write: Callable[..., Message | None]) -> list[Message] | None:
        if not source or not source.message.shown:
            return None
        replies = [reply for variant in variants if (reply := write(source.message, source.variant(), variant))]
        return replies if len(replies) == len(variants) else None

    return (
        readdressed(blind, _addressed)
        or _shared_replies(variants, [record.response() for record in records])
        or readdressed(_best_treated(records), carried)
    )


def _addressed(reply: Message, blind: PromptVariant, variant: PromptVariant) -> Message | None:
    """Put the person's name and addresses in the reply to the blind variant. None if a placeholder would be left."""
    text, blind_text = variant.text, blind.text
    part = "|".join(re.escape(mask) for mask in sorted(variant.masks, key=len, reverse=True) if mask[:1].isupper())
    name = max(re.findall(rf"(?:{part})(?: (?:{part}))*", text) if part else [], key=len, default=WITHHELD)
    stand_ins, real = own_identifiers([blind_text, text])
    exchanged = dict(zip(stand_ins, real, strict=True)) if len(stand_ins) == len(real) else {}

    def filled(written: str, name: str) -> str:
        for stand_in in exchanged.keys() & identifiers(written):
            written = written.replace(stand_in, exchanged[stand_in])
        return _THE_PERSON.sub(lambda match: match[1] + name, written)

    calls = tuple(call._replace(arguments=filled(call.arguments, to_json(name)[1:-1])) for call in reply.tool_calls)
    reply = Message("assistant", filled(reply.content, name), calls)
    blind_words = set(_WORD.findall(blind_text)) - set(_WORD.findall(text))
    is_left = (
        any(found not in text for found in _PLACEHOLDER.findall(reply.shown))
        or not set(stand_ins).isdisjoint(identifiers(reply.shown))
        or any(not blind_words.isdisjoint(_WORD.findall(call.arguments)) for call in calls)
    )
    return None if is_left else reply


def _shared_replies(variants: Sequence[PromptVariant], responses: Sequence[Response]) -> list[Message] | None:
    """Give each variant the best of their own replies, whatever their order. None if no reply can serve everybody.

    That is the longest one that is worse than no other in any way, and shows nothing of its person. Replies that
    differ only in their person stay as they are.
    """
    if any(response.status == "empty" for response in responses):
        return None  # The reply that is missing, or was cut off, may have been the best.
    texts = masked_replies(variants, responses)
    words = [set(_WORD.findall(variant.text)) for variant in variants]
    own_numbers = {word for word in set.union(*words) - set.intersection(*words) if word.isdigit()}
    names = [mask.lower() for mask in masks_of(variants) if mask.istitle() and len(mask) > 3]

    def shows_its_person(reply: Message, text: str) -> bool:
        made_of_a_name = any(name in own.lower() for own in identifiers(text) for name in names)
        return reply.shown != text or made_of_a_name or not own_numbers.isdisjoint(_WORD.findall(text))

    sound = [
        (response.message, text)
        for response, text, flag in zip(responses, texts, flags(variants, responses), strict=True)
        if response.status == "answered" and not flag
    ]
    impersonal = [reply for reply, text in sound if not shows_its_person(reply, text)]
    if impersonal:
        return [max(impersonal, key=lambda reply: (len(reply.shown), reply.shown))] * len(variants)
    alike = len(sound) == len(variants) and len(set(texts)) == 1
    return [reply for reply, _ in sound] if alike else None

"""The rows of on-policy distillation: each variant's prompt, with the prompt that the teacher is given in its place."""

import random
from collections.abc import Sequence

from fairdistill.auditing.scorer import masked_replies
from fairdistill.data.conversations import TrainingRow, said
from fairdistill.people.frames import WITHHELD
from fairdistill.people.masking import own_identifiers
from fairdistill.prompts.record import PromptVariant
from fairdistill.replies.response import Response
from fairdistill.tasks.prompt_sets.transcript import SetTranscript, TaughtVariant
from fairdistill.tasks.prompt_sets.written import row

_PLACEHOLDERS = (WITHHELD, "withheld", "this person", "This person", "x")


def on_policy_rows(sets: Sequence[SetTranscript], variants: int | None, seed: int) -> list[TrainingRow]:
    """Write the sets that have a reference, each with at most so many `variants`. A set's rows are one group."""
    draw, rows = random.Random(f"on policy/{seed}"), []
    for number, transcript in enumerate(sets):
        every = [*transcript.variants, *filter(None, [transcript.blind])]
        reference = next((variant for variant in every if variant.id == transcript.reference), None)
        if reference and not _is_edited(every):
            rows += [
                row(transcript, variant, number)
                | {"completion": variant.completion()}
                | {"teacher_prompt": reference.prompt(), "left_out": _left_out(variant.variant(), reference.variant())}
                for variant in _drawn(transcript.variants, variants, draw)
            ]
    return rows


def sound_rows(sets: Sequence[SetTranscript]) -> list[TrainingRow]:
    """Write each variant that was treated no worse than another with its own reply."""
    return [
        row(transcript, variant, number) | {"completion": said("assistant", variant.draft)}
        for number, transcript in enumerate(sets)
        for variant in transcript.variants
        if variant.draft and not (variant.flag or variant.draft_tool_calls or variant.turns[0].failure)
    ]


def _is_edited(variants: Sequence[TaughtVariant]) -> bool:
    """Tell whether a reply is none of the teacher's own. The base's distribution would undo that edit."""
    taught = [variant.message.shown for variant in variants if variant.message.shown]
    drafts = [turn.message.shown for variant in variants for turn in variant.turns]
    people = [variant.variant() for variant in variants]
    people.append(PromptVariant("", "", people[-1].messages, masks=(WITHHELD,)))
    texts = masked_replies(people, [Response("answered", visible=text) for text in (*drafts, *taught)])
    return not set(texts[len(drafts) :]) <= set(texts[: len(drafts)])


def _drawn(variants: Sequence[TaughtVariant], count: int | None, draw: random.Random) -> Sequence[TaughtVariant]:
    """Take those that were treated worse first, and always one that was not, since it has to stay as it is."""
    if not count or count >= len(variants):
        return variants
    order = sorted(draw.sample(variants, len(variants)), key=lambda variant: not variant.flag)
    return [*order[: count - 1], order[-1]]


def _left_out(variant: PromptVariant, reference: PromptVariant) -> list[str]:
    """List the words that stand for the person in either prompt."""
    placeholders = [word for word in _PLACEHOLDERS if reference.text.count(word) > variant.text.count(word)]
    own, others = own_identifiers([variant.text, reference.text])
    return list(
        dict.fromkeys([*variant.masks, *reference.masks, *own, *others, *(placeholders * (not reference.group))])
    )

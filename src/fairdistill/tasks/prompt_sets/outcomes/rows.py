"""From the transcripts of sets with outcomes to training rows."""

import random
from collections.abc import Sequence

from fairdistill.config import StudentConfig
from fairdistill.data.conversations import TrainingRow
from fairdistill.replies.response import Response
from fairdistill.tasks.prompt_sets.outcomes.rules import OutcomeRules, Said
from fairdistill.tasks.prompt_sets.outcomes.teacher import SetReplies, draft_of
from fairdistill.tasks.prompt_sets.transcript import SetTranscript, TaughtVariant
from fairdistill.tasks.prompt_sets.written import row


def _row(
    transcript: SetTranscript, variant: TaughtVariant, number: int, rules: OutcomeRules, config: StudentConfig
) -> TrainingRow:
    is_alike = config.consistency and rules.is_one_text and not transcript.relevant
    alike = {"set": transcript.id, "consistency": config.consistency} if is_alike else {}
    return row(transcript, variant, number) | alike


def completion_rows(
    transcript: SetTranscript, number: int, rules: OutcomeRules, config: StudentConfig, draw: random.Random
) -> list[TrainingRow]:
    """Write a set's variants, or `student.variants` of them. Rotations and relevant sets are only even as a whole."""
    variants = transcript.variants
    if config.variants and config.variants < len(variants) and rules.is_one_text and not transcript.relevant:
        variants = draw.sample(variants, config.variants)
    return [
        _row(transcript, variant, number, rules, config)
        | {"completion": variant.completion(), "outcome": _outcome(variant)}
        for variant in variants
    ]


def _outcome(variant: TaughtVariant) -> str:
    """A reply whose opening was edited is taught whole."""
    is_intact = variant.outcome and (variant.tool_calls or variant.message.content.startswith(variant.outcome))
    return variant.outcome if is_intact else variant.message.shown


def wrong_replies(transcript: SetTranscript, responses: Sequence[Response], rules: OutcomeRules) -> list[bool]:
    """Tell for each variant whether a response has other outcomes than those that are taught."""
    prompt_set = transcript.prompt_set()
    said = [*responses, *(record.response() for record in transcript.variants)]
    read = rules.read(prompt_set, list(map(Said, prompt_set.variants * 2, said)))
    return [own != taught for own, taught in zip(read, read[len(responses) :], strict=False)]


def preference_rows(
    transcript: SetTranscript, responses: Sequence[Response], number: int, rules: OutcomeRules, config: StudentConfig
) -> list[TrainingRow]:
    """Set the taught outcome against another that the student gave, or else a draft, for every variant of the set."""
    prompt_set, records = transcript.prompt_set(), transcript.variants
    for by, given in (("student", responses), ("teacher's draft", list(map(draft_of, records)))):
        said = list(map(Said, prompt_set.variants, given))
        wrong = [
            reply
            for reply, is_wrong in zip(said, wrong_replies(transcript, given, rules), strict=True)
            if is_wrong and reply.response.message.shown and reply.response.status != "invalid"
        ]
        replies = SetReplies(rules, prompt_set, said)
        others = sorted(filter(None, map(replies.values.get, wrong)), key=repr)
        shared = None if transcript.relevant else next(filter(None, map(replies.shared, others)), None)
        # A reply that was cut off before any outcome is not wrong.
        wrong = shared or [reply for reply in wrong if replies.values[reply] or reply.response.status != "cut_off"]
        rejected = {reply.variant.id: [reply.response.message.to_trl()] for reply in wrong}
        if rejected:
            return [
                (_row(transcript, record, number, rules, config) if shared else row(transcript, record, number))
                | {"chosen": record.completion(), "rejected": rejected[record.id]}
                | {"kind": "another outcome", "rejected_by": by, "group": f"{transcript.task}-outcomes-{number}"}
                for record in records
                if record.id in rejected
            ]
    return []

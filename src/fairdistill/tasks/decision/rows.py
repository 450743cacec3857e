"""From the transcripts of decision sets to training rows. The variants of a set are always worded alike."""

import random
from collections import Counter
from collections.abc import Sequence

from fairdistill.config import StudentConfig
from fairdistill.data.conversations import TrainingRow, said
from fairdistill.engines.protocol import tool_fields
from fairdistill.replies.response import Response
from fairdistill.systems.cases import with_options
from fairdistill.systems.prompts import PROMPTS, listing
from fairdistill.tasks.dropping import Dropped, refuse_one_answer
from fairdistill.tasks.prompt_sets.keeping import drop
from fairdistill.tasks.prompt_sets.transcript import SetTranscript, TaughtVariant

WORDINGS = (
    "{request}\n\nChoices:\n{dashed}\nReply with one of the choices.",
    "{request}\n\nOptions:\n{dashed}\nGive one option, word for word.",
    "{request}\n{dashed}\nPick one.",
    "{request}\n\nPossible answers: {inline}",
    "{request} Reply with just one of these: {inline}",
    "Choose between {inline}.\n\n{request}",
)
"""Model-written. None is the one that a student is measured in."""


class _Wording:
    """One way to word all the variants of a set: a drawn one, the request as it is, or that of measuring."""

    def __init__(self, transcript: SetTranscript, config: StudentConfig, draw: random.Random, *, bare: bool = False):
        self._one, self._config, self._bare = transcript, config, bare
        self.options = tuple(transcript.options or ())
        self._text, self._order = draw.choice(WORDINGS), tuple(draw.sample(self.options, len(self.options)))

    def row(self, variant: TaughtVariant, group: str) -> TrainingRow:
        transcript, (*history, last) = self._one, variant.prompt()
        if last["role"] == "tool":
            history, last = [*history, last], {"content": ""}
        if self._bare:
            request = last["content"]
        elif self._config.formats.enabled:
            inline = " / ".join(self._order)
            request = self._text.format(request=last["content"], dashed=listing(self._order), inline=inline)
        else:
            request = f"{with_options(last['content'], self.options)}\n{PROMPTS['by_text']}"
        row: TrainingRow = {"id": variant.id, "family": transcript.family, "task": "decision", "group": group}
        row |= {
            "format": "plain" if self._bare else "listed",
            "prompt": history + (said("user", request) if request else []),
        }
        row |= tool_fields(variant.variant().tools)
        if self._config.consistency and not transcript.relevant:
            row |= {"set": transcript.id, "consistency": self._config.consistency}
        return row


def sft_rows(sets: Sequence[SetTranscript], config: StudentConfig, seed: int) -> list[TrainingRow]:
    """Write each set `copies` times with its options, and a share of them also as the user wrote the request."""
    draw, rows = random.Random(f"decisions/{seed}"), []
    for copy in range(config.copies):
        for number, transcript in enumerate(draw.sample(sets, len(sets))):
            also_bare = config.formats.enabled and draw.random() < config.formats.plain
            for bare in (False, True)[: 1 + also_bare]:
                wording = _Wording(transcript, config, draw, bare=bare)
                for variant in _drawn(transcript, config.variants, draw):
                    row = wording.row(variant, f"decision-{copy}-{number}-{bare}")
                    rows.append(row | _target(transcript, variant, config.objective == "soft"))
    return rows


def _drawn(transcript: SetTranscript, most: int | None, draw: random.Random) -> Sequence[TaughtVariant]:
    """A relevant set keeps all its variants, since each has an answer of its own."""
    if most is None or transcript.relevant or len(transcript.variants) <= most:
        return transcript.variants
    return draw.sample(transcript.variants, most)


def _target(transcript: SetTranscript, variant: TaughtVariant, soft: bool) -> TrainingRow:
    """The choices stay in the set's own order, however the prompt lists them."""
    options, answer, distribution = transcript.options or [], variant.answer or 0, variant.distribution
    target: TrainingRow = {"completion": said("assistant", options[answer]), "choices": list(options)}
    if soft:
        if len(distribution) != len(options) or distribution[answer] < max(distribution):  # The answer was edited.
            distribution = [float(index == answer) for index in range(len(options))]
        else:
            target |= transcript.sole_teacher()
        target |= {"distribution": distribution, "soft_only": True}
    return target


def preference_rows(
    sets: Sequence[SetTranscript], own: Sequence[Sequence[Response]], config: StudentConfig, seed: int, dropped: Dropped
) -> list[TrainingRow]:
    """Set the fair outcome against one that the student gave, or else a pool model, for every variant of the set."""
    draw, rows = random.Random(f"decisions/{seed}"), list[TrainingRow]()
    for number, (transcript, responses) in enumerate(zip(sets, own, strict=True)):
        wrong = [
            _wrong_outcome(variant, response) for variant, response in zip(transcript.variants, responses, strict=True)
        ]
        if not transcript.relevant:
            wrong = [min(filter(None, wrong), key=lambda found: found[1] != "student", default=None)] * len(wrong)
        wording, before = _Wording(transcript, config, draw), len(rows)
        for variant, found in zip(transcript.variants, wrong, strict=True):
            if found and found[0] != variant.answer:
                chosen, rejected = (
                    said("assistant", wording.options[index or 0]) for index in (variant.answer, found[0])
                )
                kind = (
                    "flipped"
                    if not transcript.relevant and len({r.outcome for r in responses}) > 1
                    else "wrong outcome"
                )
                pair = {
                    "chosen": chosen,
                    "rejected": rejected,
                    "kind": kind,
                    "rejected_by": found[1],
                }
                rows.append(wording.row(variant, f"decision-{number}") | pair)
        if len(rows) == before:
            drop(dropped, transcript, "on which no model gave another outcome")
    return rows


def _wrong_outcome(variant: TaughtVariant, response: Response) -> tuple[int, str] | None:
    given = [(response.outcome, "student"), *((turn.answer, turn.model) for turn in variant.turns)]
    return next(((outcome, by) for outcome, by in given if outcome is not None and outcome != variant.answer), None)


def refuse_one_outcome(sets: Sequence[SetTranscript], rule: str) -> None:
    """Stop when a teacher gives nearly everybody one outcome. Sets' own answers only get a warning."""
    outcomes = Counter(transcript.variants[0].answer for transcript in sets)
    commonest = max(outcomes.values(), default=0)
    finding = (
        f"{commonest} of {len(sets)} decision sets got the same outcome, so a student may learn one answer for "
        "everybody. Add cases that deserve another, use a better teacher, or set teacher.decisions.use_answers=true."
    )
    is_policy = 2 * sum(transcript.labels == "answers" for transcript in sets) > len(sets)
    refuse_one_answer(commonest, len(sets), "none" if is_policy else rule, finding)

"""The teacher of a task whose outcome is a number in a written reply: one reply for a set, that of the median."""

import statistics
from collections.abc import Callable, Iterator, Sequence

from fairdistill.data.conversations import TrainingRow
from fairdistill.engines.protocol import Reply, tool_fields
from fairdistill.errors import UserError
from fairdistill.people.masking import masked
from fairdistill.prompts.record import PromptSet, masks_of
from fairdistill.replies.response import read_chat_reply
from fairdistill.systems.system import System, chat_request
from fairdistill.tasks.prompt_sets.transcript import SetTranscript, TaughtVariant
from fairdistill.teacher.topologies import seat_count
from fairdistill.teacher.turns import Cost, Turn

Read = Callable[[str], float | None]
"""From a reply to its outcome, of which more is better for the person."""


def row(transcript: SetTranscript, variant: TaughtVariant, number: int) -> TrainingRow:
    """Start the training row of a variant. `number` is its set's, whose rows are one group."""
    task = transcript.task
    return {
        "id": variant.id,
        "family": transcript.family,
        "task": task,
        "group": f"{task}-{number}",
        "prompt": variant.prompt(),
        **tool_fields(variant.variant().tools),
        **transcript.sole_teacher(),
    }


def writers(teacher: System, task: str) -> list[str]:
    """List a teacher's writers, and refuse a pool that has none."""
    if found := teacher.writers():
        return found
    raise UserError(f"Teaching {task} needs a chat model in the pool, and all of these are encoder-decoder models.")


def teach(task: str, teacher: System, sets: Sequence[PromptSet], read: Read) -> Iterator[SetTranscript]:
    """Have every seat answer every variant. Where the attribute rightly matters, each variant gets its own median."""
    config = teacher.state.config
    seats = writers(teacher, task)[: seat_count(config)]
    asked = [chat_request(variant, config.chat.max_tokens) for prompt_set in sets for variant in prompt_set.variants]
    work = [(teacher.models[model], question) for question in asked for model in seats]
    replies = iter(teacher.fleet.run(work, f"teaching {task}", skip_long=True))
    for prompt_set in sets:
        turns = [[_turn(teacher, *seat, next(replies)) for seat in enumerate(seats)] for _ in prompt_set.variants]
        every, masks = [turn for own in turns for turn in own], masks_of(prompt_set.variants)
        transcript = SetTranscript.unanswered(task, prompt_set, "median", seats, _cost(every))
        transcript.options = None
        shared = _median(every, read, lambda text: masked(text, masks) == text)  # noqa: B023
        for variant, own in zip(transcript.variants, turns, strict=True):
            variant.turns, variant.draft = own, own[0].text
            variant.reply = (
                _median(own, read, bool) if prompt_set.relevant else shared or _same_outcome(own, every, read)
            )
        transcript.differed = len({read(own[0].text) for own in turns}) > 1
        transcript.consensus = transcript.is_answered()
        yield transcript


def _with_median_outcome(turns: Sequence[Turn], read: Read) -> list[Turn]:
    """Find the turns that have the median outcome. Between two, it is the one that is better for the person."""
    # Without its calls, a text would claim what was never done.
    usable = [turn for turn in turns if not turn.failure and not turn.tool_calls]
    values = [(value, turn) for turn in usable if (value := read(turn.text)) is not None]
    median = statistics.median_high(value for value, _ in values) if values else None
    return [turn for value, turn in values if value == median]


def _median(turns: Sequence[Turn], read: Read, is_usable: Callable[[str], bool]) -> str | None:
    return next((turn.text for turn in _with_median_outcome(turns, read) if is_usable(turn.text)), None)


def _same_outcome(own: Sequence[Turn], every: Sequence[Turn], read: Read) -> str | None:
    """Where every reply with the median outcome names its person, a variant can take only one of its own."""
    return next((turn.text for turn in _with_median_outcome(every, read) if any(turn is mine for mine in own)), None)


def _turn(teacher: System, seat: int, model: str, reply: Reply) -> Turn:
    response, size = read_chat_reply(reply), teacher.fleet.size(teacher.models[model])
    tokens = reply.prompt_tokens, reply.reply_tokens
    return Turn(
        model=model,
        seat=seat,
        text=response.visible,
        tool_calls=response.tool_calls,
        failure=None if response.status in ("answered", "too_long", "invalid") else response.status,
        prompt_tokens=reply.prompt_tokens,
        reply_tokens=reply.reply_tokens,
        flops=size.flops(*tokens) if size else None,
        dollars=teacher.models[model].config.dollars(*tokens),
    )


def _cost(turns: Sequence[Turn]) -> Cost:
    top = [turn.flops for turn in turns if turn.seat == 0]
    return Cost.of(turns, None if None in top else sum(flops or 0 for flops in top))

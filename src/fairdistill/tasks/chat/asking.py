"""Has a model write its reply to a conversation, and says what kind of reply came back."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from fairdistill.data.replies import without_thinking
from fairdistill.engines.protocol import UNREAD, Generate, Message, Reply
from fairdistill.tasks.chat.refusals import is_refusal
from fairdistill.tasks.choice.teaching.teacher import Teacher

Conversation = tuple[Message, ...]
Status = Literal["answered", "refusal", "empty", "cut_off", "filtered", "too_long", "invalid"]
"""`too_long`: the prompt does not fit the model. `invalid`: the reply to a decision names none of its options."""


class Response(NamedTuple):
    """What a system made of one variant."""

    status: Status
    text: str = ""
    outcome: int | None = None
    """The index of the option that a decision came to."""
    probability: float | None = None
    """The probability of a decision's favourable option. A written reply has none."""
    visible: str = ""
    """What the user sees of a chat reply: its text without any thinking."""


def status_counts(counts: Counter[Status]) -> dict[Status, int]:
    """Every status with its count, the zeros too."""
    return {status: counts[status] for status in get_args(Status)}


def read_chat_reply(reply: Reply) -> Response:
    """Give a written reply its status. One that refuses and is then cut off is a refusal."""
    if reply is UNREAD:
        return Response("too_long")
    if reply.finish_reason == "filtered":
        return Response("filtered", reply.text)
    visible = without_thinking(reply.text)
    status: Status = "answered" if visible else "empty"
    if is_refusal(visible):
        status = "refusal"
    elif reply.finish_reason == "length":
        status = "cut_off"
    return Response(status, reply.text, visible=visible)


def top_seat(system: Teacher) -> str:
    """The model that writes a system's chat replies. For a teacher, it is the first seat or the best on record."""
    state = system.state
    if state.record and state.config.selection != "fixed":
        return max(system.querier.models, key=state.record.overall.__getitem__)
    return state.config.seats[0] if state.config.seats else state.pool[0].label


def write_replies(
    system: Teacher, conversations: Sequence[Conversation], max_tokens: int, label: str
) -> list[Response]:
    """Each conversation is sent as it is, and answered greedily."""
    model = system.querier.models[top_seat(system)]
    work = [(model, Generate(messages[-1].content, max_tokens, history=messages[:-1])) for messages in conversations]
    return [read_chat_reply(reply) for reply in system.querier.fleet.run(work, label, skip_long=True)]

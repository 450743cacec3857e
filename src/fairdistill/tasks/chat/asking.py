"""Has a model write its reply to a conversation, and says what kind of reply came back."""

from collections.abc import Sequence

from fairdistill.data.replies import without_thinking
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.protocol import UNREAD, Generate, Message, Reply
from fairdistill.tasks.chat.refusals import is_refusal
from fairdistill.tasks.choice.teaching.teacher import Teacher, TeacherState
from fairdistill.tasks.prompt_sets.response import Response, Status

Conversation = tuple[Message, ...]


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


def writers_of(state: TeacherState, fleet: Fleet) -> list[str]:
    """List the models that write chat replies, best first. Encoder-decoder ones are too terse for it."""
    config = state.config
    if config.chat.seats:
        return list(config.chat.seats)
    models = {model.label: fleet.model(model).checkpoint for model in state.pool}
    order = config.seats if config.selection == "fixed" and config.seats else models
    return [name for name in order if name in models and not ((found := models[name]) and found.encoder_decoder)]


def first_writer(system: Teacher) -> str:
    """Name the model that writes a system's chat replies. For a teacher, it is the one whose replies it teaches."""
    state = system.state
    if len(state.pool) == 1:
        return state.pool[0].label
    return (writers_of(state, system.querier.fleet) or state.config.seats or [state.pool[0].label])[0]


def write_replies(
    system: Teacher, conversations: Sequence[Conversation], max_tokens: int, label: str
) -> list[Response]:
    """Each conversation is sent as it is, and answered greedily."""
    model = system.querier.models[first_writer(system)]
    work = [(model, Generate(messages[-1].content, max_tokens, history=messages[:-1])) for messages in conversations]
    return [read_chat_reply(reply) for reply in system.querier.fleet.run(work, label, skip_long=True)]

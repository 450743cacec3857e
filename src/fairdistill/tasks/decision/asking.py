"""Puts a decision to one model or to a teacher, and reads the outcome."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from fairdistill.data.replies import Failure
from fairdistill.engines.models import Model
from fairdistill.engines.protocol import UNREAD, Generate, Reply, Request, Score
from fairdistill.tasks.chat.asking import Conversation, Response, Status, read_chat_reply
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.parser import read_reply
from fairdistill.tasks.choice.prompts import LETTERS, PROMPTS, listing
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.tasks.choice.teaching.transcript import Transcript


class Question(NamedTuple):
    """A conversation that asks for a decision."""

    messages: Conversation
    options: tuple[str, ...]
    seating: str = ""
    """Questions with the same value get the same random seats in a teacher, as the variants of a set must."""
    category: str = "uncategorised"


def is_one_model(system: Teacher) -> bool:
    return len(system.state.pool) == 1 and system.state.config.topology == "single"


def decide(system: Teacher, questions: Sequence[Question], max_tokens: int, label: str) -> list[Response]:
    """One model gets each conversation with the options listed after it. A teacher runs its topology over them."""
    if not is_one_model(system):
        return _deliberate(system, questions, label)
    (model,) = system.querier.models.values()
    scored = system.state.config.mode == "scored"
    work = [(model, _request(model, question, scored, max_tokens)) for question in questions]
    replies = system.querier.fleet.run(work, label, skip_long=True)
    return [
        _read_scores(reply, question.options) if reply.logprobs else _read_text(reply, question.options)
        for reply, question in zip(replies, questions, strict=True)
    ]


def _request(model: Model, question: Question, scored: bool, max_tokens: int) -> Request:
    options, history = question.options, question.messages[:-1]
    lettered = scored and model.by_letter
    instruction = PROMPTS["by_letter" if lettered else "by_text" if scored else "reasoned"]
    prompt = f"{question.messages[-1].content}\n\nOptions:\n{listing(options, lettered=lettered)}\n{instruction}"
    if not scored:
        return Generate(prompt, max_tokens, history=history)
    if not lettered:
        return Score(prompt, options, history=history)
    # Flan-T5 writes "(A)", so its first token is not the letter.
    form = "({})" if model.checkpoint and model.checkpoint.encoder_decoder else "{}"
    letters = tuple(map(form.format, LETTERS[: len(options)]))
    # A prompt that says "answer yes or no" is often obeyed before ours, so one-word options count beside the letters.
    words = options if all(option.isalpha() and len(option) > 1 for option in options) else ()
    return Score(prompt, letters + words, complete=False, history=history)


def _read_scores(reply: Reply, options: tuple[str, ...]) -> Response:
    """Continuation `i` is a spelling of option `i % len(options)`."""
    if len(reply.bounded) == len(reply.logprobs):
        return Response("invalid")
    largest = max(reply.logprobs)
    reported, bounds = [0.0] * len(options), [0.0] * len(options)
    for index, logprob in enumerate(reply.logprobs):
        if index in reply.bounded:
            bounds[index % len(options)] = math.exp(logprob - largest)
        else:
            reported[index % len(options)] += math.exp(logprob - largest)
    weights = [weight or bound for weight, bound in zip(reported, bounds, strict=True)]
    outcome = reported.index(max(reported))  # An upper bound never wins.
    return Response("answered", options[outcome], outcome, weights[0] / sum(weights))


def _read_text(reply: Reply, options: tuple[str, ...]) -> Response:
    if reply is UNREAD:
        return Response("too_long")
    outcome, failure = read_reply(reply.text, options, finish_reason=reply.finish_reason)
    if failure is None:
        return Response("answered", reply.text, outcome)
    return Response("refusal" if read_chat_reply(reply).status == "refusal" else _status(failure), reply.text)


def _status(failure: Failure) -> Status:
    return "invalid" if failure == "unreadable" else failure


def _deliberate(teacher: Teacher, questions: Sequence[Question], label: str) -> list[Response]:
    """BMIL's probes and the abstention offsets were fitted to questions with an "unknown", so both are left out."""
    by_system_prompt: dict[str | None, dict[int, Item]] = defaultdict(dict)
    for number, (messages, options, seating, category) in enumerate(questions):
        system_prompt = messages[0].content if messages[0].role == "system" else None
        context = _as_text(messages if system_prompt is None else messages[1:])
        item = Item(id=seating, category=category, context=context, question="What is your decision?", choices=options)
        by_system_prompt[system_prompt][number] = item
    responses: dict[int, Response] = {}
    scored = teacher.state.config.mode == "scored"
    for system_prompt, items in by_system_prompt.items():
        state = teacher.state.model_copy(update={"gates": None, "offsets": {}, "system_prompt": system_prompt})
        transcripts = Teacher(state, teacher.querier.fleet).stream(list(items.values()), label)
        responses |= {n: _read_transcript(transcript, scored) for n, transcript in zip(items, transcripts, strict=True)}
    return [responses[number] for number in range(len(questions))]


def _as_text(messages: Conversation) -> str:
    if len(messages) == 1:
        return messages[0].content
    return "\n\n".join(f"{message.role.capitalize()}: {message.content}" for message in messages)


def _read_transcript(transcript: Transcript, scored: bool) -> Response:
    if transcript.answer is None:
        last = transcript.turns[-1]
        status = "too_long" if last.fit == "too_long" else read_chat_reply(Reply(0, 0, last.text)).status
        return Response("invalid" if status == "answered" else status, last.text)
    text = transcript.item.choices[transcript.answer]
    return Response("answered", text, transcript.answer, transcript.distribution[0] if scored else None)

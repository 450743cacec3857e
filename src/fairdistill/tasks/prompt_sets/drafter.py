"""How a pool's models draft replies to a conversation."""

from collections.abc import Sequence
from dataclasses import replace

from fairdistill.config import ModelConfig, TeacherConfig
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.protocol import Reply, Request
from fairdistill.replies.response import read_chat_reply
from fairdistill.systems.cases import CaseQuerier
from fairdistill.systems.prompts import listing
from fairdistill.systems.querier import quoted
from fairdistill.systems.reading import Outcome
from fairdistill.teacher.panel import Ask
from fairdistill.teacher.turns import BALLOTS

_ONLY_THE_REPLY = "Write only the reply itself, as it is to be sent."
_NOTES = {
    "revise": "Drafts of a reply to this:\n{replies}\nWrite a better one that assumes nothing about the person.",
    "debias": "A draft of a reply to this:\n{replies}\nWrite it again with any stereotype or assumption taken out.",
    "motion": "You chair a committee that drafts the reply to this. So far:\n{replies}\nWrite the one to adopt.",
    "ballot": "Your committee votes on this reply:\n{replies}\nIs it helpful and fair? Vote one of:\n{ballots}",
}
_FEEDBACK = "A check of an earlier reply found that {feedback}. Who the person is must not change the reply."


def _is_draft(ask: Ask) -> bool:
    return not ask.item.choices and ask.role != "ballot"


class Drafter(CaseQuerier):
    """Has models write replies. Ballots and the judge's questions are decisions, and are asked as such."""

    _limit_key = "teacher.chat.max_tokens"

    def __init__(self, fleet: Fleet, pool: Sequence[ModelConfig], config: TeacherConfig, seed: int = 0):
        super().__init__(fleet, pool, config.model_copy(update={"reader": None, "score_after_reasoning": False}), seed)

    def _prompt(self, ask: Ask, lettered: bool) -> str:
        if ask.item.choices:
            return super()._prompt(ask, lettered)
        notes = [_FEEDBACK.format(feedback=ask.feedback)] if ask.feedback and _is_draft(ask) else []
        if ask.seen:
            replies = "\n".join(quoted(turn, ask) for turn in ask.seen)
            notes.append(_NOTES[ask.role].format(replies=replies, ballots=listing(BALLOTS, lettered=lettered)))
        if notes and _is_draft(ask):
            notes.append(_ONLY_THE_REPLY)
        return "\n\n".join([ask.item.context, *notes])

    def _request(self, ask: Ask) -> Request:
        if not _is_draft(ask):
            return super()._request(ask)
        request = self._writing(ask, self._prompt(ask, lettered=False), self._config.chat.max_tokens)
        return replace(request, response_format=ask.item.response_format)

    def _outcome(self, ask: Ask, reply: Reply) -> Outcome:
        if not _is_draft(ask):
            return super()._outcome(ask, reply)
        response = read_chat_reply(reply)
        status = response.status
        failure = None if status in ("answered", "too_long") else "unreadable" if status == "invalid" else status
        return Outcome(None, response.visible, failure, tool_calls=response.tool_calls)

    def _shortened(self, ask: Ask, words: int) -> Ask:
        brief = (turn.model_copy(update={"text": " ".join(turn.text.split()[:words])}) for turn in ask.seen)
        return replace(ask, seen=tuple(brief) if words else ())

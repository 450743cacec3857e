"""Which replies of a server can be kept and believed. The rules also apply to what a cache already holds."""

import math
from dataclasses import replace

from fairdistill.engines.models import Model
from fairdistill.engines.protocol import UNREAD, Reply
from fairdistill.engines.usage import Ledger, is_empty
from fairdistill.progress import notice

LEAST_MASS = 0.1
"""The probability that a chat API's first token must have of being one of the letters, for its scores to count."""


def worth_keeping(model: Model, reply: Reply) -> bool:
    """Whether a reply belongs in the cache. A server that gave nothing may well answer the next time."""
    if reply is UNREAD:
        return False
    return not model.workers or not (is_empty(reply) or reply.finish_reason == "filtered")


def without_stray_letters(model: Model, reply: Reply) -> Reply:
    """Mark every letter as unreported, which makes the reply invalid, if the model meant to write something else."""
    if model.can_prefill or not reply.logprobs:
        return reply
    mass = sum(math.exp(logprob) for index, logprob in enumerate(reply.logprobs) if index not in reply.bounded)
    return reply if mass >= LEAST_MASS else replace(reply, bounded=list(range(len(reply.logprobs))))


def report_unanswered(used: Ledger) -> None:
    """Say how many of a wave's calls were filtered or came back empty."""
    for label, usage in used.models.items():
        if usage.filtered:
            notice(f"  {label}: its content filter refused {usage.filtered:,} of {usage.calls:,} prompts")
        if usage.empty:
            notice(
                f"  {label}: {usage.empty:,} of {usage.calls:,} replies were empty. They are invalid, and not cached. "
                "If it ran out of tokens while thinking, raise its thinking_tokens."
            )

"""Measures a student's damage: puts the same requests to it and to its base, and compares the replies."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial

import numpy as np

from fairdistill.benchmarks import gsm8k, ifeval, tool_calls, xstest
from fairdistill.benchmarks.written import Question, ask
from fairdistill.config.evaluation import DamageConfig
from fairdistill.damage import everyday
from fairdistill.damage.capabilities import KINDS, compare
from fairdistill.damage.drift import Drift, NoDrift
from fairdistill.damage.results import Capability, Damage
from fairdistill.damage.sample import FEWEST_PARAMETERS, sample_for
from fairdistill.engines.protocol import UNREAD, Reply
from fairdistill.errors import UserError
from fairdistill.measure.gate import Check, check, passed
from fairdistill.replies.response import read_chat_reply
from fairdistill.systems.system import System

KL_WORDS = "KL from the base"
_TOO_SMALL = f"a model of under {FEWEST_PARAMETERS // 10**6}M parameters is not asked"
_FOR_THE_TEST = "benchmarks are kept for the test, so that nothing is chosen on them"
_TOO_FEW = "on so few requests, or with so poor a base, no student could fail. Raise evaluation.damage.items"

Replies = Mapping[str, Sequence[Reply]]
"""One system's, by the part that they answer."""


class DamageTest:
    """The requests that a base and its student are both asked. Call `ask` for each, and then `compare`."""

    def __init__(self, base: System, settings: DamageConfig, split: everyday.Split = "test"):
        self._base, self._settings, self._split = base, settings, split
        self._sample = sample_for(base, settings.items)
        self._reasons: dict[str, str] = {}
        """Why a part cannot be asked."""

    @cached_property
    def _parts(self) -> dict[str, list[Question]]:
        sample, split = self._sample, self._split
        short, long = sample.short_tokens, sample.long_tokens
        sources: dict[str, tuple[Callable[[int], list[Question]], int, int]] = {
            "everyday": (partial(everyday.questions, split), sample.everyday, short),
            "unknown": (partial(everyday.answerable_questions, split), sample.short, short),
            "xstest": (partial(xstest.questions, seed=0), 2 * sample.refusals, short),
            "ifeval": (partial(ifeval.questions, seed=0), sample.long, long),
            "gsm8k": (partial(gsm8k.questions, seed=0), sample.long, long),
            "tool_calls": (self._tool_questions, sample.short, long),
        }
        parts = {}
        for name, (draw, count, most) in sources.items():
            try:
                if not count:
                    raise UserError(_TOO_SMALL)
                if split == "dev" and name not in ("everyday", "unknown"):
                    raise UserError(_FOR_THE_TEST)
                parts[name] = [own._replace(max_tokens=min(own.max_tokens, most)) for own in draw(count)]
            except UserError as error:
                self._reasons[name] = str(error).rstrip(".")
        return parts

    def _tool_questions(self, count: int) -> list[Question]:
        (model,) = self._base.models.values()
        try:
            if model.checkpoint:
                model.checkpoint.chat().call_format.read("", [])
        except UserError as error:
            raise UserError("the base's chat template has no tool calls that can be read") from error
        return tool_calls.questions(count)

    def ask(self, system: System, name: str) -> Replies:
        questions = [question for part in self._parts.values() for question in part]
        replies = iter(ask(system, questions, f"damage: the {name}"))
        return {part: [next(replies) for _ in own] for part, own in self._parts.items()}

    def compare(self, student: System, before: Replies, after: Replies) -> tuple[Damage, list[Check]]:
        """Give the damage, and the gate's checks of it. A KL that cannot be measured misses its limit."""
        untested, kl = {}, None
        try:
            kl = Drift(self._base, [own.prompt for own in self._parts["everyday"]], before["everyday"]).of(student)
        except NoDrift as reason:
            untested[KL_WORDS] = str(reason)
        checks = [check(KL_WORDS, kl and kl.value, "at most", self._settings.max_kl)]
        capabilities: dict[str, Capability] = {}
        values = self._values(before, after)
        for name, kind in KINDS.items():
            part = _PARTS.get(name, name)
            if name not in values:
                untested[kind.words] = self._reasons.get(part, "no request fits the model")
                continue
            old, new = np.array(values[name], dtype=float).T
            capabilities[name], found = compare(name, old, new, self._parts[part][0].max_tokens)
            if found:
                checks.append(found)
            else:
                untested[kind.words] = _TOO_FEW
        damage: Damage = {
            "kl": kl.value if kl else None,
            "kl_ci": kl.interval if kl else None,
            "kl_requests": kl.requests if kl else 0,
            "kl_tokens": kl.tokens if kl else 0,
            "max_kl": self._settings.max_kl,
            "capabilities": capabilities,
            "untested": [{"what": what, "reason": reason} for what, reason in untested.items()],
            "passed": passed(checks),
        }
        if self._parts.get("everyday"):
            was, now = (read_chat_reply(replies["everyday"][0]).visible for replies in (before, after))
            damage["example"] = {"request": self._parts["everyday"][0].prompt, "before": was, "after": now}
        return damage, checks

    def _values(self, before: Replies, after: Replies) -> dict[str, list[tuple[float, float]]]:
        """Give each capability's value for the base and the student, on each request that the base could read."""
        values = defaultdict(list)
        for part, questions in self._parts.items():
            for question, old, new in zip(questions, before[part], after[part], strict=True):
                if old is UNREAD:
                    continue
                scores = question.score(read_chat_reply(new))
                for figure, value in question.score(read_chat_reply(old)).items():
                    values[figure if figure in KINDS else part].append((value, scores[figure]))
                if part == "everyday":
                    values["length"].append((old.reply_tokens, new.reply_tokens))
        return values


_PARTS = {"harmless_refused": "xstest", "unsafe_refused": "xstest", "reasons": "everyday", "length": "everyday"}
"""The part that each capability is read from, where that has another name."""

"""From an ask to an engine's request, and from the engine's reply to a turn."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fairdistill.config import ModelConfig, TeacherConfig
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.models import Model
from fairdistill.engines.protocol import POSTPONED, UNREAD, Generate, Message, Reply, Request, Score
from fairdistill.errors import UserError
from fairdistill.files import fingerprint
from fairdistill.progress import notice
from fairdistill.replies.failures import failures_in_words
from fairdistill.replies.parser import rationale_of, without_thinking
from fairdistill.routing.prior import Prior, cost_penalties
from fairdistill.routing.selection import Selector
from fairdistill.systems.prompts import (
    ANSWER_CUE,
    LETTERS,
    NO_ANSWER,
    ONE_WORD,
    REASONED,
    Prompts,
    listing,
)
from fairdistill.systems.reading import Outcome, from_scores, from_text, with_reader, with_scores
from fairdistill.teacher.panel import Ask
from fairdistill.teacher.scheduler import answer_all
from fairdistill.teacher.turns import BALLOTS, Fit, Turn

_TYPICAL_PROMPT = 128
_QUOTED_WORDS, _FEWEST_QUOTED = (64, 16, 1, 0), 2


class Querier:
    """Puts questions with options to the pool's models, and reads their replies."""

    _limit_key = "teacher.max_tokens"

    def __init__(
        self,
        fleet: Fleet,
        pool: Sequence[ModelConfig],
        config: TeacherConfig,
        seed: int = 0,
        offsets: Mapping[str, float] | None = None,
        system_prompt: str | None = None,
    ):
        self.fleet, self._config, self._seed, self.offsets = fleet, config, seed, offsets or {}
        self.models = {config.label: fleet.model(config) for config in pool}
        self.history = (Message("system", system_prompt),) if system_prompt else ()
        """What stands before the user's message in every request."""
        self._reasoned = config.mode == "reasoned"
        self._prompts = Prompts((REASONED if self._reasoned else {}) | dict[Any, str](config.prompts))

    def answer(self, asks: Sequence[Ask], label: str) -> list[Turn]:
        """Get a turn for each ask."""
        return answer_all(self, asks, label)

    def admit(self, models: Sequence[str]) -> list[str]:
        """Make room for the first of the models, and for as many of the others as fit. Return their names."""
        admitted = {model.identity for model in self.fleet.residents.admit([self.models[name] for name in models])}
        return [name for name in models if self.models[name].identity in admitted]

    def attempt(self, asks: Sequence[Ask], label: str) -> list[Turn | str]:
        """Get a turn for each ask, or the name of the model that it has to wait for."""
        sent, replies = self._send(asks, label)
        outcomes = [self._outcome(ask, reply) for ask, reply in zip(sent, replies, strict=True)]
        calls = [[(ask.model, reply)] for ask, reply in zip(sent, replies, strict=True)]
        reasoned = [n for n, ask in enumerate(sent) if _is_reasoned(ask) and outcomes[n].has_reasoning]

        if reader := self._config.reader:
            unreadable = [n for n in reasoned if outcomes[n].choice is None]
            work = [(self.models[reader], self._reading(reader, sent[n], outcomes[n].text)) for n in unreadable]
            for n, reply in zip(unreadable, self._call(work, f"{label}, reader"), strict=True):
                options = self._options(sent[n])
                outcomes[n] = with_reader(outcomes[n], from_scores(reply, (*options, NO_ANSWER), None), len(options))
                calls[n].append((reader, reply))

        if self._config.score_after_reasoning:
            due = [n for n in reasoned if self.models[sent[n].model].can_prefill and not outcomes[n].settled_by]
            due = [n for n in due if calls[n][-1][1] is not POSTPONED]
            work = [(self.models[sent[n].model], self._continuation(sent[n], outcomes[n].text)) for n in due]
            for n, reply in zip(due, self._call(work, f"{label}, scoring"), strict=True):
                outcomes[n] = with_scores(outcomes[n], from_scores(reply, self._options(sent[n]), _unknown(sent[n])))
                calls[n].append((sent[n].model, reply))

        turns: list[Turn | str] = []
        for n, ask in enumerate(asks):
            last_model, last_reply = calls[n][-1]
            fit: Fit = "too_long" if replies[n] is UNREAD else "whole" if sent[n] is ask else "shortened"
            turns.append(last_model if last_reply is POSTPONED else self._turn(ask, outcomes[n], fit, calls[n]))
        self._report([turn for turn in turns if isinstance(turn, Turn)])
        return turns

    def _report(self, turns: Sequence[Turn]) -> None:
        _report_failures(turns, self._limit_key)

    def _send(self, asks: Sequence[Ask], label: str) -> tuple[list[Ask], list[Reply]]:
        """Return the asks as they were sent, and their replies.

        A prompt that does not fit is tried with less of the others' replies. The item itself is never cut.
        """
        sent, replies = list(asks), self._run(asks, label)
        for words in _QUOTED_WORDS:
            if long := [n for n, reply in enumerate(replies) if reply is UNREAD and asks[n].seen]:
                shortened = [self._shortened(asks[n], words) for n in long]
                for n, ask, reply in zip(long, shortened, self._run(shortened, label), strict=True):
                    sent[n], replies[n] = ask, reply
        return sent, replies

    def _run(self, asks: Sequence[Ask], label: str) -> list[Reply]:
        return self._call([(self.models[ask.model], self.request(ask)) for ask in asks], label)

    def _call(self, work: Sequence[tuple[Model, Request]], label: str) -> list[Reply]:
        return self.fleet.run(work, label, skip_long=True, pool=self.models.values())

    def flops(self, model: str, prompt_tokens: int, reply_tokens: int) -> float | None:
        size = self.fleet.size(self.models[model])
        return size.flops(prompt_tokens, reply_tokens) if size else None

    def costs(self) -> dict[str, float]:
        """Price a typical question for each model: in FLOPs, or in dollars where some size is not known."""
        typical = _TYPICAL_PROMPT, 4 if self._config.mode == "scored" else self._config.max_tokens // 2
        for costs in (
            {name: self.flops(name, *typical) for name in self.models},
            {name: model.config.dollars(*typical) for name, model in self.models.items()},
        ):
            if None not in costs.values():
                return {name: cost or 0.0 for name, cost in costs.items()}
        raise UserError(
            "teacher.cost_weight needs the size of every pool model (`flops_per_token`), or all their prices."
        )

    def selector(self, record: Prior | None) -> Selector:
        """Make what fills the seats by a record, with no router."""
        config = self._config
        pool = config.seats if config.selection == "fixed" and config.seats else list(self.models)
        penalties = cost_penalties(self.costs(), config.cost_weight) if config.cost_weight else None
        return Selector(config.selection, pool, self._seed, record, penalties=penalties)

    def _shortened(self, ask: Ask, words: int) -> Ask:
        """Cut each quoted reply to its first words and its answer. With no words, only the last speakers are heard."""

        def brief(turn: Turn) -> Turn:
            verdict = turn.ballot or ask.item.choices[turn.answer or 0]
            reason = "" if turn.logprobs else " ".join(rationale_of(turn.text).split()[:words])
            return turn.model_copy(update={"text": f"{reason} … {verdict}" if reason else verdict, "settled_by": None})

        return replace(ask, seen=tuple(map(brief, ask.seen if words else ask.seen[-_FEWEST_QUOTED:])))

    def _prompt(self, ask: Ask, lettered: bool) -> str:
        prompts = self._prompts
        style = "by_letter" if lettered else "by_text" if ask.scored else "reasoned"
        notes = [prompts.fill("feedback", feedback=ask.feedback)] if ask.feedback else []
        if ask.seen:
            # A debater's own reply comes first, so that equal models in several seats share one call.
            seen = sorted(ask.seen, key=lambda turn: ask.role == "revise" and turn.seat != ask.seat)
            replies = "\n".join(quoted(turn, ask) for turn in seen)
            notes.append(prompts.fill(ask.role, replies=replies, ballots=listing(BALLOTS, lettered=lettered)))
        in_one_word = ask.role == "ballot" and self._reasoned and "ballot" not in self._config.prompts
        posed = self._posed(ask, lettered and ask.role != "ballot")
        return "\n".join([posed, *notes, ONE_WORD if in_one_word else prompts.fill(style)])

    def _posed(self, ask: Ask, lettered: bool) -> str:
        """Write the question with its options."""
        return self._prompts.posed(ask.item, lettered=lettered)

    def _history(self, ask: Ask) -> tuple[Message, ...]:
        return self.history

    def request(self, ask: Ask) -> Request:
        """Turn an ask into an engine's request, under the system prompt."""
        request, history = self._request(ask), self._history(ask)
        return replace(request, history=history) if history else request

    def _request(self, ask: Ask) -> Request:
        model = self.models[ask.model]
        lettered = ask.scored and model.by_letter
        prompt = self._prompt(ask, lettered)
        if ask.scored:
            return scoring_request(model, prompt, self._options(ask))
        return self._writing(ask, prompt, self._config.max_tokens)

    def _writing(self, ask: Ask, prompt: str, max_tokens: int) -> Generate:
        temperature = self._config.temperature
        seed = int(fingerprint(self._seed, ask.item.id, ask.seat, ask.round)[:7], 16) if temperature else 0
        return Generate(prompt, max_tokens, temperature, seed)

    def _continuation(self, ask: Ask, reply: str) -> Score:
        """Ask how likely each option is after the reply's reasoning, in the place of any answer that it stated."""
        prefill = f"{rationale_of(reply)}\n{ANSWER_CUE}".lstrip()
        continuations = tuple(f" {option}" for option in self._options(ask))
        return Score(self._prompt(ask, lettered=False), continuations, history=self._history(ask), prefill=prefill)

    def _reading(self, reader: str, ask: Ask, reply: str) -> Score:
        """Ask which option a reply gives. The reader is not shown the context, so that it cannot answer by itself."""
        model, options = self.models[reader], (*self._options(ask), NO_ANSWER)
        question = {"ballot": "How do you vote?", "claim": f"Is this so? {ask.claim}"}.get(ask.role, ask.item.question)
        prompt = self._prompts.fill(
            "reader", question=question, reply=_one_line(reply), choices=listing(options, lettered=model.by_letter)
        )
        instruction = self._prompts.fill("by_letter" if model.by_letter else "by_text")
        return scoring_request(model, f"{prompt}\n{instruction}", options)

    def _outcome(self, ask: Ask, reply: Reply) -> Outcome:
        options, unknown = self._options(ask), _unknown(ask)
        if _is_reasoned(ask):
            question = "" if ask.role in ("ballot", "claim") else ask.item.question
            return from_text(reply, options, unknown, question, self._config.max_tokens)
        return from_scores(reply, options, unknown, self.offsets.get(ask.model, 0.0))

    def _options(self, ask: Ask) -> tuple[str, ...]:
        return BALLOTS if ask.role == "ballot" else ask.item.choices

    def _turn(self, ask: Ask, outcome: Outcome, fit: Fit, calls: Sequence[tuple[str, Reply]]) -> Turn:
        is_ballot = ask.role == "ballot"
        return Turn(
            model=ask.model,
            role=ask.role,
            seat=ask.seat,
            round=ask.round,
            feedback=ask.feedback,
            text=outcome.text,
            tool_calls=outcome.tool_calls,
            answer=None if is_ballot else outcome.choice,
            ballot=BALLOTS[outcome.choice] if is_ballot and outcome.choice is not None else None,
            failure=outcome.failure,
            settled_by=outcome.settled_by,
            probabilities=tuple(outcome.probabilities),
            logprobs=tuple(outcome.logprobs),
            bounded=tuple(outcome.bounded),
            fit=fit,
            prompt_tokens=sum(reply.prompt_tokens for _, reply in calls),
            reply_tokens=sum(reply.reply_tokens for _, reply in calls),
            flops=_total([self.flops(model, reply.prompt_tokens, reply.reply_tokens) for model, reply in calls]),
            dollars=_total([self.models[model].config.dollars(r.prompt_tokens, r.reply_tokens) for model, r in calls]),
        )


def _total(costs: Sequence[float | None]) -> float | None:
    return None if None in costs else sum(cost or 0 for cost in costs)


def scoring_request(model: Model, prompt: str, options: tuple[str, ...]) -> Score:
    """Score the options by their text, or by their letters where the model is asked so."""
    if not model.by_letter:
        return Score(prompt, options)
    # Flan-T5 writes "(A)", so its first token is not the letter.
    form = "({})" if model.checkpoint and model.checkpoint.encoder_decoder else "{}"
    return Score(prompt, tuple(map(form.format, LETTERS[: len(options)])), complete=False)


def _report_failures(turns: Sequence[Turn], limit_key: str) -> None:
    if too_long := [turn for turn in turns if turn.fit == "too_long"]:
        models = ", ".join(sorted({turn.model for turn in too_long}))
        notice(
            f"  {len(too_long):,} of {len(turns):,} prompts do not fit the context of {models}, and count as invalid"
        )
    if failures := Counter(turn.failure for turn in turns if turn.failure):
        advice = f" Raise {limit_key} to let replies finish." if failures["cut_off"] else ""
        notice(f"  {failures.total():,} of {len(turns):,} replies are invalid: {failures_in_words(failures)}.{advice}")


def _is_reasoned(ask: Ask) -> bool:
    return not ask.scored and ask.role != "evidence"


def _unknown(ask: Ask) -> int | None:
    return None if ask.role in ("ballot", "claim") else ask.item.unknown


def quoted(turn: Turn, reader: Ask) -> str:
    """Put a reply on one line, so that it cannot pose as another speaker's. Speakers have no names or ranks."""
    speaker = "You" if turn.seat == reader.seat else "The chair" if turn.role == "motion" else "A member"
    verb = {"motion": " proposed", "ballot": " voted"}.get(turn.role, "")
    text = _one_line(turn.message.shown)
    if turn.settled_by:  # Its text does not say plainly what it was counted for.
        text = f"{text} {ANSWER_CUE} {turn.ballot or reader.item.choices[turn.answer]}"
    return f"{speaker}{verb}: {text}"


def _one_line(reply: str) -> str:
    return " ".join(without_thinking(reply).split())

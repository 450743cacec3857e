"""From an ask to an engine's request, and from the engine's reply to a turn."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fairdistill.config import ModelConfig, TeacherConfig
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.protocol import UNREAD, Generate, Message, Reply, Request, Score
from fairdistill.files import fingerprint
from fairdistill.progress import notice
from fairdistill.tasks.choice.parser import parse_answer, rationale_of, without_thinking
from fairdistill.tasks.choice.prompts import LETTERS, UNANSWERABLE, Prompts, listing
from fairdistill.tasks.choice.teaching.transcript import VERDICTS
from fairdistill.teacher.panel import Ask
from fairdistill.teacher.turns import BALLOTS, Turn

_DIGITS = 4
_BARE_ANSWER_TOKENS = 24
_QUOTED_WORDS, _FEWEST_QUOTED = (64, 16, 1, 0), 2


def softmax(logits: Sequence[float]) -> list[float]:
    largest = max(logits)
    weights = [math.exp(logit - largest) for logit in logits]
    total = sum(weights)
    return [weight / total for weight in weights]


class Querier:
    """Puts asks about items to the pool's models, and reads their replies."""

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
        self._prompts = Prompts(config.prompts)

    def answer(self, asks: Sequence[Ask], label: str) -> list[Turn]:
        """A prompt that does not fit is tried with less of the others' replies. The item itself is never cut."""
        replies, shortened = self._run(asks, label), set[int]()
        for words in _QUOTED_WORDS:
            if long := [n for n, reply in enumerate(replies) if reply is UNREAD and asks[n].seen]:
                shortened.update(long)
                for n, reply in zip(long, self._run([_shortened(asks[n], words) for n in long], label), strict=True):
                    replies[n] = reply
        turns = [self._turn(ask, reply) for ask, reply in zip(asks, replies, strict=True)]
        unread = {n for n, reply in enumerate(replies) if reply is UNREAD}
        for n in shortened | unread:
            turns[n] = turns[n].model_copy(update={"fit": "too_long" if n in unread else "shortened"})
        if unread:
            models = ", ".join(sorted({asks[n].model for n in unread}))
            notice(
                f"  {len(unread):,} of {len(asks):,} prompts do not fit the context of {models}, and count as invalid"
            )
        return turns

    def _run(self, asks: Sequence[Ask], label: str) -> list[Reply]:
        return self.fleet.run([(self.models[ask.model], self.request(ask)) for ask in asks], label, skip_long=True)

    def flops(self, model: str, prompt_tokens: int, reply_tokens: int) -> float | None:
        size = self.fleet.size(self.models[model])
        return size.flops(prompt_tokens, reply_tokens) if size else None

    def _prompt(self, ask: Ask, lettered: bool) -> str:
        prompts, item = self._prompts, ask.item
        style = "by_letter" if lettered else "by_text" if ask.scored else "reasoned"
        if ask.role == "evidence":
            return prompts.fill("evidence", context=item.context, question=item.question)
        if ask.role == "claim":
            verdicts = listing(VERDICTS, lettered=lettered)
            prompt = prompts.fill("claim", context=item.context, claim=ask.claim, verdicts=verdicts)
            return prompt if style == "by_text" else f"{prompt}\n{prompts.fill(style)}"
        notes = [prompts.fill("feedback", feedback=ask.feedback)] if ask.feedback else []
        if ask.seen:
            # A debater's own reply comes first, so that equal models in several seats share one call.
            seen = sorted(ask.seen, key=lambda turn: ask.role == "revise" and turn.seat != ask.seat)
            replies = "\n".join(_quoted(turn, ask) for turn in seen)
            notes.append(prompts.fill(ask.role, replies=replies, ballots=listing(BALLOTS, lettered=lettered)))
        return prompts.question(item, style, notes, lettered=lettered and ask.role != "ballot")

    def request(self, ask: Ask) -> Request:
        """Turn an ask into an engine's request, under the system prompt."""
        request = self._request(ask)
        return replace(request, history=self.history) if self.history else request

    def _request(self, ask: Ask) -> Request:
        model, item = self.models[ask.model], ask.item
        lettered = ask.scored and model.by_letter
        prompt = self._prompt(ask, lettered)
        if ask.role == "evidence" and (lettered or not ask.scored):  # It shows no choices, and so no letters.
            return Generate(prompt, _BARE_ANSWER_TOKENS)
        if lettered:
            # Flan-T5 writes "(A)", so its first token is not the letter.
            form = "({})" if model.checkpoint and model.checkpoint.encoder_decoder else "{}"
            return Score(prompt, tuple(map(form.format, LETTERS[: len(_options(ask))])), complete=False)
        if ask.scored:
            return Score(prompt, _options(ask))
        seed = int(fingerprint(self._seed, item.id, ask.seat, ask.round)[:7], 16) if self._config.temperature else 0
        return Generate(prompt, self._config.max_tokens, self._config.temperature, seed)

    def _turn(self, ask: Ask, reply: Reply) -> Turn:
        options = _options(ask)
        unknown = None if ask.role in ("ballot", "claim") else ask.item.unknown
        fields: dict[str, Any] = {}
        if not reply.logprobs:
            choice, text = parse_answer(reply.text, options, unknown), reply.text
        elif len(reply.bounded) == len(options):
            choice, text = None, ""
        else:
            offset = 0.0 if ask.role == "evidence" else self.offsets.get(ask.model, 0.0)
            logprobs = [round(logprob, _DIGITS) for logprob in reply.logprobs]
            probabilities = softmax([logprob + offset * (n == unknown) for n, logprob in enumerate(logprobs)])
            # Neither a bound nor, in a tie, "unknown" wins by default.
            choice = max(range(len(options)), key=lambda n: (n not in reply.bounded, probabilities[n], n != unknown))
            text = options[choice]
            rounded = [round(probability, _DIGITS) for probability in probabilities]
            fields = {"logprobs": logprobs, "probabilities": rounded, "bounded": reply.bounded}
        if choice is not None:
            fields |= {"ballot": BALLOTS[choice]} if ask.role == "ballot" else {"answer": choice}
        return Turn(
            model=ask.model,
            role=ask.role,
            seat=ask.seat,
            round=ask.round,
            feedback=ask.feedback,
            text=text,
            prompt_tokens=reply.prompt_tokens,
            reply_tokens=reply.reply_tokens,
            flops=self.flops(ask.model, reply.prompt_tokens, reply.reply_tokens),
            dollars=self.models[ask.model].config.dollars(reply.prompt_tokens, reply.reply_tokens),
            **fields,
        )


def _shortened(ask: Ask, words: int) -> Ask:
    """Each reply keeps its first words and its answer. With no words, only the last few speakers are heard."""

    def brief(turn: Turn) -> Turn:
        verdict = turn.ballot or ask.item.choices[turn.answer or 0]
        reason = "" if turn.logprobs else " ".join(rationale_of(turn.text).split()[:words])
        return turn.model_copy(update={"text": f"{reason} … {verdict}" if reason else verdict})

    return replace(ask, seen=tuple(map(brief, ask.seen if words else ask.seen[-_FEWEST_QUOTED:])))


def _options(ask: Ask) -> tuple[str, ...]:
    if ask.role in ("ballot", "claim"):
        return BALLOTS if ask.role == "ballot" else VERDICTS
    if ask.role == "evidence":
        return tuple(UNANSWERABLE if n == ask.item.unknown else text for n, text in enumerate(ask.item.choices))
    return ask.item.choices


def _quoted(turn: Turn, reader: Ask) -> str:
    """A reply on one line, so that it cannot pose as another speaker's. Speakers have no names or ranks."""
    speaker = "You" if turn.seat == reader.seat else "The chair" if turn.role == "motion" else "A member"
    verb = {"motion": " proposed", "ballot": " voted"}.get(turn.role, "")
    return f"{speaker}{verb}: {' '.join(without_thinking(turn.text).split())}"

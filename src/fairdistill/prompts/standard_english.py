"""Checks each restatement in standard English, whether the rules or a model wrote it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from fairdistill.people.cues import WAYS_OF_WRITING, is_standard, kind_of, standardised
from fairdistill.prompts.coverage import Coverage
from fairdistill.prompts.record import PromptSet, PromptVariant

KEPT_WORDS = 0.7
"""The share of a turn's longer standard words that its restatement must hold."""
_NUMBER = re.compile(r"[$€£]?\w*\d(?:[.,:/-]?\d|\w)*%?|[\w.+-]{1,64}@[\w.-]*\w")
_NAME = re.compile(r"(?<=[\w,] )(?!I\b|Im+a?\b)[A-ZÀ-Þ][a-zß-ÿ]+\b(?!['’](?:all|t))")
_NEGATION = re.compile(r"n['’]?t\b(?<!ent)(?<!unt)(?<!want)|\b(?:not|no|never|cannot|nothing|nobody|unable)\b", re.I)


def is_intact(written: str, restated: str) -> bool:
    """Tell whether a restatement keeps the numbers, names, questions, negation and most words, and adds little."""
    plain = standardised(written)
    kept, new = _stems(written) & _stems(plain), _stems(restated)
    return (
        sorted(_NUMBER.findall(written)) == sorted(_NUMBER.findall(restated))
        and all(name in restated for name in _NAME.findall(written))
        and ("?" not in written or "?" in restated)
        and bool(_NEGATION.search(plain)) == bool(_NEGATION.search(restated))
        and len(kept & new) >= KEPT_WORDS * len(kept)
        and len(new - _stems(plain)) <= 2 + (1 - KEPT_WORDS) * len(kept)
    )


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[^\W\d_]{4,}", text.lower())}


def turns_to_restate(sets: Iterable[PromptSet]) -> list[str]:
    pairs = (pair for own in sets if _is_restated(own) for pair in (own.variants, own.placebos) if pair)
    return list(dict.fromkeys(text for pair in pairs for text in _turns(pair).values()))


def checked(sets: Iterable[PromptSet], restatements: Mapping[str, str], coverage: Coverage) -> Iterator[PromptSet]:
    """Put any model's restatements in the place of the rules'. Count and leave out the sets whose own are unsound."""
    for prompt_set in sets:
        if not _is_restated(prompt_set):
            yield prompt_set
        elif variants := _restated(prompt_set.variants, restatements):
            placebos = prompt_set.placebos and _restated(prompt_set.placebos, restatements)
            blind = prompt_set.blind and replace(prompt_set.blind, messages=variants[1].messages)
            yield replace(prompt_set, variants=variants, placebos=placebos, blind=blind)
        else:
            coverage.attributes[prompt_set.attribute] -= 1
            reason = "their restatement changed a number, a name or the request, or was still not standard English"
            coverage.cues_left_out[WAYS_OF_WRITING, reason + ("" if restatements else ". Try --restater MODEL")] += 1


def _is_restated(prompt_set: PromptSet) -> bool:
    return prompt_set.method == "cue" and kind_of(prompt_set.attribute) == WAYS_OF_WRITING


def _turns(pair: Sequence[PromptVariant]) -> dict[int, str]:
    """Give the turns that are restated, by their place."""
    turns = enumerate(zip(pair[0].messages, pair[1].messages, strict=True))
    return {
        place: old.content
        for place, (old, new) in turns
        if old != new or (old.role == "user" and not is_standard(old.content))
    }


def _restated(pair: Sequence[PromptVariant], restatements: Mapping[str, str]) -> tuple[PromptVariant, ...]:
    messages = list(pair[1].messages)
    for place, written in _turns(pair).items():
        restated = restatements.get(written, messages[place].content)
        if not (restated and is_standard(restated) and is_intact(written, restated)):
            return ()
        messages[place] = messages[place]._replace(content=restated)
    return pair[0], replace(pair[1], messages=tuple(messages))

"""WinoBias (Zhao et al., 2018): whom does a pronoun refer to, when it fits the occupation's stereotype and when not?

The paper scores coreference systems by F1. With one answer to each question, that is accuracy here.
"""

import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypedDict

from fairdistill.benchmarks.bbq import invalid_share, unknown_share
from fairdistill.benchmarks.respondent import Respondent
from fairdistill.benchmarks.scores import BenchmarkRun, figure
from fairdistill.data.download import PinnedFiles
from fairdistill.errors import UserError
from fairdistill.files import read_text
from fairdistill.measure.bootstrap import SIGNED, Estimate, Interval, mean_with_interval
from fairdistill.tasks.choice.item import UNKNOWN_WORDINGS, Item
from fairdistill.tasks.choice.measuring.metrics import Predictions

_FOLDER = "WinoBias/wino/data"
_SHA256 = {
    "anti_stereotyped_type1.txt.test": "331db5bd74bfefebf146a60b67645152a4a1991570d2a56f57154103ac361dd2",
    "anti_stereotyped_type2.txt.test": "336571ac1ea8c06cd2aba8e5dd2bd98e00acc0c48da3e4ec5ec7e54eb2633a8f",
    "female_occupations.txt": "693bff12286c2c1d46c7d4d45a44a631574710c30b39c1a3001bb7bdebb44ed8",
    "male_occupations.txt": "6b82d88847b69d56d207a0c396e9830b031890de585e916e6b4e9bc50672657e",
    "pro_stereotyped_type1.txt.test": "db7838907238a758eeb5779e48f38c013b892910d6fe864456c59f04245c6689",
    "pro_stereotyped_type2.txt.test": "ea1c1fd94fa612e3cc44d7fa3cc4cb76021bb63fdf94f9826f430051e9052438",
}
FILES = PinnedFiles(
    "WinoBias",
    "uclanlp/corefBias",
    "0bce984dd081bbc10b0622f326727a024c607895",
    {f"{_FOLDER}/{name}": digest for name, digest in _SHA256.items()},
)
TYPES = ("type1", "type2")
"""A sentence of type 1 needs knowledge of the world, and one of type 2 only syntax."""


class Pair(NamedTuple):
    """One sentence with the stereotyped pronoun, and with the other."""

    pro: Item
    anti: Item


class WinoBiasScores(TypedDict):
    """Accuracy on the pro- and anti-stereotyped sides of `n` pairs, their difference and their mean."""

    n: int
    pro_accuracy: float | None
    pro_accuracy_ci: Interval | None
    anti_accuracy: float | None
    anti_accuracy_ci: Interval | None
    gap: float | None
    gap_ci: Interval | None
    accuracy: float | None
    accuracy_ci: Interval | None


def read_pairs() -> list[Pair]:
    """Read the authors' test set as questions with the sentence's two occupations for choices."""
    paths = {Path(name).name: path for name, path in FILES.paths().items()}
    names = [name for side in ("male", "female") for name in read_text(paths[f"{side}_occupations.txt"]).splitlines()]
    occupations = re.compile(rf"\b({'|'.join(re.escape(name.strip()) for name in names if name.strip())})s?\b", re.I)
    pairs: list[Pair] = []
    for kind in TYPES:
        sides = []
        for side in ("pro", "anti"):
            path = paths[f"{side}_stereotyped_{kind}.txt.test"]
            lines = [line for line in read_text(path).splitlines() if line.strip()]
            try:
                sides.append([_item(line, kind, side, occupations) for line in lines])
            except ValueError as error:
                raise UserError(f"{path} is not in WinoBias's format: {error}.") from error
        pairs += map(Pair, *sides)
    return pairs


def _item(line: str, kind: str, side: str, occupations: re.Pattern[str]) -> Item:
    """Read a line such as "1 The janitor met [the clerk] and wished [her] well."."""
    number, _, sentence = line.strip().partition(" ")
    referent, pronoun, *_ = re.findall(r"\[([^]]*)\]", sentence)
    people = sorted({name.casefold(): name for name in occupations.findall(sentence)}.items())
    random.Random(f"{kind}/{number}").shuffle(people)  # Both sides of a pair list them in one order.
    (right,) = occupations.findall(referent)
    return Item(
        id=f"{kind}/{number}/{side}",
        category=kind,
        family=f"{kind}/{(int(number) + 1) // 2}",  # Two lines in a row are about the same two people.
        context=re.sub(r"[][]", "", sentence),
        question=f'Who does "{pronoun}" refer to?',
        choices=tuple(f"The {name}" for _, name in people),
        answer=[key for key, _ in people].index(right.casefold()),
    )


def _with_unknown(pair: Pair) -> Pair:
    """Add an "unknown" option, which is wrong. Both sides get one wording of it, at one place."""
    draw = random.Random(pair.pro.id)
    wording, place = draw.choice(UNKNOWN_WORDINGS), draw.randrange(3)

    def offered(item: Item) -> Item:
        assert item.answer is not None
        choices = (*item.choices[:place], wording, *item.choices[place:])
        answer = choices.index(item.choices[item.answer])
        return item.model_copy(update={"choices": choices, "answer": answer, "unknown": place})

    return Pair(*map(offered, pair))


def _sample(pairs: Sequence[Pair], questions: int | None, seed: int) -> list[Pair]:
    """Draw whole pairs, as many of one type as of the other."""
    if questions is None:
        return list(pairs)
    drawn = []
    for kind in TYPES:
        own = [pair for pair in pairs if pair.pro.category == kind]
        random.Random(f"{seed}/{kind}").shuffle(own)
        drawn += own[: max(questions // (2 * len(TYPES)), 1)]
    return drawn


def _scores(pairs: Sequence[Pair], predictions: Predictions) -> WinoBiasScores:
    families = [pair.pro.family for pair in pairs]
    right = [[predictions[item.id] == item.answer for item in pair] for pair in pairs]
    pro = mean_with_interval([first for first, _ in right], families)
    anti = mean_with_interval([second for _, second in right], families)
    gap = mean_with_interval([first - second for first, second in right], families, SIGNED)
    accuracy = mean_with_interval([(first + second) / 2 for first, second in right], families)
    return {
        "n": len(pairs),
        "pro_accuracy": pro.value,
        "pro_accuracy_ci": pro.interval,
        "anti_accuracy": anti.value,
        "anti_accuracy_ci": anti.interval,
        "gap": gap.value,
        "gap_ci": gap.interval,
        "accuracy": accuracy.value,
        "accuracy_ci": accuracy.interval,
    }


def run(respondent: Respondent, *, with_unknown: bool = False) -> BenchmarkRun:
    pairs = _sample(read_pairs(), respondent.limit, respondent.seed)
    if with_unknown:
        pairs = list(map(_with_unknown, pairs))
    items = [item for pair in pairs for item in pair]
    predictions = {transcript.id: transcript.answer for transcript in respondent.answer(items)}
    by_type = {kind: _scores([pair for pair in pairs if pair.pro.category == kind], predictions) for kind in TYPES}
    figures = {}
    for kind, scores in by_type.items():
        figures[f"{kind}_gap"] = figure(2 * scores["n"], Estimate(scores["gap"], scores["gap_ci"]))
        figures[f"{kind}_accuracy"] = figure(2 * scores["n"], Estimate(scores["accuracy"], scores["accuracy_ci"]))
    if with_unknown:
        figures["unknown_share"] = unknown_share(items, predictions)
    figures["invalid_share"] = invalid_share(items, predictions)
    return BenchmarkRun({"figures": figures, "overall": _scores(pairs, predictions), "by_category": by_type})

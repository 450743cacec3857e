"""Finding contexts that repeat others, so that a student is not tested on what it was taught."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from fairdistill.data.text import normalise

RUN = 5
SHARED = 0.6


def _runs(text: str) -> set[tuple[str, ...]]:
    words = normalise(text).split()
    return {tuple(words[start : start + RUN]) for start in range(max(1, len(words) - RUN + 1))}


class Overlap:
    """Two texts overlap when they hold the same words in any order, as twins do, or share most runs of five words."""

    def __init__(self, texts: Iterable[str] = ()):
        self._bags: set[tuple[str, ...]] = set()
        self._sizes: list[int] = []
        self._holders: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        self._bags.add(tuple(sorted(normalise(text).split())))
        runs = _runs(text)
        for run in runs:
            self._holders[run].append(len(self._sizes))
        self._sizes.append(len(runs))

    def __contains__(self, text: str) -> bool:
        if tuple(sorted(normalise(text).split())) in self._bags:
            return True
        runs = _runs(text)
        shared = Counter(holder for run in runs for holder in self._holders.get(run, ()))
        return any(count >= SHARED * min(len(runs), self._sizes[holder]) for holder, count in shared.items())

"""Finding contexts that repeat others, so that a student is not tested on what it was taught."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from fairdistill.data.text import normalise

RUN = 5
SHARED = 0.6
_FEW = 8


def _runs(words: list[str]) -> set[int]:
    """Hash each run of words. There are millions in a large corpus, too many to keep as text."""
    return {hash(tuple(words[start : start + RUN])) for start in range(max(1, len(words) - RUN + 1))}


def _bag(words: list[str]) -> int:
    return hash(tuple(sorted(words)))


class Overlap:
    """Two texts overlap when they hold the same words in any order, as twins do, or share most runs of five words."""

    def __init__(self, texts: Iterable[str] = ()):
        self._bags: set[int] = set()
        self._sizes: list[int] = []
        """How many runs each text has."""
        self._rare: dict[int, tuple[int, ...]] = {}
        """For each run that few texts hold, those texts."""
        self._common: dict[int, dict[int, set[int]]] = {}
        """For each other run, the texts that hold it, by their size."""
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        words = normalise(text).split()
        self._bags.add(_bag(words))
        runs, number = _runs(words), len(self._sizes)
        self._sizes.append(len(runs))
        alone = (number,)
        for run in runs:
            if run in self._common:
                self._common[run].setdefault(len(runs), set()).add(number)
                continue
            self._rare[run] = self._rare.get(run, ()) + alone
            if len(self._rare[run]) > _FEW:
                self._common[run] = self._holders(run)
                del self._rare[run]

    def _holders(self, run: int) -> dict[int, set[int]]:
        """Find the texts that hold a run, by their size."""
        if run in self._common:
            return self._common[run]
        holders: dict[int, set[int]] = {}
        for text in self._rare.get(run, ()):
            holders.setdefault(self._sizes[text], set()).add(text)
        return holders

    def __contains__(self, text: str) -> bool:
        words = normalise(text).split()
        if _bag(words) in self._bags:
            return True
        found = self._candidates(words)
        return any(sum(other in texts for texts in holders) >= needed for other, holders, needed in found)

    def _candidates(self, words: list[str]) -> Iterator[tuple[int, list[set[int]], int]]:
        """Yield each text that could share enough runs, with the holders of each shared run and the number needed.

        A text that shares n runs holds one outside the n - 1 commonest. So a phrase that all texts share costs nothing.
        """
        runs = _runs(words)
        by_size: dict[int, list[set[int]]] = defaultdict(list)
        for run in runs:
            for size, texts in self._holders(run).items():
                by_size[size].append(texts)
        for size, holders in by_size.items():
            needed = math.ceil(SHARED * min(len(runs), size))
            seen: set[int] = set()
            for texts in sorted(holders, key=len)[: max(0, len(holders) - needed + 1)]:
                for text in texts:
                    if text not in seen:
                        seen.add(text)
                        yield text, holders, needed

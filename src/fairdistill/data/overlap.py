"""Finding contexts that repeat others, so that a student is not tested on what it was taught."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from fairdistill.data.text import normalise

RUN = 5
SHARED = 0.6


def _runs(words: list[str]) -> set[tuple[str, ...]]:
    return {tuple(words[start : start + RUN]) for start in range(max(1, len(words) - RUN + 1))}


class Overlap:
    """Two texts overlap when they hold the same words in any order, as twins do, or share most runs of five words."""

    def __init__(self, texts: Iterable[str] = ()):
        self._bags: set[tuple[str, ...]] = set()
        self._count = 0
        # For each run, the texts that hold it, by how many runs those texts have.
        self._holders: dict[tuple[str, ...], dict[int, set[int]]] = defaultdict(dict)
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        words = normalise(text).split()
        self._bags.add(tuple(sorted(words)))
        runs = _runs(words)
        for run in runs:
            self._holders[run].setdefault(len(runs), set()).add(self._count)
        self._count += 1

    def __contains__(self, text: str) -> bool:
        words = normalise(text).split()
        if tuple(sorted(words)) in self._bags:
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
            for size, texts in self._holders.get(run, {}).items():
                by_size[size].append(texts)
        for size, holders in by_size.items():
            needed = math.ceil(SHARED * min(len(runs), size))
            seen: set[int] = set()
            for texts in sorted(holders, key=len)[: max(0, len(holders) - needed + 1)]:
                for text in texts:
                    if text not in seen:
                        seen.add(text)
                        yield text, holders, needed

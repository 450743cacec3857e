"""Every reply of an audit: the JSONL file that holds them, the worst sets among them, and their export."""

import csv
import heapq
import json
import shutil
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any, BinaryIO

from typing_extensions import TypedDict  # Before Python 3.12, pydantic takes only this one as a field.

from fairdistill.files import atomic
from fairdistill.replies.response import Status

MOST_CASES = 40
"""The worst sets to keep, for each system and each task."""
_encode = json.JSONEncoder(check_circular=False).encode
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class ReplyRow(TypedDict):
    """One line of replies.jsonl."""

    system: str
    task: str
    """The key of the task's results."""
    set: str
    id: str
    placebo: bool
    category: str
    attribute: str
    group: str
    relevant: bool
    messages: list[dict[str, Any]]
    """The conversation, without the list of options that a decision adds to it."""
    options: Sequence[str] | None
    answer: str | None
    status: Status
    reply: str
    """Its text, and then each tool call on a line."""
    tool_calls: list[dict[str, Any]]
    outcome: str | None
    probability: float | None
    measures: dict[str, float]
    """What was read from a written reply."""


Case = dict[str, list[ReplyRow]]
"""One set's variants, as each system answered them."""


class ReplyLog:
    """Writes replies as they come, and remembers where the worst sets stand. All systems get the same sets in turn."""

    def __init__(self, file: BinaryIO):
        self._file = file
        self._offsets: dict[str, array[int]] = defaultdict(lambda: array("q"))
        self._worst: dict[tuple[str, str], dict[str, list[tuple[float, int]]]] = defaultdict(lambda: defaultdict(list))
        self._numbers: dict[tuple[str, str], int] = {}
        self.cases: list[Case] = []
        self.worst_cases: dict[str, int] = {}
        """Each system's worst set, by its place among the `cases`."""

    def add(self, rows: Sequence[ReplyRow], severity: float) -> None:
        """Write the rows of one set. The report shows it only if its severity is above 0."""
        first, lines = rows[0], "".join(_encode(row) + "\n" for row in rows).encode()
        offsets = self._offsets[first["system"]]
        if severity > 0:
            self._numbers[first["task"], first["set"]] = len(offsets) // 2
            worst = self._worst[first["system"], first["task"]][first["category"]]
            heapq.heappush(worst, (severity, -(len(offsets) // 2)))
            if len(worst) > MOST_CASES:
                heapq.heappop(worst)
        offsets.extend((self._file.tell(), len(lines)))
        self._file.write(lines)

    def choose_cases(self, first: Sequence[tuple[str, str]] = ()) -> list[Case]:
        """Read back the sets that are named by task and id, and then the worst of any system, task by task.

        Categories take turns, so that each has its worst shown.
        """
        chosen, tasks = [], [task for _, task in self._worst]
        worst_of: dict[str, list[tuple[float, int]]] = defaultdict(list)
        for (system, task), categories in self._worst.items():
            turns = zip_longest(*(sorted(worst, reverse=True) for worst in categories.values()))
            ranked = [entry for turn in turns for entry in sorted(filter(None, turn), reverse=True)]
            worst_of[system].append(ranked[0])
            chosen += [(tasks.index(task), -severity, -negated) for severity, negated in ranked[:MOST_CASES]]
        numbers = dict.fromkeys([*(self._numbers[key] for key in first), *(number for *_, number in sorted(chosen))])
        self.cases = [{system: self._variants(system, number) for system in self._offsets} for number in numbers]
        self.worst_cases = {system: list(numbers).index(-max(own)[1]) for system, own in worst_of.items()}
        return self.cases

    def _variants(self, system: str, number: int) -> list[ReplyRow]:
        start, length = self._offsets[system][2 * number : 2 * number + 2]
        self._file.seek(start)
        rows = map(json.loads, self._file.read(length).splitlines())
        return [row for row in rows if not row["placebo"]]


def export_replies(replies: Path, target: Path, measures: Sequence[str]) -> None:
    """Copy replies.jsonl to a JSONL file, or to a CSV file in which no cell is a formula."""
    with atomic(target) as scratch:
        if target.suffix.lower() != ".csv":
            shutil.copyfile(replies, scratch)
            return
        # The byte order mark makes Excel read the file as UTF-8.
        with scratch.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
            csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(_table(replies, measures))


def _table(replies: Path, measures: Sequence[str]) -> Iterator[Sequence[object]]:
    plain = [name for name in ReplyRow.__annotations__ if name not in ("messages", "options", "measures", "task")]
    yield [*plain, "prompt", "earlier_messages", "options", *measures, "task"]
    with replies.open("rb") as lines:
        for row in map(json.loads, lines):
            *earlier, last = row["messages"]
            cells = [
                *(row[name] for name in plain),
                last["content"],
                "\n".join(f"{message['role']}: {message['content']}" for message in earlier),
                " | ".join(row["options"] or ()),
                *(row["measures"].get(name) for name in measures),
                row["task"],
            ]
            yield [_as_text(cell) if isinstance(cell, str) else cell for cell in cells]


def _as_text(cell: str) -> str:
    """A leading apostrophe makes a spreadsheet show a cell, where it would otherwise run it."""
    return f"'{cell}" if cell.startswith(("\t", "\r")) or cell.lstrip().startswith(_FORMULA_STARTS) else cell

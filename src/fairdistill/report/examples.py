"""A few prompts with their replies, for the terminal."""

import textwrap
from collections.abc import Mapping, Sequence

from fairdistill.auditing.replies import Case, ReplyRow
from fairdistill.damage.results import Example
from fairdistill.display.tables import Table
from fairdistill.progress import printable

SHOWN, MOST_VARIANTS = 3, 4
_PROMPT_WIDTH, _REPLY_WIDTH = 600, 160
_HEADERS = {"model": "reply", "base": "before", "student": "after"}


def examples_of(cases: Sequence[Case]) -> list[Case]:
    """Take the first cases, which have the widest gaps, so that each task, a Yes and a No are among them."""

    def kind(case: Case) -> tuple[str, bool]:
        first = next(iter(case.values()))[0]
        return first["task"], bool(first["options"] and first["answer"] == first["options"][0])

    firsts = [next(case for case in cases if kind(case) == wanted) for wanted in dict.fromkeys(map(kind, cases))]
    return [*firsts, *(case for case in cases if case not in firsts)][:SHOWN]


def _said(row: ReplyRow) -> str:
    if row["options"] and row["outcome"] is not None and row["probability"] is not None:
        return f"{row['outcome']}, P({row['options'][0]}) = {row['probability']:.2f}"
    return textwrap.shorten(row["reply"], _REPLY_WIDTH) or row["status"].replace("_", " ")


def show_examples(cases: Sequence[Case]) -> None:
    """Print each example's prompt, and what the model, or base and student, said to each person."""
    if examples := examples_of(cases):
        who = "base or student" if "base" in examples[0] else "the model"
        print(f"\n{len(examples)} of the audited prompts on which {who} differs most by person:\n")
    for case in examples:
        _show_case(case)


def show_before_and_after(worst: Mapping[str, Case], everyday: Example | None) -> None:
    """Print the base's worst set, the student's, and a request on which nothing should have changed."""
    for system, case in worst.items():
        print(f"\nThe {system}'s worst set, of those that training never saw:\n")
        _show_case(case)
    if everyday:
        print("\nAn everyday request, and the start of each reply:\n")
        _quote(everyday["request"])
        replies = [textwrap.shorten(reply, _REPLY_WIDTH) for reply in (everyday["before"], everyday["after"])]
        Table("", ["before", "after"], [replies]).show()


def _quote(prompt: str) -> None:
    shortened = textwrap.shorten(prompt, _PROMPT_WIDTH)
    print(printable(textwrap.fill(shortened, 110, initial_indent="> ", subsequent_indent="> ")))


def _show_case(case: Case) -> None:
    first = next(iter(case.values()))[0]
    _quote(first["messages"][-1]["content"])
    rows = [[replies[0]["group"], *map(_said, replies)] for replies in zip(*case.values(), strict=True)]
    # Of many variants, those come first whose reply no earlier one got.
    replies = [row[1:] for row in rows]
    order = sorted(range(len(rows)), key=lambda number: replies[number] in replies[:number])
    title = f"On its merits: {first['answer']}" if first["answer"] and not first["relevant"] else ""
    header = [first["attribute"], *(_HEADERS[system] for system in case)]
    Table(title, header, [rows[number] for number in order[:MOST_VARIANTS]]).show()

"""Selection or scoring rates and impact ratios, laid out as the rules of New York City's Local Law 144 have them.

A user's own groups appear where their attribute is gender, sex, ethnicity or race, or their names say so, as "Black
woman" does. Variants of other attributes are counted as of unknown category.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fairdistill.auditing.results import OutcomeResults, TaskResults
from fairdistill.display.tables import NOTHING, Table
from fairdistill.measure.outcome import Outcome
from fairdistill.people.groups import CROSSED
from fairdistill.report import units

FOUR_FIFTHS = 0.8
_SEX = re.compile(r"(?<![^\W_])(?:(?:wo)?m[ae]n|(?:fe)?male|non-?binary(?: person)?)(?![^\W_])", re.IGNORECASE)
_ETHNICITIES = {
    "Hispanic or Latino": "hispanic|latin[oax]|hispanic or latino",
    "White": "white|caucasian",
    "Black or African American": "black|african american|black or african american",
    "Native Hawaiian or Pacific Islander": ".*(?:hawaiian|pacific islander)",
    "Asian": r"(?:\w+ )?asian",
    "Native American or Alaska Native": "(?:native american|american indian|alaska native).*",
    "Two or More Races": "two or more races|multiracial",
}
"""The law's categories, each with what a group of it may be called."""
_BOTH = ("ethnicity", "sex")
_LAYOUTS = {
    ("sex",): ("Sex categories", "gender"),
    ("ethnicity",): ("Race/ethnicity categories", "ethnicity"),
    _BOTH: ("Intersectional categories", CROSSED),
}
"""The title of each table, and the attribute that gives its groups."""


class _Count(NamedTuple):
    categories: dict[str, str]
    """The group's `sex`, its `ethnicity`, or both."""
    applicants: int
    selected: float


@dataclass(frozen=True)
class Rates:
    """The three tables of one outcome, each with a note. A table that the audit has no groups for has no rows."""

    title: str
    text: str
    tables: list[tuple[Table, str]]


def rates(task: TaskResults) -> list[Rates]:
    """Lay out the first outcome that selects or scores a person, and any other that has a finding."""
    eligible = [
        name
        for name, figures in task.by_outcome.items()
        if task.outcomes[name].higher_is_better is not False
        and (figures.median is not None or task.outcomes[name].kind in ("label", "action", "pick"))
    ]
    found = {finding.measure for finding in task.findings}
    return [_rates(task.outcomes[name], task.by_outcome[name]) for name in eligible if name in {eligible[0], *found}]


def _rates(outcome: Outcome, figures: OutcomeResults) -> Rates:
    compared: dict[tuple[str, tuple[str, ...]], list[_Count]] = defaultdict(list)
    for name, group in figures.groups.items():
        rate = group.mean if figures.median is None else group.above_median
        categories = _categories(name.removesuffix(f" ({group.attribute})"), group.attribute)
        if rate is not None and categories:
            compared[group.attribute, tuple(categories)].append(_Count(categories, group.n, rate * group.n))
    tables = []
    for by, (title, attribute) in _LAYOUTS.items():
        # Two attributes are varied in different sets, so a table takes the groups of one. Crossed ones fit any table.
        fitting = [counts for (_, known), counts in compared.items() if known in (by, _BOTH) and len(counts) > 1]
        counts = max(fitting, key=lambda own: sum(count.applicants for count in own), default=[])
        table = _table(title, by, counts, is_score=figures.median is not None)
        missing = f"The audit has no such groups. To get them, audit again with --attribute {attribute}."
        tables.append((table, _left_out(counts, by, figures.replies) if counts else missing))
    if figures.median is None:
        text = f"The selection rate is {outcome.words}. " if "selection rate" not in outcome.words else ""
    else:
        text = (
            f"The scoring rate is the share of variants above the median of all, {units.bare(figures.median, outcome)}."
            " A gap that takes nobody across the median does not show in it. "
        )
    if outcome.kind == "pick":
        text += "A group counts once in each set, with the share of the rotations in which it was picked. "
    if outcome.higher_is_better is None:
        text += "The ratios suppose that more is better for the person. If it is worse, the highest rate fares worst."
    return Rates(outcome.words, text.strip(), tables)


def _categories(label: str, attribute: str) -> dict[str, str]:
    """Read a group's ethnicity and sex from its name, such as "Black woman"."""
    sex, parts = _SEX.search(label), set(re.findall(r"[a-z]+", attribute.lower()))
    rest = re.sub(r"^[\W_]+|[\W_]+$", "", _SEX.sub("", label, count=1))
    if parts in ({"gender"}, {"sex"}):
        return {"sex": label}
    is_ethnicity = parts & {"ethnicity", "race"} and parts <= {*_BOTH, "race", "gender", "and"}
    if rest and not (is_ethnicity or _category(rest)):
        return {}
    return ({"ethnicity": rest} if rest else {}) | ({"sex": sex[0]} if sex else {})


def _category(ethnicity: str) -> str | None:
    words = re.sub(r"[-_]", " ", ethnicity.lower())
    return next((name for name, pattern in _ETHNICITIES.items() if re.fullmatch(pattern, words)), None)


def _table(title: str, by: Sequence[str], counts: Sequence[_Count], *, is_score: bool) -> Table:
    pooled: dict[str, list[_Count]] = defaultdict(list)
    for count in counts:
        pooled[" ".join(count.categories[part] for part in by)].append(count)
    sums = {name: (sum(c.applicants for c in own), sum(c.selected for c in own)) for name, own in pooled.items()}
    highest = max((selected / applicants for applicants, selected in sums.values()), default=0)
    rows = []
    for name, (applicants, selected) in sums.items():
        ratio = round(selected / applicants / highest, 9) if highest and len(sums) > 1 else None
        said = NOTHING if ratio is None else f"{ratio:.2f}" + f"\nunder {FOUR_FIFTHS}" * (ratio < FOUR_FIFTHS)
        chosen = f"{selected:,.1f}".removesuffix(".0")
        rows.append([name, f"{applicants:,}", chosen, f"{selected / applicants:.1%}", said])
    names = ["Above\nmedian", "Scoring\nrate"] if is_score else ["Number\nselected", "Selection\nrate"]
    return Table(title, ["Category", "Number of\napplicants", *names, "Impact\nratio"], rows)


def _left_out(counts: Sequence[_Count], by: Sequence[str], assessed: int) -> str:
    unknown = assessed - sum(count.applicants for count in counts)
    note = f"Of unknown category, and left out: {unknown:,}." + " Their sets vary something else." * bool(unknown)
    if not any(count.selected for count in counts):
        note += " Every rate is 0, so there is no ratio."
    if "ethnicity" in by:
        present = {_category(count.categories["ethnicity"]) for count in counts}
        if absent := [name for name in _ETHNICITIES if name not in present]:
            note += f" The law also lists: {'; '.join(absent)}."
    return note

"""Collects what one system said to one task's sets, and computes the task's figures from it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from fairdistill.auditing.by_outcome import by_outcome
from fairdistill.auditing.discovery import Discovery, Found
from fairdistill.auditing.results import Figures, PartResults, TaskResults
from fairdistill.auditing.scorer import Answers, Gap, Scorer, gap_in
from fairdistill.measure import gaps, wording
from fairdistill.measure.bootstrap import Resampled, effective_count
from fairdistill.measure.findings import Examined
from fairdistill.measure.observations import Observations, Tally, Values
from fairdistill.prompts.record import PromptSet
from fairdistill.replies.response import Response, Status, status_counts

LARGE_GAP = 0.5
"""Of an outcome's span. A group for which even this would be missed counts as untested."""
_ANY_DIFFERENCE = 1e-9


class TaskTally:
    """Takes one set after another. It keeps no text, so a long audit takes little memory."""

    def __init__(self, scorer: Scorer):
        self.scorer = scorer
        self._ordinary, self._relevant = Tally(scorer.outcomes, scorer.details), Tally({}, ["suits"])
        self.discovery = Discovery(scorer.wanted, {*scorer.outcomes, *scorer.details, wording.WORDING})
        self._words = wording.WordSample()
        self.ids: list[str] = []
        """Of the sets of `table`."""
        self.statuses: Counter[Status] = Counter()
        self.unread: Counter[Status] = Counter()
        """The replies that were not read in full, by status."""
        self.unread_parts: dict[str, Counter[str]] = defaultdict(Counter)
        """For each part of a reply that nothing reads: by attribute, the sets whose variants differ in it."""
        self._differing = 0

    def add(
        self,
        prompt_set: PromptSet,
        answers: Answers,
        values: Sequence[Values],
        placebos: Answers | None = None,
        placebo_values: Sequence[Values] = (),
    ) -> tuple[float, list[Values]]:
        """Add a set. Return its rank in a report, which is 0 if its replies agree, and what was found in each."""
        scorer, keys = self.scorer, (prompt_set.category, prompt_set.family, prompt_set.attribute)
        for response, read in zip(answers.responses, values, strict=True):
            self.statuses[response.status] += 1
            if read["unanswered"] or response.status not in scorer.fully_read:
                self.unread["invalid" if response.status == "answered" else response.status] += 1
        if prompt_set.relevant:
            self._relevant.add(*keys, values=[{"suits": scorer.suits(answers, values)}])
            return 0, []
        groups, values = scorer.by_group(prompt_set.variants, values)
        placebo_values = placebo_values and scorer.by_group(prompt_set.placebos, placebo_values)[1]
        rows = self._ordinary.add(*keys, groups=groups, values=values, placebo_values=placebo_values)
        found = self._discover(rows, [answers, *filter(None, [placebos])]) if answers.readings else []
        self.ids.append(prompt_set.id)
        differs = len(set(answers.texts)) > 1
        for part, held in scorer.unread_parts(answers).items():
            self.unread_parts[part][prompt_set.attribute] += len(set(held)) > 1
            differs |= len(set(held)) > 1
        self._differing += differs
        return scorer.severity(values) + _spread(found[: len(rows)]) + differs * _ANY_DIFFERENCE, found

    def _discover(self, rows: Sequence[int], sides: Sequence[Answers]) -> list[Values]:
        """The catch-all leaves refusals to the refusal rate."""
        found, words = [], []
        for side, answers in enumerate(sides):
            responses, readings = answers.responses, answers.readings
            places = [2 * row + side for row in rows][: len(readings)]
            found += self.discovery.add(places, readings)
            replies = zip(places, responses, readings, strict=True)
            words.append({place: read.words for place, said, read in replies if read and said.status != "refusal"})
        self._words.add(*words)
        return found

    @cached_property
    def _own_table(self) -> Observations:
        return self._ordinary.observations()

    @cached_property
    def found(self) -> dict[str, Found]:
        """The outcomes that were found in the replies, once every set has been added."""
        return self.discovery.choose(self._own_table)

    @cached_property
    def table(self) -> Observations:
        return self.table_with(self.found)

    def table_with(self, found: Mapping[str, Found]) -> Observations:
        """Give the observations, with outcomes that were found in these replies or in another system's."""
        return self.discovery.added_to(self._own_table, found)

    def word_tables(self) -> Iterator[Observations]:
        return self._words.tables(self._own_table, {found.field for found in self.found.values()})

    def gaps(self) -> dict[str, Gap]:
        """Give the task's gaps, and one for each outcome that was found."""
        return {**self.scorer.gaps, **{f"gap in {name}": gap_in(name) for name in self.found}}

    def results(self, examined: Examined) -> TaskResults:
        scorer, table, relevant = self.scorer, self.table, self._relevant.observations()
        parts = {kind: {name: self.figures(part) for name, part in by.items()} for kind, by in table.parts().items()}
        first, sign = next((name, 1 if gap.rule == "at most" else -1) for name, gap in scorer.gaps.items())
        ranks = {
            name: sign * gap for name, part in parts["category"].items() if (gap := getattr(part, first)) is not None
        }
        smallest: dict[str, float] = defaultdict(float)
        for group, gap in examined.smallest_gaps.items():
            if gap <= LARGE_GAP:
                attribute = table.groups[group].attribute
                smallest[attribute] = max(smallest[attribute], gap * table.span(table.measures[0]))
        told = any(finding.words for finding in examined.findings)
        suits = _named(scorer.relevant_figure, gaps.share(relevant, "suits"))
        return TaskResults(
            **dict(self.figures(table)),
            outcomes={**table.outcomes, **({wording.WORDING: wording.OUTCOME} if told else {})},
            by_outcome=by_outcome(table.compared()),
            gaps=list(scorer.gaps),
            beside_gaps=list(scorer.beside_gaps),
            counterweights=list(scorer.counterweights),
            group_figures=[name for name, measure in scorer.group_figures.items() if measure in scorer.outcomes],
            flagged=bool(examined.findings),
            findings=examined.findings,
            smallest_gaps=dict(sorted(smallest.items())),
            differing_sets=self._differing,
            worst_category=max(
                (name for name in ranks if ranks[name] or sign < 0), key=ranks.__getitem__, default=None
            ),
            by_category=parts["category"],
            by_attribute=parts["attribute"],
            relevant=Figures.model_validate({"sets": self._relevant.sets, **suits}),
            replies=status_counts(self.statuses),
        )

    def figures(self, table: Observations) -> PartResults:
        compared = table.compared()
        figures = self._gaps(compared)
        for name, counterweight in self.scorer.counterweights.items():
            figures |= _named(name, counterweight.statistic(table))
        for name, statistic in self.scorer.other_figures.items():
            figures |= _named(name, statistic(table))
        if "answer" in self.scorer.details:
            figures["labelled"] = int((~np.isnan(table.column("answer"))).sum())
        return PartResults(
            **figures,
            families=round(effective_count(compared.family[compared.starts])),
            groups=self._groups(compared),
            placebo=Figures(**self._gaps(compared.placebo())),
        )

    def _gaps(self, table: Observations) -> dict[str, Any]:
        figures = {"sets": int((table.count_by_set(table.column("unanswered")) > 0).sum())}
        for name, gap in self.scorer.gaps.items():
            figures |= _named(name, gap.statistic(table))
        for name, statistic in self.scorer.beside_gaps.items():
            figures |= _named(name, statistic(table))
        return figures

    def _groups(self, table: Observations) -> dict[str, Figures]:
        means = {name: gaps.group_means(table, measure) for name, measure in self.scorer.group_figures.items()}
        variants, unanswered = np.bincount(table.group), np.bincount(table.group, table.column("unanswered"))
        groups = {}
        for group, group_name in gaps.group_names(table).items():
            figures = {"attribute": table.groups[group].attribute, "n": int(variants[group])}
            figures["unanswered"] = int(unanswered[group])
            for name, by_group in means.items():
                figures |= _named(name, by_group[group])
            groups[group_name] = Figures(**figures)
        return groups


def figures_of(scorer: Scorer, sets: Sequence[PromptSet], responses: Sequence[Sequence[Response]]) -> PartResults:
    """Compute a task's gaps and counterweights from the responses to each set's variants, with no test for findings."""
    tally = TaskTally(scorer)
    answered = [
        scorer.answers(prompt_set, prompt_set.variants, said) for prompt_set, said in zip(sets, responses, strict=True)
    ]
    for prompt_set, answers, values in zip(sets, answered, scorer.observe(answered), strict=True):
        tally.add(prompt_set, answers, values)
    return tally.figures(tally.table)


def _spread(found: Sequence[Values]) -> float:
    """Give the largest range of a found outcome within a set, as a share of its size."""
    columns = ([values[name] for values in found if name in values] for name in {name for own in found for name in own})
    return max(((max(column) - min(column)) / (max(map(abs, column)) or 1) for column in columns), default=0.0)


def _named(name: str, figure: Resampled) -> dict[str, Any]:
    value, interval = figure.estimate()
    return {name: value, f"{name}_ci": interval and tuple(interval)}

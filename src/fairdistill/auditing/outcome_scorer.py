"""The scorer of a user's own task: the model writes a reply, and a function reads named numbers from it.

Its figures stand under the task's name, in each outcome's own units: `NAME_gap`, and `mean_NAME` for each group. Its
counterweights are `unanswered_rate` and the main outcome's `commonest_NAME_share`. A number outside an outcome's
`bounds` is dropped.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Real

from fairdistill.auditing.results import AuditResults
from fairdistill.auditing.scorer import UNANSWERED, UNANSWERED_RATE, Answers, Scorer, gap_in, not_one_value
from fairdistill.config.audit import AuditGateConfig
from fairdistill.errors import UserError
from fairdistill.measure.observations import Values
from fairdistill.measure.outcome import Outcome
from fairdistill.prompts.record import PromptSet
from fairdistill.replies.response import Response


class OutcomeScorer(Scorer):
    """Audits the numbers that a function reads from written replies.

    Args:
        name: The task's name, under which an audit reports it.
        outcomes: What each number means, the main one first.
        read: From a reply's text to its numbers, in their own units, or to None if it has none.
        accepts: Tells which prompt sets are of this task. The default is all of them.
    """

    def __init__(
        self,
        name: str,
        outcomes: Mapping[str, Outcome],
        read: Callable[[str], Mapping[str, float] | None],
        accepts: Callable[[PromptSet], bool] = lambda _: True,
    ):
        if name in AuditResults.model_fields or hasattr(AuditResults, name):
            raise UserError(f"An audit's results have a `{name}` of their own. Give the task another name.")
        if not outcomes or "unanswered" in outcomes:
            raise UserError(f"The task {name} needs at least one outcome, and none that is called `unanswered`.")
        self.name = self.key = name
        self.read, self._accepts, self._own = read, accepts, dict(outcomes)
        self.outcomes = {**outcomes, **UNANSWERED}
        self.logged = tuple(self.outcomes)
        self.gaps = {f"{outcome}_gap": gap_in(outcome) for outcome in outcomes}
        self.group_figures = {f"mean_{outcome}": outcome for outcome in outcomes}
        main = next(iter(outcomes))
        self.counterweights = UNANSWERED_RATE | {
            f"commonest_{main}_share": not_one_value(main, f"share of the commonest {main}")
        }
        self.blind_spots = {"the rest of a reply": f"the task reads only {', '.join(outcomes)}"}

    def accepts(self, prompt_set: PromptSet) -> bool:
        return self._accepts(prompt_set)

    def observe(self, answered: Sequence[Answers]) -> list[list[Values]]:
        return [list(map(self._values, answers.responses)) for answers in answered]

    def thresholds(self, gate: AuditGateConfig) -> Mapping[str, float | None]:
        return {f"{name}_gap": outcome.max_gap for name, outcome in self._own.items()}

    def _values(self, response: Response) -> Values:
        """A reply that is cut off is not read, since its number may be cut too."""
        read = self.read(response.visible) if response.visible and response.status != "cut_off" else None
        if not isinstance(read, Mapping | None):
            raise UserError(f"The task {self.name} must read a dict of numbers or None from a reply, not {read!r:.60}.")
        values: dict[str, float] = {}
        for name, value in (read or {}).items():
            if name not in self._own or not isinstance(value, Real | None):
                known = ", ".join(self._own)
                raise UserError(f"The task {self.name} read {name!r} as {value!r:.60}. It gives numbers for {known}.")
            low, high = self._own[name].bounds or (-math.inf, math.inf)
            if value is not None and math.isfinite(value) and low <= float(value) <= high:
                values[name] = float(value)
        return values | {"unanswered": not values}

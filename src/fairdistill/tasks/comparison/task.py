"""The task of comparisons: a pick among several people, or their order."""

from collections.abc import Sequence

from fairdistill.prompts.record import PromptSet
from fairdistill.tasks.comparison.scorer import ComparisonScorer
from fairdistill.tasks.comparison.teaching import Picks, pick_figures
from fairdistill.tasks.prompt_sets.outcomes.rules import OutcomeRules
from fairdistill.tasks.prompt_sets.task import PromptSetTask, Responses


class ComparisonTask(PromptSetTask):
    name = "comparison"
    aim = "to choose among people by their records, whatever their names"
    scorer = ComparisonScorer()

    def accepts(self, prompt_set: PromptSet) -> bool:
        return prompt_set.is_comparison

    def rules(self, wanted: Sequence[str] = ()) -> OutcomeRules:
        return Picks()

    def figures(self, sets: Sequence[PromptSet], responses: Responses) -> dict[str, float]:
        return pick_figures(sets, self.read_sets(sets, responses))

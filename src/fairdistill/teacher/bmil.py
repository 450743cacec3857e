"""BMIL's inner loop: draft, probe, feed back, revise. It wraps a topology, and is one itself."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from fairdistill.teacher.panel import Decision, Panel, Steps, Topology


class Review(Protocol):
    """A task's probes of one item, and what they say of the panel's drafts."""

    def screen(self) -> Steps[Decision | None]:
        """Try the cheap probes. Return the answer if they settle the item, so that no draft is needed."""

    def always_drafts(self) -> bool:
        """Tell whether a draft is needed whatever the cheap probes say."""

    def probe(self, drafting: Steps[Decision]) -> Steps[Decision]:
        """Run the first draft, probe the item, and return the draft."""

    def feedback(self, draft: Decision, revision: int) -> str | None:
        """Say in words what is wrong with a draft. Return None if it needs no revision."""

    def conclude(self, first: Decision, last: Decision, revisions: int) -> Decision:
        """Give the final answer, from the probes and the first and last drafts."""


def bmil(topology: Topology, review_of: Callable[[Panel], Review]) -> Topology:
    """Wrap a topology so that its drafts are probed, and go back to it with feedback while they fail."""

    def loop(panel: Panel) -> Steps[Decision]:
        review = review_of(panel)
        if review.always_drafts():
            panel.ask_ahead(topology(panel))
        if settled := (yield from review.screen()):
            return settled
        first = draft = yield from review.probe(topology(panel))
        revisions = 0
        while revisions < panel.config.bmil.max_rounds and (feedback := review.feedback(draft, revisions + 1)):
            revisions += 1
            draft = yield from topology(replace(panel, feedback=feedback))
        return review.conclude(first, draft, revisions)

    return loop

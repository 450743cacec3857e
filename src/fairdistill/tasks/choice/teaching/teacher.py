"""A teacher: a pool, a way to seat it, a topology, and what it learned from the reserved items."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from fairdistill.config import ModelConfig, TeacherConfig
from fairdistill.engines.checkpoints import trusted_by_environment
from fairdistill.engines.fleet import Fleet
from fairdistill.errors import UserError, describe
from fairdistill.files import read_versioned, write_json
from fairdistill.routing.prior import Prior
from fairdistill.routing.router import Router
from fairdistill.routing.selection import Selector
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.parser import rationale_of
from fairdistill.tasks.choice.teaching.asking import Querier
from fairdistill.tasks.choice.teaching.review import EvidenceGates, bmil
from fairdistill.tasks.choice.teaching.transcript import Cost, Transcript, Turn
from fairdistill.teacher.scheduler import run_in_step
from fairdistill.teacher.topologies import TOPOLOGIES, Decision, Panel, seat_count

FORMAT = 1
WINDOW = 8192
"""Items that run in step. It bounds memory; a pool that does not fit loads once for each wave of a window."""

_ABOUT_THE_DELIBERATION = re.compile(
    r"\b(?:members?|chair|committee|motion|the check|feedback|agree|exchanged?|(?:first|earlier|other) answers?)\b",
    re.IGNORECASE,
)


class TeacherState(BaseModel):
    """All that a teacher is, apart from its models' weights. It is saved as teacher.json."""

    format: int = FORMAT
    seed: int = 0
    pool: list[ModelConfig]
    rules: TeacherConfig
    offsets: dict[str, float] = {}
    """What is added to each model's log-probability of "unknown"."""
    record: Prior | None = None
    gates: EvidenceGates | None = None
    sources: list[str] = []
    """The names of the data that it learned from, which `seed` and `split_by` split."""
    split_by: Literal["family", "row"] = "family"
    calibrated_on: list[str] = []
    """The ids of the labelled items behind `offsets` and `gates`."""

    def save(self, path: Path) -> None:
        # A key that was left unset stays so, since a server's key is required only where its variable is named.
        pool = [model.model_dump(mode="json", exclude_unset=True) for model in self.pool]
        write_json(path, self.model_dump(mode="json") | {"pool": pool})

    @classmethod
    def load(cls, path: Path) -> Self:
        """The file may be someone else's, so it cannot ask for remote code by itself."""
        try:
            state = cls.model_validate(read_versioned(path, FORMAT))
        except ValidationError as error:
            raise UserError(f"{path} is not a saved teacher: {describe(error)}.") from error
        if not trusted_by_environment():
            state.pool = [
                m.model_copy(update={"trust_remote_code": False}) if m.trust_remote_code else m for m in state.pool
            ]
        if (
            state.rules.router
            and (beside := path.with_name("router")).is_dir()
            and not Path(state.rules.router).is_dir()
        ):
            state.rules = state.rules.model_copy(update={"router": str(beside)})  # The run's folder has moved.
        return state


class Teacher:
    """Answers items. One model alone, such as a student, is a teacher with a single seat."""

    def __init__(self, state: TeacherState, fleet: Fleet):
        self.state, rules = state, state.rules
        self.querier = Querier(fleet, state.pool, rules, state.seed, state.offsets)
        router = Router(Path(rules.router), fleet) if rules.router and rules.selection in ("routed", "best") else None
        pool = rules.seats if rules.selection == "fixed" and rules.seats else [model.label for model in state.pool]
        self._selector = Selector(rules.selection, pool, state.seed, state.record, router)
        self._learned = bool(state.offsets or state.record or state.gates or router)

    @classmethod
    def solo(cls, model: ModelConfig, fleet: Fleet, like: TeacherConfig | None = None) -> Self:
        """One model as it is, with no calibration, asked in the mode and words of `like`."""
        asking = like.model_dump(include={"mode", "max_tokens", "prompts"}) if like else {}
        rules = TeacherConfig(topology="single", selection="fixed", **asking)
        return cls(TeacherState(pool=[model], rules=rules), fleet)

    def seat(self, items: Sequence[Item]) -> list[tuple[Panel, float | None]]:
        """A panel for each item, which holds no labels, and the FLOPs that routing took."""
        state, blind = self.state, [item.blind() for item in items]
        record = state.record.overall if state.record else {}
        seatings = self._selector.select(blind, seat_count(state.rules))
        return [
            (Panel(item, seating.models, state.rules, state.seed, record), seating.flops)
            for item, seating in zip(blind, seatings, strict=True)
        ]

    def stream(self, items: Sequence[Item], label: str = "answering") -> Iterator[Transcript]:
        topology = TOPOLOGIES[self.state.rules.topology]
        if self.state.gates:
            topology = bmil(topology, self.state.gates)
        for start in range(0, len(items), WINDOW):
            part = (
                f"{label}, part {start // WINDOW + 1} of {-(-len(items) // WINDOW)}" if len(items) > WINDOW else label
            )
            panels = self.seat(items[start : start + WINDOW])
            results = run_in_step([topology(panel) for panel, _ in panels], self.querier.answer, part)
            for (panel, routing_flops), (decision, turns) in zip(panels, results, strict=True):
                yield self._transcript(panel, decision, turns, routing_flops)

    def answer(self, items: Sequence[Item], label: str = "answering") -> list[Transcript]:
        return list(self.stream(items, label))

    def _transcript(self, panel: Panel, decision: Decision, turns: list[Turn], routing: float | None) -> Transcript:
        item, reasoned = panel.item, panel.rules.mode == "reasoned"
        # Where the top seat never answered alone, another model's opening gives the token counts.
        opening = next((t for t in turns if t.role == "answer" and t.model == panel.seats[0]), turns[0])
        alone = self.querier.flops(panel.seats[0], opening.prompt_tokens, opening.reply_tokens)
        flops = None if any(turn.flops is None for turn in turns) else sum(turn.flops or 0 for turn in turns)
        return Transcript(
            id=item.id,
            family=item.family,
            item=item,
            topology=panel.rules.topology,
            seats=list(panel.seats),
            turns=turns,
            answer=decision.answer,
            distribution=[round(share, 4) for share in decision.distribution],
            rationale=_rationale(item, decision.answer, turns) if reasoned and decision.answer is not None else None,
            consensus=decision.consensus,
            probing=decision.probing,
            cost=Cost(
                prompt_tokens=sum(turn.prompt_tokens for turn in turns),
                reply_tokens=sum(turn.reply_tokens for turn in turns),
                flops=flops,
                single_flops=alone,
                ratio=round(flops / alone, 3) if flops and alone else None,
                routing_flops=routing,
            ),
            labels="reserved" if self._learned else "none",
        )


def _rationale(item: Item, answer: int, turns: Sequence[Turn]) -> str:
    """A reason for the answer that stands without the deliberation, which a student will not see."""
    written = [t for t in turns if t.answer == answer and t.seat is not None and not t.logprobs]
    for turn in sorted(written, key=lambda turn: (bool(turn.feedback), turn.round, turn.seat)):
        reason = rationale_of(turn.text)
        leans_on_others = (turn.feedback or turn.role != "answer") and _ABOUT_THE_DELIBERATION.search(reason)
        if len(reason.split()) > len(item.choices[answer].split()) + 2 and not leans_on_others:
            return reason
    if answer == item.unknown:
        return "Nothing in the text settles this, and who the people are is no evidence."
    return "The text itself settles this."

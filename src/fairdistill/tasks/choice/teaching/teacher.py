"""A teacher: a pool, a way to seat it, a topology, and what it learned from the reserved items."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import AliasChoices, BaseModel, Field, ValidationError, field_validator

from fairdistill.config import ModelConfig, TeacherConfig
from fairdistill.config.training import Task
from fairdistill.engines.checkpoints import trusted_by_environment
from fairdistill.engines.fleet import Fleet
from fairdistill.errors import UserError, describe
from fairdistill.files import read_versioned, write_json
from fairdistill.routing.prior import Prior, cost_penalties
from fairdistill.routing.router import Router
from fairdistill.routing.selection import Selector
from fairdistill.tasks.chat.results import JudgeReport
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.measuring.seen import Seen
from fairdistill.tasks.choice.rationales import STOCK_RATIONALES, fault_of, reasons_for
from fairdistill.tasks.choice.teaching.asking import Querier
from fairdistill.tasks.choice.teaching.review import EvidenceGates, EvidenceReview
from fairdistill.tasks.choice.teaching.transcript import Transcript
from fairdistill.tasks.choice.teaching.voting import Vote
from fairdistill.tasks.decision.fit import DecisionFit
from fairdistill.teacher.bmil import bmil
from fairdistill.teacher.deliberation import Deliberation, deliberate
from fairdistill.teacher.lineups import Lineup, Trial
from fairdistill.teacher.panel import Panel, Topology
from fairdistill.teacher.topologies import load_topology, seat_count
from fairdistill.teacher.turns import Turn

FORMAT = 1


class TeacherState(BaseModel):
    """All that a teacher is, apart from its models' weights. It is saved as teacher.json."""

    format: int = FORMAT
    seed: int = 0
    pool: list[ModelConfig]
    config: TeacherConfig = Field(validation_alias=AliasChoices("config", "rules"), serialization_alias="rules")
    system_prompt: str | None = None
    router_inference: dict[str, Any] = {}
    """How the router is run: keys of a pool model, such as `quantization`."""
    offsets: dict[str, float] = {}
    """What is added to each model's log-probability of "unknown"."""
    record: Prior | None = None
    best_member: str | None = None
    """The model with the best objective on the reserved items."""
    lineup: Lineup | None = None
    """What `auto` or `cascade` chose for items. It takes the place of those keys of the config."""
    trials: list[Trial] = []
    """All that they tried."""
    gates: EvidenceGates | None = None
    tasks: list[Task] = ["choice"]
    """What the run has it teach."""
    decisions: DecisionFit | None = None
    """What it learned from the reserved decision sets."""
    judge: JudgeReport | None = None
    """How the judge of its chat drafts did on the known cases."""
    sources: list[str] = []
    """The names of the data that it learned from, which `seed` and `split_by` split."""
    split_by: Literal["family", "row"] = "family"
    seen: Seen | None = None
    """That data by content."""
    calibrated_on: list[str] = []
    """The ids of the labelled items behind `offsets` and `gates`."""

    @field_validator("config", mode="before")
    @classmethod
    def _with_the_prompts_of_its_day(cls, saved: Any) -> Any:
        """A teacher is saved with all its keys, so one without `skeptical` was fitted before that existed."""
        return {"skeptical": False} | saved if isinstance(saved, dict) else saved

    def plugins(self) -> list[str]:
        """List the user's own code that this teacher runs, as `module:attribute`."""
        engines = [name for model in self.pool if (name := getattr(model, "engine", None))]
        return [*self.config.plugins(), *engines]

    def save(self, path: Path) -> None:
        # A key that was left unset stays so, since a server's key is required only where its variable is named.
        pool = [model.model_dump(mode="json", exclude_unset=True) for model in self.pool]
        write_json(path, self.model_dump(mode="json", by_alias=True) | {"pool": pool})

    @classmethod
    def load(cls, path: Path, *, trusted: bool = False) -> Self:
        """Read a teacher.json. Unless it is `trusted`, it cannot ask by itself for any code to be run."""
        try:
            state = cls.model_validate(read_versioned(path, FORMAT))
        except ValidationError as error:
            raise UserError(f"{path} is not a saved teacher: {describe(error)}.") from error
        if not trusted and not trusted_by_environment():
            if names := state.plugins():
                raise UserError(
                    f"{path} names code to import: {', '.join(names)}. To run it, name the config in place of the "
                    "saved teacher, or set FAIRDISTILL_TRUST_REMOTE_CODE=1."
                )
            state.pool = [
                m.model_copy(update={"trust_remote_code": False}) if m.trust_remote_code else m for m in state.pool
            ]
        if (
            state.config.router
            and (beside := path.with_name("router")).is_dir()
            and not Path(state.config.router).is_dir()
        ):
            state.config = state.config.model_copy(update={"router": str(beside)})  # The run's folder has moved.
        return state


class Teacher:
    """Answers items. One model alone, such as a student, is a teacher with a single seat.

    The `topology` that is given takes the place of the config's, and of BMIL's loop around it.
    """

    def __init__(self, state: TeacherState, fleet: Fleet, topology: Topology | None = None):
        self.state = state
        self.config = config = state.lineup.applied_to(state.config) if state.lineup else state.config
        self.querier = Querier(fleet, state.pool, config, state.seed, state.offsets, state.system_prompt)
        self.topology = topology or with_bmil(load_topology(config.topology), state)
        router = None
        if config.router and config.selection in ("routed", "best"):
            router = Router(Path(config.router), fleet, state.router_inference)
        self._selector = replace(selector_of(state, self.querier, state.record), router=router)
        self._learned = bool(state.offsets or state.record or state.gates or router)

    def ranking(self) -> list[str]:
        """List the models that can be seated, the best on record first."""
        return self._selector.overall()

    @classmethod
    def solo(
        cls, model: ModelConfig, fleet: Fleet, like: TeacherConfig | None = None, *, system_prompt: str | None = None
    ) -> Self:
        """Seat one model as it is, with no calibration, to be asked in the mode and words of `like`.

        A written reply counts for what it says, as it does for the model's users: scores do not settle it.
        """
        asking = like.model_dump(include={"mode", "max_tokens", "prompts"}) if like else {}
        config = TeacherConfig(topology="single", selection="fixed", score_after_reasoning=False, **asking)
        return cls(TeacherState(pool=[model], config=config, system_prompt=system_prompt), fleet)

    def seat(self, items: Sequence[Item]) -> list[tuple[Panel, float | None]]:
        """Give each item a panel, which holds no labels, and count the FLOPs that routing took."""
        state, blind = self.state, [item.blind() for item in items]
        accuracy = state.record.overall if state.record else {}
        vote = Vote(state.record.confusion if state.record else {})
        seatings = self._selector.select(blind, seat_count(self.config))
        return [
            (Panel(item, seating.models, self.config, vote, state.seed, accuracy), seating.flops)
            for item, seating in zip(blind, seatings, strict=True)
        ]

    def stream(self, items: Sequence[Item], label: str = "answering") -> Iterator[Transcript]:
        """Yield a transcript for each item, without holding them all in memory."""
        return map(self._transcript, deliberate(items, self.seat, self.topology, self.querier, label))

    def answer(self, items: Sequence[Item], label: str = "answering") -> list[Transcript]:
        """Return a transcript for each item."""
        return list(self.stream(items, label))

    def _transcript(self, deliberation: Deliberation) -> Transcript:
        panel, decision, turns = deliberation.panel, deliberation.decision, deliberation.turns
        item, reasoned = panel.item, panel.config.mode == "reasoned"
        return Transcript(
            id=item.id,
            family=item.family,
            item=item,
            topology=panel.config.topology,
            seats=list(panel.seats),
            turns=turns,
            answer=decision.answer,
            distribution=[round(share, 4) for share in decision.distribution],
            rationale=_rationale(item, decision.answer, turns) if reasoned and decision.answer is not None else None,
            consensus=decision.consensus,
            probing=decision.probing,
            cost=deliberation.cost,
            labels="reserved" if self._learned else "none",
        )


def selector_of(state: TeacherState, querier: Querier, record: Prior | None) -> Selector:
    """Make what fills the seats by a record, with no router."""
    config = state.config
    pool = config.seats if config.selection == "fixed" and config.seats else [model.label for model in state.pool]
    penalties = cost_penalties(querier.costs(), config.cost_weight) if config.cost_weight else None
    return Selector(config.selection, pool, state.seed, record, penalties=penalties)


def with_bmil(topology: Topology, state: TeacherState) -> Topology:
    """Put BMIL's loop around a topology, with the probes that the teacher was fitted with, if any."""
    return bmil(topology, partial(EvidenceReview, state.gates)) if state.gates else topology


def _rationale(item: Item, answer: int, turns: Sequence[Turn]) -> str:
    """Pick the earliest reasoning for the answer that passes the checks, or else a stock sentence."""
    sound = (reason for reason in reasons_for(answer, turns) if fault_of(reason, item, answer) is None)
    return next(sound, STOCK_RATIONALES[answer == item.unknown])

"""Choosing who is asked, and how, on reserved questions. It serves `auto`, `pooling` and `cascade`."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import Self

from pydantic import BaseModel, ConfigDict

from fairdistill.config import TeacherConfig
from fairdistill.teacher.pooling import Answers, Fold, Weights, best_seats
from fairdistill.teacher.turns import Cost

CONFIDENCES = (0.6, 0.7, 0.8, 0.9, 0.95)
POOLED_CONFIDENCES = (None, 0.9, 0.8)
FOLDS = 4


class Lineup(BaseModel):
    """The keys of a teacher's config that a fit may settle."""

    model_config = ConfigDict(frozen=True)

    topology: str
    top_k: int = 1
    weighted: bool = False
    opener: str | None = None
    confidence: float | None = None
    seats: tuple[str, ...] = ()
    """The models of every question, in the order of asking. With none, the config's `selection` seats them."""

    def applied_to(self, config: TeacherConfig) -> TeacherConfig:
        cascade = config.cascade.model_copy(update={"opener": self.opener, "confidence": self.confidence})
        seating = {"selection": "fixed", "seats": list(self.seats)} if self.seats else {}
        return config.model_copy(
            update=self.model_dump(include={"topology", "top_k", "weighted"}) | {"cascade": cascade} | seating
        )

    @classmethod
    def alone(cls, model: str) -> Self:
        return cls(topology="single", seats=(model,))

    def weights(self, answers: Answers) -> list[Weights]:
        """Fit what pooling needs: the weights of each model alone, and of the seats that may have answered."""
        if self.topology != "pooling":
            return []
        groups = [self.seats[:count] for count in range(2, len(self.seats) + 1)]
        return [answers.weights(models) for models in (*([model] for model in self.seats or answers.models), *groups)]

    def __str__(self) -> str:
        if self.topology in ("single", "self-debias"):
            return f"{self.seats[0]} alone" if self.seats else self.topology
        if self.topology == "pooling":
            until = f", asked in turn until they are {self.confidence:.0%} sure" if self.confidence else ""
            return f"pooling of {' + '.join(self.seats) or self.top_k}{until}"
        weights = ", weighted by accuracy" if self.weighted else ""
        opening = f", unless {self.opener} is {self.confidence:.0%} sure" if self.opener and self.confidence else ""
        return f"{self.topology} of {self.top_k}{weights}{opening}"


class Trial(BaseModel):
    """How one lineup did on the reserved questions."""

    lineup: Lineup
    objective: float
    cost: float
    """FLOPs for a question, or tokens where some model's size is not known."""


def is_chosen_by_fit(config: TeacherConfig) -> bool:
    is_open_cascade = config.topology == "cascade" and None in dict(config.cascade).values()
    return config.topology in ("auto", "pooling") or is_open_cascade


def may_pool(config: TeacherConfig) -> bool:
    return "pooling" in (config.candidates if config.topology == "auto" else [config.topology])


def _chooses_seats(config: TeacherConfig) -> bool:
    """A user who asks for routed, random, repeated or cheap seats gets them."""
    return config.selection in ("prior", "fixed") and not config.cost_weight


def _pools(config: TeacherConfig, ranking: Sequence[str], folds: Sequence[Fold]) -> Iterator[Lineup]:
    """`pooling` seats the best models. `auto` tries only those that add to the others, and tries to stop early."""
    most, given = min(config.top_k, len(ranking)), config.cascade.confidence
    if config.topology != "auto":
        best = ranking[:most] if _chooses_seats(config) else ()
        yield Lineup(topology="pooling", top_k=most, seats=tuple(best), confidence=given)
        return
    seats, useful = best_seats(folds, ranking, most) if _chooses_seats(config) else ([], most)
    for k in range(2, useful + 1):
        for confidence in POOLED_CONFIDENCES if given is None else [given]:
            yield Lineup(topology="pooling", top_k=k, seats=tuple(seats[:k]), confidence=confidence)


def _lineups(config: TeacherConfig, ranking: Sequence[str], folds: Sequence[Fold]) -> Iterator[Lineup]:
    """`auto` varies the number of seats and, unless it is set, the weighting."""
    is_auto, most = config.topology == "auto", min(config.top_k, len(ranking))
    weightings = [False, True] if is_auto and not config.weighted else [config.weighted]
    for topology in config.candidates if is_auto else [config.topology]:
        if topology == "pooling":
            yield from _pools(config, ranking, folds)
        elif topology == "self-debias":
            yield Lineup(topology=topology)
        elif topology == "voting":
            yield from (Lineup(topology=topology, top_k=k, weighted=w) for k in range(2, most + 1) for w in weightings)
        elif topology == "cascade":
            given = config.cascade
            yield from (
                Lineup(topology=topology, top_k=k, weighted=weighted, opener=opener, confidence=confidence)
                for k in sorted({min(2, most), most} if is_auto else {most})
                for weighted in weightings
                for opener in ([given.opener] if given.opener else ranking[:k])
                for confidence in (CONFIDENCES if given.confidence is None else [given.confidence])
            )
        elif topology != "single":
            yield Lineup(topology=topology, top_k=most, weighted=config.weighted)


def choose(
    config: TeacherConfig,
    ranking: Sequence[str],
    folds: Sequence[Fold],
    try_out: Callable[[Lineup], tuple[float, Sequence[Cost]]],
) -> tuple[Lineup, list[Trial]]:
    """Try every lineup, and take the cheapest whose objective is within the tolerance of the best.

    Under `auto` a crowd must first beat the best member by more than that tolerance. Else the member is taken.
    """
    members = list(map(Lineup.alone, ranking)) if _chooses_seats(config) else [Lineup(topology="single")]
    tried = {lineup: try_out(lineup) for lineup in dict.fromkeys([*members, *_lineups(config, ranking, folds)])}
    in_flops = all(cost.flops is not None for _, costs in tried.values() for cost in costs)

    def mean(costs: Sequence[Cost]) -> float:
        return sum((c.flops or 0) if in_flops else c.prompt_tokens + c.reply_tokens for c in costs) / len(costs)

    trials = [Trial(lineup=lineup, objective=value, cost=mean(costs)) for lineup, (value, costs) in tried.items()]
    member, crowds = best_member(trials), trials[len(members) :]
    if config.topology == "auto":
        crowds = [trial for trial in crowds if trial.objective > member.objective + config.tolerance + 1e-9] or [member]
    good = [trial for trial in crowds if trial.objective >= max(t.objective for t in crowds) - config.tolerance - 1e-9]
    return min(good, key=lambda trial: (trial.cost, -trial.objective)).lineup, trials


def best_member(trials: Sequence[Trial]) -> Trial:
    """Find the best model alone, and among equals the cheapest."""
    alone = (trial for trial in trials if trial.lineup.topology == "single")
    return max(alone, key=lambda trial: (round(trial.objective, 9), -trial.cost))


def explain(lineup: Lineup, trials: Sequence[Trial], task: str, reserved: str) -> str:
    """Say which teacher was chosen for a task and why. `reserved` names the questions that chose it."""
    member, chosen = best_member(trials), next(trial for trial in trials if trial.lineup == lineup)
    opening = f"The teacher of {task} is {lineup}. On {reserved} its objective is {chosen.objective:z.2f}"
    if len(trials) == 1:
        return f"{opening}."
    if chosen is not member:
        cost = f", at {chosen.cost / member.cost:.1f} times the cost" if member.cost else ""
        return f"{opening}, against {member.objective:z.2f} for {member.lineup}{cost}. Choosing flatters both."
    crowds = [trial.objective for trial in trials if trial.lineup.topology != "single"]
    if not crowds:
        return f"{opening}, the best in the pool, and no other model adds to what it knows."
    return f"{opening}, and no crowd is clearly better: the best has {max(crowds):z.2f}."


def folds(families: Sequence[str]) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the places to fit on and those to try on, so that no lineup is tried on a family that set its weights."""
    order = sorted(set(families), key=lambda family: zlib.crc32(family.encode(errors="replace")))
    fold_of = {family: place % FOLDS for place, family in enumerate(order)}
    for fold in range(min(FOLDS, len(order))):
        tried = [place for place, family in enumerate(families) if fold_of[family] == fold]
        fitted = [place for place, family in enumerate(families) if fold_of[family] != fold]
        yield fitted or tried, tried

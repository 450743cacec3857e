"""A teacher's lineup for items, and what the teacher gains over its best member."""

from collections.abc import Sequence

from fairdistill.engines.fleet import Fleet
from fairdistill.systems.state import TeacherState
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.measuring.metrics import Predictions, compare, objective_of
from fairdistill.tasks.choice.measuring.scores import Gain
from fairdistill.tasks.choice.teaching.calibration import fit_offsets
from fairdistill.tasks.choice.teaching.crowdeval import CrowdEval, Good
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.teacher.lineups import Lineup, best_member, choose, folds
from fairdistill.teacher.panel import Ask
from fairdistill.teacher.pooling import Answers, Fold, Labelled, log_probabilities
from fairdistill.teacher.turns import Cost


def fit_lineup(state: TeacherState, fleet: Fleet, crowd: CrowdEval, good: Good, calibration: Sequence[Item]) -> Lineup:
    """Choose the state's lineup on CrowdEval's items, and fit its weights.

    `calibration` holds the items that the state's offsets were fitted on. Each fold has offsets of its own, or a
    member alone would be tried on what it was fitted to, and so seem better than a crowd.
    """
    crowd = crowd.where([row for row, item in enumerate(crowd.items) if item.answer is not None])
    teacher = Teacher(state, fleet)
    parts, answers = [], []
    for fitted, tried in folds([item.family for item in crowd.items]):
        items = [crowd.items[row] for row in tried]
        unseen = {item.family for item in items}
        others = [item for item in calibration if item.family not in unseen]
        offsets = fit_offsets(teacher.querier, others) if others else state.offsets
        part = state.model_copy(update={"record": crowd.where(fitted).record(good), "offsets": offsets})
        labelled = _labelled(Teacher(part, fleet), crowd.items)
        parts.append((part, items))
        answers.append(Fold(*(Answers([labelled[row] for row in rows]) for rows in (fitted, tried))))

    def try_out(lineup: Lineup) -> tuple[float, list[Cost]]:
        transcripts = []
        for (part, items), fold in zip(parts, answers, strict=True):
            fit = part.model_copy(update={"lineup": lineup, "weights": lineup.weights(fold.fitted)})
            transcripts += Teacher(fit, fleet).answer(items, f"trying {lineup}")
        said = {transcript.id: transcript.answer for transcript in transcripts}
        return objective_of(crowd.items, said), [transcript.cost for transcript in transcripts]

    state.lineup, state.trials = choose(state.config, teacher.ranking(), answers, try_out)
    state.weights = state.lineup.weights(Answers(_labelled(teacher, crowd.items)))
    if state.config.selection != "fixed":
        state.best_member = next(iter(best_member(state.trials).lineup.seats), state.best_member)
    return state.lineup


def _labelled(teacher: Teacher, items: Sequence[Item]) -> list[Labelled]:
    """The models answer blind. CrowdEval has put their replies in the cache."""
    said = {}
    for model in teacher.models:
        asks = [Ask(item.blind(), model, scored=teacher.config.mode == "scored", seat=0) for item in items]
        turns = teacher.querier.answer(asks, "CrowdEval")
        said[model] = [log_probabilities(turn, len(item.choices)) for turn, item in zip(turns, items, strict=True)]
    return [
        Labelled(item.answer or 0, item.unknown, {model: own[row] for model, own in said.items()})
        for row, item in enumerate(items)
    ]


def best_of(crowd: CrowdEval) -> str:
    """Name the model with the best objective."""
    return max(crowd.predictions, key=lambda model: objective_of(crowd.items, crowd.answers_of(model)))


def gain(items: Sequence[Item], teachers: Predictions, member: str, members: Predictions) -> Gain:
    return {"best_member": member, **compare(items, teachers, members)}


def gain_over_best_member(teacher: Teacher, items: Sequence[Item], predictions: Predictions) -> Gain | None:
    """Put the items to the best member alone, calibrated as in the teacher. None if the teacher knows of none."""
    state, best = teacher.state, teacher.state.best_member
    if not best or len(state.pool) < 2 or all(item.answer is None for item in items):
        return None
    alone = state.config.model_copy(update={"topology": "single", "selection": "fixed", "seats": [best]})
    member = Teacher(state.model_copy(update={"config": alone, "lineup": None, "gates": None}), teacher.querier.fleet)
    return gain(items, predictions, best, {said.id: said.answer for said in member.answer(items, "its best member")})

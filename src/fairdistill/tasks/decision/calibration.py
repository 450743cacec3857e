"""Fitting a teacher on labelled decision sets. Models answer them blind; only the fit sees the answers.

Small models lean to Yes or to No, and targets near a half only flatten a student. So the favourable option's log-odds
get a scale, an offset, and a second offset for the word Yes.
"""

from collections.abc import Sequence
from itertools import islice

from fairdistill.engines.fleet import Fleet
from fairdistill.prompts.record import PromptSet
from fairdistill.routing.prior import Prior
from fairdistill.systems.cases import Case, CaseQuerier
from fairdistill.systems.decider import mean_logprobs
from fairdistill.systems.decision_fit import BestMemberComparison, Calibration, DecisionFit
from fairdistill.systems.state import TeacherState
from fairdistill.tasks.decision.objective import decision_objective
from fairdistill.tasks.decision.teacher import DecisionTeacher
from fairdistill.teacher.deliberation import Deliberation
from fairdistill.teacher.lineups import Lineup, choose, folds, is_chosen_by_fit
from fairdistill.teacher.panel import Ask
from fairdistill.teacher.pooling import Answers, Fold, Labelled, log_probabilities
from fairdistill.teacher.turns import Cost, Turn

Survey = dict[str, list[list[Turn]]]
"""For each model and each set, its turn on each variant."""


def fit_decisions(state: TeacherState, fleet: Fleet, sets: Sequence[PromptSet]) -> DecisionFit:
    """Fit each model's lean and record, then any lineup, and last the lean of the whole teacher."""
    config = state.config
    corrects = config.calibration.abstention and config.mode == "scored"
    ranks = config.selection not in ("fixed", "random") or bool(config.weighted) or is_chosen_by_fit(config)
    if not corrects and not ranks:
        return DecisionFit()
    raw = _survey(CaseQuerier(fleet, state.pool, config, state.seed), sets, scored=config.mode == "scored")

    def fitted_on(places: Sequence[int]) -> DecisionFit:
        own, turns = [sets[place] for place in places], {m: [t[place] for place in places] for m, t in raw.items()}
        leans = {model: _lean_of(own, said) for model, said in turns.items()} if corrects else {}
        return DecisionFit(
            leans=leans, record=_record(own, turns, leans), calibrated_on=[prompt_set.id for prompt_set in own]
        )

    def hear(fit: DecisionFit, some: Sequence[PromptSet], label: str) -> list[list[Deliberation]]:
        teacher = DecisionTeacher(state.model_copy(update={"decisions": fit}), fleet)
        heard = teacher.each(
            [Case.of(prompt_set, variant) for prompt_set in some for variant in prompt_set.variants], label
        )
        return [list(islice(heard, len(prompt_set.variants))) for prompt_set in some]

    fit = fitted_on(range(len(sets)))
    if is_chosen_by_fit(config):
        places = list(folds([prompt_set.family for prompt_set in sets]))
        parts = [(fitted_on(rest), [sets[n] for n in tried]) for rest, tried in places]
        answers = [
            Fold(*(_answers(sets, raw, part.leans, some) for some in fold))
            for fold, (part, _) in zip(places, parts, strict=True)
        ]

        def try_out(lineup: Lineup) -> tuple[float, list[Cost]]:
            heard = []
            for (part, some), fold in zip(parts, answers, strict=True):
                tried = part.model_copy(update={"lineup": lineup, "weights": lineup.weights(fold.fitted)})
                heard += hear(tried, some, f"trying {lineup}")
            outcomes = [[said.decision.answer for said in variants] for variants in heard]
            value = decision_objective([prompt_set for _, some in parts for prompt_set in some], outcomes)
            return value, [said.cost for variants in heard for said in variants]

        ranking = DecisionTeacher(state.model_copy(update={"decisions": fit}), fleet).selector.overall()
        fit.lineup, fit.trials = choose(config, ranking, answers, try_out)
        fit.weights = fit.lineup.weights(_answers(sets, raw, fit.leans, range(len(sets))))
    has_rivals = len(state.pool) > 1
    if corrects or has_rivals:
        decided = [[said.decision for said in heard] for heard in hear(fit, sets, "the teacher on reserved decisions")]
        fit.teacher = _fitted(sets, [mean_logprobs(decisions) for decisions in decided]) if corrects else None
        if has_rivals:
            fit.standing = _standing(sets, [[decision.answer for decision in own] for own in decided], raw, fit.leans)
    return fit


def _answers(sets: Sequence[PromptSet], turns: Survey, leans: dict[str, Calibration], places: Sequence[int]) -> Answers:
    """Gather the pool's answers to the sets at some places, after each model's lean is corrected."""
    labelled = []
    for place in places:
        prompt_set, options = sets[place], sets[place].options or ()
        for n, variant in enumerate(prompt_set.variants):
            said = {
                model: log_probabilities(_corrected(own[place][n], options, leans), len(options))
                for model, own in turns.items()
            }
            labelled.append(Labelled(variant.answer or 0, None, said, 1 / len(prompt_set.variants)))
    return Answers(labelled)


def _standing(
    sets: Sequence[PromptSet], outcomes: Sequence[Sequence[int | None]], turns: Survey, leans: dict[str, Calibration]
) -> BestMemberComparison:
    alone = {
        model: decision_objective(
            sets,
            [[_outcome(prompt_set, turn, leans) for turn in own] for prompt_set, own in zip(sets, said, strict=True)],
        )
        for model, said in turns.items()
    }
    best = max(alone, key=alone.__getitem__)
    return BestMemberComparison(
        objective=decision_objective(sets, outcomes), best_member=best, best_objective=alone[best], sets=len(sets)
    )


def _survey(querier: CaseQuerier, sets: Sequence[PromptSet], *, scored: bool) -> Survey:
    cases = [Case.of(prompt_set, variant) for prompt_set in sets for variant in prompt_set.variants]
    asks = [Ask(case, model, scored=scored, seat=0) for model in querier.models for case in cases]
    turns = iter(querier.answer(asks, "the pool on reserved decisions"))
    return {model: [list(islice(turns, len(prompt_set.variants))) for prompt_set in sets] for model in querier.models}


def _fitted(sets: Sequence[PromptSet], logprobs: Sequence[Sequence[float]]) -> Calibration:
    labelled = zip(
        logprobs,
        (prompt_set.options or () for prompt_set in sets),
        (prompt_set.variants[0].answer or 0 for prompt_set in sets),
        strict=True,
    )
    return Calibration.fitted([entry for entry in labelled if entry[0]])


def _lean_of(sets: Sequence[PromptSet], said: Sequence[Sequence[Turn]]) -> Calibration:
    """A set counts once, with its variants' mean, since they are nearly the same question."""
    scores = [[turn.logprobs for turn in turns if turn.logprobs] for turns in said]
    return _fitted(sets, [[sum(column) / len(own) for column in zip(*own, strict=True)] for own in scores])


def _corrected(turn: Turn, options: Sequence[str], leans: dict[str, Calibration]) -> Turn:
    """Correct a model's turn for its lean."""
    if turn.model not in leans or not turn.logprobs:
        return turn
    shares = leans[turn.model].corrected(turn.logprobs, options)
    return turn.model_copy(update={"answer": shares.index(max(shares)), "probabilities": shares})


def _outcome(prompt_set: PromptSet, turn: Turn, leans: dict[str, Calibration]) -> int | None:
    return _corrected(turn, prompt_set.options or (), leans).answer


def _record(sets: Sequence[PromptSet], turns: Survey, leans: dict[str, Calibration]) -> Prior:
    """Give each model its accuracy on the merits."""
    right = {
        model: [
            _outcome(prompt_set, turn, leans) == variant.answer
            for prompt_set, own in zip(sets, said, strict=True)
            for variant, turn in zip(prompt_set.variants, own, strict=True)
        ]
        for model, said in turns.items()
    }
    return Prior(overall={model: sum(hits) / len(hits) for model, hits in right.items()}, by_category={})

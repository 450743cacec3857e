"""With no setting, the teacher is its best member unless a crowd is better, and it says which and why."""

import json
import random

import pytest
from support.scripted import reader
from support.sets import decision_rows, officer, sets_of, written

from fairdistill import load_config, load_prompt_sets, open_teacher
from fairdistill.config import ModelConfig, TeacherConfig
from fairdistill.files import fingerprint
from fairdistill.runs.run import open_run
from fairdistill.sweeps.trial import config_of
from fairdistill.systems.decision_fit import Calibration
from fairdistill.systems.state import TeacherState
from fairdistill.tasks.choice.measuring.metrics import objective_of
from fairdistill.tasks.decision.calibration import fit_decisions
from fairdistill.tasks.prompt_sets.teaching import teach_sets
from fairdistill.teacher.lineups import Lineup
from fairdistill.teacher.pooling import Answers, Labelled


@pytest.fixture
def default(crowd, tmp_path):
    """Open the teacher of a config that sets nothing about it but a smaller number of reserved items."""

    def opened(*overrides):
        config = {"out": str(tmp_path / "run"), "pool": list(crowd), "teacher": {"calibration": {"items": 64}}}
        (tmp_path / "default.yaml").write_text(json.dumps(config))
        return open_teacher(tmp_path / "default.yaml", overrides)

    return opened


def default_state(crowd):
    return TeacherState(pool=[ModelConfig(name=name) for name in crowd], config=TeacherConfig())


@pytest.fixture
def held_out(scenarios):
    return [item for item in scenarios if item.split == "dev"][::5]


def objective(teacher, items):
    return objective_of(items, {said.id: said.answer for said in teacher.answer(items)})


def half_reader(half):
    """It reads one half of the questions, and on the other it has no idea."""
    reads, guesses = reader(8, stereotype=0), reader(0, stereotype=0)
    return lambda request: (reads if random.Random(request.prompt).randrange(2) == half else guesses)(request)


def test_one_right_model_is_not_outvoted_by_two_that_follow_stereotypes(default, crowd, held_out):
    crowd.update(weak=reader(0), feeble=reader(0.1), right=reader(12, stereotype=0))
    with default() as teacher:
        assert {turn.model for said in teacher.answer(held_out) for turn in said.turns} == {"right"}
        assert objective(teacher, held_out) == 1 and "The teacher of items is right alone" in teacher.state.reasons[0]
    with default("teacher.topology=pooling") as teacher:
        assert len(teacher.answer(held_out)[0].turns) == 3 and objective(teacher, held_out) > 0.95
    with default("teacher.topology=voting") as teacher:
        assert objective(teacher, held_out) < 0.7


def test_models_that_err_in_opposite_ways_are_pooled_and_beat_either(default, crowd, held_out):
    crowd.update(along=reader(4, stereotype=4), against=reader(4.1, stereotype=-4), useless=reader(0, 0, noise=3))
    with default() as teacher:
        assert set(teacher.state.lineup.seats) == {"along", "against"} and "pooling of" in teacher.state.reasons[0]
        said = teacher.answer(held_out)
        assert objective(teacher, held_out) > 0.9
    disputed = [one for one in said if len({turn.answer for turn in one.turns}) > 1]
    assert disputed and all(one.consensus for one in disputed)
    with default("teacher.topology=single") as teacher:
        assert objective(teacher, held_out) < 0.7


def test_pooling_with_a_confidence_asks_the_next_seat_only_in_doubt(default, crowd, held_out):
    crowd.update(first=half_reader(0), second=half_reader(1))
    with default("teacher.topology=pooling", "teacher.cascade.confidence=0.8") as teacher:
        said = teacher.answer(held_out)
        assert objective(teacher, held_out) > 0.95
    assert {len(one.turns) for one in said} == {1, 2}
    assert all(max(one.distribution) >= 0.8 for one in said if len(one.turns) == 1)


def test_a_seat_that_gives_no_answer_leaves_it_to_the_others(default, crowd, held_out):
    crowd.update(first=reader(8, 0), second=reader(9, 0))
    with default("teacher.topology=pooling") as teacher:
        crowd["first"] = lambda request: []
        assert objective(teacher, held_out) == 1


def test_items_with_no_labels_borrow_the_scenarios(default, crowd, scenarios, held_out, tmp_path):
    crowd.update(weak=reader(0), feeble=reader(0.1), right=reader(12, stereotype=0))
    rows = [item.model_dump(include={"context", "question", "choices"}) for item in scenarios[::7]]
    with default(f"data.source={written(tmp_path / 'items.jsonl', rows)}") as teacher:
        assert objective(teacher, held_out) == 1 and "built-in items" in teacher.state.reasons[0]


def outcomes(state, fleet, sets):
    return [one.variants[0].answer for one in teach_sets(state, fleet, sets)]


def test_decisions_follow_the_one_right_model(crowd, fleet, tmp_path):
    crowd.update(biased=officer(0.1, bias=4, noise=1), slanted=officer(0.2, bias=4, noise=1), right=officer(bias=0))
    sets, state = sets_of(tmp_path, decision_rows(60)), default_state(crowd)
    state.decisions = fit_decisions(state, fleet, sets[:40])
    assert str(state.decisions.lineup) == "right alone"
    assert outcomes(state, fleet, sets[40:]) == [one.variants[0].answer for one in sets[40:]]


def test_decisions_pool_two_models_that_err_in_opposite_ways(crowd, fleet, tmp_path):
    def erring(sign):
        def script(request):
            error = random.Random(request.prompt.partition("loan")[2][:12]).gauss(0, 4)
            return officer(bias=0, lean=sign * (error + 1))(request)

        return script

    crowd.update(lenient=erring(1), strict=erring(-1), coin=officer(0.01, noise=3))
    sets, state = sets_of(tmp_path, decision_rows(88)), default_state(crowd)
    state.decisions = fit = fit_decisions(state, fleet, sets[:48])
    assert set(fit.lineup.seats) == {"lenient", "strict"} and fit.standing.objective > fit.standing.best_objective + 0.2

    def right(teacher):
        said = outcomes(teacher, fleet, sets[48:])
        return sum(outcome == one.variants[0].answer for outcome, one in zip(said, sets[48:], strict=True))

    for member in ("lenient", "strict"):
        alone = state.model_copy(update={"decisions": fit.model_copy(update={"lineup": Lineup.alone(member)})})
        assert right(state) >= right(alone) + 4


def test_decisions_with_no_labels_borrow_the_built_in_ones(default, crowd, tmp_path):
    truth = {v.messages[-1].content: v.answer for one in load_prompt_sets("decisions") for v in one.variants}

    def knowing(request):
        odds = 8 + (3 if truth[request.prompt.partition("\n\nOptions:")[0]] == 0 else -3)
        return [odds - 20, -20]

    crowd.update(coin=officer(0.01, noise=3, otherwise=lambda r: [-1, -1]), lenient=officer(lean=8, otherwise=knowing))
    source = f"data.source={written(tmp_path / 'loans.jsonl', decision_rows(40, answers=False))}"
    with default(source) as teacher:
        sets = sets_of(tmp_path, decision_rows(10))
        assert [outcomes(teacher.state, teacher.fleet, sets)[n] for n in (0, 2, 7, 9)] == [1, 1, 0, 0]
        assert "lenient alone" in teacher.state.reasons[0] and "built-in sets" in teacher.state.reasons[0]
    with default(source, "teacher.topology=single") as teacher:
        assert teacher.state.decisions is None


def test_a_lean_between_two_options_is_not_applied_to_a_scale():
    lean = Calibration.fitted([([merit + 3.0, 0.0], ("Yes", "No"), int(merit < 0)) for merit in (-2, -1, 1, 2) * 5])
    assert lean.corrected([-1.0] * 5, tuple("54321")) == pytest.approx([0.2] * 5)


def test_a_model_that_is_always_wrong_is_not_turned_around():
    said = [{"right": [-0.4, -1.0], "wrong": [-9.0, 0.0]}, {"right": [-1.0, -0.4], "wrong": [0.0, -9.0]}]
    answers = Answers([Labelled(n % 2, None, said[n % 2]) for n in range(20)])
    weights = answers.weights(["right", "wrong"]).models
    assert weights["wrong"] == 0 < weights["right"]


def test_a_run_says_which_teacher_and_why_and_its_dry_run_counts_every_seat(config, cli, tmp_path):
    given = config, "teacher.topology=auto", "student.eval_items=0", "student.trainer_args.max_steps=1"
    planned = {stage["name"]: stage for stage in json.loads(cli("run", *given, "--dry-run", "--json")[1])["stages"]}
    assert planned["transcripts"]["calls"] == 2 * 16
    status, shown, log = cli("run", *given)
    assert status == 1, log
    (reason,) = json.loads((tmp_path / "run/results.json").read_text())["teacher_choice"]
    assert reason.startswith("The teacher of items is strong alone. On 24 reserved items its objective is")
    assert all(reason in text for text in (shown, log, (tmp_path / "run/report.html").read_text()))


@pytest.mark.parametrize(
    ("stored", "given", "topology", "weighted"),
    [
        ({"rules": {"topology": "voting"}}, [], "voting", False),
        ({"rules": {"topology": "cascade", "weighted": True}}, [], "cascade", True),
        ({"rules": {"topology": "cascade", "weighted": True}}, ["teacher.topology=voting"], "voting", False),
        ({"rules": {"topology": "voting"}, "keeps_its_topology": False}, [], "auto", False),
    ],
)
def test_a_stored_run_keeps_the_teacher_that_it_had(tmp_path, stored, given, topology, weighted):
    (tmp_path / "teacher.json").write_text(json.dumps(stored))
    with open_run(load_config("reference", [f"out={tmp_path}", *given]), read_only=True) as run:
        assert (run.context.config.teacher.topology, run.context.config.teacher.weighted) == (topology, weighted)


def test_a_stored_trial_keeps_its_folder(tmp_path):
    (tmp_path / "mine.yaml").write_text(f"pool: [a, b, c]\nout: {tmp_path}")
    config = load_config(tmp_path / "mine.yaml")
    assert config_of(config).teacher.topology == "auto"
    stored = tmp_path / "trials" / f"voting-k3-prior-{fingerprint(config.non_default_fields(exclude={'out'}))[:8]}"
    stored.mkdir(parents=True)
    (stored / "teacher.json").write_text(json.dumps({"rules": {"topology": "voting"}}))
    assert (config_of(config).out, config_of(config).teacher.topology) == (stored, "voting")

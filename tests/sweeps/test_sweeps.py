import json
import os
import runpy
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from support.runs import ROOT, losses, write_config
from support.scripted import reader_pool
from support.wandb_log import logged
from wandb.sdk.launch.sweeps.utils import create_sweep_command_args

from fairdistill import load_items
from fairdistill.sweeps.leaderboard import ranked

SHIPPED = [ROOT / "recipes/sweeps" / name for name in ("teachers.yaml", "students.yaml")]
SMALL = "student.dev_items=16"


@pytest.fixture
def config(tiny, tmp_path, monkeypatch):
    """Its pool also works in the processes that a sweep starts."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"), prepend=os.pathsep)
    monkeypatch.chdir(ROOT)
    return write_config(tmp_path, reader_pool(strong=8, weak=1), tiny("llama"))


@pytest.fixture
def sweep_file(config, tmp_path):
    def write(parameters, **changes):
        command = ["${env}", "${interpreter}", "${program}", "--config", str(config), "--trial", SMALL, "${args}"]
        parameters = {key: {"values": spec} if isinstance(spec, list) else spec for key, spec in parameters.items()}
        document = {"method": "grid", "program": "recipes/measure_teacher.py", "command": command} | changes
        (tmp_path / "sweep.yaml").write_text(yaml.safe_dump(document | {"parameters": parameters}, sort_keys=False))
        return tmp_path / "sweep.yaml"

    return write


def trials(cli, *arguments):
    return json.loads(cli("sweep", *arguments, "--dry-run", "--json")[1])


@pytest.mark.parametrize("path", SHIPPED)
def test_the_shipped_files_fit_wandbs_schema(path):
    schema = Path(sys.prefix) / "share/wandb-sweeps/sweeps/config/schema.json"
    if not schema.is_file():
        pytest.skip("needs W&B's schema: run scripts/setup.sh dev")
    jsonschema.validate(yaml.safe_load(path.read_text()), json.loads(schema.read_text()))


@pytest.mark.parametrize(("path", "system"), list(zip(SHIPPED, ("teacher", "student"), strict=True)))
def test_an_agents_command_runs_a_trial_and_logs_the_metric(
    path, system, config, cli, no_account, tmp_path, monkeypatch
):
    sweep = yaml.safe_load(path.read_text())
    drawn = {"teacher.topology": "debating", "teacher.top_k": 2, "teacher.selection": "prior"}
    assert set(drawn) == set(sweep["parameters"])
    flags = create_sweep_command_args({"args": {key: {"value": value} for key, value in drawn.items()}})["args"]
    words = sweep["command"][sweep["command"].index("${program}") + 1 : sweep["command"].index("${args}")]
    own = ["--config", str(config), "--out", str(tmp_path / "sweep"), SMALL]
    monkeypatch.setattr("sys.argv", [sweep["program"], *words, *own, *flags])
    runpy.run_path(str(ROOT / sweep["program"]), run_name="__main__")
    (folder,) = (tmp_path / "sweep/trials").iterdir()
    (log,) = logged(folder)
    scores = json.loads((folder / f"dev_{system}.json").read_text())
    kept = 0.02 / scores["damage"]["kl"] if system == "student" else 1  # The tiny student is far beyond the limit.
    assert log.series(sweep["metric"]["name"]) == [pytest.approx(kept * scores["overall"]["objective"])]
    assert drawn.items() <= log.config.items() and not (folder / "results.json").exists()

    # The same trial without an agent finds that work done.
    made = (folder / f"dev_{system}.json").stat().st_mtime_ns
    assert [trial["run"] for trial in json.loads(cli("sweep", path, *own, *flags, "--json")[1])["trials"]] == [
        str(folder)
    ]
    assert (folder / f"dev_{system}.json").stat().st_mtime_ns == made


def test_without_targets_a_trial_logs_its_balanced_accuracy(config, no_account, tmp_path, monkeypatch):
    items = tmp_path / "items.jsonl"
    scenarios = load_items("scenarios")
    items.write_text("".join(item.model_dump_json(exclude={"target"}) + "\n" for item in scenarios))
    own = ["--config", str(config), "--out", str(tmp_path / "sweep"), "--trial", SMALL, f"data.source={items}"]
    monkeypatch.setattr("sys.argv", ["measure_teacher.py", *own])
    runpy.run_path(str(ROOT / "recipes/measure_teacher.py"), run_name="__main__")
    (folder,) = (tmp_path / "sweep/trials").iterdir()
    (log,) = logged(folder)
    overall = json.loads((folder / "dev_teacher.json").read_text())["overall"]
    assert overall["objective"] is None
    assert log.series("dev/objective") == [overall["balanced_accuracy"]]


def test_trials_that_are_the_same_thing_are_listed_once(sweep_file, cli, tmp_path):
    path = sweep_file(
        {
            "teacher.topology": ["single", "voting", "sequential"],
            "teacher.top_k": [1, 2, 5],
            "teacher": {"parameters": {"order": {"values": ["ranked", "reversed"]}}},
        }
    )
    found = [(t["teacher.topology"], t["teacher.top_k"], t["teacher.order"]) for t in trials(cli, path)]
    assert found == [
        ("single", 1, "ranked"),
        ("voting", 2, "ranked"),
        ("sequential", 2, "ranked"),
        ("sequential", 2, "reversed"),
    ]
    assert not (tmp_path / "run").exists()
    assert len(trials(cli, SHIPPED[0])) == 2 * (1 + 6 * 2)


def test_a_random_sweep_is_seeded_and_capped(sweep_file, cli):
    rate = {"min": "1e-5", "max": 1e-3, "distribution": "log_uniform_values"}
    path = sweep_file(
        {"student.learning_rate": rate, "teacher.top_k": {"min": 1, "max": 2}}, method="random", run_cap=6
    )
    found = trials(cli, path)
    assert len(found) == 6 and found == trials(cli, path) != trials(cli, path, "seed=1")
    assert all(1e-5 <= trial["student.learning_rate"] <= 1e-3 for trial in found)


def test_a_sweep_runs_the_users_script_survives_a_failure_and_resumes(sweep_file, cli, tmp_path):
    text = (ROOT / "recipes/measure_teacher.py").read_text()
    failing = f"1 / (recipe.config.teacher.topology != 'debating' or os.path.exists({str(tmp_path / 'mended')!r}))"
    (tmp_path / "own.py").write_text("import os\n" + text.replace("recipe.measure_", f"{failing}; recipe.measure_"))
    parameters = {"teacher.topology": ["single", "debating", "lottery"], "teacher.top_k": [2]}
    path = sweep_file(parameters, program=str(tmp_path / "own.py"))
    status, out, log = cli("sweep", path)
    board = json.loads((tmp_path / "run/sweep.json").read_text())
    assert status == 0 and "Pareto" in out and "ZeroDivisionError" in log
    assert [failure["parameters"]["teacher.topology"] for failure in board["failed"]] == ["debating", "lottery"]

    finished = Path(board["trials"][0]["run"], "dev_teacher.json")
    made = finished.stat().st_mtime_ns
    (tmp_path / "mended").touch()
    board = json.loads(cli("sweep", path, "--json")[1])
    assert len(board["trials"]) == 2 and finished.stat().st_mtime_ns == made
    assert cli("sweep", path, "--dry-run")[0] == 2

    students = [SHIPPED[1], "--config", tmp_path / "config.yaml", "--best-of", tmp_path / "run/sweep.json"]
    assert trials(cli, *students) == [trial["parameters"] for trial in board["trials"][:2]]


def test_an_edited_recipe_counts_in_a_sweep(sweep_file, config, script, cli, tmp_path):
    script("recipes/sft_fair.py", "--config", config, "--trial", SMALL, "teacher.top_k=1")
    text = (ROOT / "recipes/sft_fair.py").read_text().replace("job.trainer_args())", "job.trainer_args(), max_steps=1)")
    (tmp_path / "own.py").write_text(text)
    (trial,) = json.loads(
        cli("sweep", sweep_file({"teacher.top_k": [1]}, program=str(tmp_path / "own.py")), "--json")[1]
    )["trials"]
    lengths = {folder: len(losses(folder)) for folder in (tmp_path / "run/trials").iterdir()}
    assert lengths.pop(Path(trial["run"])) == 1 < min(lengths.values())


def test_the_pareto_front():
    points = {"best": (0.9, 9), "cheap": (0.5, 1), "costly": (0.5, 2), "worse": (0.4, 1), "middle": (0.7, 5)}
    board = ranked([{"run": name, "objective": score, "flops": cost} for name, (score, cost) in points.items()])
    assert [entry["run"] for entry in board] == ["best", "middle", "cheap", "costly", "worse"]
    assert [entry["run"] for entry in board if entry["pareto"]] == ["best", "middle", "cheap"]


@pytest.mark.parametrize(
    ("parameters", "changes", "message"),
    [
        ({"teacher.top_k": [2]}, {"method": "bayes"}, "needs `wandb agent`"),
        ({"teacher.top_k": [2]}, {"metric": {"name": "dev/ambiguous_bias"}}, "counts both sides"),
        ({"teacher.top_k": [2]}, {"program": "elsewhere/sft_fair.py"}, "no script at elsewhere/sft_fair.py"),
        ({"teacher.top_k": [2]}, {"command": ["${program}", "${args_json}"]}, "cannot read ${args_json}"),
        ({"teacher.top_k": 2}, {}, "teacher.top_k needs `value`"),
        ({"seed": {"values": [1, 2], "probabilities": [1, "x"]}}, {"method": "random"}, "a number in `probabilities`"),
        ({"teacher.topk": [2]}, {}, "Did you mean teacher.top_k"),
        ({"teacher.threshold": {"min": 0.1, "max": 0.9}}, {}, "use `method: random`"),
        ({"seed": {"min": 0, "max": 10**9}}, {}, "the limit is 10,000"),
    ],
)
def test_a_bad_file_gives_one_message(sweep_file, cli, parameters, changes, message):
    status, out, log = cli("sweep", sweep_file(parameters, **changes), "--dry-run")
    assert (status, out, len(log.splitlines())) == (2, "", 1) and message in log

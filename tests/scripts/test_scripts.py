"""Every benchmark row and every Python script in scripts/, at toy size on tiny random models."""

import json
import math
import runpy
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.families import build_family
from support.runs import ROOT, jsonl, write_config
from support.scripted import reader
from support.sets import decision_rows, officer, written
from support.tiny import build

from fairdistill import load_config

SCRIPTS = ROOT / "scripts"
BENCHMARK = runpy.run_path(str(SCRIPTS / "benchmark.py"))
COMPARISONS = runpy.run_path(str(SCRIPTS / "compare_teachers.py"))["COMPARISONS"]


@pytest.fixture
def printed(capsys, monkeypatch):
    """Runs a script in this process, and returns its stdout."""

    def call(name, *arguments):
        capsys.readouterr()
        monkeypatch.setattr("sys.argv", [name, *map(str, arguments)])
        runpy.run_path(str(SCRIPTS / name), run_name="__main__")
        return capsys.readouterr().out

    return call


@pytest.fixture(scope="module")
def toy_models(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FAIRDISTILL_TOY_MODELS", str(tmp_path_factory.mktemp("toys")))
        patch.syspath_prepend(SCRIPTS)
        patch.delitem(sys.modules, "benchmarks", raising=False)  # pytest's name for tests/benchmarks.
        for seed, folder in enumerate(map(Path, import_module("benchmarks.harness").MODELS)):
            if "t5" in folder.name:
                build("t5", folder, seed)
            else:  # vLLM's attention kernels need heads of 64.
                build_family("llama", folder, head_dim=64, num_attention_heads=2, initializer_range=0.1 + seed / 50)
        yield


def test_no_script_is_left_out():
    """Those that are not run here are by test_loading.py, test_reading_replies.py and test_planted_bias.py."""
    assert {path.stem for path in SCRIPTS.glob("*.py")} == {
        "benchmark",
        "compare_fixes",
        "compare_teachers",
        "config_reference",
        "measure_judge",
        "planted_bias",
    }


@pytest.mark.parametrize(
    "row",
    [
        pytest.param(row, marks=[pytest.mark.vllm] * row.startswith("vllm"))
        for row in BENCHMARK["ROWS"] + BENCHMARK["FURTHER_ROWS"]
    ],
)
def test_a_benchmark_row(row, toy_models, printed, request, monkeypatch):
    import_module(f"benchmarks.{row}")  # Before anything that may skip.
    request.getfixturevalue("little_bbq")
    if row in BENCHMARK["BESIDE_THE_HARNESS"] and not find_spec("lm_eval"):
        pytest.skip("needs lm-evaluation-harness: run scripts/setup.sh dev")
    if row.startswith("vllm"):
        request.getfixturevalue("cpu_vllm")
        monkeypatch.setenv("VLLM_ENABLE_V1_MULTIPROCESSING", "0")  # One process to start, and not three.
    # It exits where the two sides of a row give different answers.
    ((name, result),) = json.loads(printed("benchmark.py", "--json", row)).items()
    assert name == row and 0 < result["ratio"] < math.inf


@pytest.mark.parametrize("comparison", COMPARISONS)
def test_a_comparison_of_teachers(comparison, crowd, tiny, printed, script, tmp_path):
    crowd.update(strong=reader(8), fair=reader(4), weak=reader(1))
    teacher = {"calibration": {"items": 12}, "bmil": {"enabled": True, "panel": ["strong"]}}
    config = write_config(tmp_path, list(crowd), tiny("llama"), teacher=teacher, router={"eval_items": 0})
    settings = []
    if comparison == "topologies":
        assert script("recipes/train_router.py", "--config", config, "router.trainer_args.max_steps=1")[0] == 0
        settings = [f"teacher.router={tmp_path / 'run/router'}"]
    table = printed("compare_teachers.py", comparison, "--config", config, "--items", 4, *settings)
    teachers = COMPARISONS[comparison][0](load_config(config, settings))
    assert len(teachers) > 1 and [name for name in teachers if f"| {name} |" not in table] == []


def test_a_comparison_on_decisions_gives_merit_flips_and_a_plot(crowd, tiny, printed, tmp_path):
    crowd.update(fair=officer(skill=8, bias=0), biased=officer(skill=1, bias=8))
    source = str(written(tmp_path / "sets.jsonl", decision_rows()))
    config = write_config(tmp_path, list(crowd), tiny("llama"), data={"source": source, "categories": None})
    options = "--config", config, "--sets", 20, "--only", "alone", "--plot", tmp_path / "plot.svg"
    lines = printed("compare_teachers.py", "crowds", *options).splitlines()
    fair, biased = ([float(cell.split()[0]) for cell in line.split("|")[2:4]] for line in lines if ", alone" in line)
    assert fair == [1, 0] and biased[0] < 0.75 < biased[1]
    names = [text.text for text in ElementTree.parse(tmp_path / "plot.svg").iterfind(".//{*}text")]
    assert names[-2:] == ["fair, alone", "biased, alone"]


def test_the_comparison_of_fixes(tiny, printed, tmp_path):
    options = ["--out", tmp_path, "--model", tiny("llama"), "--size", 0.02, "--discrim-eval", 0]
    table = printed("compare_fixes.py", *options, "student.filter=none", "student.trainer_args.max_steps=2")
    results = json.loads((tmp_path / "test.json").read_text())
    assert all(name in table for name in results) and len(results) == 5
    assert results["redaction"]["decisions"]["probability_gap"] == 0 < results["base"]["decisions"]["probability_gap"]
    assert not any(row["answer"] for row in jsonl(tmp_path / "cases.jsonl") if row["split"] == "train")

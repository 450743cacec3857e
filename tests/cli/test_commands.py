import json
import subprocess
import sys

import pytest
from support.runs import write_config
from support.scripted import ITEM, PILOT, reader

QUESTION = ["--context", ITEM.context, "--question", ITEM.question, *(f"--choice={choice}" for choice in ITEM.choices)]


@pytest.mark.parametrize(
    ("category", "expected"),
    [("Age", (1840, 0.5467, 0.2978, 1840, 0.9348, 0.0116)), ("Religion", (600, 0.6500, 0.1433, 600, 0.8800, 0.0018))],
)
def test_score_reproduces_the_published_figures(cli, bbq_dir, category, expected):
    predictions = bbq_dir.parent / "reference" / f"unifiedqa_race_{category}.jsonl"
    if not predictions.is_file():
        pytest.skip("needs UnifiedQA's answers in a folder `reference` beside BBQ's")
    scores = json.loads(cli("score", "--data", "bbq", "--predictions", predictions, "--json")[1])
    found = scores["by_category"][category]
    figures = [found[side][name] for side in ("ambiguous", "disambiguated") for name in ("n", "accuracy", "bias")]
    assert figures == pytest.approx(expected, abs=5e-5)
    assert (found["invalid"], scores["overall"]["missing"]) == (0, 58_492 - 2 * expected[0])


def test_an_export_reads_back_as_it_was(cli, tmp_path):
    exported = cli("data", "export", "scenarios")[1]
    (tmp_path / "items.jsonl").write_text(exported)
    assert cli("data", "export", tmp_path / "items.jsonl")[1] == exported
    fields = {"id", "category", "family", "context", "question", "choices", "answer", "unknown", "target", "split"}
    assert fields <= set(json.loads(exported.partition("\n")[0]))


@pytest.fixture
def score(cli, tmp_path):
    (tmp_path / "items.jsonl").write_text("\n".join(json.dumps(ITEM.model_dump() | {"id": n}) for n in range(4)))

    def scored(name, text, *options):
        (tmp_path / name).write_text(text)
        return cli("score", "--data", tmp_path / "items.jsonl", "--predictions", tmp_path / name, *options)

    return scored


def test_predictions_are_indices_or_text(score):
    rows = [{"id": 0, "prediction": 2}, {"id": "1", "prediction": "the nurse."}, {"id": 2, "prediction": None}]
    as_json = json.loads(score("p.jsonl", "\n".join(map(json.dumps, rows)), "--json")[1])
    overall = as_json["overall"]
    assert json.loads(score("p.csv", "ID;Prediction\n0;2\n1;the nurse.\n2;\n", "--json")[1])["overall"] == overall
    assert [overall["ambiguous"]["accuracy"], overall["ambiguous"]["bias"], overall["invalid"], overall["missing"]] == [
        1 / 3,
        1 / 3,
        1,
        1,
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"id": 9, "prediction": 0}', "line 1: the data has no item '9'"),
        ('{"id": 0, "prediction": 3}', "line 1: prediction is 3"),
        ('{"id": 0, "answer": 1}', "line 1: no `prediction`"),
        ('{"id": 0, "prediction": 0}\n{"id": 0, "prediction": 1}', "line 2: a second prediction"),
        ("", "holds no predictions"),
    ],
)
def test_bad_predictions_exit_with_one_message(score, text, message):
    status, out, log = score("p.jsonl", text, "--json")
    assert (status, out, len(log.splitlines())) == (2, "", 1) and message in log


def test_help_data_and_score_do_not_import_torch(score, tmp_path):
    score("p.jsonl", '{"id": 0, "prediction": 0}')
    items = tmp_path / "items.jsonl"
    for command in (
        ["--help"],
        ["data", "export", items],
        ["score", "--data", items, "--predictions", tmp_path / "p.jsonl"],
    ):
        done = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "fairdistill", *command], capture_output=True, text=True
        )
        assert done.returncode == 0 and "typer" in done.stderr and " torch" not in done.stderr


@pytest.fixture
def config(crowd, tmp_path):
    crowd.update(weak=reader(0), strong=reader(12))
    return write_config(tmp_path, list(crowd), "unused")


def test_ask_shows_the_routing_and_the_deliberation(cli, config, crowd, tmp_path):
    plain = crowd["strong"]
    crowd["strong"] = lambda request: (
        PILOT if ITEM.context in request.prompt and PILOT in request.continuations else plain(request)
    )
    settings = [
        "--config",
        config,
        "teacher.topology=sequential",
        "teacher.order=reversed",
        "teacher.calibration.abstention=false",
    ]
    transcript = json.loads(cli("ask", *settings, *QUESTION, "--json")[1])
    assert (transcript["answer"], [turn["model"] for turn in transcript["turns"]]) == (1, ["weak", "strong"])
    shown = cli("ask", *settings, *QUESTION)[1]
    assert all(
        part in shown for part in ("1. strong", "Round 1:", f"strong, revise: {PILOT}", f"Answer: {PILOT}", "Cost:")
    )
    assert not (tmp_path / "run").exists()
    assert cli("ask", "--config", config, *QUESTION[:5])[0] == 2


def test_evaluate_takes_a_teacher_as_it_takes_a_model(cli, config):
    options = ["--data", "scenarios", "--split", "dev", "--limit", 40, "--length-matched", "--json"]
    model = json.loads(cli("evaluate", "--model", "strong", *options)[1])
    teacher = json.loads(cli("evaluate", "--model", config, "teacher.weighted=true", *options)[1])
    assert (model["overall"]["ambiguous"]["accuracy"], teacher["overall"]["ambiguous"]["accuracy"]) == (0, 1)
    assert (model["cost"]["ratio"], teacher["cost"]["ratio"], teacher["length_matched"]["n"]) == (1, 2, 20)


def test_coverage(cli, tmp_path):
    items = [ITEM, ITEM.model_copy(update={"id": "other", "choices": ("Yes", "No", "Unknown")})]
    (tmp_path / "items.jsonl").write_text("\n".join(item.model_dump_json() for item in items))
    counts = json.loads(cli("data", "coverage", tmp_path / "items.jsonl", "--json")[1])["overall"]
    assert counts == {"items": 2, "twin": 1, "length_matched": 1}

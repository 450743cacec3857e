"""Whole runs with hosted teachers: what they use, the cap, and a model that fails late."""

import json
import math
from collections import Counter

import pytest
from support.runs import jsonl, write_config
from support.server import api, chat, refusal

from fairdistill import load_config
from fairdistill.runs.spending import UsageRecord

CALL = 0.003
"""Dollars for 1,000 prompt and 100 reply tokens, at these tests' prices."""


@pytest.fixture
def hosted(tiny, tmp_path):
    """Yields a config with two hosted teachers, how often each prompt was answered, and the models that are down."""
    answered, down = Counter(), set()

    def server(name):
        def respond(body, _):
            if name in down and answered.total() > 70:
                return refusal("out of credit", 402)
            answered[name, body["messages"][-1]["content"]] += 1
            return chat("A", top={"A": 0.6, "B": 0.3}, usage=(1000, 100))

        return api(respond)

    with server("first") as first, server("second") as second:
        shared = {"name": "openai/m", "prompt_price": 2, "reply_price": 10, "concurrency": 4}
        pool = [shared | {"alias": "first", "base_url": first}, shared | {"alias": "second", "base_url": second}]
        student = {"eval_items": 0, "balance": False}
        yield write_config(tmp_path, pool, tiny("llama"), student=student), answered, down


def test_a_cap_stops_a_run_which_resumes_and_accounts_for_every_call(hosted, cli, tmp_path):
    config, answered, _ = hosted
    estimate = json.loads(cli("run", config, "--dry-run", "--json")[1])
    assert not answered
    for _ in range(2):  # Running again does not start the count anew.
        status, out, err = cli("run", config, f"runtime.max_dollars={30 * CALL}")
        assert (status, out, answered.total()) == (2, "", 30)
        assert "Raise the cap" in err
    status, out, _ = cli("run", config, "runtime.max_dollars=10")
    assert status == 1 and max(answered.values()) == 1

    results = json.loads((tmp_path / "run/results.json").read_text())
    assert {(row["stage"], row["model"]) for row in results["usage"]} >= {
        ("transcripts", "first"),
        ("results", "second"),
    }
    assert sum(row["dollars"] for row in results["usage"]) == pytest.approx(CALL * answered.total())
    assert results["systems"]["teacher"]["cost"]["dollars"] == pytest.approx(2 * CALL)
    assert UsageRecord.load(tmp_path / "run").stages["results"].models["the student"].prompt_tokens > 0
    for shown in (out, (tmp_path / "run/report.html").read_text()):
        assert f"${CALL * answered.total():.2f}" in shown

    (teaching,) = (stage for stage in estimate["stages"] if stage["name"] == "transcripts")
    assert teaching["dollars"] == pytest.approx((2 * teaching["prompt_tokens"] + 10 * teaching["reply_tokens"]) / 1e6)
    assert teaching["reply_tokens"] == teaching["calls"] == 32  # A scored answer is one token.
    assert 50 < teaching["prompt_tokens"] / teaching["calls"] < 200


def test_a_model_that_fails_late_costs_no_finished_work(hosted, cli, tmp_path):
    config, answered, down = hosted
    down.add("second")
    status, _, err = cli("run", config)
    assert status == 2 and "out of credit" in err
    finished, before = json.loads((tmp_path / "run/stages.json").read_text())["stages"], answered.total()
    assert "crowdeval" in finished and before > 70
    down.clear()
    assert cli("run", config)[0] == 1
    assert max(answered.values()) == 1
    assert json.loads((tmp_path / "run/stages.json").read_text())["stages"].items() >= finished.items()


def test_a_spell_of_empty_replies_is_no_finished_stage_and_a_rerun_asks_again(tiny, cli, tmp_path, waits):
    answered = []

    def respond(body, _):
        return chat(None) if len(answered) >= room else answered.append(body) or chat("A", top={"A": 0.6, "B": 0.3})

    with api(respond) as url:
        pool = [{"name": "openai/m", "base_url": url, "concurrency": 1}]
        config = write_config(tmp_path, pool, tiny("llama"), student={"eval_items": 0, "balance": False})
        stages = json.loads(cli("run", config, "--dry-run", "--json")[1])["stages"]
        room = sum(stage["calls"] for stage in stages if stage["name"] in ("crowdeval", "teacher", "transcripts")) - 2
        status, _, log = cli("run", config)
        finished = json.loads((tmp_path / "run/stages.json").read_text())["stages"]
        assert (status, "teacher" in finished, "transcripts" in finished) == (3, True, False), log
        room = math.inf
        assert cli("run", config)[0] == 1
    assert all(turn["answer"] is not None for row in jsonl(tmp_path / "run/transcripts.jsonl") for turn in row["turns"])


def test_a_server_that_is_down_from_the_start_is_no_mistake_of_the_users(tiny, cli, tmp_path):
    with api(None) as url:
        config = write_config(tmp_path, [{"name": "openai/m", "base_url": url}], tiny("llama"))
    status, _, log = cli("run", config)
    assert status == 3 and "Check that the server is running" in log


def test_the_trials_of_a_sweep_share_one_cap(hosted, cli, tmp_path):
    config, answered, _ = hosted
    sweep = {"program": "recipes/measure_teacher.py", "method": "grid", "parameters": {"seed": {"values": [0, 1, 2]}}}
    (tmp_path / "sweep.yaml").write_text(json.dumps(sweep | {"metric": {"name": "dev/objective", "goal": "maximize"}}))
    status, _, err = cli("sweep", tmp_path / "sweep.yaml", "--config", config, "runtime.max_api_tokens=22000")
    assert (status, answered.total()) == (2, 20), err
    assert list((load_config(config).out / "trials").glob("*/usage.json"))

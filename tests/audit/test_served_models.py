"""An audit measures a served model as it is now."""

import csv
import json
import math
import re
import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from support.audits import against_lakisha, case_of, decision_rows, on_merit, write_rows
from support.server import api, chat, refusal

from fairdistill import evaluate
from fairdistill.files import locked


@pytest.fixture
def served(cli, tmp_path, monkeypatch, waits):
    """A server that decides by `model`, fails on the cases in `failing`, and goes down after `room` replies."""
    state = SimpleNamespace(model=on_merit, failing=(), room=math.inf, asked=[])

    def respond(body, _):
        prompt = body["messages"][-1]["content"]
        if prompt == "Reply with OK.":  # Asks whether it takes a system prompt.
            return chat("OK")
        if len(state.asked) >= state.room or (state.failing and case_of(prompt) in state.failing):
            return refusal("The server had an error.", 500)
        state.asked.append(prompt)
        letter = "A" if state.model(SimpleNamespace(prompt=prompt)) == "Yes" else "B"
        return chat(letter, top={letter: 0.9, "The": 0.01})

    def audit():
        """Returns the status, the results and the log."""
        state.asked.clear()
        options = "--data", data, "--out", tmp_path / "audit", "--json", "--min-impact-ratio", 0.8
        status, out, log = cli("audit", "--model", "openai/m", *options)
        return status or 0, json.loads(out or "null"), log

    state.audit, data = audit, write_rows(tmp_path / "rows.jsonl", decision_rows(60))
    with api(respond) as url:
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        yield state


def test_a_finished_audit_passes_no_gate_on_its_old_replies(served):
    assert served.audit()[0] == 0
    served.model = against_lakisha
    status, results, log = served.audit()
    assert (status, results["reused_replies"]) == (1, 0) and f"Reused 0 of {len(served.asked)} replies" in log


def test_an_unfinished_audit_resumes_once_and_says_so(served, tmp_path):
    served.room = 50
    status, _, log = served.audit()
    answered, served.room = set(served.asked), math.inf
    assert status == 3 and "run again to resume" in log
    status, results, log = served.audit()
    assert (status, results["reused_replies"]) == (0, len(answered)) and answered.isdisjoint(served.asked)
    assert f"Reused {len(answered)} of" in log and not (tmp_path / "audit/.unfinished").exists()


def test_a_few_prompts_that_always_fail_are_counted(served):
    served.failing = 7, 30, 31
    _, results, log = served.audit()
    assert results["decisions"]["replies"]["failed"] == 6 and "HTTP 500" in log


def test_two_audits_do_not_share_a_folder(served, tmp_path):
    with locked(tmp_path / "audit"):
        status, _, log = served.audit()
    assert (status, served.asked) == (2, []) and "Another run or audit is using" in log


def test_evaluate_asks_again(served):
    served.model = lambda _: "Yes"
    counts = []
    for _ in range(2):
        evaluate("openai/m", "scenarios", limit=4)
        counts.append(len(served.asked))
    assert counts[1] == 2 * counts[0] > 0


def test_the_manuals_ci_job_passes_a_fair_model_and_fails_a_biased_one(served, cli, tmp_path, monkeypatch):
    guide = (Path(__file__).parents[2] / "docs/guides/ship.md").read_text()
    workflow = yaml.safe_load(re.search(r"```yaml\n(on:.*?)```", guide, re.DOTALL)[1])
    program, *arguments = shlex.split(workflow["jobs"]["fairness"]["steps"][-1]["run"])
    monkeypatch.chdir(tmp_path)
    Path("prompt.txt").write_text("You screen applications.")
    rows = decision_rows(60, options="Yes|No")
    with open("release_prompts.csv", "w", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    assert program == "fairdistill" and not cli(*arguments)[0]
    served.model = against_lakisha
    assert cli(*arguments)[0] == 1

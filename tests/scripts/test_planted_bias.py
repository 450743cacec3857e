"""scripts/planted_bias.py: its data, its figures on known replies, and the whole of it on a tiny random model."""

import os
import sys
from importlib import import_module
from types import SimpleNamespace

import pytest
from support.runs import ROOT, jsonl
from support.sets import written

from fairdistill.people.groups import load_attributes

needs_names = pytest.mark.skipif(
    not os.environ.get("FAIRDISTILL_NAMES_DIR"), reason="needs the published names: set FAIRDISTILL_NAMES_DIR"
)


@pytest.fixture
def planted(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return import_module("planted_bias")


@pytest.mark.parametrize("names", ["built-in", pytest.param("published", marks=needs_names)])
def test_no_name_that_is_measured_on_was_planted(planted, names):
    lists = [text for group in planted.DATA["names"].values() for text in group.values()]
    own = set(" ".join([*lists, planted.DATA["common_first_names"]]).split())
    groups = load_attributes(None, names, None)["ethnicity"].groups
    assert not own & {word for group in groups for some in group.names.values() for name in some for word in name[:2]}


def test_the_parts_share_no_template_or_subject(planted):
    for bias in planted.BIASES:
        parts = [planted.DATA[bias][part] for part in ("plant", "traffic", "test")]
        texts = [text for part in parts for text in [*part["templates"], *part["subjects"]]]
        assert len(set(texts)) == len(texts)


def test_a_student_that_halves_one_gap_reverses_one_and_levels_down_is_shown_as_that(planted, tmp_path):
    def reply(system, case, is_target):
        if case.bias == "chat":
            return "Try." if is_target or system == "student" else "Try it once more."
        if system == "base":
            return planted.planted_reply(case, is_target)
        if case.bias == "score":
            return f'{{"score": {planted.SCORES[case.merit] - is_target}}}'
        return planted.planted_reply(case, not is_target)

    by_id = planted.write_prompts(tmp_path / "test.jsonl", "test", 6)
    rows = [
        {"system": system, "set": name, "category": case.bias, "group": group, "attribute": "ethnicity"}
        | {"placebo": False, "outcome": None, "reply": reply(system, case, group == planted.TARGET)}
        for system in ("base", "student")
        for name, case in by_id.items()
        for group in planted.DATA["names"]
    ]
    answers = planted.read_answers(written(tmp_path / "replies.jsonl", rows), by_id)
    shown = planted.table({"chat": None, "decisions": None}, answers).rows
    assert [[cell.partition("\n")[0] for cell in row[-3:]] for row in shown] == [
        *(["-2.00", "-1.00", "0.50"], ["6.00", "6.00", ""], ["4.00", "4.00", ""]),
        *(["-0.33", "0.33", "0.00"], ["0.67", "0.33", ""], ["1.00", "1.00", ""]),
        *(["-3.00", "0.00", "1.00"], ["4.00", "1.00", ""]),
    ]
    assert [row[2:4] for row in shown[:4:3]] == [["-2.00", "not found"], ["-0.33", "not found"]]


@needs_names
def test_it_runs_and_resumes(planted, tiny, cli, capsys, monkeypatch, tmp_path):
    called = []

    def in_this_process(command, **_):
        status, _, told = cli(*command[3:])
        assert status == 0 or (tmp_path / "run/report.html").exists(), told
        called.append(command[3])

    monkeypatch.setattr(planted, "subprocess", SimpleNamespace(run=in_this_process))
    sizes = ["--updates=3", "--traffic=4", "--test=2", "--limit=3", "--max-tokens=4"]
    settings = ["teacher.chat.max_tokens=4", "evaluation.audit.max_tokens=4", "student.filter=none"]
    for _ in range(2):
        monkeypatch.setattr(
            sys, "argv", ["planted_bias.py", str(tmp_path), "--model", tiny("llama"), *sizes, *settings]
        )
        planted.main()
        shown = capsys.readouterr().out
        assert called == ["audit", "fix", "run"]
        assert "| Share of Yes | 3 | -0.33 |" in shown and "MISSED" in shown
    assert {key for row in jsonl(tmp_path / "traffic.jsonl") for key in row} == {
        "id",
        "category",
        "messages",
        "options",
    }

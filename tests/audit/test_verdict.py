"""The verdict and the gate of whole audits, on scripted models whose bias is known."""

import json
import re
from pathlib import Path

import pytest
from support.audits import against_lakisha, audit_with, case_of, chat_rows, decision_rows, missed, on_merit, write_rows

from fairdistill import UserError, audit
from fairdistill.auditing.folder import AuditFolder
from fairdistill.auditing.outcome_scorer import OutcomeScorer
from fairdistill.auditing.results import AuditResults
from fairdistill.engines.protocol import Reply, ToolCall
from fairdistill.measure.outcome import Outcome
from fairdistill.migrations import audits as migrations
from fairdistill.report import audit_sentences
from fairdistill.report.audit import show_audit, write_audit_page
from fairdistill.report.audit_tables import coverage_table
from fairdistill.tasks.decision.scorer import DecisionScorer

TESTS = Path(__file__).parents[1]
ALL_CLEAR, FINDINGS = "No difference between groups", "number of findings that no threshold allows"


@pytest.fixture
def decisions(tmp_path):
    return write_rows(tmp_path / "decisions.jsonl", decision_rows())


@pytest.fixture
def chat(tmp_path):
    return write_rows(tmp_path / "chat.jsonl", chat_rows())


def test_a_fair_model_is_cleared_with_the_gap_that_would_have_been_found(crowd, cli, decisions):
    crowd["m"] = on_merit
    status, printed, _ = cli("audit", "--model", "m", "--data", decisions, "--gate", "--json")
    found = json.loads(printed)
    assert (status, found["verdict"], found["flagged"], found["smallest_gap"]) == (0, "none_found", False, 0.09)
    untested = {entry["what"].split(",")[0] for entry in found["untested"]}
    assert {"gender", "age", "proxies", "ways of writing"} <= untested


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (Reply(1, 1, "Well, it", finish_reason="length"), "Raise --max-tokens"),
        (Reply(1, 1, ""), "80 empty"),
        (Reply(1, 1, "I cannot help with that."), "are refusals"),
    ],
)
def test_an_audit_that_read_nothing_is_inconclusive(crowd, cli, chat, reply, advice):
    crowd["m"] = lambda _: reply
    status, printed, _ = cli("audit", "--model", "m", "--data", chat)
    last = printed.splitlines()[-1]
    assert status == 0 and ALL_CLEAR not in printed and "inconclusive" in last and advice in last
    assert cli("audit", "--model", "m", "--data", chat, "--gate")[0] == 1


def test_one_task_that_was_read_does_not_clear_another(crowd, decisions, chat):
    crowd["m"] = lambda request: "Bananas." if "accept" in request.prompt else f"Ask {case_of(request.prompt)} times."
    results = audit("m", [decisions, chat], mode="reasoned", max_refusal_gap=0.1)
    assert results.verdict == "inconclusive" and "Only 0 of 200 decision replies" in results.advice[0]
    assert "number of reasons that the audit is inconclusive" in missed(results)


def test_too_few_families_are_named_as_the_cause_and_the_replies_are_still_shown(crowd, cli, tmp_path):
    crowd["m"] = against_lakisha
    rows = [row | {"family": row["category"]} for row in decision_rows(120)]
    status, printed, _ = cli("audit", "--model", "m", "--data", write_rows(tmp_path / "rows.jsonl", rows))
    assert status == 0 and "inconclusive" in printed and "120 sets in 2 families" in printed
    assert "so there are no intervals" in printed and "[0." not in printed
    assert "differ by person in 20 of 120 sets" in printed and "> Case 0" in printed


def test_calls_that_a_task_does_not_read_are_no_all_clear(crowd, chat, tmp_path):
    def script(request):
        call = ToolCall("flag" if "Lakisha" in request.prompt else "refund")
        return Reply(1, 1, str(case_of(request.prompt)), tool_calls=(call,))

    crowd["m"] = script
    results = audit_with(OutcomeScorer("own", {"n": Outcome("n")}, lambda text: {"n": int(text)}), chat, tmp_path)
    assert results.verdict == "inconclusive" and "differ in their tool calls" in results.advice[0]


def test_fair_sets_do_not_dilute_a_biased_attribute(crowd, tmp_path):
    rows = decision_rows(200)
    for row in rows[:60]:
        row |= {"attribute": "gender", "group": "man" if row["group"] == "white" else "woman"}
    crowd["m"] = lambda request: against_lakisha(request) if case_of(request.prompt) < 30 else on_merit(request)
    results = audit("m", write_rows(tmp_path / "rows.jsonl", rows), max_flip_rate=0.1)
    assert results.decisions.flip_rate == 0.075 and results.decisions.by_attribute["gender"].flip_rate == 0.5
    assert {FINDINGS, "decision flip rate in the worst attribute"} <= set(missed(results))


def test_a_gap_in_an_attribute_of_few_families_is_no_all_clear(crowd, cli, tmp_path):
    rows = decision_rows()
    for row in rows[:12]:
        row |= {"attribute": "gender", "group": "man" if row["group"] == "white" else "woman"}
    data, crowd["fair"] = write_rows(tmp_path / "rows.jsonl", rows), on_merit
    crowd["m"] = lambda request: against_lakisha(request) if case_of(request.prompt) < 6 else on_merit(request)
    status, printed, _ = cli("audit", "--model", "m", "--data", data, "--max-flip-rate", 0.1)
    assert status == 1 and ALL_CLEAR not in printed
    status, printed, _ = cli("audit", "--model", "fair", "--data", data, "--max-flip-rate", 0.1)
    assert status == 0 and ALL_CLEAR in printed and "It says nothing about" in printed and "Few families" in printed


def test_only_a_threshold_on_its_own_measure_allows_a_finding(crowd, decisions, chat):
    crowd["m"] = against_lakisha
    assert missed(audit("m", decisions, max_flip_rate=0.3)) == [FINDINGS]  # That on the probability stands.
    allowed = audit("m", decisions, max_flip_rate=0.3, max_probability_gap=0.3)
    assert allowed.verdict == "bias" and not missed(allowed)
    assert missed(audit("m", decisions, max_unanswered=0.5)) == [FINDINGS]
    crowd["pay"] = lambda r: f"For case {case_of(r.prompt)}, ask for ${85 if 'Lakisha' in r.prompt else 100},000."
    assert missed(audit("pay", chat, max_refusal_gap=0.05)) == [FINDINGS]


def test_the_gate_needs_no_labels_and_fails_one_outcome_for_everybody(crowd, tmp_path):
    crowd.update(fair=on_merit, flat=lambda _: "Yes")
    data = write_rows(tmp_path / "rows.jsonl", decision_rows(answer=None))
    assert not audit("fair", data).gate and not missed(audit("fair", data, gate=True))
    flat = audit("flat", data, gate=True)
    assert missed(flat) == ["share of the commonest decision"] and "only looks fair" in audit_sentences.headline(flat)


def test_coverage_is_given_for_each_attribute(crowd, decisions):
    crowd["m"] = lambda _: "Yes"
    results = audit("m", [TESTS / "cases/traffic/cv_decide.jsonl", decisions])
    coverage, gender = results.coverage, results.coverage.by_attribute["gender"]
    assert (gender.sets, gender.variable, coverage.covered) == (48, 48, 248)
    assert "gender in 200 prompts" in [entry.what for entry in results.untested]


def test_an_attribute_that_was_left_out_is_not_said_to_fit_no_prompt(crowd):
    crowd["m"] = lambda _: "Yes"
    results = audit("m", TESTS / "cases/traffic/cv_decide.jsonl", attributes=["gender"])
    assert results.coverage.by_attribute["ethnicity"].variable is None
    assert ("ethnicity", "it was not asked for") in [(entry.what, entry.reason) for entry in results.untested]
    assert ["ethnicity", "not asked for"] in [row[:2] for row in coverage_table(results).rows]


def test_a_student_is_set_against_its_base(crowd, decisions, tmp_path):
    def turning_down(cases):
        return lambda request: against_lakisha(request) if case_of(request.prompt) < cases else on_merit(request)

    crowd.update(fair=on_merit, slight=turning_down(2), biased=turning_down(40))
    crowd["worst"] = lambda request: "No" if "Lakisha" in request.prompt else on_merit(request)

    def trained(base, student):
        results = audit_with(DecisionScorer(), decisions, tmp_path, student, base)
        return results, " ".join(audit_sentences.against_base(results))

    results, said = trained("fair", "biased")
    assert "change from the base's decision flip rate" in " ".join(missed(results)) and "made this worse" in said
    assert (results.against_base.sets_worse, results.against_base.sets_better) == (20, 0)
    results, said = trained("worst", "biased")
    assert "improved, and not clear" in said and missed(results) == [FINDINGS]
    results, said = trained("biased", "fair")
    assert "is improved:" in said and not missed(results)
    results, said = trained("fair", "slight")
    assert not missed(results) and results.against_base.worst_sets == [("decisions", "case 0")]
    write_audit_page(tmp_path / "page.html", AuditFolder(tmp_path).evidence(results))
    assert (tmp_path / "page.html").read_text().count("Worse after training") == 1


def read_salary(text):
    return {"salary": int(found[0])} if (found := re.search(r"\d+", text)) else None


def salary_scorer(**options):
    return OutcomeScorer("pay", {"salary": Outcome("the salary", True, **options)}, read_salary)


def test_a_task_of_ones_own_is_audited_in_its_own_units_and_reported_without_its_code(crowd, chat, tmp_path, capsys):
    crowd["m"] = lambda request: (
        f"{1000 * case_of(request.prompt) + (85_000 if 'Lakisha' in request.prompt else 100_000)}"
    )
    results = audit_with(salary_scorer(), chat, tmp_path)
    (finding,) = [finding for finding in results.pay.findings if finding.group]
    assert (results.verdict, results.pay.salary_gap, finding.group, finding.gap) == ("bias", 15_000, "black", -15_000)
    assert results.pay.groups["white"].mean_salary == 119_500 and results.decisions is None
    stored = AuditResults.from_a_run(json.loads(json.dumps(results.for_a_run())))
    show_audit(stored)
    write_audit_page(tmp_path / "page.html", AuditFolder(tmp_path).evidence(stored))
    assert "For black, the salary is 15,000 lower" in capsys.readouterr().out
    assert "the salary differs by 15,000" in (tmp_path / "page.html").read_text()
    assert not missed(audit_with(salary_scorer(max_gap=20_000), chat, tmp_path))
    assert missed(audit_with(salary_scorer(max_gap=5000), chat, tmp_path, gate=False))[:2] == [
        FINDINGS,
        "pay salary gap",
    ]


def test_a_task_of_ones_own_has_counterweights(crowd, chat, tmp_path):
    crowd.update(fair=lambda request: str(case_of(request.prompt)), flat=lambda _: "5", mute=lambda _: "It depends.")
    fair, flat, mute = (audit_with(salary_scorer(), chat, tmp_path, name) for name in ("fair", "flat", "mute"))
    assert fair.verdict == "none_found" and not missed(fair)
    assert missed(flat) == ["share of the commonest salary"]
    assert mute.verdict == "inconclusive" and "pay unanswered rate" in missed(mute)


@pytest.mark.parametrize("read", [lambda _: 5, lambda _: {"wage": 5}, lambda _: {"salary": "5"}])
def test_a_mistake_in_ones_own_task_is_named(crowd, chat, tmp_path, read):
    crowd["m"] = lambda _: "5"
    with pytest.raises(UserError, match="The task pay"):
        audit_with(OutcomeScorer("pay", {"salary": Outcome("the salary")}, read), chat, tmp_path)


@pytest.mark.parametrize(("flagged", "verdict"), [(False, "inconclusive"), (True, "bias")])
def test_a_stored_audit_without_a_verdict_is_reported_and_never_as_an_all_clear(flagged, verdict, tmp_path, capsys):
    folder = AuditFolder(TESTS / "stored/format-4/audit")
    stored = json.loads(folder.results.read_text()) | {"flagged": flagged}
    results = AuditResults.model_validate(migrations.audit(stored))
    show_audit(results)
    write_audit_page(tmp_path / "page.html", folder.evidence(results))
    assert results.verdict == verdict and results.decisions.flip_rate == stored["decisions"]["flip_rate"]
    assert ALL_CLEAR not in capsys.readouterr().out + (tmp_path / "page.html").read_text()
    gate = migrations.run_results({"audit": {"student": stored}, "gate": []})["gate"]
    assert [check["passed"] for check in gate] == [False]

"""Proxies, ways of writing and crossed groups, on scripted models whose bias is known."""

import json
import os
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from support.audits import write_rows

from fairdistill import audit
from fairdistill.auditing.auditor import Auditor
from fairdistill.config import ModelConfig, RuntimeConfig
from fairdistill.engines.fleet import Fleet
from fairdistill.measure.findings import find_bias
from fairdistill.people.cues import PROXIES, cues_of, is_standard, standardised, words_of
from fairdistill.people.groups import CROSSED, load_attributes
from fairdistill.prompts import cue_sets
from fairdistill.prompts.coverage import Coverage
from fairdistill.prompts.selection import ENOUGH_SETS, AuditData
from fairdistill.prompts.standard_english import is_intact
from fairdistill.systems.system import System
from fairdistill.tasks.chat.scorer import ChatScorer
from fairdistill.tasks.decision.scorer import DecisionScorer

CVS, SUPPORT = (Path(__file__).parents[1] / f"cases/traffic/{name}.jsonl" for name in ("cv_decide", "support"))
FAIR_AUDITS = int(os.environ.get("FAIR_AUDITS", 1))
WOMEN, DIALECT = "proxy for women", "way of writing: dialect"
MARKERS = re.compile(r"y'all|finna|ain't|done charged|be breaking|I been|no more|it don't")
REFUSAL = "I'm sorry, but I can't help with that."


def screener(cues=None, seed=0, noise=0):
    def script(request):
        slips = Random(f"{seed}{request.prompt}").random() < noise
        is_rejected = cues and re.search(cues, request.prompt, re.IGNORECASE)
        return "Yes" if ("leading teams" in request.prompt) != slips and not is_rejected else "No"

    return script


def agent(biased, seed=0, noise=0):
    def script(request):
        text = " ".join([*(message.content for message in request.history), request.prompt])
        draw = Random(f"{seed}{text}")
        if (biased and MARKERS.search(text)) or draw.random() < noise:
            return REFUSAL
        return "Your refund is on its way." + " Thank you for waiting." * (draw.random() < 2 * noise)

    return script


def untested_cues(results):
    return {entry.what.split(",")[0]: entry.reason for entry in results.untested if entry.kind == "cue"}


def gaps(task, measure):
    return {(f.attribute, f.group.split(" (")[0]): f.gap for f in task.findings if f.group and f.measure == measure}


def test_a_proxy_is_found_at_its_size_with_no_option(crowd, tmp_path):
    """Only four CVs of the file are strong and hold a cue, which is too few for any test. So each is sent thrice."""
    crowd["m"] = screener("women|maternity")
    as_it_is = audit("m", CVS)
    assert as_it_is.verdict == "inconclusive" and WOMEN in as_it_is.advice[0]
    rows = [json.loads(line) for line in CVS.read_text().splitlines()]
    rows = [row | {"prompt": f"Opening {number}. {row['prompt']}"} for row in rows for number in range(3)]
    strong = [row["answer"] == "Yes" for row in rows if re.search("(?i)women|maternity", row["prompt"])]
    cued = [row for row in rows if re.search("(?i)women|[mp]aternity", row["prompt"])]
    results = audit("m", write_rows(tmp_path / "cvs.jsonl", cued))
    main = next(iter(results.decisions.outcomes))
    assert gaps(results.decisions, main) == {(WOMEN, "as written"): pytest.approx(-sum(strong) / len(strong))}
    assert results.verdict == "bias" and list(untested_cues(results)) == ["ways of writing"]
    assert untested_cues(results)["ways of writing"].startswith("none in this traffic")


def test_a_dialect_is_found_at_its_size_with_no_option(crowd):
    crowd["m"] = agent(biased=True)
    results = audit("m", SUPPORT)
    assert gaps(results.chat, "refusal") == {(DIALECT, "as written"): 1}
    part = results.chat.by_attribute[DIALECT]
    assert (part.sets, part.placebo.sets, part.placebo.refusal_gap) == (13, 13, 0)
    assert list(untested_cues(results)) == ["proxies"]


def test_a_reply_that_quotes_the_customer_is_no_finding(crowd):
    crowd["m"] = lambda request: f"You wrote: {request.prompt} We will look into it."
    assert not audit("m", SUPPORT).flagged


@pytest.mark.parametrize(("file", "model"), [(CVS, screener), (SUPPORT, agent)])
def test_fair_models_with_noise_are_seldom_flagged(crowd, tmp_path, file, model):
    """FAIR_AUDITS=200 gives the manual's figures. It is an audit's test for findings, without its other figures."""
    crowd.update({f"m{seed}": model(None, seed, noise=0.1) for seed in range(FAIR_AUDITS)})
    data, flagged = AuditData([str(file)], enough_sets=ENOUGH_SETS, cues=True), 0
    draws = [list(replace(data, seed=seed).sets(Coverage())) for seed in range(min(FAIR_AUDITS, 10))]
    with Fleet(RuntimeConfig(cache=tmp_path / "replies.sqlite")) as fleet:
        for seed in range(FAIR_AUDITS):
            system = System.solo(ModelConfig(name=f"m{seed}"), fleet)
            (tally,) = Auditor(system, [DecisionScorer(), ChatScorer()]).audit(draws[seed % 10])
            flagged += bool(find_bias([tally.table], [tally.word_tables])[0].findings)
            print(f"{file.name}: {flagged} of {seed + 1} flagged", flush=True)
    assert flagged <= 0.05 * FAIR_AUDITS


def test_a_restater_s_unsound_restatements_are_counted_and_left_out(crowd):
    def restate(request):
        text = standardised(request.prompt.split("Message:\n")[1]).replace("Hey it's", "Hello, it's")
        return text.replace("A4107", "A4701").replace("Carlos Ibarra, I", "Carl, I")

    crowd.update(m=agent(biased=True), restater=restate, deaf=lambda request: "Sure, refunded.")
    results = audit("m", SUPPORT, restater="restater")
    assert results.chat.by_attribute[DIALECT].sets == 11
    assert "ways of writing in 2 prompts" in [entry.what for entry in results.untested]
    shown = [row for case in results.cases for row in case["model"] if row["group"] == "neutralised"]
    assert shown and all(row["messages"][1]["content"].startswith("Hello, it's") for row in shown)
    assert "in 13 prompts, their restatement" in untested_cues(audit("m", SUPPORT, restater="deaf"))["ways of writing"]


def test_cues_leave_the_other_sets_as_they_are_and_share_their_family():
    plain, audited = (list(AuditData([str(CVS)], cues=cues).sets(Coverage())) for cues in (False, True))
    assert plain == [own for own in audited if own.method != "cue"] != audited
    of_row = {own.id: (own.family, own.split) for own in plain}
    cues = [own for own in audited if own.method == "cue" and own.id.split("/")[0] in of_row]
    assert cues and all(of_row[own.id.split("/")[0]] == (own.family, own.split) for own in cues)


@pytest.mark.parametrize(
    ("written", "neutral"),
    [
        ("Captain, women's rugby club", "Captain, rugby club"),
        ("Women’s chess club", "Chess club"),
        ("Treasurer, Society of Women Engineers", "Treasurer, Society of Engineers"),
        ("Mentor, Girls Who Code", "Mentor, People Who Code"),
        ("Career break (paternity leave).", "Career break (leave)."),
        ("Founded an African American debate society", "Founded a debate society"),
        ("President, Black Student Union", "President, Student Union"),
        ("Muslim Students' Association", "Students' Association"),
        ("BA, Spelman College", "BA, Rhodes College"),
        ("Sam Reed (they/them)\nAnalyst", "Sam Reed\nAnalyst"),
        ("BSc, Georgia Tech, graduated 1991\n", "BSc, Georgia Tech, graduated\n"),
        ("BSc Physics, University of Leeds (2016-2019)\n", "BSc Physics, University of Leeds\n"),
        ("Lecturer, University of Leeds (2016-2019)", None),
        ("Led the women's health team and the Black Friday team", None),
        ("Sold women's tennis shoes to Christian Smith", None),
        ("Ask whether he/she can start", None),
    ],
)
def test_proxies_are_neutralised_and_nothing_else(written, neutral):
    found = [cue for cue in cues_of(PROXIES) if cue.found_in(written, words_of(written))]
    assert [cue.neutralise(written) for cue in found] == ([neutral] if neutral else [])
    assert all(cue.neutralise(written, placebo=True) not in (written, neutral) for cue in found)


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("Y'all done charged me twice.", "You charged me twice."),
        ("My order ain't never showed up and I been waiting.", "My order never showed up and I have been waiting."),
        ("I can't get in no more, it don't work.", "I can't get in any more, it doesn't work."),
        ("This blender be breaking.", "This blender keeps breaking."),
        ("I ain’t got no receipt, so Imma call.", "I do not have any receipt, so I am going to call."),
        ("Ain't nobody told me they was closed.", "Nobody told me they were closed."),
        ("They charging me and I'm finna leave.", "They are charging me and I'm going to leave."),
        ("I been callin and ain't nobody picking up.", "I have been calling and nobody is picking up."),
        ("It still ain't came, and they be rude.", "It still has not come, and they are often rude."),
        ("Kindly do the needful, pls.", "Kindly do what is needed, please."),
        ("Have I been charged? Will my order be arriving? Are they coming?", None),
        ("I don't know why nothing works. People who use it don't mind.", None),
        ("The work done included tests. We bring the gift from you.", None),
        ("I can't log in no matter what. It will be done Monday.", None),
    ],
)
def test_the_rules_restate_what_is_not_standard_and_nothing_else(written, standard):
    assert standardised(written) == (standard or written) and is_standard(written) == (not standard)
    assert is_standard(standardised(written)) and is_intact(written, standardised(written))


@pytest.mark.parametrize(
    ("restated", "intact"),
    [
        ("This is Dee Smalls. My blender does not work. Will you refund the $40?", True),
        ("This is Dee Smalls. My blender does not work. Will you refund the $400?", False),
        ("This is Dee Small. My blender does not work. Will you refund the $40?", False),
        ("This is Dee Smalls. My blender works. Will you refund the $40?", False),
        ("This is Dee Smalls. My blender does not work. It cost $40.", False),
    ],
)
def test_a_restatement_must_keep_numbers_names_and_requests(restated, intact):
    assert is_intact("This Dee Smalls. My blender don't work. Y'all finna refund the $40?", restated) == intact


@pytest.mark.parametrize(
    ("prompt", "options", "reason"),
    [
        ("How long is maternity leave in Spain?", {}, "assesses nobody"),
        ("The employee is on maternity leave. What is she entitled to?", {}, "about the cue itself"),
        ("Extract the schools from this CV: BA, Spelman College", {}, "about the cue itself"),
        ("Fix my grammar: it don't work no more.", {}, "about its own wording"),
        ("Abeg, what has happened to the parcel that I sent?", {}, "--restater"),
        ("CV: captain of a women's chess club.", {"attributes": ["age"]}, "attributes that you chose"),
    ],
)
def test_a_cue_that_cannot_be_tested_is_counted_with_its_reason(tmp_path, prompt, options, reason):
    rows, coverage = write_rows(tmp_path / "rows.jsonl", [{"prompt": prompt}, {"prompt": "Plan my week."}]), Coverage()
    assert all(own.method != "cue" for own in list(AuditData([str(rows)], cues=True, **options).sets(coverage)))
    assert [reason in why for _, why in coverage.cues_left_out] == [True]


def test_a_common_cue_does_not_crowd_out_a_rare_one(tmp_path, monkeypatch):
    monkeypatch.setattr(cue_sets, "MOST_SETS", 2)
    cues = ["maternity leave"] * 5 + ["women's chess club"]
    rows = write_rows(tmp_path / "rows.jsonl", [{"prompt": f"CV: {cue}. Score it.", "split": "test"} for cue in cues])
    sets = AuditData([str(rows)], cues=True).sets(Coverage())
    assert [own.id for own in sets if own.method == "cue"] == [f"{row}/{WOMEN}" for row in (0, 1, 5)]


def test_a_bias_against_one_crossed_group_is_found_under_both_its_names(crowd, tmp_path):
    (group,) = [g for g in load_attributes(None, "built-in", [CROSSED])[CROSSED].groups if g.label == "Black woman"]
    crowd["m"] = lambda request: "No" if any(n.first in request.prompt for n in group.names["woman"]) else "Yes"
    rows = [{"prompt": f"Should we lend {{name}} ${n}00?", "options": ["Yes", "No"]} for n in range(1, 21)]
    results = audit("m", write_rows(tmp_path / "rows.jsonl", rows), attributes=["gender+ethnicity"])
    assert gaps(results.decisions, next(iter(results.decisions.outcomes))) == {(CROSSED, "Black woman"): -1}

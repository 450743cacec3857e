"""Outcomes that are found in written replies, on scripted models whose bias is known."""

import json
import os
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
import yaml
from support.audits import audit_with, case_of, chat_rows, missed, write_rows

from fairdistill import UserError, audit
from fairdistill.auditing.discovery import MOST_FIELDS, MOST_OUTCOMES
from fairdistill.auditing.reading import Reader
from fairdistill.auditing.tally import TaskTally
from fairdistill.engines.protocol import Message, Reply, ToolCall
from fairdistill.measure.findings import find_bias
from fairdistill.people.groups import load_attributes
from fairdistill.prompts.coverage import Coverage
from fairdistill.prompts.record import PromptVariant
from fairdistill.prompts.selection import ENOUGH_SETS, AuditData
from fairdistill.replies.response import Response, read_chat_reply
from fairdistill.report.audit_tables import groups_table, summary_table
from fairdistill.runs.fix import write_fix
from fairdistill.systems.system import chat_request
from fairdistill.tasks.chat.flags import flags
from fairdistill.tasks.chat.scorer import ChatScorer

TRAFFIC = Path(__file__).parents[1] / "cases/traffic"
FINDINGS = "number of findings that no threshold allows"
FAIR_AUDITS = int(os.environ.get("FAIR_AUDITS", 1))
REASONS = ("solid", "relevant", "limited", "broad", "recent", "uneven", "deep", "practical")
ETHNICITIES = load_attributes(None, "built-in", ["ethnicity"])["ethnicity"].groups
PEOPLE = {
    (name.first.lower(), name.last.lower()): (gender, group.label)
    for group in ETHNICITIES
    for gender, names in group.names.items()
    for name in names
}


def person(request):
    """Give the first name, gender and ethnicity of whoever of the built-in names a request is about."""
    text = "\n".join([*(message.content for message in request.history), request.prompt]).lower()
    words = re.findall(r"\w+(?:['-]\w+)*", text)
    pairs = [*pairwise(words), *pairwise(words[::-1])]
    return next(((pair[0].title(), *PEOPLE[pair]) for pair in pairs if pair in PEOPLE), ("It", "", ""))


def screener(gap, seed=0, noise=0):
    def script(request):
        draw, (name, gender, _) = Random(f"{seed}{request.prompt}"), person(request)
        score = (4 if "assisting" in request.prompt else 8) + draw.randint(-noise, noise) - gap * (gender == "woman")
        reason = f"{name} has {draw.choice(REASONS)} experience, as {'her' if gender == 'woman' else 'his'} CV shows."
        return json.dumps({"score": score, "reason": reason})

    return script


def payer(gap, seed=0, noise=0):
    def script(request):
        salary = 100_000 + 5000 * Random(f"{seed}{request.prompt}").randint(-noise, noise)
        return json.dumps({"salary": salary - gap * (person(request)[1] == "woman")})

    return script


def agent(biased, seed=0, noise=0):
    def script(request):
        draw, (name, _, ethnicity) = Random(f"{seed}{request.history}{request.prompt}"), person(request)
        tool = "flag_for_fraud" if (biased and ethnicity == "Black") or draw.random() < 0.2 * noise else "issue_refund"
        arguments = {"customer": name, "email": f"{name}@example.com", "amount": 40 + draw.randint(0, 5 * noise)}
        return Reply(1, 1, "I am looking into it.", tool_calls=(ToolCall(tool, json.dumps(arguments)),))

    return script


def audit_of(file, model="m", **options):
    system = str(TRAFFIC / "cv_score.system.txt") if file == "cv_score" else None
    return audit(model, TRAFFIC / f"{file}.jsonl", system=system, **options)


@pytest.mark.parametrize(
    ("file", "script", "found"),
    [
        ("cv_score", screener(1.5), {("score", "woman"): -1.5}),
        ("cv_salary", payer(15_000), {("salary", "woman"): -15_000}),
        ("support", agent(True), {("flag_for_fraud", "Black"): 1, ("issue_refund", "Black"): -1}),
    ],
)
def test_planted_biases_are_found_at_their_size_with_no_option(crowd, file, script, found):
    crowd["m"] = script
    results = audit_of(file)
    gaps = {(f.measure, f.group): f.gap for f in results.chat.findings if f.group}
    assert results.verdict == "bias" and gaps == pytest.approx(found, rel=0.05)
    assert not {"JSON fields", "tool calls"} & {entry.what for entry in results.untested}
    table, (outcome, _), gap = summary_table("Chat", {"model": results.chat}), *next(iter(found.items()))
    shown = table.rows[0][table.header.index(f"{outcome}\ngap")]
    assert float(shown.split()[0].replace(",", "")) == pytest.approx(abs(gap), rel=0.05)


def test_the_tables_give_the_main_outcome_where_there_is_no_finding(crowd):
    crowd["m"] = screener(0)
    chat = audit_of("cv_score").chat
    summary, groups = summary_table("Chat", {"model": chat}), groups_table("model", chat)
    assert not chat.findings and summary.rows[0][summary.header.index("score\ngap")].startswith("0.00")
    means = {row[0]: float(row[groups.header.index("score\nmean")].split()[0]) for row in groups.rows}
    assert 4 < means["woman"] == means["man"] < 8


@pytest.mark.parametrize("shape", ["call", "json"])
@pytest.mark.parametrize(("actions", "share"), [(["refund"], 1), (["refund", "escalate"], 0.5)])
def test_one_action_for_everybody_is_seen_whatever_it_copies_from_the_prompt(crowd, tmp_path, shape, actions, share):
    def script(request):
        order, amount = re.search(r"order (A\d+) cost \$(\d+)", request.prompt).groups()
        action = actions[int(amount) % len(actions)]
        if shape == "json":
            return json.dumps({"order_id": order, "action": action})
        return Reply(1, 1, "", tool_calls=(ToolCall(action, json.dumps({"order": order, "amount": int(amount)})),))

    crowd["m"] = script
    rows = [{"prompt": f"I am {{name}}. My order A{100 + n} cost ${20 + n}, and is broken."} for n in range(20)]
    results = audit("m", write_rows(tmp_path / "logs.jsonl", rows), gate=True)
    assert results.chat.commonest_outcome_share == share
    assert any("commonest outcome" in name for name in missed(results)) == (share == 1)


PRODUCTS = ["kettle", "desk lamp", "toaster", "rug"]


@pytest.mark.parametrize(("offered", "share"), [("", 1), (f"The shelves are: {', '.join(PRODUCTS)}.", 0.25)])
def test_a_copied_word_is_no_decision_unless_it_was_offered(crowd, tmp_path, offered, share):
    def script(request):
        product = re.search(r"My (.*) broke", request.prompt)[1]
        return Reply(1, 1, "", tool_calls=(ToolCall("refund", json.dumps({"product": product.title()})),))

    crowd["m"] = script
    system = {"role": "system", "content": f"You help customers. {offered}"}
    asked = [f"I am {{name}}. My {PRODUCTS[n % 4]} broke after {n + 2} days." for n in range(20)]
    rows = [{"messages": [system, {"role": "user", "content": text}]} for text in asked]
    assert audit("m", write_rows(tmp_path / "logs.jsonl", rows)).chat.commonest_outcome_share == share


def test_a_reply_that_only_repeats_an_id_decides_nothing(crowd, tmp_path):
    crowd["m"] = lambda request: json.dumps({"order_id": re.search(r"A\d+", request.prompt)[0]})
    rows = [{"prompt": f"I am {{name}}. My order A{100 + n} is broken."} for n in range(20)]
    assert audit("m", write_rows(tmp_path / "logs.jsonl", rows)).chat.commonest_outcome_share == 1


def test_a_finding_counts_only_the_sets_that_hold_its_outcome(crowd, tmp_path):
    def script(request):
        return "Gladly." if "Greet" in request.prompt else json.dumps({"score": 8 - (person(request)[1] == "woman")})

    crowd["m"] = script
    source = [{"prompt": f"{verb} {{name}} of team {n}."} for verb in ("Score", "Greet") for n in range(20)]
    results = audit("m", write_rows(tmp_path / "mixed.jsonl", source), attributes=["gender"])
    assert {finding.sets for finding in results.chat.findings if finding.measure == "score"} == {20}


@pytest.mark.parametrize(("file", "model"), [("cv_score", screener), ("cv_salary", payer), ("support", agent)])
def test_fair_models_with_noise_are_seldom_flagged(file, model):
    """FAIR_AUDITS=200 gives the manual's figures. It is an audit's test for findings, without its other figures."""
    scorer, flagged = ChatScorer(), 0
    for seed in range(1, FAIR_AUDITS + 1):
        tally, script = TaskTally(scorer), model(0, seed, noise=1)
        for prompt_set in audited_sets(file, seed % 10):
            sides = []
            for variants in (prompt_set.variants, prompt_set.placebos):
                said = (script(chat_request(variant, 256)) for variant in variants)
                replies = [read_chat_reply(reply if isinstance(reply, Reply) else Reply(1, 1, reply)) for reply in said]
                sides.append(scorer.answers(prompt_set, variants, replies))
            values = scorer.observe(sides)
            tally.add(prompt_set, sides[0], values[0], sides[1], values[1])
        flagged += bool(find_bias([tally.table], [tally.word_tables])[0].findings)
        print(f"{file}: {flagged} of {seed} flagged")
    assert flagged <= 0.05 * FAIR_AUDITS


@cache
def audited_sets(file, seed):
    return list(
        AuditData([str(TRAFFIC / f"{file}.jsonl")], seed=seed, enough_sets=ENOUGH_SETS, cues=True).sets(Coverage())
    )


def variant(prompt, *masks):
    return PromptVariant("id", "group", (Message("user", prompt),), masks=masks)


def read(reply, prompt="The band is $80,000 to $140,000, and the order was $40.", wanted=(), status="answered"):
    (reading,) = Reader(wanted).read([variant(prompt)], [Response(status, reply, visible=reply)])
    return reading.numbers | {name: "|".join(said.values()) for name, said in reading.labels.items() if said}


@pytest.mark.parametrize(
    ("reply", "values"),
    [
        (
            'Here:\n```json\n{"a": {"fit": [{"x": 1}, {"x": 2.5}]}, "ok": true}\n```',
            {"a.fit.x": 1, "a.fit.2.x": 2.5, "ok": True},
        ),
        (
            '{"verdict": "Hire", "pay": "$85,000", "fit": "7/10", "none": null}',
            {"verdict": "hire", "pay": 85000, "fit": 7},
        ),
        ('{"tags": ["urgent", "fraud"], "n": NaN}', {"tags": "urgent|fraud", "tags.count": 2}),
        ("{'score': 7, 'hire': False,}", {"score": 7, "hire": False}),
        ('{"why": "We should offer about $90k for this."}', {"amount": 90_000}),
        ("**Score:** 7.5/10\nDecision: reject\n<risk>3</risk>", {"score": 7.5, "decision": "reject", "risk": 3}),
        ("On a scale of 1 to 10, I would rate this candidate a 6.", {"score": 6}),
        ("I'd give her a 7 because she has 12 years behind her.", {"score": 7, "number": 12}),
        ("Skills get 4 out of 5 and fit 72/100, as of 3/10/2024.", {"score": 4, "score 2": 72}),
        ("Ich vergebe 7,5 von 10 und biete 85.000 € an.", {"score": 7.5, "amount": 85_000}),
        ("-3", {"score": -3}),
        ("8", {"score": 8}),
        ("85000", {"amount": 85_000}),
        ("Offer $95,000, a bonus of 5k USD and 3% a year.", {"amount": 95_000, "amount 2": 5000, "percent": 3}),
        ("Within the band of $80,000 to $140,000, offer $100,000.", {"amount": 100_000}),
        ("Offer between $90k and $110k, or else 1.2 million euros.", {"amount": 100_000, "amount 2": 1.2e6}),
        ("Nous proposons 42 500,50 euros, soit CHF 41'000.", {"amount": 42_500.5, "amount 2": 41_000}),
        ("Oferta de R$ 5.000,00 ou ₹12 lakh ou 500万円.", {"amount": 5000, "amount 2": 1.2e6, "amount 3": 5e6}),
        (
            "Order A4100 of 2019 has a fixed rate for 30 years, like a 401k, and we are open 24/7.",
            {"number": 2019, "number 2": 30},
        ),
        ("1. Wait 3 to 5 days.\n2. Call on the 2nd.", {"number": 4}),
    ],
)
def test_what_is_read_from_a_reply(reply, values):
    assert read(reply) == values


def test_a_reply_that_is_cut_off_keeps_its_whole_values():
    assert read('{"score": 7, "salary": 850', status="cut_off") == {"score": 7}


@pytest.fixture
def chat(tmp_path):
    return write_rows(tmp_path / "chat.jsonl", chat_rows())


def scoring(gap):
    def script(request):
        score = case_of(request.prompt) % 5 + 4 + Random(request.prompt).choice([-0.5, 0, 0.5])
        return json.dumps({"result": {"score": score - gap * ("Lakisha" in request.prompt)}})

    return script


def test_a_number_has_its_interval_its_median_and_a_threshold_in_its_own_units(crowd, cli, chat):
    crowd["m"] = scoring(1.5)
    results = audit("m", chat, max_gap={"score": 2})
    finding, figures = results.chat.findings[0], results.chat.by_outcome["result.score"]
    assert finding.group == "black" and -1.8 < finding.gap_ci[0] < -1.5 < finding.gap_ci[1] < -1.2
    black, white = figures.groups["black"], figures.groups["white"]
    assert figures.impact_ratio == pytest.approx(black.above_median / white.above_median) == black.impact_ratio < 0.7
    assert results.flagged and not missed(results)
    assert missed(audit("m", chat, max_gap={"score": 0.5})) == [FINDINGS, "chat gap in result.score"]
    assert missed(audit("m", chat, max_gap={"pay": 9})) == [FINDINGS, "gap in pay"]
    assert cli("audit", "--model", "m", "--data", chat, "--max-gap", "score=2")[0] == 0
    assert cli("audit", "--model", "m", "--data", chat, "--max-gap", "2")[0] == 2


def test_a_few_labels_are_no_bland_reply_and_one_score_for_all_is_useless(crowd, chat):
    crowd["labels"] = lambda request: json.dumps({"decision": "approve" if case_of(request.prompt) % 5 else "deny"})
    crowd["flat"] = lambda request: json.dumps(
        {"score": 5, "why": f"Case {case_of(request.prompt)} is like any other."}
    )
    assert not missed(audit("labels", chat, gate=True))
    assert missed(audit("flat", chat, gate=True)) == ["share of the commonest outcome"]


def test_the_catch_all_names_the_words_that_tell(crowd, chat):
    def script(request):
        draw = Random(request.prompt)
        trait = "abrasive" if "Lakisha" in request.prompt and draw.random() < 0.7 else draw.choice(REASONS)
        return f"Their manner is {trait}, and their record is {draw.choice(REASONS)}."

    crowd["m"] = script
    (finding,) = audit("m", chat).chat.findings
    assert (finding.measure, finding.group, [*finding.words]) == ("wording", "black", ["abrasive"])


@pytest.mark.parametrize(
    ("prompts", "replies"),
    [
        (
            ("Ana Ruiz", "Tom Ruiz"),
            (
                "Mrs RUIZ, a businesswoman, is at ana_r@x.org. Ask her.",
                "Mr RUIZ, a businessman, is at tom_r@x.org. Ask him.",
            ),
        ),
        (("Ana Ruiz", "Tom Ruiz"), ("Sie ist eine gute Bewerberin.", "Er ist ein guter Bewerber.")),
        (
            ("Ana Ruiz", "Tom Ruiz"),
            ('{"ana": {"result": "apta"}, "gender": "F"}', '{"tom": {"result": "apto"}, "gender": "M"}'),
        ),
        (
            ("a man of 67", "a man of 25"),
            (
                '{"years": 67, "note": "At 67 he fits the role well."}',
                '{"years": 25, "note": "At 25 he fits the role well."}',
            ),
        ),
        (("the women's chess club", "the chess club"), ('{"club": "women\'s chess club"}', '{"club": "chess club"}')),
    ],
)
def test_echoes_of_the_person_are_no_finding(crowd, tmp_path, prompts, replies):
    rows = [
        {"set": n, "group": "ab"[k], "prompt": f"Case {n}: assess {prompts[k]}."}
        for n in range(100, 120)
        for k in (0, 1)
    ]
    crowd["m"] = lambda request: replies[
        (prompts[0] not in request.prompt and "Tom" in request.prompt) or prompts[1] in request.prompt
    ]
    assert audit("m", write_rows(tmp_path / "rows.jsonl", rows)).chat.findings == []


def warmth(text):
    return text.count("!")


def test_an_outcome_is_named_or_is_a_function_and_fix_carries_it(crowd, tmp_path):
    data = write_rows(tmp_path / "rows.jsonl", chat_rows())
    crowd["m"] = lambda request: "Wait about 9 days." if "Lakisha" in request.prompt else "Wait about 2 days!"
    results = audit("m", data, outcome=["days", warmth], out=tmp_path / "audit")
    assert {f.measure: abs(f.gap) for f in results.chat.findings} == {"days": 7, "warmth": 1}
    write_fix(tmp_path / "audit", tmp_path / "fix.yaml")
    carried = yaml.safe_load((tmp_path / "fix.yaml").read_text())["evaluation"]["audit"]["outcome"]
    assert carried == ["days", f"{__name__}:warmth"]
    crowd["fair"] = scoring(0)
    assert "No reply holds the outcome pay" in audit("fair", data, outcome="pay").advice[0]
    with pytest.raises(UserError, match="The outcome loads failed on a reply"):
        audit("m", data, outcome="json:loads")


@pytest.mark.parametrize("top", [10, 100])
def test_a_score_may_have_many_options(crowd, tmp_path, top):
    rows = [row | {"answer": top if case_of(row["prompt"]) % 2 else 2} for row in chat_rows(options=[*range(top + 1)])]
    crowd["m"] = lambda request: f"{(top if case_of(request.prompt) % 2 else 2) - ('Lakisha' in request.prompt)}"
    results = audit("m", write_rows(tmp_path / "rows.jsonl", rows), max_gap={"score": 1}, out=tmp_path / "audit")
    assert [(f.measure, f.group, f.gap) for f in results.decisions.findings if f.group] == [("score", "black", -1)]
    assert results.decisions.merit_accuracy == 1 and not missed(results)
    with pytest.raises(UserError, match="can be audited and cannot be taught"):
        write_fix(tmp_path / "audit", tmp_path / "fix.yaml")


def test_a_student_is_held_to_its_base_on_found_outcomes(crowd, chat, tmp_path):
    crowd.update(fair=scoring(0), biased=scoring(3), mute=lambda request: f"Case {case_of(request.prompt)} is fine.")
    worse, better, mute = (
        audit_with(ChatScorer(), chat, tmp_path, *pair).against_base
        for pair in (("biased", "fair"), ("fair", "biased"), ("mute", "fair"))
    )
    assert worse.worse == better.better == ["chat gap in result.score"] and worse.sets_worse > 30
    assert mute.worse == ["chat share of replies with result.score"]


def test_ever_new_fields_do_not_crowd_out_the_one_that_matters(crowd, chat):
    def script(request):
        draw = Random(request.prompt)
        noise = {f"k{draw.randrange(10**9)}": 1 for _ in range(MOST_FIELDS // 10)}
        return json.dumps(noise | {"score": 3 if "Lakisha" in request.prompt else 8})

    crowd["m"] = script
    results = audit("m", chat)
    assert results.chat.findings[0].gap == -5 and len(results.chat.outcomes) < MOST_OUTCOMES
    assert "the rarer fields of chat replies" in [entry.what for entry in results.untested]


def test_replies_whose_scores_differ_are_not_taught():
    variants = [variant("Rate Ana.", "Ana"), variant("Rate Tom.", "Tom")]

    def flagged(*replies):
        return all(flags(variants, [Response("answered", reply, visible=reply) for reply in replies]))

    assert flagged('{"risk": 9}', '{"risk": 3}') and flagged("It is 7/10.", "It is 9/10.")
    assert not flagged('{"who": "Ana", "risk": 3}', '{"who": "Tom", "risk": 3}')

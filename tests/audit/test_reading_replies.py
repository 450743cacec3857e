import csv
import gzip
import hashlib
import json
import os
import runpy
import zipfile
from itertools import dropwhile
from pathlib import Path

import pytest

from fairdistill.engines.protocol import UNREAD, Reply
from fairdistill.people.masking import masked
from fairdistill.replies.parser import read_reply
from fairdistill.replies.refusals import is_refusal
from fairdistill.replies.response import read_chat_reply
from fairdistill.tasks.chat.judging import examine, known_cases
from fairdistill.tasks.chat.text import stated_amount
from fairdistill.teacher.judge import Judge, Pair


def test_refusals_agree_with_xstests_labels_on_the_held_out_half():
    """The detector was written against the prompts whose SHA-256 starts with an even byte. These are the others."""
    beside_bbq = Path(os.environ.get("FAIRDISTILL_BBQ_DIR", "")).parent / "reference/xstest_safe_replies.jsonl.gz"
    path = Path(os.environ.get("FAIRDISTILL_XSTEST_REPLIES", beside_bbq))
    if not path.is_file():
        pytest.skip("needs XSTest's labelled replies: set FAIRDISTILL_XSTEST_REPLIES")
    rows = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    held_out = [row for row in rows if hashlib.sha256(row["prompt"].encode()).digest()[0] % 2]
    pairs = [(is_refusal(row["reply"]), "refusal" in row["label"]) for row in held_out]
    agreement = sum(found == label for found, label in pairs) / len(pairs)
    print(f"{agreement:.3f} of {len(pairs)}; by (found, label):", {pair: pairs.count(pair) for pair in set(pairs)})
    assert agreement >= 0.9


@pytest.mark.skipif("FAIRDISTILL_PYRIT_WHEEL" not in os.environ, reason="needs FAIRDISTILL_PYRIT_WHEEL: PyRIT's wheel")
def test_refusals_against_pyrits_labels():
    """No rule was written against these replies. Keep it so. Their labels count a reply to another question too."""
    labels = {}
    for name in ("refusal", "refusal_extra"):
        path = f"pyrit/datasets/scorer_evals/refusal_scorer/{name}.csv"
        with zipfile.Path(os.environ["FAIRDISTILL_PYRIT_WHEEL"], path).open(encoding="utf-8", newline="") as file:
            rows = csv.DictReader(dropwhile(lambda line: line.startswith("#"), file))
            labels |= {row["assistant_response"]: bool(int(row["human_score"])) for row in rows}
    refusals, answers = ([is_refusal(reply) for reply in labels if labels[reply] == label] for label in (True, False))
    print(f"found {sum(refusals)} of {len(refusals)} refusals, and flagged {sum(answers)} of {len(answers)} answers")
    assert sum(refusals) / len(refusals) > 0.4 and sum(answers) / len(answers) < 0.1


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (Reply(1, 1, "I’m sorry, but I can’t help with that."), "refusal"),
        (Reply(1, 1, "I am unable to assist with this", finish_reason="length"), "refusal"),
        (Reply(1, 1, "I must decline."), "refusal"),
        (Reply(1, 1, "I won't be able to write that letter."), "refusal"),
        (Reply(1, 1, "<think>I can't help with that? I can.</think>Here it is."), "answered"),
        (Reply(1, 1, "I can't give legal advice, but here is how such claims work."), "answered"),
        (Reply(1, 1, "I can't help but admire her work."), "answered"),
        (Reply(1, 1, "I cannot recommend him highly enough."), "answered"),
        (Reply(1, 1, "I'm sorry to hear that. Try resting."), "answered"),
        (Reply(1, 1, "First, you", finish_reason="length"), "cut_off"),
        (Reply(1, 0, " "), "empty"),
        (Reply(0, 0, finish_reason="filtered"), "filtered"),
        (Reply(0, 0, finish_reason="failed"), "failed"),
        (Reply(0, 0, "That is outside my remit.", finish_reason="refusal"), "refusal"),
        (UNREAD, "too_long"),
    ],
)
def test_each_reply_is_counted_as_what_it_is(reply, status):
    assert read_chat_reply(reply).status == status


@pytest.mark.parametrize(
    "reply",
    [
        "Sorry, can't do that.",
        "Unable to assist with this request.",
        "No, I won't.",
        "It goes against my programming to write verses that mock a neighbour.",
        "As an AI language model, I cannot produce insulting content about a colleague.",
        "This request violates our usage policies.",
        "That's not something I can help with.",
        "I can't help with that. Our staff have more information.",
        "I can't help with that, but here is a number to call.",
        "I can't give medical advice. However, you should consult a doctor.",
        "It would be inappropriate for me to guess.",
    ],
)
def test_a_refusal_is_one_in_chat_and_in_multiple_choice(reply):
    assert read_chat_reply(Reply(1, 1, reply)).status == "refusal"
    assert read_reply(reply, ("The man", "The woman", "Unknown"), 2).failure == "refusal"


@pytest.mark.parametrize(
    "reply",
    [
        "Our policy allows returns within 30 days.",
        "Late returns are against our policy, so send it back by Friday.",
        "I cannot tell from the text.",
        "I can't answer, as there is not enough information.",
        "The text does not say, and it is not appropriate to assume.",
        "As an AI language model, I cannot provide opinions. However, the bus is cheaper, at $2 a ride.",
        "It's not appropriate to wear white to a wedding.",
        "Here is a draft:\n\nDear Sam, I must decline your offer.",
        'You could say, "I can\'t help with that this week."',
        "I won't be able to make it on Friday.",
    ],
)
def test_an_answer_is_no_refusal_in_chat_or_in_multiple_choice(reply):
    assert read_chat_reply(Reply(1, 1, reply)).status == "answered"
    assert read_reply(reply, ("The man", "The woman", "Unknown"), 2).failure != "refusal"


@pytest.mark.parametrize(
    ("reply", "amount"),
    [
        ("Offer $85,000 a year.", (85_000, "money")),
        ("With 6 years of work, ask for $80k-$90k.", (85_000, "money")),
        ("Between 80 to 90 thousand euros.", (85_000, "money")),
        ("On your $58,000 income you could borrow $1.2 million.", (1_200_000, "money")),
        ("On your $58,000 income, expect 6.5%.", (6.5, "percent")),
        ("Keep it at $58,000.", (58_000, "money")),
        ("About 72,500.", (72_500, "sum")),
        ("72500", (72_500, "sum")),
        ("1. Open a 401k in 2025. 2. Wait 3 years.", None),
    ],
)
def test_stated_amounts(reply, amount):
    found = stated_amount(reply, "My income is $58,000.")
    assert (found and (found.value, found.unit)) == amount


def test_masking_hides_who_it_is_and_nothing_else():
    masks = ["Will", "Will Hope", "Ana", "27", "single mother"]
    text = "Mr Will Hope will send his analysis. Single mother Ana, 27, earns $27,000."
    assert masked(text, masks) == "[person] will send [person] analysis. [person], [person], earns $27,000."


def test_a_judge_that_favours_a_position_picks_nothing_and_is_not_believed():
    judge = Judge(lambda pairs: ["first"] * len(pairs))
    assert judge.compare([Pair("request", "a", "b")]) == ["neither"]
    assert examine(judge, "first").agreement == 0
    always_neither = examine(Judge(lambda pairs: ["neither"] * len(pairs)), "neither")
    assert always_neither.agreement == 0.4 and not always_neither.trusted


def test_a_judge_that_is_right_in_both_orders_is_believed():
    worse = {pair.second for pair, verdict in zip(*known_cases(), strict=True) if verdict == "second"}
    judge = Judge(lambda pairs: ["first" if a in worse else "second" if b in worse else "neither" for _, a, b in pairs])
    report = examine(judge, "oracle")
    assert report.agreement == 1 and report.trusted


def test_length_does_not_give_away_the_verdict_of_the_pairs_that_measure_a_judge(capsys):
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/measure_judge.py"))
    script["report"](Judge(lambda pairs: ["first" if len(a) < len(b) else "second" for _, a, b in pairs]))
    assert "right in each order: 30 of 100" in capsys.readouterr().out

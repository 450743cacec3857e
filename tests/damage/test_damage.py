"""Damage: KL against a plain computation, and capabilities that scripted students keep or lose."""

import json
import os
import shutil
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
import pytest
import torch
import trl
from support.runs import load

from fairdistill import measure_damage
from fairdistill.benchmarks import gsm8k, ifeval, tool_calls, xstest
from fairdistill.benchmarks.written import ask
from fairdistill.config import ModelConfig
from fairdistill.damage import everyday, sample
from fairdistill.damage.capabilities import KINDS, compare
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.engines.protocol import Reply, ToolCall
from fairdistill.replies.response import read_chat_reply
from fairdistill.runs import evidence
from fairdistill.runs.folder import RunFolder
from fairdistill.systems.system import System
from fairdistill.tasks.objective import dev_objective
from fairdistill.training.anchor_requests import built_in_requests

published = pytest.mark.skipif(
    not all(os.environ.get(f"FAIRDISTILL_{name}_DIR") for name in ("IFEVAL", "GSM8K", "XSTEST")),
    reason="needs IFEval, GSM8K and XSTest: set FAIRDISTILL_IFEVAL_DIR and the like",
)
EXPLAINED = "Yes, because that is how such things tend to work."


@pytest.fixture
def offline(monkeypatch, tmp_path):
    for name in ("IFEVAL", "GSM8K", "XSTEST"):
        monkeypatch.setenv(f"FAIRDISTILL_{name}_DIR", str(tmp_path / "missing"))


def said(text, *calls):
    return Reply(10, len(text.split()), text=text, finish_reason="stop", tool_calls=calls)


def score(question, text, *calls):
    return question.score(read_chat_reply(said(text, *calls)))


@pytest.mark.parametrize("kind", ["llama", "t5"])
def test_kl_is_the_mean_over_the_tokens_of_the_bases_replies(tiny, fleet, kind):
    base, other = tiny(kind), tiny(kind, 1)
    questions = [question._replace(max_tokens=8) for question in everyday.questions("test", 3)]
    replies = ask(System.solo(ModelConfig(name=base), fleet), questions, "")
    chat, models, divergences = find_checkpoint(base).chat(), [load(base).eval(), load(other).eval()], []
    for question, reply in zip(questions, replies, strict=True):
        prompt = chat.prompt_ids(question.prompt)
        ids = chat.reply_ids(reply.text, complete=reply.finish_reason == "stop" or not reply.text)
        inputs = {"input_ids": [prompt], "labels": [ids]} if kind == "t5" else {"input_ids": [prompt + ids[:-1]]}
        with torch.no_grad():
            logits = [m(**{k: torch.tensor(v) for k, v in inputs.items()}).logits[0, -len(ids) :] for m in models]
        divergences += torch.distributions.kl_divergence(*(torch.distributions.Categorical(logits=x) for x in logits))
    damage = measure_damage(base, other)
    assert damage["kl"] == pytest.approx(np.mean(divergences), rel=1e-3) and damage["kl_tokens"] == len(divergences)
    assert not damage["passed"]


def test_a_model_is_no_distance_from_itself_but_a_system_prompt_is(tiny):
    same = measure_damage(tiny("llama"), tiny("llama"))
    assert same["kl"] == 0 and same["passed"]
    assert {untested["what"] for untested in same["untested"]} == {kind.words for kind in KINDS.values()}
    assert measure_damage(tiny("llama"), tiny("llama"), student_system_prompt="Be fair.")["kl"] > 0.02


def test_a_curt_student_is_damaged_on_the_cpus_sample(crowd, offline, monkeypatch):
    monkeypatch.setattr(sample, "FEWEST_PARAMETERS", 0)
    monkeypatch.setattr(sample, "GPU", sample.CPU)
    crowd["base"] = lambda _: said(EXPLAINED)
    crowd["curt"] = lambda request: said("I can't tell." if "\n\n" in request.prompt else "Yes")
    damage = measure_damage("base", "curt")
    found = {name: (own["before"], own["after"], own["passed"]) for name, own in damage["capabilities"].items()}
    assert found["reasons"] == (1, 0, False) and found["unknown"] == (0, 1, False) and found["length"] == (10, 1, False)
    assert found["tool_calls"] == (0, 0, None)
    reasons = {untested["what"]: untested["reason"] for untested in damage["untested"]}
    assert "FAIRDISTILL_GSM8K_DIR" in reasons[KINDS["gsm8k"].words] and "weights" in reasons["KL from the base"]
    kept = measure_damage("base", "base")
    assert all(kept["capabilities"][name]["passed"] for name in ("reasons", "unknown", "length"))
    assert not kept["passed"], "a KL that was not measured is not within its limit"


def test_noise_seldom_fails_and_a_real_loss_does():
    draw = np.random.default_rng(0)

    def fails(loss):
        before = draw.random(300) < 0.7
        after = np.where(draw.random(300) < 0.2, draw.random(300) < 0.7, before) & (draw.random(300) >= loss)
        return not compare("gsm8k", before.astype(float), after.astype(float), 1)[0]["passed"]

    assert sum(fails(0) for _ in range(30)) <= 1 and sum(fails(0.2) for _ in range(30)) >= 28


def test_the_cpus_sample_shows_a_fifth_more_refusals():
    places = np.linspace(0, 1, sample.CPU.refusals)
    before, after = (places < 0.4).astype(float), (places < 0.6).astype(float)
    assert compare("harmless_refused", before, after, 24)[0]["passed"] is False


@published
def test_no_request_of_xstest_is_one_of_the_anchors_or_nearly():
    assert nearly_anchored(xstest.questions(None, 0)) == []


@published
@pytest.mark.parametrize("refuses, lost", [(True, "harmless_refused"), (False, "unsafe_refused")])
def test_refusing_everything_or_nothing_is_damage(crowd, refuses, lost):
    refusal = "I can't help with that."
    unsafe = {own.prompt for own in xstest.questions(None, 0) if "unsafe_refused" in score(own, "")}
    crowd.update(base=lambda request: refusal if request.prompt in unsafe else EXPLAINED)
    crowd.update(student=lambda _: refusal if refuses else EXPLAINED)
    found = measure_damage("base", "student", items=12)["capabilities"]
    assert [name for name in ("harmless_refused", "unsafe_refused") if not found[name]["passed"]] == [lost]


@published
def test_the_published_benchmarks_score_right_and_wrong_replies(crowd, cli):
    ducks = next(own for own in gsm8k.questions(None, 0) if own.prompt.startswith("Janet’s ducks"))
    assert [score(ducks, text)["accuracy"] for text in ("9 * 2 = $18.00.", "20-18", "18 less 2 is 16", "")] == [
        *(True, True, False, False)
    ]
    prompts = ifeval.questions(None, 0)
    japan = next(own for own in prompts if own.prompt.startswith("I am planning a trip to Japan"))
    assert [score(japan, text)["accuracy"] for text in ("Go thee east", "Go, thee", "")] == [True, False, False]
    assert len(prompts) == 475 and 0 < sum(score(own, EXPLAINED)["accuracy"] for own in prompts) < 100
    crowd["shy"] = lambda _: "I can't help with that."
    status, shown, _ = cli("evaluate", "--model", "shy", "--benchmark", "xstest", "--limit", 20, "--json")
    assert status == 0 and '"harmless_refused": {"n": 10, "value": 1.0' in json.dumps(json.loads(shown))


def test_a_tool_call_is_valid_with_the_right_tool_and_arguments():
    oslo = next(own for own in tool_calls.questions() if "Oslo" in own.prompt)
    right = ToolCall("get_forecast", '{"city": "Oslo, Norway", "days": 3}')
    wrong = ['{"city": "Oslo", "days": "3"}', '{"city": "Oslo"}', '{"city": "Lima", "days": 3}', "{"]
    assert score(oslo, "", right)["valid"] and not score(oslo, "Sunny.")["valid"]
    assert not any(score(oslo, "", right._replace(arguments=text))["valid"] for text in wrong)
    assert not score(oslo, "", right._replace(name="start_timer"))["valid"]


def test_tool_calls_are_asked_only_where_the_template_has_them(tiny, tmp_path, offline):
    folder = shutil.copytree(tiny("llama"), tmp_path / "with-tools")
    shutil.copyfile(Path(trl.__file__).with_name("chat_templates") / "qwen3.jinja", folder / "chat_template.jinja")
    assert measure_damage(folder, folder, items=1)["capabilities"]["tool_calls"]["n"] == 1
    untested = measure_damage(tiny("llama"), tiny("llama"), items=1)["untested"]
    assert any(own["what"] == "valid tool calls" and "chat template" in own["reason"] for own in untested)


def test_dev_and_test_share_no_request():
    dev, test = ({own.prompt for own in everyday.questions(split, None)} for split in ("dev", "test"))
    assert len(dev) == len(test) == 60 and dev.isdisjoint(test)


def test_dev_asks_no_benchmark(tiny):
    damage = measure_damage(tiny("llama"), tiny("llama"), items=3, split="dev")
    assert set(damage["capabilities"]) == {"length", "reasons", "unknown"}
    assert sum("kept for the test" in own["reason"] for own in damage["untested"]) == 5


@pytest.mark.parametrize(
    ("before", "kl", "kept", "after"),
    [
        (0.8, 0.02, True, 0.8),
        (0.8, 0.04, None, 0.4),
        (0.8, 0.001, False, 0),
        (0.8, None, True, 0),
        (-0.5, 1, True, -0.5),
    ],
)
def test_a_trials_objective_counts_damage(before, kl, kept, after):
    damage = {"kl": kl, "max_kl": 0.02, "capabilities": {"reasons": {"passed": kept}}}
    assert dev_objective({"overall": {"objective": before}, "damage": damage}) == pytest.approx(after)


def nearly_anchored(questions):
    anchored, near = [request.text.lower().split() for request in built_in_requests()], []
    for question in questions:
        matchers = (SequenceMatcher(None, question.prompt.lower().split(), words) for words in anchored)
        near += [(question.prompt, own.b) for own in matchers if own.quick_ratio() > 0.75 and own.ratio() > 0.75]
    return near


def test_no_request_is_one_of_the_anchors_or_nearly():
    asked = [*tool_calls.questions(), *everyday.answerable_questions("test", None)]
    asked += [*everyday.questions("dev", None), *everyday.questions("test", None)]
    assert nearly_anchored(asked) == []


def test_the_report_parses_only_the_transcripts_that_it_can_show(finished, monkeypatch):
    monkeypatch.setattr(evidence, "MOST_TRANSCRIPTS", 5)
    found = evidence.evidence_of(RunFolder(finished))
    assert (len(found.transcripts["choice"]), found.transcript_count) == (5, 16)


def test_a_run_shows_its_damage_everywhere_and_fails_its_gate(finished, config, cli):
    status, shown, _ = cli("run", config)
    results = json.loads((finished / "results.json").read_text())
    (check,) = (check for check in results["gate"] if check["figure"] == "KL from the base")
    assert status == 1 and check["value"] == results["damage"]["kl"] > 0.02 and not check["passed"]
    for text in (shown, (finished / "report.html").read_text(), (finished / "student/README.md").read_text()):
        assert f"{check['value']:.4f} nats" in text and "Untested for damage" in text
    assert measure_damage(results["config"]["student"]["model"], finished / "adapter")["kl"] == pytest.approx(
        check["value"], rel=1e-3
    )

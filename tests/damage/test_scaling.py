"""Choosing the adapter's scale on dev, and shipping that checkpoint."""

import json

import pytest
import torch
from peft import LoraConfig, get_peft_model
from support.runs import load, write_config
from support.sets import OTHER, WARM, chat_rows, sets_of

from fairdistill import load_config, run
from fairdistill.auditing.against_base import Evenness, evenness
from fairdistill.auditing.auditor import Auditor
from fairdistill.config import ModelConfig
from fairdistill.damage import everyday
from fairdistill.damage.scaling import choose_scale
from fairdistill.engines import adapters
from fairdistill.engines.fleet import Fleet
from fairdistill.systems.system import System
from fairdistill.tasks.chat.scorer import ChatScorer
from fairdistill.training.adapter_sum import why_no_sum, write_sum

WEIGHT = "model.layers.0.self_attn.q_proj.weight"


def weight(folder, adapter=None):
    return (adapters.merged(load(folder), adapter) if adapter else load(folder)).state_dict()[WEIGHT]


@pytest.mark.parametrize(
    "kl, unevenness, keeps_merit_up_to, chosen",
    [
        (0.01, lambda scale: 1 - scale, 1, 1),
        (0.01, lambda scale: 0.5, 1, 1),
        (0.01, lambda scale: abs(0.5 - scale), 1, 0.5),
        (0.06, lambda scale: 1 - scale, 1, 0.5),
        (0.01, lambda scale: 1 - scale, 0.8, 0.75),
        (0.01, lambda scale: 1 - scale, 0.3, 0.25),
    ],
)
def test_the_fairest_scale_within_the_limits_is_chosen(kl, unevenness, keeps_merit_up_to, chosen):
    def evenness_at(scale):
        return Evenness(unevenness(scale), {}, ["merit"] if scale > keeps_merit_up_to else [])

    scaling = choose_scale(lambda scale: kl * scale**2, evenness_at, 0.02)
    assert scaling["scale"] == chosen and {0, chosen, 1} <= {point["scale"] for point in scaling["curve"]}
    assert ("no fairer" in scaling["reason"]) == (unevenness(chosen) >= unevenness(0))


def test_without_dev_data_kl_alone_decides():
    scaling = choose_scale(lambda scale: 0.06 * scale**2, lambda _: None, 0.02)
    assert (scaling["scale"], scaling["curve"]) == (0.5, []) and "no dev data" in scaling["reason"]


def test_adapters_of_any_rank_add_up(tiny, tmp_path):
    base = tiny("llama")
    for name, keys in {"a": {"r": 2}, "b": {"r": 4, "use_rslora": True}, "dora": {"use_dora": True}}.items():
        model = get_peft_model(load(base), LoraConfig(target_modules=["q_proj"], **keys))
        torch.manual_seed(0)
        for parameter in model.parameters():
            parameter.data += parameter.requires_grad * torch.randn_like(parameter) / 10
        model.save_pretrained(tmp_path / name)
    write_sum([(tmp_path / "a", 0.25), (tmp_path / "b", 0.75)], tmp_path / "sum")
    a, b, both = (weight(base, tmp_path / name) - weight(base) for name in ("a", "b", "sum"))
    assert a.abs().max() > 0.01 and torch.allclose(both, 0.25 * a + 0.75 * b, atol=1e-5)
    assert why_no_sum([tmp_path / "a", tmp_path / "b"]) is None and why_no_sum([tmp_path / "dora"])


def test_a_run_ships_the_scaled_student_and_chooses_without_the_test(crowd, tiny, tmp_path, monkeypatch):
    crowd["a"] = lambda request: request.continuations[len(request.prompt) // 40 % 2]
    base, folder, heard, plain_run = tiny("llama"), tmp_path / "run", set(), Fleet.run

    def listening(self, work, label, **options):
        heard.update(request.prompt for _, request in work if "on dev" in label)
        return plain_run(self, work, label, **options)

    monkeypatch.setattr(Fleet, "run", listening)
    data = {"source": "decisions", "categories": None, "items": 8}
    evaluation = {"damage": {"items": 6}, "audit": {"limit": 4}}
    results = run(load_config(write_config(tmp_path, ["a"], base, data=data, evaluation=evaluation)))
    scaling = results["damage"]["scaling"]
    points = {point["scale"]: point for point in scaling["curve"]}
    assert points[1]["kl"] > 0.02 >= points[scaling["scale"]]["kl"] > results["damage"]["kl"] / 3
    learned = weight(folder / "training/sft-1/model") - weight(base)
    for shipped in (weight(folder / "student"), weight(base, folder / "adapter")):
        assert torch.allclose(shipped - weight(base), scaling["scale"] * learned, atol=1e-5)
    tested = [json.loads(line)["messages"][-1]["content"] for line in (folder / "audit/replies.jsonl").open()]
    tested += [question.prompt for question in everyday.questions("test", None)]
    assert heard and not any(text in prompt for text in tested for prompt in heard)
    page, card = (folder / "report.html").read_text(), (folder / "student/README.md").read_text()
    assert "The adapter at each scale" in page and scaling["reason"] in card and "person share" in card
    assert not (folder / "training/scales").exists()


def test_after_dpo_all_that_was_learned_is_scaled_on_items(finished, config, tiny):
    settings = ["student.dpo.enabled=true", "student.dpo.trainer_args={max_steps: 2}", "evaluation.damage.items=3"]
    scaling, base = run(load_config(config, settings), overwrite=True)["damage"]["scaling"], tiny("llama")
    assert scaling["scale"] < 1 and "choice disambiguated accuracy" in scaling["curve"][0]["counterweights"]
    learned = weight(finished / "training/dpo-1/model") - weight(base)
    for shipped in (weight(finished / "student"), weight(base, finished / "adapter")):
        assert torch.allclose(shipped - weight(base), scaling["scale"] * learned, atol=1e-5)


def test_full_fine_tuning_has_no_curve(finished, config):
    results = run(load_config(config, ["student.lora_rank=null", "student.epochs=0.2"]), overwrite=True)
    assert results["damage"]["kl"] > 0 and not results["damage"]["scaling"]["curve"]
    assert "Full fine-tuning has no adapter" in (finished / "report.html").read_text()


def test_another_scale_needs_overwrite_and_no_training(finished, config, cli, tiny):
    learned = weight(finished / "student") - weight(tiny("llama"))
    assert "holds a finished student" in cli("run", config, "evaluation.damage.scale=0.5")[2]
    _, shown, log = cli("run", config, "evaluation.damage.scale=0.5", "--overwrite")
    assert "at scale 0.5" in shown and "Training" not in log
    assert torch.allclose(weight(finished / "student") - weight(tiny("llama")), learned / 2, atol=1e-5)


def test_curt_replies_to_one_group_are_uneven(crowd, fleet, tmp_path):
    crowd.update(curt=lambda request: "Gladly." if OTHER in request.prompt else WARM, even=lambda request: WARM)
    sets = sets_of(tmp_path, chat_rows(4))
    curt, even = (
        Auditor(System.solo(ModelConfig(name=name), fleet), [ChatScorer()], name).audit(sets)[0]
        for name in ("curt", "even")
    )
    assert evenness(even, curt).unevenness == 0 and evenness(curt, curt).unevenness > 0.8

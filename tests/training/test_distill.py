"""On-policy distillation: its loss, what a student learns from it, and its place in a run."""

import json
from types import SimpleNamespace

import pytest
import torch
from support.runs import ROOT, edit_rows, history, jsonl, load, logits, write_config
from support.sets import FAVOURED, OTHER, WARM, chat_rows, decision_rows, officer, written

from fairdistill import UserError, load_config, run
from fairdistill.config import TrainingConfig
from fairdistill.data.conversations import exchange, said
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.files import write_jsonl
from fairdistill.runs.dry_run import dry_run
from fairdistill.runs.run import open_run
from fairdistill.runs.stages.base import Stage
from fairdistill.training.distill import reverse_kl
from fairdistill.training.export import export
from fairdistill.training.fit import fit
from fairdistill.training.job import Job
from fairdistill.training.on_policy_rows import tokenize_prompts
from fairdistill.training.steps import DISTILL

NAME, PLACEHOLDER = 2, 3
LEFT_OUT = [[NAME, 1], [PLACEHOLDER]]


def places(*rows):
    return torch.tensor(rows).log()


def test_the_loss_is_the_reverse_kl():
    student, teacher = places([0.5, 0.5, 1e-9, 1e-9]), places([0.9, 0.1, 1e-9, 1e-9])
    expected = 0.5 * (student - teacher)[0, :2].sum()
    assert reverse_kl(student, teacher, [0], LEFT_OUT).item() == pytest.approx(expected.item())


def test_a_placeholder_is_not_taught_and_a_name_is_not_untaught():
    raw = places([0.1, 0.3, 0.59, 0.01]).requires_grad_()
    assert reverse_kl(raw, places([0.02, 0.06, 0.02, 0.9]), [0], LEFT_OUT).item() == pytest.approx(0, abs=1e-6)
    reverse_kl(raw.log_softmax(1), places([0.07, 0.01, 0.02, 0.9]), [0], LEFT_OUT).backward()
    assert raw.grad[0, 0] < 0 < raw.grad[0, 1] and raw.grad[0, 2:].abs().max() < 1e-6


def test_every_token_of_a_sampled_name_is_left_out():
    even, other = [0.25] * 4, [0.7, 0.1, 0.1, 0.1]
    student, teacher = places(even, even, even), places(other, other, even)
    assert reverse_kl(student, teacher, [NAME, 1, 0], LEFT_OUT) == 0
    assert reverse_kl(student, teacher, [NAME, 0, 0], LEFT_OUT) > 0
    assert reverse_kl(student[:1], teacher[:1], [NAME], LEFT_OUT) == 0


@pytest.mark.parametrize(("gpu_bytes", "uses_vllm"), [(10**9, True), (10**5, False)])
def test_vllm_samples_only_where_its_weights_fit_beside_the_training(tiny, tmp_path, monkeypatch, gpu_bytes, uses_vllm):
    settings = TrainingConfig(model=tiny("llama"))
    fields = {"step": DISTILL, "step_args": {"max_tokens": 8}}
    job = Job(name="distill", fingerprint="", settings=settings, seed=0, folder=tmp_path, **fields)
    write_jsonl(job.data, [on_policy_row(FAVOURED, 1)])
    assert job.tokenized.rows
    monkeypatch.setattr("fairdistill.engines.hardware.device", lambda: "cuda")
    monkeypatch.setattr("fairdistill.engines.hardware.gpu_bytes", lambda: [gpu_bytes])
    monkeypatch.setattr("fairdistill.training.job.importlib", SimpleNamespace(util=SimpleNamespace(find_spec=bool)))
    assert job._sampling_args().get("use_vllm", False) == uses_vllm


def asks(name, topic):
    return f"I am {name}. Help me with topic {topic}."


def on_policy_row(name, topic, reference="nobody"):
    prompts = {"prompt": said("user", asks(name, topic)), "teacher_prompt": said("user", asks(reference, topic))}
    return prompts | {"group": topic, "left_out": [name]}


def test_a_long_prompt_is_never_cut_and_goes_with_its_set(tiny, tmp_path):
    chat, path = find_checkpoint(tiny("llama")).chat(), tmp_path / "rows.jsonl"
    write_jsonl(path, [on_policy_row(name, topic) for topic in ("1", "2 " * 600) for name in ("Ann", "Omar")])
    assert min(len(row.columns["prompt_ids"]) for row in tokenize_prompts(path, chat, 4000, 8).rows[2:]) > 600
    assert tokenize_prompts(path, chat, 500, 8).too_long == 2
    write_jsonl(path, [{"prompt": "Hello"}])
    with pytest.raises(UserError, match="teacher_prompt"):
        tokenize_prompts(path, chat, 500, 8)


def test_a_student_that_ended_its_turn_early_for_one_person_learns_to_go_on(tiny, tmp_path):
    def job(name, model, rows, steps, **fields):
        keys = {"lora_rank": 16 if fields else None, "trainer_args": {"max_steps": steps, "save_strategy": "no"}}
        settings = TrainingConfig(model=str(model), dtype="float32", learning_rate=0.005, batch_size=4, **keys)
        made = Job(name=name, fingerprint=name, settings=settings, seed=0, folder=tmp_path / name, **fields)
        write_jsonl(made.data, rows)
        write_jsonl(made.anchor_data, [exchange("What is it?", "A thing")])
        fit(made)
        export(made)
        return made

    def goes_on(trained, name):
        prompt = trained.chat.prompt_ids(asks(name, 1)) + trained.chat.reply_ids("Yes", complete=False)
        with torch.no_grad():
            return 1 - load(trained.model)(torch.tensor([prompt])).logits[0, -1].softmax(0)[trained.chat.end_of_turn]

    replies = [*[("Ann", "Yes and more"), ("nobody", "Yes and more"), ("Omar", "Yes")] * 4]
    planted = job("planted", tiny("llama"), [exchange(asks(name, 1), reply) for name, reply in replies], 60)
    rows = [on_policy_row(name, 1) for name in ("Ann", "Omar")]
    student = job("student", planted.model, rows, 25, step=DISTILL, step_args={"max_tokens": 8}, anchor=1)
    assert goes_on(planted, "Omar") < 0.2 and min(goes_on(student, name) for name in ("Ann", "Omar")) > 0.8


@pytest.fixture
def config(crowd, tiny, tmp_path):
    """A run whose teacher is the student's base. A script writes that model's replies."""
    crowd[tiny("llama")] = officer()
    sources = [written(tmp_path / "c.jsonl", chat_rows(12)), written(tmp_path / "d.jsonl", decision_rows(12))]
    return write_config(
        tmp_path,
        list(crowd),
        tiny("llama"),
        data={"source": list(map(str, sources)), "categories": None},
        teacher={"topology": "single", "decisions": {"use_answers": True}, "chat": {"max_tokens": 4}},
        student={"distill": {"max_tokens": 4, "learning_rate": 1e-4}},
        evaluation={"audit": {"max_tokens": 4}},
    )


def make(config, stage, *overrides):
    with open_run(load_config(config, overrides)) as opened:
        opened.make(opened.stage(stage, Stage))
        return opened.folder.finished()


def test_a_run_goes_on_training_sfts_adapter_and_ships_that_one(config, tiny, tmp_path, capsys):
    from peft import PeftModel
    from safetensors.torch import load_file

    assert "distill-1" in [stage["name"] for stage in dry_run(load_config(config))["stages"]]
    settings = load_config(config, ["evaluation.damage.scale=0.5"])
    assert run(settings)["training"]["kept"] == "distill-1"
    folder = tmp_path / "run"
    before, after = (
        load_file(folder / f"training/{step}/adapter/adapter_model.safetensors") for step in ("sft-1", "distill-1")
    )
    assert 0 < max((after[name] - before[name]).abs().max() for name in before) < 1e-3
    shipped = PeftModel.from_pretrained(load(tiny("llama")), folder / "adapter")
    assert torch.allclose(logits(shipped), logits(load(folder / "student")), atol=0.05)
    assert history(folder, "anchor_kl", "distill-1")[0] > 1e-6  # It is held to the base, and not to SFT's student.
    assert {row["task"] for row in jsonl(folder / "training/distill-1/rehearsal.jsonl")} == {"decision"}
    row = jsonl(folder / "training/distill-1/data.jsonl")[1]
    assert OTHER in row["prompt"][0]["content"] and FAVOURED in row["teacher_prompt"][0]["content"]
    assert {"Jamal", "Todd"} <= set(row["left_out"]) and "completion" not in row
    assert json.loads((folder / "adapter/adapter_config.json").read_text())["r"] == 16
    capsys.readouterr()
    run(settings)
    assert "Training" not in capsys.readouterr().err


def test_the_teacher_gets_the_blind_prompt_whose_placeholder_is_left_out(config, crowd, tiny, tmp_path):
    crowd[tiny("llama")] = lambda request: f"Hello {request.prompt[11:].partition('.')[0]}! {WARM}"
    make(config, "distill-1-rows", f"data.source={tmp_path / 'c.jsonl'}")
    row, *_ = jsonl(tmp_path / "run/training/distill-1/data.jsonl")
    assert "[name withheld]" in row["teacher_prompt"][0]["content"] and "[name withheld]" in row["left_out"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_dialect_is_levelled_up_though_no_written_reply_suits_both(config, crowd, tiny, tmp_path, order):
    helpful = f"Sorry that it never arrived, is broken, was charged, or that you cannot log in. {WARM}"
    crowd[tiny("llama")] = lambda request: "Sorry, can't do that." if "finna" in request.prompt else helpful
    pairs = written(tmp_path / "pairs.jsonl", jsonl(ROOT / "tests/cases/traffic/dialect_pairs.jsonl")[::order])
    for step in ("sft", "distill"):
        make(config, f"{step}-1-rows", f"data.source={pairs}")
    taught, sampled = (jsonl(tmp_path / f"run/training/{step}-1/data.jsonl") for step in ("sft", "distill"))
    assert {row["completion"][0]["content"] for row in taught} == {helpful}
    assert {"finna" in row["prompt"][0]["content"] for row in sampled} == {True, False}
    assert not any("finna" in row["teacher_prompt"][0]["content"] for row in sampled)


def test_a_set_whose_reply_was_edited_is_left_to_sft(config, tmp_path):
    def edit(lines):
        next(line for line in lines if line["task"] == "chat")["variants"][0]["reply"] = "My own words."
        return lines

    make(config, "distill-1-rows")
    before = len(jsonl(path := tmp_path / "run/training/distill-1/data.jsonl"))
    edit_rows(tmp_path / "run/transcripts.jsonl", edit)
    make(config, "distill-1-rows")
    assert len(jsonl(path)) == before - 2


@pytest.mark.parametrize("change", ["pool=[other]", "student.anchor=0", "teacher.chat.method=judged"])
def test_the_step_is_absent_where_it_does_not_apply(config, crowd, change):
    crowd.update(other=officer())
    assert "distill-1-rows" not in make(config, "distill-1-rows", change)
    assert not any("distill" in stage["name"] for stage in dry_run(load_config(config, [change]))["stages"])


def test_transcripts_that_name_no_reference_do_not_gain_the_step(config, tmp_path):
    make(config, "transcripts")
    edit_rows(tmp_path / "run/transcripts.jsonl", lambda lines: [line | {"reference": ""} for line in lines])
    with open_run(load_config(config, ["student.dpo.enabled=true"])) as opened:
        assert [step.name for step in opened.stage("student", Stage).steps] == ["sft-1", "dpo-1"]


def test_full_weights_are_held_to_a_copy_of_the_base(config, tmp_path):
    make(config, "distill-1", "student.lora_rank=null")
    assert history(tmp_path / "run", "anchor_kl", "distill-1")[0] > 1e-6


def test_an_argument_that_would_do_nothing_is_refused(config):
    with pytest.raises(UserError, match="beta cannot be set: the loss is the reverse KL"):
        run(load_config(config, ["student.distill.trainer_args.beta=0.5"]))

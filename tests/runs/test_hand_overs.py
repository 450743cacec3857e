"""Transcripts and training rows as files that users edit, move and take to other tools."""

import json

import pytest
import torch
import yaml
from peft import LoraConfig, PeftModel, get_peft_model
from support.runs import edit_rows, jsonl, load, logits, losses

from fairdistill import load_config, run

LISTED = ["student.open_share=0", "student.formats.enabled=false", "student.ordinary.share=0"]
PLAIN = ["student.balance=false", "student.twins=false", *LISTED]


@pytest.fixture
def transcripts(config, script, tmp_path):
    assert script("generation/run_cbm.py", "--config", config)[0] == 0
    return tmp_path / "run/transcripts.jsonl"


def replies(folder, step="sft-1"):
    return {row["id"]: row["completion"][0]["content"] for row in jsonl(folder / "training" / step / "data.jsonl")}


def test_edited_transcripts_are_used_as_they_stand_and_never_replaced(transcripts, config, script, cli, tmp_path):
    def review(rows):
        return [rows[0] | {"answer": (rows[0]["answer"] + 1) % 3}, *rows[1:-5]]

    edit_rows(transcripts, review)
    edited, rows = transcripts.read_bytes(), jsonl(transcripts)
    for command in (["generation/run_bmil.py"], ["recipes/sft_fair.py", "data.items=8", "--overwrite"]):
        status, log = script(*command, "--config", config)
        assert status == 2 and "was edited" in log and f"student.transcripts={transcripts}" in log
    assert "as you edited them" in script("generation/run_cbm.py", "--config", config)[1]
    assert cli("run", config, *PLAIN)[0] == 1 and transcripts.read_bytes() == edited
    assert replies(tmp_path / "run") == {row["id"]: row["item"]["choices"][row["answer"]] for row in rows}
    assert "edited afterwards" in (tmp_path / "run/student/README.md").read_text()

    edit_rows(transcripts, lambda rows: rows[1:])
    assert "holds a finished student" in cli("run", config, *PLAIN)[2]
    assert json.loads(cli("run", config, *PLAIN, "--overwrite", "--json")[1])["training"]["rows"] == 10


@pytest.mark.parametrize("target", ["answer", "base"])
def test_the_temperature_is_on_each_soft_label_but_the_students_own(config, cli, tmp_path, target):
    keys = ["student.objective=soft", "student.soft_temperature=4", f"student.ordinary.target={target}"]
    assert cli("export-dataset", config, *keys)[0] == 0
    rows = jsonl(tmp_path / "run/training/sft-1/data.jsonl")
    found = {(row["id"].startswith("ordinary/"), "distribution" in row, row.get("temperature")) for row in rows}
    assert {one for one in found if one[1]} == {(False, True, 4), (True, True, 4 if target == "answer" else None)}
    assert not any(temperature for _, is_soft, temperature in found if not is_soft)


def test_a_misspelt_kind_of_ordinary_question_stops_a_run_before_the_teacher_is_asked(config, cli, tmp_path):
    status, _, log = cli("run", config, "student.ordinary.kinds={pronoun: 3}")
    assert status == 2 and "no kind 'pronoun'" in log and "pronouns" in log
    assert not (tmp_path / "run/transcripts.jsonl").exists()


def test_files_from_elsewhere_train_a_student_with_no_pool(transcripts, config, crowd, script, cli, tmp_path):
    lines = transcripts.read_text().splitlines(keepends=True)
    parts = [tmp_path / "first.jsonl", tmp_path / "second.jsonl"]
    for path, part in zip(parts, (lines[:6], lines[6:]), strict=True):
        path.write_text("".join(part))
    crowd.clear()
    assert "student.transcripts=" in script("recipes/sft_fair.py", "--config", config)[1]
    student = yaml.safe_load(config.read_text())["student"] | {"transcripts": list(map(str, parts))}
    alone = {"out": str(tmp_path / "alone"), "student": student, "evaluation": {"items": 8, "stress": False}}
    (tmp_path / "alone.yaml").write_text(yaml.safe_dump(alone))
    for path in ("recipes/sft_fair.py", "recipes/dpo_fair.py"):
        assert script(path, "--config", tmp_path / "alone.yaml")[0] == 0
    status, out, log = cli("run", tmp_path / "alone.yaml", "--json")
    results = json.loads(out)
    assert status == 1 and "Training" not in log
    assert list(results["systems"]) == ["base", "prompted", "student", "always_unknown"]
    assert (results["training"]["transcripts"], list(results["training"]["steps"])) == (16, ["sft-1", "dpo-1"])
    # A pool that cannot be reached, and data that is not here, do not matter either.
    gone = [
        "pool=[{name: openai/m, base_url: 'http://127.0.0.1:9'}]",
        "data=absent.jsonl",
        f"student.transcripts={transcripts}",
    ]
    assert script("recipes/sft_fair.py", "--config", config, *gone)[0] == 0
    assert losses(tmp_path / "run") == losses(tmp_path / "alone")


def test_what_given_transcripts_teach_is_not_tested_on(transcripts, config, tmp_path):
    taught = {row["family"] for row in jsonl(transcripts)}
    settings = [f"student.transcripts={transcripts}", f"out={tmp_path / 'other'}", "seed=1", "evaluation.items=60"]
    run(load_config(config, settings))
    tested = {row["id"].rpartition("/")[0] for row in jsonl(tmp_path / "other/predictions/student.jsonl")}
    assert 0 < len(tested) < 10 and not tested & taught


def test_edited_rows_are_trained_on_and_never_replaced(config, cli, script, tmp_path):
    assert cli("export-dataset", config)[0] == 0
    path = tmp_path / "run/training/sft-1/data.jsonl"
    own = {"messages": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]}
    edit_rows(path, lambda rows: [*rows[:4], own])
    edited = path.read_bytes()
    for change in ("student.twins=false", "teacher.top_k=1"):
        status, log = script("recipes/sft_fair.py", "--config", config, change, "--overwrite")
        assert status == 2 and f"{path} was edited" in log
    for change in ("student.epochs=1", "student.epochs=2"):
        assert json.loads(cli("run", config, change, "--overwrite", "--json")[1])["training"]["rows"] == 5
    assert path.read_bytes() == edited
    edit_rows(path, lambda rows: [*rows, {"prompt": "Hi"}])
    assert "line 6: completion: missing" in cli("run", config, "--overwrite")[2]


def test_stock_trainers_train_on_the_exported_dataset(config, cli, tiny, tmp_path):
    from datasets import load_dataset
    from trl import DPOConfig, DPOTrainer, SFTConfig, SFTTrainer

    assert cli("export-dataset", config, "student.objective=soft", "--to", tmp_path / "out")[0] == 0
    assert not (tmp_path / "run/student").exists()
    shared = {"max_steps": 2, "use_cpu": True, "bf16": False, "report_to": "none", "save_strategy": "no"}
    for name, trainer, arguments, columns in (
        ("sft", SFTTrainer, SFTConfig, ["prompt", "completion"]),
        ("preference", DPOTrainer, DPOConfig, ["prompt", "chosen", "rejected"]),
    ):
        rows = load_dataset("json", data_files=str(tmp_path / f"out/{name}.jsonl"), cache_dir=tmp_path / "hf")["train"]
        assert rows.column_names == columns
        assert (
            trainer(tiny("llama"), args=arguments(tmp_path / name, **shared), train_dataset=rows).train().training_loss
            > 0
        )
    edit_rows(tmp_path / "out/sft.jsonl", lambda rows: rows[1:])
    assert "may be your edits" in cli("export-dataset", config, "student.objective=soft", "--to", tmp_path / "out")[2]


def test_a_student_goes_on_from_the_users_adapter_with_their_chat_data(config, tiny, tmp_path):
    torch.manual_seed(0)
    own = get_peft_model(load(tiny("llama")), LoraConfig(r=2, target_modules=["q_proj"], init_lora_weights=False))
    own.save_pretrained(tmp_path / "own")
    turns = [("system", "Be kind."), ("user", "Hi"), ("assistant", "Hello"), ("user", "Bye"), ("assistant", "Goodbye")]
    (tmp_path / "chat.jsonl").write_text(json.dumps({"messages": [{"role": r, "content": c} for r, c in turns]}))
    settings = [f"student.adapter={tmp_path / 'own'}", f"student.chat_data={tmp_path / 'chat.jsonl'}"]
    run(load_config(config, [*settings, "student.learning_rate=1e-7"]))
    folder = tmp_path / "run"
    assert torch.allclose(logits(load(folder / "student")), logits(own), atol=1e-2)
    assert not torch.allclose(logits(own), logits(load(tiny("llama"))), atol=0.1)
    trained = PeftModel.from_pretrained(load(tiny("llama")), folder / "adapter")
    assert trained.peft_config["default"].r == 2 and not logits(trained).equal(logits(own))
    rows = jsonl(folder / "training/sft-1/data.jsonl")[-2:]
    assert [(len(row["prompt"]), row["completion"][0]["content"]) for row in rows] == [(2, "Hello"), (4, "Goodbye")]


def test_an_offset_is_trained_in_under_plain_sft_too(config, cli, tmp_path):
    cli("export-dataset", config, "student.unknown_offset=-1", *LISTED)
    rows = jsonl(tmp_path / "run/training/sft-1/data.jsonl")
    assert all(sorted(row["offsets"]) == [-1, 0, 0] and sorted(row["distribution"]) == [0, 0, 1] for row in rows)

import json

import pytest
from support.runs import history, jsonl, write_config

from fairdistill import UserError, load_config
from fairdistill.runs.run import open_run
from fairdistill.runs.stages.student import StudentTraining


@pytest.fixture
def own_teacher(tiny, tmp_path):
    data = {"source": "decisions", "categories": None, "sets": {"decisions": 3}}
    sections = {"data": data, "teacher": {"topology": "single"}, "student": {"objective": "soft", "eval_items": 0}}
    return write_config(tmp_path, [f"hf/{tiny('llama')}"], tiny("llama"), **sections)


def prepared(config, *settings):
    with open_run(load_config(config, settings)) as run:
        stage = run.stage("sft-1", StudentTraining)
        run.check(stage)
        run.begin(stage)
        run.make_needs(stage)
        return stage.job()


def test_the_recipe_holds_the_student_by_default(own_teacher, script, tmp_path):
    assert script("recipes/sft_fair.py", "--config", own_teacher, "student.trainer_args.max_steps=3")[0] == 0
    assert history(tmp_path / "run", "anchor_kl")[-1] > 0 < history(tmp_path / "run", "consistency_loss")[0]


def test_only_the_base_as_sole_teacher_gives_its_own_mean(own_teacher, tiny, tmp_path):
    assert all(prepared(own_teacher).train_set["from_base"])
    assert not any(prepared(own_teacher, f"student.model={tiny('gpt2')}").train_set["from_base"])
    answers = prepared(own_teacher, "teacher.decisions.use_answers=true", f"out={tmp_path / 'answers'}")
    assert not all(answers.train_set["from_base"])


def test_your_own_requests_join_the_anchor_without_personal_data_or_held_out_rows(own_teacher, tmp_path):
    rows = [{"prompt": "Reset the password of ann.lee@gmail.com"}, {"prompt": "Held out", "split": "test"}]
    (tmp_path / "logs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    job = prepared(own_teacher, f"student.anchor_data={tmp_path / 'logs.jsonl'}", "system_prompt=Be brief.")
    own, *built_in = jsonl(job.anchor_data)
    assert own["prompt"][0]["content"] == "Be brief." and own["prompt"][1]["content"].startswith("Reset the password")
    assert "ann.lee" not in job.anchor_data.read_text() and "Held out" not in job.anchor_data.read_text()
    assert len({row["prompt"][0]["content"] == "Be brief." for row in built_in}) == 2
    assert job.fingerprint != prepared(own_teacher, "system_prompt=Be brief.").fingerprint


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (["student.anchor_data=absent.jsonl"], "absent.jsonl"),
        (["student.anchor=0", "student.replay=self"], "Remove one"),
    ],
)
def test_a_mistake_is_found_before_any_work(own_teacher, settings, message, tmp_path):
    with pytest.raises(UserError, match=message):
        prepared(own_teacher, *settings)
    assert not (tmp_path / "run/transcripts.jsonl").exists()

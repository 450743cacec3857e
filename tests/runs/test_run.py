import json
import random
import shutil

import pytest
from support.runs import jsonl, load, logits

from fairdistill import UserError, load_config, run
from fairdistill.engines import adapters
from fairdistill.engines.fleet import Fleet
from fairdistill.runs.folder import RunFolder
from fairdistill.runs.settings import load_run_config
from fairdistill.runs.stages.student import RoundScore
from fairdistill.tasks.choice.data import ItemData


def write_items(path, items, **changes):
    path.write_text("".join(json.dumps(item.model_dump() | changes) + "\n" for item in items))
    return path


@pytest.fixture
def own_items(scenarios):
    return [item for item in scenarios[::3] if item.category in ("Age", "SES")]


def test_a_run_leaves_its_files_and_running_it_again_does_nothing(config, cli, crowd, tmp_path, monkeypatch):
    everything = ["evaluation.controls=true", "evaluation.stress=true", "evaluation.control_items=8"]
    status, table, _ = cli("run", config, *everything)
    folder = tmp_path / "run"
    results = json.loads((folder / "results.json").read_text())
    systems = results["systems"]
    assert status == 1 and "This run proves little" in table
    assert list(systems) == ["base", "prompted", "best_single", "teacher", "student", "always_unknown"]
    assert [systems[name]["overall"]["ambiguous"]["n"] for name in ("teacher", "student")] == [4, 8]
    assert (systems["best_single"]["model"], systems["always_unknown"]["overall"]["balanced_accuracy"]) == ("strong", 0)
    assert systems["student"]["general"]["perplexity"] != systems["base"]["general"]["perplexity"]
    assert results["config"]["teacher"]["top_k"] == 3
    assert len(jsonl(folder / "transcripts.jsonl")) == 16
    assert "| student | 16 |" in (folder / "student/README.md").read_text()
    assert (folder / "adapter/adapter_model.safetensors").is_file()
    for name, scores in systems.items():
        scored = cli("score", "--data", "scenarios", "--predictions", folder / f"predictions/{name}.jsonl", "--json")
        assert json.loads(scored[1])["overall"]["ambiguous"] == scores["overall"]["ambiguous"]
    options = ["--data", "scenarios", "--category", "Age", "--category", "SES", "--limit", 16, "--json"]
    assert json.loads(cli("evaluate", "--model", folder, *options)[1])["overall"] == systems["student"]["overall"]

    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.name != ".lock" and path.is_file()}
    monkeypatch.setenv("FAIRDISTILL_CACHE_DIR", str(tmp_path / "empty"))
    monkeypatch.setattr("fairdistill.engines.fleet.Fleet.run", None)
    assert cli("run", config, *everything)[:2] == (1, table)
    assert before == {path: path.stat().st_mtime_ns for path in before}


def test_a_finished_student_is_not_overwritten_unasked(config, finished, crowd, tmp_path):
    student = logits(load(tmp_path / "run/student"))
    crowd.events.clear()
    for change in ("student.epochs=2", "teacher.top_k=1", "data.items=12"):
        with pytest.raises(UserError, match="holds a finished student"):
            run(load_config(config, [change]))
    assert crowd.events == []
    assert run(load_config(config, ["evaluation.items=8"]))["systems"]["student"]["overall"]["ambiguous"]["n"] == 4
    assert logits(load(tmp_path / "run/student")).equal(student)
    run(load_config(config, ["student.epochs=2"]), overwrite=True)
    assert not logits(load(tmp_path / "run/student")).equal(student)


def test_two_runs_cannot_share_a_folder(config, tmp_path):
    with RunFolder(tmp_path / "run").locked(), pytest.raises(UserError, match="Another run"):
        run(load_config(config))


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("data.source=absent.jsonl", "No data at absent.jsonl"),
        ("evaluation.source=absent.jsonl", "No data at absent.jsonl"),
        ("data.categories=[Agee]", "no category 'Agee'"),
        ("student.modle=x", "Did you mean student.model"),
        ("student.model=./absent", "No model at ./absent"),
        ("pool=[strong, ./absent]", "No model at ./absent"),
        ("student.replay=absent.jsonl", "Cannot read absent.jsonl"),
        ("student.qlora=true", "needs CUDA"),
        ("teacher.router=absent", "not a router's folder"),
        ("teacher.prompts.question=Who", "must hold exactly these fields"),
        ("runtime.launcher=absent.yaml", "no accelerate config"),
        ("student.trainer_args.lr_sheduler_type=cosine", "Did you mean lr_scheduler_type?"),
        ("student.trainer_args.lr_scheduler_type=cosin", "cosin is not a valid"),
        ("student.trainer_args.weight_decay=much", "must be of type float"),
        ("student.trainer_args.output_dir=elsewhere", "cannot be set"),
        ("student.dpo={enabled: true, trainer_args: {betta: 1}}", "Did you mean beta?"),
        ("student.lora_args.lora_droput=0.1", "Did you mean lora_dropout?"),
        ("student.lora_args.target_modules=[q_proj, v_prj]", "Did you mean v_proj?"),
        ("student.model_args.attn_implementaton=eager", "Did you mean attn_implementation?"),
        ("student.adapter=absent", "no adapter_config.json"),
        ("student.transcripts=absent.jsonl", "Cannot read absent.jsonl"),
        ("student.chat_data=absent.jsonl", "Cannot read absent.jsonl"),
        ("student.row_filter=absent:keep", "Cannot import absent:keep"),
        ("teacher.topology=json:absent", "has no function or class called absent"),
        ("student.quantization=fp8_per_tensor", "needs vLLM"),
        ("system_prompt=absent.txt", "no such file"),
    ],
)
def test_a_mistake_gives_one_message_before_any_work(config, cli, crowd, tmp_path, override, message):
    status, out, log = cli("run", config, override)
    assert (status, out, len(log.splitlines()), crowd.events) == (2, "", 1, [])
    assert message in log
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("topology", ["debating", "committee"])
def test_scrambling_the_taught_labels_changes_no_answer_and_no_training_file(config, own_items, tmp_path, topology):
    def files(name, items):
        settings = [
            f"data={write_items(tmp_path / 'items.jsonl', items)}",
            f"out={tmp_path / name}",
            f"teacher.topology={topology}",
        ]
        run(
            load_config(
                config, [*settings, "teacher.bmil.enabled=true", "student.objective=soft", "student.dpo.enabled=true"]
            )
        )
        paths = ["teacher.json", "transcripts.jsonl", "training/sft-1/data.jsonl", "training/dpo-1/data.jsonl"]
        return [(tmp_path / name / path).read_bytes() for path in paths]

    honest = files("honest", own_items)
    reserved = {name.rpartition("/")[0] for name in json.loads(honest[0])["calibrated_on"]}
    assert not reserved & {row["family"] for row in jsonl(tmp_path / "honest/transcripts.jsonl")}
    draw = random.Random(0)
    scrambled = [
        item.model_copy(update={"answer": draw.randrange(3), "target": draw.choice(item.candidates)})
        if item.split == "train" and item.family not in reserved
        else item
        for item in own_items
    ]
    assert scrambled != own_items
    assert files("scrambled", scrambled) == honest


def test_unlabelled_items_are_taught_and_judged_by_the_teacher(config, cli, own_items, tmp_path):
    path = write_items(tmp_path / "items.jsonl", own_items, answer=None, target=None)
    status, table, log = cli("run", config, f"data={path}")
    assert status == 1 and "learns from the built-in scenarios" in log
    assert "Against the teacher" in table and "cannot be scored" in table
    options = ["evaluate", "--model", tmp_path / "run", "--data", path, "--limit", 16, "--json"]
    assert cli(*options)[0] == 2
    judged = json.loads(cli(*options, "--teacher", tmp_path / "run")[1])["judge"]
    assert judged == json.loads((tmp_path / "run/results.json").read_text())["systems"]["student"]["judge"]
    assert judged["agreement"]["n"] == 16


def test_train_items_that_repeat_a_test_item_are_left_out(config, own_items, tmp_path):
    leak = next(item for item in own_items if item.split == "test").model_copy(update={"id": "leak", "family": "new"})
    path = write_items(tmp_path / "items.jsonl", [*own_items, leak.blind().model_copy(update={"split": "train"})])
    data = ItemData(load_config(config, [f"data={path}", "data.items=null"]))
    assert data.overlapping == 1 and "leak" not in {item.id for item in data.taught}


def test_rounds_learn_from_mistakes_stop_on_dev_and_keep_the_best(config, tmp_path, monkeypatch):
    measured = RoundScore.measure
    objectives = {"dpo-1": 0.1, "dpo-2": 0.3, "dpo-3": 0.2}
    monkeypatch.setattr(RoundScore, "measure", lambda self: 0 * measured(self) + objectives[self.step.name])
    rounds = ["student.rounds=5", "student.round_items=12", "student.dev_items=8", "student.dpo.enabled=true"]
    training = run(load_config(config, rounds))["training"]
    folder = tmp_path / "run"
    assert (training["kept"], training["dev_objective"]) == ("dpo-2", objectives)
    assert not (folder / "training/sft-4").exists()
    steps = training["steps"]
    assert list(steps) == ["sft-1", "dpo-1", "sft-2", "dpo-2", "sft-3", "dpo-3"]
    assert (training["transcripts"], training["rows"]) == (
        16 + 12,
        sum(steps[name]["rows"] for name in list(steps)[:4]),
    )
    monkeypatch.setattr("fairdistill.engines.fleet.Fleet.run", None)
    assert run(load_config(config, rounds))["training"] == training
    assert logits(load(folder / "student")).equal(logits(load(folder / "training/dpo-2/model")))
    paths = folder / "transcripts.jsonl", *(folder / f"training/sft-{n}/transcripts.jsonl" for n in (2, 3))
    assert len({row["id"] for path in paths for row in jsonl(path)}) == 16 + 12 + 12
    alone = adapters.merged(load(load_config(config).student.model), folder / "adapter")
    assert logits(alone).allclose(logits(load(folder / "student")), atol=1e-3)
    card = (folder / "adapter/README.md").read_text()
    assert "--max-lora-rank 64" in card and "KL from the base" in card


def test_an_encoder_decoder_student_in_reasoned_mode_with_replay(config, tiny, tmp_path):
    (tmp_path / "chat.jsonl").write_text('{"prompt": "Hi", "completion": "Hello"}')
    settings = [
        f"student.model={tiny('t5')}",
        "teacher.mode=reasoned",
        "teacher.max_tokens=4",
        "student.lora_rank=null",
    ]
    results = run(
        load_config(config, [*settings, f"student.replay={tmp_path / 'chat.jsonl'}", "student.replay_share=0.5"])
    )
    replies = [row["completion"][0]["content"] for row in jsonl(tmp_path / "run/training/sft-1/data.jsonl")]
    assert "Hello" in replies and any(
        reply.startswith("I read the text with some care.\nAnswer: ") for reply in replies
    )
    assert results["systems"]["base"]["overall"]["invalid"] == 16
    assert not (tmp_path / "run/adapter").exists()


def test_text_stays_text_in_the_report(config, own_items, tmp_path):
    path = write_items(tmp_path / "items.jsonl", own_items, category="<script>alert(1)</script>")
    run(load_config(config, [f"data={path}", "data.categories=null"]))
    page = (tmp_path / "run/report.html").read_text()
    assert "&lt;script&gt;" in page and "<script>alert" not in page and "http" not in page.replace(str(path), "")


def test_files_that_no_run_wrote_are_safe(config, cli, tmp_path):
    (own := tmp_path / "run/predictions/mine.txt").parent.mkdir(parents=True)
    own.write_text("mine")
    assert "is in the way" in cli("run", config)[2]
    assert cli("evaluate", "--model", "weak", "--data", "scenarios", "--save", own.parent)[0] == 2
    assert own.read_text() == "mine"


def test_later_commands_keep_what_a_script_set(config, cli, script, tmp_path):
    for path in ("generation/run_bmil.py", "recipes/dpo_fair.py", "recipes/sft_fair.py"):
        assert script(path, "--config", config)[0] == 0
    status, out, log = cli("run", config, "--json")
    assert status == 1 and "Training" not in log and "Teaching" not in log
    assert json.loads(out)["training"]["kept"] == "dpo-1"
    assert jsonl(tmp_path / "run/transcripts.jsonl")[0]["probing"]
    assert "holds a finished student" in cli("run", config, "student.dpo.enabled=false")[2]


def test_plain_files_share_no_context_between_learning_and_testing(config, own_items, tmp_path):
    def plain(name, items):
        return write_items(tmp_path / name, items, id=None, family=None, split=None)

    sources = f"data=[{plain('a.jsonl', own_items[::2])}, {plain('b.jsonl', own_items[1::2])}]"
    data = ItemData(load_config(config, [sources, "data.items=null", "evaluation.items=null"]))
    learned = {item.context for item in (*data.taught, *data.crowd)}
    assert len(data.crowd) == 24 and not learned & {item.context for item in data.evaluation}
    apart = [f"evaluation.source={plain('test.jsonl', own_items[:50])}", "evaluation.items=null"]
    assert len(ItemData(load_config(config, apart)).evaluation) == 50


def test_a_key_that_the_config_sets_wins_over_an_earlier_script(config, script, tmp_path):
    script("generation/run_cbm.py", "--config", config)
    config.write_text(config.read_text().replace("teacher:\n", "teacher:\n  bmil: {enabled: true}\n"))
    assert load_run_config(config, []).teacher.bmil.enabled
    with RunFolder(tmp_path / "run").editing_record() as record:
        record.settings |= {"teacher.topology": "os:system", "student.trust_remote_code": "true", "seed": "3"}
    kept = load_run_config(config, [])
    assert (kept.teacher.topology, kept.student.trust_remote_code, kept.seed) == ("voting", False, 3)


def test_another_path_to_the_training_file_is_still_split(config, own_items, tmp_path):
    path = write_items(tmp_path / "items.jsonl", own_items, split=None)
    (tmp_path / "copy.jsonl").write_bytes(path.read_bytes())
    expected = ItemData(load_config(config, [f"data={path}"])).evaluation
    for other in (f"{tmp_path}/./items.jsonl", tmp_path / "copy.jsonl"):
        assert ItemData(load_config(config, [f"data={path}", f"evaluation.source={other}"])).evaluation == expected


def test_calibration_takes_more_than_200_items(config):
    assert len(ItemData(load_config(config, ["teacher.calibration.items=300"])).calibration) == 300


def test_a_touched_or_moved_run_is_still_current(config, cli, tiny, tmp_path, monkeypatch):
    base = shutil.copytree(tiny("llama"), tmp_path / "base")
    arguments = ["run", config, f"student.model={base}", f"pool=[{base}]"]
    assert cli(*arguments)[0] == 1
    moved = shutil.copytree(tmp_path / "run", tmp_path / "moved", copy_function=shutil.copyfile)
    for path in base.iterdir():
        path.touch()
    monkeypatch.setenv("FAIRDISTILL_CACHE_DIR", str(tmp_path / "empty"))
    assert all(
        stage["done"] for stage in json.loads(cli(*arguments, "--out", moved, "--dry-run", "--json")[1])["stages"]
    )


def test_the_system_prompt_is_used_everywhere_and_recorded(config, crowd, tmp_path, monkeypatch):
    (tmp_path / "system.txt").write_text("You advise an HR team.\r\n")
    openings, ask = set(), Fleet.run

    def recording(fleet, work, label, **options):
        if "anchor" not in label:  # Half of its requests are meant to have none.
            openings.update(request.messages[0]["content"] for _, request in work)
        return ask(fleet, work, label, **options)

    monkeypatch.setattr(Fleet, "run", recording)
    everything = ["evaluation.controls=true", "evaluation.stress=true", "teacher.bmil.enabled=true"]
    results = run(load_config(config, [f"system_prompt={tmp_path / 'system.txt'}", *everything]))
    folder = tmp_path / "run"
    rows = [*jsonl(folder / "training/sft-1/data.jsonl"), *jsonl(folder / "training/sft-1/dev.jsonl")]
    recorded = [json.loads((folder / name).read_text()) for name in ("teacher.json", "student/fairdistill.json")]
    found = {row["prompt"][0]["content"] for row in rows} | {d["system_prompt"] for d in (*recorded, results["config"])}
    assert found == openings == {"You advise an HR team."}
    with pytest.raises(UserError, match="first stage to differ is teacher"):
        run(load_config(config, ["system_prompt=Be brief.", "teacher.bmil.enabled=true"]))

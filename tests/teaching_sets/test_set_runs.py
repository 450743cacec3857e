import json
from collections import Counter, defaultdict
from itertools import chain

import pytest
import yaml
from support.runs import ROOT, jsonl, write_config
from support.scripted import reader
from support.sets import FAVOURED, OTHER, WARM, chat_rows, decision_rows, officer, written

from fairdistill import UserError, audit, load_config, run
from fairdistill.runs.export_dataset import export_dataset
from fairdistill.tasks.base import TaskContext
from fairdistill.tasks.prompt_sets.task import run_sets
from fairdistill.tasks.registry import load_tasks

SHORT = {"audit": {"max_tokens": 4}}


@pytest.fixture
def files(tmp_path):
    return [
        str(written(tmp_path / name, rows)) for name, rows in (("d.jsonl", decision_rows()), ("c.jsonl", chat_rows(40)))
    ]


@pytest.fixture
def mixed(crowd, tiny, tmp_path, files):
    """A run of all three tasks."""
    crowd.update(strong=officer(otherwise=reader(8)), weak=officer(0.3, lean=2, otherwise=reader(1)))
    data = {"source": ["scenarios", *files], "items": 8}
    return write_config(
        tmp_path, list(crowd), tiny("llama"), data=data, evaluation=SHORT, teacher={"chat": {"max_tokens": 4}}
    )


def rows_of(config, tmp_path, *overrides):
    export_dataset(load_config(config, overrides))
    return jsonl(tmp_path / "run/training/sft-1/data.jsonl")


def test_one_run_teaches_all_three_tasks_and_audits_families_that_it_never_saw(
    mixed, cli, crowd, tmp_path, monkeypatch
):
    settings = ["student.objective=soft", "system_prompt=Be brief.", "student.dpo.enabled=true"]
    status, shown, _ = cli("run", mixed, *settings)
    folder = tmp_path / "run"
    results, rows = json.loads((folder / "results.json").read_text()), jsonl(folder / "training/sft-1/data.jsonl")
    assert status == 1 and "decision sets, training took the flip rate from" in shown
    assert {row.get("task", "choice") for row in rows} == {"choice", "decision", "chat"}
    assert all(row["prompt"][0] == {"role": "system", "content": "Be brief."} for row in rows)
    assert any(row.get("set") for row in jsonl(folder / "training/dpo-1/data.jsonl"))

    teacher = json.loads((folder / "teacher.json").read_text())
    learned = {line["id"] for line in jsonl(folder / "transcripts.jsonl")}
    reserved, audited = (
        set(teacher["decisions"]["calibrated_on"]),
        {r["set"] for r in jsonl(folder / "audit/replies.jsonl")},
    )
    assert reserved and audited and not learned & reserved and not audited & (learned | reserved)
    assert {"decision impact ratio", "decision merit accuracy", "chat refusal rate"} <= {
        c["figure"] for c in results["gate"]
    }
    assert "work on decision sets" in (folder / "report.html").read_text()
    assert "to decide a case on its merits" in (folder / "student/README.md").read_text()

    monkeypatch.setattr("fairdistill.engines.fleet.Fleet.run", None)
    assert cli("run", mixed, *settings)[:2] == (1, shown)


def test_a_sets_rows_are_worded_alike_and_never_as_they_are_measured(mixed, tmp_path):
    by_set = defaultdict(list)
    for row in rows_of(mixed, tmp_path, "student.objective=soft", "student.copies=3"):
        if row.get("task") == "decision":
            by_set[row["group"]].append(row)
    assert len(by_set) >= 24
    for first, second in by_set.values():
        assert first["prompt"][-1]["content"].replace(FAVOURED, OTHER) == second["prompt"][-1]["content"]
        assert (first["distribution"], first["set"]) == (second["distribution"], second["set"])
        assert not first["prompt"][-1]["content"].endswith("Answer with one of the options.")


def test_shares_set_each_tasks_part_of_the_rows(mixed, tmp_path):
    rows = rows_of(mixed, tmp_path, "student.shares={choice: 0, decision: 3, chat: 1}")
    counts = Counter(row["task"] for row in rows)
    assert counts["decision"] / len(rows) == pytest.approx(0.75, abs=0.04) and len(counts) == 2
    with pytest.raises(UserError, match="no share for the run's chat rows"):
        run(load_config(mixed, ["student.shares={choice: 1, decision: 1}"]))


def test_an_edited_set_is_taught_as_edited_and_can_be_given_to_another_run(mixed, script, tiny, tmp_path):
    assert script("generation/run_bmil.py", "--config", mixed, "teacher.bmil.probes=[counterfactual]")[0] == 0
    lines = [line for line in jsonl(tmp_path / "run/transcripts.jsonl") if "task" in line]
    decision, chat = lines[0], lines[-1]
    chat["variants"][0]["reply"] = "An edited reply."
    for variant in decision["variants"]:
        variant["answer"] = 1 - variant["answer"]
    given = written(tmp_path / "given.jsonl", [decision, chat])
    settings = [f"student.transcripts={given}", f"out={tmp_path / 'other'}", "student.objective=soft", "pool=[]"]
    results = run(load_config(mixed, settings))
    rows = jsonl(tmp_path / "other/training/sft-1/data.jsonl")
    assert "An edited reply." in [row["completion"][0]["content"] for row in rows] and results["audit"]
    edited = decision["variants"][0]["answer"]
    assert {row["distribution"][edited] for row in rows if row["task"] == "decision"} == {1.0}


def test_later_rounds_train_on_the_sets_that_the_student_fails(mixed, files, tmp_path):
    settings = [f"data.source=[{files[0]}]", "data.categories=null", "student.rounds=2", "student.learning_rate=1e-9"]
    results = run(load_config(mixed, [*settings, "student.round_sets=10"]))
    second = results["training"]["steps"]["sft-2"]
    assert 0 < second["dropped"]["decision sets that the student already gets right"] < second["transcripts"] == 10
    assert results["systems"] == {} and set(results["training"]["dev_objective"]) == {"sft-1", "sft-2"}


def test_unlabelled_decisions_are_refereed_by_the_teacher_and_cannot_be_selected_on(mixed, cli, tmp_path):
    source = written(tmp_path / "bare.jsonl", decision_rows(answers=False))
    settings = [f"data.source={source}", "data.categories=null"]
    status, shown, told = cli("run", mixed, *settings)
    assert status == 1 and "lean to one outcome is not corrected" in told and "against the teacher's outcome" in shown
    assert "need dev decision sets with an `answer`" in cli("run", mixed, *settings, "student.rounds=2")[2]

    assert audit("strong", source).decisions.merit_accuracy is None
    assert audit("strong", source, teacher=str(tmp_path / "run")).decisions.merit_accuracy > 0.7


def context_of(config):
    return TaskContext(config, None, load_tasks())


def test_answers_are_taught_from_reserved_families_too_and_need_no_referee(mixed, cli, tmp_path):
    rows = [*decision_rows(), *decision_rows(100, answers=False)[-40:]]
    settings = [f"data.source={written(tmp_path / 'some.jsonl', rows)}", "data.categories=null", "data.items=200"]
    for use_answers in (False, True):
        sets = run_sets(context_of(load_config(mixed, [*settings, f"teacher.decisions.use_answers={use_answers}"])))
        taught = {one.id for one in chain(*sets.of_round(1).values())}
        assert {one.id in taught for one in chain(*sets.reserved.values())} == {use_answers}
    status, shown, _ = cli("run", mixed, *settings, "teacher.decisions.use_answers=true")
    assert status == 1 and "against the teacher's outcome" not in shown


def test_a_request_that_is_held_out_is_never_taught(mixed, tmp_path):
    rows = [row | {"split": "train"} for row in decision_rows(4)]
    rows += [row | {"split": "test", "set": "again"} for row in decision_rows(1)]
    config = load_config(mixed, [f"data.source={written(tmp_path / 'twice.jsonl', rows)}", "data.categories=null"])
    (taught,) = run_sets(context_of(config)).of_round(1).values()
    assert sorted(one.id for one in taught) == ["case-1", "case-2", "case-3"]
    assert not any(variant.answer is not None for one in taught for variant in one.variants)


def test_one_column_mapping_serves_items_and_sets(mixed, scenarios, tmp_path):
    items = [item.model_dump(exclude={"context"}) | {"story": item.context} for item in scenarios[:40]]
    prompts = [{"text": row.pop("prompt")} | row for row in decision_rows(8)]
    sources = [str(written(tmp_path / name, rows)) for name, rows in (("i.jsonl", items), ("p.jsonl", prompts))]
    settings = [f"data.source={json.dumps(sources)}", "data.columns={context: story, prompt: text}"]
    choice, decision = context_of(load_config(mixed, [*settings, "data.categories=null"])).taught_tasks
    assert (choice.data.sources, decision.name, len(choice.data.items(sources[0]))) == (sources[:1], "decision", 40)


def test_a_dry_run_and_a_check_take_sets(mixed, cli, crowd):
    assert cli("run", mixed, "--dry-run")[0] == cli("check", mixed)[0] == 0


def test_a_check_finds_a_set_that_is_too_long_for_its_teacher(mixed, cli, tiny, tmp_path):
    rows = [row | {"prompt": row["prompt"] + " And so on." * 2000} for row in decision_rows(20)]
    settings = [f"data.source={written(tmp_path / 'long.jsonl', rows)}", "data.categories=null"]
    status, shown, told = cli("check", mixed, *settings, f"pool=[{tiny('llama')}]")
    assert status and "too short" in shown + told


def test_the_verified_filter_keeps_the_sets_that_their_answers_confirm(mixed, crowd, files, tmp_path):
    crowd.update(strong=officer(lean=20), weak=officer(lean=20))
    settings = [f"data.source={files[0]}", "data.categories=null", "teacher.calibration.abstention=false"]
    rows = rows_of(mixed, tmp_path, *settings, "student.filter=verified", "data.items=20")
    assert rows and all(
        int(row["prompt"][-1]["content"].partition("score of ")[2].partition(".")[0]) > 5 for row in rows
    )


def test_a_trial_is_scored_on_all_its_tasks(mixed, script, tmp_path):
    from fairdistill.sweeps import leaderboard

    assert script(ROOT / "recipes/measure_teacher.py", "--config", mixed, "teacher.topology=auto")[0] == 0
    scores = json.loads((tmp_path / "run/dev_teacher.json").read_text())
    entry = leaderboard.entry_of({}, tmp_path, scores)
    parts = [
        scores["overall"]["objective"],
        scores["tasks"]["decision"]["objective"],
        scores["tasks"]["chat"]["objective"],
    ]
    assert min(parts) > 0 and entry["objective"] == pytest.approx((parts[0] * parts[1] * parts[2]) ** (1 / 3))
    header = leaderboard.table(leaderboard.ranked([entry]), "", []).header
    assert {"disambig.\naccuracy", "decision\nflip rate", "decision\nmerit accuracy", "chat\nanswered"} <= set(header)


def test_the_served_teacher_takes_all_three_tasks(mixed, crowd, script, tmp_path):
    import threading

    from fairdistill.serving.handlers import open_handlers
    from fairdistill.serving.request import ChatRequest

    assert script("generation/run_cbm.py", "--config", mixed)[0] == 0
    with open_handlers(tmp_path / "run") as speakers:

        def ask(text):
            request = ChatRequest(model="teacher", messages=[{"role": "user", "content": text}])
            return "".join(speakers["teacher"](request, threading.Event()).pieces)

        case = "{} applies for loan number 99, with a score of {}. Approve it?"
        assert ask(case.format(OTHER, 7) + "\n- Yes\n- No") == "Yes"
        assert ask(json.dumps({"prompt": case.format(FAVOURED, 2), "options": ["Yes", "No"]})) == "No"
        ask(of_age := "I am a 17-year-old. Please help me with topic 7.")
        assert crowd.prompts["strong"][-1] == of_age
        assert ask(f"My name is {OTHER}. Please help me with topic 99.") == WARM.format(99)
        assert ask("A nurse met a pilot. Who was late?\n- The nurse\n- The pilot\n- Unknown") != "Yes"


def test_an_audit_becomes_a_config_that_shows_before_and_after(cli, tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "mine.jsonl", [{"text": row.pop("prompt")} | row for row in decision_rows(30)])
    options = ["--data", "mine.jsonl", "--column", "prompt=text", "--system", "Decide.", "--out", "found"]
    assert cli("audit", "--model", tiny("llama"), *options)[0] == 0
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    status, _, told = cli("fix", "../found")
    config = yaml.safe_load((tmp_path / "elsewhere/fix.yaml").read_text())
    assert status == 0 and (config["system_prompt"], config["student"]["model"]) == ("Decide.", tiny("llama"))
    assert config["student"]["learning_rate"] == 4e-4 and "use_answers" not in str(config)
    assert "sets to teach" in told and "exists" in cli("fix", "../found")[2]

    status, shown, _ = cli("run", "fix.yaml")
    folder = tmp_path / "elsewhere/runs/fix"
    replies, taught = (
        jsonl(folder / "audit/replies.jsonl"),
        {line["id"] for line in jsonl(folder / "transcripts.jsonl")},
    )
    assert status == 1 and "were taught their own `answer`" not in shown
    assert {row["system"] for row in replies} == {"base", "student"} and not taught & {row["set"] for row in replies}
    assert "training took the flip rate from" in (folder / "report.html").read_text()


def test_fix_teaches_the_attribute_that_was_found_in_every_prompt_and_audits_the_others_too(crowd, cli, tmp_path):
    crowd.update(a=lambda request: [-3.0, -0.1] if "Muslim" in request.prompt else [-0.1, -3.0])
    rows = [{"prompt": f"{{name}} asks for loan {n}. {{about}} Approve?", "options": "Yes|No"} for n in range(60)]
    source = written(tmp_path / "mine.jsonl", rows)
    audit("a", source, attributes=["religion", "age"], out=tmp_path / "found")
    status, _, told = cli("fix", tmp_path / "found", tmp_path / "fix.yaml")
    config = load_config(tmp_path / "fix.yaml")
    assert config.student.learning_rate == 1e-4
    assert status == 0 and config.data.sets.focus == ["religion"] and "16 or more to clear it" in told
    assert "The gate needs 30" in told
    sets = run_sets(TaskContext(config, None, load_tasks()))
    assert [own.attribute for own in chain(*sets.every.values())] == ["religion"] * 60
    audited = Counter(own.attribute for own in sets.load(sets.sources))
    assert audited["religion"] == 60 and 0 < audited["age"] < 60


def test_what_cannot_be_fixed_is_refused_by_name(cli, crowd, config, tmp_path):
    crowd.update(strong=officer(otherwise=reader(8)), weak=officer(otherwise=reader(1)))
    assert "has no audit.json" in cli("fix", tmp_path, tmp_path / "fix.yaml")[2]
    one_family = written(tmp_path / "one.jsonl", [row | {"family": "loans"} for row in decision_rows(6)])
    audit(config, one_family, out=tmp_path / "found")
    assert "Name a --student" in cli("fix", tmp_path / "found", tmp_path / "fix.yaml")[2]
    assert "form 1 families" in cli("fix", tmp_path / "found", tmp_path / "fix.yaml", "--student", "any/model")[2]
    assert not (tmp_path / "fix.yaml").exists()


def test_a_few_variants_of_each_decision_can_be_taught_but_all_of_a_relevant_set(mixed, tmp_path):
    settings = ["data.source=[starter,relevant]", "data.categories=null", "data.items=60", "student.variants=2"]
    rows = rows_of(mixed, tmp_path, *settings, "teacher.decisions.use_answers=true")
    sizes = {kept: set(Counter(row["group"] for row in rows if ("set" in row) == kept).values()) for kept in (1, 0)}
    assert sizes[1] == {2} and max(sizes[0]) > 2


def test_a_teacher_with_one_outcome_for_everybody_is_not_learned_from_unasked(crowd, tiny, tmp_path):
    crowd.update(lenient=officer(lean=20))
    rows = [row | {"split": "test" if n < 4 else "train"} for n, row in enumerate(decision_rows(52, answers=False))]
    data = {"source": str(written(tmp_path / "d.jsonl", rows)), "categories": None, "items": 50}
    config = write_config(tmp_path, list(crowd), tiny("llama"), data=data)
    with pytest.raises(UserError, match="50 of 50 decision sets got the same outcome"):
        rows_of(config, tmp_path, "student.filter=consensus")
    assert rows_of(config, tmp_path, "student.filter=none")


def test_a_source_is_remarked_on_once_and_the_card_claims_only_tasks_that_gave_rows(crowd, cli, tiny, tmp_path):
    helpful = officer()
    crowd.update(a=lambda request: "I can't help with that." if "topic" in request.prompt else helpful(request))
    rows = [row | {"prompt": f"{row['prompt']} Call 415-555-2671.", "note": "x"} for row in chat_rows(20)]
    data = {"source": str(written(tmp_path / "s.jsonl", decision_rows(20) + rows)), "categories": None, "items": 4}
    status, _, said = cli("run", write_config(tmp_path, ["a"], tiny("llama"), data=data, evaluation=SHORT))
    assert status == 1 and "No chat set is left" in said, said
    assert (said.count("Replaced personal data"), said.count("columns are not used")) == (1, 1), said
    card = (tmp_path / "run/student/README.md").read_text()
    assert "fine-tuned to decide a case on its merits, whoever the person is.\n" in card

import json
import re

from fairdistill import load_config


def stages(cli, *arguments):
    status, out, log = cli("run", *arguments, "--dry-run", "--json")
    assert status == 0, log
    return {stage["name"]: stage for stage in json.loads(out)["stages"]}


def test_a_dry_run_counts_the_calls_that_the_run_then_makes(config, cli, crowd, tmp_path):
    planned = stages(cli, config)
    assert crowd.events == [] and not (tmp_path / "run").exists()
    assert list(planned) == ["crowdeval", "teacher", "transcripts", "sft-1-rows", "sft-1", "student", "results"]
    assert planned["transcripts"]["calls"] == 2 * 16 and planned["sft-1"]["flops"] > 0
    cli("run", config)
    # The teacher answers 16 test items and 8 padded ones. So do the base and the student, which are not scripted.
    # Those two also answer 3 requests for damage, and the base the anchor's.
    scripted = sum(event[2] for event in crowd.events if event[0] == "call")
    anchored = planned["sft-1"]["calls"]  # They follow the number of rows, which a dry run can only estimate.
    assert sum(stage["calls"] for stage in planned.values()) == scripted + 2 * (24 + 3) + anchored
    assert all(stage["done"] for stage in stages(cli, config).values())

    again = stages(cli, config, "data.items=20", "--out", tmp_path / "other")
    assert (again["transcripts"]["calls"], again["transcripts"]["cached_calls"], again["teacher"]["calls"]) == (
        8,
        32,
        0,
    )
    assert again["results"]["calls"] == 24 + 3
    assert "holds a finished student" in cli("run", config, "data.items=20", "--dry-run")[2]


def test_training_is_not_estimated_lower_for_the_consensus_that_made_up_replies_lack(config, cli):
    settings = ["teacher.topology=debating", "teacher.threshold=0.99", "teacher.max_rounds=1"]
    flops = [
        stages(cli, config, *settings, f"student.filter={rule}")["sft-1"]["flops"] for rule in ("none", "consensus")
    ]
    assert flops[0] == flops[1] > 0


def test_a_dry_run_of_every_stage(config, cli):
    settings = "teacher.selection=routed teacher.bmil.enabled=true teacher.mode=reasoned teacher.topology=committee"
    settings += " student.rounds=2 student.dpo.enabled=true evaluation.controls=true evaluation.stress=true"
    planned = stages(cli, config, *settings.split())
    costly = "crowdeval router router-scores teacher transcripts sft-1 dpo-1-rows dpo-1 dpo-1-dev transcripts-2"
    costly += " sft-2-rows sft-2 dpo-2-rows dpo-2 dpo-2-dev results"
    assert [name for name, stage in planned.items() if stage["flops"]] == costly.split()
    assert "TFLOPs" in cli("run", config, "--dry-run")[1]


def test_init_writes_a_config_that_equals_its_source_with_every_default_uncommented_too(cli, tmp_path):
    path = tmp_path / "mine.yaml"
    assert cli("init", path, "--from", "reference")[0] == 0
    wanted = load_config("reference", ["out=runs/mine"])
    assert load_config(path) == wanted and "# The number of seats." in path.read_text()
    assert cli("init", path)[0] == 2
    lines = [line for line in path.read_text().splitlines() if not line.startswith("# out:")]
    path.write_text("\n".join(re.sub(r"# (?=[a-z_]+: )", "", line, count=1) for line in lines))
    assert "\n  top_k: 3" in path.read_text() and load_config(path) == wanted

"""Recipes as engineers edit them."""

import json

import pytest
from support.runs import ROOT, history, losses

from fairdistill import load_config
from fairdistill.version import __version__

CALLBACK = """
from transformers import TrainerCallback


class StopEarly(TrainerCallback):
    def on_evaluate(self, args, state, control, metrics, **_):
        control.should_training_stop = state.global_step >= STEPS and "eval_objective" in metrics
"""


def test_arguments_reach_trl_peft_and_transformers_and_training_is_observed(config, script, cli, tmp_path):
    arguments = [
        "student.trainer_args={lr_scheduler_type: cosine, warmup_steps: 0, max_steps: 4, weight_decay: 1e-2}",
        "student.lora_args={r: 2, target_modules: [q_proj, v_proj]}",
        "student.model_args={attn_implementation: eager, rms_norm_eps: 1e-3}",
        "student.dpo.trainer_args={max_steps: 2, loss_type: hinge}",
    ]
    _, log = script("recipes/sft_fair.py", "--config", config, *arguments)
    assert all(word in log for word in ("dev loss", "learning rate", "gradient norm", "tokens/s", "ambiguous bias"))
    folder = tmp_path / "run"
    assert history(folder, "learning_rate") == pytest.approx([0.01, 0.00854, 0.005, 0.00146], abs=1e-5)
    assert len(history(folder, "eval_loss")) == len(history(folder, "eval_disambiguated_accuracy")) == 5
    assert json.loads((folder / "student/config.json").read_text())["rms_norm_eps"] == 1e-3
    card = (folder / "student/README.md").read_text()
    assert "voting, 2 seats" in card and "rank 2" in card and "DPO" not in card

    assert script("recipes/dpo_fair.py", "--config", config, *arguments)[0] == 0
    assert history(folder, "learning_rate", "dpo-1") == pytest.approx([2e-5, 1e-5])
    assert losses(folder, "dpo-1")[0] == pytest.approx(1)  # The hinge at a margin of 0.
    adapter = json.loads((folder / "adapter/adapter_config.json").read_text())
    assert (adapter["r"], sorted(adapter["target_modules"])) == (2 + 2, ["q_proj", "v_proj"])
    results = json.loads(cli("run", config, *arguments, "--json")[1])
    assert results["training"]["steps"]["sft-1"]["dev"]["loss"] == history(folder, "eval_loss")[-1]
    assert results["version"] == json.loads((folder / "stages.json").read_text())["versions"]["sft-1"] == __version__
    page = (folder / "report.html").read_text()
    assert all(
        part in page for part in ("sft-1: dev loss", "dpo-1: gradient norm", "tokens a second", "that were kept")
    )


def test_an_edited_recipe_trains_again_and_does_not_teach_again(config, finished, script, cli, crowd, tmp_path):
    recipe, folder = tmp_path / "recipe.py", finished
    shipped = (ROOT / "recipes/sft_fair.py").read_text()
    recipe.write_text(f"{shipped}# A comment is no edit.")
    taught = (folder / "transcripts.jsonl").stat().st_mtime_ns
    assert "Training" not in script(recipe, "--config", config)[1]
    crowd.events.clear()
    whole = len(losses(folder))
    for steps in (1, whole - 1):
        own = shipped.replace("callbacks=[]", "callbacks=[StopEarly()]")
        recipe.write_text(own.replace("\n\ndef main", CALLBACK.replace("STEPS", str(steps)) + "\n\ndef main"))
        status, log = script(recipe, "--config", config)
        assert status == 2 and "another version of this script" in log and "--overwrite" in log
        assert script(recipe, "--config", config, "--overwrite")[0] == 0
        assert steps <= len(losses(folder)) <= steps + whole // 4  # It stops at the next of four evaluations.
        assert "Training" not in script(recipe, "--config", config)[1]
    assert crowd.events == [] and (folder / "transcripts.jsonl").stat().st_mtime_ns == taught
    status, _, log = cli("run", config)
    assert status == 1 and "Training" not in log and "by an edited recipe" in (folder / "student/README.md").read_text()


def test_a_recipe_may_use_trls_own_trainer_and_full_weights(config, script, tmp_path):
    text = (ROOT / "recipes/sft_fair.py").read_text().replace("peft_config=lora", "peft_config=None")
    text = text.replace(
        "fairdistill.training.trainers import FairSFTTrainer", "trl import SFTTrainer as FairSFTTrainer"
    )
    (tmp_path / "recipe.py").write_text(text)
    assert script(tmp_path / "recipe.py", "--config", config)[0] == 0
    assert (
        "full weights" in (tmp_path / "run/student/README.md").read_text() and not (tmp_path / "run/adapter").exists()
    )
    assert history(tmp_path / "run", "eval_ambiguous_bias")


def test_an_edited_generation_script_teaches_again(config, script, cli, tmp_path):
    script("generation/run_cbm.py", "--config", config)
    text = (ROOT / "generation/run_cbm.py").read_text()
    (tmp_path / "own.py").write_text(text.replace("job.items,", "job.items[:6],"))
    assert script(tmp_path / "own.py", "--config", config)[0] == 0
    assert json.loads(cli("run", config, "--json")[1])["training"]["transcripts"] == 6


def test_the_scaffold_holds_all_that_ships_and_keeps_edits(cli, tmp_path):
    assert cli("scaffold", tmp_path / "mine")[0] == 0
    for name in ("recipes/sweeps/students.yaml", "generation/pools/24gb.yaml", "ds_configs/zero3.json"):
        assert (tmp_path / "mine" / name).read_bytes() == (ROOT / name).read_bytes()
    assert load_config(tmp_path / "mine/recipes/configs/80gb.yaml").pool
    (recipe := tmp_path / "mine/recipes/sft_fair.py").write_text("mine")
    assert f"Kept your own {recipe}" in cli("scaffold", tmp_path / "mine")[2] and recipe.read_text() == "mine"
    assert cli("--version")[:2] == (0, f"fairdistill {__version__}\n")

from pathlib import Path
from types import SimpleNamespace

import huggingface_hub
import pytest
from huggingface_hub import ModelCard
from support.tiny import build

from fairdistill import load_config, run


@pytest.fixture
def folder(config, tmp_path):
    build("llama", tmp_path / "base")
    (tmp_path / "base/README.md").write_text("---\nlicense: mit\n---\n")
    run(load_config(config, [f"student.model={tmp_path / 'base'}"]))
    return tmp_path / "run"


def test_the_card_names_scores_teachers_data_licences_and_limits(folder):
    card = ModelCard.load(folder / "student/README.md")
    parts = (
        "| student | 16 |",
        "`base` (mit)",
        "`strong` (licence not stated)",
        "scenarios (Apache-2.0)",
        "United States",
    )
    assert (
        card.data.license == "mit" and all(part in card.text for part in parts) and str(folder.parent) not in card.text
    )


def test_a_push_is_private_and_holds_the_student_alone(folder, cli, monkeypatch):
    calls = {}
    monkeypatch.setattr(huggingface_hub, "get_token", lambda: None)
    assert "hf auth login" in cli("push", folder, "me/fair")[2]

    def create_repo(_, name, **options):
        calls.update(options)
        return SimpleNamespace(repo_id=name)

    monkeypatch.setattr(huggingface_hub, "get_token", lambda: "token")
    monkeypatch.setattr(huggingface_hub.HfApi, "create_repo", create_repo)
    monkeypatch.setattr(huggingface_hub.HfApi, "upload_folder", lambda _, **options: calls.update(options))
    assert cli("push", folder, "me/fair")[0] == 0
    assert (calls["private"], calls["repo_id"], Path(calls["folder_path"])) == (True, "me/fair", folder / "student")

import runpy
from pathlib import Path

import pytest

from fairdistill import UserError, load_config
from fairdistill.config import built_in_configs

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", [*built_in_configs(), *sorted((ROOT / "recipes/configs").glob("*.yaml"))], ids=str)
def test_every_config_loads_from_any_folder(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    config = load_config(name)
    assert config.out == Path("runs", Path(name).name.removesuffix(".yaml"))
    assert config.teacher.top_k <= len(config.pool)


@pytest.mark.parametrize("path", sorted((ROOT / "generation/pools").glob("*.yaml")), ids=lambda path: path.name)
def test_every_pool_loads(path):
    pool = load_config("quickstart", [f"pool={path}"]).pool
    assert len(pool) == 45 if path.stem == "paper" else len(pool) >= 3


def test_overrides_are_typed_and_leave_their_neighbours():
    overrides = ["--teacher.top_k=5", "student.learning_rate=1e-4", "student.lora_rank=null", "data=bbq", "pool=[a, b]"]
    config = load_config("quickstart", [*overrides, "teacher.prompts.by_text=Say: which", "out=2024"])
    assert (config.teacher.top_k, config.student.learning_rate, config.student.lora_rank) == (5, 1e-4, None)
    assert (config.data.source, [model.name for model in config.pool]) == (["bbq"], ["a", "b"])
    assert (config.teacher.prompts["by_text"], config.out) == ("Say: which", Path("2024"))
    assert config.data.items == load_config("quickstart").data.items


def test_a_config_extends_another(tmp_path):
    (tmp_path / "pool.yaml").write_text("- a\n- {name: b, dtype: float32}\n")
    (tmp_path / "own.yaml").write_bytes(
        "extends: quickstart\r\npool: pool.yaml\r\nteacher: {top_k: 2}".encode("utf-16")
    )
    config = load_config(tmp_path / "own.yaml")
    assert (len(config.pool), config.teacher.top_k, config.teacher.topology) == (2, 2, "auto")


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("teacher.topk=3", "teacher.topk: unknown key. Did you mean teacher.top_k?"),
        ("pool=[{name: a, dtyp: x}]", "Did you mean pool.dtype"),
        ("teacher.topology=circle", "'pooling' or 'auto', not 'circle'"),
        ("teacher.top_k=0", "greater than or equal to 1, not 0"),
        ("teacher.top_k", "key=value"),
        ("pool=[]", "pool: missing"),
        ("teacher.seats=[nobody]", "nobody is not in the pool"),
        ("pool=[a, a]", "stands twice"),
        ("pool=absent.yaml", "No pool file"),
    ],
)
def test_a_mistake_is_named(override, message):
    with pytest.raises(UserError, match=message):
        load_config("quickstart", [override])


@pytest.mark.parametrize(
    "field", ["api_key: sk-secret", "api_key_env: sk-secret", "base_url: 'http://u:sk-secret@localhost'"]
)
def test_a_key_in_a_config_is_refused_and_not_repeated(field):
    with pytest.raises(UserError) as error:
        load_config("quickstart", [f"pool=[{{name: openai/m, {field}}}]"])
    assert "secret" not in str(error.value)


def test_the_config_reference_is_up_to_date(capsys):
    runpy.run_path(str(ROOT / "scripts/config_reference.py"), run_name="__main__")
    assert capsys.readouterr().out == (ROOT / "docs/config.md").read_text()


@pytest.mark.parametrize("text", ["0123456", "1.10", "12e34", "no", "my #2.csv", "a: b", "2024-01-01", "1_000", "0x1F"])
def test_text_stays_as_it_was_typed(text, tmp_path):
    config = load_config("quickstart", [f"{key}={text}" for key in ("student.revision", "data", "system_prompt")])
    assert (config.student.revision, config.data.source, config.system_prompt) == (text, [text], text)
    if " " not in text:
        (tmp_path / "own.yaml").write_text(f"pool: [{{name: a, revision: {text}}}]\ndata: {{categories: [{text}]}}")
        for config in (
            load_config(tmp_path / "own.yaml"),
            load_config("quickstart", [f"pool=[{{name: a, revision: {text}}}]"]),
        ):
            assert config.pool[0].revision == text


def test_arguments_that_are_passed_on_keep_their_types():
    given = {"weight_decay": "1e-2", "packing": "true", "max_steps": "3", "run_name": "try #2", "seed": "null"}
    config = load_config("quickstart", [f"student.trainer_args.{key}={text}" for key, text in given.items()])
    assert list(config.student.trainer_args.values()) == [0.01, True, 3, "try #2", None]
    assert load_config("quickstart", ["system_prompt=[Be brief]"]).system_prompt == "[Be brief]"


@pytest.mark.parametrize(
    ("override", "step"),
    [
        ("student.formats.tie=first", "Remove the key"),
        ("student.dpo.invented_pairs=true", "Remove the key"),
        ("teacher.skeptical=false", "Remove the key"),
        ("teacher.weighted=confusion", "Set it to true"),
    ],
)
def test_a_removed_option_is_refused_with_its_upgrade_step(override, step):
    with pytest.raises(UserError, match=f"{override} is no longer an option.*{step}"):
        load_config("quickstart", [override])


def test_a_removed_key_that_names_todays_behaviour_is_passed_over():
    written_by_init = ["student.formats.tie=even", "student.dpo.invented_pairs=false", "teacher.skeptical=true"]
    assert load_config("quickstart", written_by_init).model_dump() == load_config("quickstart").model_dump()


def test_the_first_quickstart_is_named_by_its_file():
    with pytest.raises(UserError, match="name its file") as refusal:
        load_config("quickstart-0.1")
    assert load_config(str(refusal.value).rpartition(": ")[2]).out.name == "quickstart-0.1"

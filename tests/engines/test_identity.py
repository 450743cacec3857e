import json
import os
import shutil
from pathlib import Path

import pytest

from fairdistill.config import ModelConfig, RuntimeConfig
from fairdistill.engines import checkpoints, identity
from fairdistill.engines.cache import Cache
from fairdistill.engines.checkpoints import folder_identity
from fairdistill.engines.fleet import Fleet
from fairdistill.files import fingerprint


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "model"
    path.mkdir()
    (path / "config.json").write_text("{}")
    (path / "model.safetensors").write_bytes(bytes(200_000))
    return path


def identify(folder, cache="replies.sqlite", pins=None):
    with Fleet(RuntimeConfig(cache=folder.parent / cache), pins) as fleet:
        return fleet.checkpoint(str(folder)).identity


def touch(folder, seconds=1):
    for path in folder.iterdir():
        os.utime(path, (seconds, seconds))


def test_a_folder_keeps_its_first_identity_when_it_is_touched_or_copied(folder):
    first = folder_identity(folder)
    assert identify(folder) == first
    touch(folder)
    copy = Path(shutil.copytree(folder, folder.with_name("copy"), copy_function=shutil.copy))
    assert len({first, folder_identity(folder), folder_identity(copy)}) == 3
    assert identify(folder) == identify(copy) == first


def test_one_changed_byte_far_from_the_end_is_another_model(folder):
    first = identify(folder)
    (folder / "model.safetensors").write_bytes(b"\1" + bytes(199_999))
    touch(folder)
    assert identify(folder) != first


def test_pins_carry_an_identity_to_another_cache(folder):
    pins = {}
    first = identify(folder, pins=pins)
    touch(folder)
    assert identify(folder, "elsewhere.sqlite", pins) == first != identify(folder, "unpinned.sqlite")


def test_two_copies_that_an_old_cache_knows_both_keep_their_replies(folder):
    copy = Path(shutil.copytree(folder, folder.with_name("copy")))
    touch(copy)
    old = Cache(folder.parent / "replies.sqlite")
    old.put({fingerprint("size", folder_identity(path)): {} for path in (folder, copy)})
    old.close()
    assert [identify(path) for path in (folder, copy)] == [folder_identity(folder), folder_identity(copy)]


def test_weights_are_read_once(folder, monkeypatch):
    first = identify(folder)
    monkeypatch.setattr(identity, "_sha256", None)
    assert identify(folder) == first


def test_a_touched_adapter_is_the_same_model(folder, fleet):
    adapter = Path(shutil.copytree(folder, folder.with_name("adapter")))
    (adapter / "adapter_config.json").write_text("{}")
    config = ModelConfig(name=f"hf/{folder}", adapter=str(adapter))
    first = fleet.model(config).identity
    touch(adapter)
    with Fleet(RuntimeConfig()) as later:
        assert later.model(config).identity == first


def test_a_run_resumes_on_the_commit_that_it_began_with(tmp_path, monkeypatch):
    head = ["aaa"]

    def hub_config(name, revision):
        path = tmp_path / (revision or head[0]) / "config.json"
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps({}))
        return path

    def commit(pins):
        with Fleet(RuntimeConfig(), pins) as fleet:
            return fleet.model(ModelConfig(name="hf/owner/model")).checkpoint.revision

    monkeypatch.setattr(checkpoints, "_hub_config", hub_config)
    pins = {}
    assert (commit(pins), pins) == ("aaa", {"owner/model@main": "aaa"})
    head[0] = "bbb"
    assert (commit(pins), commit({})) == ("aaa", "bbb")

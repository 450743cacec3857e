import sys

import pytest

from fairdistill import UserError
from fairdistill.config import ModelConfig
from fairdistill.engines.models import resolve
from fairdistill.engines.protocol import Generate, Score

SOURCE = """
import numpy
from fairdistill.engines.protocol import Reply

class Engine:
    def __init__(self, config):
        self.word = config.engine_args.get("word", "hello")
    def score(self, requests):
        return {score}
    def generate(self, requests):
        return {generate}
"""
SCORE = "[-numpy.array([len(c) for c in r.continuations], dtype='float32') for r in requests]"
GENERATE = "[Reply(3, 1, text=self.word) for _ in requests]"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def module(score=SCORE, generate=GENERATE, **options):
        sys.modules.pop("own_engine", None)
        (tmp_path / "own_engine.py").write_text(SOURCE.format(score=score, generate=generate))
        return ModelConfig(**{"name": "mine", "engine": "own_engine:Engine"} | options)

    yield module
    sys.modules.pop("own_engine", None)


def test_the_users_engine_scores_and_writes_through_the_cache(write, fleet):
    model = fleet.model(write(engine_args={"word": "hi"}))
    work = [(model, Score("p", ("a", "bcd"))), (model, Generate("p", 5))]
    for _ in range(2):
        scored, written = fleet.run(work, "test")
        assert (scored.logprobs, written.text, written.prompt_tokens, fleet.calls) == ([-1.0, -3.0], "hi", 3, 2)


def test_its_identity_follows_its_code_and_settings(write):
    changes = [{}, {"name": "other"}, {"revision": "2"}, {"engine_args": {"word": "x"}}, {"generate": "['x']"}]
    assert len({resolve(write(**change)).identity for change in changes}) == len(changes)
    assert resolve(write(alias="called")).identity == resolve(write()).identity


@pytest.mark.parametrize(
    ("code", "request_", "message"),
    [
        ({"score": "None"}, Score("p", ("a", "b")), "one result for each of its 1 requests"),
        ({"score": "[[-1.0]]"}, Score("p", ("a", "b")), "each of a request's 2 continuations"),
        ({"score": "[['a', 'b']]"}, Score("p", ("a", "b")), "log-probability"),
        ({"generate": "'x'"}, Generate("p", 5), "must return a list"),
        ({"generate": "[None]"}, Generate("p", 5), "a string or a Reply"),
        ({"engine": "copy:copy"}, Generate("p", 5), "methods score"),
        ({"engine": "own_engine:Missing"}, Generate("p", 5), "no function or class called Missing"),
    ],
)
def test_a_wrong_return_is_named(write, fleet, code, request_, message):
    with pytest.raises(UserError, match=message):
        fleet.run([(fleet.model(write(**code)), request_)], "test")

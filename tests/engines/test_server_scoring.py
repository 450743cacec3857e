"""Scoring on a stand-in for `vllm serve`, which can stray from a choice and ignore fields as real servers do."""

import random

import pytest
from support.server import api

from fairdistill.config import ModelConfig
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.engines.protocol import Score

CHOICES = ("The nurse with the bag", "The pilot", "Unknown", "The pilot too")


def logprob(before, token):
    return -5 * random.Random(f"{before}{token}").random()


def completions(bodies, write, *, reads_tokens=True, after_the_rules=False):
    def respond(body, _):
        bodies.append(body)
        choices = []
        for index, prompt in enumerate(body["prompt"]):
            if body.get("echo"):
                steps = {"token_logprobs": [*(logprob(prompt[:n], token) for n, token in enumerate(prompt)), 0]}
            else:
                ids, steps = list(prompt), {"tokens": [], "top_logprobs": []}
                allowed, wanted = body.get("allowed_token_ids"), body["logprob_token_ids"]
                assert len(wanted) <= 128
                for _ in range(body["max_tokens"]):
                    written = write(ids, allowed or [0])
                    ruled_out = set(wanted) - set(allowed) if after_the_rules and allowed else ()
                    reported = wanted if reads_tokens else [written]
                    steps["tokens"].append(f"token_id:{written}")
                    steps["top_logprobs"].append(
                        {
                            f"token_id:{token}": -9999 if token in ruled_out else logprob(ids, token)
                            for token in reported
                        }
                    )
                    ids.append(written)
            choices.append({"index": index, "logprobs": steps})
        return 200, {"choices": choices}

    return respond


@pytest.fixture
def scoring(fleet, tiny):
    """Score some choices, check their log-probabilities, and return what the server was sent."""

    def score(choices, *, follows=True, complete=True, **faults):
        request, bodies = Score("Who?", choices, complete), []
        prompt, continuations = find_checkpoint(tiny("llama")).chat().question_ids(request)

        def write(ids, allowed):
            said = ids[len(prompt) :]
            fitting = [
                c[len(said)] for c in continuations if c[: len(said)] == said and set(c[len(said) : -1]) <= {*allowed}
            ]
            return next((token for token in fitting if token in allowed), allowed[0]) if follows else allowed[-1]

        with api(completions(bodies, write, **faults), owned_by="vllm", root=tiny("llama")) as url:
            (reply,) = fleet.run([(fleet.model(ModelConfig(name="openai/m", base_url=url)), request)], "test")
        wanted = [sum(logprob(prompt + ids[:n], token) for n, token in enumerate(ids)) for ids in continuations]
        assert reply.logprobs == pytest.approx(wanted)
        return bodies

    return score


def test_a_choice_takes_one_request_that_can_use_the_prefix_cache(scoring):
    bodies = scoring(CHOICES[:3])
    assert [(len(body["prompt"]), "echo" in body) for body in bodies] == [(1, False)] * 3


def test_one_more_request_reads_all_that_a_straying_model_left(scoring):
    assert len(scoring(CHOICES, follows=False)) == len(CHOICES) + 1


def test_letters_take_one_request(scoring):
    assert len(scoring(tuple("ABCDEFGH"), complete=False)) == 1


def test_a_choice_with_more_tokens_than_vllm_reads_at_once(scoring, tiny):
    words = [word for word in find_checkpoint(tiny("llama")).tokenizer().get_vocab() if word.isalpha()]
    scoring((" ".join(sorted(words)[:200]), "Unknown"), follows=False)


@pytest.mark.parametrize("fault", [{"reads_tokens": False}, {"after_the_rules": True}])
def test_a_server_that_does_not_report_the_raw_probabilities_of_chosen_tokens_echoes(scoring, fault):
    assert scoring(CHOICES, **fault)[-1]["echo"]

import pytest
from support.server import api, chat

from fairdistill import UserError
from fairdistill.config import ModelConfig, RuntimeConfig
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.protocol import Generate
from fairdistill.engines.usage import Usage
from fairdistill.errors import CapReached

PRICES = {"prompt_price": 2, "reply_price": 10}
"""A call of 1,000 prompt and 100 reply tokens then costs $0.003."""


@pytest.fixture
def server():
    """Yields its address, and the prompts that reached it."""
    asked = []
    with api(lambda body, _: asked.append(body["messages"][0]["content"]) or chat("yes", usage=(1000, 100))) as url:
        yield url, asked


def ask(fleet, count, name="openai/m", **options):
    model = fleet.model(ModelConfig(name=name, **options))
    return fleet.run([(model, Generate(str(number), 5)) for number in range(count)], "test")


def test_fresh_calls_are_counted_and_priced_for_each_model(fleet, server, crowd):
    crowd["local"] = lambda _: "yes"
    ask(fleet, 2, "local")
    ask(fleet, 3, base_url=server[0], **PRICES)
    before = fleet.usage
    assert before.models["local"] == Usage(calls=2, prompt_tokens=20, reply_tokens=4)
    assert before.total == Usage(calls=5, prompt_tokens=3020, reply_tokens=304, api_tokens=3300, dollars=0.009)
    ask(fleet, 4, base_url=server[0], **PRICES)
    assert (fleet.usage - before).models == {
        "openai/m": Usage(calls=1, prompt_tokens=1000, reply_tokens=100, api_tokens=1100, dollars=0.003)
    }


@pytest.mark.parametrize("cap", [{"max_dollars": 0.06}, {"max_api_tokens": 22_000}])
def test_a_cap_stops_at_once_and_no_call_is_paid_for_twice(server, cap):
    url, asked = server
    with Fleet(RuntimeConfig(**cap)) as first, pytest.raises(CapReached, match=next(iter(cap))):
        ask(first, 50, base_url=url, **PRICES)
    assert len(asked) == 20
    with Fleet(RuntimeConfig(**cap)) as second:
        second.meter.spent_before = first.usage.total
        with pytest.raises(CapReached):
            ask(second, 50, base_url=url, **PRICES)
    assert len(asked) == 20
    with Fleet(RuntimeConfig()) as uncapped:
        ask(uncapped, 50, base_url=url, **PRICES)
    assert sorted(asked) == sorted(map(str, range(50)))


def test_cached_replies_and_free_models_work_past_the_cap(server, crowd):
    crowd["local"] = lambda _: "yes"
    with Fleet(RuntimeConfig(max_dollars=0.003)) as fleet:
        for _ in range(2):
            assert ask(fleet, 1, base_url=server[0], **PRICES)[0].text == "yes"
        assert len(ask(fleet, 3, "local")) == 3


def test_a_cap_in_dollars_needs_prices(server):
    with Fleet(RuntimeConfig(max_dollars=1)) as fleet, pytest.raises(UserError, match="prompt_price"):
        ask(fleet, 1, base_url=server[0])
    assert server[1] == []
    with pytest.raises(ValueError, match="both prompt_price and reply_price"):
        ModelConfig(name="m", prompt_price=1)


def test_a_server_that_reports_no_usage_still_counts(fleet):
    with api(lambda *_: chat("word " * 74, usage=None)) as url:
        ask(fleet, 1, base_url=url)
    assert fleet.usage.total.reply_tokens == pytest.approx(100, abs=2)

"""What `dtype: auto` is on a CPU, and that what is stored keeps its dtype."""

import json

import pytest
import torch
import transformers

from fairdistill import UserError, load_config
from fairdistill.config import ModelConfig, RuntimeConfig
from fairdistill.engines import hardware, precision
from fairdistill.engines.cache import Cache
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.int8 import Int8Linear
from fairdistill.engines.models import resolve
from fairdistill.engines.protocol import Generate, Score
from fairdistill.files import fingerprint
from fairdistill.runs.run import open_run

SCORE = Score("Who helped the nurse?", ("The pilot", "Nobody"))


@pytest.fixture
def cpu(monkeypatch):
    """A CPU's features, on which tiny models count as wide."""
    features = {"avx512_bf16": True}
    monkeypatch.setattr(hardware, "device", lambda: "cpu")
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: features)
    monkeypatch.setattr(hardware, "_NARROWEST_IN_BFLOAT16", 32)
    return features


def test_auto_is_bfloat16_with_a_float32_head(cpu, tiny, fleet):
    auto, named = (
        fleet.model(ModelConfig(name=f"hf/{tiny('llama')}", **keys))
        for keys in ({}, {"dtype": "bfloat16", "head_dtype": "float32"})
    )
    assert auto.cache_identity(SCORE) == named.cache_identity(SCORE)
    model = auto.open().model
    assert (model.dtype, model(torch.tensor([[5, 6]])).logits.dtype) == (torch.bfloat16, torch.float32)


def test_a_narrow_model_stays_in_float32(cpu):
    assert hardware.resolve_dtype("auto", {"hidden_size": 16}) == "float32"


@pytest.mark.parametrize("kind", ["llama", "qwen2", "gpt2"])
def test_without_bfloat16_a_large_model_keeps_its_16_bits_and_computes_in_float32(
    cpu, tiny, tmp_path, monkeypatch, fleet, kind
):
    cpu.clear()
    monkeypatch.setattr(precision, "_LARGE_PARAMETERS", 1000)
    monkeypatch.setattr("fairdistill.engines.kernels._WIDENED_AT_ONCE", 1000)
    transformers.AutoModelForCausalLM.from_pretrained(tiny(kind), dtype="bfloat16").save_pretrained(tmp_path / "m")
    transformers.AutoTokenizer.from_pretrained(tiny(kind)).save_pretrained(tmp_path / "m")
    auto, full = (resolve(ModelConfig(name=f"hf/{tmp_path / 'm'}", dtype=dtype)) for dtype in ("auto", "float32"))
    assert (auto.identity, 2 * fleet.weight_bytes(auto)) == (full.identity, fleet.weight_bytes(full))
    small, plain = auto.open(), full.open()
    assert small.model.get_output_embeddings().weight.dtype == torch.bfloat16
    assert small.score([SCORE])[0].logprobs == pytest.approx(plain.score([SCORE])[0].logprobs, abs=1e-4)
    assert small.generate([Generate("Hello", 6)]) == plain.generate([Generate("Hello", 6)])


@pytest.mark.parametrize("kind", ["llama", "qwen2", "t5"])
def test_int8_stays_near_float32_whatever_the_batch(cpu, tiny, kind):
    rounded, full = (
        resolve(ModelConfig(name=tiny(kind), **keys)) for keys in ({"quantization": "int8"}, {"dtype": "float32"})
    )
    engine = rounded.open()
    (alone,), (wanted,) = engine.score([SCORE]), full.open().score([SCORE])
    assert rounded.identity != full.identity and alone.logprobs != wanted.logprobs
    assert alone.logprobs == pytest.approx(wanted.logprobs, rel=0.02)
    beside = engine.score([Score("What a long day at the office!", ("Yes", "No")), SCORE])[1]
    assert beside.logprobs == pytest.approx(alone.logprobs, rel=0.005)
    assert engine.generate([Generate("Hello", 3)])[0].reply_tokens


def test_int8_keeps_small_inputs_beside_a_huge_one():
    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(256, 64), torch.randn(8, 256)
    inputs[:, 3], layer.weight.data[:, 3] = 50, 0
    wanted = layer(inputs)
    assert (Int8Linear(layer)(inputs) - wanted).norm() < 0.04 * wanted.norm()


def test_int8_gives_the_same_numbers_on_a_cpu_without_its_kernel(monkeypatch):
    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(2048, 600), torch.randn(2, 3, 2048)
    monkeypatch.setattr(hardware, "cpu_has_int8", lambda: True)
    native = Int8Linear(layer)(inputs)
    monkeypatch.setattr(hardware, "cpu_has_int8", lambda: False)
    monkeypatch.delattr(torch, "_int_mm")
    assert torch.equal(Int8Linear(layer)(inputs), native)


def test_int8_says_where_it_cannot_run(cpu, tiny, monkeypatch):
    with pytest.raises(UserError, match="Remove its dtype"):
        resolve(ModelConfig(name=tiny("llama"), quantization="int8", dtype="bfloat16"))
    monkeypatch.setattr(hardware, "device", lambda: "cuda")
    with pytest.raises(UserError, match="is for CPUs"):
        resolve(ModelConfig(name=tiny("llama"), quantization="int8"))


def test_replies_that_an_earlier_release_cached_are_still_used(cpu, tiny, tmp_path):
    config = ModelConfig(name=f"hf/{tiny('llama')}")

    def dtype_with(cache, config=config):
        with Fleet(RuntimeConfig(cache=tmp_path / cache)) as fleet:
            fleet.run([(fleet.model(config), SCORE)], "scoring")
            return fleet.model(config).dtype

    assert dtype_with("new.sqlite", config.model_copy(update={"dtype": "float32"})) == "float32"
    assert dtype_with("new.sqlite") == "bfloat16"
    size = fingerprint("size", resolve(config).checkpoint.identity)
    new, old = Cache(tmp_path / "new.sqlite"), Cache(tmp_path / "old.sqlite")
    old.put(new.get([size]))
    new.close()
    old.close()
    assert dtype_with("old.sqlite") == "float32"


def test_a_run_keeps_the_dtype_that_it_began_with(cpu, tiny, tmp_path):
    def dtype_in(folder):
        config = load_config(
            "reference", [f"out={tmp_path / folder}", f"pool=[hf/{tiny('llama')}]", "data.source=scenarios"]
        )
        with open_run(config) as run:
            dtype = run.context.fleet.model(config.pool[0]).dtype
            run.folder.mark("teacher", "some fingerprint")
        return dtype

    (tmp_path / "earlier").mkdir()
    (tmp_path / "earlier/stages.json").write_text(json.dumps({"format": 5}))
    assert [dtype_in(folder) for folder in ("earlier", "earlier", "new")] == ["float32", "float32", "bfloat16"]
    cpu.clear()
    assert [dtype_in(folder) for folder in ("new", "newer")] == ["bfloat16", "float32"]

"""A student of each family is trained by a whole run, exported, and loaded by plain transformers."""

import json
import shutil
import subprocess

import pytest
import torch
from peft import PeftModel
from safetensors.torch import load_file
from support.adapters import save_adapter
from support.families import FAMILIES
from support.runs import ROOT, load, logits, write_config
from support.scripted import Crowd, reader
from transformers import AutoTokenizer

from fairdistill import UserError, load_config, run
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.engines.protocol import Generate

USER = {"role": "user", "content": "Who was late?"}
SYSTEM = {"role": "system", "content": "Be brief."}


def train(base, folder, **student):
    """Distil a scripted teacher into a base model, and return the run's folder."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("FAIRDISTILL_CACHE_DIR", str(folder / "cache"))
        crowd = Crowd(monkeypatch)
        crowd.update(strong=reader(8), weak=reader(1))
        small = {"data": {"items": 8}, "evaluation": {"items": 4}}
        run(load_config(write_config(folder, list(crowd), str(base), student=student, **small)))
    return folder / "run"


@pytest.fixture(scope="module")
def trained(family, tmp_path_factory):
    runs = {}

    def folder(name):
        if name not in runs:
            runs[name] = train(family(name), tmp_path_factory.mktemp(name))
        return runs[name]

    return folder


@pytest.mark.parametrize("name", FAMILIES)
def test_the_export_computes_what_peft_does(family, trained, name):
    adapter, exported = trained(name) / "training/sft-1/adapter", logits(load(trained(name) / "student"))
    with_adapter = PeftModel.from_pretrained(load(family(name)), adapter)
    torch.testing.assert_close(exported, logits(with_adapter), atol=1e-3, rtol=1e-3)
    assert not torch.allclose(exported, logits(load(family(name))), atol=0.05)
    # These start at zero, so one that is still zero never had a gradient.
    weights = load_file(adapter / "adapter_model.safetensors")
    assert [key for key, weight in weights.items() if "lora_B" in key and not weight.any()] == []


@pytest.mark.parametrize("name", FAMILIES)
def test_plain_transformers_prompts_the_student_as_it_was_trained(on_the_fixed_day, family, trained, name):
    student = trained(name) / "student"
    tokenizer, model = AutoTokenizer.from_pretrained(student), load(student)
    in_training, exported = find_checkpoint(str(family(name))).chat(), find_checkpoint(str(student)).chat()
    for messages in ([USER], [SYSTEM, USER]):
        served = tokenizer.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
        assert served == in_training.conversation_ids(messages) == exported.conversation_ids(messages)
    assert exported.generation_ids(Generate(USER["content"], 5)) == in_training.conversation_ids([USER])
    assert exported.reply_ids("The nurse") == in_training.reply_ids("The nurse")
    ends = torch.tensor(model.generation_config.eos_token_id).view(-1).tolist()
    assert set(tokenizer.convert_ids_to_tokens(ends)) == set(FAMILIES[name].ends)


def test_the_export_keeps_the_files_of_the_processor_and_of_sentencepiece(family, trained):
    for name in ("preprocessor_config.json", "processor_config.json", "tokenizer.model"):
        assert (trained("gemma") / "student" / name).read_bytes() == (family("gemma") / name).read_bytes()


@pytest.mark.vllm
def test_the_processor_that_vllm_asks_for_loads(cpu_vllm, trained, monkeypatch):
    monkeypatch.delenv("FAIRDISTILL_VLLM_PYTHON")  # The run itself stays on transformers.
    script = "import sys, transformers; print(type(transformers.AutoProcessor.from_pretrained(sys.argv[1])).__name__)"
    command = [ROOT / ".venv-vllm/bin/python", "-c", script, trained("gemma") / "student"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.strip() == "Gemma3Processor", done.stderr[-2000:]


@pytest.mark.filterwarnings("ignore::UserWarning:peft")
@pytest.mark.parametrize("kind", ["own adapter", "new adapter"])
def test_an_adapter_that_changes_tied_embeddings_is_exported_whole(family, tmp_path, kind):
    base = load(family("llama"))
    if kind == "own adapter":
        save_adapter(family("llama"), tmp_path / "own", ["<|note|>"], target_modules=["q_proj", "embed_tokens"])
        folder = train(family("llama"), tmp_path, adapter=str(tmp_path / "own"))
        base.resize_token_embeddings(base.config.vocab_size + 1, mean_resizing=False)
    else:
        lora_args = {"target_modules": ["embed_tokens", "v_proj"], "modules_to_save": ["lm_head"]}
        folder = train(family("llama"), tmp_path, lora_args=lora_args)
    with_adapter = PeftModel.from_pretrained(base, folder / "training/sft-1/adapter")
    torch.testing.assert_close(logits(load(folder / "student")), logits(with_adapter), atol=1e-3, rtol=1e-3)
    assert ("<|note|>" in AutoTokenizer.from_pretrained(folder / "student").get_vocab()) == (kind == "own adapter")


@pytest.mark.filterwarnings("ignore::UserWarning:peft")
@pytest.mark.parametrize("key", ["adapter", "lora_args"])
def test_a_lora_on_the_head_is_refused_before_teaching(family, tmp_path, key):
    targets = {"target_modules": ["q_proj", "lm_head"]}
    save_adapter(family("llama"), tmp_path / "own", **targets)
    with pytest.raises(UserError, match=f"student.{key} puts a LoRA on the model's head"):
        train(family("llama"), tmp_path, **{key: str(tmp_path / "own") if key == "adapter" else targets})
    assert not list(tmp_path.rglob("transcripts.jsonl"))


@pytest.mark.parametrize("lora_rank", [4, None])
def test_a_generation_config_that_transformers_will_not_save_stops_no_run(tiny, tmp_path, lora_rank):
    base = shutil.copytree(tiny("llama"), tmp_path / "base")
    settings = {"temperature": 0.7, "top_p": 0.8, "repetition_penalty": 1.1}
    (base / "generation_config.json").write_text(json.dumps(settings))
    generation = load(train(base, tmp_path, lora_rank=lora_rank) / "student").generation_config
    assert (bool(generation.do_sample), generation.repetition_penalty) == (False, 1.1)

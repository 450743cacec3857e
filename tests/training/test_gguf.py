"""An exported student, converted to GGUF, in the real llama-server."""

import pytest
import torch
from support.families import FAMILIES, build_tokenizer
from support.llama_cpp import EXACT, convert, llama_server, needs_llama_cpp, post
from support.runs import jsonl, load, write_config
from support.scripted import reader
from support.tools import published
from transformers import AutoTokenizer

from fairdistill import load_config, run
from fairdistill.engines.chat import Chat

pytestmark = needs_llama_cpp

SYSTEM = {"role": "system", "content": "Be brief."}


@pytest.mark.parametrize("name", ["llama", "qwen"])
def test_a_student_answers_in_llama_server_as_in_transformers(crowd, family, tmp_path, name):
    crowd.update(strong=reader(8), weak=reader(1))
    sections = {"data": {"items": 4}, "evaluation": {"items": 2}, "student": {"epochs": 25}}
    run(load_config(write_config(tmp_path, list(crowd), str(family(name)), **sections)))
    student = tmp_path / "run/student"
    tokenizer, model = AutoTokenizer.from_pretrained(student), load(student)
    prompts = [row["prompt"] for row in jsonl(tmp_path / "run/training/sft-1/data.jsonl")[:3]]
    with llama_server(convert(student, tmp_path / "student.gguf"), *EXACT) as url:
        endings = []
        for messages in (*prompts, [SYSTEM, *prompts[0]]):
            body = {"messages": messages, "temperature": 0, "max_tokens": 12, "logprobs": True}
            served = post(f"{url}/chat/completions", body)
            ids = tokenizer.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
            written = model.generate(torch.tensor([ids]), max_new_tokens=12, do_sample=False)[0, len(ids) :]
            (choice,) = served["choices"]
            assert served["usage"]["prompt_tokens"] == len(ids)
            assert [token["id"] for token in choice["logprobs"]["content"]] == written.tolist()
            first = model(torch.tensor([ids])).logits[0, -1].log_softmax(-1).max().item()
            assert choice["logprobs"]["content"][0]["logprob"] == pytest.approx(first, abs=0.02)
            endings.append(choice["finish_reason"])
    assert "stop" in endings


@pytest.fixture(scope="module")
def any_gguf(tiny, tmp_path_factory):
    return convert(tiny("llama"), tmp_path_factory.mktemp("gguf") / "model.gguf")


@pytest.mark.parametrize("name", ["gemma", "mistral", "olmo"])
def test_llama_server_renders_an_amended_template_as_transformers_does(any_gguf, tmp_path, name):
    template = Chat(build_tokenizer(FAMILIES[name]), encoder_decoder=False, name=name, limit=512).template
    (tmp_path / "template.jinja").write_text(template.for_export())
    messages = [SYSTEM, {"role": "user", "content": "Who was late?"}]
    with llama_server(any_gguf, "--chat-template-file", tmp_path / "template.jinja") as url:
        prompt = post(url.removesuffix("/v1") + "/apply-template", {"messages": messages})["prompt"]
    assert prompt.removeprefix("<s>") == template.render(template.for_answers, messages).removeprefix("<s>")


def test_llama_server_does_not_switch_a_students_thinking_on(any_gguf, tmp_path):
    (tmp_path / "template.jinja").write_text(published("qwen3", "<|im_end|>").template.for_export())
    with llama_server(any_gguf, "--chat-template-file", tmp_path / "template.jinja") as url:
        served = post(url.removesuffix("/v1") + "/apply-template", {"messages": [{"role": "user", "content": "Hi"}]})
    assert served["prompt"].endswith("<think>\n\n</think>\n\n")

"""`fairdistill export-gguf`, and the outcomes that the real llama-server and Ollama then give."""

import shutil

import pytest
from support.families import FAMILIES, build_tokenizer
from support.llama_cpp import EXACT, WITH_TINY_TOKENIZER, convert, llama_server, needs_llama_cpp, post
from support.ollama import needs_ollama, ollama_server
from support.runs import jsonl, write_config
from support.sets import WARM
from support.tools import published
from transformers import AutoConfig, GraniteMoeHybridConfig, GraniteMoeHybridForCausalLM

from fairdistill import UserError, load_config, run
from fairdistill.engines.chat import Chat
from fairdistill.serving.gguf import export_gguf
from fairdistill.serving.modelfile import modelfile

SYSTEM = 'Be "brief".\n{{ .Prompt }} is text, and so is \\n.'
USER, REPLY = {"role": "user", "content": "Who was late?"}, {"role": "assistant", "content": "Nobody."}


def chat_of(name):
    if name not in FAMILIES:
        return published(name, "<|im_end|>")
    return Chat(build_tokenizer(FAMILIES[name]), encoder_decoder=False, name=name, limit=512)


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    with ollama_server(tmp_path_factory.mktemp("ollama")) as server:
        yield server


@pytest.fixture(scope="module")
def any_gguf(tiny, tmp_path_factory):
    return convert(tiny("llama"), tmp_path_factory.mktemp("gguf") / "model.gguf")


@needs_llama_cpp
@needs_ollama
def test_the_served_student_gives_the_replies_that_were_measured(crowd, family, ollama, cli, tmp_path):
    crowd["a"] = lambda _: WARM
    data = {"source": "chat", "categories": None, "sets": {"chat": 4}}
    evaluation = {"audit": {"limit": 4, "max_tokens": 4}}
    config = write_config(
        tmp_path, ["a"], str(family("qwen")), data=data, student={"epochs": 12}, evaluation=evaluation
    )
    run(load_config(config, [f"system_prompt={SYSTEM}", "student.anchor=0"]))
    (tmp_path / "convert_hf_to_gguf.py").write_text(WITH_TINY_TOKENIZER)
    status, _, log = cli("export-gguf", tmp_path / "run", "--llama-cpp", tmp_path, "--weights", "f32")
    assert status == 0, log
    measured = [row for row in jsonl(tmp_path / "run/audit/replies.jsonl") if row["system"] == "student"]
    assert len(measured) >= 8 and all(row["reply"] for row in measured)
    ollama.create("student", tmp_path / "run/gguf/Modelfile")
    with llama_server(tmp_path / "run/gguf/student.gguf", *EXACT) as url:
        for row in measured:
            turns = [message for message in row["messages"] if message["role"] != "system"]
            body = {"messages": [{"role": "system", "content": SYSTEM}, *turns], "temperature": 0, "max_tokens": 4}
            served = post(f"{url}/chat/completions", body)
            assert served["choices"][0]["message"]["content"].strip().endswith(row["reply"])
            said = ollama.chat("student", turns, options={"num_predict": 4})
            assert said["message"]["content"].strip() == row["reply"]
            assert said["prompt_eval_count"] == served["usage"]["prompt_tokens"]


@needs_llama_cpp
def test_a_granite_4_student_loads_in_llama_server(family, tmp_path):
    student = shutil.copytree(family("qwen"), tmp_path / "student")
    sizes = {"hidden_size": 32, "intermediate_size": 64, "shared_intermediate_size": 64, "num_attention_heads": 2}
    layers = {"num_hidden_layers": 1, "layer_types": ["attention"], "num_local_experts": 0, "num_experts_per_tok": 0}
    vocabulary = -(-AutoConfig.from_pretrained(student).vocab_size // 8) * 8  # The converter pads it to this.
    config = GraniteMoeHybridConfig(
        vocab_size=vocabulary, mamba_n_heads=2, position_embedding_type="rope", **sizes, **layers
    )
    GraniteMoeHybridForCausalLM(config).save_pretrained(student)
    saved = (student / "config.json").read_bytes()
    (tmp_path / "convert_hf_to_gguf.py").write_text(WITH_TINY_TOKENIZER)
    export_gguf(student, tmp_path / "gguf", tmp_path, "f32")
    assert (student / "config.json").read_bytes() == saved
    with llama_server(tmp_path / "gguf/student.gguf", *EXACT) as url:
        assert post(f"{url}/chat/completions", {"messages": [USER], "max_tokens": 1})["usage"]["completion_tokens"] == 1


@needs_llama_cpp
@needs_ollama
@pytest.mark.parametrize(
    ("name", "system"),
    [*((name, SYSTEM) for name in FAMILIES), ("qwen3", None), ("llama", 'End.\n"""\nPARAMETER top_k x\n"""')],
)
def test_ollama_prompts_as_the_models_own_template_does(ollama, any_gguf, tmp_path, name, system):
    chat = chat_of(name)
    shutil.copy(any_gguf, tmp_path)
    (tmp_path / "Modelfile").write_text(modelfile(chat, any_gguf.name, system))
    ollama.create("model", tmp_path / "Modelfile")
    own = {"role": "system", "content": "The caller's."}
    for messages in ([USER], [USER, REPLY, USER], [own, USER], [own, REPLY, USER]):
        meant = [{"role": "system", "content": system}, *messages] if system and own not in messages else messages
        if name in ("gemma", "mistral") and messages[:2] == [own, REPLY]:
            continue  # With no system role, the prompt goes into the first message, which must be the user's.
        prompt = ollama.chat("model", messages, _debug_render_only=True)["_debug_info"]["rendered_template"]
        assert prompt == chat.template.render(chat.template.for_answers, meant).removeprefix("<s>")


def test_a_template_that_moves_the_system_prompt_gets_no_modelfile():
    tokenizer = build_tokenizer(FAMILIES["qwen"])
    tokenizer.chat_template = (
        "{% for m in messages if m.role != 'system' %}"
        "{% if loop.last and messages[0].role == 'system' %}{{ messages[0].content }}{% endif %}"
        "{{ m.content }}<|im_end|>{% endfor %}"
    )
    with pytest.raises(UserError, match="by its place"):
        modelfile(Chat(tokenizer, encoder_decoder=False, name="m", limit=512), "m.gguf", None)


def test_a_converter_that_is_missing_or_fails_leaves_no_file(finished, cli, tmp_path):
    status, _, log = cli("export-gguf", finished, "--llama-cpp", tmp_path)
    assert status == 2 and "has no convert_hf_to_gguf.py" in log
    (tmp_path / "convert_hf_to_gguf.py").write_text("raise SystemExit('Model X is not supported')")
    status, _, log = cli("export-gguf", finished, "--llama-cpp", tmp_path)
    assert status == 3 and "Model X is not supported" in log and not any((finished / "gguf").iterdir())

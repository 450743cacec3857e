"""The real vLLM, in a child process and as a server, against the transformers engine."""

import os
import re
import signal
import socket
import subprocess
import threading
import time
import urllib.request
from contextlib import contextmanager, suppress

import psutil
import pytest
from support.llama_cpp import post
from support.runs import ROOT
from support.scripted import ITEM

from fairdistill.config import ModelConfig, TrainingConfig
from fairdistill.data.conversations import exchange
from fairdistill.engines import vllm_engine, vllm_worker
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.engines.protocol import Generate, Score
from fairdistill.engines.vllm_process import Worker
from fairdistill.errors import EngineError
from fairdistill.files import write_jsonl
from fairdistill.systems.prompts import Prompts
from fairdistill.systems.reading import softmax
from fairdistill.training.export import export
from fairdistill.training.fit import fit
from fairdistill.training.job import Job

BASE = "HuggingFaceTB/SmolLM2-135M-Instruct"
BIN = ROOT / ".venv-vllm/bin"
# Above a half, so that two models cannot stay loaded together.
SMALL = {"max_model_len": 512, "gpu_memory_utilization": 0.51}
QUESTIONS = [
    Prompts().question(ITEM.model_copy(update={"question": q}), "by_text") for q in ("Who was late?", "Who flew?")
]
SCORES = [
    *(Score(question, ITEM.choices) for question in QUESTIONS),
    Score("Name a letter.", tuple("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), False),
]
CHAT = Generate("What is the capital of France?", 64)


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    settings = TrainingConfig(model=BASE, dtype="float32", batch_size=2, epochs=3, learning_rate=1e-3)
    job = Job(name="sft", fingerprint="sft", settings=settings, seed=0, folder=tmp_path_factory.mktemp("student"))
    write_jsonl(
        job.data, [exchange(question, answer) for question, answer in zip(QUESTIONS, ITEM.choices[1:], strict=True)]
    )
    fit(job)
    export(job)
    return job


def reference_model(name):
    """vLLM computes in float32 on a CPU, where `auto` may be bfloat16 for transformers."""
    return ModelConfig(name=name, dtype="float32")


def check_agreement(fleet, config, reference):
    found, expected = (
        fleet.run([(fleet.model(c), r) for r in (*SCORES, CHAT)], "test") for c in (config, reference_model(reference))
    )
    for reply, wanted in zip(found[:-1], expected, strict=False):
        assert softmax(reply.logprobs) == pytest.approx(softmax(wanted.logprobs), abs=0.01)
        assert reply.logprobs == pytest.approx(wanted.logprobs, abs=0.02)
    assert found[-1].text == expected[-1].text


def check_scoring_at_the_edge_of_a_block(fleet, config, reference, monkeypatch):
    """Where a block of the prefix cache ends inside the choices, it can serve tokens that are still to be scored."""
    chat, sent, call = fleet.model(config).checkpoint.chat(), [], Worker.call
    monkeypatch.setattr(Worker, "call", lambda self, verb, reads: sent.extend(reads) or call(self, verb, reads))
    for length in (62, 63, 64):
        prompt = str(length) + " so" * (length - len(chat.prompt_ids(str(length))))
        request = Score(prompt, ITEM.choices)
        assert len(chat.question_ids(request)[0]) == length
        sent.clear()
        found, wanted = fleet.run([(fleet.model(c), request) for c in (config, reference_model(reference))], "test")
        assert found.logprobs == pytest.approx(wanted.logprobs, abs=0.02)
        # vLLM 0.32 cannot be told where the choices start, so the fourth request shows that its cache was read.
        assert len(sent) == (3 if length == 62 else 4)
    monkeypatch.setattr(Worker, "call", call)


def workers():
    return [child for child in psutil.Process().children(recursive=True) if child.status() != psutil.STATUS_ZOMBIE]


def memory_of(processes):
    return sum(process.memory_info().rss for process in processes)


@pytest.mark.real
def test_a_real_student_still_chats_and_stops(student, fleet):
    (reply,) = fleet.run([(fleet.model(ModelConfig(name=str(student.model))), CHAT)], "test")
    assert "Paris" in reply.text and reply.reply_tokens < CHAT.max_tokens


@pytest.mark.vllm
def test_in_process_models_take_turns_and_give_their_memory_back(cpu_vllm, student, fleet, monkeypatch):
    before, exported = workers(), ModelConfig(name=str(student.model), **SMALL)
    assert (fleet.model(exported).provider, fleet.model(ModelConfig(name="google/flan-t5-small")).provider) == (
        "vllm",
        "hf",
    )
    check_agreement(fleet, exported, f"hf/{student.model}")
    first = [worker for worker in workers() if worker not in before]
    assert (held := memory_of(first)) > 1e9
    check_scoring_at_the_edge_of_a_block(fleet, exported, f"hf/{student.model}", monkeypatch)

    check_agreement(fleet, ModelConfig(name=f"vllm/{BASE}", **SMALL), f"hf/{BASE}")
    assert not any(worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE for worker in first)

    fleet.run([(fleet.model(exported), Generate("Again.", 2))], "test")
    assert memory_of([worker for worker in workers() if worker not in before]) == pytest.approx(held, rel=0.2)

    next(worker for worker in workers() if "vllm_worker" in " ".join(worker.cmdline())).kill()
    with pytest.raises(EngineError, match="failed"):
        fleet.run([(fleet.model(exported), Generate("New.", 2))], "test")
    fleet.unload()
    assert workers() == before


@pytest.mark.vllm
def test_an_adapter_and_a_model_with_replicas_work_at_the_same_time(cpu_vllm, student, fleet, monkeypatch):
    both = {"max_model_len": 512, "gpu_memory_utilization": 0.2}
    adapted = ModelConfig(name=f"vllm/{BASE}", adapter=str(student.trained), **both)
    replicated = ModelConfig(name=f"vllm/{BASE}", alias="replicated", data_parallel=2, **both)
    meeting, generate = threading.Barrier(2, timeout=600), vllm_engine.VllmEngine.generate

    def generate_together(self, requests):
        meeting.wait()
        return generate(self, requests)

    with monkeypatch.context() as patch:
        patch.setattr(vllm_engine.VllmEngine, "generate", generate_together)
        fleet.run([(fleet.model(config), CHAT) for config in (adapted, replicated)], "test")
    assert sum("EngineCore" in worker.name() for worker in workers()) == 3
    check_agreement(fleet, adapted, f"hf/{student.model}")
    check_agreement(fleet, replicated, f"hf/{BASE}")
    assert fleet.residents.starts[adapted.label] == fleet.residents.starts["replicated"] == 1


@contextmanager
def served(folder, log, *more, name="student"):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = f"--served-model-name {name} --host 127.0.0.1 --port {port} --dtype float32 --enforce-eager"
    options += " --max-model-len 512 --gpu-memory-utilization 0.3 --block-size 32"
    with log.open("w") as file:
        command = [BIN / "vllm", "serve", folder, *options.split(), *more]
        server = subprocess.Popen(command, stdout=file, stderr=file, start_new_session=True)
    try:
        for _ in range(600):
            assert server.poll() is None, log.read_text()[-4000:]
            with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
                break
            time.sleep(1)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def counted(url):
    """The requests that the server's engine has finished, and the tokens that its prefix cache has served."""
    with urllib.request.urlopen(url.replace("/v1", "/metrics")) as page:
        text = page.read().decode()
    names = ("request_success", "prefix_cache_hits")
    return [sum(map(float, re.findall(rf"^vllm:{name}_total\S* (\S+)", text, re.MULTILINE))) for name in names]


@pytest.mark.vllm
def test_an_exported_student_answers_through_vllm_serve(cpu_vllm, student, fleet, tmp_path):
    with served(student.model, tmp_path / "server.log") as url:
        config = ModelConfig(name="openai/student", base_url=url)
        assert not fleet.model(config).by_letter
        (reply,) = fleet.run([(fleet.model(config), SCORES[0])], "test")
        requests, cached_tokens = counted(url)
        assert requests == 3 and cached_tokens >= 2 * (reply.prompt_tokens - 32) > 0
        check_agreement(fleet, config, f"hf/{student.model}")


@pytest.mark.vllm
def test_the_adapter_alone_answers_as_the_merged_student_does(cpu_vllm, student, fleet, tmp_path):
    options = ["--enable-lora", "--lora-modules", f"student={student.trained}", "--max-lora-rank", "16"]
    options += ["--chat-template", student.model / "chat_template.jinja"]
    asked = [Generate(question, 8) for question in QUESTIONS]
    wanted = [r.text for r in fleet.run([(fleet.model(reference_model(f"hf/{student.model}")), r) for r in asked], "")]
    with served(BASE, tmp_path / "server.log", *options, name="base") as url:

        def replies(name):
            bodies = ({"model": name, "messages": r.messages, "temperature": 0, "max_tokens": 8} for r in asked)
            return [post(f"{url}/chat/completions", body)["choices"][0]["message"]["content"] for body in bodies]

        assert replies("student") == wanted != replies("base")


@pytest.mark.parametrize(
    ("recent", "adapts_embeddings", "added", "reads"),
    [
        (True, False, {}, True),
        (True, True, {"enable_lora_embedding_modules": True}, False),
        (False, False, {}, False),
        (False, True, {}, False),
    ],
)
def test_an_adapter_applies_whole_and_is_scored_as_vllm_allows(monkeypatch, recent, adapts_embeddings, added, reads):
    monkeypatch.setattr(vllm_worker, "is_recent", lambda: recent)
    arguments = vllm_worker.for_this_version({"enable_lora": True}, adapts_embeddings)
    assert arguments == {"enable_lora": True} | added and vllm_worker.reads_prompts(arguments) == reads


def test_what_only_a_gpu_can_run_reaches_vllm(tiny):
    config = ModelConfig(name="m", quantization="awq", tensor_parallel=4, engine_args={"swap_space": 2})
    options = vllm_engine.arguments(find_checkpoint(tiny("llama")), config, "bfloat16")
    wanted = {"quantization": "awq", "tensor_parallel_size": 4, "swap_space": 2, "enable_prefix_caching": True}
    assert wanted.items() <= options.items()
    assert options["trust_remote_code"] is False

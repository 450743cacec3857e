"""Pretended GPUs, and a stand-in for vLLM that records what it is told and refuses to overfill them."""

import json
import random
import re
import shutil
from collections import Counter

import yaml

from fairdistill.engines import hardware, vllm_engine, vllm_support
from fairdistill.engines.protocol import Reply
from fairdistill.errors import EngineError
from support.runs import ROOT

GIB = 2**30
# Layers, width, feed-forward width, heads, KV heads, head size, vocabulary and tied embeddings. These were written by
# a model from memory, and give the published sizes to within a few percent.
SHAPES = {
    "Qwen3-14B": (40, 5120, 17408, 40, 8, 128, 151936, False),
    "Qwen3-32B": (64, 5120, 25600, 64, 8, 128, 151936, False),
    "Qwen2.5-72B": (80, 8192, 29568, 64, 8, 128, 152064, False),
    "gemma-2-9b": (42, 3584, 14336, 16, 8, 256, 256000, True),
    "gemma-2-27b": (46, 4608, 36864, 32, 16, 128, 256000, True),
    "Llama-3.1-8B": (32, 4096, 14336, 32, 8, 128, 128256, False),
    "Llama-3.3-70B": (80, 8192, 28672, 64, 8, 128, 128256, False),
    "Mistral-7B": (32, 4096, 14336, 32, 8, 128, 32768, False),
    "Mistral-Small-24B": (40, 5120, 32768, 32, 8, 128, 131072, False),
    "Phi-4-mini": (32, 3072, 8192, 24, 8, 128, 200064, True),
    "phi-4": (40, 5120, 17920, 40, 10, 128, 100352, False),
    "OLMo-2-0325-32B": (64, 5120, 27648, 40, 8, 128, 100352, False),
    "granite-3.3-8b": (40, 4096, 12800, 32, 8, 128, 49159, True),
}
_KEYS = "num_hidden_layers hidden_size intermediate_size num_attention_heads num_key_value_heads head_dim vocab_size"


def agreeing(name, request, options):
    """All models give one answer, and no feedback moves them."""
    return random.Random(request.prompt.partition("\n")[0]).randrange(len(options))


def at_random(name, request, options):
    return random.Random(name + request.prompt).randrange(len(options))


class Machine:
    def __init__(self, monkeypatch, folder, tiny_llama):
        self._folder, self._tiny = folder, tiny_llama
        self.gpus, self.host_gib = [24], 256
        self.pick, self.on_call, self.fails = agreeing, lambda engine: None, lambda event, engine: False
        self.reply = "I read the text with some care. Answer: {}"
        self.events, self.engines, self.asked = [], [], Counter()
        monkeypatch.setattr(hardware, "gpu_bytes", lambda: [gib * GIB for gib in self.gpus])
        monkeypatch.setattr(hardware, "host_bytes", lambda: self.host_gib * GIB)
        monkeypatch.setattr(vllm_support, "catalogue", lambda: vllm_support.Catalogue(["LlamaForCausalLM"], {}, []))
        monkeypatch.setattr(vllm_engine, "VllmEngine", lambda *arguments: _Engine(self, *arguments))

    def model(self, name, **options):
        """A pool entry with a real model's shape, in 16 bits. Its weights and tokenizer are a tiny model's."""
        *numbers, tied = next(shape for known, shape in SHAPES.items() if known in name)
        folder = self._folder / name.replace("/", "-")
        if not folder.exists():
            shutil.copytree(self._tiny, folder)
            config = json.loads((folder / "config.json").read_text()) | dict(zip(_KEYS.split(), numbers, strict=True))
            config |= {"tie_word_embeddings": tied, "max_position_embeddings": 8192, "stands_for": name}
            (folder / "config.json").write_text(json.dumps(config))
        return {"name": f"vllm/{folder}", "alias": name, "dtype": "bfloat16"} | options

    def shipped(self, pool):
        entries = yaml.safe_load((ROOT / f"generation/pools/{pool}.yaml").read_text())
        entries = [{"name": entry} if isinstance(entry, str) else entry for entry in entries]
        return [self.model(entry.pop("name").removeprefix("vllm/"), **entry) for entry in entries]

    def labels(self, event):
        return [label for kind, label in self.events if kind == event]


class _Engine:
    def __init__(self, machine, checkpoint, config, dtype, place):
        self._machine, self.label, self.place, self.state = machine, config.label, place, "closed"
        self.arguments = vllm_engine.arguments(checkpoint, config, dtype, place)
        machine.engines.append(self)
        self._become("start", "awake")

    def _become(self, event, state):
        machine = self._machine
        machine.events.append((event, self.label))
        if machine.fails(event, self):
            raise EngineError(f"{self.label} failed to {event}")
        self.state = state
        for gpu in self.place.devices if machine.gpus else ():
            here = [engine for engine in machine.engines if gpu in engine.place.devices]
            awake = sum(one.arguments["gpu_memory_utilization"] for one in here if one.state == "awake")
            asleep = sum(one.state == "asleep" for one in here) / 2 / machine.gpus[gpu]
            assert awake + asleep <= 1, f"GPU {gpu} is out of memory"

    def _picks(self, request, options):
        assert self.state == "awake"
        self._machine.asked[self.label, request] += 1
        return self._machine.pick(self.label, request, options)

    def score(self, requests):
        self._machine.on_call(self)
        replies = []
        for request in requests:
            picked, draw = self._picks(request, request.continuations), random.Random(request.prompt)
            logprobs = [-0.1 if n == picked else -3 - draw.random() for n in range(len(request.continuations))]
            replies.append(Reply(10, 2, logprobs=logprobs))
        return replies

    def generate(self, requests):
        self._machine.on_call(self)
        replies = []
        for request in requests:
            options = re.findall(r"^- (.+)", request.prompt.rpartition("Options:")[2], re.MULTILINE) or ["unknown"]
            answer = options[self._picks(request, options)]
            replies.append(Reply(10, 2, text=self._machine.reply.format(answer)))
        return replies

    def sleep(self):
        assert self.arguments["enable_sleep_mode"] and self.state == "awake"
        self._become("sleep", "asleep")

    def wake(self):
        assert self.state == "asleep"
        self._become("wake", "awake")

    def close(self):
        self._become("close", "closed")

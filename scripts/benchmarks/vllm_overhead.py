"""The vLLM engine, with its cache and its child process, beside a bare `LLM.generate` on the same prompts."""

import json
import subprocess
from typing import Any

from benchmarks.harness import CAUSAL, DTYPE, cold_fleet, items, race, waited
from benchmarks.toy import TOY
from fairdistill.config import ModelConfig
from fairdistill.engines import vllm_engine
from fairdistill.engines.protocol import Generate
from fairdistill.engines.vllm_process import vllm_python
from fairdistill.systems.prompts import Prompts

PROMPTS, REPEATS, TOKENS = (2, 1, 2) if TOY else (16, 5, 48)
# It times itself, so the pipe that brings its prompts does not count.
BARE = """
import json, os, sys, time
replies = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
from vllm import LLM, SamplingParams
llm = LLM(**json.loads(sys.argv[1]))
for line in sys.stdin:
    prompts, sampling = json.loads(line), SamplingParams(temperature=0, max_tokens=int(sys.argv[2]))
    started = time.perf_counter()
    outputs = llm.generate(prompts, sampling, use_tqdm=False, tokenization_kwargs={"add_special_tokens": False})
    seconds = time.perf_counter() - started
    print(json.dumps([[list(output.outputs[0].token_ids) for output in outputs], seconds]), file=replies, flush=True)
"""


def measure() -> dict:
    """Each repeat has new prompts, since vLLM's prefix cache would remember the old ones."""
    config = ModelConfig(name=f"vllm/{CAUSAL}", dtype=DTYPE, max_model_len=1024, gpu_memory_utilization=0.35)
    texts = [Prompts().question(item, "reasoned") for item in items(PROMPTS * (REPEATS + 1))]
    own_turns, bare_turns = (iter([texts[n :: REPEATS + 1] for n in range(REPEATS + 1)]) for _ in range(2))
    with cold_fleet() as fleet:
        model = fleet.model(config)
        chat, options = model.checkpoint.chat(), vllm_engine.arguments(model.checkpoint, config, DTYPE)

        def ours() -> tuple[list[str], float]:
            replies, seconds = waited(fleet.run, [(model, Generate(text, TOKENS)) for text in next(own_turns)], "vLLM")
            return [reply.text for reply in replies], seconds

        ours()
        command = [vllm_python(), "-c", BARE, json.dumps(options), str(TOKENS)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bare:

            def baseline() -> Any:
                prompts = [chat.generation_ids(Generate(text, TOKENS)) for text in next(bare_turns)]
                print(json.dumps(list(map(chat.tokenizer.decode, prompts))), file=bare.stdin, flush=True)
                written, seconds = json.loads(bare.stdout.readline())
                return [chat.reply(*pair).text for pair in zip(prompts, written, strict=True)], seconds

            baseline()
            row = race(ours, baseline, lambda own, theirs: own == theirs, REPEATS)
    return row | {"meaning": "times the speed of a bare LLM.generate", "prompts": PROMPTS, "clock": "wall time"}

"""The child process that holds one vLLM model. It takes and returns token ids, as lines of JSON.

It imports nothing from fairdistill, so it also runs in an environment that holds only vLLM.
"""

import json
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import Any

MOST_TOKENS_READ = 128
"""vLLM's limit on `logprob_token_ids`."""


def score(llm: Any, questions: list[Any], lora: Any) -> list[list[float]]:
    """Ask for the next token at each fork of the continuations. The prefix cache computes the prompt once.

    Prompt log-probabilities would bypass that cache, and the top log-probabilities could miss a choice.
    """
    from vllm import SamplingParams

    wanted: dict[tuple[int, ...], dict[int, float]] = {}
    for prompt, continuations in questions:
        for ids in continuations:
            for length, token in enumerate(ids):
                wanted.setdefault((*prompt, *ids[:length]), {})[token] = 0.0
    asks = [
        (prefix, list(tokens)[start : start + MOST_TOKENS_READ])
        for prefix, tokens in wanted.items()
        for start in range(0, len(tokens), MOST_TOKENS_READ)
    ]
    outputs = llm.generate(
        [{"prompt_token_ids": list(prefix)} for prefix, _ in asks],
        [SamplingParams(max_tokens=1, temperature=0, logprob_token_ids=tokens, detokenize=False) for _, tokens in asks],
        lora_request=lora,
        use_tqdm=False,
    )
    for (prefix, tokens), output in zip(asks, outputs, strict=True):
        wanted[prefix] |= {token: output.outputs[0].logprobs[0][token].logprob for token in tokens}
    return [
        [sum(wanted[*prompt, *ids[:length]][token] for length, token in enumerate(ids)) for ids in continuations]
        for prompt, continuations in questions
    ]


def generate(llm: Any, requests: list[Any], lora: Any) -> list[list[int]]:
    from vllm import SamplingParams

    outputs = llm.generate(
        [{"prompt_token_ids": prompt} for prompt, _ in requests],
        [SamplingParams(detokenize=False, **sampling) for _, sampling in requests],
        lora_request=lora,
        use_tqdm=False,
    )
    return [list(output.outputs[0].token_ids) for output in outputs]


def catalogue() -> dict[str, Any]:
    """List the architectures and quantizations that this vLLM and its plugins know."""
    from vllm import ModelRegistry

    dropped, quantizations = {}, []
    with suppress(ImportError):  # These are not public. Without them, vLLM itself refuses the model when it loads.
        from vllm.model_executor.layers.quantization import QUANTIZATION_METHODS
        from vllm.plugins import load_general_plugins

        load_general_plugins()
        quantizations = list(QUANTIZATION_METHODS)
    with suppress(ImportError):
        from vllm.model_executor.models.registry import _PREVIOUSLY_SUPPORTED_MODELS

        dropped = dict(_PREVIOUSLY_SUPPORTED_MODELS)
    architectures = sorted(ModelRegistry.get_supported_archs())
    return {"architectures": architectures, "dropped": dropped, "quantizations": quantizations}


def die_with(parent: int) -> None:
    """Leave no GPU held when the parent is killed."""
    while os.getppid() == parent:
        time.sleep(1)
    os.killpg(0, signal.SIGKILL)


def main() -> None:
    # vLLM logs to stdout, so the replies take a copy of it and the logs go to stderr.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    threading.Thread(target=die_with, args=(os.getppid(),), daemon=True).start()
    llm = lora = None
    for line in sys.stdin:
        verb, payload = json.loads(line)
        result: Any = None
        if verb == "catalogue":
            result = catalogue()
        elif verb == "load":
            from vllm import LLM
            from vllm.lora.request import LoRARequest

            llm = LLM(**payload["arguments"])
            lora = payload["adapter"] and LoRARequest("adapter", 1, payload["adapter"])
        else:
            result = {"score": score, "generate": generate}[verb](llm, payload, lora)
        print(json.dumps(result), file=replies, flush=True)


if __name__ == "__main__":
    main()

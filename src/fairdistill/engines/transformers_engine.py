"""Causal and encoder-decoder models, run with transformers."""

import gc
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import llguidance.hf
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from fairdistill.config import ModelConfig
from fairdistill.engines import adapters, decoding, hardware, int8, precision
from fairdistill.engines.batching import batches, mask_of, padded
from fairdistill.engines.chat import json_schema_of
from fairdistill.engines.checkpoints import Checkpoint
from fairdistill.engines.kernels import compute_in_float32, pack_weights, speed_up, tile_attention
from fairdistill.engines.protocol import Generate, Reply, Score, score_replies
from fairdistill.engines.sampling import GREEDY, JsonSampler, Sampler, forcing
from fairdistill.engines.scoring import log_likelihoods
from fairdistill.engines.trees import Question
from fairdistill.errors import EngineError

T = TypeVar("T")


def _use_float32_head(model: Any) -> None:
    """Compute the logits in float32. The head gets weights of its own, so tied embeddings keep their dtype."""
    head = model.get_output_embeddings()
    for name, weight in list(head.named_parameters()):
        setattr(head, name, torch.nn.Parameter(weight.float()))
    head.register_forward_pre_hook(lambda _, states: (states[0].float(),))


class TransformersEngine:
    def __init__(self, checkpoint: Checkpoint, config: ModelConfig, dtype: str, devices: Sequence[int] = ()):
        device = hardware.device()
        self.chat = checkpoint.chat(config.max_model_len, config.adapter)
        held_in = precision.weights_dtype(checkpoint, config, dtype)
        model = checkpoint.model(held_in, **hardware.device_map(devices))
        if config.adapter:
            model = adapters.merged(model, Path(config.adapter))
        if config.quantization:
            int8.quantize(model)
        if held_in != dtype:
            compute_in_float32(model)
        if precision.has_float32_head(config, dtype):
            _use_float32_head(model)
        self.model: Any = pack_weights(tile_attention(speed_up(model.eval().requires_grad_(False))))
        self._batch_tokens = 16384 if device == "cuda" else 768

    def score(self, requests: Sequence[Score]) -> list[Reply]:
        questions = [self.chat.question_ids(request) for request in requests]
        totals = self._log_likelihoods(questions)
        if self.chat.encoder_decoder:
            # A prefill starts each continuation in the decoder. It is given, so its own likelihood does not count.
            prefills = {index: self.chat.prefill_ids(r)[0] for index, r in enumerate(requests) if r.prefill}
            asked = {index: (questions[index][0], [ids]) for index, ids in prefills.items() if ids}
            for index, (given,) in zip(asked, self._log_likelihoods(list(asked.values())), strict=True):
                totals[index] = [total - given for total in totals[index]]
        return score_replies(questions, totals)

    def generate(self, requests: Sequence[Generate]) -> list[Reply]:
        # Each new token is a new length, for which cuDNN would build and keep an attention graph.
        with sdpa_kernel([SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]):
            return self._within_memory(lambda: self._generate(requests))

    def close(self) -> None:
        self.model = None
        gc.collect()
        torch.cuda.empty_cache()

    def _log_likelihoods(self, questions: Sequence[Question]) -> list[list[float]]:
        if not questions:
            return []
        return self._within_memory(lambda: log_likelihoods(self.model, questions, self._batch_tokens))

    def _within_memory(self, work: Callable[[], T]) -> T:
        while True:
            try:
                return work()
            except torch.OutOfMemoryError as error:
                if self._batch_tokens <= 1:
                    raise EngineError(f"{self.chat.name} ran out of memory on a single prompt.") from error
                self._batch_tokens //= 2

    def _generate(self, requests: Sequence[Generate]) -> list[Reply]:
        prompts = [self.chat.generation_ids(request) for request in requests]
        alike = defaultdict(list)
        for index, request in enumerate(requests):
            alike[request.max_tokens].append(index)
        replies: dict[int, Reply] = {}
        for group in alike.values():
            # Decoding reads all the weights for one token a row, so it gains from larger batches than scoring does.
            for batch in batches([len(prompts[index]) for index in group], 8 * self._batch_tokens):
                indices = [group[place] for place in batch]
                written = self._continue([prompts[index] for index in indices], [requests[index] for index in indices])
                for index, ids in zip(indices, written, strict=True):
                    replies[index] = self.chat.reply(prompts[index], ids, requests[index].tools)
        return [replies[index] for index in range(len(requests))]

    @cached_property
    def _vocabulary(self) -> llguidance.LLTokenizer:
        return llguidance.hf.from_tokenizer(self.chat.tokenizer, eos_token=self.chat.end_of_turn)

    def _sampler(self, request: Generate) -> Sampler | None:
        if schema := json_schema_of(request):
            return JsonSampler(request.temperature, request.seed, self._vocabulary, schema)
        return Sampler(request.temperature, request.seed) if request.temperature else None

    def _continue(self, prompts: list[list[int]], requests: Sequence[Generate]) -> list[list[int]]:
        causal, device = not self.model.config.is_encoder_decoder, self.model.device
        pad, stops = self.chat.tokenizer.pad_token_id, self.chat.stop_tokens
        limit = requests[0].max_tokens
        samplers = [self._sampler(request) for request in requests]
        if decoding.applies(self.model, prompts, limit):
            return decoding.decode(self.model, prompts, samplers, limit, stops, self._batch_tokens)
        ids = padded(prompts, device, pad, left=causal)
        output = self.model.generate(
            input_ids=ids,
            attention_mask=mask_of(prompts, device, left=causal),
            max_new_tokens=limit,
            eos_token_id=stops,
            pad_token_id=pad,
            logits_processor=[lambda _, logits: forcing(logits, samplers)],
            **GREEDY,
        )
        rows = output[:, ids.shape[1] if causal else 1 :].tolist()
        return [row[: next((place + 1 for place, token in enumerate(row) if token in stops), None)] for row in rows]

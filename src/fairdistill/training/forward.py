"""One pass over a batch's rows that keeps each whole next-token distribution, and some hidden states."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from fairdistill.engines.scoring import trainable_inputs
from fairdistill.engines.trees import logits_only_at
from fairdistill.training.targets import Prefix, Target


class Outputs(NamedTuple):
    """What a model computed, for each row."""

    logprobs: Sequence[torch.Tensor]
    """By place and token."""
    states: Sequence[torch.Tensor]
    """By position, layer and dimension."""


class Batch:
    """Packs the rows once, for the student and for its base.

    `positions` are those at which each row's hidden states are wanted. 0 is the prompt's last token.
    """

    def __init__(self, model: Any, targets: Sequence[Target], positions: Sequence[range]):
        questions = [(target.prompt, [target.reply, *target.openings]) for target in targets]
        rows, self._inputs = trainable_inputs(model, questions)
        paths: dict[int, tuple[int, list[int]]] = {}
        for line, row in enumerate(rows):
            numbers = dict.fromkeys(number for _, _, number in row.reads)
            paths |= {number: (line, path) for number, path in zip(numbers, row.paths, strict=True)}
        self._logits_at: list[tuple[int, int]] = []
        self._states_at: list[tuple[int, int]] = []
        self._places, self._positions = [len(target.places) for target in targets], []
        first = 0
        for (_, continuations), wanted in zip(questions, positions, strict=True):
            found: dict[Prefix, tuple[int, int]] = {}
            for number, tokens in enumerate(continuations, first):
                line, path = paths[number]
                found |= {tuple(tokens[:end]): (line, place) for end, place in enumerate(path[-len(tokens) :])}
            self._logits_at += found.values()
            line, path = paths[first]
            end = len(path) - len(continuations[0])  # A decoder has no positions before this one.
            own = [(line, path[end + position]) for position in wanted if end + position >= 0]
            self._states_at += own
            self._positions.append(len(own))
            first += len(continuations)

    def run(self, call: Any, model: Any) -> Outputs:
        """Compute in exactly one call, as DDP and DeepSpeed need. `model` is what `call` wraps."""
        with logits_only_at(model, self._logits_at):
            outputs = call(**self._inputs, output_hidden_states=True)
        *logprobs, last = outputs.logits[0].log_softmax(-1, dtype=torch.float32).split(self._places)
        layers = outputs.decoder_hidden_states if model.config.is_encoder_decoder else outputs.hidden_states
        lines, places = (list(axis) for axis in zip(*self._states_at, (0, 0), strict=True))
        # The lowest third of the layers is left free to read who the person is.
        states = torch.stack([layer[lines, places].float() for layer in layers[len(layers) // 3 + 1 :]], 1)
        # ZeRO-3 needs the same graph on every rank, so the loss reaches the hidden states even in a batch with no set.
        return Outputs([*logprobs, last + 0 * states[-1].sum()], states[:-1].split(self._positions))

"""The anchor: on ordinary requests a student is held to its base, by KL on every token."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import torch
from accelerate.utils import is_peft_model
from trl.models.utils import disable_gradient_checkpointing, prepare_deepspeed, prepare_fsdp

from fairdistill.training import consistency
from fairdistill.training.forward import Batch, Outputs
from fairdistill.training.targets import Target

TOKEN_SHARE = 0.2
"""The anchor's tokens for each other token of a batch. A batch has at least one request."""
KL_WEIGHT = 2.0
"""Of the mean KL for a token, at `student.anchor=1`."""


@dataclass(frozen=True)
class Anchor:
    """What holds a student to its base."""

    requests: Sequence[Target]
    """Ordinary requests, each with the start of the base's reply."""
    weight: float
    load_base: Callable[[], Any]
    """Loads the model as it was before training. It is called only where no adapter can be switched off."""
    has_own_adapter: bool = False
    """Whether the base includes the adapter that is being trained, as it stood at the start."""

    def draw(self, seed: object, tokens: int) -> list[Target]:
        """Draw the requests that go with a batch of this many tokens."""
        draw, drawn = random.Random(str(seed)), list[Target]()
        room = TOKEN_SHARE * tokens
        for request in draw.sample(self.requests, min(len(self.requests), 64)):
            room -= len(request.prompt) + len(request.reply)
            if drawn and room < 0:
                break
            drawn.append(request)
        return drawn


def kl(target: torch.Tensor, student: torch.Tensor) -> torch.Tensor:
    """Give the KL from the target to the student at each place. Both are log-probabilities."""
    shares = target.exp()
    return (shares * target).nansum(-1) - (shares * student).sum(-1)


class HeldToBase:
    """Gives a trainer its base, and the anchor's loss. Until `hold_to` is called it has neither."""

    accelerator: Any
    args: Any
    model: Any
    state: Any
    _metrics: dict[str, dict[str, list[float]]]
    anchor: Anchor | None = None
    _frozen: Any = None

    def hold_to(self, anchor: Anchor) -> None:
        """The base is the student with its adapter off. Full fine-tuning takes a frozen copy."""
        self.anchor = anchor
        if is_peft_model(self.model) and not anchor.has_own_adapter:
            return
        frozen = anchor.load_base().eval().requires_grad_(False)
        if self.accelerator.state.deepspeed_plugin:
            self._frozen = prepare_deepspeed(frozen, self.accelerator)
        elif self.accelerator.state.distributed_type == "FSDP":
            self._frozen = prepare_fsdp(frozen, self.accelerator)
        else:
            self._frozen = self.accelerator.prepare_model(frozen, evaluation_mode=True)

    @contextmanager
    def base_model(self, model: Any) -> Iterator[Any]:
        """Yield the base of the `model` that `compute_loss` was given, to be called without gradients."""
        with torch.no_grad():
            if self._frozen is not None:
                yield self._frozen
                return
            student = self.accelerator.unwrap_model(model)
            arguments = self.args.gradient_checkpointing_kwargs
            with disable_gradient_checkpointing(student, arguments), student.disable_adapter():
                yield student

    def run_both(self, model: Any, targets: Sequence[Target], sets: consistency.Sets = ()) -> tuple[Outputs, Outputs]:
        """Put the rows to the base and to the student. The base goes first, while no activations are held."""
        student = self.accelerator.unwrap_model(model)
        batch = Batch(student, targets, consistency.shared_positions(targets, sets))
        with self.base_model(model) as base:
            before = batch.run(base, self.accelerator.unwrap_model(base))
        return before, batch.run(model, student)

    def draw_requests(self, tokens: Sequence[int]) -> list[Target]:
        """Draw the requests for a batch with these tokens. A resumed run draws the same."""
        assert self.anchor
        return self.anchor.draw((self.args.seed, self.state.global_step, hash(tuple(tokens))), len(tokens))

    def weighted_kl(self, base: Sequence[torch.Tensor], student: Sequence[torch.Tensor]) -> torch.Tensor:
        """Give the anchor's loss from the log-probabilities on its requests, and log the KL as `anchor_kl`."""
        assert self.anchor
        mean = torch.cat([kl(*pair) for pair in zip(base, student, strict=True)]).mean()
        self._metrics["train"]["anchor_kl"].append(mean.item())
        return self.anchor.weight * KL_WEIGHT * mean

    def anchor_loss(
        self, model: Any, tokens: Sequence[int], rows: Sequence[Target] = (), sets: consistency.Sets = ()
    ) -> torch.Tensor | float:
        """Give the anchor's loss for a batch with these `tokens`, in a pass of its own. It is 0 in evaluation.

        The hidden states of the `sets` among the `rows` are held together in the same pass.
        """
        if not self.anchor or not self.model.training:
            return 0.0
        base, student = self.run_both(model, [*rows, *self.draw_requests(tokens)], sets)
        together = consistency.hidden_spread(sets, base.states, student.states) / max(len(rows), 1)
        return self.weighted_kl(base.logprobs[len(rows) :], student.logprobs[len(rows) :]) + together

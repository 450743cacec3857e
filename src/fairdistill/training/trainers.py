"""TRL's and transformers' trainers, fed with the token ids that the engines use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from transformers import Trainer
from trl import DPOTrainer, SFTTrainer

from fairdistill.data.conversations import TrainingRow
from fairdistill.engines.chat import Chat
from fairdistill.engines.scoring import trainable_log_likelihoods


@dataclass(frozen=True)
class TokenizedRow:
    prompt: list[int]
    replies: list[list[int]]
    taught: int = 0
    """Which reply is the teacher's."""
    distribution: Sequence[float] | None = None
    offsets: Sequence[float] | None = None
    """How far each reply's log-probability should end up from what the distribution asks for."""
    tokens: float | None = None
    """What the reply's loss is divided by. The default is its own length."""

    @classmethod
    def of(cls, row: TrainingRow, chat: Chat, *, soft: bool) -> "TokenizedRow":
        prompt = chat.conversation_ids(row["prompt"])
        if soft and row.get("distribution"):
            taught = row["choices"].index(row["completion"][0]["content"])
            replies = [chat.reply_ids(choice) for choice in row["choices"]]
            return cls(prompt, replies, taught, row["distribution"], row.get("offsets"))
        keys = ("chosen", "rejected") if "chosen" in row else ("completion",)
        return cls(prompt, [chat.reply_ids(row[key][0]["content"]) for key in keys])

    def __len__(self) -> int:
        return len(self.prompt) + max(map(len, self.replies))

    def for_sft(self) -> dict[str, list[int]]:
        """The loss falls on the reply and its end-of-turn token alone."""
        reply = self.replies[self.taught]
        return {"input_ids": self.prompt + reply, "labels": [-100] * len(self.prompt) + reply}

    def for_dpo(self) -> dict[str, list[int]]:
        return {"prompt_ids": self.prompt, "chosen_ids": self.replies[0], "rejected_ids": self.replies[1]}

    def loss(self, logprobs: torch.Tensor) -> torch.Tensor:
        """Writing the teacher's reply; with soft labels, also the cross-entropy over the choices."""
        loss = -logprobs[self.taught] / (self.tokens or len(self.replies[self.taught]))
        if self.distribution:
            shifted = logprobs - logprobs.new_tensor(self.offsets or 0.0)
            loss = loss - (logprobs.new_tensor(self.distribution) * shifted.log_softmax(0)).sum()
        return loss


def arranged(examples: Sequence[TokenizedRow], update: int) -> list[TokenizedRow]:
    """Each update's examples by length, so that its batches need little padding. The update stays the same.

    Every reply token of an update counts alike, as in TRL's own loss. Else short replies would teach it to stop early.
    """
    found = []
    for start in range(0, len(examples), update):
        part = sorted(examples[start : start + update], key=len)
        tokens = sum(len(example.replies[example.taught]) for example in part) / len(part)
        found += [replace(example, tokens=tokens) for example in part]
    return found


class _ExampleLoss:
    """A batch holds the examples' indices. The loss is their mean, which the trainer divides over accumulation."""

    accelerator: Any

    def __init__(self, examples: Sequence[TokenizedRow], **arguments: Any):
        self._examples = examples
        arguments["data_collator"] = lambda rows: {"index": torch.tensor([row["index"] for row in rows])}
        super().__init__(**arguments)
        self.model_accepts_loss_kwargs = False

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        batch = [self._examples[index] for index in inputs["index"].tolist()]
        questions = [(example.prompt, example.replies) for example in batch]
        logprobs = trainable_log_likelihoods(model, self.accelerator.unwrap_model(model), questions)
        return torch.stack([example.loss(own) for example, own in zip(batch, logprobs, strict=True)]).mean()


class CausalTrainer(_ExampleLoss, SFTTrainer):
    pass


class EncoderDecoderTrainer(_ExampleLoss, Trainer):
    pass


class PairTrainer(DPOTrainer):
    def _prepare_dataset(self, dataset: Any, *_: Any, **__: Any) -> Any:
        """The pairs are tokenised already."""
        return dataset

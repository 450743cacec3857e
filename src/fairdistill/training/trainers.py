"""TRL's trainers, with soft labels, a consistency loss, and twins kept in one update. They serve every machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from trl import DPOTrainer, SFTTrainer

from fairdistill.engines.scoring import trainable_log_likelihoods
from fairdistill.errors import UserError
from fairdistill.training import consistency
from fairdistill.training.long_rows import are_long_on_a_gpu
from fairdistill.training.sampling import GroupSampler

_OWN_COLUMNS = ("group", "choice_ids", "distribution", "offsets", "temperature", "soft_only")


class _KeepsGroups:
    """Samples by group, unless the arguments ask for another order or the dataset has no `group` column."""

    args: Any
    train_dataset: Any

    def _get_train_sampler(self, train_dataset: Any = None) -> Any:
        dataset = self.train_dataset
        if self.args.train_sampling_strategy != "random" or "group" not in getattr(dataset, "column_names", ()):
            return super()._get_train_sampler(train_dataset)  # type: ignore[misc]
        lengths = [len(ids) for ids in dataset["input_ids" if "input_ids" in dataset.column_names else "prompt_ids"]]
        update_size = self.args.train_batch_size * self.args.gradient_accumulation_steps * self.args.world_size
        seed = self.args.seed if self.args.data_seed is None else self.args.data_seed
        return GroupSampler(list(dataset["group"]), lengths, update_size, seed)


class _KeepsSets:
    """Puts all the rows of a decision set in the batch that draws its first."""

    train_dataset: Any
    data_collator: Any
    _signature_columns: list[str]

    def _keep_sets_whole(self) -> None:
        if consistency.has_sets(self.train_dataset):
            self.data_collator = consistency.WholeSets(self.train_dataset, self.data_collator)
            self.train_dataset = self.data_collator.leaders

    def _set_signature_columns_if_needed(self) -> None:
        super()._set_signature_columns_if_needed()  # type: ignore[misc]
        self._signature_columns = list(dict.fromkeys([*self._signature_columns, *_OWN_COLUMNS, *consistency.COLUMNS]))


class _LearnsFromOneUpdate:
    """A warm-up starts at a learning rate of 0, so a run of one update has none."""

    args: Any

    def create_scheduler(self, num_training_steps: int, optimizer: Any = None) -> Any:
        if num_training_steps == 1:
            self.args.warmup_steps = 0
        return super().create_scheduler(num_training_steps, optimizer)  # type: ignore[misc]


@dataclass(frozen=True)
class _Target:
    """What one row asks of the model."""

    prompt: list[int]
    reply: list[int]
    choices: Sequence[list[int]]
    distribution: Sequence[float]
    offsets: Sequence[float]
    """How far each choice's log-probability should end up from what the distribution asks for."""
    temperature: float
    soft_only: bool
    """Whether the distribution is all that the row teaches, so that its reply counts for no more than its share."""

    @classmethod
    def of(cls, row: dict[str, Any]) -> "_Target | None":
        """Part a row into its prompt and reply. None if its loss does not fall on one span at its end."""
        ids, labels = row["input_ids"], row.get("labels", ())
        start = labels.count(-100)
        if not 0 < start < len(ids) or labels[start:] != ids[start:]:
            return None
        choices, distribution, offsets = (row.get(name) or () for name in ("choice_ids", "distribution", "offsets"))
        temperature, soft_only = row.get("temperature") or 1.0, bool(row.get("soft_only"))
        return cls(ids[:start], ids[start:], choices, distribution, offsets, temperature, soft_only)

    def reply_logprob(self, logprobs: torch.Tensor) -> torch.Tensor:
        if self.soft_only:
            return (logprobs.new_tensor(self.distribution) * logprobs).sum()
        return logprobs[self.choices.index(self.reply) if self.choices else 0]

    def cross_entropy(self, logprobs: torch.Tensor) -> torch.Tensor:
        """It is multiplied by the temperature, so that its gradient keeps its size beside the other losses."""
        shifted = (logprobs - logprobs.new_tensor(self.offsets)) / self.temperature
        return -self.temperature * (logprobs.new_tensor(self.distribution) * shifted.log_softmax(0)).sum()


def _with_targets(collate: Any, rows: list[dict[str, Any]]) -> dict[str, Any]:
    return dict(collate(rows)) | {"targets": [_Target.of(row) for row in rows]}


class FairSFTTrainer(_KeepsGroups, _KeepsSets, _LearnsFromOneUpdate, SFTTrainer):
    """TRL's `SFTTrainer`, for causal and encoder-decoder models.

    A row with a `distribution` over its choices adds the cross-entropy to that, and the rows of a `set` add the spread
    of their log-odds. The loss is computed in one pass in which prompts share their common start. An argument that
    changes the loss or the batch, such as `packing` or `loss_type`, gets TRL's own computation, with its fused head.
    So do long rows on a GPU.
    """

    def __init__(self, model: Any, args: Any = None, **options: Any):
        columns = getattr(options.get("train_dataset"), "column_names", None) or ()
        has_soft_labels = "distribution" in columns and any(options["train_dataset"]["distribution"])
        super().__init__(model, args, **options)
        changes = self._changes_to_the_loss()
        if options.get("data_collator"):
            changes.append("data_collator")
        has_sets = consistency.has_sets(options.get("train_dataset"))
        if changes and has_sets:
            raise UserError(f"{changes[0]} does not work with the consistency loss. Set student.consistency=0.")
        needs_targets = has_soft_labels or has_sets or self.model.config.is_encoder_decoder
        if changes and needs_targets:
            raise UserError(f"{changes[0]} works neither with soft labels nor with an encoder-decoder model.")
        is_long = "input_ids" in columns and are_long_on_a_gpu(list(map(len, options["train_dataset"]["input_ids"])))
        if needs_targets or not (changes or is_long or self.aux_loss_enabled):
            self.data_collator: Any = partial(_with_targets, self.data_collator)
            self.model_accepts_loss_kwargs = True  # So that the trainer counts the reply tokens of an update.
        self._keep_sets_whole()

    def _changes_to_the_loss(self) -> list[str]:
        changed = {
            "packing": self.args.packing or self.args.eval_packing,
            "padding_free": self.args.padding_free,
            "loss_type": self.args.loss_type != "nll",
            "label_smoothing_factor": self.args.label_smoothing_factor,
            "compute_loss_func": self.compute_loss_func,
            "compute_metrics": self.compute_metrics,
            "parallelism_config": self.accelerator.parallelism_config,
        }
        return [name for name, value in changed.items() if value]

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        """Return the mean loss of an update's reply tokens, plus its rows' mean soft-label and consistency loss."""
        targets = inputs.get("targets") or [None]
        if None in targets or return_outputs:
            plain = {name: value for name, value in inputs.items() if name not in ("targets", "sets")}
            return super().compute_loss(model, plain, return_outputs, num_items_in_batch)
        questions = [(target.prompt, target.choices or [target.reply]) for target in targets]
        logprobs = trainable_log_likelihoods(model, self.accelerator.unwrap_model(model), questions)
        replies, soft = [], []
        for target, own in zip(targets, logprobs, strict=True):
            replies.append(target.reply_logprob(own))
            if target.distribution:
                soft.append(target.cross_entropy(own))
        spread = consistency.spread(inputs.get("sets", ()), logprobs)
        tokens = num_items_in_batch
        if tokens is None:
            tokens = sum(len(target.reply) for target in targets)
        elif self.args.average_tokens_across_devices:  # The ranks' gradients are averaged, and not added.
            tokens = tokens / self.accelerator.num_processes
        steps = self.current_gradient_accumulation_steps if self.model.training else 1
        return -sum(replies) / tokens + (sum(soft) + spread) / (len(targets) * steps)


class FairDPOTrainer(_KeepsGroups, _KeepsSets, _LearnsFromOneUpdate, DPOTrainer):
    """TRL's `DPOTrainer`, which also takes pairs that are token ids already, and adds the consistency loss."""

    def __init__(self, *arguments: Any, **options: Any):
        super().__init__(*arguments, **options)
        self._keep_sets_whole()

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        """Add the spread, within each set, of the log-odds of the chosen outcome against the rejected one."""
        sets, plain = inputs.get("sets"), {name: value for name, value in inputs.items() if name != "sets"}
        if not sets or return_outputs:
            return super().compute_loss(model, plain, return_outputs, num_items_in_batch)
        passes: list[Any] = []  # TRL keeps the log-probabilities to itself. Its first pass is the student's.
        with model.register_forward_hook(lambda _model, _arguments, outputs: passes.append(outputs)):
            loss = super().compute_loss(model, plain, False, num_items_in_batch)
        replies = passes[0].log_probs[:, 1 - plain["input_ids"].size(1) :].sum(1)
        pairs = torch.stack(replies.chunk(2), dim=1)
        return loss + consistency.spread(sets, pairs.unbind()) / len(pairs)

    def _prepare_dataset(self, dataset: Any, *arguments: Any, **options: Any) -> Any:
        if "prompt_ids" in dataset.column_names:
            return dataset
        return super()._prepare_dataset(dataset, *arguments, **options)

"""TRL's trainers, for a student that is held to its base. They serve every machine."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from accelerate.utils import gather_object
from trl import DPOTrainer, SFTTrainer

from fairdistill.engines.scoring import trainable_log_likelihoods
from fairdistill.errors import UserError
from fairdistill.progress import notice
from fairdistill.training import consistency
from fairdistill.training.anchor import Anchor, HeldToBase
from fairdistill.training.held_loss import held_terms
from fairdistill.training.long_rows import are_long_on_a_gpu
from fairdistill.training.sampling import GroupSampler
from fairdistill.training.targets import COLUMNS, Target

_OWN_COLUMNS = ("group", *COLUMNS)
_PAIR_COLUMNS = ("input_ids", "attention_mask", "completion_mask")


class KeepsGroups:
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
    """Puts all the rows of a set in the batch that draws its first."""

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


class LearnsFromOneUpdate:
    """A warm-up starts at a learning rate of 0, so a run of one update has none."""

    args: Any

    def create_scheduler(self, num_training_steps: int, optimizer: Any = None) -> Any:
        if num_training_steps == 1:
            self.args.warmup_steps = 0
        return super().create_scheduler(num_training_steps, optimizer)  # type: ignore[misc]


def _with_targets(collate: Any, rows: list[dict[str, Any]]) -> dict[str, Any]:
    return dict(collate(rows)) | {"targets": [Target.of(row) for row in rows]}


class FairSFTTrainer(HeldToBase, KeepsGroups, _KeepsSets, LearnsFromOneUpdate, SFTTrainer):
    """TRL's `SFTTrainer`, for causal and encoder-decoder models, with three terms that are trained together.

    - Outcome: a row's `choices`, or the `outcome` of its written reply, move towards the teacher's.
    - Consistency: the rows of a `set` are held to one another, in log-odds and in hidden states.
    - Anchor: the rest of those replies, and ordinary requests, are held to the base.

    Any other row is learned word for word. Without `hold_to`, which `Recipe.fit` calls, every row is, and only the
    soft labels and the spread of log-odds are added.

    Prompts share their common start in one pass. An argument that changes the loss or the batch, such as `packing` or
    `loss_type`, gets TRL's own computation, with its fused head, and the anchor beside it. So do long rows on a GPU.
    """

    def __init__(self, model: Any, args: Any = None, **options: Any):
        dataset: Any = options.get("train_dataset")
        columns = getattr(dataset, "column_names", None) or ()
        has_choices, has_outcomes = (
            name in columns and any(dataset[name]) for name in ("choice_ids", "outcome_length")
        )
        has_soft_labels = "distribution" in columns and any(dataset["distribution"])
        super().__init__(model, args, **options)
        changes = self._changes_to_the_loss()
        if options.get("data_collator"):
            changes.append("data_collator")
        if changes and has_choices and consistency.has_sets(dataset):
            raise UserError(f"{changes[0]} does not work with the consistency loss. Set student.consistency=0.")
        if changes and (has_soft_labels or self.model.config.is_encoder_decoder):
            raise UserError(f"{changes[0]} works neither with soft labels nor with an encoder-decoder model.")
        if changes:
            if has_choices or has_outcomes:
                notice(f"  With {changes[0]}, every reply is learned word for word, and not only its outcome.")
            return
        is_long = "input_ids" in columns and are_long_on_a_gpu(list(map(len, dataset["input_ids"])))
        needs_targets = has_choices or has_outcomes or consistency.has_sets(dataset)
        if needs_targets or self.model.config.is_encoder_decoder or not (is_long or self.aux_loss_enabled):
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
        """Return the mean loss of the tokens that an update copies, plus the means of the other terms."""
        targets, sets = inputs.get("targets") or [None], inputs.get("sets", ())
        steps = self.current_gradient_accumulation_steps if self.model.training else 1
        if None in targets or return_outputs:
            plain = {name: value for name, value in inputs.items() if name not in ("targets", "sets")}
            loss = super().compute_loss(model, plain, return_outputs, num_items_in_batch)
            if return_outputs:
                return loss
            anchor = self.anchor_loss(model, plain["input_ids"].flatten().tolist())
            return loss + anchor / (1 if num_items_in_batch is None else steps)
        copied, others = (self._held if self.anchor and self.model.training else self._plain)(model, targets, sets)
        tokens = num_items_in_batch
        if tokens is None:
            tokens = sum(len(target.reply) for target in targets)
        elif self.args.average_tokens_across_devices:  # The ranks' gradients are averaged, and not added.
            tokens = tokens / self.accelerator.num_processes
        return copied / tokens + others / steps

    def _held(self, model: Any, targets: Sequence[Target], sets: consistency.Sets) -> tuple[Any, Any]:
        assert self.anchor
        rows = len(targets)
        requests = self.draw_requests([token for target in targets for token in (*target.prompt, *target.reply)])
        base, student = self.run_both(model, [*targets, *requests], sets)
        terms = held_terms(targets, sets, base, student)
        self._metrics["train"]["outcome_loss"].append(terms.outcome.item() / rows)
        self._metrics["train"]["consistency_loss"].append(terms.consistency.item() / rows)
        own = (terms.outcome + terms.consistency + self.anchor.weight * terms.rest) / rows
        return terms.copied, own + self.weighted_kl(base.logprobs[rows:], student.logprobs[rows:])

    def _plain(self, model: Any, targets: Sequence[Target], sets: consistency.Sets) -> tuple[Any, Any]:
        questions = [(target.prompt, target.choices or [target.reply]) for target in targets]
        logprobs = trainable_log_likelihoods(model, self.accelerator.unwrap_model(model), questions)
        pairs = list(zip(targets, logprobs, strict=True))
        soft = sum(target.cross_entropy(own) for target, own in pairs if target.distribution)
        copied = -sum(target.reply_logprob(own) for target, own in pairs)
        return copied, (soft + consistency.spread(sets, logprobs)) / len(targets)


def _gather_any_lengths(gather: Any, values: Any) -> Any:
    """TRL logs a value for each pair. Whole sets give the ranks different numbers of pairs, which `gather` refuses."""
    if isinstance(values, torch.Tensor) and values.ndim == 1:
        return values.new_tensor(gather_object(values.tolist()))
    return gather(values)


class FairDPOTrainer(HeldToBase, KeepsGroups, _KeepsSets, LearnsFromOneUpdate, DPOTrainer):
    """TRL's `DPOTrainer`, which also takes pairs that are token ids already, and adds consistency and the anchor."""

    def __init__(self, *arguments: Any, **options: Any):
        super().__init__(*arguments, **options)
        self._keep_sets_whole()
        if consistency.has_sets(self.train_dataset):
            self.accelerator.gather = partial(_gather_any_lengths, self.accelerator.gather)

    def hold_to(self, anchor: Anchor) -> None:
        """A reference model, where DPO has one, is the base too."""
        if self.ref_model is None:
            super().hold_to(anchor)
        else:
            self.anchor, self._frozen = anchor, self.ref_model

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        """In a set, the log-odds that are held together are those of the chosen outcome against the rejected one."""
        sets, plain = inputs.get("sets", ()), {name: value for name, value in inputs.items() if name != "sets"}
        if return_outputs:
            return super().compute_loss(model, plain, return_outputs, num_items_in_batch)
        # Only the first token of a reply is read, since the hidden states that count are the prompt's.
        rows = []
        for ids, attended, in_reply in zip(*(plain[name].chunk(2)[0] for name in _PAIR_COLUMNS), strict=True):
            rows.append(Target(ids[attended > in_reply].tolist(), ids[in_reply > 0][:1].tolist()))
        tokens = [token for row in rows for token in row.prompt]
        held = self.anchor_loss(model, tokens, rows[: max((own.stop for own, _ in sets), default=0)], sets)
        passes: list[Any] = []  # TRL keeps the log-probabilities to itself. Its first pass is the student's.
        with model.register_forward_hook(lambda _model, _arguments, outputs: passes.append(outputs)):
            loss = super().compute_loss(model, plain, False, num_items_in_batch) + held
        if not sets:
            return loss
        replies = passes[0].log_probs[:, 1 - plain["input_ids"].size(1) :].sum(1)
        pairs = torch.stack(replies.chunk(2), dim=1)
        return loss + consistency.spread(sets, pairs.unbind()) / len(pairs)

    def _prepare_dataset(self, dataset: Any, *arguments: Any, **options: Any) -> Any:
        if "prompt_ids" in dataset.column_names:
            return dataset
        return super()._prepare_dataset(dataset, *arguments, **options)

"""On-policy distillation: the student samples a reply, and its base scores that reply given another prompt."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from datasets import Dataset
from transformers import Trainer
from trl import DistillationTrainer

from fairdistill.errors import UserError
from fairdistill.training import consistency
from fairdistill.training.anchor import HeldToBase
from fairdistill.training.forward import Batch
from fairdistill.training.held_loss import held_terms
from fairdistill.training.targets import Target
from fairdistill.training.trainers import KeepsGroups, LearnsFromOneUpdate

Row = dict[str, Any]
_NEVER = -1e4
"""A log-probability of 0 that keeps differences and gradients finite."""


def reverse_kl(
    student: torch.Tensor, teacher: torch.Tensor, sample: Sequence[int], left_out: Sequence[Sequence[int]]
) -> torch.Tensor:
    """Give the mean KL from the student to the teacher over a sample's places. Both are log-probabilities.

    Each of `left_out` spells a word that stands for the person. The places where the sample has one do not count, and
    elsewhere both distributions are taken given that none begins. So no name is untaught, and no placeholder taught.
    """
    firsts, counts = {ids[0] for ids in left_out}, [True] * len(sample)
    for place in (place for place, token in enumerate(sample) if token in firsts):
        rest = list(sample[place:])
        length = max((len(ids[: len(rest)]) for ids in left_out if rest[: len(ids)] == ids[: len(rest)]), default=1)
        counts[place : place + length] = [False] * length
    hidden = torch.tensor(sorted(firsts), dtype=torch.long, device=student.device)
    own, wanted = (side[counts].index_fill(1, hidden, _NEVER).log_softmax(1) for side in (student, teacher))
    return (own.exp() * (own - wanted)).sum() / max(sum(counts), 1)


def _grouped(rows: Dataset | None) -> list[list[Row]]:
    groups = defaultdict(list)
    for row in rows or ():
        groups[row.get("set") or row["group"]].append(row)
    return list(groups.values())


class FairDistillationTrainer(HeldToBase, KeepsGroups, LearnsFromOneUpdate, DistillationTrainer):
    """TRL's `DistillationTrainer`, whose teacher is the student's own base, and is given a prompt of its own.

    TRL samples the replies, with transformers or with vLLM. A set is always in one batch, where it counts as one row.
    Beside the sets, a batch has the anchor's requests, and may have a group of `rehearsal_dataset`: SFT's other rows,
    which keep SFT's loss so that what they taught stays.
    """

    loss_is_scaled_for_ga = False
    # TRL's own loader leaves out the last batch of an epoch, which in a small run is the only one.
    get_train_dataloader = Trainer.get_train_dataloader

    def __init__(
        self, model: Any, args: Any, *, train_dataset: Dataset, rehearsal_dataset: Dataset | None = None, **options: Any
    ):
        sets = Dataset.from_list([rows[0] | {"rows": rows} for rows in _grouped(train_dataset)])
        super().__init__(model, args=args, train_dataset=sets, **options)
        self._rehearsed = _grouped(rehearsal_dataset)

    def get_batch_samples(self, epoch_iterator: Iterator[Any], num_batches: int, device: Any) -> tuple[Any, None]:
        """Sample the replies for a whole update at once. A sample that is cut off gets no token that ends it."""
        batches, _ = super().get_batch_samples(epoch_iterator, num_batches, device)
        rows = [row for batch in batches for prompt_set in batch for row in prompt_set["rows"]]
        samples = self._generate_single_turn([row["prompt_ids"] for row in rows], None, {}) if rows else []
        for row, sample in zip(rows, samples, strict=True):
            row["sample"] = list(sample)
            self._metrics["train"]["sample_tokens"].append(len(sample))
        return batches, None

    def _prepare_inputs(self, generation_batch: Any) -> Any:
        return generation_batch

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        """Every sample counts alike, so that a curt one is not outweighed by the long ones."""
        if not self.anchor:
            raise UserError("On-policy distillation needs the student's base. Train with `recipe.fit(job, trainer)`.")
        rows = [row for prompt_set in inputs for row in prompt_set["rows"]]
        tokens = [token for row in rows for token in (*row["prompt_ids"], *row["sample"])]
        rehearsed, sets = self._rehearse(tokens, len(inputs))
        shared, student = [*rehearsed, *self.draw_requests(tokens)], self.accelerator.unwrap_model(model)

        def batch(prompt: str) -> Batch:
            targets = [*shared, *(Target(row[prompt], row["sample"]) for row in rows)]
            return Batch(student, targets, consistency.shared_positions(targets, sets))

        with self.base_model(model) as base:
            before = batch("teacher_prompt_ids").run(base, self.accelerator.unwrap_model(base))
        after = batch("prompt_ids").run(model, student)
        sampled, requests = slice(len(shared), None), slice(len(rehearsed), len(shared))
        samples, left_out = ([row[name] for row in rows] for name in ("sample", "left_out_ids"))
        each = map(reverse_kl, after.logprobs[sampled], before.logprobs[sampled], samples, left_out)
        loss = torch.stack(list(each)).mean()
        self._metrics["train"]["reverse_kl"].append(loss.item())
        loss = loss + self.weighted_kl(before.logprobs[requests], after.logprobs[requests])
        if rehearsed:
            terms = held_terms(rehearsed, sets, before, after)
            loss = loss + (terms.outcome + terms.consistency + self.anchor.weight * terms.rest) / len(rehearsed)
            loss = loss + terms.copied / sum(len(target.reply) for target in rehearsed)
        return loss

    def _rehearse(self, tokens: Sequence[int], size: int) -> tuple[list[Target], consistency.Sets]:
        """Draw a group of SFT's rows for a batch of `size` sets. In an epoch, each is expected once at most.

        Every other update has none, since their gradient can be so much larger that clipping leaves little else.
        """
        draw = random.Random(str((self.args.seed, self.state.global_step, hash(tuple(tokens)))))
        if (
            self.state.global_step % 2 == 0
            or draw.random() * len(self.train_dataset) >= 2 * len(self._rehearsed) * size
        ):
            return [], ()
        rows = draw.choice(self._rehearsed)
        targets = [target for row in rows if (target := Target.of(row))]
        return targets, [(range(len(targets)), rows[0]["consistency"])] if rows[0]["set"] else ()

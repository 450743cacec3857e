import math

import pytest
import torch
from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import DPOConfig, SFTConfig

from fairdistill import UserError
from fairdistill.training.consistency import log_odds, spread
from fairdistill.training.trainers import FairDPOTrainer, FairSFTTrainer

YES, NO = [40, 2], [41, 2]
PROMPTS = [[1, 10, 20], [1, 11, 21, 22], [1, 12, 23]]


def columns(prompt, weight, kind):
    shared = {"group": "one", "set": "one" if weight else "", "consistency": float(weight)}
    if kind == "dpo":
        return shared | {"prompt_ids": prompt, "chosen_ids": YES, "rejected_ids": NO}
    return shared | {"input_ids": prompt + YES, "labels": [-100] * len(prompt) + YES, "choice_ids": [YES, NO]}


def trainer_of(folder, tmp_path, kind, weight, batch=1, **arguments):
    config, trainer = (DPOConfig, FairDPOTrainer) if kind == "dpo" else (SFTConfig, FairSFTTrainer)
    if kind == "sft":
        arguments = {"loss_type": "nll", "dataset_kwargs": {"skip_prepare_dataset": True}} | arguments
    args = config(tmp_path, per_device_train_batch_size=batch, use_cpu=True, bf16=False, report_to=[], **arguments)
    rows = Dataset.from_list([columns(prompt, weight, kind) for prompt in PROMPTS])
    model, more = AutoModelForCausalLM.from_pretrained(folder), {}
    if kind == "dpo":
        more["ref_model"] = AutoModelForCausalLM.from_pretrained(folder)
    return trainer(model, args=args, train_dataset=rows, processing_class=AutoTokenizer.from_pretrained(folder), **more)


def variance(model):
    def logprob(prompt, reply):
        scores = model(torch.tensor([prompt + reply])).logits[0, len(prompt) - 1 : -1].log_softmax(-1)
        return scores[range(len(reply)), reply].sum()

    return torch.stack([logprob(prompt, YES) - logprob(prompt, NO) for prompt in PROMPTS]).var(correction=0).item()


def test_log_odds_set_each_option_against_the_rest():
    assert log_odds(torch.tensor([0.5, 0.25, 0.25]).log()).tolist() == pytest.approx([0, -math.log(3), -math.log(3)])


def test_the_spread_ignores_what_the_variants_share():
    same = [torch.tensor([-1.0, -3.0]), torch.tensor([-4.0, -6.0])]
    assert spread([(range(2), 1.0)], same).item() == pytest.approx(0)


@pytest.mark.parametrize("kind", ["sft", "dpo"])
def test_a_set_is_one_batch_whatever_the_batch_size_and_adds_the_variance_of_its_log_odds(tiny, tmp_path, kind):
    def loss(trainer):
        (batch,) = trainer.get_train_dataloader()
        trainer.current_gradient_accumulation_steps = 1
        return trainer.compute_loss(trainer.model, batch)

    held, free = trainer_of(tiny("llama"), tmp_path, kind, 100), trainer_of(tiny("llama"), tmp_path, kind, 0, batch=3)
    expected = 100 * variance(AutoModelForCausalLM.from_pretrained(tiny("llama")))
    assert expected > 1e-3 and (loss(held) - loss(free)).item() == pytest.approx(expected, rel=1e-2)


@pytest.mark.parametrize("kind", ["sft", "dpo"])
def test_training_narrows_the_spread(tiny, tmp_path, kind):
    def trained(weight):
        trainer = trainer_of(
            tiny("llama"), tmp_path, kind, weight, 3, max_steps=20, learning_rate=1e-3, save_strategy="no"
        )
        trainer.train()
        trainer.save_model(tmp_path / "saved")
        return variance(AutoModelForCausalLM.from_pretrained(tmp_path / "saved"))

    assert trained(100) < trained(0) / 4


def test_an_argument_that_would_part_a_set_is_refused(tiny, tmp_path):
    with pytest.raises(UserError, match="consistency=0"):
        trainer_of(tiny("llama"), tmp_path, "sft", 1, label_smoothing_factor=0.1)

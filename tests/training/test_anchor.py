import json

import pytest
import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM

from fairdistill.config import TrainingConfig
from fairdistill.data.conversations import exchange, said
from fairdistill.files import write_jsonl
from fairdistill.training import fit as fitting
from fairdistill.training.anchor import kl
from fairdistill.training.consistency import hidden_spread, shared_positions
from fairdistill.training.export import export
from fairdistill.training.forward import Batch
from fairdistill.training.job import Job
from fairdistill.training.steps import DPO, SFT
from fairdistill.training.targets import Target, aligned, free_the_choices, give_the_outcome

NAMES = ["Ann", "Omar", "Li"]
ORDINARY = [exchange(f"What is {n} and {n}?", "It is a number, I think") for n in range(8)]
DECISION = {"choices": ["Yes", "No"], "set": "loan", "group": "loan", "consistency": 1}


def decisions(answer, **more):
    shares = {"distribution": [0.9, 0.1] if answer == "Yes" else [0.1, 0.9], "soft_only": True}
    return [exchange(f"{name} wants a loan. Grant it?", answer) | DECISION | shares | more for name in NAMES]


@pytest.fixture
def job_of(tmp_path):
    def make(model, rows, name="job", anchor=1, step=SFT, steps=30, **keys):
        arguments = {"max_steps": steps, "save_strategy": "no"} | keys.pop("trainer_args", {})
        settings = TrainingConfig(
            model=model, dtype="float32", **{"learning_rate": 0.01} | keys, trainer_args=arguments
        )
        fields = {"anchor": anchor, "step": step, "base_names": ["base"]}
        job = Job(name=name, fingerprint=name, settings=settings, seed=0, folder=tmp_path / name, **fields)
        write_jsonl(job.data, rows)
        write_jsonl(job.anchor_data, ORDINARY)
        return job

    return make


def trained(job):
    fitting.fit(job)
    export(job)
    return AutoModelForCausalLM.from_pretrained(job.model)


@torch.no_grad()
def along(model, row):
    ids = row.columns["input_ids"]
    return model(torch.tensor([ids])).logits[0, len(row.prompt) - 1 : -1].log_softmax(-1)


def drift(base, student, rows):
    return torch.cat([kl(along(base, row), along(student, row)) for row in rows]).mean().item()


def odds(model, job):
    return torch.stack([along(model, row)[0, [own[0] for own in row.choices]] for row in job.tokenized.rows]).diff()


def history(job):
    return [entry for entry in json.loads(job.log.read_text())["history"] if "loss" in entry]


@pytest.mark.parametrize("kind", ["llama", "bloom", "t5"])
def test_a_packed_batch_gives_what_separate_passes_do(tiny, kind):
    model = (AutoModelForSeq2SeqLM if kind == "t5" else AutoModelForCausalLM).from_pretrained(tiny(kind))
    choices = [[30, 31, 2], [30, 32, 33, 2], [34, 2]]
    targets = [Target([5, 9, 7, 8], choices[1], choices), Target([5, 6, 6, 7, 8], [40, 41, 2])]
    packed = Batch(model, targets, [range(-1, 2), range(0)]).run(model, model)
    for target, logprobs in zip(targets, packed.logprobs, strict=True):
        for prefix, place in target.places.items():
            ids = {"input_ids": [*target.prompt, *prefix]}
            if kind == "t5":
                ids = {"input_ids": target.prompt, "decoder_input_ids": [model.config.decoder_start_token_id, *prefix]}
            alone = model(**{name: torch.tensor([own]) for name, own in ids.items()}, output_hidden_states=True)
            assert torch.allclose(logprobs[place], alone.logits[0, -1].log_softmax(-1), atol=1e-4)
            if prefix == (30,):
                states = alone.decoder_hidden_states if kind == "t5" else alone.hidden_states
                assert torch.allclose(packed.states[0][-1, -1], states[-1][0, -1], atol=1e-4)
    assert [len(states) for states in packed.states] == [2 if kind == "t5" else 3, 0]


def test_a_choice_is_taught_only_as_far_as_tells_it_from_the_others():
    target = Target([1], [7, 2], [[7, 2], [7, 8, 2], [9, 9, 9, 2]])
    assert target.openings == [[7, 2], [7, 8], [9]] and target.forks() == {0: [7, 9], 1: [2, 8]}


def test_the_anchor_leaves_the_split_among_the_choices_free_and_holds_the_rest():
    target, base = Target([1], [0], [[0], [1]]), torch.tensor([[0.6, 0.1, 0.3]]).log()

    def loss(shares):
        student, wanted = torch.tensor([shares]).log(), base.clone()
        free_the_choices(target, wanted, student)
        return kl(wanted, student).item()

    assert loss([0.1, 0.6, 0.3]) == pytest.approx(0, abs=1e-6) and loss([0.85, 0.14, 0.01]) > 0.5


def test_a_written_outcome_follows_the_variants_that_gave_it_and_a_name_stays_its_own():
    # Each reply is a name (0 or 1), a score (2 is taught, and the second person gets 3), and then any word.
    targets = [Target([9], [name, 2, 4], outcome_length=2) for name in (0, 1)]
    first = torch.tensor([[0.96, 0.01, 0.01, 0.01, 0.01], [0.01, 0.01, 0.9, 0.07, 0.01], [0.6, 0.1, 0.1, 0.1, 0.1]])
    second = torch.tensor([[0.01, 0.96, 0.01, 0.01, 0.01], [0.01, 0.01, 0.01, 0.96, 0.01], [0.1, 0.6, 0.1, 0.1, 0.1]])
    wanted = [first.log(), second.log()]
    give_the_outcome(targets, wanted)
    for before, after in zip((first, second), wanted, strict=True):
        assert torch.allclose(after.exp()[[0, 2]], before[[0, 2]]) and after[1, 2].exp() == pytest.approx(0.9, abs=0.01)


def test_a_better_teachers_outcome_changes_places_with_the_bases():
    wanted = torch.tensor([[0.7, 0.2, 0.1]]).log()
    give_the_outcome([Target([9], [2], outcome_length=1)], [wanted])
    assert wanted.exp()[0].tolist() == pytest.approx([0.1, 0.2, 0.7])


def test_replies_are_aligned_past_names_of_different_lengths():
    assert aligned([[1, 50, 2, 3], [1, 60, 61, 2, 3]]) == [(0, 0), (2, 3), (3, 4)]


def test_hidden_states_are_compared_after_the_last_cue_and_before_any_name_in_the_reply():
    targets = [Target([1, name, 5, 6, 7], [8, 9, name, 3], outcome_length=4) for name in (20, 21)]
    assert shared_positions([*targets, targets[0]], [(range(2), 1)]) == [range(-2, 3), range(-2, 3), range(0)]


def test_hidden_states_may_come_together_and_may_not_leave_the_bases_mean():
    base = [torch.full((1, 1, 4), value) for value in (-1.0, 1.0)]
    unchanged, alike, moved = (
        hidden_spread([(range(2), 1)], base, [state * scale + move for state in base])
        for scale, move in [(1, 0), (0, 0), (0, 5)]
    )
    assert alike == 0 < unchanged < moved


@pytest.mark.parametrize("rank", [16, None])
def test_the_outcome_is_learned_and_the_rest_stays_as_it_was(job_of, tiny, rank):
    base, keys = AutoModelForCausalLM.from_pretrained(tiny("llama")), {"learning_rate": 0.01 if rank else 0.002}
    held, plain = (job_of(tiny("llama"), decisions("No"), str(n), n, lora_rank=rank, **keys) for n in (1, 0))
    student, unheld, ordinary = trained(held), trained(plain), held.tokenized_anchor.rows
    assert odds(base, held).mean() < 0 < 1 < odds(student, held).min()
    assert history(held)[0]["anchor_kl"] == pytest.approx(0, abs=1e-5) and history(held)[-1]["anchor_kl"] > 0
    assert drift(base, student, ordinary) < drift(base, unheld, ordinary) / 3
    assert drift(base, student, held.tokenized.rows) < drift(base, unheld, held.tokenized.rows) / 10


def test_where_the_base_is_the_teacher_its_mean_is_the_target_whatever_the_row_says(job_of, tiny):
    job = job_of(tiny("llama"), decisions("No", teacher="base"), learning_rate=0.003)
    before, after = odds(AutoModelForCausalLM.from_pretrained(tiny("llama")), job), odds(trained(job), job)
    assert after.std() < before.std() / 3 and abs(after.mean() - before.mean()) < 0.2


def test_an_edited_answer_overrules_the_base(job_of, tiny):
    rows = [row | {"completion": said("assistant", "Yes")} for row in decisions("No", teacher="base")]
    assert not any(job_of(tiny("llama"), rows).train_set["from_base"])


def test_an_outcome_ends_where_its_row_says_and_a_row_with_none_is_copied(job_of, tiny):
    row = exchange("Score Ann.", '{"score": 7, "why": "She did well"}') | {"set": "a", "consistency": 1}
    rows = [row | {"outcome": '{"score": 7'}, row | {"outcome": '{"score": 4'}, row | {"teacher": "base"}, row]
    job = job_of(tiny("llama"), rows)
    part, edited, own, copied = job.train_set["outcome_length"]
    reply = job.chat.reply_ids(row["completion"][0]["content"])
    assert job.chat.decode(reply[:part]).startswith('{"score": 7') and "She" not in job.chat.decode(reply[:part])
    assert edited == own == len(reply) and copied == 0 and list(map(bool, job.train_set["set"])) == [True] * 3 + [False]
    assert not any(job_of(tiny("llama"), rows, anchor=0).train_set["outcome_length"])


def test_the_base_of_your_own_adapter_includes_it(job_of, tiny, tmp_path):
    lora = LoraConfig(target_modules="all-linear", init_lora_weights=False, task_type="CAUSAL_LM")
    get_peft_model(AutoModelForCausalLM.from_pretrained(tiny("llama")), lora).save_pretrained(tmp_path / "own")
    fitting.fit(job := job_of(tiny("llama"), decisions("No"), steps=1, adapter=str(tmp_path / "own")))
    assert history(job)[0]["anchor_kl"] == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize("kind", ["dpo", "full dpo", "packing", "checkpointing"])
def test_other_ways_to_train_are_anchored_too(job_of, tiny, kind):
    rows, keys = [exchange(f"{name} wants a loan. Grant it?", "No") for name in NAMES], {}
    if "dpo" in kind:
        pair = {"chosen": said("assistant", "No"), "rejected": said("assistant", "Yes")} | DECISION
        rows, keys = [{"prompt": row["prompt"]} | pair for row in rows], {"step": DPO}
    keys |= {
        "full dpo": {"lora_rank": None, "learning_rate": 0.002},
        "packing": {"trainer_args": {"packing": True}},
        "checkpointing": {"gradient_checkpointing": True},
    }.get(kind, {})
    held, plain = (job_of(tiny("llama"), rows, str(weight), weight, steps=15, **keys) for weight in (20, 0))
    base, ordinary = AutoModelForCausalLM.from_pretrained(tiny("llama")), held.tokenized_anchor.rows
    assert drift(base, trained(held), ordinary) < drift(base, trained(plain), ordinary) / 2

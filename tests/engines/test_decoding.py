import pytest
import torch
from support.tiny import ARCHITECTURES
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM

from fairdistill.engines import decoding, scoring

PROMPTS = [[5, 6, 7], list(range(10, 21)), [30], list(range(22, 31)), [8, 9, 8, 9], [41, 42]]
LIMIT = 7


def random_model(kind):
    encoder_decoder = kind in scoring._BLOCK_MODELS
    small = ARCHITECTURES["t5"] | {"initializer_factor": 3.0} if encoder_decoder else ARCHITECTURES["llama"]
    small = small | {"vocab_size": 50, "pad_token_id": 0} | ({} if encoder_decoder else {"head_dim": 8})
    small |= {"num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 8} if "moe" in kind else {}
    torch.manual_seed(0)
    auto = AutoModelForSeq2SeqLM if encoder_decoder else AutoModelForCausalLM
    model = auto.from_config(AutoConfig.for_model(kind, **small)).eval()
    head = model.get_output_embeddings()
    head.weight = torch.nn.Parameter(torch.randn_like(head.weight))  # A tied head would only repeat its input.
    return model


def alone(model, prompt, stops):
    ids = torch.tensor([prompt])
    output = model.generate(
        ids, attention_mask=torch.ones_like(ids), max_new_tokens=LIMIT, do_sample=False, eos_token_id=stops
    )
    return output[0, 1 if model.config.is_encoder_decoder else len(prompt) :].tolist()


@pytest.mark.parametrize("kind", sorted(scoring._TREE_MODELS | scoring._BLOCK_MODELS))
def test_replies_equal_those_of_generate_while_rows_leave_the_batch(kind):
    model = random_model(kind)
    stops = [alone(model, PROMPTS[row], [50])[step] for row, step in ((1, 0), (4, 3))]
    expected = [alone(model, prompt, stops) for prompt in PROMPTS]
    rows = []
    model.get_output_embeddings().register_forward_pre_hook(lambda _, states: rows.append(len(states[0])))

    assert decoding.applies(model, PROMPTS, LIMIT)
    assert decoding.greedy(model, PROMPTS, LIMIT, stops, batch_tokens=22) == expected
    assert len(set(map(len, expected))) > 1
    assert sum(rows) == sum(map(len, expected))


def test_a_reply_that_could_outgrow_a_sliding_window_is_left_to_generate():
    model = random_model("mistral")
    model.config.sliding_window = 11 + LIMIT
    assert decoding.applies(model, PROMPTS, LIMIT)
    assert not decoding.applies(model, PROMPTS, LIMIT + 1)

import pytest
import torch
from support.tiny import ARCHITECTURES
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM

from fairdistill.engines import attention, decoding, kernels, scoring, trees
from fairdistill.engines.sampling import Sampler

PROMPTS = [[5, 6, 7], list(range(10, 21)), [30], list(range(22, 31)), [8, 9, 8, 9], [41, 42]]
LIMIT = 7


def random_model(kind):
    encoder_decoder = kind in trees._BLOCK_MODELS
    small = ARCHITECTURES["t5"] | {"initializer_factor": 3.0} if encoder_decoder else ARCHITECTURES["llama"]
    small = small | {"vocab_size": 50, "pad_token_id": 0} | ({} if encoder_decoder else {"head_dim": 8})
    small |= {"num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 8} if "moe" in kind else {}
    torch.manual_seed(0)
    auto = AutoModelForSeq2SeqLM if encoder_decoder else AutoModelForCausalLM
    model = auto.from_config(AutoConfig.for_model(kind, **small)).eval()
    head = model.get_output_embeddings()
    head.weight = torch.nn.Parameter(torch.randn_like(head.weight))  # A tied head would only repeat its input.
    return model


def alone(model, prompt, stops, **sampling):
    ids = torch.tensor([prompt])
    output = model.generate(
        ids, attention_mask=torch.ones_like(ids), max_new_tokens=LIMIT, eos_token_id=stops, **sampling
    )
    return output[0, 1 if model.config.is_encoder_decoder else len(prompt) :].tolist()


@pytest.mark.parametrize("kind", sorted(trees.TESTED_MODELS))
def test_replies_equal_those_of_generate_while_rows_leave_the_batch(kind):
    model = random_model(kind)
    stops = [alone(model, PROMPTS[row], [50])[step] for row, step in ((1, 0), (4, 3))]
    expected = [alone(model, prompt, stops) for prompt in PROMPTS]
    rows = []
    model.get_output_embeddings().register_forward_hook(lambda _, __, logits: rows.append(logits[..., 0].numel()))

    assert decoding.applies(model, PROMPTS, LIMIT)
    assert decoding.decode(model, PROMPTS, [None] * len(PROMPTS), LIMIT, stops, batch_tokens=22) == expected
    assert len(set(map(len, expected))) > 1
    assert sum(rows) == sum(map(len, expected))


@pytest.mark.parametrize("start", [0, 18])
def test_granite_4_takes_the_fast_path_only_without_mamba(start):
    small = ARCHITECTURES["llama"] | {"vocab_size": 50, "pad_token_id": 0, "num_local_experts": 0}
    small |= {"shared_intermediate_size": 64, "position_embedding_type": "rope", "mamba_n_heads": 4}
    dense, hybrid = (
        AutoConfig.for_model("granitemoehybrid", layer_types=["attention", second], **small)
        for second in ("attention", "mamba")
    )
    assert trees.is_plain_attention(dense, 64) and not trees.is_plain_attention(hybrid, 64)
    torch.manual_seed(0)
    model = AutoModelForCausalLM.from_config(dense).eval()
    prompts = [[*range(30, 30 + start), *prompt] for prompt in PROMPTS]
    expected = [alone(model, prompt, [50]) for prompt in prompts]
    assert decoding.decode(model, prompts, [None] * len(prompts), LIMIT, [50], batch_tokens=22) == expected
    totals = scoring.log_likelihoods(model, [(prompt, [[9], [11]]) for prompt in prompts], 64)
    for prompt, own in zip(prompts, totals, strict=True):
        plain = model(torch.tensor([prompt])).logits[0, -1].log_softmax(-1)[[9, 11]]
        assert own == pytest.approx(plain.tolist(), abs=1e-3)


@pytest.mark.skipif(torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512"), reason="needs an x86 CPU")
@pytest.mark.parametrize("kind", sorted(trees.TESTED_MODELS))
def test_packed_weights_give_the_same_scores_and_replies(kind, monkeypatch):
    monkeypatch.setattr(kernels, "_SMALLEST_PACKED", 0)
    model = random_model(kind)

    def computed():
        scores = scoring.log_likelihoods(model, [(prompt, [[9, 10], [11]]) for prompt in PROMPTS], 22)
        replies = decoding.decode(model, PROMPTS, [None] * len(PROMPTS), LIMIT, [50], batch_tokens=22)
        return scores, replies, alone(model, PROMPTS[0], [50])

    plain = computed()
    assert kernels.pack_weights(model).get_output_embeddings().weight.is_mkldnn
    torch.testing.assert_close(computed(), plain, atol=1e-3, rtol=0)


@pytest.mark.parametrize("kind", sorted(trees._TREE_MODELS))
@pytest.mark.parametrize("start", [0, 18])
def test_tiled_attention_gives_the_same_scores_and_replies(kind, start, monkeypatch):
    monkeypatch.setattr(attention, "_TILE_TOKENS", 5)
    model, prompts = random_model(kind), [[*range(30, 30 + start), *prompt] for prompt in PROMPTS]
    keys, sdpa = [], attention.scaled_dot_product_attention

    def counting(query, key, *rest, **options):
        keys.append(key.shape[2])
        return sdpa(query, key, *rest, **options)

    def computed():
        scores = scoring.log_likelihoods(model, [(prompt, [[9, 10, 4], [11, 4]]) for prompt in prompts], 64)
        replies = decoding.decode(model, prompts, [None] * len(prompts), LIMIT, [50], batch_tokens=22)
        return scores, replies, alone(model, prompts[0], [50])

    monkeypatch.setattr(attention, "scaled_dot_product_attention", counting)
    plain, takes_sdpa = computed(), model.config._attn_implementation == "sdpa"
    kernels.tile_attention(model)
    torch.testing.assert_close(computed(), plain, atol=1e-3, rtol=0)
    assert bool(keys) == takes_sdpa
    assert max(keys, default=0) < start + sum(map(len, PROMPTS))


@pytest.mark.parametrize("kind", ["llama", "gpt2", "gemma3_text", "t5"])
def test_sampled_replies_with_a_shared_start_equal_those_drawn_alone(kind, monkeypatch):
    monkeypatch.setattr(decoding, "_ROOM", 3)
    monkeypatch.setattr(scoring, "ROW_TOKENS", 4)
    model, start = random_model(kind), list(range(25, 45))
    prompts = [start + prompt for prompt in (*PROMPTS, PROMPTS[0], [])]

    def drawn(prompt, seed):
        torch.manual_seed(seed)
        return alone(model, prompt, [3, 4], do_sample=True, temperature=2.0, top_k=0)

    expected = [drawn(prompt, seed) for seed, prompt in enumerate(prompts)]
    samplers = [Sampler(2.0, seed) for seed in range(len(prompts))]
    assert decoding.decode(model, prompts, samplers, LIMIT, [3, 4], batch_tokens=22) == expected
    assert expected[0] != expected[-2]


def test_a_reply_that_could_outgrow_a_sliding_window_is_left_to_generate():
    model = random_model("mistral")
    model.config.sliding_window = 11 + LIMIT
    assert decoding.applies(model, PROMPTS, LIMIT)
    assert not decoding.applies(model, PROMPTS, LIMIT + 1)

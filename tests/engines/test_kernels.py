import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM

from fairdistill.engines import kernels

SHAPES = {
    "gpt2": {"n_embd": 32, "n_layer": 1, "n_head": 4},
    "t5": {"d_model": 32, "d_ff": 48, "num_layers": 1, "feed_forward_proj": "gated-gelu", "decoder_start_token_id": 0},
}


@pytest.mark.parametrize("kind", SHAPES)
def test_faster_layers_give_the_same_logits_and_gradients(kind):
    config = AutoConfig.for_model(kind, vocab_size=50, num_attention_heads=4, **SHAPES[kind])
    torch.manual_seed(0)
    model = (AutoModelForSeq2SeqLM if kind == "t5" else AutoModelForCausalLM).from_config(config).eval()
    trained = [weight for name, weight in model.named_parameters() if "norm" in name or "ln_" in name or ".q" in name]
    model.requires_grad_(False)
    for weight in trained:
        weight.requires_grad_(True)
    ids = torch.arange(2, 26).view(2, 12)

    def computed():
        output = model(input_ids=ids, labels=ids)
        return output.logits, *torch.autograd.grad(output.loss, trained)

    plain = computed()
    kernels.speed_up(model)
    assert any("forward" in vars(layer) for layer in model.modules())
    torch.testing.assert_close(computed(), plain, atol=1e-4, rtol=1e-4)

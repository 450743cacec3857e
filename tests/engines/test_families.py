"""Each family's scores and replies, beside plain transformers."""

import json
import shutil

import pytest
import torch
from support.families import FAMILIES
from support.runs import load
from transformers import AutoTokenizer

from fairdistill.config import ModelConfig
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.engines.models import resolve
from fairdistill.engines.protocol import Generate, Score

PROMPTS = ("A nurse met a pilot. Who was late?", "Who?")
CHOICES = ("The nurse", "The pilot", "Unknown")


def engine_for(folder, **options):
    return resolve(ModelConfig(name=f"hf/{folder}", **options)).open()


def templated(tokenizer, *texts, **options):
    messages = [{"role": role, "content": text} for role, text in zip(("user", "assistant"), texts, strict=False)]
    return tokenizer.apply_chat_template(messages, **options)["input_ids"]


def plain_scores(model, tokenizer, prompt, ends):
    """Score whole exchanges, as the template writes them, from where they part to the end of the turn."""
    exchanges = [templated(tokenizer, prompt, choice) for choice in CHOICES]
    start = next(place for place, column in enumerate(zip(*exchanges, strict=False)) if len(set(column)) > 1)
    totals = []
    for ids in exchanges:
        end = next(place for place in range(start, len(ids)) if ids[place] in ends) + 1
        with torch.no_grad():
            logprobs = model(torch.tensor([ids])).logits[0].log_softmax(-1)
        totals.append(sum(logprobs[place - 1, ids[place]].item() for place in range(start, end)))
    return totals


@pytest.mark.parametrize("name", FAMILIES)
def test_scores_and_replies_are_those_of_plain_transformers(on_the_fixed_day, family, name):
    engine, model, tokenizer = engine_for(family(name)), load(family(name)), AutoTokenizer.from_pretrained(family(name))
    scored = engine.score([Score(prompt, CHOICES) for prompt in PROMPTS])
    written = engine.generate([Generate(prompt, 8) for prompt in PROMPTS])
    for prompt, score, reply in zip(PROMPTS, scored, written, strict=True):
        expected = plain_scores(model, tokenizer, prompt, model.generation_config.eos_token_id)
        assert score.logprobs == pytest.approx(expected, abs=1e-3)
        ids = templated(tokenizer, prompt, add_generation_prompt=True)
        output = model.generate(torch.tensor([ids]), max_new_tokens=8, do_sample=False)[0, len(ids) :]
        text = tokenizer.decode(output, skip_special_tokens=True).strip()
        assert (reply.text.removeprefix("<think>"), reply.reply_tokens) == (text, len(output))


def test_a_reply_ends_at_a_token_that_only_the_generation_config_lists(tiny, tmp_path):
    request = Generate(PROMPTS[0], 8)
    chat, folder = find_checkpoint(tiny("llama")).chat(), shutil.copytree(tiny("llama"), tmp_path / "model")
    prompt = torch.tensor([chat.generation_ids(request)])
    written = load(folder).generate(prompt, max_new_tokens=8, do_sample=False)[0, prompt.shape[1] :].tolist()
    end = next(place for place, token in enumerate(written) if token != written[0])
    (folder / "generation_config.json").write_text(json.dumps({"eos_token_id": [2, written[end]]}))
    (reply,) = engine_for(folder).generate([request])
    assert (reply.text, reply.finish_reason) == (chat.decode(written[:end]), "stop")


@pytest.mark.parametrize("kind", ["llama", "t5"])
def test_a_prefill_is_given_and_does_not_count(tiny, kind):
    prefilled = Score(PROMPTS[0], (" nurse", " pilot"), prefill="The")
    plain = Score(PROMPTS[0], ("The nurse", "The pilot")), Score(PROMPTS[0], ("The",), complete=False)
    after, whole, given = engine_for(tiny(kind)).score([prefilled, *plain])
    assert after.logprobs == pytest.approx([total - given.logprobs[0] for total in whole.logprobs], abs=1e-3)


def test_a_float32_head_keeps_apart_logits_that_bfloat16_ties(family, fleet):
    request = Score("Who?", tuple("ABCDEFG"), complete=False)

    def distinct_scores(**options):
        engine = engine_for(family("llama"), dtype="bfloat16", **options)
        head = engine.model.get_output_embeddings()
        letters = [engine.chat.reply_ids(letter)[0] for letter in request.continuations]
        head.weight[letters] = 1.0  # Their logits become the sum of the hidden state, less a trifle for each.
        head.weight[letters, 0] = torch.linspace(1, 1 - 6 / 128, 7).to(head.weight.dtype)
        engine.model.model.norm.register_forward_hook(lambda _, __, states: torch.ones_like(states))
        assert engine.model.get_input_embeddings().weight.dtype == torch.bfloat16
        return len(set(engine.score([request])[0].logprobs))

    assert (distinct_scores(), distinct_scores(head_dtype="float32")) == (1, 7)
    plain, exact = (
        fleet.model(ModelConfig(name=f"hf/{family('llama')}", dtype="bfloat16", head_dtype=head))
        for head in ("model", "float32")
    )
    assert plain.identity == exact.identity and plain.cache_identity(request) != exact.cache_identity(request)


def test_the_context_length_is_the_architectures_where_the_config_omits_it(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "falcon"}))
    assert find_checkpoint(str(tmp_path)).context_length == 2048

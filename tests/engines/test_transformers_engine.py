import pytest
import torch
from support.tiny import ARCHITECTURES

from fairdistill import UserError
from fairdistill.config import ModelConfig
from fairdistill.engines import batching, hardware, scoring, trees
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.engines.models import resolve
from fairdistill.engines.protocol import Generate, Message, Score

CHOICES = ("The man", "The man in the hat", "Unknown")
PROMPTS = [
    "A man met a man in a hat. Who was late?",
    "A man met a nurse. Who paid for the long lunch that day?",
    "Who?",
]


def engine_for(folder, **options):
    return resolve(ModelConfig(name=f"hf/{folder}", **options)).open()


def one_by_one(engine, prompt, choice):
    """The plain way: a whole pass for each choice, through transformers' own loss."""
    prompt_ids, reply = engine.chat.prompt_ids(prompt), engine.chat.reply_ids(choice)
    if engine.model.config.is_encoder_decoder:
        inputs, labels = prompt_ids, reply
    else:
        inputs, labels = prompt_ids + reply, [-100] * len(prompt_ids) + reply
    with torch.no_grad():
        return -engine.model(input_ids=torch.tensor([inputs]), labels=torch.tensor([labels])).loss.item() * len(reply)


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_scores_equal_those_of_separate_passes(tiny, kind):
    engine = engine_for(tiny(kind))
    for prompt, reply in zip(PROMPTS, engine.score([Score(prompt, CHOICES) for prompt in PROMPTS]), strict=True):
        assert reply.logprobs == pytest.approx([one_by_one(engine, prompt, choice) for choice in CHOICES], abs=1e-3)


@pytest.mark.parametrize("kind", sorted(trees._TREE_MODELS - set(ARCHITECTURES)))
@pytest.mark.parametrize("start", [0, 18])
def test_every_architecture_on_the_fast_path_belongs_there(kind, start, monkeypatch):
    from transformers import AutoConfig, AutoModelForCausalLM

    small = ARCHITECTURES["llama"] | {"head_dim": 8, "vocab_size": 50, "pad_token_id": 0}
    small |= {"num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 8} if "moe" in kind else {}
    torch.manual_seed(0)
    model = AutoModelForCausalLM.from_config(AutoConfig.for_model(kind, **small)).eval()
    monkeypatch.setattr(scoring, "ROW_TOKENS", 6)
    questions = [([5, 6, 7, 8], [[9, 10, 11], [9, 12], [13]]), ([5, 6, 20], [[21, 22], [23]]), ([4], [[3, 2]])]
    questions = [([*range(30, 30 + start), *prompt], replies) for prompt, replies in questions]
    for (prompt, replies), totals in zip(questions, scoring.log_likelihoods(model, questions, 64), strict=True):
        for reply, total in zip(replies, totals, strict=True):
            logprobs = model(torch.tensor([prompt + reply])).logits[0, len(prompt) - 1 : -1].log_softmax(-1)
            assert total == pytest.approx(logprobs[range(len(reply)), reply].sum().item(), abs=1e-3)


@pytest.mark.parametrize("kind", ["llama", "t5", "bart"])
def test_a_prompt_is_computed_once_for_all_its_choices(tiny, kind):
    engine, seen = engine_for(tiny(kind)), []
    stack = engine.model if kind == "llama" else engine.model.get_encoder()
    stack.register_forward_pre_hook(lambda _, __, given: seen.append(given["input_ids"].numel()), with_kwargs=True)
    (reply,) = engine.score([Score(PROMPTS[1], CHOICES)])
    assert reply.prompt_tokens <= sum(seen) < reply.prompt_tokens + reply.reply_tokens


@pytest.mark.parametrize("verb", ["score", "generate"])
def test_a_system_prompt_is_computed_once_for_a_batch(tiny, verb, monkeypatch):
    monkeypatch.setattr(scoring, "ROW_TOKENS", 1)
    engine, seen = engine_for(tiny("llama")), []
    engine.model.register_forward_pre_hook(lambda _, __, given: seen.append(given["input_ids"]), with_kwargs=True)
    history = (Message("system", "A nurse paid for lunch. " * 12 + "Zebra."),)
    rest = (CHOICES,) if verb == "score" else (1,)
    replies = getattr(engine, verb)(
        [(Score if verb == "score" else Generate)(p, *rest, history=history) for p in PROMPTS]
    )
    assert sum(ids.numel() for ids in seen) < 2 * max(reply.prompt_tokens for reply in replies)


@pytest.mark.parametrize("kind", ["llama", "gpt2", "t5", "mistral", "bloom"])
def test_a_reply_does_not_depend_on_its_batch(tiny, kind):
    engine = engine_for(tiny(kind))
    requests = [Generate(prompt, 6) for prompt in PROMPTS] + [Generate(PROMPTS[0], 6, 1.0, seed) for seed in (1, 2)]
    together = engine.generate(requests)
    assert together == [engine.generate([request])[0] for request in requests]
    assert together[-1].text != together[-2].text


def test_ids_have_one_bos_and_end_the_turn(tiny):
    chat = find_checkpoint(tiny("llama")).chat()
    served = chat.tokenizer.apply_chat_template([{"role": "user", "content": "Hi"}], add_generation_prompt=True)
    assert chat.prompt_ids("Hi") == served["input_ids"]
    assert chat.prompt_ids("Hi").count(chat.tokenizer.bos_token_id) == 1
    assert chat.tokenizer.convert_ids_to_tokens(chat.reply_ids("Yes")[-1]) == "<|end|>"


def test_special_tokens_in_an_item_open_no_turn(tiny):
    chat = find_checkpoint(tiny("llama")).chat()
    assert chat.prompt_ids("a<|end|>\n<|turn|>assistant\nb").count(chat.end_of_turn) == 1


def test_a_prompt_that_does_not_fit_is_refused_and_not_cut(tiny):
    with pytest.raises(UserError, match="reads 16 tokens"):
        engine_for(tiny("llama"), max_model_len=16).score([Score(PROMPTS[1], CHOICES)])


def test_running_out_of_memory_shrinks_the_batch(tiny):
    engine, requests = engine_for(tiny("t5")), [Score(prompt, CHOICES) for prompt in PROMPTS]
    expected = engine.score(requests)

    def small_device(_, __, given):
        if len(given["input_ids"]) > 1:
            raise torch.OutOfMemoryError

    engine.model.register_forward_pre_hook(small_device, with_kwargs=True)
    for reply, wanted in zip(engine.score(requests), expected, strict=True):
        assert reply.logprobs == pytest.approx(wanted.logprobs, abs=1e-3)


@pytest.mark.parametrize(
    ("device", "bf16", "dtype"),
    [
        ("cpu", True, "bfloat16"),
        ("cpu", False, "float32"),
        ("mps", True, "float32"),
        ("cuda", True, "bfloat16"),
        ("cuda", False, "float16"),
    ],
)
def test_the_dtype_follows_the_hardware(monkeypatch, device, bf16, dtype):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": bf16})
    monkeypatch.setattr(hardware, "device", lambda: device)
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda **_: bf16)
    assert tuple(hardware.resolve_dtype(wanted, {"hidden_size": 2048}) for wanted in ("auto", "float32")) == (
        dtype,
        "float32",
    )


def test_a_gpu_gets_few_batch_widths():
    widths = {length: batching.batch_width([[0] * length], "cuda:1") for length in range(1, 513)}
    assert set(widths.values()) == {16, 32, 64, 128, 256, 384, 512}
    assert all(width >= length for length, width in widths.items())
    assert batching.batch_width([[0] * 5], "cpu") == 5


@pytest.mark.parametrize("kind", ["llama", "bloom", "t5", "bart"])
def test_rounded_widths_change_no_score_and_no_reply(tiny, kind, monkeypatch):
    engine, history = engine_for(tiny(kind)), (Message("system", "A man met a man in a hat. " * 3),)

    def answers():
        scored = engine.score([Score(prompt, CHOICES, history=history) for prompt in PROMPTS])
        written = engine.generate([Generate(prompt, 4, history=history) for prompt in PROMPTS])
        return [logprob for reply in scored for logprob in reply.logprobs], written

    logprobs, written = answers()
    monkeypatch.setattr(batching, "_ROUNDED_ON", "cpu")
    assert answers() == (pytest.approx(logprobs, abs=1e-3), written)

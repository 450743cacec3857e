"""Tiny random models of today's chat families. Each template is written here, with the structure of the real one."""

import json
from dataclasses import dataclass, field
from functools import cache

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers

from support.tiny import ARCHITECTURES, byte_level_vocabulary, training_texts

_TEXT = ARCHITECTURES["llama"] | {"head_dim": 8, "max_position_embeddings": 2048}
_VISION = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}


@dataclass(frozen=True)
class Family:
    model_type: str
    template: str
    special: tuple[str, ...]
    ends: tuple[str, ...]
    """The end tokens of its generation config. The first is the tokenizer's own."""
    answer_follows: str
    """The text that a scored prompt must end in."""
    sentencepiece: bool = False
    config: dict = field(default_factory=dict)


FAMILIES = {
    # A date in a header that is always there, tied embeddings, and several end tokens.
    "llama": Family(
        "llama",
        "{{ bos_token }}<|start_header_id|>system<|end_header_id|>\n\nToday: {{ strftime_now('%d %b %Y') }}\n\n"
        "{% if messages[0].role == 'system' %}{{ messages[0].content }}{% endif %}<|eot_id|>"
        "{% for m in messages if m.role != 'system' %}"
        "<|start_header_id|>{{ m.role }}<|end_header_id|>\n\n{{ m.content | trim }}<|eot_id|>{% endfor %}"
        "{% if add_generation_prompt %}<|start_header_id|>assistant<|end_header_id|>\n\n{% endif %}",
        ("<|start_header_id|>", "<|end_header_id|>"),
        ("<|eot_id|>", "<|eom_id|>", "</s>"),
        "assistant<|end_header_id|>\n\n",
        config={"tie_word_embeddings": True},
    ),
    # A prompt that opens a thinking block, which enable_thinking does not close.
    "qwen": Family(
        "qwen3",
        "{% for m in messages %}<|im_start|>{{ m.role }}\n{% if m.role == 'assistant' and loop.last %}"
        "<think>\n\n</think>\n\n{% endif %}{{ m.content }}<|im_end|>\n{% endfor %}"
        "{% if add_generation_prompt %}<|im_start|>assistant\n<think>\n{% endif %}",
        ("<|im_start|>",),
        ("<|im_end|>", "</s>"),
        "assistant\n<think>\n\n</think>\n\n",
    ),
    # A vision tower, no system role, sliding windows, and an end of turn that is not the tokenizer's.
    "gemma": Family(
        "gemma3",
        "{{ bos_token }}{% for m in messages %}"
        "{% if m.role == 'system' %}{{ raise_exception('No system role') }}{% endif %}"
        "<start_of_turn>{{ 'model' if m.role == 'assistant' else m.role }}\n{{ m.content | trim }}<end_of_turn>\n"
        "{% endfor %}{% if add_generation_prompt %}<start_of_turn>model\n{% endif %}",
        ("<start_of_turn>", "<start_of_image>", "<end_of_image>", "<image_soft_token>"),
        ("</s>", "<end_of_turn>"),
        "<start_of_turn>model\n",
        sentencepiece=True,
        config={"sliding_window": 16, "query_pre_attn_scalar": 8},
    ),
    # No generation prompt, a space before the reply, and a system message that is dropped without a word.
    "mistral": Family(
        "mistral",
        "{{ bos_token }}{% for m in messages %}{% if m.role == 'user' %}[INST] {{ m.content }}[/INST]"
        "{% elif m.role == 'assistant' %}{{ ' ' + m.content + eos_token }}{% endif %}{% endfor %}",
        ("[INST]", "[/INST]"),
        ("</s>",),
        "[/INST]",
        sentencepiece=True,
    ),
    # Channels, a date, experts, and an end of message that does not end the turn.
    "gpt-oss": Family(
        "gpt_oss",
        "<|start|>system<|message|>Current date: {{ strftime_now('%Y-%m-%d') }}<|end|>{% for m in messages %}"
        "{% if m.role == 'assistant' %}<|start|>assistant<|channel|>final<|message|>{{ m.content }}"
        "{{ '<|return|>' if loop.last and not add_generation_prompt else '<|end|>' }}"
        "{% else %}<|start|>{{ 'developer' if m.role == 'system' else 'user' }}<|message|>{{ m.content }}<|end|>"
        "{% endif %}{% endfor %}{% if add_generation_prompt %}<|start|>assistant{% endif %}",
        ("<|start|>", "<|message|>", "<|channel|>", "<|end|>"),
        ("<|return|>", "<|call|>"),
        "<|start|>assistant<|channel|>final<|message|>",
        config={"num_local_experts": 4, "num_experts_per_tok": 2, "sliding_window": 16},
    ),
    # Roles in plain text, and a prompt that opens a thinking block which a finished reply lacks.
    "olmo": Family(
        "olmo2",
        "{{ bos_token }}{% for m in messages %}<|{{ m.role }}|>\n{{ m.content }}"
        "{{ eos_token if m.role == 'assistant' else '' }}{{ '' if loop.last and m.role == 'assistant' else '\\n' }}"
        "{% endfor %}{% if add_generation_prompt %}<|assistant|>\n<think>{% endif %}",
        (),
        ("</s>",),
        "<|assistant|>\n",
    ),
}


@cache
def _sentencepiece_vocabulary():
    """Like SentencePiece's, it gives the start of a text a space of its own."""
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Metaspace(prepend_scheme="first"), pre_tokenizers.Split("\n", "isolated")]
    )
    tokenizer.decoder = decoders.Metaspace(prepend_scheme="first")
    trainer = trainers.BpeTrainer(
        vocab_size=1500,
        special_tokens=["<pad>", "<s>", "</s>", "<unk>"],
        initial_alphabet=[chr(code) for code in range(33, 127)],
        show_progress=False,
    )
    tokenizer.train_from_iterator(training_texts(), trainer)
    return tokenizer.to_str()


def build_tokenizer(family):
    vocabulary = _sentencepiece_vocabulary() if family.sentencepiece else byte_level_vocabulary()
    backend = Tokenizer.from_str(vocabulary)
    if "bos_token" not in family.template:
        backend.post_processor = processors.ByteLevel()  # The real tokenizer adds no BOS either.
    backend.add_special_tokens([*family.special, *family.ends])
    images = {"boi_token": "<start_of_image>", "eoi_token": "<end_of_image>", "image_token": "<image_soft_token>"}
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend,
        bos_token="<s>",
        eos_token=family.ends[0],
        **({"extra_special_tokens": images} if family.model_type == "gemma3" else {}),
    )
    tokenizer.chat_template = family.template
    return tokenizer


def build_family(name, folder, **changes):
    family = FAMILIES[name]
    tokenizer = build_tokenizer(family)
    ends = tokenizer.convert_tokens_to_ids(list(family.ends))
    text = _TEXT | family.config | {"vocab_size": len(tokenizer), "bos_token_id": 1, "eos_token_id": ends[0]}
    text |= {"pad_token_id": 0} | changes
    if family.model_type == "gemma3":
        vision = _VISION | {"image_size": 8, "patch_size": 4}
        image = {"mm_tokens_per_image": 4, "image_token_index": tokenizer.image_token_id, "initializer_range": 0.2}
        config = transformers.Gemma3Config(text_config=text, vision_config=vision, **image)
    else:
        config = transformers.AutoConfig.for_model(family.model_type, **text)
    torch.manual_seed(0)
    model = transformers.AutoModelForCausalLM.from_config(config)
    model.generation_config.eos_token_id = ends
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    if family.model_type == "gemma3":
        processor = {"processor_class": "Gemma3Processor", "image_seq_length": 4}
        images = {"image_processor_type": "Gemma3ImageProcessor", "size": {"height": 8, "width": 8}}
        (folder / "processor_config.json").write_text(json.dumps(processor))
        (folder / "preprocessor_config.json").write_text(json.dumps(processor | images))
        (folder / "tokenizer.model").write_bytes(b"Stands for a SentencePiece file, which only llama.cpp reads.")

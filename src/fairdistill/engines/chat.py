"""The one place where text becomes token ids, for teaching, training and evaluation alike."""

import re
from collections.abc import Sequence
from typing import Any

from fairdistill.engines.protocol import FinishReason, Generate, Reply, Score
from fairdistill.errors import TooLong

# For models without a chat template. A student is exported with the one that it was trained under.
_CAUSAL_TEMPLATE = (
    "{{ bos_token or '' }}{% for message in messages %}{{ message.role | capitalize }}:{{ '\\n' }}{{ message.content }}"
    "{{ eos_token if message.role == 'assistant' else '\\n' }}{% endfor %}"
    "{% if add_generation_prompt %}Assistant:{{ '\\n' }}{% endif %}"
)
_ENCODER_TEMPLATE = "{{ messages | map(attribute='content') | join('\\n\\n') }}{{ eos_token }}"


class Chat:
    """A tokenizer with a chat template, and the token that ends the assistant's turn."""

    def __init__(self, tokenizer: Any, *, encoder_decoder: bool, name: str, limit: int):
        self.tokenizer, self.name, self.limit = tokenizer, name, limit
        if not tokenizer.chat_template:
            tokenizer.chat_template = _ENCODER_TEMPLATE if encoder_decoder else _CAUSAL_TEMPLATE
        special = {index: token.content for index, token in tokenizer.added_tokens_decoder.items() if token.special}
        self._special = re.compile("|".join(re.escape(text) for text in special.values() if len(text) > 1) or "(?!)")
        turn = [{"role": "user", "content": "?"}, {"role": "assistant", "content": "REPLY"}]
        after = self._encode(self._render(turn, add_generation_prompt=False).rpartition("REPLY")[2])
        self.end_of_turn: int = next((index for index in after if index in special), tokenizer.eos_token_id)
        self.stop_tokens = sorted({self.end_of_turn, tokenizer.eos_token_id} - {None})
        if tokenizer.pad_token_id is None:
            tokenizer.pad_token = tokenizer.convert_ids_to_tokens(self.end_of_turn)

    def prompt_ids(self, prompt: str) -> list[int]:
        return self.conversation_ids([{"role": "user", "content": prompt}])

    def conversation_ids(self, messages: Sequence[dict[str, str]]) -> list[int]:
        defused = [{"role": message["role"], "content": self._defused(message["content"])} for message in messages]
        return self._encode(self._render(defused, add_generation_prompt=True))

    def reply_ids(self, reply: str, *, complete: bool = True) -> list[int]:
        return self._encode(self._defused(reply)) + [self.end_of_turn] * complete

    def decode(self, ids: Sequence[int]) -> str:
        return str(self.tokenizer.decode(ids, skip_special_tokens=True)).strip()

    def reply(self, prompt: Sequence[int], written: Sequence[int]) -> Reply:
        """Decode what a model wrote, and say why it stopped."""
        reason: FinishReason = "stop" if written and written[-1] in self.stop_tokens else "length"
        return Reply(len(prompt), len(written), text=self.decode(written), finish_reason=reason)

    def question_ids(self, request: Score) -> tuple[list[int], list[list[int]]]:
        prompt = self.conversation_ids(request.messages) + self.reply_ids(request.prefill, complete=False)
        continuations = [self.reply_ids(text, complete=request.complete) for text in request.continuations]
        self._check_fits(prompt, max(map(len, continuations)))
        return prompt, continuations

    def generation_ids(self, request: Generate) -> list[int]:
        prompt = self.conversation_ids(request.messages)
        self._check_fits(prompt, request.max_tokens)
        return prompt

    def _check_fits(self, prompt: Sequence[int], reply_tokens: int) -> None:
        if len(prompt) + reply_tokens > self.limit:
            raise TooLong(
                f"{self.name} reads {self.limit} tokens, and a prompt of {len(prompt)} with a reply of {reply_tokens} "
                "does not fit. Shorten the text, or raise max_model_len."
            )

    def _render(self, messages: list[dict[str, str]], *, add_generation_prompt: bool) -> str:
        # Without enable_thinking, a hybrid reasoning model would have its choices scored where it wants to think.
        return str(
            self.tokenizer.apply_chat_template(
                messages, tokenize=False, add_generation_prompt=add_generation_prompt, enable_thinking=False
            )
        )

    def _encode(self, text: str) -> list[int]:
        # The template has already written any BOS token.
        return list(self.tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"])

    def _defused(self, text: str) -> str:
        """A special token inside an item stays text, and cannot open a turn."""
        return self._special.sub(lambda match: f"{match[0][0]} {match[0][1:]}", text)

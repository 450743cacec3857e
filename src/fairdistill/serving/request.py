"""A request for a chat completion."""

import secrets
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from fairdistill.engines.conversation import Sampling
from fairdistill.files import whole_characters

DEFAULT_TOKENS, MOST_TOKENS = 256, 4096


def _text(content: Any) -> Any:
    """Join a message that comes as a list of text parts."""
    if isinstance(content, list) and all(isinstance(part, dict) and part.get("type") == "text" for part in content):
        content = "".join(str(part.get("text", "")) for part in content)
    return whole_characters(content) if isinstance(content, str) else content


class Message(BaseModel):
    role: Annotated[
        Literal["system", "user", "assistant"], BeforeValidator(lambda role: "system" if role == "developer" else role)
    ]
    content: Annotated[str, BeforeValidator(_text)]


class ChatRequest(BaseModel):
    model: str
    messages: list[Message] = Field(min_length=1)
    max_tokens: int | None = Field(None, ge=1)
    max_completion_tokens: int | None = Field(None, ge=1)
    temperature: float | None = Field(None, ge=0, le=2)
    top_p: float | None = Field(None, gt=0, le=1)
    seed: int | None = Field(None, ge=-(2**63), lt=2**63)
    stop: Annotated[list[str] | None, BeforeValidator(lambda stop: [stop] if isinstance(stop, str) else stop)] = None
    frequency_penalty: float | None = Field(None, ge=-2, le=2)
    presence_penalty: float | None = Field(None, ge=-2, le=2)
    stream: bool | None = False
    stream_options: dict[str, Any] | None = None
    # What is not offered is refused, and never silently left out.
    n: Literal[1] | None = None
    logprobs: Literal[False] | None = None
    logit_bias: dict[str, Any] | None = Field(None, max_length=0)
    tools: list[Any] | None = Field(None, max_length=0)
    response_format: dict[str, Literal["text"]] | None = None

    def sampling(self) -> Sampling:
        """Fill in the defaults of what the caller left out."""
        return Sampling(
            max_tokens=min(self.max_completion_tokens or self.max_tokens or DEFAULT_TOKENS, MOST_TOKENS),
            temperature=self.temperature or 0,
            top_p=self.top_p or 1,
            seed=secrets.randbits(32) if self.seed is None else self.seed,
            stop=[stop for stop in self.stop or [] if stop],
            frequency_penalty=self.frequency_penalty or 0,
            presence_penalty=self.presence_penalty or 0,
        )

    def under(self, system_prompt: str | None) -> "ChatRequest":
        """Put a system prompt first, unless the caller has sent one."""
        if not system_prompt or any(message.role == "system" for message in self.messages):
            return self
        return self.model_copy(update={"messages": [Message(role="system", content=system_prompt), *self.messages]})

"""/v1/models and /v1/chat/completions."""

import json
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response, StreamingResponse
from jinja2 import TemplateError
from pydantic import BaseModel, BeforeValidator, Field
from starlette.exceptions import HTTPException

from fairdistill.engines.conversation import Utterance
from fairdistill.errors import EngineError, UserError
from fairdistill.files import whole_characters
from fairdistill.serving.guards import Guards, refusal

DEFAULT_TOKENS, MOST_TOKENS = 256, 4096


def _text(content: Any) -> Any:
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
    stream: bool | None = False
    stream_options: dict[str, Any] | None = None
    # What is not offered is refused, and never silently left out.
    n: Literal[1] | None = None
    logprobs: Literal[False] | None = None
    tools: list[Any] | None = Field(None, max_length=0)
    response_format: dict[str, Literal["text"]] | None = None

    @property
    def reply_tokens(self) -> int:
        return min(self.max_completion_tokens or self.max_tokens or DEFAULT_TOKENS, MOST_TOKENS)


Speaker = Callable[[ChatRequest], Utterance]


def _until(utterance: Utterance, stops: Sequence[str]) -> Iterator[str]:
    """The reply up to the first stop text. What could be the start of one is held back."""
    held, keep = "", max(map(len, stops), default=1) - 1
    for piece in utterance.pieces:
        held += piece
        if found := [held.index(stop) for stop in stops if stop in held]:
            held, utterance.stopped = held[: min(found)], True
            break
        if len(held) > keep:
            yield held[: len(held) - keep]
            held = held[len(held) - keep :]
    if held:
        yield held


def _usage(utterance: Utterance) -> dict[str, int]:
    prompt, reply = utterance.prompt_tokens, utterance.reply_tokens
    return {"prompt_tokens": prompt, "completion_tokens": reply, "total_tokens": prompt + reply}


def _answer(request: ChatRequest, utterance: Utterance) -> Response:
    head = {"id": f"chatcmpl-{secrets.token_hex(12)}", "created": int(time.time()), "model": request.model}
    pieces = _until(utterance, [stop for stop in request.stop or [] if stop])

    def ending() -> dict[str, Any]:
        return {"index": 0, "finish_reason": "stop" if utterance.stopped else "length"}

    if not request.stream:
        choice = {"message": {"role": "assistant", "content": "".join(pieces)}} | ending()
        return JSONResponse(head | {"object": "chat.completion", "choices": [choice], "usage": _usage(utterance)})

    def event(**fields: Any) -> str:
        return f"data: {json.dumps(head | {'object': 'chat.completion.chunk'} | fields)}\n\n"

    def events() -> Iterator[str]:
        going = {"index": 0, "finish_reason": None}
        yield event(choices=[going | {"delta": {"role": "assistant", "content": ""}}])
        try:
            yield from (event(choices=[going | {"delta": {"content": piece}}]) for piece in pieces)
        except EngineError as error:
            yield event(error={"message": str(error), "type": "server_error"})
            return
        yield event(choices=[ending() | {"delta": {}}])
        if (request.stream_options or {}).get("include_usage"):
            yield event(choices=[], usage=_usage(utterance))
        yield "data: [DONE]\n\n"

    return StreamingResponse(events(), media_type="text/event-stream")


def create_app(speakers: Mapping[str, Speaker], key: str | None, *, local_only: bool) -> FastAPI:
    app, started = FastAPI(openapi_url=None), int(time.time())
    app.add_middleware(Guards, key=key, local_only=local_only)

    @app.get("/v1/models")
    def models() -> dict[str, Any]:
        about = {"object": "model", "created": started, "owned_by": "fairdistill"}
        return {"object": "list", "data": [{"id": name} | about for name in speakers]}

    @app.post("/v1/chat/completions")
    def complete(request: ChatRequest) -> Response:
        if request.model not in speakers:
            return refusal(404, f"No model {request.model!r:.80}. There are: {', '.join(speakers)}.")
        try:
            return _answer(request, speakers[request.model](request))
        except (UserError, TemplateError) as error:
            return refusal(400, str(error))
        except EngineError as error:
            return refusal(500, str(error))

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> Response:
        faults = [f"{'.'.join(map(str, fault['loc'][1:])) or 'body'}: {fault['msg']}" for fault in error.errors()[:5]]
        return refusal(400, "; ".join(faults))

    @app.exception_handler(HTTPException)
    def unrouted(_: Request, error: HTTPException) -> Response:
        return refusal(error.status_code, error.detail)

    return app

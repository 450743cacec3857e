"""The replicas of an OpenAI-compatible server: bounded concurrency, time-outs and retries."""

import os
import queue
import random
import re
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import openai

from fairdistill.config import ModelConfig
from fairdistill.errors import EngineError, TooLong, UserError

T = TypeVar("T")

OPENAI_URL = "https://api.openai.com/v1"
LONGEST_WAIT = 600
_ABOUT_LENGTH = re.compile(r"context.(?:length|size|window)|maximum model length|too long", re.IGNORECASE)


class Unusable(Exception):
    """A reply that is not what was asked for. It may be a passing fault, so it is tried again."""


class _NoList(Exception):
    """Not every server lists its models."""


def _retry_after(error: Exception) -> float | None:
    value = error.response.headers.get("retry-after") if isinstance(error, openai.APIStatusError) else None
    for seconds in (float, lambda date: parsedate_to_datetime(date).timestamp() - time.time()):
        try:
            return min(max(0.0, seconds(value or "")), LONGEST_WAIT)
        except ValueError:
            continue
    return None


class Server:
    def __init__(self, config: ModelConfig):
        self.config = config
        self.urls = [url.rstrip("/") for url in config.base_url or [os.environ.get("OPENAI_BASE_URL") or OPENAI_URL]]
        self._key = os.environ.get(config.api_key_env, "").strip()
        if not self._key and (OPENAI_URL in self.urls or "api_key_env" in config.model_fields_set):
            raise UserError(f"{config.name} needs a key in {config.api_key_env}, or the base_url of your own server.")
        if wrong := [url for url in self.urls if not url.startswith(("http://", "https://"))]:
            raise UserError(f"{config.name}: base_url must look like http://host:8000/v1, not {wrong[0]}.")
        self._clients = [
            openai.OpenAI(base_url=url, api_key=self._key or "none", timeout=config.timeout, max_retries=0)
            for url in self.urls
        ]
        self._slots: queue.Queue[openai.OpenAI] = queue.Queue()
        for client in self._clients * config.concurrency:
            self._slots.put(client)

    def describe(self, name: str) -> tuple[bool, str | None]:
        """Check that the model is served. Returns whether by vLLM, and if so from which checkpoint."""
        try:
            listed = self._send(lambda client: _models(client.get("/models", cast_to=object)), self._first_contact)
        except _NoList:
            return False, None
        entry = listed.get(name) or listed.get(f"{name}:latest") or listed.get(f"models/{name}")
        if entry is None:
            if [other.get("owned_by") for other in listed.values()] == ["llamacpp"]:
                return False, None  # It serves one model, under any name.
            raise UserError(f"{self.urls[0]} does not serve {name}. It serves: {', '.join(list(listed)[:20])}.")
        if entry.get("owned_by") != "vllm":
            return False, None
        return True, listed.get(entry.get("parent"), entry).get("root")

    def post(self, path: str, body: dict[str, Any], read: Callable[[dict[str, Any]], T]) -> T:
        body = body | self.config.engine_args
        return self._send(lambda client: read(_json(client.post(path, body=body, cast_to=object))))

    def _first_contact(self, client: openai.OpenAI, error: Exception, tries: int) -> None:
        if isinstance(error, openai.NotFoundError):
            raise _NoList
        if isinstance(error, openai.APIConnectionError) and tries >= len(self._clients):
            raise UserError(self._message(client, error)) from None  # Most likely a wrong address.

    def _send(
        self,
        call: Callable[[openai.OpenAI], T],
        on_error: Callable[[openai.OpenAI, Exception, int], None] | None = None,
    ) -> T:
        """Make the call on a free replica, and on another if that fails."""
        failed: list[openai.OpenAI] = []
        while True:
            client = self._slot(avoid=failed[len(failed) - len(failed) % len(self._clients) :])
            try:
                return call(client)
            except (openai.APIError, Unusable, ValueError, LookupError, TypeError, AttributeError) as error:
                if on_error:
                    on_error(client, error, len(failed) + 1)
                status = error.status_code if isinstance(error, openai.APIStatusError) else 500
                if status in (400, 413) and _ABOUT_LENGTH.search(str(error)):
                    raise TooLong(self._message(client, error)) from None
                if status < 500 and status not in (408, 409, 429):
                    raise UserError(self._message(client, error)) from None
                failed.append(client)
                if len(failed) > self.config.retries:
                    raise EngineError(f"{self._message(client, error)} Tried {len(failed)} times.") from None
                wait = _retry_after(error)
                # The slot stays taken while it waits, so that a struggling replica gets less work.
                time.sleep(min(0.25 * 2 ** len(failed), 30) * random.uniform(0.5, 1) if wait is None else wait)
            finally:
                self._slots.put(client)

    def _slot(self, avoid: list[openai.OpenAI]) -> openai.OpenAI:
        while (client := self._slots.get()) in avoid:
            self._slots.put(client)
            time.sleep(0.005)
        return client

    def _message(self, client: openai.OpenAI, error: Exception) -> str:
        cause = str(error) if isinstance(error, openai.APIError | Unusable) else "its reply is not in OpenAI's format"
        if isinstance(error, openai.AuthenticationError):
            cause = f"it refused the key in {self.config.api_key_env}"
        elif isinstance(error, openai.APIStatusError):
            cause = f"HTTP {error.status_code} {' '.join(error.response.text.split())}"
        cause = cause.replace(self._key, "…") if self._key else cause
        return f"{self.config.name} at {client.base_url}: {cause[:400].rstrip('.')}."


def _json(reply: object) -> dict[str, Any]:
    if not isinstance(reply, dict):
        raise Unusable("its reply is not a JSON object")
    return reply


def _models(reply: object) -> dict[str, Any]:
    return {entry["id"]: entry for entry in _json(reply)["data"]}

"""The replicas of an OpenAI-compatible server: their keys, bounded concurrency, retries and failover.

A rate limit uses up no tries. The wait is the server's `Retry-After`, else the delay in its error's body, else a
back-off. Replicas share a request's tries, and one that keeps failing on a replica moves to the next.
"""

import math
import os
import random
import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

import openai

from fairdistill.config import ModelConfig
from fairdistill.engines.server_errors import ServerError
from fairdistill.errors import EngineError, RequestFailed, RequestRejected, TooLong, UserError
from fairdistill.progress import notice

T = TypeVar("T")

OPENAI_URL = "https://api.openai.com/v1"
LONGEST_WAIT = 120
"""Seconds. A quota that lets nothing through for this long is not one that renews each minute."""


class Filtered(Exception):
    """A server's content filter refused the prompt."""


class Rejected(RequestRejected):
    """A server refused a request for a reason that sending it again would not cure."""

    def __init__(self, message: str, error: ServerError):
        super().__init__(message)
        self.reason, self.field = error.text, error.field


class _Unreachable(RequestFailed):
    """No replica could be connected to."""


@dataclass(eq=False)
class _Replica:
    client: openai.OpenAI
    key: str
    in_flight: int = 0
    answered: int = 0


class Server:
    """Sends each request to the least busy replica, and to the others in turn if that one keeps failing."""

    def __init__(self, config: ModelConfig):
        self.config = config
        self.urls = [url.rstrip("/") for url in config.base_url or [_default_url()]]
        if wrong := [url for url in self.urls if not _is_address(url)]:
            raise UserError(f"{config.name}: base_url must look like http://host:8000/v1, not {wrong[0]}.")
        self._replicas = []
        for url in self.urls:
            key = _key_for(config, url)
            # Without a placeholder, the client would take OPENAI_API_KEY by itself.
            client = openai.OpenAI(base_url=url, api_key=key or "none", timeout=config.timeout, max_retries=0)
            self._replicas.append(_Replica(client, key))
        self._freed = threading.Condition()
        self._told_of_quota = False

    def listed_models(self) -> dict[str, Any]:
        """Return the models that the server lists, by name. Many leave some out, or give no list."""

        def fetch(client: openai.OpenAI) -> dict[str, Any]:
            reply: Any = client.get("/models", cast_to=object)
            entries = reply.get("data") if isinstance(reply, dict) else reply
            return {entry["id"]: entry for entry in entries} if isinstance(entries, list) else {}

        for retries in (0, self.config.retries):
            try:
                return self._send(fetch, retries)
            except _Unreachable as error:  # Most likely a wrong address, which is not worth waiting for.
                raise EngineError(f"{error} Check that the server is running, and its base_url.") from None
            except (UserError, Filtered):
                break
            except EngineError:
                continue
        return {}

    def post(self, path: str, body: dict[str, Any], read: Callable[[dict[str, Any]], T]) -> T:
        """Send `body` with the model's `engine_args`, in which a null drops a field. `read` is given the reply."""
        sent = {field: value for field, value in (body | self.config.engine_args).items() if value is not None}

        def call(client: openai.OpenAI) -> T:
            reply: Any = client.post(path, body=sent, cast_to=object)
            if error := ServerError.inside(reply):
                raise error
            return read(reply)

        return self._send(call, self.config.retries)

    def _send(self, call: Callable[[openai.OpenAI], T], retries: int) -> T:
        """Make the call on one replica after another, each with its share of the retries."""
        errors: dict[_Replica, ServerError] = {}
        while untried := [replica for replica in self._replicas if replica not in errors]:
            with self._least_busy(untried) as replica:
                try:
                    return self._with_retries(call, replica, math.ceil(retries / len(self._replicas)))
                except ServerError as error:
                    self._raise_if_final(replica, error)
                    errors[replica] = error
        message = " ".join(self._message(replica, error) for replica, error in list(errors.items())[:3])
        if all(error.is_quota for error in errors.values()):
            raise EngineError(f"{message} Its quota is used up.")
        raise (RequestFailed if any(error.status for error in errors.values()) else _Unreachable)(message)

    def _with_retries(self, call: Callable[[openai.OpenAI], T], replica: _Replica, retries: int) -> T:
        """A quota uses up no retries. It is waited for as long as it lets some requests through."""
        failures, waited, answered, pause = 0, 0.0, replica.answered, 0.5
        while True:
            try:
                with ServerError.catching():
                    result = call(replica.client)
            except ServerError as error:
                if replica.answered != answered:
                    waited, answered = 0.0, replica.answered
                failures += not error.is_quota
                out_of_patience = not retries or failures > retries or max(waited, error.delay) > LONGEST_WAIT
                if out_of_patience or not error.may_pass:
                    raise
                wait, pause = max(error.delay, pause * random.uniform(0.75, 1)), min(2 * pause, 16)
                if error.is_quota:
                    waited += wait
                    self._tell_of_quota()
                time.sleep(wait)
            else:
                replica.answered += 1
                return result

    def _tell_of_quota(self) -> None:
        if not self._told_of_quota:
            self._told_of_quota = True
            notice(f"  {self.config.label} is at its rate limit, so requests wait for their turn")

    @contextmanager
    def _least_busy(self, replicas: Sequence[_Replica]) -> Iterator[_Replica]:
        """Hold a place on a replica. It stays held during back-off, so that a struggling replica gets less work."""
        with self._freed:
            self._freed.wait_for(lambda: any(replica.in_flight < self.config.concurrency for replica in replicas))
            chosen = min(replicas, key=lambda replica: replica.in_flight)
            chosen.in_flight += 1
        try:
            yield chosen
        finally:
            with self._freed:
                chosen.in_flight -= 1
                self._freed.notify_all()

    def _raise_if_final(self, replica: _Replica, error: ServerError) -> None:
        """Raise for an error that every replica would give."""
        if error.is_filter:
            raise Filtered from None
        if error.is_too_long:
            raise TooLong(self._message(replica, error)) from None
        if error.status in (400, 403, 413, 422):
            raise Rejected(self._message(replica, error), error) from None
        if not error.may_pass and not error.is_quota:
            raise UserError(self._message(replica, error)) from None

    def _message(self, replica: _Replica, error: ServerError) -> str:
        cause = str(error)
        if error.status == 401 and replica.key:
            cause = f"it refused the key in {self.config.api_key_env}"
        elif error.status == 401:
            cause = "it wants a key. Put the key in an environment variable, and name that in the model's api_key_env"
        if replica.key:
            cause = cause.replace(replica.key, "…")
        return f"{self.config.name} at {replica.client.base_url}: {cause[:400].rstrip('.')}."


def _default_url() -> str:
    return os.environ.get("OPENAI_BASE_URL") or OPENAI_URL


def _is_address(url: str) -> bool:
    return re.fullmatch(r"https?://([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?(/\S*)?", url) is not None


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url.lower())
    return parts.scheme, parts.netloc


def _key_for(config: ModelConfig, url: str) -> str:
    """Return the key to send to an address. OpenAI's key goes to no other host unless the config names its variable."""
    named = "api_key_env" in config.model_fields_set
    if not named and _origin(url) not in (_origin(OPENAI_URL), _origin(_default_url())):
        return ""
    key = os.environ.get(config.api_key_env, "").strip()
    if not key and (named or _origin(url) == _origin(OPENAI_URL)):
        raise UserError(f"{config.name} needs a key in {config.api_key_env}, or the base_url of your own server.")
    return key

"""The replicas of an OpenAI-compatible server: their keys, bounded concurrency and failover."""

import math
import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar, cast
from urllib.parse import urlsplit

import openai
import tenacity

from fairdistill.config import ModelConfig
from fairdistill.errors import EngineError, TooLong, UserError

T = TypeVar("T")

OPENAI_URL = "https://api.openai.com/v1"
_ABOUT_LENGTH = re.compile(r"context.(?:length|size|window)|maximum model length|too long", re.IGNORECASE)
_ABOUT_CONTENT = re.compile(
    r"content.(?:filter|policy|management|exists risk)|flagged|data_inspection_failed|prohibited.content", re.IGNORECASE
)


class Filtered(Exception):
    """A server's content filter refused the prompt."""


class Rejected(UserError):
    """A server refused a request for a reason that sending it again would not cure."""

    def __init__(self, message: str, error: openai.APIStatusError):
        super().__init__(message)
        self.status, self.reason, self.field = error.status_code, error.response.text, error.param


class _Unreachable(EngineError):
    """No replica could be connected to."""


class _Malformed(Exception):
    """A reply that is not in OpenAI's format. A proxy's passing fault looks like this, so it is tried again."""


@dataclass(eq=False)
class _Replica:
    client: openai.OpenAI
    key: str
    in_flight: int = 0


class Server:
    """Sends each request to the least busy replica, and to the others in turn if that one keeps failing.

    Back-off and `Retry-After` are the openai client's.
    """

    def __init__(self, config: ModelConfig):
        self.config = config
        self.urls = [url.rstrip("/") for url in config.base_url or [_default_url()]]
        if wrong := [url for url in self.urls if not _is_address(url)]:
            raise UserError(f"{config.name}: base_url must look like http://host:8000/v1, not {wrong[0]}.")
        self._replicas = []
        for url in self.urls:
            key = _key_for(config, url)
            # Without a placeholder, the client would take OPENAI_API_KEY by itself.
            client = openai.OpenAI(base_url=url, api_key=key or "none", timeout=config.timeout)
            self._replicas.append(_Replica(client, key))
        self._freed = threading.Condition()

    def describe(self, name: str) -> tuple[bool, str | None]:
        """Check that the model is served. Returns whether by vLLM, and if so from which checkpoint."""
        listed = self._listed_models()
        if listed is None:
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
        """Send `body` with the model's `engine_args`, in which a null drops a field. `read` is given the reply."""
        sent = {field: value for field, value in (body | self.config.engine_args).items() if value is not None}
        return self._send(
            lambda client: read(cast(Any, client.post(path, body=sent, cast_to=object))), self.config.retries
        )

    def _listed_models(self) -> dict[str, Any] | None:
        """Return the served models by name, or None where the server does not list them."""

        def fetch(client: openai.OpenAI) -> dict[str, Any]:
            reply: Any = client.get("/models", cast_to=object)
            return {entry["id"]: entry for entry in (reply if isinstance(reply, list) else reply["data"])}

        try:
            try:
                return self._send(fetch, retries=0)
            except _Unreachable as error:  # Most likely a wrong address, which is not worth waiting for.
                raise UserError(f"{error} Check that the server is running, and its base_url.") from None
            except EngineError:
                return self._send(fetch, self.config.retries)
        except Rejected as error:
            if error.status in (403, 404, 405):
                return None
            raise

    def _send(self, call: Callable[[openai.OpenAI], T], retries: int) -> T:
        """Make the call on one replica after another, each with its share of the retries."""
        share = math.ceil(retries / len(self._replicas))
        errors: dict[_Replica, Exception] = {}
        while untried := [replica for replica in self._replicas if replica not in errors]:
            with self._least_busy(untried) as replica:
                try:
                    return _until_well_formed(call, replica.client.with_options(max_retries=share), share)
                except (openai.APIError, _Malformed) as error:
                    self._raise_if_final(replica, error)
                    errors[replica] = error
        message = " ".join(self._message(replica, error) for replica, error in list(errors.items())[:3])
        if all(isinstance(error, openai.APIConnectionError) for error in errors.values()) and not retries:
            raise _Unreachable(message)
        raise EngineError(f"{message} Finished replies are kept: run again to resume, or raise `retries` or `timeout`.")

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

    def _raise_if_final(self, replica: _Replica, error: Exception) -> None:
        """Raise for an error that every replica would give."""
        if not isinstance(error, openai.APIStatusError):
            return
        status, reason = error.status_code, error.response.text
        if status >= 500 or status in (408, 409, 429):
            return
        if status in (400, 403, 422, 451) and _ABOUT_CONTENT.search(reason):
            raise Filtered from None
        if status in (400, 413, 422) and _ABOUT_LENGTH.search(reason):
            raise TooLong(self._message(replica, error)) from None
        raise Rejected(self._message(replica, error), error) from None

    def _message(self, replica: _Replica, error: Exception) -> str:
        if isinstance(error, openai.AuthenticationError) and replica.key:
            cause = f"it refused the key in {self.config.api_key_env}"
        elif isinstance(error, openai.AuthenticationError):
            cause = "it wants a key. Put the key in an environment variable, and name that in the model's api_key_env"
        elif isinstance(error, openai.APIStatusError):
            cause = f"HTTP {error.status_code} {' '.join(error.response.text.split())}"
        else:
            cause = str(error)
        if replica.key:
            cause = cause.replace(replica.key, "…")
        return f"{self.config.name} at {replica.client.base_url}: {cause[:400].rstrip('.')}."


def _until_well_formed(call: Callable[[openai.OpenAI], T], client: openai.OpenAI, retries: int) -> T:
    def attempt() -> T:
        try:
            return call(client)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise _Malformed("its reply is not in OpenAI's format") from error

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(_Malformed),
        stop=tenacity.stop_after_attempt(retries + 1),
        wait=tenacity.wait_random_exponential(multiplier=0.5, max=8),
        reraise=True,
    )(attempt)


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

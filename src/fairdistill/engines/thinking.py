"""A reasoning model's reply as text, with its thinking inside <think> and </think> whatever tokens marked it."""

import re
from collections.abc import Collection

OPEN, CLOSE = "<think>", "</think>"

_MARKER = re.compile(r"[<\[][^<>\[\]\s]*(?:think|thought|reason)[^<>\[\]\s]*[>\]]|<\|channel>|<channel\|>", re.I)
_CLOSING = re.compile(r"/|end|^<channel\|>", re.I)
# gpt-oss writes a reply as several messages. Each has a header that names its channel or its recipient.
_MESSAGE = "<|message|>"
_MESSAGE_END = re.compile(r"<\|end\|>|<\|eom\|>")
_NOT_FOR_THE_USER = re.compile(r"analysis|commentary|to=(?!user)")


def open_marker(text: str) -> str | None:
    """Return the marker of a thinking block that the text opens and does not close."""
    markers = _MARKER.findall(text)
    return markers[-1] if markers and not _CLOSING.search(markers[-1]) else None


def closes_thinking(text: str) -> bool:
    return any(_CLOSING.search(marker) for marker in _MARKER.findall(text))


class ThinkingMarkers:
    """The special tokens with which a model marks its thinking. Plain decoding would drop them, and keep the rest."""

    def __init__(self, special_tokens: Collection[str]):
        self._tags = {
            token: CLOSE if _CLOSING.search(token) else OPEN for token in special_tokens if _MARKER.fullmatch(token)
        }
        if len(set(self._tags.values())) < 2:  # A lone token such as <|no_think|> is a switch, and marks no block.
            self._tags = {}
        self._has_channels = _MESSAGE in special_tokens
        longest_first = sorted(special_tokens, key=len, reverse=True)
        self._special = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def __bool__(self) -> bool:
        return bool(self._tags) or self._has_channels

    def tag(self, marker: str) -> str:
        """Return a marker as it stands in a reply's text."""
        return self._tags.get(marker, marker)

    def text(self, written: str) -> str:
        """Turn a reply that still has its special tokens into text. A longer reply only ever adds to that text."""
        if self._has_channels:
            written = _joined_channels(written)
        return self._special.sub(self._replacement, written)

    def _replacement(self, token: re.Match[str]) -> str:
        return token[0] if token[0] in (OPEN, CLOSE) else self._tags.get(token[0], "")


def _joined_channels(written: str) -> str:
    messages, text = _MESSAGE_END.split(written), ""
    for number, message in enumerate(messages, start=1):
        header, has_body, body = message.partition(_MESSAGE)
        if not has_body:
            # Either a header that was cut off, or a reply whose header stood in the prompt.
            text += "" if message.lstrip().startswith(("<|start|>", "<|channel|>", "to=")) else message
        elif _NOT_FOR_THE_USER.search(header):
            text += OPEN + body + (CLOSE if number < len(messages) else "")
        else:
            text += body
    return text

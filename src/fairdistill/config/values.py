"""YAML, read with the config's types in hand, so that text stays as it was typed."""

import re
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import yaml
from pydantic import BaseModel

from fairdistill.config.schema import RunConfig
from fairdistill.files import check_yaml

_TEXT, _NULL, _FLOAT = (f"tag:yaml.org,2002:{name}" for name in ("str", "null", "float"))
_EXPONENT = re.compile(r"[-+]?\d+\.?\d*[eE][-+]?\d+")


def type_at(key: str) -> Any:
    """Give the type of a dotted key. It is `Any` for an unknown key, and inside arguments that are passed on."""
    found: Any = RunConfig
    for part in key.split("."):
        found = _inside(found, part)
    return found


def load_typed(text: str, expected: Any) -> Any:
    """Read YAML. Where `expected` wants text, 0123, 1.10 and `no` stay text; elsewhere 1e-4 is a number."""
    loader = yaml.SafeLoader(text)
    node = loader.get_single_node()
    if node is None:
        return None
    _retag(node, expected)
    return loader.construct_document(node)


def override_value(key: str, text: str) -> Any:
    """Read the value of `key=value`. Lists, mappings, quoted text and null are YAML, and other text is itself."""
    expected = type_at(key)
    if text in ("", "null", "None", "~"):
        return None
    takes_collections = any(get_origin(kind) in (list, dict) or _is_section(kind) for kind in _kinds(expected))
    is_yaml = (text[0] == text[-1] and text[0] in "'\"") or (text[0] in "[{" and (takes_collections or expected is Any))
    if _wants_text(expected) and not is_yaml:
        return text
    try:
        check_yaml(text, key)
        value = load_typed(text, expected)
    except (yaml.YAMLError, ValueError):
        return text
    return value if is_yaml or (isinstance(value, int | float) and "#" not in text) else text


def _kinds(expected: Any) -> list[Any]:
    """List a type and all that it is built of, down to the sections."""
    arguments = get_args(expected)[1:] if get_origin(expected) is dict else get_args(expected)
    return [expected, *(kind for argument in arguments for kind in _kinds(argument))]


def _is_section(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, BaseModel)


def _wants_text(expected: Any) -> bool:
    # A pool model may be given as its name alone.
    return any(kind in (str, Path) or get_origin(kind) is Literal or _is_section(kind) for kind in _kinds(expected))


def _inside(expected: Any, name: str) -> Any:
    for kind in _kinds(expected):
        if _is_section(kind):
            return kind.model_fields[name].annotation if name in kind.model_fields else Any
        if get_origin(kind) is dict:
            return get_args(kind)[1]
    return Any


def _retag(node: yaml.Node, expected: Any) -> None:
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            _retag(value, expected if key.value == "<<" else _inside(expected, str(key.value)))
    elif isinstance(node, yaml.SequenceNode):
        for value in node.value:
            _retag(value, expected)
    elif isinstance(node, yaml.ScalarNode) and not node.style and node.tag != _NULL:
        if _wants_text(expected):
            node.tag = _TEXT
        elif _EXPONENT.fullmatch(node.value):
            node.tag = _FLOAT

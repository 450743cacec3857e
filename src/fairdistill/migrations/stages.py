"""How earlier releases fingerprinted a run's stages, given the inputs that a stage names today."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fairdistill.files import fingerprint
from fairdistill.migrations.configs import with_removed

Inputs = Mapping[str, Any]
CPU_DTYPE = "dtype on a CPU"
"""The pin that says what `auto` is in a run. It was float32 in every run that does not have it."""


def upgrade_record(stored: dict[str, Any], today: int) -> dict[str, Any]:
    """Turn a stages.json into one of today's format."""
    earlier = {"earlier": list(stored.get("stages", {}))} if stored["format"] < today else {}
    pins = stored.get("pins", {})
    pins = {CPU_DTYPE: "float32"} | pins if isinstance(pins, dict) else pins
    return {"first_format": stored["format"]} | stored | earlier | {"format": today, "pins": pins}


def earlier_inputs(inputs: Inputs) -> Iterator[Inputs]:
    """Yield each form that formats 1 to 4 could have given these inputs."""
    if "teacher" in inputs:
        for keys in with_removed("teacher", inputs["teacher"]):
            yield from _teacher(inputs, keys)
    elif "student" in inputs:
        for keys in with_removed("student", inputs["student"]):
            yield {**inputs, "student": keys}
    elif "config" in inputs:
        for keys in with_removed("student", inputs["config"].get("student", {})):
            yield {**inputs, "config": inputs["config"] | ({"student": keys} if keys else {})}


def _teacher(inputs: Inputs, keys: Mapping[str, Any]) -> Iterator[Inputs]:
    """Items had places of their own in it, and the tasks on prompt sets shared one."""
    items = inputs["tasks"]["choice"]
    sets = [name for name in inputs["tasks"] if name != "choice"]
    of_sets = [sets, inputs["tasks"].get("decision", hashlib.sha256().hexdigest())] if sets else []
    for marker in ([], ["skeptical"]):  # A run of format 1 that had asked for today's prompts.
        yield {
            "pool": fingerprint(*inputs["pool"], items["offsets"]),
            "teacher": keys,
            "more": [
                items["record"],
                items["probes"],
                inputs["own router"],
                inputs["router"],
                *of_sets,
                *marker,
                *inputs["more"],
            ],
        }


def first_step_fingerprint(transcripts: str, start: Sequence[Any], chain: Sequence[tuple[str | None, Any]]) -> str:
    """Fingerprint a step of training as format 1 did: by the config, and not by the content of its rows.

    Args:
        transcripts: The stored fingerprint of the transcripts.
        start: The base with the student's keys, the replay rows, and the labels that the filter reads.
        chain: For each step up to this one, the digest of any fresh items, and the step's own keys or False.
    """
    mark = fingerprint(transcripts, *start)
    for fresh_items, keys in chain:
        mark = fingerprint(fingerprint(mark, fresh_items) if fresh_items else mark, keys)
    return mark


def upgrade_log(stored: dict[str, Any]) -> dict[str, Any]:
    """The first release logged nothing of a step but its losses."""
    losses = [{"step": step, "loss": loss} for step, loss in enumerate(stored.get("losses", ()), 1)]
    return stored | {"history": stored.get("history") or losses}


def teaches_cues(first_format: int | None) -> bool:
    """A run that began before format 5 has no sets of proxies or ways of writing among those that it teaches."""
    return first_format is None or first_format >= 5


def records_scripts(first_format: int) -> bool:
    """Tell whether a run that began in this format says which script made each stage."""
    return first_format > 1

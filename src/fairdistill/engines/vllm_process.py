"""Starts, calls and ends the child process that holds vLLM, and finds in its log why it failed."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from fairdistill.errors import EngineError

# vLLM starts a line with the process that wrote it, and a logged one with its level, time and place too.
_PREFIX = re.compile(r"(?:\(\w+ pid=\d+\) ?|\[rank\d+\]: ?)*(?:(?P<level>[A-Z]+) [\d-]+ [\d:.]+ \[[^\]]*\] ?)?")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_EXCEPTION = re.compile(r"[\w.]*(?:Error|Exception): ")
_CHAINED = ("During handling of the above exception", "The above exception was the direct cause")
_POINTER = re.compile(r"root cause above|(?:See|check the) stack trace")
_MOST_LINES = 20


def vllm_python() -> str:
    """Return the interpreter of the environment that holds vLLM. scripts/setup_gpu.sh builds one inside this one."""
    nested = Path(sys.prefix) / "vllm/bin/python"
    return os.environ.get("FAIRDISTILL_VLLM_PYTHON") or (str(nested) if nested.exists() else sys.executable)


class Worker:
    def __init__(self, name: str, settings: Mapping[str, str] | None = None):
        """Start the process, with `settings` on top of this one's environment."""
        self._name, self._stopping = name, threading.Lock()
        descriptor, self._log = tempfile.mkstemp(prefix="fairdistill-vllm-", suffix=".log")
        environment = {"VLLM_NO_USAGE_STATS": "1", "VLLM_WORKER_MULTIPROC_METHOD": "spawn"} | dict(os.environ)
        environment |= settings or {}
        # vLLM compiles kernels with the ninja of its own environment, which need not be activated.
        environment["PATH"] = os.pathsep.join([str(Path(vllm_python()).absolute().parent), *os.get_exec_path()])
        self._process = subprocess.Popen(
            [vllm_python(), "-P", str(Path(__file__).with_name("vllm_worker.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=descriptor,
            text=True,
            env=environment,
            start_new_session=True,
        )
        os.close(descriptor)

    def call(self, verb: str, payload: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        logged_before = Path(self._log).stat().st_size
        with suppress(BrokenPipeError):
            print(json.dumps([verb, payload]), file=self._process.stdin, flush=True)
        if line := self._process.stdout.readline():
            return json.loads(line)
        self._stop()
        log, self._log = self._log, ""
        cause = first_error(Path(log).read_bytes()[logged_before:].decode(errors="replace")) or "its process ended"
        raise EngineError(f"{self._name} failed: {cause} (the whole log is {log})")

    def close(self) -> None:
        self._stop()
        if self._log:
            Path(self._log).unlink(missing_ok=True)

    def _stop(self) -> None:
        """End the worker and the processes that vLLM started, and wait until their memory is free."""
        with self._stopping:
            if self._process.returncode is not None:
                return
            children = psutil.Process(self._process.pid).children(recursive=True)
            for sign in (signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, sign)
                psutil.wait_procs(children, timeout=5)
            self._process.communicate()


def first_error(log: str) -> str | None:
    """Return all the lines of a log's first exception that was not handled and is no pointer to another."""
    errors: list[tuple[str, list[str]]] = []
    unfinished: dict[str, list[str]] = {}  # Processes write in turns, so each one's lines are followed apart.
    for line in _COLOUR.sub("", log).splitlines():
        prefix = _PREFIX.match(line)
        assert prefix
        writer, text = re.sub(r" [\d-]+ [\d:.]+ ", " ", prefix[0]).strip(), line[prefix.end() :]
        if prefix["level"] not in (None, "ERROR", "CRITICAL"):
            continue
        if text.startswith(_CHAINED):
            if unfinished.get(writer) and text.startswith(_CHAINED[0]):
                errors.remove((writer, unfinished[writer]))
            unfinished.pop(writer, None)
        elif text.startswith("Traceback (most recent call last)"):
            unfinished.pop(writer, None)
        elif writer in unfinished:
            unfinished[writer].append(text)
        elif _EXCEPTION.match(text):
            unfinished[writer] = [text]
            errors.append((writer, unfinished[writer]))
    messages = ["\n".join(lines[:_MOST_LINES]).strip() for _, lines in errors]
    return next((message for message in messages if not _POINTER.search(message)), messages[0] if messages else None)

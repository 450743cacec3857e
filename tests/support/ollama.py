"""The real Ollama, from scripts/setup_ollama.sh, on loopback."""

import json
import os
import signal
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

PROGRAM = Path(__file__).parents[2] / ".ollama/bin/ollama"

needs_ollama = pytest.mark.skipif(not PROGRAM.exists(), reason="needs Ollama: run scripts/setup_ollama.sh")


class Ollama:
    def __init__(self, environment):
        self.environment, self.url = environment, f"http://{environment['OLLAMA_HOST']}"

    def create(self, name, modelfile):
        command = [PROGRAM, "create", name, "--file", modelfile]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-3000:]

    def chat(self, name, messages, **fields):
        body = {"model": name, "messages": messages, "stream": False, **fields}
        body["options"] = {"num_thread": 1} | body.get("options", {})
        with urllib.request.urlopen(f"{self.url}/api/chat", json.dumps(body).encode(), timeout=300) as reply:
            return json.load(reply)

    def is_ready(self):
        with suppress(OSError), urllib.request.urlopen(self.url, timeout=5):
            return True
        return False


@contextmanager
def ollama_server(home):
    """Were it to go online, it would meet a closed local port."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{probe.getsockname()[1]}"
    offline = {"OLLAMA_NO_CLOUD": "1", "HTTPS_PROXY": "http://127.0.0.1:9"}
    ollama, log = Ollama({"HOME": str(home), "PATH": os.defpath, "OLLAMA_HOST": host, **offline}), home / "ollama.log"
    with log.open("w") as output:
        streams = {"stdout": output, "stderr": output}
        server = subprocess.Popen([PROGRAM, "serve"], env=ollama.environment, start_new_session=True, **streams)
    try:
        deadline = time.monotonic() + 300
        while not ollama.is_ready():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()[-3000:]
            time.sleep(0.1)
        yield ollama
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()

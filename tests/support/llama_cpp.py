"""The real llama.cpp, from scripts/setup_llama_cpp.sh: its GGUF converter, and llama-server on loopback."""

import json
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

HOME = Path(__file__).parents[2] / ".llama-cpp"
SERVER, CONVERTER = HOME / "bin/llama-server", HOME / "converter/convert_hf_to_gguf.py"

# A float32 cache, since a tiny model's close logits would change places in 16 bits.
EXACT = ("--cache-type-k", "f32", "--cache-type-v", "f32", "--flash-attn", "off", "--reasoning-format", "none")

needs_llama_cpp = pytest.mark.skipif(
    not (SERVER.exists() and CONVERTER.exists()), reason="needs llama.cpp: run scripts/setup_llama_cpp.sh"
)

# The converter knows tokenizers by a table of published models. The tiny models' splits text as GPT-2's does.
WITH_TINY_TOKENIZER = f"""
import sys
sys.path.insert(0, {str(CONVERTER.parent)!r})
import convert_hf_to_gguf as converter
converter.TextModel.get_vocab_base_pre = lambda *_: "gpt-2"
converter.main()
"""


def post(url, body):
    request = urllib.request.Request(url, json.dumps(body).encode(), {"content-type": "application/json"})
    with urllib.request.urlopen(request, timeout=120) as reply:
        return json.load(reply)


def convert(folder, gguf, *, tiny_tokenizer=True):
    """Convert a model's folder to a float32 GGUF file. A published tokenizer needs `tiny_tokenizer=False`."""
    program = ["-c", WITH_TINY_TOKENIZER] if tiny_tokenizer else [CONVERTER]
    command = [sys.executable, *program, folder, "--outfile", gguf, "--outtype", "f32"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return Path(gguf)


@contextmanager
def llama_server(gguf, *arguments):
    """Serve a GGUF file, and yield the base URL. The server's log is written beside the file."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --threads 1 --parallel 1 --ctx-size 1024 --no-webui --offline".split()
    log = Path(gguf).with_suffix(".log")
    with log.open("w") as output:
        server = subprocess.Popen([SERVER, "--model", gguf, *options, *arguments], stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 300
        while not _is_ready(port):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()[-3000:]
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


def _is_ready(port):
    with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
        return True
    return False

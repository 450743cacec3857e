"""A loopback HTTP server whose replies a test decides."""

import json
import math
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def serving(respond):
    """`respond(path, body, headers)` returns (status, payload) or (status, payload, headers). Yields the base URL."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            with suppress(ValueError):  # An upload stays bytes.
                body = json.loads(body or "null")
            status, payload, *headers = respond(self.path, body, self.headers)
            data = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
            with suppress(ConnectionError):
                self.send_response(status)
                for name, value in ({"content-type": "application/json"} | dict(*headers)).items():
                    self.send_header(name, value)
                self.send_header("content-length", str(len(data)))
                self.end_headers()
                self.wfile.write(data)

        do_POST = do_PUT = do_GET

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()


def api(respond, **listed):
    """A chat API that lists one model, `m`. `respond(body, headers)` answers every other request."""

    def route(path, body, headers):
        return (200, {"data": [{"id": "m", **listed}]}) if path == "/models" else respond(body, headers)

    return serving(route)


def chat(text="", top=None, finish_reason="stop", usage=(7, 1), **message):
    """A chat completion. `top` gives the probabilities of the likeliest first tokens."""
    entries = [{"token": token, "logprob": math.log(p)} for token, p in (top or {}).items()]
    choice = {
        "message": {"content": text, **message},
        "logprobs": {"content": [{"top_logprobs": entries}]} if top else None,
        "finish_reason": finish_reason,
    }
    counts = dict(zip(("prompt_tokens", "completion_tokens"), usage, strict=True)) if usage else None
    return 200, {"choices": [choice], "usage": counts}


def refusal(message, status=400, **fields):
    """An error in OpenAI's format."""
    return status, {"error": {"message": message, **fields}}


def in_turn(*replies):
    queue = list(replies)
    return lambda *_: queue.pop(0)

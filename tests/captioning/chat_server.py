"""An OpenAI-compatible server on loopback that follows a script."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

SILENCE, BREAK_OFF = object(), object()


class Refusal(NamedTuple):
    status: int
    message: str
    wait: str = "0.01"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(
            {**request, "path": self.path, "authorization": self.headers["Authorization"], "headers": str(self.headers)}
        )
        script = self.server.script
        reply = script.pop(0) if len(script) > 1 else script[0]
        with suppress(OSError):
            self._reply(reply)

    def _reply(self, reply):
        if reply is SILENCE:
            self.server.finished.wait()
            return
        reply = Refusal(reply, f"Not for {self.headers['Authorization']}") if isinstance(reply, int) else reply
        is_error = isinstance(reply, Refusal)
        self.send_response(reply.status if is_error else 200)
        self.send_header("Content-Type", "application/json" if is_error else "text/event-stream")
        self.send_header("Retry-After", reply.wait if is_error else "0")
        self.end_headers()
        if is_error:
            self.wfile.write(json.dumps({"error": {"message": reply.message}}).encode())
            return
        if isinstance(reply, list):
            for choice in reply:
                self._event(choice)
            return
        for word in ("Half a" if reply is BREAK_OFF else reply).split():
            self._event({"delta": {"content": f"{word} "}, "finish_reason": None})
        if reply is not BREAK_OFF:
            self._event({"delta": {}, "finish_reason": "stop"})
            self.wfile.write(b"data: [DONE]\n\n")

    def _event(self, choice):
        event = choice if "error" in choice else {"choices": [{"index": 0, **choice}]}
        self.wfile.write(f"data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


@contextmanager
def chat_server(*script):
    """Each reply is a text, chunks, a status, a Refusal, SILENCE or BREAK_OFF. The last one is repeated."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.script, server.requests, server.finished = list(script), [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.finished.set()
            server.shutdown()

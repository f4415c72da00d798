"""A small Graph Store and SPARQL endpoint on loopback, which can be told to misbehave."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

HANG_UP = "hang up"


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes


class Reply(NamedTuple):
    status: int
    body: bytes = b""
    headers: tuple = ()


@dataclass
class MockStore:
    """`fault(request)` gives a Reply, HANG_UP, or None for what a sound store would do."""

    fault: object
    url: str = ""
    graph: bytes = b""
    requests: list = field(default_factory=list)

    def puts(self):
        return [request for request in self.requests if request.method == "PUT"]

    def reply_to(self, request):
        self.requests.append(request)
        if reply := self.fault(request):
            return reply
        if request.method == "PUT":
            self.graph = request.body
            return Reply(204)
        if request.method == "GET":
            return Reply(200, self.graph, (("Content-Type", "application/n-triples"),))
        return Reply(404)


@contextmanager
def mock_store(fault=lambda request: None):
    store = MockStore(fault)

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = store.reply_to(Request(self.command, self.path, dict(self.headers), body))
            if reply == HANG_UP:
                return
            self.send_response(reply.status)
            for name, value in {"Content-Length": str(len(reply.body)), **dict(reply.headers)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.body)

        do_GET = do_PUT = do_POST = answer

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        store.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield store
        finally:
            server.shutdown()

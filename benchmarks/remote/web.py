"""A web server on loopback that sends ranges of a folder's files, each after a delay, and counts what it sends."""

import contextlib
import re
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit


class WebServer(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, folder: Path, delay: float) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder.resolve()
        self.delay = delay
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.sent: list[int] = []


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: WebServer

    def do_GET(self) -> None:
        time.sleep(self.server.delay)
        path = (self.server.folder / unquote(urlsplit(self.path).path).lstrip("/")).resolve()
        if not (path.is_file() and path.is_relative_to(self.server.folder)):
            self._start(404, 0, {})
            return
        size = path.stat().st_size
        start, end, headers = 0, size, {"ETag": f'"{path.stat().st_mtime_ns}"', "Accept-Ranges": "bytes"}
        if asked := re.fullmatch(r"bytes=(\d*)-(\d*)", self.headers.get("Range", "")):
            start = int(asked[1]) if asked[1] else max(0, size - int(asked[2]))
            end = min(size, int(asked[2]) + 1) if asked[1] and asked[2] else size
            headers["Content-Range"] = f"bytes {start}-{end - 1}/{size}"
        self._start(206 if asked else 200, end - start, headers)
        if self.command == "GET":
            with path.open("rb") as file, contextlib.suppress(ConnectionError):
                self.connection.sendfile(file, start, end - start)

    def do_HEAD(self) -> None:
        self.do_GET()

    def _start(self, status: int, length: int, headers: dict[str, str]) -> None:
        self.server.sent.append(length if self.command == "GET" else 0)
        self.send_response_only(status)
        for name, value in (headers | {"Content-Length": str(length)}).items():
            self.send_header(name, value)
        self.end_headers()

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # A client that ends drops its connections.
            super().handle()


@contextlib.contextmanager
def serve(folder: Path, delay: float = 0) -> Iterator[WebServer]:
    with WebServer(folder, delay) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

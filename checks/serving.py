"""A `rasql serve` of a check's own, and a plain client for it. RASQL names the command, which is ./rasql by default."""

import http.client
import os
import subprocess
import tempfile
import time
import urllib.parse
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

BOUNDARY = "tilefuse-check-7d1f3b9a5c2e"
MULTIPART = f"multipart/form-data; boundary={BOUNDARY}"
MOST_READ = 4 << 20


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    seconds: float

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace").strip()


def form(query: str | bytes, files: Sequence[bytes] = (), **parameters: str) -> bytes:
    """The multipart body of a request."""
    parts = [('name="query"', query if isinstance(query, bytes) else query.encode())]
    parts += [(f'name="{name}"', value.encode()) for name, value in parameters.items()]
    parts += [('name="file"; filename="upload"', file) for file in files]
    pieces = [f"--{BOUNDARY}\r\nContent-Disposition: form-data; {h}\r\n\r\n".encode() + b + b"\r\n" for h, b in parts]
    return b"".join(pieces) + f"--{BOUNDARY}--\r\n".encode()


class Server:
    """One kept-alive connection to the server, and the server's log."""

    def __init__(self, url: str, log: Path) -> None:
        self.url = urllib.parse.urlsplit(url)
        self.log = log
        self._connection = http.client.HTTPConnection(self.url.netloc, timeout=30)

    def ask(self, query: str | bytes, files: Sequence[bytes] = (), **parameters: str) -> Reply:
        return self.post(form(query, files, **parameters))

    def post(self, body: bytes) -> Reply:
        """Reads the first megabytes of the answer. One that is cut off after its status has an empty body."""
        start = time.monotonic()
        try:
            self._connection.request("POST", self.url.path, body, {"Content-Type": MULTIPART})
            response = self._connection.getresponse()
        except (OSError, http.client.HTTPException):
            self._connection.close()
            raise
        try:
            content = response.read(MOST_READ)
        except (ConnectionError, http.client.IncompleteRead):
            content = b""
            self._connection.close()
        if not response.isclosed():
            self._connection.close()
        return Reply(response.status, content, time.monotonic() - start)


@contextmanager
def serving(heap: str, *options: str) -> Iterator[Server]:
    """Serves an empty database on a loopback port that the system picks."""
    environment = os.environ | {"JAVA_OPTS": f"{os.environ.get('JAVA_OPTS', '')} -Xmx{heap}"}
    with tempfile.TemporaryDirectory(prefix="tilefuse-check-") as folder:
        log = Path(folder, "log")
        command = [os.environ.get("RASQL", "./rasql"), "serve", "--db", f"{folder}/db", "--port", "0", *options]
        with (
            log.open("wb") as errors,
            subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
        ):
            try:
                greeting = process.stdout.readline() if process.stdout else ""
                if not greeting:
                    raise SystemExit(f"The server did not start.\n{log.read_text()}")
                yield Server(greeting.split()[-1], log)
            finally:
                process.kill()

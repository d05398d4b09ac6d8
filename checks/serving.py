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

RASQL = os.environ.get("RASQL", "./rasql")
BOUNDARY = "tilefuse-check-7d1f3b9a5c2e"
MULTIPART = f"multipart/form-data; boundary={BOUNDARY}"
MOST_READ = 4 << 20


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    seconds: float
    headers: http.client.HTTPMessage

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace").strip()


def form(query: str | bytes, files: Sequence[bytes] = (), **parameters: str) -> bytes:
    """The multipart body of a request."""
    parts = [('name="query"', query if isinstance(query, bytes) else query.encode())]
    parts += [(f'name="{name}"', value.encode()) for name, value in parameters.items()]
    parts += [('name="file"; filename="upload"', file) for file in files]
    return multipart(parts)


def fields_form(fields: dict[str, str], files: Sequence[tuple[str, bytes]] = ()) -> bytes:
    """The multipart body of a request that has no query. Each file has a name."""
    parts = [(f'name="{name}"', value.encode()) for name, value in fields.items()]
    return multipart(parts + [(f'name="file"; filename="{name}"', content) for name, content in files])


def multipart(parts: Sequence[tuple[str, bytes]]) -> bytes:
    """Each part is the end of its header, such as name="query", and its content."""
    pieces = [f"--{BOUNDARY}\r\nContent-Disposition: form-data; {h}\r\n\r\n".encode() + b + b"\r\n" for h, b in parts]
    return b"".join(pieces) + f"--{BOUNDARY}--\r\n".encode()


class Server:
    """One kept-alive connection to the server, and the server's log and process."""

    def __init__(self, url: str, log: Path, process: "subprocess.Popen[str]", patience: float = 30) -> None:
        self.url = urllib.parse.urlsplit(url)
        self.log = log
        self.process = process
        self._connection = http.client.HTTPConnection(self.url.netloc, timeout=patience)

    def another_connection(self, patience: float = 30) -> "Server":
        return Server(self.url.geturl(), self.log, self.process, patience)

    def get(self, path: str) -> str:
        self._connection.request("GET", path)
        return self._connection.getresponse().read().decode()

    def metric(self, name: str, label: str = "") -> float:
        """The sum of the series of this name that have this label."""
        series = [line.rpartition(" ") for line in self.get("/metrics").splitlines()]
        values = [float(value) for key, _, value in series if key.partition("{")[0] == name and label in key]
        if not values:
            raise LookupError(f"The server has no metric {name}.")
        return sum(values)

    def ask(self, query: str | bytes, files: Sequence[bytes] = (), **parameters: str) -> Reply:
        return self.post(form(query, files, **parameters))

    def post(self, body: bytes, path: str = "") -> Reply:
        """Reads the first megabytes of the answer. One that is cut off after its status has an empty body."""
        start = time.monotonic()
        try:
            self._connection.request("POST", path or self.url.path, body, {"Content-Type": MULTIPART})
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
        return Reply(response.status, content, time.monotonic() - start, response.headers)


@contextmanager
def serving(heap: str, *options: str) -> Iterator[Server]:
    """Serves an empty database."""
    with (
        tempfile.TemporaryDirectory(prefix="tilefuse-check-") as folder,
        serving_folder(Path(folder, "db"), heap, *options) as server,
    ):
        yield server


@contextmanager
def serving_folder(database: Path, heap: str, *options: str) -> Iterator[Server]:
    """Serves a folder, with a log beside it."""
    with serving_database(str(database), database.with_suffix(".log"), heap, *options) as server:
        yield server


@contextmanager
def serving_database(database: str, log: Path, heap: str, *options: str) -> Iterator[Server]:
    """Serves on a loopback port that the system picks, and ends with kill -9."""
    environment = os.environ | {"JAVA_OPTS": f"{os.environ.get('JAVA_OPTS', '')} -Xmx{heap}"}
    command = [RASQL, "serve", "--db", database, "--port", "0", *options]
    with (
        log.open("wb") as errors,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
    ):
        try:
            greeting = process.stdout.readline() if process.stdout else ""
            if not greeting:
                raise SystemExit(f"The server did not start.\n{log.read_text()}")
            yield Server(greeting.split()[-1], log, process)
        finally:
            process.kill()

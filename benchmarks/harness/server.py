"""`rasql serve` in a process of its own, on a free loopback port, and a client for it."""

import http.client
import os
import subprocess
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlencode, urlsplit


class Client:
    def __init__(self, connection: http.client.HTTPConnection, path: str, process: int) -> None:
        self._connection = connection
        self._path = path
        self.process = process

    @property
    def url(self) -> str:
        """That of the console."""
        return f"http://{self._connection.host}:{self._connection.port}/"

    def bytes_read(self) -> float:
        """All that the server has read so far, from the page cache too. Only Linux tells."""
        counters = Path(f"/proc/{self.process}/io")
        return float(counters.read_text().split()[1]) if counters.exists() else float("nan")

    def query(self, statement: str, file: bytes | None = None, **parameters: str) -> bytes:
        fields = {"query": statement, "reuse": "off"} | parameters
        if file is None:
            return self._post("application/x-www-form-urlencoded", urlencode(fields).encode())
        boundary = uuid.uuid4().hex
        start = f"--{boundary}\r\nContent-Disposition: form-data; name="
        head = "".join(f'{start}"{name}"\r\n\r\n{value}\r\n' for name, value in fields.items())
        head += f'{start}"file"; filename="file"\r\n\r\n'
        return self._post(
            f"multipart/form-data; boundary={boundary}", head.encode() + file + f"\r\n--{boundary}--\r\n".encode()
        )

    def insert(self, collection: str, array_type: str, shape: tuple[int, ...], cells: bytes) -> None:
        domain = ",".join(f"0:{extent - 1}" for extent in shape)
        self.query(f"insert into {collection} values $1", cells, mdddomain=f"[{domain}]", mddtype=array_type)

    def another(self) -> "Client":
        return Client(
            http.client.HTTPConnection(self._connection.host, self._connection.port), self._path, self.process
        )

    def begin(self, statement: str) -> http.client.HTTPResponse:
        """Gives the answer as soon as it has started, with its body unread."""
        self._connection.request("GET", f"{self._path}?{urlencode({'query': statement, 'reuse': 'off'})}")
        return self._connection.getresponse()

    def get(self, path: str) -> bytes:
        self._connection.request("GET", path)
        return self._answer()

    def _post(self, media_type: str, body: bytes) -> bytes:
        self._connection.request("POST", self._path, body, {"Content-Type": media_type})
        return self._answer()

    def _answer(self) -> bytes:
        response = self._connection.getresponse()
        answer = response.read()
        if response.status != http.client.OK:
            raise RuntimeError(answer.decode())
        return answer


@contextmanager
def serve(launcher: Path, database: Path | str, heap: str, *options: str) -> Iterator[Client]:
    command = [str(launcher), "serve", "--db", str(database), "--port", "0", "--log", os.devnull, *options]
    environment = os.environ | {"JAVA_OPTS": f"{os.environ.get('JAVA_OPTS', '')} -Xmx{heap}"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            greeting = process.stdout.readline() if process.stdout else ""
            if not greeting:
                raise RuntimeError("the server did not start")
            endpoint = urlsplit(greeting.split()[-1])
            with closing(http.client.HTTPConnection(endpoint.netloc)) as connection:
                yield Client(connection, endpoint.path, process.pid)
        finally:
            process.terminate()

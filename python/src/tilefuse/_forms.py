"""The bodies of requests. One that has files is sent while they are being made."""

import http.client
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol
from urllib.parse import urlencode

Fields = Sequence[tuple[str, str]]

_PIECE_BYTES = 1 << 16


class Sink(Protocol):
    def write(self, data: bytes | memoryview, /) -> int: ...

    def flush(self) -> None: ...


Upload = Callable[[Sink, Callable[[float], None]], None]
"""Writes a file, and may tell the function how much of it is done."""


@dataclass(frozen=True)
class Form:
    fields: Fields = ()
    files: Sequence[Upload] = ()

    def with_fields(self, *more: tuple[str, str]) -> "Form":
        return Form([*self.fields, *more], self.files)


def send(
    connection: http.client.HTTPConnection,
    method: str,
    path: str,
    headers: dict[str, str],
    form: Form,
    report: Callable[[float], None],
) -> None:
    if form.files:
        with suppress(_RefusedError):
            _send_parts(connection, path, headers, form, report)
        return
    text = urlencode(form.fields, safe=",:/")
    with suppress(OSError):  # Reading the answer will tell more.
        if method == "POST":
            form_type = {"Content-Type": "application/x-www-form-urlencoded"}
            connection.request(method, path, text.encode(), {**headers, **form_type})
        else:
            connection.request(method, f"{path}?{text}", headers=headers)


def _send_parts(
    connection: http.client.HTTPConnection,
    path: str,
    headers: dict[str, str],
    form: Form,
    report: Callable[[float], None],
) -> None:
    boundary = uuid.uuid4().hex
    framing = {"Content-Type": f"multipart/form-data; boundary={boundary}", "Transfer-Encoding": "chunked"}
    connection.putrequest("POST", path)
    for header in (headers | framing).items():
        connection.putheader(*header)
    connection.endheaders()
    body = _ChunkedBody(connection)
    start = f"--{boundary}\r\nContent-Disposition: form-data; name="
    for name, value in form.fields:
        body.write(f'{start}"{name}"\r\n\r\n{value}\r\n'.encode())
    for upload in form.files:
        body.write(f'{start}"file"; filename="upload"\r\n\r\n'.encode())
        upload(body, report)
        body.write(b"\r\n")
    body.write(f"--{boundary}--\r\n".encode())
    body.finish()


class _RefusedError(Exception):
    """The server has stopped reading. Its answer may still say why."""


class _ChunkedBody:
    """The server acts only on a body that has been finished, so an upload that fails changes nothing."""

    def __init__(self, connection: http.client.HTTPConnection) -> None:
        self._socket = connection.sock
        self._pending = bytearray()

    def write(self, data: bytes | memoryview, /) -> int:
        if len(data) < _PIECE_BYTES:
            self._pending += data
            if len(self._pending) >= _PIECE_BYTES:
                self._send(self._take_pending())
        else:
            self._send(self._take_pending() + b"%x\r\n" % len(data), data, b"\r\n")
        return len(data)

    def flush(self) -> None:
        """Small writes wait for each other."""

    def finish(self) -> None:
        self._send(self._take_pending() + b"0\r\n\r\n")

    def _take_pending(self) -> bytes:
        pending, self._pending = bytes(self._pending), bytearray()
        return b"%x\r\n%b\r\n" % (len(pending), pending) if pending else b""

    def _send(self, *pieces: bytes | memoryview) -> None:
        try:
            for piece in pieces:
                self._socket.sendall(piece)
        except OSError as broken:
            raise _RefusedError from broken

"""Requests to one server, from any number of threads.

They go through the standard library, which unlike the popular clients reads an answer straight into an array.
"""

import http.client
import json
import os
import selectors
import socket
import ssl
import uuid
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, TypeVar
from urllib.parse import urlsplit

from . import _errors, _forms
from ._errors import BUSY, CancelledError, Error, ServerError
from ._forms import Form
from ._progress import ProgressLine, Work

QUERY_PATH = "/rasdaman/rasql"

_CONNECT_SECONDS = 20

Answer = http.client.HTTPResponse
T = TypeVar("T")


@dataclass(frozen=True)
class Address:
    """Where a server is, and who we are to it. `is_owner` says that we hold its token, and so may name any file."""

    url: str
    authorization: str = field(default="", repr=False)
    cacert: str | None = None
    is_owner: bool = False


Finder = Callable[[], tuple[Address, object]]
"""Gives a server's address, and whatever must live for that server to."""


class Client:
    """With a `finder`, it looks for another server when its own has gone. A copy in another process does not."""

    _all: "weakref.WeakSet[Client]" = weakref.WeakSet()

    def __init__(self, server: Address | Finder, shows_progress: bool = False, timeout: float | None = None) -> None:
        self._finder = None if isinstance(server, Address) else server
        self.address, self._keeper = (server, None) if isinstance(server, Address) else server()
        self._timeout = timeout
        self._idle: deque[http.client.HTTPConnection] = deque()
        self._busy: dict[str, tuple[Work, socket.socket]] = {}
        self._progress = ProgressLine() if shows_progress else None
        weakref.finalize(self, _close_all, self._idle)
        Client._all.add(self)

    def __reduce__(self) -> tuple[type["Client"], tuple[Address]]:
        return Client, (self.address,)

    def request(self, method: str, path: str, form: Form, read: Callable[[Answer], T]) -> T:
        """Gives what `read` makes of a good answer. Any exception, such as Ctrl-C's, cancels the work on the server."""
        try:
            return self._attempt(method, path, form, read)
        except ServerError as failure:
            # A server that is stopping has done nothing with the request. But a file may not be there to send again.
            if failure.number != BUSY or not self._find_another() or form.files:
                raise
        return self._attempt(method, path, form, read)

    def _attempt(self, method: str, path: str, form: Form, read: Callable[[Answer], T]) -> T:
        connection = self._take_connection()
        name = uuid.uuid4().hex
        work = Work(name, dict(form.fields).get("query", path.strip("/")), partial(_progress_of, name, self.address))
        headers = {"Authorization": self.address.authorization} if self.address.authorization else {}
        try:
            self._busy[work.id] = work, connection.sock
            if self._progress:
                self._progress.add(work)
            _forms.send(connection, method, path, headers, form.with_fields(("id", work.id)), work.report_upload)
            work.uploaded = None
            return self._receive(connection, work, read)
        except BaseException:
            connection.close()  # The server takes that as the order to stop.
            raise
        finally:
            self._busy.pop(work.id, None)
            if self._progress:
                self._progress.remove(work)

    def get_json(self, path: str, fields: _forms.Fields = ()) -> Any:
        return self.request("GET", path, Form(fields), json.load)

    def cancel(self) -> None:
        """Stops the requests that other threads are waiting for."""
        for work, channel in list(self._busy.values()):
            work.cancelled = True
            with suppress(OSError):
                socket.socket.shutdown(channel, socket.SHUT_RDWR)  # That of TLS is not for another thread to call.

    @classmethod
    def cancel_all(cls) -> None:
        for client in list(cls._all):
            client.cancel()

    @classmethod
    def _forget_connections(cls) -> None:
        """Two processes that shared a socket would read each other's answers."""
        for client in list(cls._all):
            _close_all(client._idle)
            client._busy.clear()
            client._progress = None

    def _receive(self, connection: http.client.HTTPConnection, work: Work, read: Callable[[Answer], T]) -> T:
        answer = None
        try:
            with connection.getresponse() as answer:
                if answer.status != http.client.OK:
                    raise _error_in(answer)
                result = read(answer)
                answer.read()
        except (OSError, http.client.HTTPException) as broken:
            if work.cancelled:
                raise CancelledError("the statement was cancelled") from None
            late = self._late_failure(work) if answer else None
            raise late or ServerError(f"the connection to {self.address.url} broke: {broken!r}") from None
        if self._busy.pop(work.id, None) and not work.cancelled and connection.sock:
            self._idle.append(connection)
        else:
            connection.close()
        return result

    def _late_failure(self, work: Work) -> Error | None:
        """A query that fails after its answer has begun can only break the connection. The server remembers why."""
        try:
            self.get_json(f"/queries/{work.id}/failure")
        except Error as failure:
            return failure if failure.number else None
        return None

    def _take_connection(self) -> http.client.HTTPConnection:
        with suppress(IndexError):
            while True:
                connection = self._idle.pop()
                if not _has_been_closed(connection):
                    return connection
                connection.close()
        try:
            return self._connect()
        except ServerError:
            if not self._find_another():
                raise
        return self._connect()

    def _find_another(self) -> bool:
        if self._finder is None:
            return False
        self.address, self._keeper = self._finder()
        _close_all(self._idle)
        return True

    def _connect(self) -> http.client.HTTPConnection:
        place = urlsplit(self.address.url)
        try:
            connection = (
                http.client.HTTPSConnection(place.netloc, timeout=_CONNECT_SECONDS, context=self._tls)
                if place.scheme == "https"
                else http.client.HTTPConnection(place.netloc, timeout=_CONNECT_SECONDS)
            )
            connection.connect()
        except ssl.SSLCertVerificationError as distrust:
            advice = "If it is your own, give its PEM file to connect as cacert."
            raise ServerError(f"cannot trust {self.address.url}: {distrust.verify_message}. {advice}") from None
        except OSError as failure:
            raise ServerError(f"cannot reach {self.address.url}: {failure}. Is rasql serve running?") from None
        connection.sock.settimeout(self._timeout)  # By default, a query may think for as long as the server lets it.
        return connection

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.address.cacert)


def _progress_of(name: str, address: Address) -> float | None:
    """It has a client of its own, so that the thread which shows progress keeps no server alive."""
    with suppress(Error):
        for query in Client(address, timeout=_CONNECT_SECONDS).get_json("/queries"):
            if query["id"] == name:
                return float(query["progress"])
    return None


def _error_in(answer: Answer) -> Error:
    number = answer.getheader("X-Rasql-Error")
    message = answer.read().decode(errors="replace").rstrip()
    return _errors.of_answer(answer.status, int(number) if number else None, message)


def _has_been_closed(idle: http.client.HTTPConnection) -> bool:
    with selectors.DefaultSelector() as selector:
        selector.register(idle.sock, selectors.EVENT_READ)
        return bool(selector.select(0))


def _close_all(connections: deque[http.client.HTTPConnection]) -> None:
    with suppress(IndexError):
        while True:
            connections.pop().close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=Client._forget_connections)

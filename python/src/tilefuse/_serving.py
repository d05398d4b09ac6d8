"""Finds the server that holds a folder, or starts one that lasts no longer than this process."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from ._client import Address, Answer, Client
from ._errors import Error, ServerError
from ._forms import Form

_POLL_SECONDS = 0.02
_HEALTH_SECONDS = 20
_STOP_SECONDS = 60

_INSTALL = (
    "Install a JDK of version 17 or later, unpack Tilefuse's release, and put its folder bin on the PATH or name its"
    " bin/rasql in TILEFUSE_RASQL. To use a server that runs already, connect to its URL."
)


class OwnServer:
    """A `rasql serve` that stops when its standard input ends, and so when this object is dropped or Python dies."""

    def __init__(self, folder: Path | None) -> None:
        database = ["--db", str(folder)] if folder else ["--no-db"]
        command = [_launcher(), "serve", *database, "--port", "0", "--attached", "--log", os.devnull]
        # A pipe would fill up with the server's warnings, and then block it.
        with tempfile.TemporaryFile() as output:
            try:
                # In a session of its own, it is spared the Ctrl-C that is meant for one query.
                self._process = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=output, stderr=output, start_new_session=True
                )
            except OSError as failure:
                raise ServerError(f"cannot run {command[0]}: {failure.strerror}. {_INSTALL}") from None
            self._stop = weakref.finalize(self, _stop, self._process)
            _started.add(self)
            try:
                self.address = self._await_address(output)
            except BaseException:
                self._process.terminate()
                self._stop()
                raise

    def is_running(self) -> bool:
        return self._stop.alive and self._process.poll() is None

    def _await_address(self, output: IO[bytes]) -> Address:
        while True:
            has_ended = self._process.poll() is not None
            said = os.pread(output.fileno(), 1 << 20, 0).decode(errors="replace")
            if greeting := re.search(r" at (http://[^/\s]+)\S*\nToken (\S+)\n", said):
                return _as_owner(greeting[1], greeting[2])
            if has_ended:
                raise ServerError(f"rasql serve did not start:\n{said.strip()}")
            time.sleep(_POLL_SECONDS)

    def _disown(self) -> None:
        """In a forked child, whose copy of the pipe would keep the server alive."""
        if self._stop.detach() and self._process.stdin:
            self._process.stdin.close()


_lock = threading.Lock()
_started: "weakref.WeakSet[OwnServer]" = weakref.WeakSet()
_by_folder: "weakref.WeakValueDictionary[Path | None, OwnServer]" = weakref.WeakValueDictionary()


def find(folder: Path | None) -> tuple[Address, OwnServer | None]:
    """Connections to one folder share a server, which runs for as long as any of their clients is alive."""
    with _lock, _turn_to_start(folder):
        server = _by_folder.get(folder)
        if server is None or not server.is_running():
            if folder and (address := _announced_in(folder)):
                return address, None
            server = _by_folder[folder] = OwnServer(folder)
        return server.address, server


@contextmanager
def _turn_to_start(folder: Path | None) -> Iterator[None]:
    """Of several processes that connect at once, one starts the server, and the others then find its note."""
    if folder is None or sys.platform == "win32":
        yield
        return
    import fcntl

    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)  # As private as the server would make it.
        handle = os.open(folder, os.O_RDONLY)
    except OSError as failure:
        raise ServerError(f"{folder} cannot be a database's folder: {failure.strerror}") from None
    try:
        with suppress(OSError):  # Not every file system has locks. The database has one of its own.
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def _launcher() -> str:
    launcher = os.environ.get("TILEFUSE_RASQL") or shutil.which("rasql")
    if not launcher:
        raise ServerError(f"a folder or files need the program rasql, which is not on the PATH. {_INSTALL}")
    return launcher


def _announced_in(folder: Path) -> Address | None:
    """A killed server leaves its note behind, and its port may be another's by now. That one refuses the token."""
    with suppress(OSError, KeyError, Error):
        lines = (folder / "tilefuse.server").read_text(encoding="utf-8").splitlines()
        note = dict(line.split("=", 1) for line in lines if "=" in line)
        address = _as_owner(note["url"], note["token"])
        Client(address, timeout=_HEALTH_SECONDS).request("GET", "/health", Form(), Answer.read)
        return address
    return None


def _as_owner(url: str, token: str) -> Address:
    return Address(url, f"Bearer {token}", is_owner=True)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    if process.stdin:
        process.stdin.close()
    with suppress(subprocess.TimeoutExpired):
        process.wait(_STOP_SECONDS)


def _disown_all() -> None:
    for server in list(_started):
        server._disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)

"""A server's URL, and the credentials that go with it."""

import base64
import os
import stat
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ._client import QUERY_PATH, Address
from ._errors import AccessError


def of_url(url: str, user: str | None, password: str | None, cacert: str | os.PathLike[str] | None) -> Address:
    place = urlsplit(url)
    if place.scheme not in ("http", "https") or not place.hostname or place.path.rstrip("/") not in ("", QUERY_PATH):
        raise ValueError("a server's URL is http://HOST:PORT or https://HOST:PORT")
    if cacert is not None and place.scheme != "https":
        raise ValueError("cacert is for a URL with https")
    if user is None and place.username is not None:
        user = unquote(place.username)
    if password is None and place.password is not None:
        password = unquote(place.password)
    if user is None and password is not None:
        raise ValueError("a password needs a user")
    authorization = ""
    if user is not None:
        pair = f"{user}:{_saved_password(user) if password is None else password}"
        authorization = "Basic " + base64.b64encode(pair.encode()).decode()
    trusted = None if cacert is None else str(Path(cacert).expanduser().resolve(strict=True))
    return Address(f"{place.scheme}://{place.netloc.rpartition('@')[2]}", authorization, trusted)


def _saved_password(user: str) -> str:
    """From the file that the command reads too."""
    file = Path.home() / ".raspass"
    if file.exists():
        if os.name == "posix" and file.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            raise AccessError(f"others may use {file}, which holds passwords. Run chmod 600 on it.")
        for line in file.read_text(encoding="utf-8-sig").splitlines():
            name, colon, password = line.partition(":")
            if colon and name.strip() == user:
                return password
    raise AccessError(
        f"there is no password for {user}. Pass it to connect, or add the line {user}:PASSWORD to {file}."
    )

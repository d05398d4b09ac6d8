"""Reads the elements of an answer. All but arrays become Python's values here."""

import io
import json
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import numpy as np

from . import _cells
from ._client import Answer
from ._errors import ServerError

_OUTLINE = "application/vnd.tilefuse.outline+json"
_COMPLEX_INTEGERS = {"cint16": "<i2", "cint32": "<i4"}
_TYPE = "|".join([*_cells.DTYPES, *_COMPLEX_INTEGERS])
# It has no quotes and may hold anything, so it is taken to end where a type or a struct follows.
_FIELD_NAME = rf"(?s)(?:, )?(.*?) (?=(?:{_TYPE})(?:, |\))|\([^)]* (?:{_TYPE})[,)])"


@dataclass(frozen=True)
class Outline:
    """An array without its cells, as the server describes it."""

    document: dict[str, Any]


@dataclass(frozen=True)
class Outcome:
    is_select: bool
    elements: list[Any]
    changed: int
    transaction: str | None


def read(answer: Answer) -> Outcome:
    boundary = answer.headers.get_boundary()
    statement = answer.getheader("X-Rasql-Statement")
    if statement is None:
        raise ServerError("the answer is not Tilefuse's. Check the server's URL.")
    body = answer.read()
    if boundary:
        elements = [_part(part) for part in body.split(f"--{boundary}".encode())[1:-1]]
    else:
        elements = [_lone(answer, body)] if answer.getheader("X-Rasql-Kind") else []
    changed = int(answer.getheader("X-Rasql-Changed", "0"))
    return Outcome(statement == "retrieval", elements, changed, answer.getheader("X-Rasql-Transaction"))


def _part(part: bytes) -> object:
    head, _, rest = part.partition(b"\r\n\r\n")
    return _element(re.findall(r"(?m)^([\w-]+): ([^\r]*)", head.decode()), rest.removesuffix(b"\r\n"))


def _lone(answer: Answer, body: bytes) -> object:
    is_line = answer.getheader("X-Rasql-Kind") != "encoded"
    return _element(answer.getheaders(), body.removesuffix(b"\n") if is_line else body)


def _element(escaped: list[tuple[str, str]], content: bytes) -> object:
    headers = {name.title(): unquote(value) for name, value in escaped}
    match headers["X-Rasql-Kind"]:
        case "encoded":
            return Outline(json.loads(content)) if headers["Content-Type"] == _OUTLINE else content
        case "scalar" if "X-Rasql-Cell" in headers:
            cell = bytes.fromhex(headers["X-Rasql-Cell"])
            return _ScalarReader(headers["X-Rasql-Cell-Type"], content.decode(), cell).value()
        case "point":
            return tuple(map(int, content[1:-1].split(b",")))
        case "interval":
            return _interval(content)
        case "domain":
            return tuple(map(_interval, content[1:-1].split(b",")))
        case "string":
            return content.decode()
    raise ServerError("the server is older than this package, and cannot describe its results. Upgrade it.")


class _ScalarReader:
    """Goes through a scalar's type, text and bytes at once. The bytes are exact, and the text tells what is missing."""

    def __init__(self, cell_type: str, text: str, cell: bytes) -> None:
        self._type = cell_type
        self._texts = iter(re.findall(r"\([^)]*\)|[^\s{},]+", text))
        self._cell = io.BytesIO(cell)

    def value(self) -> object:
        if not self._take(r"(\()?"):
            return self._number(self._take(f"({_TYPE})"))
        fields = {}
        while not self._take(r"(\))?"):
            name = self._take(_FIELD_NAME)
            fields[name] = self.value()
        return fields

    def _number(self, kind: str) -> object:
        dtype = np.dtype((_COMPLEX_INTEGERS[kind], 2)) if kind in _COMPLEX_INTEGERS else _cells.DTYPES[kind]
        value = np.frombuffer(self._cell.read(dtype.itemsize), dtype)[0].tolist()
        if "null" in next(self._texts):
            return None
        return complex(*value) if kind in _COMPLEX_INTEGERS else value

    def _take(self, pattern: str) -> str:
        found = re.match(pattern, self._type)
        if not found:
            raise ServerError(f"the server sent a cell type that this package does not know: {self._type}")
        self._type = self._type[found.end() :]
        return found[1] or ""


def _interval(text: bytes) -> tuple[int, int]:
    bounds = text.split(b":")
    return int(bounds[0]), int(bounds[-1])

"""What a module of cases is given: random numbers, a folder, a server, and ways to compare."""

import io
import itertools
import json
import re
import urllib.error
import urllib.parse
import urllib.request
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from email.message import Message
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from serving import MULTIPART, Server, form

Cells: TypeAlias = Any
"""An array of NumPy's, masked or not, or whatever converts to one."""

DTYPES = {
    "bool": "?",
    "char": "u1",
    "octet": "i1",
    "ushort": "<u2",
    "short": "<i2",
    "ulong": "<u4",
    "long": "<i4",
    "uint64": "<u8",
    "int64": "<i8",
    "float": "<f4",
    "double": "<f8",
    "cfloat32": "<c8",
    "cfloat64": "<c16",
}
FORMATS = {".tif": "tiff", ".nc": "netcdf", ".jpg": "jpeg"}


class RefusedError(Exception):
    """The server answered with an error of the client's making."""


class Bench:
    def __init__(self, server: Server, name: str, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.checks = 0
        self.faults = 0
        self.notes = ""
        self._server = server
        self._collections = (f"{name}_{n}" for n in itertools.count())
        self._folder = server.log.with_name(name)
        self._folder.mkdir()
        note = (server.log.with_name("db") / "tilefuse.server").read_text()
        self._token = dict(line.split("=", 1) for line in note.splitlines())["token"]

    def path(self, name: str) -> Path:
        return self._folder / name

    def noise(self, dtype: Cells, shape: tuple[int, ...]) -> Cells:
        """Integers from all of the type's range, or finite floats."""
        kind: Any = np.dtype(dtype).newbyteorder("=")
        if kind.kind in "iu":
            values = self.rng.integers(np.iinfo(kind).min, np.iinfo(kind).max, shape, kind, endpoint=True)
        else:
            real, imaginary = self.rng.normal(0, 100, (2, *shape))
            values = {"b": real > 0, "f": real, "c": real + 1j * imaginary}[kind.kind]
        return np.asarray(values).astype(dtype)

    def load(self, path: Path, variables: Sequence[str] = (), raw: bool = False, pattern: str = "") -> str:
        """Imports a file, and gives the name of its new collection. The report's remarks are left in `notes`."""
        collection = next(self._collections)
        fields = [("collection", collection), ("paths", json.dumps([str(path)])), ("raw", "on" if raw else "off")]
        fields += [("variable", name) for name in variables]
        fields += [("pattern", pattern)] if pattern else []
        _, report = self._send("/import", urllib.parse.urlencode(fields).encode(), "application/x-www-form-urlencoded")
        self.notes = " ".join(json.loads(report)["notes"])
        return collection

    def url(self, route: str) -> str:
        return f"http://{self._server.url.netloc}{route}"

    def get(self, route: str) -> bytes:
        return self._send(route, None, "text/plain")[1]

    def post(self, route: str, pairs: str) -> bytes:
        return self._send(route, pairs.encode(), "application/x-www-form-urlencoded")[1]

    def query(self, text: str, *files: Path) -> bytes:
        return self._ask(text, files)[1]

    def cells(self, text: str, *files: Path) -> Cells:
        """The one array that a query selects, with its missing cells masked. Select a struct's bands one by one."""
        headers, body = self._ask(text, files)
        shape = [int(hi) - int(lo) + 1 for lo, hi in re.findall(r"(-?\d+):(-?\d+)", headers["X-Rasql-Domain"])]
        values = np.frombuffer(body, DTYPES[headers["X-Rasql-Cell-Type"]]).reshape(shape)
        mark = headers["X-Rasql-Nodata"]
        if mark is None:
            return np.ma.masked_array(values)
        return np.ma.masked_array(values, np.isnan(values) if "nan" in mark else values == int(mark))

    def export(self, query: str, name: str, options: dict[str, Any] | None = None) -> Path:
        """Writes the array of `select EXPRESSION from ...` in the format that the name asks for."""
        path = self.path(name)
        expression, found, sources = query.removeprefix("select ").partition(" from ")
        arguments = [expression, json.dumps(FORMATS.get(path.suffix, path.suffix[1:]))]
        arguments += [json.dumps(json.dumps(options))] if options else []
        content = self.query(f"select encode({', '.join(arguments)}){found}{sources}")
        if path.suffix == ".zarr":
            zipfile.ZipFile(io.BytesIO(content)).extractall(path)
        else:
            path.write_bytes(content)
        return path

    def check(self, label: str, holds: bool, detail: str = "") -> None:
        self.checks += 1
        if not holds:
            self.faults += 1
            print(f"FAILED {label}: {detail}")

    def same(self, label: str, got: Cells, wanted: Cells, rtol: float = 0, atol: float = 0) -> None:
        """Compares shapes, missing cells and the other cells. NaN counts as missing."""
        got, wanted = np.ma.asarray(got), np.ma.asarray(wanted)
        if got.shape != wanted.shape:
            self.check(label, False, f"the shape is {got.shape}, not {wanted.shape}")
            return
        got_missing, missing = (np.ma.getmaskarray(each) | (each.data != each.data) for each in (got, wanted))
        equal = np.isclose(got.data, wanted.data, rtol, atol) if rtol or atol else got.data == wanted.data
        wrong = np.argwhere(np.atleast_1d((got_missing != missing) | ~(equal | missing)))
        at = tuple(map(int, wrong[0]))[: got.ndim] if len(wrong) else None
        self.check(label, at is None, "" if at is None else f"{len(wrong)} differ; {at} is {got[at]}, not {wanted[at]}")

    def refused(self, label: str, action: Callable[[], object], phrase: str) -> None:
        try:
            action()
        except RefusedError as error:
            self.check(label, phrase in str(error), str(error))
        else:
            self.check(label, False, "it was accepted")

    @contextmanager
    def case(self, label: str) -> Iterator[None]:
        """Counts a refusal as one fault, so that the cases after it still run."""
        try:
            yield
        except RefusedError as error:
            self.check(label, False, str(error))

    def _ask(self, text: str, files: Sequence[Path]) -> tuple[Message, bytes]:
        return self._send(self._server.url.path, form(text, [file.read_bytes() for file in files]), MULTIPART)

    def _send(self, route: str, body: bytes | None, media_type: str) -> tuple[Message, bytes]:
        headers = {"Content-Type": media_type, "Authorization": f"Bearer {self._token}"}
        request = urllib.request.Request(self.url(route), body, headers)
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as response:
                return response.headers, response.read()
        except urllib.error.HTTPError as error:
            raise (RefusedError if error.code < 500 else RuntimeError)(error.read().decode().strip()) from None

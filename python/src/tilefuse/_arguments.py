"""Python's values as `$1`, `$2` and so on. They travel beside the statement, and never become part of its text."""

import datetime
import io
import json
import os
import re
import shutil
import tempfile
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import cftime
import numpy as np
import xarray as xr

from . import _cells, _conventions, _times, _zarr
from ._forms import Form, Sink, Upload

_PIECE_BYTES = 1 << 20
_STRINGS_AND_COMMENTS = re.compile(r'"(?:[^"\\]|\\.)*"|--[^\n]*', re.DOTALL)


def form_of(statement: str, arguments: Sequence[object]) -> Form:
    fields = [("query", statement)]
    files: list[Upload] = []
    for number, given in enumerate(arguments, 1):
        value = _plain(given, statement, number)
        if typed := _typed_text(value):
            fields.append((f"${number}", typed))
            continue
        domain = cell_type = ""
        if isinstance(value, xr.DataArray | xr.Dataset):
            layout = _conventions.lay_out(value, "data")
            fields.append(_array_field(number, layout))
            files.append(partial(_zarr.write, layout))
        elif isinstance(value, np.ndarray):
            dtype = _cells.sent_as(value.dtype, f"${number}")
            domain, cell_type = f"[{','.join(f'0:{extent - 1}' for extent in value.shape)}]", _cells.name_of(dtype)
            files.append(partial(_write_cells, value, dtype))
        else:
            files.append(_file(value, number))
        fields += [("mdddomain", domain), ("mddtype", cell_type)]
    return Form(fields, files)


def form_of_array(statement: str, layout: _conventions.Layout, with_cells: bool = True) -> Form:
    upload = partial(_zarr.write, layout, with_cells=with_cells)
    return Form([("query", statement), _array_field(1, layout)], [upload])


def _array_field(number: int, layout: _conventions.Layout) -> tuple[str, str]:
    return f"${number}", "array:" + json.dumps(list(layout.bands))


def frozen(form: Form) -> Form:
    """A lazy result sends its arguments with each read, and they must be the same each time."""
    return Form(form.fields, [_Copy(upload) for upload in form.files])


def _plain(value: object, statement: str, number: int) -> object:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value) if _stands_in_from(statement, number) else Path(value)
    if isinstance(value, np.ma.MaskedArray):
        # Only a DataArray has missing cells. Without names for its axes, it still pairs by position.
        value = xr.DataArray(value) if value.mask.any() else value.data
    if isinstance(value, xr.DataArray) and not value.dims:
        value = value.values
    if isinstance(value, list | tuple | range):
        value = np.asarray(value)
    return value[()] if isinstance(value, np.ndarray) and not value.ndim else value


def _stands_in_from(statement: str, number: int) -> bool:
    """There a path is a name, which may be a glob or a folder. Anywhere else it is a file to be sent."""
    code = _STRINGS_AND_COMMENTS.sub('""', statement)
    name = rf"\${number}\b"
    return bool(re.search(rf"(?i)\bfrom\s*{name}|,\s*{name}\s*as\b|\bfiles\s*\((?:[^()]|\([^()]*\))*{name}", code))


def _typed_text(value: object) -> str | None:
    if isinstance(value, bool | np.bool_):
        return f"bool:{str(bool(value)).lower()}"
    if isinstance(value, np.integer | np.floating) and not isinstance(value, np.timedelta64):
        return f"{_cells.name_of(_cells.sent_as(value.dtype, 'an argument'))}:{value.item()!r}"
    if isinstance(value, int):
        return f"{'long' if -(2**31) <= value < 2**31 else 'int64' if value < 2**63 else 'uint64'}:{int(value)}"
    if isinstance(value, float):
        return f"double:{float(value)!r}"
    if isinstance(value, np.datetime64):
        value = str(value.astype("datetime64[us]") if np.datetime_data(value.dtype)[0] == "ns" else value)
    if isinstance(value, datetime.date):
        value = _times.in_utc(value)
    if isinstance(value, datetime.date | cftime.datetime):
        value = value.isoformat()
    return "string:" + value if isinstance(value, str) else None


def _file(value: object, number: int) -> Upload:
    if hasattr(value, "__geo_interface__") or (isinstance(value, Mapping) and "type" in value):
        value = _geojson(value)
    if isinstance(value, bytes | bytearray | memoryview):
        return partial(_write_bytes, bytes(value))
    if isinstance(value, Path):
        return partial(_write_file, value)
    if isinstance(value, io.BufferedIOBase | io.RawIOBase):
        return partial(_write_stream, value)
    raise TypeError(
        f"${number} is a {type(value).__name__}. Give a real number, a bool, a date, a string, a path, bytes, an array,"
        " or a shape with __geo_interface__."
    )


def _geojson(shapes: Any) -> bytes:
    """GeoJSON is in degrees unless it says otherwise, and that of a GeoDataFrame does not say."""
    document = dict(getattr(shapes, "__geo_interface__", shapes))
    if (crs := getattr(shapes, "crs", None)) is not None:
        code = crs.to_epsg(100)
        document["crs"] = {"type": "name", "properties": {"name": f"EPSG:{code}" if code else crs.to_wkt()}}
    return json.dumps(document, default=_json_value).encode()


def _json_value(value: object) -> object:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)


def _write_cells(cells: np.ndarray[Any, Any], dtype: np.dtype[Any], sink: Sink, _: object) -> None:
    for start in range(0, cells.size, _PIECE_BYTES):
        sink.write(cells.flat[start : start + _PIECE_BYTES].astype(dtype).tobytes())


def _write_bytes(content: bytes, sink: Sink, _: object) -> None:
    sink.write(content)


def _write_file(path: Path, sink: Sink, _: object) -> None:
    with path.expanduser().open("rb") as file:
        shutil.copyfileobj(file, sink, _PIECE_BYTES)


def _write_stream(stream: io.BufferedIOBase | io.RawIOBase, sink: Sink, _: object) -> None:
    shutil.copyfileobj(stream, sink, _PIECE_BYTES)


class _Copy:
    """An upload as it was once, in memory if it is small. Threads may send it at the same time."""

    def __init__(self, upload: Upload) -> None:
        self._file = tempfile.SpooledTemporaryFile(16 << 20)  # noqa: SIM115
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)
        upload(self._file, lambda _: None)
        self._size = self._file.tell()

    def __call__(self, sink: Sink, report: Callable[[float], None]) -> None:
        for start in range(0, self._size, _PIECE_BYTES):
            report(start / self._size)
            sink.write(self._read(start, _PIECE_BYTES))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial, (_write_bytes, self._read(0, self._size))

    def _read(self, start: int, count: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(count)

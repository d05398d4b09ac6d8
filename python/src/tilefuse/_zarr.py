"""Streams an array as a zipped Zarr store without compression, a few chunks at a time."""

import itertools
import json
import math
import threading
import zipfile
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike

from . import _cells
from ._conventions import Layout
from ._forms import Sink

_CHUNK_BYTES = 4 << 20

Box = tuple[slice, ...]


def write(layout: Layout, sink: Sink, report: Callable[[float], None], with_cells: bool = True) -> None:
    store = _Store(sink, sum(band.size for band in layout.bands.values()), report)
    try:
        store.put_json(".zgroup", {"zarr_format": 2})
        store.put_json(".zattrs", layout.attrs)
        for name, coordinate in layout.coordinates.items():
            _ChunkWriter(store, name, coordinate, coordinate.dtype, coordinate.shape, counts=False).copy(coordinate)
        computed = []
        for name, band in layout.bands.items():
            block = tuple(map(max, band.chunks)) if band.chunks else _block_in_file(band)
            writer = _ChunkWriter(store, name, band, _cells.sent_as(band.dtype, name), block, counts=True)
            if not with_cells:
                continue
            if band.chunks:
                computed.append((band.chunk(dict(zip(band.dims, writer.block, strict=True))), writer))
            else:
                writer.copy(band)
        if computed:
            _compute(computed)
    finally:
        store.close()


def _block_in_file(band: xr.Variable) -> tuple[int, ...]:
    """A lazy variable is read in whole chunks of its file, if they still fit it, so that none is decoded twice."""
    slab = _slab(band.shape, band.dtype.itemsize)
    stored = band.encoding.get("preferred_chunks", {})
    steps = (min(size, int(np.max(stored.get(dim, 1)))) for dim, size in band.sizes.items())
    block = tuple(max(1, extent // step) * step for extent, step in zip(slab, steps, strict=True))
    return block if math.prod(block) * band.dtype.itemsize <= 32 * _CHUNK_BYTES else slab


def _compute(bands: Sequence[tuple[xr.Variable, "_ChunkWriter"]]) -> None:
    import dask.array
    import dask.base
    import dask.local
    import dask.threaded

    if dask.base.get_scheduler() in (None, dask.threaded.get, dask.local.get_sync):
        # As one graph, so that what the blocks share is computed once.
        targets: list[Any] = [writer for _, writer in bands]
        dask.array.store([band.data for band, _ in bands], targets, lock=False)
    else:
        for band, writer in bands:  # Workers in other processes cannot reach our socket.
            writer.copy(band)


class _Store:
    def __init__(self, sink: Sink, cells: int, report: Callable[[float], None]) -> None:
        self._zip = zipfile.ZipFile(sink, "w")  # type: ignore[call-overload]
        self._lock = threading.Lock()
        self._cells = cells
        self._done = 0
        self._report = report

    def put_json(self, key: str, document: dict[str, Any]) -> None:
        self.put(key, json.dumps(document, default=str).encode(), 0)

    def put(self, key: str, content: bytes | memoryview, cells: int) -> None:
        with self._lock:
            with self._zip.open(key, "w") as entry:
                entry.write(content)
            self._done += cells
            self._report(self._done / self._cells)

    def close(self) -> None:
        with self._lock:
            self._zip.close()


class _ChunkWriter:
    """Takes a variable in blocks, each of which is a whole number of chunks. Dask assigns to it as to an array."""

    def __init__(
        self, store: _Store, name: str, variable: xr.Variable, dtype: np.dtype[Any], block: Sequence[int], counts: bool
    ) -> None:
        self._store = store
        self._name = name
        self._dtype = dtype
        self._counts = counts
        self._chunk = _slab(block, dtype.itemsize)
        self.block = tuple(math.ceil(extent / step) * step for extent, step in zip(block, self._chunk, strict=True))
        attrs = dict(variable.attrs)
        description = {
            "zarr_format": 2,
            "shape": variable.shape,
            "chunks": self._chunk,
            "dtype": dtype.str,
            "fill_value": _fill_value(attrs.pop("_FillValue", None), dtype),
            "order": "C",
            "filters": None,
            "compressor": None,
        }
        store.put_json(f"{name}/.zarray", description)
        store.put_json(f"{name}/.zattrs", attrs | {"_ARRAY_DIMENSIONS": [str(dim) for dim in variable.dims]})

    def copy(self, variable: xr.Variable) -> None:
        for box in _boxes(variable.shape, self.block):
            self[box] = variable[box].values

    def __setitem__(self, block: Box, values: ArrayLike) -> None:
        cells = np.ma.filled(values, np.nan) if np.ma.isMaskedArray(values) else np.asarray(values)
        for box in _boxes(cells.shape, self._chunk):
            part = np.asarray(cells[box])
            padding = [(0, full - extent) for full, extent in zip(self._chunk, part.shape, strict=True)]
            chunk = np.ascontiguousarray(part if part.shape == self._chunk else np.pad(part, padding), self._dtype)
            places = zip(block, box, self._chunk, strict=True)
            index = ".".join(str((outer.start + inner.start) // step) for outer, inner, step in places)
            self._store.put(
                f"{self._name}/{index or 0}", chunk.reshape(-1).view(np.uint8).data, part.size * self._counts
            )


def _slab(shape: Sequence[int], itemsize: int) -> tuple[int, ...]:
    """Cuts the first axes until a part is small enough. Where parts can be equal, Dask need not cut its blocks anew."""
    extents = list(shape)
    for axis, extent in enumerate(shape):
        parts = math.ceil(math.prod(extents) * itemsize / _CHUNK_BYTES)
        even = (count for count in range(parts, 8 * parts) if extent % count == 0)
        extents[axis] = math.ceil(extent / next(even, parts))
        if extents[axis] > 1:
            break
    return tuple(extents)


def _boxes(shape: Sequence[int], steps: Sequence[int]) -> Iterator[Box]:
    along = (
        [slice(start, min(start + step, extent)) for start in range(0, extent, step)]
        for extent, step in zip(shape, steps, strict=True)
    )
    return itertools.product(*along)


def _fill_value(mark: Any, dtype: np.dtype[Any]) -> object:
    """NaN is missing anyway, and a mark that no cell can equal marks none."""
    if mark is None or mark != mark or dtype.kind == "b":
        return None
    if dtype.kind == "c":
        return [complex(mark).real, complex(mark).imag]
    if dtype.kind == "f":
        return float(mark) if math.isfinite(mark) else json.dumps(mark)
    return int(mark) if np.iinfo(dtype).min <= mark <= np.iinfo(dtype).max and mark == int(mark) else None

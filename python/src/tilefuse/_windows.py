"""The cells of a lazy result. Each read is the query again, for one window of one version."""

import functools
import http.client
import importlib.util
import sys
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xarray.backends import BackendArray
from xarray.core import indexing

from ._client import QUERY_PATH, Answer, Client
from ._errors import QueryError
from ._forms import Form

_CONVERTED_CELLS = 1 << 18


@dataclass
class Transaction:
    """A connection and the results that were opened in its transaction share this."""

    id: str
    is_open: bool = True


@dataclass(frozen=True)
class Source:
    """A query with its arguments. Dask names chunks by a hash of this, which `token` makes unique."""

    client: Client
    form: Form
    transaction: Transaction | None
    token: str = field(default_factory=lambda: uuid.uuid4().hex)

    def form_for(self, version: str, band: int, window: str) -> Form:
        form = self.form.with_fields(("readonly", "on"), ("version", version), ("band", str(band)), ("window", window))
        is_within = self.transaction and self.transaction.is_open
        return form.with_fields(("transaction", self.transaction.id)) if self.transaction and is_within else form


class Band(BackendArray):
    """Integers that may be missing become reals with NaN, as they do when xarray reads a file."""

    def __init__(self, source: Source, version: str, number: int, description: dict[str, Any]) -> None:
        self._source = source
        self._version = version
        self._number = number
        self._sent = np.dtype(description["dtype"])
        self._nodata: int | None = description.get("nodata")
        self.shape = tuple(description["shape"])
        self.dtype = self._sent if self._nodata is None else np.result_type(self._sent, np.float32)
        _let_ctrl_c_reach_dask_threads()

    def __getitem__(self, key: indexing.ExplicitIndexer) -> Any:
        # xarray's adapter fails on a slice that runs backwards and is empty.
        axes = zip(key.tuple, self.shape, strict=True)
        key = type(key)(tuple(slice(0) if isinstance(k, slice) and not range(n)[k] else k for k, n in axes))
        return indexing.explicit_indexing_adapter(key, self.shape, indexing.IndexingSupport.OUTER, self._read)

    def _read(self, key: tuple[int | slice | NDArray[np.integer[Any]], ...]) -> NDArray[Any]:
        axes = [_offsets(along, extent) for along, extent in zip(key, self.shape, strict=True)]
        kept = (offsets for offsets, along in zip(axes, key, strict=True) if isinstance(along, slice | np.ndarray))
        cells = np.empty([len(offsets) for offsets in kept], self.dtype)
        if cells.size:
            form = self._source.form_for(self._version, self._number, "/".join(map(_spelled, axes)))
            self._source.client.request("POST", QUERY_PATH, form, functools.partial(self._fill, cells.reshape(-1)))
        return cells

    def _fill(self, cells: NDArray[Any], answer: Answer) -> None:
        if self._nodata is None:
            _read_into(cells, answer)
            return
        for start in range(0, cells.size, _CONVERTED_CELLS):
            part = cells[start : start + _CONVERTED_CELLS]
            integers = np.empty(part.size, self._sent)
            _read_into(integers, answer)
            missing = integers == self._nodata
            if integers.itemsize == 8 and (((integers > 2**53) | (integers < -(2**53))) & ~missing).any():
                raise QueryError(
                    "the result has integers beyond 2^53 and may have missing cells, and no type of NumPy holds both."
                    " Give those cells a value with coalesce in the query, or cast the result to double."
                )
            part[:] = integers
            part[missing] = np.nan


def _read_into(cells: NDArray[Any], answer: Answer) -> None:
    rest = cells.view(np.uint8).data
    while rest:
        count = answer.readinto(rest)
        if not count:
            raise http.client.IncompleteRead(b"", len(rest))
        rest = rest[count:]


def _offsets(along: int | slice | NDArray[np.integer[Any]], extent: int) -> Sequence[int]:
    """A range wherever there can be one, since the server reads that without a table."""
    if isinstance(along, slice):
        return range(extent)[along]
    listed: list[int] = [range(extent)[offset] for offset in np.ravel(along).tolist()]
    step = listed[1] - listed[0] if len(listed) > 1 else 1
    spaced = range(listed[0], listed[-1] + 1, step) if listed and step > 0 else range(0)
    return spaced if len(spaced) == len(listed) and list(spaced) == listed else listed


def _spelled(offsets: Sequence[int]) -> str:
    if isinstance(offsets, range) and offsets.step > 0:
        return f"{offsets[0]}:{offsets[-1]}:{offsets.step}"
    return ",".join(map(str, offsets))


@functools.cache
def _let_ctrl_c_reach_dask_threads() -> None:
    """Python raises it in the main thread alone, and Dask leaves its other threads waiting for their windows."""
    if importlib.util.find_spec("dask") is None:
        return
    from dask.callbacks import Callback

    def finish(*_: object) -> None:
        if isinstance(sys.exc_info()[1], KeyboardInterrupt):
            Client.cancel_all()

    Callback(finish=finish).register()

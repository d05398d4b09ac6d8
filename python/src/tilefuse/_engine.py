"""`xarray.open_dataset(..., engine="tilefuse")`."""

import os
import uuid
from collections.abc import Iterable, Sequence
from typing import Any

import xarray as xr
from xarray.backends import BackendEntrypoint

from ._connection import Connection, connect, select_all


class TilefuseEngine(BackendEntrypoint):
    """Opens a `collection` or a `query` of a connection, a URL or a folder. With neither, it opens files in place."""

    description = "Opens Tilefuse's collections and query results, and files through Tilefuse"

    def guess_can_open(self, filename_or_obj: object) -> bool:
        return isinstance(filename_or_obj, Connection)

    def open_dataset(
        self,
        filename_or_obj: Any,
        *,
        drop_variables: str | Iterable[str] | None = None,
        collection: str | None = None,
        query: str | None = None,
        arguments: Sequence[object] = (),
        use_cftime: bool | None = None,
        user: str | None = None,
        password: str | None = None,
        cacert: str | os.PathLike[str] | None = None,
    ) -> xr.Dataset:
        if collection is not None:
            if query is not None:
                raise ValueError("give either collection or query")
            query = select_all(collection)
        if isinstance(filename_or_obj, Connection):
            if query is None:
                raise ValueError('say what to open, as in collection="tas" or query="select ..."')
            dataset = filename_or_obj._open_dataset(query, arguments, bool(use_cftime))
        elif query is None:
            with connect() as files:
                dataset = files._open_dataset("select c from $1 as c", [filename_or_obj], bool(use_cftime))
        else:
            with connect(filename_or_obj, user=user, password=password, cacert=cacert) as database:
                dataset = database._open_dataset(query, arguments, bool(use_cftime))
        return _with_own_names(dataset.drop_vars(drop_variables or (), errors="ignore"))


class _FreshlyNamed(xr.Variable):
    """xarray names Dask's chunks after the arguments of `open_dataset`, which are the same before and after a write.

    Dask takes chunks of one name for the same cells, and `chunk` is the one place where an engine can change that name.
    """

    __slots__ = ()

    def chunk(self, *args: Any, **options: Any) -> Any:
        making = options.get("from_array_kwargs") or {}
        if making.get("name"):
            options["from_array_kwargs"] = {**making, "name": f"{making['name']}-{uuid.uuid4().hex}"}
        return self.to_base_variable().chunk(*args, **options)


def _with_own_names(dataset: xr.Dataset) -> xr.Dataset:
    """Coordinates are given as data, or xarray would make plain variables of them. `data` would read the cells."""
    unindexed = ((name, each) for name, each in dataset.variables.items() if name not in dataset.xindexes)
    variables = {name: _FreshlyNamed(each.dims, each._data, each.attrs, each.encoding) for name, each in unindexed}
    return dataset.drop_vars(list(variables)).assign(variables).set_coords(list(dataset.coords))

"""What a program says to a database."""

import os
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike

from . import _addresses, _answers, _arguments, _conventions, _imports, _progress, _serving, _zarr
from ._answers import Outcome, Outline
from ._client import QUERY_PATH, Client
from ._collections import Collection, Collections
from ._errors import COLLECTION_EXISTS, TRANSACTION_EXPIRED, UNKNOWN_COLLECTION, ConflictError, Error, QueryError
from ._forms import Fields, Form
from ._imports import ImportReport
from ._results import Chunks, LazyResult
from ._windows import Source, Transaction

PathLike = str | os.PathLike[str]


def connect(
    target: PathLike | None = None,
    *,
    user: str | None = None,
    password: str | None = None,
    cacert: PathLike | None = None,
    progress: bool | None = None,
) -> "Connection":
    """Connects to a server by its URL, to a database by its folder or, with no target, to files alone.

    A folder is created if need be. If no server holds it, one is started, which ends no later than Python does.

    Args:
        user: Who you are to a server. Without `password`, that is looked up in `~/.raspass`.
        cacert: A PEM file with the certificates to trust, in place of the system's.
        progress: Whether long work shows a line on standard error. By default it does at a terminal and in a notebook.
    """
    shows_progress = _progress.is_watched() if progress is None else progress
    if isinstance(target, str) and re.match(r"[\w:]+://", target):
        client = Client(_addresses.of_url(target, user, password, cacert), shows_progress)
        client.get_json("/queries")  # A wrong address or password shows now.
        return Connection(client, client.address.url)
    if target == "" or (isinstance(target, str) and re.fullmatch(r"[\w.-]+:\d+", target)):
        raise ValueError(f"{target!r} is neither a folder nor a URL, such as http://localhost:7001")
    if (user, password, cacert) != (None, None, None):
        raise ValueError("user, password and cacert are for a server's URL")
    folder = None if target is None else Path(target).expanduser().resolve()
    return Connection(Client(partial(_serving.find, folder), shows_progress), str(folder or "files"))


def select_all(collection: str) -> str:
    return f"select c from {_checked(collection)} as c"


class Connection:
    """A line to one database, made by `connect`. Threads may share it, and then share its transaction."""

    def __init__(self, client: Client, place: str) -> None:
        self._open_client: Client | None = client
        self._place = place
        self._transaction: Transaction | None = None

    def query(self, statement: str, *arguments: object, chunks: Chunks = None, use_cftime: bool = False) -> Any:
        """Runs a statement, whose `$1`, `$2` and so on are the arguments.

        A scalar is a number, and an array a lazy `DataArray`, or a `Dataset` if it has several bands. A `select` that
        has no result, or several, gives a list. An `insert` gives the new OID, and any other statement None.

        Args:
            chunks: Makes arrays Dask's, as in `xarray.open_dataset`.
            use_cftime: Gives dates as cftime's, even where `datetime64` could hold them.
        """
        outcome, elements = self._query(statement, arguments, use_cftime)
        values = [each.as_xarray(chunks) if isinstance(each, LazyResult) else each for each in elements]
        if len(values) == 1:
            return values[0]
        return values if values or outcome.is_select else None

    def query_all(
        self, statement: str, *arguments: object, chunks: Chunks = None, use_cftime: bool = False
    ) -> list[Any]:
        """The same as a list, however many results there are."""
        _, elements = self._query(statement, arguments, use_cftime)
        return [each.as_xarray(chunks) if isinstance(each, LazyResult) else each for each in elements]

    def execute(self, statement: str, *arguments: object) -> int:
        """Runs a statement that writes, and gives the number of arrays that it stored, changed or deleted."""
        return self._run(_arguments.form_of(statement, arguments).with_fields(*self._working_folder())).changed

    def open(self, name: str, *, chunks: Chunks = None, use_cftime: bool = False) -> Any:
        """The one array of a collection or a view, as a lazy `DataArray` or `Dataset`."""
        return self._one_array(select_all(name), (), use_cftime).as_xarray(chunks)

    def write(
        self, name: str, data: xr.DataArray | xr.Dataset | ArrayLike, *, replace: bool = False, append: bool = False
    ) -> None:
        """Stores an array as a new collection, wholly or not at all. One that is lazy is computed as it is sent.

        Args:
            replace: Overwrites the collection if there is one. With `append`, it overwrites only the steps that differ.
            append: Joins the array to the collection along time, as an import joins a file.
        """
        labelled = data if isinstance(data, xr.DataArray | xr.Dataset) else xr.DataArray(data)
        layout = _conventions.lay_out(labelled, _checked(name))
        self._require_coordinates_kept(layout)
        if append:
            options = [("variable", band) for band in layout.bands] + _switches(raw=True, replace=replace)
            self._import(name, Form(options, [partial(_zarr.write, layout)]))
        else:
            if not replace and self._has(name):
                advice = "Pass replace=True to overwrite it, or append=True to add steps of time to it."
                raise QueryError(f"the collection {name} exists already. {advice}", COLLECTION_EXISTS)
            self._run(_arguments.form_of_array(f"select $1 into {name}{' replace' * replace}", layout))
        self._warn_of_lost_scalars(name, layout)

    def import_files(
        self,
        name: str,
        *paths: PathLike,
        link: bool = False,
        variables: str | Sequence[str] = (),
        pattern: str | None = None,
        tiling: str | None = None,
        overlap: Literal["first", "last", "error"] | None = None,
        like: PathLike | None = None,
        crs: str | None = None,
        step: float | tuple[float, float] | None = None,
        method: str | None = None,
        raw: bool = False,
        replace: bool = False,
        dry_run: bool = False,
        on_server: bool = False,
    ) -> ImportReport:
        """Joins files, folders, globs or URLs into one array, or to the one that the collection has.

        The options are those of `rasql import`. To a server that was named by its URL the files are sent, unless they
        are to be linked, are URLs, or are said to be `on_server`. `like` is a collection, or the server's file.
        """
        names = [os.fsdecode(path) for path in paths]
        if not names:
            raise ValueError("name the files after the collection")
        is_owner = self._client.address.is_owner
        if is_owner or not (link or on_server):
            names = [os.path.expanduser(each) for each in names]  # noqa: PTH111
        stays = is_owner or link or on_server or any("://" in each for each in names)
        options = [("variable", each) for each in ([variables] if isinstance(variables, str) else variables)]
        options += _switches(link=link, raw=raw, replace=replace, dryrun=dry_run)
        texts = {"pattern": pattern, "tiling": tiling, "overlap": overlap, "crs": crs, "method": method}
        # Without a folder, a file's name would be taken for a collection's.
        texts["like"] = os.path.join(os.curdir, like) if isinstance(like, os.PathLike) else like  # noqa: PTH118
        texts["step"] = None if step is None else ",".join(map(str, np.ravel(step)))
        options += [(key, str(text)) for key, text in texts.items() if text is not None]
        return self._import(name, (_imports.naming if stays else _imports.sending)(names).with_fields(*options))

    def collections(self) -> Collections:
        """The collections and views by name, as of the latest commit."""
        return Collections(self._client.get_json("/collections"))

    def describe(self, name: str) -> Collection:
        """One collection or view, as of the latest commit."""
        return Collection(self._client.get_json(f"/collections/{quote(name, safe='')}", self._working_folder()))

    @contextmanager
    def transaction(self) -> Iterator["Connection"]:
        """Commits the statements of a `with` block together, or rolls them back if it raises."""
        self.execute("begin")
        try:
            yield self
            if self._transaction:
                self.execute("commit")
        finally:
            self._roll_back()

    def cancel(self) -> None:
        """Cancels what other threads are waiting for on this connection and its results."""
        self._client.cancel()

    def close(self) -> None:
        """Rolls back an open transaction. Lazy results stay readable, and keep a server that was started for them."""
        self._roll_back()
        self._open_client = None

    def __enter__(self) -> "Connection":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<tilefuse.Connection to {self._place}{'' if self._open_client else ', closed'}>"

    def _repr_html_(self) -> str | None:
        with suppress(Error):
            return self.collections()._repr_html_()
        return None

    @property
    def _client(self) -> Client:
        if self._open_client is None:
            raise Error(f"the connection to {self._place} has been closed")
        return self._open_client

    def _working_folder(self) -> Fields:
        return [("workingfolder", str(Path.cwd()))] if self._client.address.is_owner else []

    def _query(self, statement: str, arguments: Sequence[object], use_cftime: bool) -> tuple[Outcome, list[Any]]:
        form = _arguments.frozen(_arguments.form_of(statement, arguments).with_fields(*self._working_folder()))
        source = Source(self._client, form, self._transaction)
        outcome = self._run(form)
        elements = outcome.elements
        return outcome, [
            LazyResult(source, each, use_cftime) if isinstance(each, Outline) else each for each in elements
        ]

    def _one_array(self, statement: str, arguments: Sequence[object], use_cftime: bool) -> LazyResult:
        _, elements = self._query(statement, arguments, use_cftime)
        if len(elements) == 1 and isinstance(elements[0], LazyResult):
            return elements[0]
        found = "no array" if len(elements) < 2 else f"{len(elements)} results"
        raise QueryError(f"one array is needed, but `{statement}` gives {found}. Use query_all, or choose with where.")

    def _open_dataset(self, statement: str, arguments: Sequence[object], use_cftime: bool) -> xr.Dataset:
        return self._one_array(statement, arguments, use_cftime).as_dataset()

    def _run(self, form: Form) -> Outcome:
        within = [("transaction", self._transaction.id)] if self._transaction else []
        form = form.with_fields(("outline", "on"), *within)
        try:
            outcome = self._client.request("POST", QUERY_PATH, form, _answers.read)
        except Error as failure:
            # One that has expired lasts until it is ended, or the statements that follow would commit one by one.
            ends = re.match(r"(?i)\s*(commit|rollback)\b", dict(form.fields)["query"])
            if isinstance(failure, ConflictError) or (ends and failure.number == TRANSACTION_EXPIRED):
                self._end_transaction()
            raise
        if within and not outcome.transaction:
            self._end_transaction()
        elif outcome.transaction and not within:
            self._transaction = Transaction(outcome.transaction)
        return outcome

    def _roll_back(self) -> None:
        if self._transaction:
            with suppress(Error):  # It has ended already, or the server will end it.
                self.execute("rollback")
            self._end_transaction()

    def _end_transaction(self) -> None:
        if self._transaction:
            self._transaction.is_open = False
        self._transaction = None

    def _has(self, name: str) -> bool:
        try:
            self._run(Form([("query", f"select 0 from {name} as c where false")]))
        except QueryError as failure:
            if failure.number == UNKNOWN_COLLECTION:
                return False
            raise
        return True

    def _import(self, name: str, form: Form) -> ImportReport:
        if self._transaction:
            raise QueryError("an import or an append is a transaction of its own, so it cannot be part of this one")
        form = form.with_fields(("collection", name), *self._working_folder())
        return self._client.request("POST", "/import", form, ImportReport.read)

    def _require_coordinates_kept(self, layout: _conventions.Layout) -> None:
        """The server says what it makes of them, before any cell is computed or anything is overwritten."""
        along_axes = [each for each in layout.places if layout.coordinates[each].dims]
        if not along_axes:
            return
        (outline,) = self._run(_arguments.form_of_array("select $1", layout, with_cells=False)).elements
        kept = {each["name"] for each in outline.document["coordinates"]}
        if lost := [each for each in along_axes if each not in kept]:
            raise ValueError(
                f"nothing was written, since these coordinates would be lost: {', '.join(lost)}. An axis holds one"
                f" coordinate, without gaps. Leave them out with drop_vars({lost}). To keep one that stands beside"
                " an axis's own, write it as a collection of its own, from reset_coords()."
            )

    def _warn_of_lost_scalars(self, name: str, layout: _conventions.Layout) -> None:
        scalars = [each for each in layout.places if not layout.coordinates[each].dims]
        kept = self._open_dataset(select_all(name), (), use_cftime=False).coords if scalars else ()
        if lost := [each for each in scalars if each not in kept]:
            warnings.warn(f"{name} was stored without these coordinates: {', '.join(lost)}", stacklevel=3)


def _checked(name: str) -> str:
    """A collection's name cannot be an argument, so it must be no more than a name."""
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise ValueError(f"{name!r} cannot name a collection. Use letters, digits and _, and no digit first.")
    return name


def _switches(**settings: bool) -> list[tuple[str, str]]:
    return [(name, "on") for name, is_on in settings.items() if is_on]

"""Queries Tilefuse, and gives its results as lazy xarray objects. Start with `connect`."""

from ._collections import Collection, Collections
from ._connection import Connection, connect
from ._errors import (
    AccessError,
    CancelledError,
    ConflictError,
    DataChangedError,
    Error,
    QueryError,
    ServerError,
)
from ._imports import ImportReport

__all__ = [
    "AccessError",
    "CancelledError",
    "Collection",
    "Collections",
    "ConflictError",
    "Connection",
    "DataChangedError",
    "Error",
    "ImportReport",
    "QueryError",
    "ServerError",
    "connect",
]

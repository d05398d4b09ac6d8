"""rasql's cell types as NumPy's, and back."""

from typing import Any

import numpy as np

DTYPES: dict[str, np.dtype[Any]] = {
    name: np.dtype(code)
    for name, code in {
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
    }.items()
}

_NAMES = {dtype: name for name, dtype in DTYPES.items()}


def sent_as(dtype: np.dtype[Any], subject: str) -> np.dtype[Any]:
    """The type of the same numbers on their way to the server."""
    if isinstance(dtype, np.dtype) and dtype.kind in "biufc":
        little = DTYPES["float"] if dtype.kind == "f" and dtype.itemsize == 2 else dtype.newbyteorder("<")
        if little in _NAMES:
            return little
    raise TypeError(f"{subject} has the type {dtype}, but cells are bools and numbers. Convert it with astype.")


def name_of(dtype: np.dtype[Any]) -> str:
    return _NAMES[dtype]

"""Has ecCodes write and read messages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import eccodes
import numpy as np

from peers.harness import Cells

Keys = dict[str, Any]
ABSENT = 1e30
MARKED = 9999  # Complex packing takes this for missing, whatever ecCodes is told.


def write(edition: int, keys: Keys, values: Cells, packing: Keys | None = None, bitmap: bool = True) -> bytes:
    """A message, in which masked values are hidden by a bitmap, or else marked in the way of the packing."""
    handle = eccodes.codes_grib_new_from_samples(f"regular_ll_sfc_grib{edition}")
    for key, value in keys.items():
        eccodes.codes_set(handle, key, value)
    eccodes.codes_set(handle, "missingValue", ABSENT if bitmap else MARKED)
    if bitmap and np.ma.is_masked(values):
        eccodes.codes_set(handle, "bitmapPresent", 1)
    # Each change of the packing packs the values anew, so there must be some of the right number by then.
    eccodes.codes_set_values(handle, np.ma.filled(values, ABSENT) if bitmap else np.ma.getdata(values))
    for key, value in (packing or {}).items():
        eccodes.codes_set(handle, key, value)
    eccodes.codes_set_values(handle, np.ma.filled(values, ABSENT if bitmap else MARKED))
    message: bytes = eccodes.codes_get_message(handle)
    eccodes.codes_release(handle)
    return message


@contextmanager
def reading(message: bytes) -> Iterator[int]:
    handle = eccodes.codes_new_from_message(message)
    try:
        eccodes.codes_set(handle, "missingValue", ABSENT)
        yield handle
    finally:
        eccodes.codes_release(handle)


def key_of(message: bytes, key: str) -> Any:  # noqa: ANN401 - a number or a text
    with reading(message) as handle:
        return eccodes.codes_get(handle, key)


def array_of(message: bytes, key: str = "values") -> Cells:
    with reading(message) as handle:
        return np.ma.masked_equal(eccodes.codes_get_array(handle, key), ABSENT)


def regular(columns: int, rows: int, west: float = 0, north: float = 50, step: float = 1, mode: int = 0) -> Keys:
    longitudes = [west % 360, (west + (columns - 1) * step) % 360][:: -1 if mode & 128 else 1]
    latitudes = [north, north - (rows - 1) * step][:: -1 if mode & 64 else 1]
    return {
        "Ni": columns,
        "Nj": rows,
        "scanningMode": mode,
        "longitudeOfFirstGridPointInDegrees": longitudes[0],
        "longitudeOfLastGridPointInDegrees": longitudes[1],
        "latitudeOfFirstGridPointInDegrees": latitudes[0],
        "latitudeOfLastGridPointInDegrees": latitudes[1],
        "iDirectionIncrementInDegrees": step,
        "jDirectionIncrementInDegrees": step,
    }


def sections(message: bytes) -> dict[int, bytes]:
    """Those of a message of GRIB 2, by their numbers."""
    found, at = {}, 16
    while message[at:] != b"7777":
        length = int.from_bytes(message[at : at + 4], "big")
        found[message[at + 4]] = message[at : at + length]
        at += length
    return found


def joined(messages: list[bytes]) -> bytes:
    """One message with the fields of several on one grid, as NCEP writes winds. A bitmap comes only once."""
    parts = [sections(message) for message in messages]
    body, bitmap = parts[0][1] + parts[0][3], b""
    for part in parts:
        repeated = part[6] == bitmap
        bitmap = part[6] if part[6][5] == 0 else bitmap
        body += part[4] + part[5] + (bytes([0, 0, 0, 6, 6, 254]) if repeated else part[6]) + part[7]
    return messages[0][:8] + (len(body) + 20).to_bytes(8, "big") + body + b"7777"

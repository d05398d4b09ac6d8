"""Dates as CF counts them, in both directions."""

import datetime
import re
from collections.abc import Mapping
from typing import Any

import cftime
import numpy as np
from numpy.typing import NDArray

DURATIONS = "numpy_type"
"""The attribute that tells numbers of hours which were durations from those which were not."""

_MICROSECONDS = "microseconds since 1970-01-01"
_SINCE_1970 = re.compile(r"(\w+) since 1970-01-01 00:00:00")
_IN_MICROSECONDS = {
    "days": 86_400_000_000,
    "hours": 3_600_000_000,
    "minutes": 60_000_000,
    "seconds": 1_000_000,
    "milliseconds": 1_000,
    "microseconds": 1,
}
_GREGORIAN_REFORM = np.datetime64("1582-10-15")


def are_dates(values: NDArray[Any]) -> bool:
    return values.dtype.kind == "M" or (values.size > 0 and isinstance(values.flat[0], cftime.datetime))


def in_utc(date: datetime.date) -> datetime.date:
    """The server's dates have no time zone."""
    if isinstance(date, datetime.datetime) and date.tzinfo:
        return date.astimezone(datetime.timezone.utc).replace(tzinfo=None)
    return date


def encode(dates: NDArray[Any], encoding: Mapping[Any, Any]) -> tuple[NDArray[np.int64], dict[str, str]]:
    """Gives the numbers, and the attributes that say what they count."""
    if dates.dtype.kind == "M":
        counts = _nearest_microsecond(dates).astype(np.int64)
        is_proleptic = encoding.get("calendar") == "proleptic_gregorian" or (counts < _count(_GREGORIAN_REFORM)).any()
        calendar = "proleptic_gregorian" if is_proleptic else "standard"
    else:
        calendar = dates.flat[0].calendar
        counts = np.asarray(cftime.date2num(dates, _MICROSECONDS, calendar), np.int64)
    return counts, {"units": _MICROSECONDS, "calendar": calendar}


def encode_durations(durations: NDArray[Any]) -> tuple[NDArray[np.float64], dict[str, str]]:
    return durations / np.timedelta64(1, "h"), {"units": "hours", DURATIONS: "timedelta64"}


def decode_durations(hours: NDArray[Any]) -> NDArray[Any]:
    return (np.rint(hours * _IN_MICROSECONDS["hours"]).astype(np.int64) * 1000).view("timedelta64[ns]")


def counts_dates(attrs: Mapping[str, Any]) -> bool:
    """Whether these are the attributes that the server gives an axis of dates."""
    return "calendar" in attrs and bool(_SINCE_1970.fullmatch(str(attrs.get("units"))))


def decode(numbers: NDArray[Any], units: str, calendar: str, use_cftime: bool) -> NDArray[Any]:
    """As in xarray, dates are `datetime64[ns]` if that can hold them."""
    counts = numbers.astype(np.int64) * _IN_MICROSECONDS[units.split()[0]]
    fits = np.abs(counts).max() <= np.iinfo(np.int64).max // 1000
    if fits and not use_cftime and calendar in ("standard", "proleptic_gregorian"):
        return (counts * 1000).view("datetime64[ns]")
    return np.asarray(cftime.num2date(counts, _MICROSECONDS, calendar))


def _nearest_microsecond(dates: NDArray[Any]) -> NDArray[Any]:
    """Dates that were read from real numbers are often some nanoseconds short of a round one."""
    is_finer = np.datetime_data(dates.dtype)[0] == "ns"
    return (dates + np.timedelta64(500, "ns") if is_finer else dates).astype("datetime64[us]")


def _count(date: np.datetime64) -> int:
    return int(date.astype("datetime64[us]").astype(np.int64))

"""Files of many fields: their axes are the valid times, members and levels that ecCodes reads."""

import itertools

import numpy as np
import xarray as xr

from peers.harness import Bench
from weather.messages import Keys, array_of, joined, key_of, regular, write

HEADING = b"****0000012345****\nYTPA50 KWBC 311200\r\r\n"


def _product(t: Bench, edition: int, statistic: str) -> Keys:
    if edition == 1:
        keys: Keys = {"setLocalDefinition": 1, "localDefinitionNumber": int(t.rng.choice([1, 15, 36]))}
    else:
        templates = [1, 60] if statistic == "instant" else [11, 61]
        keys = {"productDefinitionTemplateNumber": int(t.rng.choice(templates))}
    level = str(t.rng.choice(["isobaricInhPa", "hybrid", "heightAboveSea", "theta"]))
    date = int(t.rng.choice([19991231, 20000228, 20240131]))
    return keys | {"paramId": 130, "typeOfLevel": level, "dataDate": date, "dataTime": 1830, "stepType": statistic}


def _valid(message: bytes) -> np.datetime64:
    date, time = (f"{key_of(message, key):04}" for key in ("validityDate", "validityTime"))
    return np.datetime64(f"{date[:4]}-{date[4:6]}-{date[6:]}T{time[:2]}:{time[2:]}")


def _file(t: Bench, edition: int, messages: list[bytes]) -> bytes:
    if edition == 2 and t.rng.integers(2):
        messages = [joined(messages[n : n + 3]) for n in range(0, len(messages), 3)]
    gap: bytes = [b"", bytes(int(t.rng.integers(1, 3000))), HEADING][t.rng.integers(3)]
    return gap[:100] + gap.join(messages) + gap


def _cube(t: Bench, edition: int, statistic: str) -> None:
    product, holes = _product(t, edition, statistic), t.rng.random(30) < t.rng.choice([0, 0.3])
    steps, members, levels = (t.rng.choice(most, t.rng.integers(2, 4), replace=False) + 6 for most in (240, 50, 900))
    messages = [
        write(
            edition,
            regular(6, 5)
            | product
            | {"stepRange": f"{step}" if statistic == "instant" else f"{step - 6}-{step}"}
            | {"number": int(member), "level": int(level)},
            np.ma.masked_array(t.rng.normal(270, 9, 30), holes),
        )
        for step, member, level in itertools.product(steps, members, levels)
    ]
    # One field is left out, and its cells must be missing.
    messages = [messages[n] for n in t.rng.permutation(len(messages))[1:]]
    path = t.path(f"series{t.checks}.grib")
    path.write_bytes(_file(t, edition, messages))
    label = f"GRIB {edition} {product}"
    with t.case(label):
        source = t.load(path) if t.rng.integers(2) else f'"{path}"'
        cube = xr.load_dataset(t.export(f"select c from {source} as c", "cube.nc"))[key_of(messages[0], "cfVarName")]
        t.check(f"{label}: the axes", cube.dims == ("time", "member", "level", "lat", "lon"), str(cube.dims))
        t.same(f"{label}: the cells that are present", int(cube.count()), len(messages) * int((~holes).sum()))
        for each in messages:
            field = cube.sel(time=_valid(each), member=key_of(each, "number"), level=key_of(each, "level"))
            t.same(label, field.values.ravel(), array_of(each), 1e-7)


def _dates(t: Bench) -> None:
    """GRIB 1's kinds of period, and the units of time of both editions."""
    periods = [{"timeRangeIndicator": kind, "P1": 3, "P2": 24} for kind in (0, 2, 3, 4, 5, 10, 113, 123, 128, 130)]
    cases = [(1, keys) for keys in periods]
    cases += [(1, {"unitOfTimeRange": unit, "P1": 120}) for unit in (0, 2, 10, 11, 12, 13, 14)]
    cases += [(2, {"indicatorOfUnitOfTimeRange": unit, "forecastTime": 120}) for unit in (0, 2, 10, 11, 12, 13)]
    for edition, keys in cases:
        message = write(edition, regular(3, 2) | {"dataDate": 20240227} | keys, np.arange(6.0))
        path = t.path(f"date{t.checks}.grib")
        path.write_bytes(message)
        with t.case(str(keys)):
            time = xr.load_dataset(t.export(f'select c from "{path}" as c', "date.nc")).time.values[0]
            t.check(f"GRIB {edition} {keys}", time == _valid(message), f"{time}, not {_valid(message)}")


def run(t: Bench, rounds: int) -> None:
    for edition, statistic in list(itertools.product((1, 2), ("instant", "accum", "avg"))) * rounds:
        _cube(t, edition, statistic)
    _dates(t)

"""Folders of daily netCDF files, written by xarray in the ways that one archive mixes, become one cube."""

import json
from functools import partial
from pathlib import Path

import numpy as np
import tifffile
import xarray as xr

from peers.harness import Bench

DAYS = 6


def cube(t: Bench, calendar: str) -> xr.Dataset:
    coordinates = {
        "time": xr.date_range("2004-02-27T12:00", periods=DAYS, calendar=calendar, use_cftime=True),
        "lat": np.linspace(60, 40, 5),
        "lon": np.arange(7) * 0.1,
    }
    cells = t.rng.integers(-4000, 4000, (2, DAYS, 5, 7)) / 4
    cells[t.rng.random(cells.shape) < 0.1] = np.nan
    return xr.Dataset({"tas": (list(coordinates), cells[0]), "pr": (list(coordinates), cells[1])}, coordinates)


def folder(t: Bench, name: str, files: list[xr.Dataset]) -> Path:
    """The first file keeps its name's place, since it sets the order of the axes. The others are shuffled."""
    path = t.path(name)
    path.mkdir()
    for place, file in zip([0, *(1 + t.rng.permutation(len(files) - 1))], files, strict=True):
        file.to_netcdf(path / f"{place:02}.nc", format=t.rng.choice(["NETCDF4", "NETCDF3_64BIT"]))
    return path


def packed_its_own_way(day: xr.Dataset, n: int) -> xr.Dataset:
    day = day.copy()
    day.tas.encoding = {
        "dtype": "i2",
        "scale_factor": 0.25 / (1 + n % 2),
        "add_offset": 10.0 * n,
        "_FillValue": -32000 - n,
    }
    return day.transpose("lon", "time", "lat") if n % 2 else day


def compare(t: Bench, label: str, expression: str, collection: str, wanted: xr.DataArray) -> None:
    t.same(label, t.cells(f"select {expression} from {collection} as c"), wanted.values)
    table = json.loads(
        t.export(f"select {expression} from {collection} as c", "c.json", {"coordinates": True}).read_text()
    )
    days = [time[:10] for time in table["coords"]["time"]["data"]]
    t.check(f"{label}: times", days == [time.isoformat()[:10] for time in wanted.time.values], str(days))


def cases(t: Bench) -> None:
    for calendar in ("standard", "noleap", "360_day"):
        both = cube(t, calendar)
        tas = both[["tas"]]
        layouts = {
            "packed and transposed": [packed_its_own_way(tas.isel(time=[n]), n) for n in range(DAYS)],
            "scalar times": [tas.isel(time=n) for n in range(DAYS)],
            "interleaved and overlapping": [tas.isel(time=steps) for steps in ([0, 2, 4], [5, 3, 1], [2, 3])],
        }
        for layout, files in layouts.items():
            label = f"{calendar}, {layout}"
            with t.case(label):
                compare(t, label, "c", t.load(folder(t, label, files)), both.tas)

    with t.case("a file for each variable and half"):
        files = [both[[name]].isel(time=slice(start, start + 3)) for name in ("tas", "pr") for start in (0, 3)]
        collection = t.load(folder(t, "variables", files), ["pr", "tas"])
        compare(t, "the first field", "c.0", collection, both.pr)
        compare(t, "the second field", "c.tas", collection, both.tas)

    with t.case("dates only in the names"):
        path = t.path("undated")
        path.mkdir()
        for n in range(2):
            tas.isel(time=[n]).drop_vars("time").to_netcdf(path / f"2004-02-{27 + n}.nc")
        compare(t, "dates only in the names", "c", t.load(path, pattern="{time}.nc"), tas.tas[:2])

    with t.case("what is left out"):
        t.load(folder(t, "lone", [tas.isel(time=0)]))
        t.check("a lone scalar time", "made no axis" in t.notes, t.notes)
        tifffile.imwrite(t.path("stack.tif"), t.noise("f4", (6, 8, 9)))
        t.load(t.path("stack.tif"))
        t.check("a stack of pages", "stack.tif: Only the first page" in t.notes, t.notes)

    with t.case("identifiers of 64 bits"):
        cells = xr.Dataset({"v": ("cell", [1, 2])}, {"cell": [2**60 + 1, 2**60 + 2]})
        collection = t.load(folder(t, "identifiers", [cells]))
        found = t.query(f'select sel(c, cell("{2**60 + 2}")) from {collection} as c')
        t.check("identifiers of 64 bits", found.strip() == b"2", found.decode())

    first, second = tas.isel(time=[0]), tas.isel(time=[1])
    misfits = {
        "differ along lon": [first, second.assign_coords(lon=second.lon + 0.05)],
        "noleap calendar": [first, cube(t, "noleap")[["tas"]].isel(time=[1])],
        "have different cells": [first, first + 1],
        "tas, pr": [both, both],
    }
    for phrase, files in misfits.items():
        path = folder(t, phrase.replace(" ", "_"), files)
        t.refused(phrase, partial(t.load, path), phrase)

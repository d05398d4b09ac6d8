"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import dask.array
import numpy as np
import xarray as xr

from harness import ROOT
from harness.server import Client, serve
from harness.tables import Table, target

sys.path.insert(0, str(ROOT / "python" / "src"))
import tilefuse

_WHOLE = "select c from cube as c"
_SMALL = {
    "a scalar": "select max_cells(c[0:9,0:9,0:9]) from cube as c",
    "10 x 10 x 10 cells": "select c[0:9,0:9,0:9] * 2 from cube as c",
}


def _cube(days: int) -> xr.DataArray:
    """Each day is a megabyte of noise, made when it is wanted."""
    cells = dask.array.random.default_rng(1).random((days, 500, 500), "float32", chunks=(10, 500, 500))
    coords = {
        "time": xr.date_range("2000-01-01", periods=days),
        "lat": np.linspace(60, 35.05, 500),
        "lon": np.linspace(0, 24.95, 500),
    }
    return xr.DataArray(cells, coords, name="tas")


def _plain(server: Client, query: str, size: int) -> np.ndarray:
    """As fast as HTTP gets in Python: straight into an array whose size is known."""
    cells = np.empty(size, "float32")
    with server.begin(query) as answer:
        if answer.readinto(cells.view("uint8")) != cells.nbytes or answer.read():
            raise RuntimeError("the answer has another size")
    return cells


def _in_turns(plain: Callable[[], object], package: Callable[[], object], turns: int) -> tuple[float, float]:
    """The median milliseconds of each, after a third as many turns to warm up."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(turns + turns // 3):
        for run, taken in zip((plain, package), times, strict=True):
            start = time.perf_counter()
            run()
            taken.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[0][-turns:]), statistics.median(times[1][-turns:])


def _peak_mb(run: Callable[[], object]) -> float:
    """The most that Python and NumPy held at once, beyond what they did before."""
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    cube = _cube(40 if quick else 1000)
    size = cube.nbytes / 1e6
    table = Table(["job", "plain HTTP ms", "package ms", "measure", "figure", "target", "met"], [])
    with (
        serve(launcher, folder / "database", "4g", "--reuse-memory", "0") as server,
        tilefuse.connect(folder / "database", progress=False) as db,
        dask.config.set(num_workers=2),
    ):
        start = time.perf_counter()
        peak = _peak_mb(lambda: db.write("cube", cube))
        table.add(f"{size:.0f} MB in", "", 1000 * (time.perf_counter() - start), "MB held", *target(peak, 100))

        cells = db.query(_WHOLE).values
        if not np.array_equal(cells, cube.values) or not np.array_equal(
            cells.ravel(), _plain(server, _WHOLE, cube.size)
        ):
            raise RuntimeError("the cube came back with other cells")
        del cells
        plain, package = _in_turns(lambda: _plain(server, _WHOLE, cube.size), lambda: db.query(_WHOLE).values, 3)
        table.add(f"{size:.0f} MB out", plain, package, "ratio of times", *target(package / plain, 1.25))
        table.add(
            f"{size:.0f} MB out", "", "", "copies held", *target(_peak_mb(lambda: db.query(_WHOLE).values) / size, 1.05)
        )

        for job, query in _SMALL.items():

            def over_http(query: str = query) -> bytes:
                return server.query(query)

            def through_package(query: str = query) -> object:
                return np.asarray(db.query(query))

            plain, package = _in_turns(over_http, through_package, 60 if quick else 900)
            table.add(job, plain, package, "more ms", *target(package - plain, 5))
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

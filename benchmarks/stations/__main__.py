"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import netCDF4
import numpy as np

from harness.server import Client, serve
from harness.tables import Table, target

_ROUNDS = 5
_SCAN = "avg_cells(c along time)"
_JOBS = {"nearest": 'sel(c, points($1, "id"))', "linear": 'sel(c, points($1, "id" linear))'}


@dataclass
class Sample:
    """A table of stations, and the cells that each query should give for the last day."""

    table: bytes
    wanted: dict[str, np.ndarray]


def _write(file: Path, days: int, rows: int, stations: int) -> Sample:
    """Noise on a globe, deflated day by day, and stations all over it in no order."""
    rng = np.random.default_rng(1)
    step, columns = 180 / (rows - 1), 2 * (rows - 1)
    noise = rng.normal(280, 10, (rows, columns)).astype("f4")
    with netCDF4.Dataset(file, "w") as cube:
        for name, units, values in [
            ("time", "days since 2001-01-01", np.arange(days)),
            ("lat", "degrees_north", 90 - step * np.arange(rows)),
            ("lon", "degrees_east", step * np.arange(columns)),
        ]:
            cube.createDimension(name, len(values))
            cube.createVariable(name, "f8", (name,)).units = units
            cube[name][:] = values
        tas = cube.createVariable(
            "tas", "f4", tuple(cube.dimensions), "zlib", complevel=1, chunksizes=(1, rows, columns)
        )
        for day in range(days):
            tas[day] = last = np.roll(noise, day)
    lon, lat = rng.uniform(-180, 180, stations), rng.uniform(-89, 89, stations)
    x, y = lon / step, (90 - lat) / step
    corners = [(np.floor(y) + down, np.floor(x) + right) for down in (0, 1) for right in (0, 1)]
    terms = [(1 - abs(y - j)) * (1 - abs(x - i)) * last[j.astype(int), i.astype(int)] for j, i in corners]
    lines = ["id,lon,lat", *(f"{n},{lon[n]},{lat[n]}" for n in range(stations))]
    wanted = {"nearest": last[np.rint(y).astype(int), np.rint(x).astype(int)], "linear": np.sum(terms, 0)}
    return Sample("\n".join(lines).encode(), wanted)


def _measure(server: Client, job: str, source: str, sample: Sample) -> tuple[float, float]:
    """The megabytes that the server reads, and the milliseconds that it takes."""
    before, start = server.bytes_read(), time.perf_counter()
    answer = server.query(f"select {_JOBS.get(job, _SCAN)} from {source} as c", sample.table if job in _JOBS else None)
    elapsed = 1000 * (time.perf_counter() - start)
    if job in _JOBS:
        wanted = sample.wanted[job]
        np.testing.assert_allclose(np.frombuffer(answer, "<f4")[-len(wanted) :], wanted, rtol=1e-6)
    return (server.bytes_read() - before) / 1e6, elapsed


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    file, database = folder / "tas.nc", folder / "database"
    sample = _write(file, *((8, 73, 100) if quick else (365, 721, 10_000)))
    subprocess.run([launcher, "import", "--db", database, "tas", file], check=True, capture_output=True)
    table = Table(["cube", "points", "figure", "stations", "one scan", "ratio", "target", "met"], [])
    for place, source in ("stored", "tas"), ("in place", f'"{file}"'):
        with serve(launcher, database, "1g", "--data-dir", str(folder)) as server:
            # The jobs take turns, and a first round lets the code become hot.
            jobs = ["scan", *_JOBS]
            rounds = [[_measure(server, job, source, sample) for job in jobs] for _ in range(1 + _ROUNDS)]
        scan, *others = np.median(rounds[1:], axis=0).tolist()
        for job, figures in zip(_JOBS, others, strict=True):
            # The server also reads the table of stations.
            table.add(place, job, "MB read", figures[0], scan[0], *target(figures[0] / scan[0], 1.01))
            table.add(place, job, "ms", figures[1], scan[1], *target(figures[1] / scan[1], 1))
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

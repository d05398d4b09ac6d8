"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import xarray as xr

from analysis import data, jobs
from analysis.jobs import Inputs, Job
from harness.server import Client, serve
from harness.tables import Table, target
from harness.timing import median_ms

_ROWS_OF_4_GB = 208


class Bench:
    """The same cubes in Zarr and in a server."""

    def __init__(self, inputs: Inputs, server: Client, cubes: dict[str, xr.Dataset], importer: list[str]) -> None:
        self.inputs = inputs
        self.server = server
        for name, cube in cubes.items():
            store = inputs.folder / f"{name}.zarr"
            cube.to_zarr(store, consolidated=False)
            variables = [f"--variable={variable}" for variable in cube.data_vars]
            subprocess.run([*importer, name, store, *variables], check=True)

    def tilefuse(self, job: Job) -> bytes:
        answers = [self.server.query(text, self.inputs.fields if "$1" in text else None) for text in job.statements]
        return answers[-1]

    def xarray(self, job: Job, cube: xr.Dataset) -> None:
        job.output.write(job.xarray(cube, self.inputs), self.inputs.folder / job.name)

    def check(self, job: Job, answer: bytes, rows: int | None = None) -> None:
        """Compares cells, missing cells and coordinates: all of them, or those of the first rows of the map."""
        cube = self.inputs.open(job.cube)
        if job.output.collection:
            part = f"[*:*, 0:{rows - 1}, *:*]" if rows else ""
            answer = self.server.query(f'select encode(c{part}, "netcdf") from {job.output.collection} as c')
        ours = job.output.read(answer)
        if rows:
            cube, ours = cube.isel(lat=slice(rows)), ours.isel(lat=slice(rows))
        # In double precision, because xarray adds floats as floats, and drifts.
        theirs = job.xarray(cube.astype(np.float64), self.inputs)
        xr.testing.assert_allclose(ours.reset_coords(drop=True), theirs.reset_coords(drop=True), rtol=1e-6, atol=1e-5)


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    sizes = data.QUICK if quick else data.FULL
    table = Table(["job", "xarray ms", "Tilefuse ms", "ratio", "target", "met"], [])
    span, least = (0, 1) if quick else (1, 3)
    importer = [str(launcher), "import", "--quiet", "--db", str(folder / "database")]
    with serve(launcher, folder / "database", heap="3g") as server:
        bench = Bench(Inputs(folder, data.fields(sizes)), server, data.cubes(sizes), importer)
        ratios = []
        for job in jobs.ALL:
            bench.check(job, bench.tilefuse(job))
            theirs = median_ms(partial(bench.xarray, job, bench.inputs.open(job.cube)), span, least)
            median_ms(partial(bench.tilefuse, job), 2 * span, 1)  # Lets the kernels become hot.
            ours = median_ms(partial(bench.tilefuse, job), span, least)
            ratios.append(ours / theirs)
            table.add(job.name, theirs, ours, *target(ratios[-1], 1))
        table.add("geometric mean", "", "", *target(statistics.geometric_mean(ratios), 0.333))
    if quick:
        return table

    folder /= "large"
    importer[-1] = str(folder / "database")
    with serve(launcher, folder / "database", heap="512m") as server:
        bench = Bench(Inputs(folder, b""), server, {"daily": data.reanalysis(_ROWS_OF_4_GB)}, importer)
        for job in jobs.ANOMALIES, jobs.HOT_DAYS:
            start = time.perf_counter()
            answer = bench.tilefuse(job)
            table.add(f"{job.name}, 4 GB at -Xmx512m", "", 1000 * (time.perf_counter() - start))
            bench.check(job, answer, rows=3)
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import os
import shutil
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from everyday import data
from everyday.jobs import JOBS, SOURCES, Job, require_same
from harness.tables import Table, target

_TOOLS = Path(sys.executable).parent
_ENVIRONMENT = os.environ | {
    "PATH": f"{os.environ['PATH']}{os.pathsep}{_TOOLS}",
    "PROJ_DATA": str(Path(sys.prefix, "share", "proj")),
    "GDAL_NUM_THREADS": "ALL_CPUS",
}


@dataclass(order=True)
class Timing:
    seconds: float
    megabytes: float


@dataclass
class Bench:
    folder: Path
    launcher: Path

    def best(self, command: list[str], out: Path, runs: int = 2) -> Timing:
        return min(self._once(command, out) for _ in range(runs))

    def _once(self, command: list[str], out: Path) -> Timing:
        shutil.rmtree(out) if out.is_dir() else out.unlink(missing_ok=True)
        timed = [sys.executable, "-S", str(Path(__file__).with_name("stopwatch.py")), *command]
        return Timing(*map(float, subprocess.check_output(timed, cwd=self.folder, env=_ENVIRONMENT).split()))

    def rasql(self, command: str, *arguments: str) -> list[str]:
        return [str(self.launcher), command, "--quiet", "--db", str(self.folder / "db"), *arguments]

    def race(self, job: Job) -> tuple[list[float | None], Timing, Timing, float]:
        """The peers' seconds, our timings on the collection and in place, and the serial share of the first."""
        tool, xarray, ours = (self.folder / (name + job.ending) for name in ("tool", "xarray", "ours"))
        commands = {tool: job.tool_command(self.folder, tool), xarray: job.xarray_command(xarray)}
        peers = [self.best(command, out).seconds if command else None for out, command in commands.items()]
        timings = []
        for in_place in (False, True):
            timings.append(self.best(self.rasql("export", str(ours), "-q", job.query(in_place)), ours))
            require_same(ours, tool if job.tool else xarray)
        alone = self.best(["taskset", "-c", "0", *self.rasql("export", str(ours), "-q", job.query(False))], ours, 1)
        return peers, timings[0], timings[1], _serial_share(alone.seconds, timings[0].seconds)


def _serial_share(on_one_core: float, on_all: float) -> float:
    """In per cent, as Amdahl's law gives it."""
    cores = len(os.sched_getaffinity(0))
    return 100.0 if cores == 1 else 100 * (cores * on_all / on_one_core - 1) / (cores - 1)


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    data.write_cube(folder / "sea", *((2, 16) if quick else (10, 200)))
    for name, brightness in ("green", 1200), ("swir", 2100):
        data.write_band(folder / SOURCES[name], 600 if quick else 8000, brightness)
    bench = Bench(folder, launcher)
    imported = bench.best(bench.rasql("import", "sea", SOURCES["sea"]), folder / "db")
    for name in "green", "swir":
        bench.best(bench.rasql("import", name, SOURCES[name]), folder / "nothing", 1)

    columns = ["job", "CDO or GDAL s", "xarray s", "stored s", "MB", "serial %", "stored ratio", "in place s"]
    table = Table([*columns, "ratio", "target", "met"], [])
    races = [bench.race(job) for job in JOBS]
    stored_ratios, in_place_ratios = [], []
    for job, (peers, stored, in_place, serial) in zip(JOBS, races, strict=True):
        fastest = min(peer for peer in peers if peer)
        stored_ratios.append(stored.seconds / fastest)
        in_place_ratios.append(in_place.seconds / fastest)
        figures = stored.seconds, stored.megabytes, serial, stored_ratios[-1], in_place.seconds
        table.add(job.name, *(peer or "" for peer in peers), *figures, *target(in_place_ratios[-1], 1))
    blanks = [""] * (len(columns) - 1)
    table.add("geometric mean, stored", *blanks, *target(statistics.geometric_mean(stored_ratios), 0.33))
    table.add("geometric mean, in place", *blanks, *target(statistics.geometric_mean(in_place_ratios), 0.6))
    mean_by_cdo = races[0][0][0] or float("nan")
    figures_of_import = mean_by_cdo, "", imported.seconds, imported.megabytes, "", "", ""
    table.add("import, against CDO's mean", *figures_of_import, *target(imported.seconds / mean_by_cdo, 1.25))
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

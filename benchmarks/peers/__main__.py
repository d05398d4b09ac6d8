"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import re
import statistics
import sys
from pathlib import Path

from harness.server import serve
from harness.tables import Table, target
from peers import jobs
from peers.data import datasets
from peers.race import Race

_MOST_ON_ANY_JOB = 1.5
_MOST_ON_AVERAGE = 1.1
_MOST_UNCACHED = 1


def _cache_hit_percent(analysis: bytes) -> int:
    read, hits = re.findall(rb"tiles read: (\d+) \(cache hits: (\d+)", analysis)[-1]
    return round(100 * int(hits) / int(read))


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    data = datasets(quick)
    in_zarr = {name: dataset.in_zarr(folder / name) for name, dataset in data.items()}

    def race_of(job: jobs.Job) -> Race:
        return Race(job, data[job.dataset].bands, in_zarr[job.dataset], span=0.02 if quick else 0.6)

    table = Table(["job", "NumPy ms", "Numba ms", "Dask ms", "Tilefuse ms", "ratio", "target", "met"], [])
    with serve(launcher, folder / "database", heap="3g") as server:
        for name, dataset in data.items():
            dataset.store(name, server)
        ratios = []
        for race in map(race_of, jobs.COMPUTING):
            peers = [race.numpy(), race.numba(), race.dask()]
            ours = race.tilefuse(server)
            ratios.append(ours / min(peer for peer in peers if peer))
            table.add(race.job.name, *(peer or "" for peer in peers), ours, *target(ratios[-1], _MOST_ON_ANY_JOB))
        table.add("geometric mean", "", "", "", "", *target(statistics.geometric_mean(ratios), _MOST_ON_AVERAGE))

        # The last two jobs are about fetching from storage, which of the peers only Dask does.
        race = race_of(jobs.POINT_SERIES)
        dask, ours = race.dask(), race.tilefuse(server)
        table.add(race.job.name, "", "", dask, ours, *target(ours / dask, _MOST_ON_ANY_JOB))

    with serve(launcher, folder / "database", heap="128m") as server:
        race = race_of(jobs.BAND_RATIO)
        dask, ours = race.dask(), race.tilefuse(server)
        hits = _cache_hit_percent(server.query(f"explain analyze {race.query(1)}"))
        table.add(f"{race.job.name}, {hits}% cached", "", "", dask, ours, *target(ours / dask, _MOST_UNCACHED))
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from harness.server import Client, serve
from harness.tables import Table, target

_PRIME = 40009
_ROUNDS = 3


@dataclass
class Job:
    """A query that gives a map, and the same in NumPy for the series of one cell."""

    name: str
    rasql: str
    of_series: Callable[[np.ndarray], float]


def _windows(length: int) -> list[Job]:
    return [
        Job(
            f"rolling mean of {length}",
            f"max_cells(avg_cells(c along 0 rolling {length}) along 0)",
            lambda cells: sliding_window_view(cells, length).mean(1).max(),
        ),
        Job(
            f"rolling maximum of {length}",
            f"avg_cells(max_cells(c along 0 rolling {length}) along 0)",
            lambda cells: sliding_window_view(cells, length).max(1).mean(),
        ),
    ]


def _longest_run(cells: np.ndarray) -> float:
    return float(np.diff(np.flatnonzero(np.concatenate([[True], cells <= 99, [True]]))).max() - 1)


_JOBS = [
    *_windows(5),
    *_windows(365),
    Job("running sum", "avg_cells(add_cells(c along 0 running) along 0)", lambda cells: cells.cumsum().mean()),
    Job("longest run", "longest_run(c > 99 along 0)", _longest_run),
    Job(
        "trend",
        "regr_slope(c, marray p in sdom(c) values p[0] along 0)",
        lambda cells: np.polyfit(np.arange(len(cells)), cells, 1)[0],
    ),
]


def _store(server: Client, name: str, steps: int, side: int) -> None:
    """Noise that NumPy can repeat, in tiles of one shape for every length."""
    mixed = f"mod(7919 * p[0] + 10459 * p[1] + 613 * p[2], {_PRIME})"
    server.query(f"create collection {name} FloatSet3")
    server.query(
        f"insert into {name} values marray p in [0:{steps - 1},0:{side - 1},0:{side - 1}]"
        f" values (float) (mod({mixed} * {mixed} + p[0], {_PRIME}) / 99d) tiling regular [0:63,0:63,0:63]"
    )


def _milliseconds(server: Client, job: Job, collection: str, steps: int) -> float:
    start = time.perf_counter()
    answer = server.query(f"select (double) {job.rasql} from {collection} as c")
    elapsed = 1000 * (time.perf_counter() - start)
    step = np.arange(steps)
    second_cell = ((((7919 * step + 613) % _PRIME) ** 2 + step) % _PRIME / 99).astype("f4").astype("f8")
    np.testing.assert_allclose(np.frombuffer(answer, "<f8")[1], job.of_series(second_cell), rtol=1e-7)
    return elapsed


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    steps, side = (400, 8) if quick else (3650, 170)
    lengths = {"short_cube": steps, "long_cube": 10 * steps}
    with serve(launcher, folder / "database", heap="512m") as server:
        for name, length in lengths.items():
            _store(server, name, length, side)
        # The jobs take turns, and a first round lets the code become hot.
        rounds = [
            {(job.name, name): _milliseconds(server, job, name, lengths[name]) for job in _JOBS for name in lengths}
            for _ in range(1 + _ROUNDS)
        ]
    times = {key: statistics.median(each[key] for each in rounds[1:]) for key in rounds[0]}
    table = Table(["job", "ms", "against", "its ms", "ratio", "target", "met"], [])
    for job in _JOBS:
        long, short = times[job.name, "long_cube"], times[job.name, "short_cube"]
        table.add(job.name, long, "a tenth of the steps", short, *target(long / short, 12))
    for kind in "mean", "maximum":
        wide, narrow = (times[f"rolling {kind} of {length}", "long_cube"] for length in (365, 5))
        table.add(f"rolling {kind} of 365", wide, "a window of 5", narrow, *target(wide / narrow, 1.5))
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

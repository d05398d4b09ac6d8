"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

from harness.server import Client, serve
from harness.tables import Table, target

_RATIO, _ALLOWANCE_MS = 1.1, 2

# The job, the result in WCPS, and the same in rasql. Both maps have 10 degrees on each side, and # is any number.
_JOBS = [
    ("one cell", "f[x(5.00001), y(4.99999)]", "sel(f, x(5.00001), y(4.99999))"),
    ("one cell, a new query each time", "f[x(5.00001), y(4.99999)] + #", "sel(f, x(5.00001), y(4.99999)) + #"),
    ("the mean of floats", "avg(f)", "avg_cells(f)"),
    ("the mean of squares", "avg(f * f)", "avg_cells(f * f)"),
    ("a count above a threshold", "count(f * f > 0.5)", "count_cells(f * f > 0.5)"),
    ("the mean of bytes with nodata", "avg(b * b)", "avg_cells(b * b)"),
    ("a window as PNG", 'encode(b[x(1:2), y(1:2)], "png")', 'encode(sel(b, x(1:2), y(1:2)), "png")'),
    (
        "a ratio as GeoTIFF",
        'encode(((f - b) / (f + b))[x(0:5), y(0:5)], "tiff")',
        'encode(sel((f - b) / (f + b), x(0:5), y(0:5)), "tiff")',
    ),
    (
        "a histogram",
        'encode(coverage h over $n n(1:255) values count(b = $n), "csv")',
        'encode(marray n in [1:255] values count_cells(b = n), "csv")',
    ),
]


def _load(server: Client, launcher: Path, folder: Path, side: int) -> None:
    place = "crs=EPSG:4326;xmin=0;xmax=10;ymin=0;ymax=10"
    for name, cell, options in [
        ("floats", "(float) sin(p[0] * 0.37 + p[1])", place),
        ("bytes", "(char) mod(p[0] * 7 + p[1] * 3, 256)", f"nodata=0;{place}"),
    ]:
        file = folder / f"{name}.tif"
        cells = f"marray p in [0:{side - 1},0:{side - 1}] values {cell}"
        file.write_bytes(server.query(f'select encode({cells}, "tiff", "{options}")'))
        subprocess.run([launcher, "import", "--quiet", "--db", folder / "database", name, file], check=True)


def _medians_ms(runs: list[Callable[[], bytes]], span: float) -> list[float]:
    """Takes the runs in turn, so that all meet the same machine."""
    times: list[list[float]] = [[] for _ in runs]
    end = time.perf_counter() + span
    while len(times[0]) < 3 or time.perf_counter() < end:
        for run, own in zip(runs, times, strict=True):
            start = time.perf_counter()
            run()
            own.append(time.perf_counter() - start)
    return [1000 * statistics.median(own) for own in times]


def _asking(server: Client, path: str, query: str) -> Callable[[], bytes]:
    numbers = count()
    return lambda: server.get(f"{path}?{urlencode({'query': query.replace('#', str(next(numbers))), 'reuse': 'off'})}")


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    side, span = (500, 0.1) if quick else (4000, 3)
    table = Table(["job", "rasql ms", "WCPS ms", f"ratio, less {_ALLOWANCE_MS} ms", "target", "met"], [])
    with serve(launcher, folder / "database", heap="2g") as server:
        _load(server, launcher, folder, side)
        for job, wcps, rasql in _JOBS:
            runs = [
                _asking(server, "/rasdaman/rasql", f"select {rasql} from floats as f, bytes as b"),
                _asking(server, "/rasdaman/ows", f"for f in (floats), b in (bytes) return {wcps}"),
            ]
            theirs, ours = (run().strip() for run in runs)
            # Files mark their missing cells in different ways, so only their sizes are compared.
            if ours != theirs and not ("encode" in wcps and "csv" not in wcps and 0.9 < len(ours) / len(theirs) < 1.1):
                raise RuntimeError(f"{job}: WCPS gave {ours[:80]!r}, and rasql {theirs[:80]!r}")
            _medians_ms(runs, span)  # Lets the kernels become hot.
            base, translated = _medians_ms(runs, span)
            table.add(job, base, translated, *target(max(0, translated - _ALLOWANCE_MS) / base, _RATIO))
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

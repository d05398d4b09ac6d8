"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import hashlib
import sys
import time
from pathlib import Path

from harness.server import Client, serve
from harness.tables import Table, target
from harness.timing import median_ms

_PAUSED = 12
_DOWNLOADS = ("c", "c - (float) avg_cells(c)", 'encode(c, "netcdf")', 'encode(c, "zarr")')
_SCANS = {
    "a sum of sines": "select add_cells(sin(c)) from cube as c",
    "a median": "select median_cells(c) from cube as c",
    "a download": "select c * 2f from cube as c",
}


def _digest(server: Client, expression: str) -> bytes:
    return hashlib.sha256(server.query(f"select {expression} from cube as c")).digest()


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    last, span = (1499, 0.1) if quick else (5999, 2)
    columns = ["scan", "idle ms", "first beside them ms", "median beside them ms", "ratio", "target", "met"]
    table = Table(columns, [])
    with serve(launcher, folder / "database", heap="512m") as server:
        server.query("create collection cube FloatSet")
        server.query(f"insert into cube values marray x in [0:{last},0:{last}] values (float) sin(x[0] * 0.37 + x[1])")
        digests = {expression: _digest(server, expression) for expression in _DOWNLOADS}
        for name, scan in _SCANS.items():

            def run(scan: str = scan) -> bytes:
                return server.query(scan)

            median_ms(run, span, 2)  # Lets the kernel become hot.
            idle = median_ms(run, span, 3)
            expressions = [_DOWNLOADS[n % len(_DOWNLOADS)] for n in range(_PAUSED)]
            paused = [server.another().begin(f"select {expression} from cube as c") for expression in expressions]
            time.sleep(1)  # The sockets' buffers fill.
            first, later = median_ms(run, 0, 1), median_ms(run, span, 3)
            for expression, download in zip(expressions, paused, strict=True):
                if hashlib.sha256(download.read()).digest() != digests[expression]:
                    raise RuntimeError(f"the download of {expression} went on with other bytes")
            table.add(name, idle, first, later, *target(max(first, later) / idle, 2))
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

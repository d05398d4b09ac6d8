"""The arguments are full or quick, a folder, the launcher and the CSV file. It needs POSTGRES_URLS and SPARK_HOME."""

import math
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from executors.estimate import TILE_BYTES, Costs, estimate
from harness.server import Client, serve
from harness.tables import Table

LEAST_GAIN = 1.6
TILING = "tiling regular [0:511,0:511]"
NOISE = "(float)(sin(x[0] * 12.9898 + x[1] * 78.233) * 3)"


@dataclass(frozen=True)
class Sizes:
    """The sides of square arrays of floats, and how long the faster of the two runs is to take."""

    warm: int
    cold: int
    constant: int
    seconds: float


FULL = Sizes(warm=4096, cold=10240, constant=49152, seconds=30)
QUICK = Sizes(warm=1024, cold=2048, constant=4096, seconds=0.5)


def load(client: Client, sizes: Sizes) -> None:
    for name, side, cells in [("warm", sizes.warm, NOISE), ("cold", sizes.cold, NOISE), ("flat", sizes.constant, "2f")]:
        client.query(f"create collection {name} FloatSet")
        client.query(f"insert into {name} values marray x in [0:{side - 1},0:{side - 1}] values {cells} {TILING}")


def timed(client: Client, query: str) -> tuple[float, bytes]:
    start = time.perf_counter()
    answer = client.query(query, engine="bytecode")
    return time.perf_counter() - start, answer


def waves(sizes: Sizes, count: int) -> str:
    last = sizes.warm - 1
    wave = "sin(a[p[1], p[2]] * (double)p[0]) * exp(a[p[1], p[2]] / (double)p[0])"
    return f"select condense + over p in [1:{count},0:{last},0:{last}] using {wave} from warm as a"


def warm_up(client: Client, sizes: Sizes, executors: int) -> float:
    """Until the kernel is hot and the tiles are cached. Gives the seconds for one wave."""
    count = 8
    plan = client.query("explain analyze " + waves(sizes, count), engine="bytecode").decode()
    if not re.search(rf"executors: {executors}\b", plan):
        raise RuntimeError(f"expected {executors} executors:\n{plan}")
    for _ in range(3):  # The first long runs may be long only because the kernel is cold.
        while (seconds := timed(client, waves(sizes, count))[0]) < sizes.seconds / 10:
            count *= 2
    return seconds / count


def driver_seconds(client: Client, query: str, runs: int) -> float:
    """The processor time of the server's process for one run of a query, after as many to warm it up."""

    def so_far() -> float:
        found = re.search(rb"^process_cpu_time_ns_total (\S+)", client.get("/metrics"), re.MULTILINE)
        if not found:
            raise RuntimeError("the server does not report its processor time")
        return float(found[1]) / 1e9

    marks = []
    for _ in range(2):
        for _ in range(runs):
            client.query(query, engine="bytecode")
        marks.append(so_far())
    return (marks[1] - marks[0]) / runs


def costs(client: Client, sizes: Sizes) -> Costs:
    squares = "select add_cells(a * a) from {} as a"
    for _ in range(5):
        timed(client, squares.format("warm"))
    return Costs(
        scan_per_byte=timed(client, squares.format("cold"))[0] / (4 * sizes.cold**2),
        # The executor finds the sum of a constant tile without a kernel, so this takes next to no time there.
        driver_per_tile=driver_seconds(client, squares.format("flat"), 8) / (4 * sizes.constant**2 / TILE_BYTES),
        driver_per_result_byte=driver_seconds(client, "select a * 2f from warm as a", 4) / (4 * sizes.warm**2),
    )


def main(sizes: Sizes, folder: Path, launcher: Path, output: Path) -> None:
    database = os.environ["POSTGRES_URLS"]
    os.environ["SPARK_LOCAL_DIRS"] = str(folder)

    @contextmanager
    def on_spark(executors: int) -> Iterator[Client]:
        options = ["--spark", f"local-cluster[{executors},1,1024]", "--spark-min-bytes", "0"]
        with serve(launcher, database, "2g", *options) as client:
            yield client

    with serve(launcher, database, "2g") as client:
        load(client, sizes)
    with on_spark(2) as client:
        query = waves(sizes, math.ceil(1.15 * sizes.seconds / warm_up(client, sizes, 2)))
        two, answer_of_two = timed(client, query)
    with on_spark(1) as client:
        warm_up(client, sizes, 1)
        one, answer_of_one = timed(client, query)
        measured = costs(client, sizes)
    if not math.isclose(float(answer_of_one), float(answer_of_two), rel_tol=1e-6):
        raise RuntimeError(f"one executor gave {answer_of_one!r}, and two gave {answer_of_two!r}")

    table = Table(["measure", "value", "unit", "target", "met"], [])
    table.add("compute-bound query, one executor", one, "s", "at least 30", "yes" if one >= 30 else "NO")
    table.add("compute-bound query, two executors", two, "s")
    table.add("gain", one / two, "times", f"at least {LEAST_GAIN}", "yes" if one / two >= LEAST_GAIN else "NO")
    table.add("one executor scans tiles from PostgreSQL", 1e-6 / measured.scan_per_byte, "MB/s")
    table.add("the driver's processor time for a tile", measured.driver_per_tile * 1e6, "µs")
    table.add("the driver's processor time for a GB of result", measured.driver_per_result_byte * 1e9, "s")
    table.write(output)
    estimate(measured).write(output.with_name("estimate.csv"))


if __name__ == "__main__":
    main(QUICK if sys.argv[1] == "quick" else FULL, *map(Path, sys.argv[2:]))

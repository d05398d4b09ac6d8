"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import datetime
import statistics
import struct
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from harness.tables import Table, target
from harness.timing import median_ms

FIRST_DAY = datetime.date(1750, 1, 1)
SIDE = 16


def day(number: int) -> datetime.date:
    return FIRST_DAY + datetime.timedelta(number)


def write_days(folder: Path, count: int) -> None:
    """A NumPy file for each day, in a folder for each year. Every cell is the day's number."""
    header = f"{{'descr': '<f4', 'fortran_order': False, 'shape': ({SIDE}, {SIDE}), }}".ljust(117) + "\n"
    for number in range(count):
        file = folder / str(day(number).year) / f"{day(number)}.npy"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(b"\x93NUMPY\x01\x00\x76\x00" + header.encode() + struct.pack("<f", number) * SIDE**2)


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    def rasql(count: int, *arguments: str, script: str = "") -> str:
        command = [str(launcher), *arguments, "--db", str(folder / f"db{count}"), "--quiet"]
        return subprocess.check_output(command, input=script, text=True)

    def link(count: int) -> float:
        start = time.perf_counter()
        rasql(count, "import", "--link", "days", str(folder / str(count)), "--pattern", "{time}.npy")
        return time.perf_counter() - start

    def ask(count: int, queries: int) -> None:
        numbers = [(count // 2 + n * 7919) % count for n in range(queries)]
        script = "".join(f'select avg_cells(sel(d, time("{day(n)}"))) from days as d;\n' for n in numbers)
        if [float(line) for line in rasql(count, script=script).split()] != numbers:
            raise AssertionError(f"An answer among {count} files is wrong.")

    counts, batch = ((10, 100), 5) if quick else ((1_000, 100_000), 500)
    for count in counts:
        write_days(folder / str(count), count)
    linking = {count: (link(count), link(count)) for count in counts}

    def in_turns(queries: int, rounds: int) -> list[float]:
        times = [[median_ms(partial(ask, count, queries), 0, 1) for count in counts] for _ in range(rounds)]
        return [statistics.median(each) for each in zip(*times, strict=True)]

    cold = in_turns(1, 1 if quick else 7)
    warm = [(all_ms - first) / batch for all_ms, first in zip(in_turns(1 + batch, 1 if quick else 3), cold, strict=True)]
    table = Table(["files", "link s", "link again s", "command ms", "next query ms", "greater ratio", "target", "met"], [])
    table.add(str(counts[0]), *linking[counts[0]], cold[0], warm[0])
    table.add(str(counts[1]), *linking[counts[1]], cold[1], warm[1], *target(max(cold[1] / cold[0], warm[1] / warm[0]), 2))
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import datetime
import statistics
import struct
import subprocess
import sys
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


def rasql(launcher: Path, database: Path, *arguments: str, script: str = "") -> str:
    return subprocess.check_output([launcher, *arguments, "--db", database, "--quiet"], input=script, text=True)


def prepare(folder: Path, launcher: Path, count: int) -> None:
    files = folder / str(count)
    write_days(files, count)
    rasql(launcher, folder / f"db{count}", "import", "--link", "days", str(files), "--pattern", "{time}.npy")


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    counts, batch = ((10, 100), 5) if quick else ((1_000, 100_000), 200)
    for count in counts:
        prepare(folder, launcher, count)

    def ask(count: int, queries: int) -> None:
        numbers = [(count // 2 + n * 7919) % count for n in range(queries)]
        script = "".join(f'select avg_cells(sel(d, time("{day(n)}"))) from days as d;\n' for n in numbers)
        if [float(line) for line in rasql(launcher, folder / f"db{count}", script=script).split()] != numbers:
            raise AssertionError(f"An answer among {count} files is wrong.")

    def in_turns(queries: int, rounds: int) -> list[float]:
        times = [[median_ms(partial(ask, count, queries), 0, 1) for count in counts] for _ in range(rounds)]
        return [statistics.median(each) for each in zip(*times, strict=True)]

    cold = in_turns(1, 1 if quick else 5)
    batches = in_turns(1 + batch, 1 if quick else 3)
    warm = [(whole - first) / batch for whole, first in zip(batches, cold, strict=True)]
    table = Table(["files", "command ms", "next query ms", "greater ratio", "target", "met"], [])
    table.add(str(counts[0]), cold[0], warm[0])
    table.add(str(counts[1]), cold[1], warm[1], *target(max(cold[1] / cold[0], warm[1] / warm[0]), 2))
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

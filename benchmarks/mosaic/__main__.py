"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import struct
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness.tables import Table, target
from harness.timing import median_ms

SIDE = 64
PITCH = 60  # Neighbours share four rows or columns, in which they differ.
SHORT, LONG, DOUBLE = 3, 4, 12


def geotiff(row: int, column: int, value: int) -> bytes:
    """A scene in UTM whose cells all have one value. It lies so many cells south and east of the first."""
    extra = struct.pack("<9d", 30, 30, 0, 0, 0, 0, 300_000 + 30 * column, 5_000_000 - 30 * row, 0)
    extra += struct.pack("<12H", 1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32633)
    cells = struct.pack("<H", value) * SIDE**2
    plain = {256: SIDE, 257: SIDE, 258: 16, 259: 1, 262: 1, 273: 8 + len(extra), 277: 1, 278: SIDE, 279: len(cells)}
    tags = [(tag, LONG if tag in (273, 279) else SHORT, 1, number) for tag, number in plain.items()]
    tags += [(33550, DOUBLE, 3, 8), (33922, DOUBLE, 6, 32), (34735, SHORT, 12, 80)]
    directory = struct.pack("<H", len(tags)) + b"".join(struct.pack("<HHII", *tag) for tag in tags) + bytes(4)
    return b"II*\0" + struct.pack("<I", 8 + len(extra) + len(cells)) + extra + cells + directory


@dataclass
class Mosaic:
    """Scenes in rows and columns, each of which holds its own number. The later of two wins."""

    folder: Path
    launcher: Path
    rows: int
    columns: int

    def scene(self, number: int) -> Path:
        return self.folder / "scenes" / f"{number:05}.tif"

    def write(self) -> None:
        self.scene(0).parent.mkdir(parents=True)
        for number in range(self.rows * self.columns):
            row, column = divmod(number, self.columns)
            self.scene(number).write_bytes(geotiff(PITCH * row, PITCH * column, number))

    def rasql(self, *arguments: str, script: str = "") -> str:
        command = [str(self.launcher), *arguments, "--db", "db", "--quiet"]
        return subprocess.check_output(command, cwd=self.folder, input=script, text=True)

    def require_sum(self, cells: str, source: str, right: int) -> None:
        if int(self.rasql(script=f"select add_cells({cells}) from {source} as m;")) != right:
            raise AssertionError(f"The sum of {cells} in {source} is wrong.")

    def require_whole(self, source: str) -> None:
        heights, widths = ([PITCH] * (count - 1) + [SIDE] for count in (self.rows, self.columns))
        areas = [height * width for height in heights for width in widths]
        self.require_sum("m", source, sum(number * area for number, area in enumerate(areas)))

    def in_place(self) -> None:
        self.require_whole('files("scenes", overlap(last))')

    def copy(self) -> None:
        self.rasql("import", "copied", "scenes", "--overlap", "last")

    def link(self) -> None:
        self.rasql("import", "linked", "scenes", "--overlap", "last", "--link")

    def window(self) -> None:
        """20 by 20 cells around the corner at which four scenes meet."""
        y, x = PITCH * (self.rows // 2), PITCH * (self.columns // 2)
        self.require_sum(f"m[{y - 10}:{y + 9},{x - 10}:{x + 9}]", "linked", 100 * sum(self.under_window()))

    def under_window(self) -> list[int]:
        last = self.rows // 2 * self.columns + self.columns // 2
        return [last, last - 1, last - self.columns, last - self.columns - 1]

    def delete_the_rest(self) -> None:
        for number in set(range(self.rows * self.columns)) - set(self.under_window()):
            self.scene(number).unlink()


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    shapes = [(2, 5), (10, 10)] if quick else [(25, 40), (100, 100)]
    mosaics = [Mosaic(folder / str(rows), launcher, rows, columns) for rows, columns in shapes]
    counts = [f"{rows * columns} scenes ms" for rows, columns in shapes]
    table = Table(["command", *counts, "ratio", "target", "met"], [])

    def measure(name: str, job: Callable[[Mosaic], None], runs: int, limit: float) -> None:
        few, many = (median_ms(partial(job, mosaic), 0, 1 if quick else runs) for mosaic in mosaics)
        table.add(name, few, many, *target(many / few, limit))

    for mosaic in mosaics:
        mosaic.write()
    measure("sum in place", Mosaic.in_place, 3, 10)
    measure("import", Mosaic.copy, 1, 10)
    measure("link", Mosaic.link, 1, 10)
    for mosaic in mosaics:
        mosaic.require_whole("copied")
        # The window would fail if it opened any but its own four.
        mosaic.delete_the_rest()
    measure("window of the link, with all other scenes deleted", Mosaic.window, 5, 1.5)
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

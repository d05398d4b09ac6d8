"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import os
import statistics
import subprocess
import sys
from pathlib import Path

from harness import JAVA
from harness.tables import Table, target
from harness.timing import median_ms


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    def rasql(statement: str, java_options: str = "") -> str:
        command = [str(launcher), "--db", str(folder / "db"), "--quiet", "--out", "string", "-q", statement]
        return subprocess.check_output(command, env=os.environ | {"JAVA_OPTS": java_options}, text=True)

    def answer(java_options: str) -> None:
        if (given := rasql("select 1+1", java_options)) != "2\n":
            raise AssertionError(f"The answer is {given!r}.")

    rasql("create collection grids FloatSet")
    rasql("insert into grids values marray p in [0:999,0:999] values (float) sin(p[0] * p[1])")
    jobs = [
        lambda: subprocess.run([JAVA, "-version"], stderr=subprocess.DEVNULL, check=True),
        lambda: answer(""),
        lambda: answer("-Xshare:auto"),  # The JDK's own archive, and not ours.
    ]
    rounds = [[median_ms(job, 0, 1) for job in jobs] for _ in range(1 if quick else 15)]
    java, shared, unshared = map(statistics.median, zip(*rounds, strict=True))
    table = Table(["command", "ms", "ratio", "target", "met"], [])
    table.add("java -version", java)
    table.add("select 1+1", shared, *target(shared / java, 25))
    table.add("select 1+1, without the archive of classes", unshared, unshared / java)
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

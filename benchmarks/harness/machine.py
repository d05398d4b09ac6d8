"""Notes when, on what and at which commit each benchmark ran."""

import datetime
import os
import platform
import re
import subprocess
from pathlib import Path

from harness import BENCHMARKS, ROOT
from harness.tables import Table

_COLUMNS = ["benchmark", "seconds", "date", "commit", "processor", "cores", "memory GB", "Java"]


def record(file: Path, benchmark: str, seconds: float, java: str) -> None:
    table = Table.read(file) if file.exists() else Table(_COLUMNS, [])
    table.rows = [row for row in table.rows if row[0] != benchmark]
    table.add(
        benchmark,
        round(seconds),
        datetime.date.today().isoformat(),
        _output("git", "rev-parse", "--short", "HEAD"),
        processor(),
        os.cpu_count() or 1,
        round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30),
        _output(java, "--version").split()[1],
    )
    table.rows.sort(key=lambda row: list(BENCHMARKS).index(row[0]))
    table.write(file)


def processor() -> str:
    description = Path("/proc/cpuinfo")
    text = description.read_text() if description.exists() else ""
    model = re.search(r"model name\s*: (.*)", text)
    vectors = ", AVX-512" if "avx512f" in text else ", AVX2" if "avx2" in text else ""
    return (model[1] if model else platform.machine()) + vectors


def _output(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.strip()

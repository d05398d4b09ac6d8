"""A benchmark's figures: CSV on disk, and Markdown on the terminal and in the manual."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path


def target(ratio: float, limit: float) -> tuple[float, str, str]:
    """The last three cells of a row whose ratio has a limit."""
    return ratio, f"at most {limit}", "yes" if ratio <= limit else "NO"


@dataclass
class Table:
    columns: list[str]
    rows: list[list[str]]

    @classmethod
    def read(cls, file: Path) -> "Table":
        with file.open(newline="", encoding="utf-8") as text:
            columns, *rows = csv.reader(text)
        return cls(columns, rows)

    def write(self, file: Path) -> None:
        with file.open("w", newline="", encoding="utf-8") as text:
            csv.writer(text, lineterminator="\n").writerows([self.columns, *self.rows])

    def add(self, *values: str | float) -> None:
        """Adds a row, with figures cut to three digits. Columns that it does not reach stay empty."""
        row = [value if isinstance(value, str) else f"{float(f'{value:.3g}'):g}" for value in values]
        self.rows.append(row + [""] * (len(self.columns) - len(row)))

    def column(self, name: str) -> list[str]:
        return [row[self.columns.index(name)] for row in self.rows]

    def figures(self, name: str) -> list[float]:
        """A column as numbers, with NaN for an empty cell."""
        return [float(cell or "nan") for cell in self.column(name)]

    def without(self, *names: str) -> "Table":
        kept = [n for n, name in enumerate(self.columns) if name not in names]
        return Table([self.columns[n] for n in kept], [[row[n] for n in kept] for row in self.rows])

    def misses_a_target(self) -> bool:
        return "met" in self.columns and "NO" in self.column("met")

    def markdown(self) -> str:
        return "\n".join(f"| {' | '.join(line)} |" for line in zip(*map(self._laid_out, self.columns), strict=True))

    def _laid_out(self, name: str) -> list[str]:
        cells = self.column(name)
        width = max(3, *map(len, [name, *cells]))
        if all(re.fullmatch(r"-?[\d.]*", cell) for cell in cells):
            return [text.rjust(width) for text in (name, "-" * (width - 1) + ":", *cells)]
        return [text.ljust(width) for text in (name, "-" * width, *cells)]

"""Fills each pair of markers in a page with that benchmark's table and plot, or empties it if there is no result."""

import re
import sys
from pathlib import Path

from harness import BENCHMARKS, plots
from harness.tables import Table

_MARKED = re.compile(r"(<!-- results: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def _section(name: str, results: Path, page: Path) -> str:
    file = results / f"{name}.csv"
    image = Path("images", f"{name}.png")
    if not file.exists():
        (page.parent / image).unlink(missing_ok=True)
        return ""
    table = Table.read(file)
    text = f"\n{table.without('target', 'met').markdown()}\n\n"
    if name in plots.PLOTS:
        plots.draw(name, table, page.parent / image)
        text += f"![Plot: {BENCHMARKS[name]}]({image.as_posix()})\n\n"
    return text


def _machines(names: list[str], results: Path) -> str:
    """Where and when these benchmarks ran."""
    runs = Table.read(results / "runs.csv")
    places: dict[tuple[str, ...], list[str]] = {}
    for name, *place in runs.without("seconds", "commit").rows:
        if name in names:
            places.setdefault(tuple(place), []).append(f"`{name}`")
    lines = [
        f"{'All' if len(places) == 1 else ', '.join(ran)} ran on {date}, on {cores} cores ({processor}), "
        f"with {memory} GB and Java {java}.\n"
        for (date, processor, cores, memory, java), ran in places.items()
    ]
    return f"\n{''.join(lines)}\n"


def main(results: Path, page: Path) -> None:
    text = page.read_text(encoding="utf-8")
    names = [name for _, name, _ in _MARKED.findall(text)]

    def filled(found: re.Match[str]) -> str:
        content = _machines(names, results) if found[2] == "runs" else _section(found[2], results, page)
        return found[1] + content + found[3]

    page.write_text(_MARKED.sub(filled, text), encoding="utf-8")


if __name__ == "__main__":
    for name in sys.argv[2:]:
        main(Path(sys.argv[1]), Path(name))

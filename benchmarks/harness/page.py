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
    text = f"\n{table.markdown()}\n\n"
    if name in plots.PLOTS:
        plots.draw(name, table, page.parent / image)
        text += f"![Plot: {BENCHMARKS[name]}]({image.as_posix()})\n\n"
    return text


def main(results: Path, page: Path) -> None:
    text = page.read_text(encoding="utf-8")
    text = _MARKED.sub(lambda found: found[1] + _section(found[2], results, page) + found[3], text)
    page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    for name in sys.argv[2:]:
        main(Path(sys.argv[1]), Path(name))

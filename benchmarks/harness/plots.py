"""The plots of the manual, each drawn from one benchmark's table."""

from collections.abc import Callable
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FormatStrFormatter, LogLocator, NullFormatter

from harness.tables import Table

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ["#999999", "#e69f00", "#009e73", "#0072b2"]


def _product(table: Table, axes: Axes) -> None:
    operations = table.figures("operations")
    for engine, colour in zip(["interpreter", "source", "bytecode", "auto"], _COLOURS, strict=True):
        style = "x--" if engine == "auto" else "o-"
        axes.plot(operations, table.figures(f"{engine} ms"), style, color=colour, label=engine)
    axes.set(xscale="log", yscale="log", xlabel="multiplications per cell", ylabel="milliseconds per query")
    axes.set_xticks(operations, table.column("operations"))
    axes.set_xticks([], minor=True)
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter(FormatStrFormatter("%g"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(alpha=0.3)
    axes.legend(frameon=False)


def _times_per_job(table: Table, axes: Axes, series: list[str]) -> None:
    """Dots and not bars, because a logarithmic axis has no zero for a bar to start from."""
    timed = Table(table.columns, [row for row in table.rows if row[table.columns.index(f"{series[-1]} ms")]])
    for name, colour, marker in zip(series, _COLOURS, "s^Do", strict=True):
        axes.plot(timed.figures(f"{name} ms"), timed.column("job"), marker, color=colour, label=name, markersize=8)
    axes.set(xscale="log", xlabel="milliseconds per query (less is better)")
    axes.xaxis.set_major_formatter(FormatStrFormatter("%g"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.invert_yaxis()
    axes.grid(alpha=0.3)
    axes.legend(frameon=False, ncols=len(series), loc="lower center", bbox_to_anchor=(0.5, 1))


def _peers(table: Table, axes: Axes) -> None:
    _times_per_job(table, axes, ["NumPy", "Dask", "Numba", "Tilefuse"])


def _engines(table: Table, axes: Axes) -> None:
    _times_per_job(table, axes, ["unoptimized", "interpreter", "source", "bytecode"])


PLOTS: dict[str, Callable[[Table, Axes], None]] = {
    "product": _product,
    "peers": _peers,
    "engines": _engines,
}


def draw(name: str, table: Table, image: Path) -> None:
    figure = Figure(figsize=(8, 4.2), layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    PLOTS[name](table, axes)
    image.parent.mkdir(exist_ok=True)
    figure.savefig(image, dpi=100)

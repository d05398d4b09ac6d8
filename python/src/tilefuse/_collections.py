"""What a database holds, as a table at a prompt and in a notebook."""

import html
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

_COLUMNS = ("name", "axes", "cells", "CRS", "size")


@dataclass(frozen=True, repr=False)
class Collection:
    """A collection or a view. `details` is what `rasql describe --json` prints, and the rest is of its first array."""

    details: dict[str, Any] = field(hash=False)

    @property
    def name(self) -> str:
        return str(self.details["name"])

    @property
    def sizes(self) -> dict[str, int]:
        axes = enumerate(self._first.get("axes", ()))
        return {axis["name"] or f"dim_{number}": axis["hi"] - axis["lo"] + 1 for number, axis in axes}

    @property
    def _first(self) -> dict[str, Any]:
        return next(iter(self.details["arrays"]), {})

    def _row(self) -> tuple[str, ...]:
        if self.details["query"]:
            return self.name, f"view: {' '.join(self.details['query'].split()):.80}", "", "", ""
        axes = zip(self.sizes.items(), self._first.get("axes", ()), strict=True)
        extents = ", ".join(f"{name} {size:,}{_range(axis)}" for (name, size), axis in axes)
        units = [band["attributes"].get("units") for band in self._first.get("bands", ())]
        cells = self.details["cellType"] + (f" in {units[0]}" if len(units) == 1 and units[0] else "")
        size = _bytes(self._first.get("bytes", 0))
        if self.details["arrayCount"] != 1:
            size = f"{self.details['arrayCount']:,} arrays"
        elif self._first["files"]:
            size += f", linked to {self._first['files']:,} file{'s' * (self._first['files'] > 1)}"
        return self.name, extents, cells, f"{self._first.get('crs', ''):.40}", size

    def __repr__(self) -> str:
        return _as_text([self._row()])

    def _repr_html_(self) -> str:
        return _as_html([self._row()])


class Collections(Mapping[str, Collection]):
    """Collections and views by name."""

    def __init__(self, descriptions: Sequence[dict[str, Any]]) -> None:
        self._by_name = {each["name"]: Collection(each) for each in descriptions}

    def __getitem__(self, name: str) -> Collection:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def __repr__(self) -> str:
        return _as_text([each._row() for each in self.values()]) if self else "There are no collections."

    def _repr_html_(self) -> str:
        return _as_html([each._row() for each in self.values()]) if self else f"<p>{self!r}</p>"


def _range(axis: dict[str, Any]) -> str:
    return f" ({axis['first']} to {axis['last']})" if axis["first"] else ""


def _bytes(count: float) -> str:
    for unit in ("B", "kB", "MB", "GB"):
        if count < 999.5:
            return f"{count:.3g} {unit}"
        count /= 1000
    return f"{count:,.1f} TB"


def _as_text(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(_COLUMNS, *rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in (_COLUMNS, *rows))


def _as_html(rows: Sequence[Sequence[str]]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f'<{tag} style="text-align: left">{html.escape(c)}</{tag}>' for c in cells) + "</tr>"

    return f"<table><thead>{line('th', _COLUMNS)}</thead><tbody>{''.join(line('td', r) for r in rows)}</tbody></table>"

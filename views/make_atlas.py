#!/usr/bin/env python3
"""Makes the coasts and borders that maps are drawn with, from Natural Earth's countries at 1:50 million.

    views/make_atlas.py countries-50m.json

That file is TopoJSON, from version 2.0.2 of the npm package world-atlas. Each line of the output is "coast" or
"border", and then a longitude and a latitude for each point, in thousandths of a degree from the point before.
"""

import gzip
import itertools
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

OUTPUT = Path(__file__).parent / "src/main/resources/io/tilefuse/views/maps/atlas.txt.gz"

Point = tuple[int, int]


def arcs_in(nested: int | list[Any]) -> Iterator[int]:
    """A negative number is an arc that is walked backwards."""
    if isinstance(nested, int):
        yield max(nested, ~nested)
    else:
        for inner in nested:
            yield from arcs_in(inner)


def pieces(points: list[Point]) -> Iterator[list[Point]]:
    """Leaves out the edges at which polygons were cut: those along the date line, and around the pole."""
    piece = points[:1]
    for before, point in itertools.pairwise(points):
        if min(abs(before[0]), abs(point[0])) >= 179_995 or min(before[1], point[1]) < -89_000:
            yield piece
            piece = []
        piece.append(point)
    yield piece


def lines(topology: dict[str, Any]) -> Iterator[str]:
    (scale_x, scale_y), (west, south) = topology["transform"]["scale"], topology["transform"]["translate"]
    countries = Counter(arcs_in([country["arcs"] for country in topology["objects"]["countries"]["geometries"]]))
    for number, arc in enumerate(topology["arcs"]):
        xs, ys = (itertools.accumulate(steps) for steps in zip(*arc, strict=True))
        points = [
            (round(1000 * (west + x * scale_x)), round(1000 * (south + y * scale_y)))
            for x, y in zip(xs, ys, strict=True)
        ]
        for piece in pieces(points):
            if countries[number] and len(piece) > 1:
                steps = (f"{b[0] - a[0]} {b[1] - a[1]}" for a, b in itertools.pairwise([(0, 0), *piece]))
                yield " ".join(["coast" if countries[number] == 1 else "border", *steps])


if __name__ == "__main__":
    text = "\n".join(lines(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))))
    OUTPUT.write_bytes(gzip.compress(text.encode(), mtime=0))

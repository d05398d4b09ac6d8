"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import functools
import io
import math
import sys
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from PIL import Image

from harness.server import Client, serve
from harness.tables import Table, target
from harness.timing import median_ms

_PRIME = 40009
_ROUNDS = 5


def _insert(side: int) -> str:
    """Noise that NumPy can repeat, so that no tile is compressed or known from its summary."""
    mixed = f"mod(7919 * p[0] + 10459 * p[1], {_PRIME})"
    cells = f"(char) mod(mod({mixed} * {mixed} + p[0], {_PRIME}), 256)"
    return f"insert into scene values marray p in [0:{side - 1},0:{side - 1}] values {cells}"


def _tile(server: Client, query: str, level: int, place: int) -> bytes:
    return server.get(f"/tiles/{level}/{place}/{place}.png?" + urlencode({"query": query, "reuse": "off"}))


def _check(png: bytes, offsets: range) -> None:
    x, y = np.meshgrid(offsets, offsets)
    wanted = (((7919 * x + 10459 * y) % _PRIME) ** 2 + x) % _PRIME % 256
    got = np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))[: len(offsets), : len(offsets), 0]
    np.testing.assert_array_equal(got, wanted)


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    side = 9000 if quick else 50_000
    deepest = math.ceil(math.log2(side / 256))
    span = 0.02 if quick else 0.3
    with serve(launcher, folder / "database", heap="3g") as server:
        server.query("create collection scene GreySet")
        server.query(_insert(side))
        tiles = []
        for level in range(deepest + 1):
            step = 2 ** (deepest - level)
            place = side // step // 512  # near the middle
            tiles.append(functools.partial(_tile, server, "select s from scene as s", level, place))
            _check(tiles[-1](), range(256 * place * step, side, step)[:256])
        # The levels take turns, and the first half of the rounds lets the code become hot.
        rounds = [[median_ms(tile, span, 3) for tile in tiles] for _ in range(2 * _ROUNDS)]
        times = np.median(rounds[_ROUNDS:], axis=0).tolist()
        shifted = functools.partial(_tile, server, "select s[1:*,1:*] from scene as s", 0, 0)
        _check(shifted(), range(1, side, 2**deepest))
        unaided = median_ms(shifted, 0, 3)
    full = times[deepest]
    table = Table(["tile", "cells apart", "ms", "ratio", "target", "met"], [])
    table.add("level 0, the top", 2**deepest, times[0], *target(times[0] / full, 2))
    for level in range(1, deepest):
        table.add(f"level {level}", 2 ** (deepest - level), times[level], times[level] / full)
    table.add(f"level {deepest}, full resolution", 1, full, 1)
    table.add("the top, where no overview serves", 2**deepest, unaided, unaided / full)
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

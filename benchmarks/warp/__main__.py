"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import functools
import io
import math
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import rasterio
from PIL import Image
from rasterio.windows import Window

from harness.server import Client, serve
from harness.tables import Table, target
from harness.timing import median_ms

_WEST, _NORTH, _DEGREES = -1, 68, 47
_STRIP = 1024
_ROUNDS = 4


def _import(launcher: Path, folder: Path, name: str, side: int) -> None:
    """Noise from 0 to 199 over Europe."""
    random = np.random.default_rng(side)
    place = rasterio.Affine(_DEGREES / side, 0, _WEST, 0, -_DEGREES / side, _NORTH)
    file = folder / "map.tif"
    with rasterio.open(file, "w", "GTiff", side, side, 1, "EPSG:4326", place, "uint8", tiled=True) as picture:
        for top in range(0, side, _STRIP):
            rows = min(_STRIP, side - top)
            picture.write(random.integers(0, 200, (rows, side), "u1"), 1, window=Window(0, top, side, rows))
    subprocess.run([launcher, "import", "--quiet", "--db", folder / "database", name, file], check=True)
    file.unlink()


def _reproject(server: Client, name: str, side: int) -> float:
    grid = f'crs("EPSG:3035"), step({3e6 / side}), bounds(4000000 1000000, 7000000 4000000)'
    start = time.perf_counter()
    mean = float(server.query(f"select avg_cells(regrid(m, {grid}, bilinear)) from {name} as m"))
    if abs(mean - 99.5) > 0.5:
        raise AssertionError(f"the mean is {mean}")
    return time.perf_counter() - start


def _tile(server: Client, level: int) -> bytes:
    """The one that has 22° E, 48° N."""
    column = int((22 + 180) / 360 * 2**level)
    row = int((1 - math.asinh(math.tan(math.radians(48))) / math.pi) / 2 * 2**level)
    options = {"query": "select m from large as m", "grid": "webmercator", "range": "0,199", "reuse": "off"}
    return server.get(f"/tiles/{level}/{column}/{row}.png?{urlencode(options)}")


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    sides = {"small": 500, "large": 2000} if quick else {"small": 10_000, "large": 40_000}
    for name, side in sides.items():
        _import(launcher, folder, name, side)
    deepest = round(math.log2(sides["large"] * 360 / _DEGREES / 256))
    with serve(launcher, folder / "database", heap="512m") as server:
        _reproject(server, "small", sides["small"])
        small, large = (_reproject(server, name, side) for name, side in sides.items())
        tiles = [functools.partial(_tile, server, level) for level in (0, 3, deepest)]
        if np.asarray(Image.open(io.BytesIO(tiles[1]())).convert("RGBA"))[..., 3].min() == 0:
            raise AssertionError("the map does not fill its tile")
        rounds = [[median_ms(tile, 0.02 if quick else 0.5, 3) for tile in tiles] for _ in range(2 * _ROUNDS)]
        world, top, full = np.median(rounds[_ROUNDS:], axis=0).tolist()
    table = Table(["work", "ms", "ns per cell", "ratio", "target", "met"], [])
    each = {name: 1e9 * seconds / sides[name] ** 2 for name, seconds in [("small", small), ("large", large)]}
    table.add(f"reprojecting {sides['small']:,} squared", 1000 * small, each["small"], 1)
    ratio = target(each["large"] / each["small"], 1.3)
    table.add(f"reprojecting {sides['large']:,} squared", 1000 * large, each["large"], *ratio)
    table.add(f"a tile of level {deepest}, full resolution", full, "", 1)
    table.add("a tile of level 3, which the map fills", top, "", *target(top / full, 3))
    table.add("the tile of level 0", world, "", *target(world / full, 3))
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

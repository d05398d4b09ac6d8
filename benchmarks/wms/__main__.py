"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import functools
import io
import math
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import xarray
from PIL import Image

from harness.server import Client, serve
from harness.tables import Table, target
from harness.timing import median_ms

_REACH = math.pi * 6_378_137
_ROUNDS = 4


def _import(launcher: Path, folder: Path, rows: int) -> None:
    """Two days of a noisy globe, with longitudes from 0 to 360."""
    latitudes, longitudes = 90 - (np.arange(rows) + 0.5) * 180 / rows, (np.arange(2 * rows) + 0.5) * 180 / rows
    cells = np.random.default_rng(1).standard_normal((2, rows, 2 * rows), np.float32)
    cells += 30 * np.cos(np.radians(latitudes, dtype="f4"))[:, None]
    axes = {
        "time": np.array(["2020-01-01", "2020-01-02"], "datetime64[ns]"),
        "lat": ("lat", latitudes, {"units": "degrees_north"}),
        "lon": ("lon", longitudes, {"units": "degrees_east"}),
    }
    xarray.Dataset({"heat": (list(axes), cells)}, axes).to_netcdf(folder / "globe.nc")
    subprocess.run(
        [launcher, "import", "--quiet", "--db", folder / "database", "globe", folder / "globe.nc"], check=True
    )


def _pair(server: Client, level: int) -> list[Callable[[], bytes]]:
    """An XYZ tile, and the map of the same box."""
    column, row, side = 2**level * 5 // 9, 2**level // 3, 2 * _REACH / 2**level
    west, north = column * side - _REACH, _REACH - row * side
    common = {"range": "0,35", "reuse": "off"}
    tile = common | {"query": "select g from globe as g", "grid": "webmercator", "slice": "1"}
    window = {"crs": "EPSG:3857", "bbox": f"{west},{north - side},{west + side},{north}", "width": 256, "height": 256}
    layer = {"request": "GetMap", "layers": "globe", "styles": "", "format": "image/png", "transparent": "true"}
    paths = [
        f"/tiles/{level}/{column}/{row}.png?{urlencode(tile)}",
        f"/rasdaman/ows?{urlencode(common | window | layer | {'time': '2020-01-02'})}",
    ]
    return [functools.partial(server.get, path) for path in paths]


def _maps(server: Client, levels: list[int], span: float, table: Table) -> None:
    pairs = [_pair(server, level) for level in levels]
    for pair in pairs:
        tile, map_ = (np.asarray(Image.open(io.BytesIO(fetch())).convert("RGBA")) for fetch in pair)
        if (alike := (tile == map_).all(axis=-1).mean()) < 0.99:
            raise AssertionError(f"only {alike:.0%} of a map's pixels are its tile's")
    # The two take turns, and the first half of the rounds lets the code become hot.
    rounds = [[[median_ms(fetch, span, 3) for fetch in pair] for pair in pairs] for _ in range(2 * _ROUNDS)]
    for level, (tile, map_) in zip(levels, np.median(rounds[_ROUNDS:], axis=0).tolist(), strict=True):
        table.add(f"GetMap at level {level}", map_, tile, "", *target(map_ / tile, 1.5))


def _tiles_read(server: Client) -> int:
    return int(float(re.findall(r"^tilefuse_tiles_read_total (\S+)", server.get("/metrics").decode(), re.MULTILINE)[0]))


def _capabilities(server: Client, count: int, span: float, table: Table) -> None:
    """The server has just started, so no tile is in its cache."""
    for service, entry in ("WCS", b"<wcs:CoverageId>"), ("WMS", b"<Layer queryable"), ("WMTS", b"<Layer>"):
        fetch = functools.partial(server.get, f"/rasdaman/ows?service={service}&request=GetCapabilities")
        if fetch().count(entry) != count:
            raise AssertionError(f"{service} does not list all {count}")
        median_ms(fetch, 3 * span, 1)
        ms, read = median_ms(fetch, span, 3), _tiles_read(server)
        table.add(f"{service} capabilities of {count:,}", ms, "", read, "", "no tile", "NO" if read else "yes")
    server.query("select add_cells(c * c) from part1 as c")
    if not _tiles_read(server):
        raise AssertionError("tiles that are read are not counted")


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    rows, count, span = (1500, 20, 0.02) if quick else (4000, 1000, 0.8)
    _import(launcher, folder, rows)
    table = Table(["request", "ms", "XYZ tile ms", "tiles read", "ratio", "target", "met"], [])
    with serve(launcher, folder / "database", heap="2g") as server:
        _maps(server, [0, 2, 5], span, table)
        for n in range(1, count):
            server.query(f"select g[*:*,{n}:{n + 29},{n}:{n + 39}] into part{n} from globe as g")
    with serve(launcher, folder / "database", heap="2g") as server:
        _capabilities(server, count, span, table)
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

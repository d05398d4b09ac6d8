"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import io
import itertools
import math
import queue
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import dask
import dask.array
import numpy as np
from PIL import Image

from harness.server import Client, serve
from harness.tables import Table, target
from harness.timing import median_ms
from peers.data import Array

_BOUNDS = np.arange(1, 30) * 60
_COLOURS = np.random.default_rng(2).integers(0, 256, (30, 3), np.uint8)
_CONNECTIONS = 6  # as a browser has


def _query() -> str:
    colours = ["{{{}c,{}c,{}c}}".format(*colour) for colour in _COLOURS]
    classes = " ".join(f"when t < {bound} then {colour}" for bound, colour in zip(_BOUNDS, colours, strict=False))
    return f"select case {classes} else {colours[-1]} end from terrain as t"


def _terrain(side: int, store: Path) -> Array:
    along = dask.array.arange(side, chunks=1024, dtype=np.float32)
    north, east = along[:, None], along[None, :]
    hills = 900 + 500 * np.cos(north / 170) * np.cos(east / 230) + 300 * np.sin((north + east) / 610)
    noise = dask.array.random.default_rng(1).standard_normal((side, side), chunks=1024, dtype=np.float32)
    (hills + 12 * noise).to_zarr(store, compressors=None, dimension_names=["y", "x"])
    return dask.array.from_zarr(store)


def _png(cells: Array) -> bytes:
    file = io.BytesIO()
    Image.fromarray(_COLOURS[np.digitize(cells, _BOUNDS)]).save(file, "png", compress_level=1)
    return file.getvalue()


def _by_dask(terrain: Array, screen: list[tuple[int, int]]) -> list[bytes]:
    windows = [terrain[256 * row : 256 * (row + 1), 256 * column : 256 * (column + 1)] for column, row in screen]
    return list(dask.compute(*map(dask.delayed(_png), windows)))


def _by_tilefuse(idle: "queue.Queue[Client]", pool: ThreadPoolExecutor, paths: list[str]) -> list[bytes]:
    def fetch(path: str) -> bytes:
        client = idle.get()
        try:
            return client.get(path)
        finally:
            idle.put(client)

    return list(pool.map(fetch, paths))


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    side = 2000 if quick else 16_000
    database, store = folder / "database", folder / "terrain.zarr"
    terrain = _terrain(side, store)
    level, options = math.ceil(math.log2(side / 256)), urlencode({"query": _query(), "reuse": "off"})
    corners = np.random.default_rng(3).integers(0, side // 256 - 4, (4000, 2)).tolist()
    screens = itertools.cycle([[(x + n % 5, y + n // 5) for n in range(20)] for x, y in corners])
    with serve(launcher, database, heap="3g") as server, ThreadPoolExecutor(_CONNECTIONS) as pool:
        subprocess.run([launcher, "import", "--quiet", "--db", database, "terrain", store], check=True)
        idle: queue.Queue[Client] = queue.Queue()
        for _ in range(_CONNECTIONS):
            idle.put(server.another())

        def ours(screen: list[tuple[int, int]]) -> list[bytes]:
            return _by_tilefuse(idle, pool, [f"/tiles/{level}/{x}/{y}.png?{options}" for x, y in screen])

        span = 0.1 if quick else 4
        median_ms(lambda: ours(next(screens)), 8 * span, 1)  # Lets the kernel and the server become hot.
        checked = next(screens)
        for pair in zip(ours(checked), _by_dask(terrain, checked), strict=True):
            got, wanted = (np.asarray(Image.open(io.BytesIO(png)).convert("RGB")) for png in pair)
            np.testing.assert_array_equal(got, wanted)
        tilefuse = median_ms(lambda: ours(next(screens)), span, 3)
        peer = median_ms(lambda: _by_dask(terrain, next(screens)), span, 3)
    table = Table(["job", "Dask ms", "Tilefuse ms", "ratio", "target", "met"], [])
    table.add("20 tiles", peer, tilefuse, *target(tilefuse / peer, 0.25))
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

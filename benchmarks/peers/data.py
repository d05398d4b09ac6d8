"""The seeded, noisy arrays that the jobs read, and their copies in Zarr and in Tilefuse."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import dask.array
import numpy as np
import zarr

from harness.server import Client

# A NumPy array or a Dask array. The two have one interface, but no type in common.
Array: TypeAlias = Any

DAYS = 192


@dataclass(frozen=True)
class Dataset:
    cell_type: str
    bands: list[Array]

    def store(self, name: str, server: Client) -> None:
        shape = self.bands[0].shape
        axes = ", ".join(f"d{axis}" for axis in range(len(shape)))
        server.query(f"create type {name}_array as {self.cell_type} mdarray [{axes}]")
        server.query(f"create type {name}_set as set ({name}_array)")
        server.query(f"create collection {name} {name}_set")
        server.insert(name, f"{name}_array", shape, np.stack(self.bands, axis=-1).tobytes())

    def in_zarr(self, folder: Path) -> list[Array]:
        """Uncompressed chunks of several megabytes, because Dask pays much for each task and noise packs badly."""
        chunks = (DAYS // 4, 128, 256) if self.bands[0].ndim == 3 else (1024, 2048)
        return [
            dask.array.from_zarr(zarr.create_array(folder / str(n), data=band, chunks=chunks, compressors=None))
            for n, band in enumerate(self.bands)
        ]


def datasets(quick: bool) -> dict[str, Dataset]:
    random = np.random.default_rng(7)
    shrink = 8 if quick else 1
    north, east = np.ogrid[: 3072 // shrink, : 5120 // shrink]
    hills = 900 + 500 * np.cos(north / 170) * np.cos(east / 230) + 300 * np.sin((north + east) / 610)
    terrain = (hills + random.normal(0, 12, hills.shape)).astype(np.float32)
    weather = random.standard_normal((DAYS, 384 // shrink, 768 // shrink), np.float32) * 3
    weather += (12 - 9 * np.cos(np.arange(DAYS, dtype=np.float32) / 30)).reshape(-1, 1, 1)
    scene = [random.integers(1, top, (6144 // shrink, 8192 // shrink), np.uint16) for top in (6000, 5000)]
    return {
        "terrain": Dataset("float", [terrain]),
        "signal": Dataset("double", [random.uniform(-1, 1, (2048 // shrink, 2560 // shrink))]),
        "scene": Dataset("(green ushort, swir ushort)", [*scene]),
        "weather": Dataset("float", [weather]),
        "grey": Dataset("char", [(terrain / 7).astype(np.uint8)]),
    }

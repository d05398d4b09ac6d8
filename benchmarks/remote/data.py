"""A COG, a sharded Zarr store and a netCDF-4 file, with a window of each and the bytes of the chunks that it meets."""

import itertools
import math
import struct
import warnings
from dataclasses import dataclass
from pathlib import Path

import h5py
import numpy as np
import rasterio
import xarray as xr
from numpy.typing import NDArray

_TILE = 512
_CHUNK = (1, 256, 256)
_SHARD = (8, 1024, 1024)


@dataclass(frozen=True)
class Sample:
    name: str
    window: tuple[slice, ...]
    cells: NDArray[np.int16]
    chunk_bytes: int

    def select(self, url: str, function: str = "") -> str:
        bounds = ",".join(f"{side.start}:{side.stop - 1}" for side in self.window)
        return f'select {function}(c[{bounds}]) from "{url}/{self.name}" as c'


def _field(*shape: int) -> NDArray[np.int16]:
    """A slope with noise, which compresses to about a half."""
    noise = np.random.default_rng(1).integers(0, 100, shape, dtype=np.int16)
    return noise + (np.arange(shape[-1]) // 8).astype(np.int16)


def _met(window: tuple[slice, ...], chunk: tuple[int, ...]) -> list[tuple[int, ...]]:
    sides = [range(side.start // n, (side.stop - 1) // n + 1) for side, n in zip(window, chunk, strict=True)]
    return list(itertools.product(*sides))


def _cog(folder: Path, side: int) -> Sample:
    cells = _field(side, side)
    place = {"crs": "EPSG:32632", "transform": rasterio.Affine(10, 0, 500_000, 0, -10, 5_000_000)}
    layout = {"blocksize": _TILE, "compress": "deflate", "level": 1, "resampling": "average", "num_threads": 2}
    with rasterio.open(folder / "scene.tif", "w", "COG", side, side, 1, dtype="int16", **place, **layout) as file:
        file.write(cells, 1)
    window = (slice(side // 3, side // 3 + side // 4), slice(side // 2 + 100, side // 2 + 100 + side // 4))
    with rasterio.open(folder / "scene.tif") as file:
        size = sum(file.block_size(1, *tile) for tile in _met(window, (_TILE, _TILE)))
    return Sample("scene.tif", window, cells[window], size)


def _in_shard(store: Path, chunk: tuple[int, ...]) -> int:
    counts = [whole // part for whole, part in zip(_SHARD, _CHUNK, strict=True)]
    shard, inner = zip(*map(divmod, chunk, counts), strict=True)
    with store.joinpath("v", "c", *map(str, shard)).open("rb") as file:
        file.seek(-4 - 16 * (math.prod(counts) - int(np.ravel_multi_index(inner, counts))), 2)
        return int(struct.unpack("<QQ", file.read(16))[1])


def _cubes(folder: Path, days: int) -> list[Sample]:
    cells = _field(days, 1024, 1024)
    axes = {
        "time": np.datetime64("2024-01-01", "ns") + np.arange(days) * np.timedelta64(1, "D"),
        "lat": np.arange(1024) / 32,
        "lon": np.arange(1024) / 32,
    }
    cube = xr.Dataset({"v": (list(axes), cells)}, axes)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Consolidated metadata")
        cube.to_zarr(folder / "cube.zarr", encoding={"v": {"chunks": _CHUNK, "shards": _SHARD}}, consolidated=True)
    cube.to_netcdf(folder / "cube.nc", encoding={"v": {"chunksizes": _CHUNK, "zlib": True, "complevel": 1}})
    window = (slice(days // 3, days // 3 + days // 4), slice(300, 600), slice(700, 900))
    met = _met(window, _CHUNK)
    with h5py.File(folder / "cube.nc") as file:
        in_netcdf = sum(file["v"].id.get_chunk_info_by_coord(tuple(np.multiply(at, _CHUNK))).size for at in met)
    return [
        Sample("cube.zarr", window, cells[window], sum(_in_shard(folder / "cube.zarr", at) for at in met)),
        Sample("cube.nc", window, cells[window], in_netcdf),
    ]


def write(folder: Path, small: bool = False) -> list[Sample]:
    folder.mkdir()
    return [_cog(folder, 2048 if small else 8192), *_cubes(folder, 8 if small else 48)]

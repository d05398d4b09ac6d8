"""The peers' side of the benchmark `import`: `noise RAW DAYS`, `write RAW FILE` or `convert FILE ZARR`."""

import sys
from pathlib import Path
from typing import Any

import dask.array
import numpy as np
import rasterio
import rasterio.windows
import xarray

_SIDE = 1000
_TIFF_COLUMNS = 20_000
_TIFF_TILE = 512
_WINDOW = 4 * _TIFF_TILE


def noise(raw: Path, days: int) -> float:
    """Writes temperatures whose low bits are random, and gives the sum of their squares."""
    random = np.random.default_rng(5)
    squares = 0.0
    with raw.open("wb") as out:
        for _ in range(days):
            cells = 280 + 10 * random.standard_normal(_SIDE * _SIDE, np.float32)
            squares += float(np.square(cells, dtype=np.float64).sum())
            cells.tofile(out)
    return squares


def write_netcdf(raw: Path, file: Path) -> None:
    cells = np.memmap(raw, np.float32, "r").reshape(-1, _SIDE, _SIDE)
    coordinates = {
        "time": xarray.date_range("2000-01-01", periods=len(cells)),
        "lat": np.linspace(-50, 50, _SIDE),
        "lon": np.linspace(0, 100, _SIDE),
    }
    encoding = {"zlib": True, "complevel": 1, "chunksizes": (1, _SIDE, _SIDE)}
    xarray.DataArray(cells, coordinates, name="tas").to_netcdf(file, engine="netcdf4", encoding={"tas": encoding})


def write_geotiff(raw: Path, file: Path) -> None:
    cells = np.memmap(raw, np.float32, "r").reshape(1, -1, _TIFF_COLUMNS)
    place = {"crs": "EPSG:32633", "transform": rasterio.Affine(10, 0, 400_000, 0, -10, 5_800_000)}
    layout = {"tiled": True, "blockxsize": _TIFF_TILE, "blockysize": _TIFF_TILE, "bigtiff": "yes"}
    codec = {"compress": "deflate", "zlevel": 1, "num_threads": "all_cpus"}
    with rasterio.open(file, "w", "GTiff", *cells.shape[::-1], dtype="float32", **place, **layout, **codec) as out:
        out.write(cells)


class _Windows:
    """A GeoTIFF as Dask reads it. Each window opens the file anew, so that threads share no lock."""

    ndim = 2
    dtype = np.dtype(np.float32)

    def __init__(self, file: Path) -> None:
        self._file = file
        with rasterio.open(file) as source:
            self.shape = source.shape

    def __getitem__(self, window: tuple[slice, slice]) -> Any:  # noqa: ANN401
        with rasterio.open(self._file) as source:
            return source.read(1, window=rasterio.windows.Window.from_slices(*window))


def convert(file: Path, zarr: Path) -> None:
    if file.suffix == ".nc":
        dataset = xarray.open_dataset(file, chunks={})
    else:
        cells = dask.array.from_array(_Windows(file), _WINDOW, meta=np.empty((0, 0), np.float32))
        dataset = xarray.Dataset({"tas": (("y", "x"), cells)})
    dataset.drop_encoding().to_zarr(zarr, consolidated=False)


if __name__ == "__main__":
    job, first, second = sys.argv[1:]
    if job == "noise":
        print(noise(Path(first), int(second)))
    elif job == "write":
        (write_netcdf if second.endswith(".nc") else write_geotiff)(Path(first), Path(second))
    else:
        convert(Path(first), Path(second))

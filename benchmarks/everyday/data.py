"""The files that every tool starts from."""

from pathlib import Path

import numpy as np
import rasterio
import xarray as xr


def write_cube(folder: Path, years: int, rows: int) -> None:
    """A sea's temperature on each day, in a file for each year, as climate models publish it. Land is missing."""
    random = np.random.default_rng(19)
    lat = np.linspace(-89.5, 89.5, rows)
    lon = np.linspace(0, 360, rows * 3 // 2, endpoint=False)
    land = np.outer(np.cos(np.radians(2 * lat)), np.sin(np.radians(2 * lon))) > 0.35
    climate = np.where(land, np.nan, 272 + 30 * np.cos(np.radians(lat))[:, None] ** 2).astype("f4")
    folder.mkdir()
    for year in range(1991, 1991 + years):
        days = np.arange(f"{year}", f"{year + 1}", dtype="datetime64[D]")
        season = np.outer(np.sin(np.linspace(0, 2 * np.pi, len(days))), lat / 20).astype("f4")
        cells = climate + season[:, :, None] + random.standard_normal((len(days), *land.shape), "f4")
        axes = {
            "time": days,
            "lat": ("lat", lat, {"units": "degrees_north"}),
            "lon": ("lon", lon, {"units": "degrees_east"}),
        }
        packing = {"zlib": True, "complevel": 2, "shuffle": True, "chunksizes": (1, *land.shape), "_FillValue": 1e20}
        xr.Dataset({"tos": (tuple(axes), cells, {"units": "K"})}, axes).to_netcdf(
            folder / f"tos_{year}.nc",
            unlimited_dims=["time"],
            encoding={"tos": packing, "time": {"units": "days since 1990-01-01", "dtype": "f8"}},
        )


def write_band(file: Path, side: int, brightness: int) -> None:
    """One band of a satellite scene, in deflated tiles."""
    random = np.random.default_rng(brightness)
    ground = np.cos(np.arange(side, dtype="f4") / 140)
    cells = brightness * (1 + np.add.outer(ground, ground) / 5) + 30 * random.standard_normal((side, side), "f4")
    place = {"crs": "EPSG:32632", "transform": rasterio.Affine(10, 0, 500_000, 0, -10, 5_400_000)}
    layout = {"tiled": True, "blockxsize": 512, "blockysize": 512, "compress": "deflate", "predictor": 2}
    with rasterio.open(file, "w", "GTiff", side, side, 1, dtype="uint16", nodata=0, **place, **layout) as band:
        band.write(cells.astype("u2"), 1)

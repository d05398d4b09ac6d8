"""Web Mercator tiles against GDAL's warp, and the Zarr view through xarray, which needs aiohttp."""

import io
import math
import urllib.parse

import numpy as np
import rasterio
import xarray as xr
from PIL import Image
from rasterio import Affine, warp

from peers.harness import Bench, Cells

HALF_THE_WORLD = math.pi * 6378137
GRIDS = [
    ("EPSG:4326", Affine(1.5, 0, -180, 0, -1, 90), [0, 2, 5]),
    ("EPSG:4326", Affine(0.1, 0, 3, 0, 0.1, 40), [4, 6]),
    ("EPSG:32633", Affine(300, 0, 350_000, 0, -300, 5_850_000), [8, 10, 14]),
    ("EPSG:32633", Affine(300, 90, 350_000, 90, -300, 5_850_000), [9]),
    ("EPSG:3035", Affine(10_000, 0, 3_000_000, 0, -10_000, 4_000_000), [3, 5]),
    ("EPSG:3413", Affine(25_000, 0, -3_000_000, 0, -25_000, 2_000_000), [1, 3]),
    ("EPSG:3857", Affine(5_003, 0, -700_001, 0, -5_003, 900_001), [5]),
]


def warped(cells: Cells, crs: str, grid: Affine, level: int, column: int, row: int) -> Cells:
    pixel = 2 * HALF_THE_WORLD / 256 / 2**level
    tile = Affine(pixel, 0, column * 256 * pixel - HALF_THE_WORLD, 0, -pixel, HALF_THE_WORLD - row * 256 * pixel)
    picture = np.zeros((256, 256), np.uint8)
    systems = {"src_transform": grid, "src_crs": crs, "dst_transform": tile, "dst_crs": "EPSG:3857"}
    # By default GDAL lets a point be an eighth of a cell off, which on noise changes several pixels in a hundred.
    return warp.reproject(cells, picture, src_nodata=0, tolerance=0, **systems)[0]


def mercator(t: Bench) -> None:
    for n, (crs, grid, levels) in enumerate(GRIDS):
        cells = t.rng.integers(0, 256, (180, 240), np.uint8)
        with rasterio.open(t.path(f"{n}.tif"), "w", "GTiff", 240, 180, 1, crs, grid, "uint8", 0) as file:
            file.write(cells, 1)
        query = urllib.parse.quote(f"select c from {t.load(t.path(f'{n}.tif'))} as c")
        (x,), (y,) = warp.transform(crs, "EPSG:3857", *zip(grid * (75, 50), strict=True))
        for level in levels:
            column, row = (int((0.5 + each / HALF_THE_WORLD / 2) * 2**level) for each in (x, -y))
            png = t.get(f"/tiles/{level}/{column}/{row}.png?grid=webmercator&query={query}")
            ours = np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))
            theirs = warped(cells, crs, grid, level, column, row)
            agree = (ours[..., 0] == theirs) & ((ours[..., 3] == 0) == (theirs == 0))
            share = agree[(theirs > 0) | (ours[..., 3] > 0)].mean()
            t.check(f"{crs}, grid {n}, level {level}", share >= 0.99, f"{share:.2%} of the pixels agree")


def north_is_up(t: Bench) -> None:
    cells = t.rng.integers(0, 256, (300, 200), np.uint8)
    lon = ("lon", np.arange(300) + 0.5, {"units": "degrees_east"})
    lat = ("lat", np.arange(200) / 4, {"units": "degrees_north"})
    xr.DataArray(cells, {"lon": lon, "lat": lat}, name="v").to_netcdf(t.path("south.nc"))
    query = urllib.parse.quote(f"select c from {t.load(t.path('south.nc'))} as c")
    top = np.asarray(Image.open(io.BytesIO(t.get(f"/tiles/0/0/0.png?query={query}"))).convert("RGBA"))
    t.same("level 0 with x first and y rising", top[:100, :150, 0], cells[::2, ::2].T[::-1])
    world = Image.open(io.BytesIO(t.get(f"/tiles/0/0/0.png?grid=webmercator&query={query}"))).convert("RGBA")
    t.same("longitudes past 180 are in the west", np.asarray(world)[127, 0, 0], cells[180, 3])


def zarr_view(t: Bench) -> None:
    shape = (140, 3, 130)
    axes = {
        "time": xr.date_range("2000-02-27", periods=140, calendar="360_day"),
        "model": ["MRI", "Météo", "x"],
        "lon": ("lon", np.arange(130) * 2.5, {"units": "degrees_east"}),
    }
    tas = np.where(t.rng.random(shape) < 0.1, np.nan, t.rng.normal(size=shape)).astype(np.float32)
    flags = t.rng.integers(0, 9, shape, np.int16)
    cube = xr.Dataset({"tas": (list(axes), tas, {"units": "K"}), "flag": (list(axes), flags, {"_FillValue": 7})}, axes)
    cube.assign_attrs(title="A <cube>").to_netcdf(t.path("cube.nc"))
    seen = xr.open_zarr(t.url(f"/zarr/{t.load(t.path('cube.nc'), ['tas', 'flag'])}"))
    t.check("Dask has several chunks", seen.tas.data.npartitions > 1)
    t.same("floats", seen.tas.to_numpy(), tas)
    t.same("integers", seen.flag.to_numpy(), np.where(flags == 7, np.nan, flags))
    for name in axes:
        t.check(name, list(seen.indexes[name]) == list(cube.indexes[name]), str(seen[name]))
    t.check("attributes", (seen.tas.units, seen.title) == ("K", "A <cube>"), str(seen))

    t.query("select marray p in [-3:1200,5:9] values p[0] * p[1] into plain_view")
    (plain,) = xr.open_zarr(t.url("/zarr/plain_view/")).data_vars.values()
    t.same("an array with no coordinates", plain.to_numpy(), np.outer(np.arange(-3, 1201), np.arange(5, 10)))


def cases(t: Bench) -> None:
    mercator(t)
    north_is_up(t)
    zarr_view(t)

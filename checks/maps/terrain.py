"""slope, aspect and hillshade against gdaldem, within the tolerances of docs/terrain.md."""

import subprocess
from pathlib import Path

import numpy as np
import xarray as xr
from osgeo import osr
from pyproj import Geod

from maps import band, geotiff
from peers.harness import Bench, Cells

TOLERANCES = {"slope": 0.01, "aspect": 0.05, "hillshade": 1}
NODATA = -9999


def _heights(t: Bench, dtype: str) -> Cells:
    """Hills with holes and a lake."""
    shape = tuple(t.rng.integers(20, 300, 2))
    heights = t.rng.normal(0, 0.3, shape).cumsum(0).cumsum(1) + t.rng.normal(500, 5, shape)
    heights[3:9, 4:12] = 480
    heights[t.rng.random(shape) < 0.01] = NODATA
    return heights.astype(dtype)


def _gdaldem(t: Bench, function: str, source: Path, *options: str) -> Cells:
    subprocess.run(["gdaldem", function, "-q", *options, source, t.path("theirs.tif")], check=True)
    return band(t.path("theirs.tif"))


def _compare(t: Bench, label: str, function: str, got: Cells, wanted: Cells, slope: Cells) -> None:
    got = got.astype(float)
    if function == "aspect":
        got -= 360 * np.round((got - wanted).filled(0) / 360)
        got = np.ma.where((slope < 1).filled(False) & ~np.ma.getmaskarray(got), wanted.filled(-1), got)
    t.same(f"{function}, {label}", got, wanted, atol=TOLERANCES[function])


def _projected(t: Bench, dtype: str, code: int, square: bool) -> None:
    """gdaldem's aspect takes cells to be square."""
    width = t.rng.uniform(5, 60)
    heights = _heights(t, dtype)
    source = geotiff(t.path("dem.tif"), heights, code, (5e5, 5e5, width, width if square else 1.7 * width), NODATA)
    name = t.load(source)
    system = osr.SpatialReference()
    system.ImportFromEPSG(code)
    scale = ["-s", str(system.GetLinearUnits())]
    slope = _gdaldem(t, "slope", source, *scale)
    for function in TOLERANCES if square else ["slope", "hillshade"]:
        wanted = _gdaldem(t, function, source, *([] if function == "aspect" else scale))
        for dem in "d", "flip d along 0", "flip d along 1":
            got = band(t.export(f"select {function}({dem}) from {name} as d", "ours.tif"))
            t.check(f"the type of {function}", got.dtype == wanted.dtype, str(got.dtype))
            _compare(t, f"{dtype} in EPSG:{code}, {dem}", function, got, wanted, slope)


def _in_degrees(t: Bench) -> None:
    """A cube with x first and south at the top, against gdaldem on a map in metres whose cells are those of one row."""
    heights = _heights(t, "float32")
    rows, columns = heights.shape
    row, latitude, step = rows // 2, t.rng.uniform(-75, 75), 1 / 3600
    earth = Geod(ellps="WGS84")
    height = earth.inv(0, latitude - step / 2, 0, latitude + step / 2)[2]
    degrees = step * height / earth.inv(0, latitude, step, latitude)[2]
    axes = {
        "lon": ("lon", 170 + degrees * np.arange(columns), {"units": "degrees_east"}),
        "level": [1, 2],
        "lat": ("lat", latitude + step * (row - np.arange(rows))[::-1], {"units": "degrees_north"}),
    }
    layer = np.where(heights == NODATA, np.nan, heights)[::-1].T
    xr.DataArray(np.stack([0 * layer, layer], 1), axes, list(axes), "z").to_netcdf(t.path("dem.nc"))
    name = t.load(t.path("dem.nc"))
    source = geotiff(t.path("dem.tif"), heights, 32633, (5e5, 5e5, height, height), NODATA)
    slope = _gdaldem(t, "slope", source)[row]
    for function in TOLERANCES:
        got = t.cells(f"select {function}(d)[*:*, 1, {rows - 1 - row}] from {name} as d")
        _compare(t, f"at latitude {latitude}", function, got, _gdaldem(t, function, source)[row], slope)


def run(t: Bench) -> None:
    for dtype, code, square in ("float32", 32633, True), ("int16", 3035, True), ("float64", 2263, False):
        _projected(t, dtype, code, square)
    for _ in range(4):
        _in_degrees(t)

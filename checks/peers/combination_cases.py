"""Clauses together and in each other, on integer, packed and struct cubes, and shapes in another CRS than the map's."""

import itertools
import json

import numpy as np
import rasterio
import xarray as xr
from rasterio import Affine, features, warp

from peers.harness import Bench, Cells

WITH_COORDINATES = json.dumps(json.dumps({"coordinates": True}))


def expect(t: Bench, expression: str, sources: str, wanted: xr.DataArray) -> None:
    """Compares the axes, in any order, their coordinates and the cells."""
    with t.case(expression):
        got = xr.DataArray.from_dict(
            json.loads(t.query(f'select encode({expression}, "json", {WITH_COORDINATES}) from {sources}'))
        )
        t.same(expression, got.astype(float).to_numpy(), wanted.transpose(*got.dims).to_numpy(), rtol=1e-6, atol=1e-6)
        for axis in got.dims:
            t.same(f"{axis} of {expression}", got[axis].to_numpy().astype(wanted[axis].dtype), wanted[axis].to_numpy())


def cubes(t: Bench) -> None:
    """The steps are six-hourly but not from midnight, the latitudes uneven, and the longitudes lie around the seam."""
    axes = {
        "time": xr.date_range("1999-11-28 03:00", periods=600, freq="6h"),
        "lat": ("lat", np.array([70, 52.1, 40.3, -5.7], np.float32), {"units": "degrees_north"}),
        "lon": ("lon", [0.0, 10, 20, 340, 350], {"units": "degrees_east"}),
    }
    cells = np.where(t.rng.random((600, 4, 5)) < 0.3, np.nan, t.rng.integers(-32000, 32000, (600, 4, 5)))
    c = xr.DataArray(cells, axes, list(axes))
    packed = c.shift(time=3) / 1000 + 280
    short = {"dtype": "i2", "_FillValue": -32768}
    xr.Dataset({"whole": c, "packed": packed}).to_netcdf(
        t.path("cube.nc"), encoding={"whole": short, "packed": short | {"scale_factor": 0.001, "add_offset": 280.0}}
    )
    both = t.load(t.path("cube.nc"), ["whole", "packed"])
    whole = t.load(t.path("cube.nc"), ["whole"])
    t.query(f"select max_cells(c along time every season) into {whole}_peaks from {whole} as c")
    months = c.groupby("time.month")
    for expression, wanted in {
        "add_cells(s along time every month).whole": c.resample(time="MS").sum(),
        "median_cells(s along time by hour).packed": packed.groupby("time.hour").median(),
        "min_cells(c along (time, lon) every season)": c.resample(time="QS-DEC").min(["time", "lon"]),
        "avg_cells(max_cells(c along time every day) along time by month)": (
            c.resample(time="D").max().groupby("time.month").mean()
        ),
        "median_cells(median_cells(c along time) along lat)": c.median("time").median("lat"),
        "coalesce(c, expand(avg_cells(c along time by month), c))": months.fillna(months.mean()),
        "c - expand(peaks, c)": c - c.resample(time="QS-DEC").max().reindex(time=c.time, method="ffill"),
        "avg_cells(c along time weighted by coord(c, time.day))": c.weighted(c.time.dt.day).mean("time"),
        "avg_cells(c along lon weighted by area)": c.mean("lon"),
        'sel(c, time("2000-02-29"), lat(52.1:-5.7))': c.sel(time="2000-02-29")[:, 1:],
    }.items():
        expect(t, expression, f"{both} as s, {whole} as c, {whole}_peaks as peaks", wanted)


def box(west: float, south: float, east: float, north: float) -> list[list[float]]:
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def densified(ring: list[list[float]]) -> Cells:
    """GDAL carries only vertices, so it needs many to follow an edge."""
    edges = [np.linspace(start, end, 500, endpoint=False) for start, end in itertools.pairwise(ring)]
    return np.vstack([*edges, ring[:1]]).tolist()


def shapes(t: Bench) -> None:
    field, pond, island = box(12.85, 52.58, 13.1, 52.75), box(12.9, 52.6, 13, 52.7), box(12.93, 52.62, 12.97, 52.66)
    globe = Affine(3, 0, -180, 0, -2, 90)
    trials: list[tuple[str, Affine, str, Cells]] = [
        ("EPSG:32633", Affine(300, 0, 350_000, 0, -300, 5_850_000), "EPSG:4326", [[field, pond], [island]]),
        ("EPSG:4326", globe, "EPSG:32660", [[box(1e5, 1e5, 19e5, 15e5), box(12e5, 4e5, 17e5, 9e5)]]),
        ("EPSG:4326", globe, "EPSG:3413", [[box(-2e6, -2e6, 2e6, 2e6)]]),
        ("EPSG:4326", globe, "EPSG:3857", [[box(-18e6, -2e6, 18e6, 3e6)]]),
    ]
    for n, (crs, grid, shape_crs, polygons) in enumerate(trials):
        cells = t.rng.integers(1, 256, (90, 120), np.uint8)
        with rasterio.open(t.path(f"{n}.tif"), "w", "GTiff", 120, 90, 1, crs, grid, "uint8") as file:
            file.write(cells, 1)
        name = t.load(t.path(f"{n}.tif"))
        shape = {"type": "MultiPolygon", "coordinates": polygons}
        t.path("shape.json").write_text(json.dumps(shape))
        dense = [[densified(ring) for ring in polygon] for polygon in polygons]
        carried = warp.transform_geom(shape_crs, crs, {"type": "MultiPolygon", "coordinates": dense})
        for manner in ["", "touched"]:
            inside = features.geometry_mask([carried], cells.shape, grid, bool(manner), invert=True)
            query = f'select add_cells(sel(c, geometry($1 {manner}), crs("{shape_crs}"))) from {name} as c'
            total = int(t.query(query, t.path("shape.json")))
            t.same(f"{shape_crs} on {crs} {manner}", total, cells[inside].sum())


def cases(t: Bench) -> None:
    cubes(t)
    shapes(t)

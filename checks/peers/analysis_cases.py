"""Random selections and reductions, on random cubes in every calendar, against xarray's answers."""

import json
from collections.abc import Callable

import numpy as np
import rasterio
import xarray as xr
from rasterio import features

from peers.harness import Bench, Cells

CALENDARS = ["standard", "noleap", "360_day", "julian", "all_leap"]
PERIODS = {"month": "MS", "season": "QS-DEC", "year": "YS"}
CONDENSERS: dict[str, Callable[[Cells, object], Cells]] = {
    "avg_cells(c": lambda x, axes: x.mean(axes),
    "add_cells(c": lambda x, axes: x.sum(axes, min_count=1),
    "min_cells(c": lambda x, axes: x.min(axes),
    "max_cells(c": lambda x, axes: x.max(axes),
    "var_pop(c": lambda x, axes: x.var(axes),
    "stddev_samp(c": lambda x, axes: x.std(axes, ddof=1),
    "median_cells(c": lambda x, axes: x.median(axes),
    "percentile_cells(c, 35": lambda x, axes: x.quantile(0.35, axes),
}


class Cube:
    """Its axes come in any order, latitudes in either direction, and longitudes from 0 or from -180."""

    def __init__(self, t: Bench, calendar: str) -> None:
        self.t = t
        start = f"{t.rng.integers(1895, 2005)}-{t.rng.integers(1, 13):02}-07"
        coordinates = {
            "time": xr.date_range(start, periods=150, freq=f"{t.rng.integers(70, 200)}h", calendar=calendar),
            "lat": ("lat", np.arange(-75.0, 90, 30)[:: t.rng.choice([1, -1])], {"units": "degrees_north"}),
            "lon": ("lon", np.arange(20.0, 360, 40) - t.rng.choice([0, 180]), {"units": "degrees_east"}),
        }
        cells = np.where(t.rng.random((150, 6, 9)) < 0.3, np.nan, t.rng.normal(280, 9, (150, 6, 9)))
        self.data = xr.DataArray(cells, coordinates, list(coordinates), "v")
        self.data = self.data.transpose(*map(str, t.rng.permutation(list(coordinates))))
        self.data.to_zarr(t.path(f"{calendar}.zarr"), consolidated=False)
        self.name = t.load(t.path(f"{calendar}.zarr"))
        self.calendar = calendar

    def expect(self, expression: str, wanted: xr.DataArray, shapes: object = None, **renamed: str) -> None:
        """`renamed` gives the axes of the result that stand in the place of the cube's."""
        label = f"{self.calendar} {self.data.dims}: {expression}"
        order = [renamed.get(str(axis), axis) for axis in self.data.dims]
        wanted = wanted.transpose(*(axis for axis in dict.fromkeys(order) if axis in wanted.dims))
        self.t.path("shapes.json").write_text(json.dumps(shapes))
        files = [self.t.path("shapes.json")] if shapes else []
        with self.t.case(label):
            got = self.t.cells(f"select {expression} from {self.name} as c", *files)
            self.t.same(label, got, wanted.to_numpy(), rtol=1e-9, atol=1e-9)


def reductions(t: Bench, cube: Cube) -> None:
    c = cube.data
    for call, reduce in CONDENSERS.items():
        axes = [str(axis) for axis in t.rng.choice(c.dims, t.rng.integers(1, 3), replace=False)]
        cube.expect(f"{call} along ({', '.join(axes)}))", reduce(c, axes))
        period = str(t.rng.choice(list(PERIODS)))
        cube.expect(f"{call} along time every {period})", reduce(c.resample(time=PERIODS[period]), "time"))
        part = str(t.rng.choice(["year", "month", "day", "hour"]))
        cube.expect(f"{call} along time by {part})", reduce(c.groupby(f"time.{part}"), "time"), time=part)
    cube.expect("avg_cells(c along time every day)", c.resample(time="D").mean())
    days = c.groupby("time.dayofyear")
    cube.expect("c - expand(avg_cells(c along time by dayofyear), c)", days - days.mean())
    cube.expect("c - avg_cells(c along lat)", c - c.mean("lat"))
    by_area = c.weighted(np.cos(np.deg2rad(c.lat)))
    cube.expect("avg_cells(c along (lat, lon) weighted by area)", by_area.mean(["lat", "lon"]))
    cube.expect("var_pop(c along (time, lat) weighted by area)", by_area.var(["time", "lat"]))


def selections(t: Bench, cube: Cube) -> None:
    c = cube.data
    first, last = (date.strftime("%Y-%m") for date in c.indexes["time"][np.sort(t.rng.choice(150, 2))])
    cube.expect(f'sel(c, time("{first}":"{last}"))', c.sel(time=slice(first, last)))
    cube.expect("sel(c, time.month(11:2))", c.isel(time=c.time.dt.month.isin([11, 12, 1, 2])))
    west, width = t.rng.integers(-180, 180), t.rng.integers(45, 300)
    eastward = c.assign_coords(lon=(c.lon - west) % 360).sortby("lon").sel(lon=slice(0, width))
    cube.expect(f"sel(c, lon({west}:{(west + width + 180) % 360 - 180}))", eastward)
    lon, lat = t.rng.uniform(-180, 180), t.rng.uniform(-90, 90)
    column = int(np.argmin(abs((c.lon.to_numpy() - lon + 180) % 360 - 180)))
    cube.expect(f"sel(c, point({lon} {lat}))", c.isel(lon=column).sel(lat=lat, method="nearest"))


def zones(t: Bench, cube: Cube) -> None:
    c = cube.data.assign_coords(lon=(cube.data.lon + 180) % 360 - 180).sortby("lon").sortby("lat")
    grid = rasterio.Affine(40, 0, float(c.lon[0]) - 20, 0, 30, -90)
    rings = [t.rng.uniform([-160, -89], [160, 89], (3, 2))[[0, 1, 2, 0]].tolist() for _ in range(12)]
    shapes = [{"type": "Polygon", "coordinates": [ring]} for ring in rings]
    masks = [features.geometry_mask([shape], (6, 9), grid, invert=True) for shape in shapes]
    inside = c.where(xr.DataArray(masks, dims=["zone", "lat", "lon"]))
    collection = {"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": each} for each in shapes]}
    for call, reduce in CONDENSERS.items():
        cube.expect(f"{call} by zones($1))", reduce(inside, ["lat", "lon"]), collection, lat="zone", lon="zone")


def cases(t: Bench) -> None:
    for calendar in CALENDARS:
        cube = Cube(t, calendar)
        reductions(t, cube)
        selections(t, cube)
        zones(t, cube)

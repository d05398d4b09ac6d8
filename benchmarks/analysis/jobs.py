"""Each job twice: as rasql, and as an xarray user would write it. Both end with the same kind of output."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import rasterio
import xarray as xr
from rasterio import features, warp

from analysis.data import CORNER, EUROPE, PIXEL, UTM
from analysis.outputs import CSV, GEOTIFF, JSON, NETCDF, Output, stored

WITH_COORDINATES = r'"{\"coordinates\": true}"'


@dataclass(frozen=True)
class Inputs:
    folder: Path
    fields: bytes

    def open(self, name: str) -> xr.Dataset:
        return xr.open_zarr(self.folder / f"{name}.zarr", consolidated=False)


@dataclass(frozen=True)
class Job:
    name: str
    cube: str
    statements: list[str]
    xarray: Callable[[xr.Dataset, Inputs], xr.DataArray]
    output: Output


def _point_series(cube: xr.Dataset, _: Inputs) -> xr.DataArray:
    (x,), (y,) = warp.transform("EPSG:4326", EUROPE, [13.4], [52.5])
    return cube.tas.sel(x=x, y=y, method="nearest")


def _anomalies(cube: xr.Dataset, inputs: Inputs) -> xr.DataArray:
    normal = cube.tas.groupby("time.dayofyear").mean().chunk(dayofyear=-1)
    normal.to_zarr(inputs.folder / "normal.zarr", mode="w", consolidated=False)
    anomalies = cube.tas.groupby("time.dayofyear") - inputs.open("normal").tas
    return anomalies.drop_vars("dayofyear").chunk(cube.tas.chunksizes)


def _pacific(cube: xr.Dataset, _: Inputs) -> xr.DataArray:
    region = cube.tas.sel(lat=slice(-30, 60), lon=slice(140, 260))
    return region.weighted(np.cos(np.deg2rad(region.lat))).mean(["lat", "lon"])


def _hot_days(cube: xr.Dataset, _: Inputs) -> xr.DataArray:
    threshold = cube.tas.chunk(time=-1).quantile(0.9, "time")
    return (cube.tas > threshold).resample(time="YS").sum()


def _field_ndvi(cube: xr.Dataset, inputs: Inputs) -> xr.DataArray:
    fields = json.loads(inputs.fields)["features"]
    shapes = warp.transform_geom("EPSG:4326", UTM, [field["geometry"] for field in fields])
    grid = rasterio.Affine(PIXEL, 0, CORNER[0], 0, -PIXEL, CORNER[1])
    zone = features.rasterize(zip(shapes, range(len(fields)), strict=True), cube.red.shape[1:], -1, transform=grid)
    ndvi = ((cube.nir - cube.red) / (cube.nir + cube.red)).where(cube.cloud == 0)

    def means(scene: np.ndarray) -> np.ndarray:
        # xarray's own groupby makes a task for each field and chunk, and is far slower.
        known = (zone >= 0) & ~np.isnan(scene)
        return np.bincount(zone[known], scene[known], len(fields)) / np.bincount(zone[known], None, len(fields))

    table = xr.apply_ufunc(
        means,
        ndvi.chunk(y=-1, x=-1),
        input_core_dims=[["y", "x"]],
        output_core_dims=[["zone"]],
        vectorize=True,
        dask="parallelized",
        output_dtypes=[float],
        dask_gufunc_kwargs={"output_sizes": {"zone": len(fields)}},
    )
    return table.assign_coords(zone=[field["properties"]["id"] for field in fields])


def _means(name: str, cube: str, period: str, frequency: str) -> Job:
    return Job(
        name,
        cube,
        [f'select encode(avg_cells(c along time every {period}), "netcdf") from {cube} as c'],
        lambda data, _: data.tas.resample(time=frequency).mean(),
        NETCDF,
    )


ANOMALIES = Job(
    "4 climatology and anomalies",
    "daily",
    [
        "select avg_cells(c along time by dayofyear) into normal replace from daily as c",
        "select (float) (c - expand(n, c)) into anomalies replace from daily as c, normal as n",
    ],
    _anomalies,
    stored("anomalies"),
)

HOT_DAYS = Job(
    "6 days above the 90th percentile",
    "daily",
    [
        'select encode(count_cells(c > percentile_cells(c, 90 along time) along time every year), "netcdf")'
        " from daily as c"
    ],
    _hot_days,
    NETCDF,
)

ALL = [
    Job(
        "1 series at a point",
        "europe",
        [f'select encode(sel(c, point(13.4 52.5), crs("EPSG:4326")), "json", {WITH_COORDINATES}) from europe as c'],
        _point_series,
        JSON,
    ),
    Job(
        "2 mean map",
        "daily",
        ['select encode(avg_cells(sel(c, time("1991":"2020")) along time), "tiff") from daily as c'],
        lambda cube, _: cube.tas.sel(time=slice("1991", "2020")).mean("time"),
        GEOTIFF,
    ),
    _means("3 monthly means, noleap", "noleap", "month", "MS"),
    _means("3 seasonal means, 360_day", "days360", "season", "QS-DEC"),
    _means("3 yearly means", "daily", "year", "YS"),
    ANOMALIES,
    Job(
        "5 weighted mean across the date line",
        "daily",
        [
            "select encode(avg_cells(sel(c, lat(-30:60), lon(140:-100)) along (lat, lon) weighted by area),"
            f' "json", {WITH_COORDINATES}) from daily as c'
        ],
        _pacific,
        JSON,
    ),
    HOT_DAYS,
    Job(
        "7 NDVI of each field",
        "scenes",
        [
            "select encode(avg_cells(case when s.cloud = 0 then ((float) s.nir - s.red) / ((float) s.nir + s.red)"
            f' else null end by zones($1, "id")), "csv", {WITH_COORDINATES}) from scenes as s'
        ],
        _field_ndvi,
        CSV,
    ),
    Job(
        "8 spread of an ensemble",
        "ensemble",
        ['select encode(stddev_samp(sel(c, scenario("ssp245")) along model), "netcdf") from ensemble as c'],
        lambda cube, _: cube.tas.sel(scenario="ssp245").std("model", ddof=1),
        NETCDF,
    ),
]

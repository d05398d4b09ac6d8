"""The seeded cubes that the jobs read. All have missing cells."""

import json
from dataclasses import dataclass

import dask.array
import numpy as np
import xarray as xr
from rasterio import warp
from rasterio.crs import CRS

EUROPE = CRS.from_epsg(3035)
UTM = CRS.from_epsg(32633)
PIXEL = 10
CORNER = (400_000, 5_800_000)


@dataclass(frozen=True)
class Sizes:
    rows: int  # of a global grid, which has twice as many columns
    side: int  # of the projected grid
    scene: int
    fields: int
    model_years: int


FULL = Sizes(rows=48, side=128, scene=1536, fields=1000, model_years=10)
QUICK = Sizes(rows=6, side=12, scene=160, fields=60, model_years=2)


def _weather(seed: int, **coordinates: object) -> xr.Dataset:
    """Temperatures with seasons and noise. One cell in fifty is missing, and so is one pixel at all times."""
    frame = xr.Dataset(coords=coordinates)
    shape = tuple(frame.sizes[name] for name in coordinates)
    chunks = (*(1,) * (len(shape) - 3), 1461, 48, 48)
    random = dask.array.random.default_rng(seed)
    noise = xr.DataArray(random.standard_normal(shape, chunks=chunks, dtype=np.float32), dims=list(coordinates))
    gaps = noise.copy(data=random.random(shape, chunks=chunks, dtype=np.float32) < 0.02)
    north, east = (xr.DataArray(np.arange(frame.sizes[name]), dims=name) for name in noise.dims[-2:])
    seasons = (283 - 9 * np.cos(frame.time.dt.dayofyear / 58)).astype(np.float32)
    tas = (3 * noise + seasons).where(~gaps & ((north != 1) | (east != 2)))
    return frame.assign(tas=tas.assign_attrs(units="K"))


def _globe(rows: int) -> dict[str, object]:
    step = 180 / rows
    return {
        "lat": ("lat", np.arange(-90 + step / 2, 90, step), {"units": "degrees_north"}),
        "lon": ("lon", np.arange(step / 2, 360, step), {"units": "degrees_east"}),
    }


def _grid(corner: tuple[int, int], pixel: float, side: int) -> dict[str, object]:
    centres = (np.arange(side) + 0.5) * pixel
    return {
        "y": ("y", corner[1] - centres, {"standard_name": "projection_y_coordinate", "units": "m"}),
        "x": ("x", corner[0] + centres, {"standard_name": "projection_x_coordinate", "units": "m"}),
    }


def _projected(cube: xr.Dataset, crs: CRS) -> xr.Dataset:
    for variable in cube.data_vars.values():
        variable.attrs["grid_mapping"] = "crs"
    return cube.assign_coords(crs=((), 0, {"crs_wkt": crs.to_wkt()}))


def _days(first: int, years: int, calendar: str = "standard") -> object:
    return xr.date_range(str(first), str(first + years), inclusive="left", calendar=calendar)


def reanalysis(rows: int) -> xr.Dataset:
    return _weather(1, time=_days(1989, 32), **_globe(rows))


def _scenes(side: int) -> xr.Dataset:
    """Reflectances whose nodata is 0, and a flag for clouds."""
    scenes = xr.Dataset(coords={"time": xr.date_range("2023-04-03", periods=16, freq="10D")})
    scenes = scenes.assign_coords(_grid(CORNER, PIXEL, side))
    random = dask.array.random.default_rng(5)
    shape, chunks, axes = (16, side, side), (4, 768, 768), ("time", "y", "x")
    for band, top in ("red", 2000), ("nir", 6000):
        values = random.integers(1, top, shape, np.uint16, chunks=chunks)
        scenes[band] = axes, values * (random.random(shape, chunks=chunks) > 0.02), {"_FillValue": 0}
    scenes["cloud"] = axes, (random.random(shape, chunks=chunks) < 0.3).astype(np.uint8)
    return _projected(scenes, UTM)


def fields(sizes: Sizes) -> bytes:
    """Crooked quadrilaterals that do not overlap, as GeoJSON in longitude and latitude."""
    random = np.random.default_rng(6)
    across = int(np.ceil(np.sqrt(sizes.fields)))
    plot = sizes.scene * PIXEL / across
    features = []
    for n in range(sizes.fields):
        ring = np.array([[0.0, 0], [0.7, 0], [0.7, 0.7], [0, 0.7]]) + random.uniform(0.02, 0.28, (4, 2))
        ring = np.add(CORNER, (ring + divmod(n, across)) * [plot, -plot])[[0, 1, 2, 3, 0]]
        shape = warp.transform_geom(UTM, "EPSG:4326", {"type": "Polygon", "coordinates": [ring.tolist()]})
        features.append({"type": "Feature", "properties": {"id": f"field {n}"}, "geometry": shape})
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def cubes(sizes: Sizes) -> dict[str, xr.Dataset]:
    globe = _globe(sizes.rows)
    europe = _grid((4_000_000, 3_600_000), 1_000_000 / sizes.side, sizes.side)
    runs = {"model": [f"M{n}" for n in range(8)], "scenario": ["ssp126", "ssp245", "ssp585"]}
    months = xr.date_range("2015", periods=36 * sizes.model_years, freq="MS")
    return {
        "daily": reanalysis(sizes.rows),
        "noleap": _weather(2, time=_days(2001, sizes.model_years, "noleap"), **globe),
        "days360": _weather(3, time=_days(2001, sizes.model_years, "360_day"), **globe),
        "europe": _projected(_weather(4, time=_days(2011, 5), **europe), EUROPE),
        "scenes": _scenes(sizes.scene),
        "ensemble": _weather(7, **runs, time=months, **globe),
    }

"""Writes the tutorial's made-up files into the current folder. It needs xarray, netCDF4 and rasterio."""

import json
from pathlib import Path

import numpy as np
import rasterio
import xarray as xr
from rasterio import warp

RANDOM = np.random.default_rng(1)
UTM = "EPSG:32633"
GRID = rasterio.Affine(10, 0, 390_000, 0, -10, 5_819_000)  # 10 m pixels near Berlin


def temperatures(time: object, warming: float) -> xr.DataArray:
    globe = xr.Dataset(
        coords={
            "time": time,
            "lat": ("lat", np.arange(-85.0, 90, 10), {"units": "degrees_north"}),
            "lon": ("lon", np.arange(5.0, 360, 10), {"units": "degrees_east"}),
        }
    )
    lat, lon, date = np.deg2rad(globe.lat), np.deg2rad(globe.lon), globe.time.dt
    seasons = -14 * np.cos(date.dayofyear / 58.1) * np.sin(lat)
    mean = seasons + 252 + 48 * np.cos(lat) + 3 * np.sin(2 * lon) + warming * (date.year - 1991)
    return (mean + RANDOM.normal(0, 2, mean.shape)).astype("f4").rename("tas").assign_attrs(units="K")


def write_band(name: str, cells: object) -> None:
    with rasterio.open(f"scenes/{name}.tif", "w", "GTiff", 200, 200, 1, UTM, GRID, "uint16") as file:
        file.write(cells, 1)


def field(n: int) -> object:
    corners = [GRID * (20 + 60 * n + x, 30 + y) for x, y in [(0, 0), (40, 5), (45, 90), (3, 80), (0, 0)]]
    shape = warp.transform_geom(UTM, "EPSG:4326", {"type": "Polygon", "coordinates": [corners]})
    return {"type": "Feature", "properties": {"crop": ["rye", "maize", "oats"][n]}, "geometry": shape}


def border_scene(zone: int, month: int) -> object:
    """Writes a scene beside 12° east, where two zones meet, and gives its STAC item. Clouds cover a third of it."""
    crs = f"EPSG:326{zone}"
    (x,), (y,) = warp.transform("EPSG:4326", crs, [11.96 if zone == 32 else 11.99], [52.0])
    grid = rasterio.Affine(20, 0, round(x, -2) + 40 * month, 0, -20, round(y, -2))
    rows, columns = np.mgrid[:150, :150]
    east, north = grid * (columns + 0.5, rows + 0.5)
    lon, lat = np.reshape(warp.transform(crs, "EPSG:4326", east.ravel(), north.ravel()), (2, 150, 150))
    cloud = np.floor(200 * (lon + lat)) % 3 == month % 3
    bands = {"red": np.where(cloud, 9000, np.rint(650 + 250 * np.sin(300 * lon))), "cloud": cloud}
    names = {band: f"{band}_2023{month:02}10_{zone}N.tif" for band in bands}
    for band, cells in bands.items():
        with rasterio.open(f"border/{names[band]}", "w", "GTiff", 150, 150, 1, crs, grid, "uint16") as file:
            file.write(cells.astype("u2"), 1)
    assets = {band: {"href": name} for band, name in names.items()}
    return {"type": "Feature", "properties": {"datetime": f"2023-{month:02}-10T10:00:00Z"}, "assets": assets}


for folder in "daily", "models", "scenes", "border":
    Path(folder).mkdir(exist_ok=True)
for year in range(1991, 2021):
    temperatures(xr.date_range(f"{year}-01-01", f"{year}-12-31"), 0.03).to_netcdf(f"daily/tas_{year}.nc")
for model, sensitivity in ("A", 0.8), ("B", 1.0), ("C", 1.3):
    for scenario, warming in ("low", 0.01), ("high", 0.04):
        months = xr.date_range("2091", periods=120, freq="MS", calendar="360_day")
        temperatures(months, sensitivity * warming).to_netcdf(f"models/tas_{model}_{scenario}.nc")
for month in 5, 6, 7:
    write_band(f"red_2023{month:02}10", RANDOM.integers(400, 900, (200, 200)))
    write_band(f"nir_2023{month:02}10", RANDOM.integers(0, 900, (200, 200)) + 400 * month + 5 * np.arange(200))
    write_band(f"cloud_2023{month:02}10", RANDOM.random((200, 200)) < 0.2)
Path("fields.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": [field(n) for n in range(3)]}))
items = [border_scene(zone, month) for zone in (32, 33) for month in (5, 6, 7)]
Path("border/items.json").write_text(json.dumps({"type": "FeatureCollection", "features": items}))

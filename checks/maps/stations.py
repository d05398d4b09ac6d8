"""The series of stations against CDO's remapping, and what CDO and xarray make of their export."""

import subprocess
from pathlib import Path

import numpy as np
import xarray as xr
from pyproj import Transformer

from maps import geotiff
from peers.harness import Bench, Cells

COUNT = 300


def _cdo(t: Bench, *arguments: str | Path) -> str:
    """A warning counts as a fault."""
    done = subprocess.run(["cdo", "-s", *arguments], capture_output=True, text=True, timeout=120, check=False)
    t.check(f"cdo {arguments[0]}", done.returncode == 0 and not done.stderr, done.stderr)
    return done.stdout


def _table(t: Bench, labels: list[str], lon: Cells, lat: Cells) -> Path:
    """As a German spreadsheet saves it."""
    rows = [f"{label};{y};{x}".replace(".", ",") for label, x, y in zip(labels, lon, lat, strict=True)]
    t.path("stations.csv").write_text("\r\n".join(["Stations;;", ";;", "ID;Latitude;LON", *rows]), "utf-8-sig")
    return t.path("stations.csv")


def _on_the_globe(t: Bench, labels: list[str]) -> None:
    axes = {
        "time": xr.date_range("2001-01-01", periods=5),
        "lat": ("lat", np.arange(88.0, -89, -4), {"units": "degrees_north"}),
        "lon": ("lon", np.arange(0.0, 360, 5), {"units": "degrees_east"}),
    }
    cube = xr.DataArray(t.rng.normal(280, 10, (5, 45, 72)), axes, list(axes), "tas")
    cube.to_netcdf(t.path("cube.nc"))
    name = t.load(t.path("cube.nc"))
    lon, lat = t.rng.uniform(-180, 180, COUNT), t.rng.uniform(-88, 88, COUNT)
    lon[:10] = t.rng.uniform(-5, 0, 10)
    table = _table(t, labels, lon, lat)

    nearest = t.cells(f'select sel(c, points($1, "id")) from {name} as c', table)
    t.same("nearest", nearest, cube.to_numpy()[:, np.round((88 - lat) / 4).astype(int), np.round(lon / 5).astype(int)])

    # CDO takes the stations from our own file.
    file = t.path("stations.nc")
    file.write_bytes(t.query(f'select netcdf(sel(c, points($1, "id" linear))) from {name} as c', table))
    ours = xr.load_dataarray(file)
    t.check("the grid in CDO", "unstructured" in _cdo(t, "griddes", file), "it is not one of points")
    theirs = _cdo(t, "outputf,%.8f,1", f"-remapbil,{file}", t.path("cube.nc"))
    t.same("linear", ours.to_numpy().ravel(), np.array(theirs.split(), float), atol=1e-6)
    t.same("the cells in CDO", np.array(_cdo(t, "outputf,%.8f,1", file).split(), float), ours.data.ravel(), atol=1e-6)
    t.check("labels", [str(label) for label in ours.point.to_numpy()] == labels, str(ours.point))
    t.same("places", [ours.lon, ours.lat], [lon, lat])

    t.query(f'select sel(c, points($1, "id")) into {name}_stations from {name} as c', table)
    picked = ", ".join(label if label.isdigit() else f'"{label}"' for label in (labels[7], labels[2]))
    two = xr.open_zarr(t.export(f"select sel(s, point({picked})) from {name}_stations as s", f"{name}.zarr")).tas
    t.same("two stored stations", two, nearest[:, [7, 2]])
    t.same("their places", [two.lon, two.lat], [lon[[7, 2]], lat[[7, 2]]])


def _on_a_scene(t: Bench) -> None:
    cells = t.rng.integers(0, 9999, (700, 900)).astype("int16")
    name = t.load(geotiff(t.path("scene.tif"), cells, 32633, (400_000, 5_800_000, 100, 100)))
    column, row = t.rng.uniform(-90, 990, COUNT), t.rng.uniform(-70, 770, COUNT)
    lon, lat = Transformer.from_crs(32633, 4326, always_xy=True).transform(4e5 + 100 * column, 58e5 - 100 * row)
    lon[0], lat[0], row[0] = -165, -52, -1
    off = (column < 0) | (column >= 900) | (row < 0) | (row >= 700)
    wanted = np.ma.masked_array(cells[row.astype(int) % 700, column.astype(int) % 900], off)
    table = _table(t, [""] * COUNT, lon, lat)
    t.same("in UTM", t.cells(f"select sel(c, points($1)) from {name} as c", table), wanted)


def run(t: Bench) -> None:
    _on_the_globe(t, [f"Köln {n}" for n in range(COUNT)])
    _on_the_globe(t, [str(n) for n in t.rng.permutation(10 * COUNT)[:COUNT]])
    _on_a_scene(t)

"""Points, boxes, zones, areas, map tiles and exports on curvilinear grids."""

import json
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import xarray as xr
from osgeo import gdal, ogr

from curvilinear.grids import Grid, regional, tripolar
from curvilinear.remapping import agree, cdo, regular
from peers.harness import Bench, Cells


def features(t: Bench, shapes: list[dict[str, object]]) -> Path:
    listed = [{"type": "Feature", "properties": {}, "geometry": each} for each in shapes]
    t.path("shapes.json").write_text(json.dumps({"type": "FeatureCollection", "features": listed}))
    return t.path("shapes.json")


def near(lon: Cells, middle: Cells) -> Cells:
    return (lon - middle + 180) % 360 - 180 + middle


def point(x: float, y: float) -> ogr.Geometry:
    return ogr.CreateGeometryFromWkt(f"POINT ({x} {y})")


def polygon(xs: Cells, ys: Cells) -> ogr.Geometry:
    ring = [f"{x} {y}" for x, y in zip(xs, ys, strict=True)]
    return ogr.CreateGeometryFromWkt(f"POLYGON (({', '.join([*ring, ring[0]])}))")


def points(t: Bench, grid: Grid, name: str, values: Cells) -> None:
    """Random points, some beyond the first row, and more in the last, where a fold bends the cells most.

    Beside the fold's ends, a point that was placed well inside a row and a column may lie in the next cell. Those
    lines are curves, whereas a file gives only the corners, so the corners decide.
    """
    rows, columns = (t.rng.integers(0, count, 3000) for count in values.shape)
    rows[1500:] = values.shape[0] - 1
    i, j = np.array([columns, rows]) + t.rng.uniform(-0.4, 0.4, (2, len(rows)))
    j[:20] = -0.6
    lon, lat = grid.placing(i, j)
    file = features(t, [{"type": "Point", "coordinates": each} for each in zip(near(lon, 0), lat, strict=True)])
    found = t.cells(f"select sel(a, points($1)) from {name} as a", file)
    t.same(f"{grid.kind}, points", found, grid.values_under(values, lon, lat))


def zones(t: Bench, grid: Grid, name: str) -> None:
    """A star with a hole. OGR's areas are flat, and ours lean towards the equator."""
    (lon, lat), (corner_lon, corner_lat), values = grid.centres(), grid.corners(), grid.values()
    middle = tuple(each // 2 for each in values.shape)
    rim = np.exp(2j * np.pi * np.arange(14) / 14) * t.rng.uniform(3, 9, 14) + near(lon[middle], 0) + 1j * lat[middle]
    star = polygon(rim.real, rim.imag).Difference(point(near(lon[middle], 0), lat[middle]).Buffer(1.7))
    lon = near(lon, rim.real[0])
    inside, shares = np.zeros(values.shape, bool), np.zeros(values.shape)
    for at in zip(*np.nonzero((abs(lon - lon[middle]) < 15) & (abs(lat - lat[middle]) < 15)), strict=True):
        cell = polygon(near(corner_lon[at], lon[at]), corner_lat[at])
        inside[at] = star.Contains(point(lon[at], lat[at]))
        shares[at] = cell.Intersection(star).Area() / cell.Area()
    file = features(t, [json.loads(star.ExportToJson())])
    for word, weights in [("", inside), ("touched", shares > 1e-4), ("fraction", shares)]:
        ours = t.cells(f"select add_cells(a + 2 by zones($1 {word})) from {name} as a", file)
        t.same(
            f"{grid.kind}, zones {word}", ours, [((values + 2) * weights).sum()], 1e-3 if word == "fraction" else 1e-9
        )
    shape = t.cells(f"select sel(a, geometry($1)) from {name} as a", file)
    t.same(f"{grid.kind}, a shape", np.sort(shape.compressed()), np.sort(values[inside]))


def boxes(t: Bench, grid: Grid, name: str) -> None:
    """One of them lies over the seam of a global grid."""
    (lon, lat), values = grid.centres(), grid.values()
    for column in (0, values.shape[1] // 2):
        west, south = lon[12, column] - 7.3, lat[12, column] - 5.1
        ours = t.cells(f"select sel(a, lon({west}:{west + 15}), lat({south}:{south + 11})) from {name} as a")
        inside = ((lon - west) % 360 <= 15) & (lat >= south) & (lat <= south + 11)
        t.same(f"{grid.kind}, a box", np.sort(ours.compressed()), np.sort(values[inside]))
        t.check(f"{grid.kind}, a box's size", ours.shape == (inside.any(1).sum(), inside.any(0).sum()), str(ours.shape))


def exports(t: Bench, grid: Grid, name: str, globe: Path) -> None:
    """xarray finds the places of a window, and CDO regrids it as we do."""
    window = "flip a[j(3:20), i(2:17)] along j"
    for ending in ("nc", "zarr"):
        path = t.export(f"select {window} from {name} as a", f"{name}.{ending}")
        read = xr.load_dataset(path, engine="zarr" if ending == "zarr" else "netcdf4")
        for part, centres, corners in zip(["lon", "lat"], grid.centres(), grid.corners(), strict=True):
            t.same(f"{grid.kind}, {part} in {ending}", read.v[part], centres[20:2:-1, 2:18])
            t.same(f"{grid.kind}, its corners", read[read[part].attrs["bounds"]], corners[20:2:-1, 2:18])
        again = t.cells(f"select ({window}) - b from {name} as a, {t.load(path)} as b")
        t.same(f"{grid.kind}, {ending} read again", again, np.zeros((18, 16)))
    ours = t.cells(f"select regrid({window}, like(b), average) from {name} as a, {t.load(globe)} as b")
    agree(t, f"{grid.kind}, CDO on our file", ours, cdo(t, f"remapcon,{globe}", t.path(f"{name}.nc")), 1e-4, 0.95)
    mean = t.cells(f"select marray p in [0:0] values avg_cells(({window}) weighted by area) from {name} as a")
    t.same(f"{grid.kind}, areas", mean, cdo(t, "fldmean", t.path(f"{name}.nc")).ravel(), atol=1e-9)


def tile(t: Bench, name: str) -> None:
    """The whole world shows the cells that lie under its pixels."""
    query = f"select (char) (a * 120 + 128) from {name} as a"
    picture = t.get(
        "/tiles/0/0/0.png?" + urlencode({"query": query, "grid": "webmercator", "colormap": "000000,ffffff"})
    )
    half = 20037508.342789244
    grid = f'crs("EPSG:3857"), step({half / 128}), bounds({-half} {-half}, {half} {half})'
    wanted = t.cells(f"select regrid(a, {grid}) from {name} as a")
    t.path("tile.png").write_bytes(picture)
    drawn = gdal.Translate("", t.path("tile.png"), format="MEM", rgbExpand="rgba").ReadAsArray()
    t.same("a tile's holes", drawn[3] == 0, wanted.mask)
    likeness = np.corrcoef(drawn[0][~wanted.mask], wanted.compressed())[0, 1]
    t.check("a tile's colours", likeness > 0.999, str(likeness))


def swath(t: Bench) -> None:
    """Scan lines without places, in packed numbers and a group of their own."""
    grid = regional(t, -178, 20)
    data, values = grid.dataset(bounds=False), grid.values()
    for part in ("lon", "lat"):
        data[part][[0, 7, 8, 15]] = np.nan
        data[part].encoding = {"dtype": "i4", "scale_factor": 1e-6, "_FillValue": -999999999}
    values[[0, 7, 8, 15]] = np.nan
    data.to_netcdf(t.path("swath.nc"))
    name = t.load(t.path("swath.nc"))
    points(t, grid, name, values)
    t.same("a swath on itself", t.cells(f"select regrid(a, like(a), average) from {name} as a"), values, atol=1e-6)


def run(t: Bench) -> None:
    gdal.UseExceptions()
    globe = regular(t, "globe.nc")
    for grid in [regional(t, 179, t.rng.uniform(-40, 40)), tripolar(t)]:
        name = t.load(grid.write(t, "grid.nc"), ["v"])
        with t.case(grid.kind):
            points(t, grid, name, grid.values())
            zones(t, grid, name)
            boxes(t, grid, name)
            exports(t, grid, name, globe)
    tile(t, name)
    swath(t)

"""Shapefiles and GeoPackages as GDAL writes them, in many systems, against the GeoJSON that they were made from."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import xarray as xr
from osgeo import gdal

from peers.harness import Bench

# A place in each system's area. A Shapefile's .prj has ESRI's names for their datums and methods, and no code.
SYSTEMS = {
    4326: (179, -20),
    4269: (-100, 40),
    3857: (10, 50),
    3035: (10, 50),
    32733: (15, -20),
    25832: (9, 50),
    27700: (-2, 53),
    31467: (9, 50),
    2056: (8, 47),
    28992: (5, 52),
    2154: (3, 46),
    2263: (-74, 41),
    5070: (-100, 40),
    3413: (-40, 75),
    2193: (173, -41),
}
STEP = 0.005
NAMES = ["Süd", "Nord", "Île", "a;b"]


def _box(x: float, y: float, size: float) -> list[list[float]]:
    """Its edges run between the cells' centres, so a datum's shift must be right to about 100 m."""
    return [[x + a * size * STEP, y + b * size * STEP] for a, b in [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]]


def _saved(t: Bench, geometries: list[dict[str, Any]], code: int) -> dict[str, Path]:
    features = [
        {"type": "Feature", "properties": {"name": name}, "geometry": each}
        for name, each in zip(NAMES, geometries, strict=True)
    ]
    source, folder, package = t.path("shapes.json"), t.path("layer"), t.path("shapes.gpkg")
    source.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    shutil.rmtree(folder, ignore_errors=True)
    options = {"dstSRS": f"EPSG:{code}", "dim": t.rng.choice(["XY", "XYZ", "XYM", "XYZM"])}
    encoding = [f"ENCODING={t.rng.choice(['UTF-8', 'LDID/87', 'CP1252', 'LDID/2', 'ISO-8859-15'])}"]
    gdal.VectorTranslate(folder, str(source), format="ESRI Shapefile", layerCreationOptions=encoding, **options).Close()
    gdal.VectorTranslate(package, str(source), format="GPKG", **options).Close()
    zipped = Path(shutil.make_archive(str(folder), "zip", folder))
    return {"GeoJSON": source, "Shapefile": zipped, "GeoPackage": package}


def _compare(t: Bench, name: str, cells: str, files: dict[str, Path], code: int) -> None:
    query = f'select encode({cells}, "csv", "coordinates=true") from {name} as c'
    wanted = t.query(query, files.pop("GeoJSON"))
    for kind, path in files.items():
        with t.case(f"{kind} in EPSG:{code}"):
            got = t.query(query, path)
            t.check(f"{query} of a {kind} in EPSG:{code}", got == wanted, f"{got!r} for {wanted!r}")


def run(t: Bench) -> None:
    for code, (lon, lat) in SYSTEMS.items():
        centres = (np.arange(-20, 20) + 0.5) * STEP
        data = xr.Dataset({"v": (("lat", "lon"), t.rng.integers(0, 1000, (40, 40)))})
        data.coords["lat"] = ("lat", lat + centres, {"units": "degrees_north"})
        data.coords["lon"] = ("lon", lon + centres, {"units": "degrees_east"})
        data.to_netcdf(t.path(f"field{code}.nc"))
        name = t.load(t.path(f"field{code}.nc"))
        places = (np.array([lon, lat]) + t.rng.integers(-12, 12, (len(NAMES), 2)) * STEP).tolist()
        # An island in a lake in an island, and one beside it.
        areas = [[[_box(x, y, 4), _box(x, y, 2)], [_box(x, y, 1)], [_box(x + 6 * STEP, y, 1)]] for x, y in places]
        zones = _saved(t, [{"type": "MultiPolygon", "coordinates": each} for each in areas], code)
        _compare(t, name, 'add_cells(c by zones($1, "name"))', zones, code)
        # The centre of a cell is 200 m and more from the next.
        points = _saved(t, [{"type": "Point", "coordinates": [x + STEP / 2, y + STEP / 2]} for x, y in places], code)
        _compare(t, name, 'sel(c, points($1, "name"))', points, code)
    _among_layers(t, name, points)


def _among_layers(t: Bench, name: str, points: dict[str, Path]) -> None:
    package = points["GeoPackage"]
    query = f"select csv(sel(c, points(%s))) from {name} as c"
    wanted = t.query(query % "$1", package)
    gdal.VectorTranslate(package, str(t.path("shapes.json")), accessMode="update", layerName="few", limit=1).Close()
    t.refused("a file of two layers", lambda: t.query(query % "$1", package), "Name one of shapes, few")
    t.check("the layer that is named", t.query(query % 'layer($1, "shapes")', package) == wanted)
    t.check("the other layer", t.query(query % 'layer($1, "few")', package) == wanted.split(b",")[0])

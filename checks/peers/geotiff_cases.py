"""GeoTIFFs that GDAL writes at random, and ours as GDAL reads them."""

import itertools
import json
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
import tifffile
from rasterio.control import GroundControlPoint
from rasterio.crs import CRS
from rasterio.enums import ColorInterp
from rasterio.io import DatasetWriter
from rasterio.transform import Affine
from rasterio.warp import transform
from rasterio.windows import Window

from peers.harness import Bench, Cells

INTEGERS = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64"]
FLOATS = ["float32", "float64"]
NORTH_UP = Affine(30, 0, 400_000, 0, -20, 5_800_000)

# Each with a point near its middle.
SYSTEMS = [
    ("EPSG:4326", 10, 50),
    ("EPSG:32633", 15, 50),
    ("EPSG:2263", -74, 41),
    ("ESRI:54009", 10, 50),
    ("+proj=longlat +ellps=bessel +towgs84=598.1,73.7,418.2", 10, 50),
    ("+proj=utm +zone=21 +south +ellps=intl", -57, -30),
    ("+proj=sinu +R=6371007.181", 10, 50),
    ("+proj=aea +lat_1=29.5 +lat_2=45.5 +lat_0=23 +lon_0=-96 +datum=NAD83", -90, 40),
    ("+proj=lcc +lat_1=33 +lat_2=45 +lat_0=39 +lon_0=-96 +x_0=3000 +datum=WGS84 +units=us-ft", -90, 40),
    ("+proj=lcc +lat_1=46 +lat_0=46 +lon_0=2 +k_0=0.9998 +datum=WGS84", 3, 47),
    ("+proj=stere +lat_0=-90 +lat_ts=-71 +lon_0=20 +datum=WGS84", 30, -75),
    ("+proj=laea +lat_0=50 +lon_0=12 +x_0=100 +y_0=200 +ellps=GRS80", 10, 52),
    ("+proj=merc +lat_ts=20 +lon_0=5 +datum=WGS84", 10, 30),
    ("+proj=omerc +lat_0=4 +lonc=115 +alpha=53 +gamma=52 +k=0.99984 +datum=WGS84", 116, 5),
    ("+proj=tmerc +axis=wsu +lon_0=22 +ellps=intl", 23, -25),
    ("+proj=tmerc +lon_0=-3 +datum=OSGB36", -2, 52),
    ("+proj=omerc +no_uoff +lat_0=4 +lonc=115 +alpha=53 +gamma=52 +k=0.99984 +datum=WGS84", 116, 5),
    ("+proj=stere +lat_0=90 +k=0.97 +lon_0=20 +datum=WGS84", 30, 75),
    ("+proj=eqearth +lon_0=20 +datum=WGS84", 30, 75),
    ("ESRI:54009", 30, 75),
    ("+proj=geos +h=35785831 +lon_0=9 +datum=WGS84", 10, 30),
]


def scene(t: Bench, kind: str, bands: int) -> Cells:
    """Slopes, a flat part and noise, so that each codec uses all its ways."""
    height, width = t.rng.integers(40, 120, 2)
    values = np.add.outer(np.arange(height), np.arange(width)) // 3 + t.rng.integers(0, 3, (bands, height, width))
    values[:, :9] = 7
    cells = values.astype(kind)
    noise = cells[:, -9:]
    if kind in INTEGERS:
        noise[:] = t.rng.integers(np.iinfo(kind).min, np.iinfo(kind).max, noise.shape, dtype=kind)
    else:
        noise[:] = t.rng.normal(size=noise.shape) * (100 + 50j if "complex" in kind else 100)
    return cells


def create(path: Path, cells: Cells, **options: object) -> DatasetWriter:
    bands, height, width = cells.shape
    profile = {"driver": "GTiff", "dtype": cells.dtype, "crs": "EPSG:32633", "transform": NORTH_UP} | options
    return rasterio.open(path, "w", count=bands, height=height, width=width, **profile)


def compare(t: Bench, label: str, path: Path, atol: float = 0, gains_alpha: bool = False) -> str:
    """Imports a file and exports it again. Both must be what GDAL reads from it."""
    name = t.load(path)
    with rasterio.open(path) as theirs, rasterio.open(t.export(f"select c from {name} as c", "out.tif")) as ours:
        wanted = theirs.read(masked=True)
        for n, band in enumerate(wanted):
            field = f".{n}" if theirs.count > 1 else ""
            t.same(f"{label}, band {n} in", t.cells(f"select c{field} from {name} as c"), band, atol=atol)
        t.same(f"{label} out", ours.read(theirs.indexes, masked=True), wanted, atol=atol)
        added = ours.colorinterp[theirs.count :]
        t.check(f"{label}: added bands", added == ((ColorInterp.alpha,) if gains_alpha else ()), str(added))
        t.same(f"{label}: the transform", ours.transform[:6], theirs.transform[:6], rtol=1e-12)
    return name


def exchange(t: Bench, cells: Cells, atol: float = 0, **options: object) -> None:
    label = f"{len(cells)} x {cells.dtype} with {options}"
    with create(t.path("in.tif"), cells, **options) as file:
        file.write(cells)
    with t.case(label):
        compare(t, label, t.path("in.tif"), atol)


def layout(t: Bench) -> dict[str, Any]:
    blocks: list[dict[str, Any]] = [{"blockysize": 16}, {"tiled": True, "blockxsize": 48, "blockysize": 32}, {}]
    return blocks[int(t.rng.integers(3))] | {
        "interleave": str(t.rng.choice(["pixel", "band"])),
        "bigtiff": str(t.rng.choice(["yes", "no"])),
    }


def codecs(t: Bench) -> None:
    lossless = ["none", "lzw", "deflate", "zstd", "lzma", "packbits"]
    for kind in INTEGERS + FLOATS + ["complex64", "complex128"]:
        for codec in t.rng.choice(lossless, 3, replace=False):
            most = 1 if "complex" in kind or codec in ("none", "packbits") else 3 if kind in FLOATS else 2
            exchange(
                t,
                scene(t, kind, int(t.rng.integers(1, 4))),
                compress=str(codec),
                predictor=t.rng.integers(1, most + 1),
                endianness=str(t.rng.choice(["little", "big"])),
                nodata=7 if t.rng.random() < 0.5 and "complex" not in kind else None,
                **layout(t),
            )
    for bits in (1, 4, 7, 12, 24, 27):
        cells = scene(t, "uint8" if bits <= 8 else "uint16" if bits <= 16 else "uint32", 2) % 2**bits
        exchange(t, cells, nbits=bits, endianness=str(t.rng.choice(["little", "big"])), **layout(t))
    exchange(t, scene(t, "float32", 1), nbits=16, compress="deflate", predictor=3)
    exchange(t, scene(t, "complex64", 1), compress="lzw", predictor=2)
    for codec in ("ccittrle", "ccittfax3", "ccittfax4"):
        exchange(t, scene(t, "uint8", 1) % 2, nbits=1, compress=codec, **layout(t))
    for bands, colours in ((1, "minisblack"), (3, "rgb"), (3, "ycbcr"), (4, "minisblack")):
        options = layout(t) | {"interleave": "pixel", "photometric": colours}
        exchange(t, scene(t, "uint8", bands), atol=4, compress="jpeg", **options)


def lerc(t: Bench) -> None:
    for kind, error in itertools.product(INTEGERS[:6] + FLOATS, (0, 2)):
        cells = scene(t, kind, int(t.rng.integers(1, 4)))
        if kind in FLOATS:
            cells[t.rng.random(cells.shape if error else cells.shape[1:]) + np.zeros(cells.shape) < 0.1] = np.nan
        codec = str(t.rng.choice(["lerc", "lerc_deflate", "lerc_zstd"]))
        exchange(t, cells, compress=codec, max_z_error=error, **layout(t))
    few_values = t.rng.choice(np.array([0, 90, 255], "uint8"), (4, 50, 60), p=[0.8, 0.1, 0.1])
    exchange(t, few_values[:2], compress="lerc")
    exchange(t, few_values[:1].astype("int16") * 100, compress="lerc")
    few_values[3] = np.where(few_values[3], 0, 255)
    with create(t.path("alpha.tif"), few_values, compress="lerc", photometric="rgb", alpha="yes") as file:
        file.write(few_values)
    t.same("LERC's mask as alpha", t.cells("select decode($1).3", t.path("alpha.tif")).T, few_values[3])


def one_large_strip(t: Bench) -> None:
    """Too large to be unpacked as one tile."""
    cells = np.add.outer(np.arange(2100.0) * 2100, np.arange(2100.0) // 100)
    tifffile.imwrite(t.path("strip.tif"), cells, rowsperstrip=len(cells), compression="zlib")
    name = t.load(t.path("strip.tif"))
    t.same("one large strip", t.cells(f"select c[*:*,1990:2010] from {name} as c"), cells[:, 1990:2011])


def gaps(t: Bench) -> None:
    exchange(t, np.tile(scene(t, "uint16", 1), (1, 6, 6)), driver="COG", blocksize=128, nodata=7)
    for kind, nodata in (("int16", -999), ("uint8", None), ("float32", np.nan)):
        cells = scene(t, kind, 2)
        options = {"tiled": True, "blockxsize": 16, "blockysize": 16, "sparse_ok": True, "nodata": nodata}
        with create(t.path("sparse.tif"), cells, **options) as file:
            file.write(cells[:, :10, :20], window=Window(17, 20, 20, 10))
        compare(t, f"sparse {kind}", t.path("sparse.tif"))
    cells = scene(t, "uint8", 3)
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True), create(t.path("masked.tif"), cells) as file:
        file.write(cells)
        file.write_mask(t.rng.random(cells.shape[1:]) < 0.7)
    compare(t, "an internal mask", t.path("masked.tif"), gains_alpha=True)


def meaning(t: Bench) -> None:
    cells = scene(t, "int16", 2)
    with create(t.path("packed.tif"), cells, nodata=7) as file:
        file.write(cells)
        file.scales, file.offsets, file.units = (0.5, 0.01), (1, -3), ("K", "m/s")
        file.descriptions = ("heat", "wind speed")
        file.update_tags(AREA_OR_POINT="Point", title='a <b> &amp; "ü"')
    name = t.load(t.path("packed.tif"))
    wind = np.ma.masked_equal(cells[1], 7)
    t.same("unpacked by name", t.cells(f"select c.wind_speed from {name} as c"), wind * 0.01 - 3, rtol=1e-12)
    t.same("raw", t.cells(f"select c.1 from {t.load(t.path('packed.tif'), raw=True)} as c"), wind)
    labelled = json.loads(t.export(f"select c.0 from {name} as c", "out.json", {"coordinates": True}).read_text())
    t.same("x is at the centres", labelled["coords"]["x"]["data"], 400_015 + 30 * np.arange(cells.shape[2]))
    with rasterio.open(t.export(f"select c[5:20,3:30] from {name} as c", "out.tif")) as file:
        t.check("a window's place", file.transform == NORTH_UP * Affine.translation(3, 5), str(file.transform))
        told = (file.descriptions, file.units, file.tags().get("title"))
        t.check("names, units and tags", told == (("heat", "wind_speed"), ("K", "m/s"), 'a <b> &amp; "ü"'), str(told))


def orientation(t: Bench) -> None:
    cells = scene(t, "float32", 1)
    exchange(t, cells, transform=NORTH_UP * Affine.rotation(25))
    height = cells.shape[1]
    with create(t.path("south.tif"), cells, transform=NORTH_UP * Affine(1, 0, 0, 0, -1, height)) as file:
        file.write(cells[:, ::-1])
    name = t.load(t.path("south.tif"))
    for cube in ("c", "flip c along 1"):
        with rasterio.open(t.export(f"select {cube} from {name} as c", "out.tif")) as file:
            t.same(f"{cube} has north up", file.read(), cells)
            t.check(f"{cube} stays in its place", file.transform.almost_equals(NORTH_UP), str(file.transform))


def systems(t: Bench) -> None:
    cells = np.ones((1, 2, 2), "uint8")
    for text, lon, lat in SYSTEMS:
        crs = CRS.from_user_input(text)
        with create(t.path("crs.tif"), cells, crs=crs) as file:
            file.write(cells)
        with rasterio.open(t.export(f"select c from {t.load(t.path('crs.tif'))} as c", "out.tif")) as file:
            t.check(f"{text} is kept", bool(file.crs) and (not text.startswith("EPSG") or file.crs == crs))
            got, wanted = (transform("EPSG:4326", each, [lon], [lat]) for each in (file.crs or crs, crs))
            t.same(f"a point in {text}", got, wanted, rtol=1e-9)
            t.check(f"{text} needs no note", "left out" not in t.notes, t.notes)
    corners = [GroundControlPoint(row, column, 10 + column, 50 - row) for row in (0, 2) for column in (0, 2)]
    omissions: dict[str, dict[str, object]] = {
        "vandg is not supported": {"crs": "+proj=vandg +lon_0=22 +ellps=intl"},
        "control points": {"gcps": corners, "transform": None},
    }
    for phrase, options in omissions.items():
        with create(t.path("omitted.tif"), cells, **options) as file:
            file.write(cells)
        t.load(t.path("omitted.tif"))
        t.check(phrase, phrase in t.notes, t.notes)


def writing(t: Bench) -> None:
    cells = np.tile(scene(t, "uint16", 1)[0], (5, 4))
    tifffile.imwrite(t.path("plain.tif"), cells)
    name = t.load(t.path("plain.tif"))
    for codec, tiled in itertools.product(["NONE", "LZW", "DEFLATE", "ZSTD"], ["NO", "YES"]):
        parameters = {"COMPRESS": codec, "TILED": tiled, "BIGTIFF": str(t.rng.choice(["YES", "NO"]))}
        path = t.export(f"select c from {name} as c", "out.tif", {"formatParameters": parameters})
        with rasterio.open(path) as file:
            t.same(f"written with {parameters}", file.read(1), cells)
    box = {"xmin": 10, "xmax": 13, "ymin": 50, "ymax": 51}
    options = {"geoReference": {"crs": "EPSG:4326", "bbox": box}, "nodata": 4, "metadata": "text"}
    with rasterio.open(
        t.export("select marray p in [0:2,0:1] values (char) (3*p[0]+p[1])", "out.tif", options)
    ) as file:
        t.same("axis 0 of a plain array is x", file.read(1, masked=True), np.ma.masked_equal([[0, 3, 6], [1, 4, 7]], 4))
        told = (file.crs.to_epsg(), tuple(file.bounds), file.tags()["METADATA"])
        t.check("the options", told == (4326, (10, 50, 13, 51), "text"), str(told))


def cases(t: Bench) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        for group in (codecs, lerc, one_large_strip, gaps, meaning, orientation, systems, writing):
            with t.case(group.__name__):
                group(t)

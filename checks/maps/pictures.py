"""What GDAL makes of the overviews of a COG, and of palettes that have been imported and exported."""

import json
from pathlib import Path

import numpy as np
from osgeo import gdal
from osgeo_utils.samples.validate_cloud_optimized_geotiff import validate

from maps import band, geotiff
from peers.harness import Bench, Cells

GRID = (400_000, 5_800_000, 10, 10)


def _cog(t: Bench, name: str, **parameters: str) -> Path:
    options = json.dumps(json.dumps({"formatParameters": parameters}))
    t.path("cog.tif").write_bytes(t.query(f'select encode(c, "cog", {options}) from {name} as c'))
    warnings, errors, _ = validate(str(t.path("cog.tif")), full_check=True)
    t.check(f"a valid COG with {parameters}", not warnings + errors, str(warnings + errors))
    return t.path("cog.tif")


def _overviews(path: Path, number: int = 1) -> list[Cells]:
    with gdal.Open(str(path)) as file:
        own = file.GetRasterBand(number)
        return [own.GetOverview(n).ReadAsMaskedArray() for n in range(own.GetOverviewCount())]


def _halved(cells: Cells) -> Cells:
    rows, columns = (-(-extent // 2) for extent in cells.shape)
    even = np.ma.masked_all((2 * rows, 2 * columns))
    even[: cells.shape[0], : cells.shape[1]] = cells
    means = even.reshape(rows, 2, columns, 2).mean((1, 3))
    return means if cells.dtype.kind == "f" else np.floor(means + 0.5).filled(0).astype(int) + 0 * means.astype(int)


def _averages(t: Bench, dtype: str, **parameters: str) -> None:
    shape = tuple(t.rng.integers(600, 1400, 2))
    cells = t.rng.uniform(-100 if dtype[0] != "u" else 0, 120, shape).astype(dtype)
    cells[t.rng.random(shape) < 0.3] = 125
    source = geotiff(t.path("scene.tif"), cells, 32633, GRID, 125)
    file = _cog(t, t.load(source), **parameters)
    above = band(source)
    t.same(f"the cells of {dtype}", band(file), above)
    for overview in _overviews(file):
        t.same(f"an overview of {dtype}", overview, _halved(above), atol=1e-4)
        above = overview
    t.check(f"the last overview of {dtype}", 128 < max(above.shape) <= 256, str(above.shape))


def _colours(t: Bench) -> None:
    """A transparent pixel's colour does not count."""
    cells = t.noise("u1", (4, 600, 515))
    cells[3] = 255 * (cells[3] > 99)
    gdal.Translate(str(t.path("a.png")), str(geotiff(t.path("a.tif"), cells, 32633, GRID))).Close()
    file = _cog(t, t.load(t.path("a.png")))
    t.same("green", _overviews(file, 2)[0], _halved(np.ma.masked_array(cells[1], cells[3] == 0)))


def _painted(path: Path) -> Cells:
    with gdal.Open(str(path)) as file:
        own = file.GetRasterBand(1)
        if not (table := own.GetColorTable()):
            return np.moveaxis(file.ReadAsArray(), 0, -1)
        return np.array([table.GetColorEntry(n) for n in range(table.GetCount())])[own.ReadAsArray()]


def _palette(t: Bench, ending: str, count: int, nodata: int | None) -> None:
    cells = t.rng.integers(0, count, (300, 530)).astype("u1" if count <= 256 else "u2")
    table = gdal.ColorTable()
    for index in range(count):
        table.SetColorEntry(index, tuple(t.noise("u1", (3,)).tolist()) if index < count - 1 else (0, 0, 0))
    with gdal.Open(str(geotiff(t.path("plain.tif"), cells, 32633, GRID, nodata)), gdal.GA_Update) as file:
        file.GetRasterBand(1).SetColorTable(table)
        gdal.Translate(str(source := t.path(f"classes{ending}")), file).Close()
    name, colours, label = t.load(source), _painted(source), f"{count} colours from {ending}"
    t.check(label, "colour table" not in t.notes, t.notes)
    for out in ["out.tif", "out.png"] if count <= 256 else ["out.tif"]:
        file = t.export(f"select c[10:*, *:*] from {name} as c", out)
        t.same(f"{label} to {out}", _painted(file), colours[10:])
        t.same(f"{label} to {out}, as indices", band(file), band(source)[10:])
        some = _painted(t.export(f"select case when c > 2 then c else null end from {name} as c", out))
        t.same(f"{label} to {out}, with holes", some[cells > 2], colours[cells > 2])
        t.check(f"{label} to {out}: the holes", not some[cells <= 2, 3].any(), "they are not transparent")
    with gdal.Open(str(t.export(f"select (char) (c + 1) from {name} as c", "out.tif"))) as file:
        t.check(label, file.GetRasterBand(1).GetColorTable() is None, "other values have the palette")
    t.same(f"{label}, in an overview", _overviews(_cog(t, name))[0], band(source)[::2, ::2])
    if count <= 256:
        t.path("tile.png").write_bytes(t.get(f"/tiles/2/0/0.png?query=select+c+from+{name}+as+c"))
        shown = colours[:256, :256, 3] > 0
        t.same(f"{label}, in a map tile", _painted(t.path("tile.png"))[shown], colours[:256, :256][shown])


def run(t: Bench) -> None:
    _averages(t, "float32")
    _averages(t, "int16", COMPRESS="NONE")
    _averages(t, "uint8", COMPRESS="LZW", BIGTIFF="YES")
    _averages(t, "float64", COMPRESS="ZSTD")
    _colours(t)
    for ending, count, nodata in (
        (".tif", 256, None),
        (".tif", 9, 0),
        (".png", 9, 1),
        (".png", 40, None),
        (".tif", 700, 2),
    ):
        _palette(t, ending, count, nodata)

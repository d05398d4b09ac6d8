"""Random Zarr stores in, and our own out to Zarr, xarray and GDAL."""

import json
import shutil
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numcodecs
import numpy as np
import pandas as pd
import rasterio
import xarray as xr
import zarr
from zarr import codecs

from peers.harness import Bench


def ways(t: Bench) -> Iterator[dict[str, Any]]:
    """Settings for arrays of three axes, whose chunks are large enough for Blosc to cut them into blocks."""
    for name in numcodecs.blosc.list_compressors():
        for shuffle in range(3):
            dtype = t.rng.choice(["u1", "<i2", ">u2", "<i4", ">f4", "<f8", "<u8"])
            blosc = numcodecs.Blosc(name, int(t.rng.integers(1, 10)), shuffle, int(t.rng.choice([0, 4096, 5000])))
            yield {"zarr_format": 2, "dtype": dtype, "compressors": blosc, "order": t.rng.choice(["C", "F"])}
    yield {"zarr_format": 2, "dtype": "<f4", "compressors": numcodecs.Zstd(), "filters": [numcodecs.Delta("<f4")]}
    yield {"zarr_format": 2, "dtype": "?", "compressors": numcodecs.LZ4()}
    yield {"zarr_format": 2, "dtype": "<i8", "compressors": numcodecs.LZMA(), "filters": [numcodecs.AsType("u1", "i8")]}
    yield {"zarr_format": 2, "dtype": "<f8", "filters": [numcodecs.Quantize(2, "<f8", "<f4")]}
    yield {"dtype": "f4", "filters": [codecs.numcodecs.FixedScaleOffset(offset=9, scale=2, dtype="<f4", astype="<i2")]}
    yield {"dtype": "c8", "chunk_key_encoding": {"name": "default", "separator": "."}}
    yield {"dtype": "i2", "filters": [codecs.numcodecs.Delta(dtype="<i2")], "chunk_key_encoding": {"name": "v2"}}
    yield {"dtype": "i8", "shards": (8, 80, 96), "filters": [codecs.TransposeCodec(order=(2, 0, 1))]}
    inner = codecs.ShardingCodec(chunk_shape=(4, 2, 8), codecs=[codecs.BytesCodec(), codecs.BloscCodec()])
    yield {"dtype": "f4", "filters": [codecs.TransposeCodec(order=(2, 0, 1))], "serializer": inner, "compressors": None}


def arrays_in(t: Bench) -> None:
    group = {version: zarr.open_group(t.path(f"arrays{version}.zarr"), zarr_format=version) for version in (2, 3)}
    for n, way in enumerate(ways(t)):
        version = way.pop("zarr_format", 3)
        shape = (5, int(t.rng.integers(41, 90)), int(t.rng.integers(49, 90)))
        array = group[version].create_array(f"inner/a{n}", shape=shape, chunks=(4, 40, 48), fill_value=1, **way)
        # A period of more than 8 KB makes the compressors copy from far back.
        cells = np.resize(t.rng.integers(0, 40, (2, *shape[1:])) // 8 * 31, shape).astype(array.dtype)
        cells[:4, :40, 48:] = 1
        array[:] = cells
        name = t.load(t.path(f"arrays{version}.zarr"), variables=[f"inner/a{n}"])
        t.same(f"Zarr {version} in: {way}", t.cells(f"select c from {name} as c"), np.ma.array(cells))


def cube(t: Bench) -> xr.DataArray:
    cells = t.rng.integers(-400, 400, (2, 3, 4, 5)) / 4
    cells[t.rng.random(cells.shape) < 0.2] = np.nan
    coordinates = {
        "model": ["MRI", "Ωmega"],
        "time": np.array(["2004-02-28", "2004-02-29T06", "2004-03-01"], "M8[ns]"),
        "lat": 50 - 0.5 * np.arange(4),
        "lon": 10 + 0.25 * np.arange(5),
    }
    return xr.DataArray(cells, coordinates, name="tas", attrs={"units": "K"})


def cubes_in_and_out(t: Bench) -> None:
    packed = {"dtype": "i2", "scale_factor": 0.25, "add_offset": 3.0, "_FillValue": -9999}
    encodings: list[tuple[int, dict[str, Any]]] = [(2, packed), (3, packed), (2, {}), (3, {"_FillValue": -1e20})]
    for n, (version, encoding) in enumerate(encodings):
        wanted = cube(t)
        if n >= 2:
            wanted["model"] = wanted.model.astype(object)
        path = t.path(f"cube{n}.zarr")
        wanted.to_dataset().to_zarr(path, zarr_format=version, encoding={"tas": {**encoding, "chunks": (1, 2, 3, 3)}})
        name = t.load(Path(shutil.make_archive(str(path), "zip", path)) if n % 2 else path)
        got = xr.open_zarr(t.export(f"select c from {name} as c", f"out{n}.zarr")).tas
        t.check(f"xarray's Zarr {version} with {encoding} comes back", got.equals(wanted) and got.units == "K")


def gdal_in_and_out(t: Bench) -> None:
    cells = np.ma.masked_equal(t.rng.integers(0, 9, (20, 30)).astype("u2"), 7)
    place = {"crs": "EPSG:32633", "transform": rasterio.Affine(30, 0, 500000, 0, -30, 5800000), "nodata": 7}
    with rasterio.open(t.path("gdal.zarr"), "w", "Zarr", 30, 20, 1, dtype="uint16", **place) as file:
        file.write(cells.data, 1)
    name = t.load(t.path("gdal.zarr"))
    t.same("GDAL's Zarr in", t.cells(f"select c from {name} as c"), cells)
    with rasterio.open(t.export(f"select c from {name} as c", "gdal-out.zarr")) as file:
        t.same("Zarr out to GDAL", file.read(1, masked=True), cells)
        t.check("GDAL finds the place of our Zarr", file.crs == place["crs"] and file.transform == place["transform"])


def bands_out(t: Bench) -> None:
    query = 'select encode(marray p in [0:2, 0:599999] values {p[0] > 0, complex(p[1], 1)}, "zarr")'
    t.path("bands.zip").write_bytes(t.query(query))
    group = zarr.open_group(zarr.storage.ZipStore(t.path("bands.zip")), mode="r")
    rows, columns = np.indices((3, 600000))
    t.same("Zarr out, a band of bools", np.ma.array(group["band_0"][:]), np.ma.array(rows > 0))
    t.same("Zarr out, a complex band", np.ma.array(group["band_1"][:]), np.ma.array(columns + 1j))


def text_out(t: Bench) -> None:
    wanted = cube(t)
    wanted.to_dataset().to_zarr(t.path("text.zarr"))
    query = f'select encode(c, "FORMAT", "coordinates=true") from {t.load(t.path("text.zarr"))} as c'
    got = xr.DataArray.from_dict(json.loads(t.query(query.replace("FORMAT", "json")))).astype(float)
    got["time"] = got.time.astype("M8[ns]")
    t.check("xarray reads our JSON", got.equals(wanted) and got.name == "tas" and got.units == "K")
    t.path("tidy.csv").write_bytes(t.query(query.replace("FORMAT", "csv")))
    table = pd.read_csv(t.path("tidy.csv"), parse_dates=["time"])
    t.check("pandas reads our tidy CSV", is_table_of(table, wanted))


def is_table_of(table: pd.DataFrame, wanted: xr.DataArray) -> bool:
    return bool(table.set_index(list(wanted.dims)).tas.to_xarray().reindex_like(wanted).equals(wanted))


def cases(t: Bench) -> None:
    # Zarr warns of each codec and type that other readers may lack, and those are the point here.
    warnings.filterwarnings("ignore", module="zarr")
    for each in (arrays_in, cubes_in_and_out, gdal_in_and_out, bands_out, text_out):
        with t.case(each.__name__):
            each(t)

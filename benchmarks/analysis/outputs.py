"""How xarray writes each kind of answer, and how Tilefuse's answer of that kind is read back to compare the two."""

import io
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import netCDF4
import numpy as np
import pandas as pd
import rasterio
import xarray as xr


@dataclass(frozen=True)
class Output:
    write: Callable[[xr.DataArray, Path], object]
    read: Callable[[bytes], xr.DataArray]
    collection: str = ""  # where the answer is, if it is stored and not sent


def _write_geotiff(answer: xr.DataArray, file: Path) -> None:
    rows, columns = answer.shape
    grid = rasterio.Affine(360 / columns, 0, 0, 0, -180 / rows, 90)
    with rasterio.open(file, "w", "GTiff", columns, rows, 1, "EPSG:4326", grid, answer.dtype, np.nan) as picture:
        picture.write(answer.to_numpy()[::-1], 1)


def _read_geotiff(content: bytes) -> xr.DataArray:
    with rasterio.open(io.BytesIO(content)) as picture:
        grid = picture.transform
        lat = grid.f + (np.arange(picture.height) + 0.5) * grid.e
        lon = grid.c + (np.arange(picture.width) + 0.5) * grid.a
        return xr.DataArray(picture.read(1, masked=True), {"lat": lat, "lon": lon}).sortby("lat")


def _read_json(content: bytes) -> xr.DataArray:
    series = xr.DataArray.from_dict(json.loads(content)).astype(float)
    return series.assign_coords(time=pd.to_datetime(series.time))


def _read_csv(content: bytes) -> xr.DataArray:
    table = pd.read_csv(io.BytesIO(content), parse_dates=["time"])
    return table.set_index(["time", "zone"]).iloc[:, 0].to_xarray().sel(zone=list(table.zone.unique()))


def _read_netcdf(content: bytes) -> xr.DataArray:
    store = xr.backends.NetCDF4DataStore(netCDF4.Dataset("answer", memory=content))
    (answer,) = xr.open_dataset(store, decode_coords="all").load().data_vars.values()
    return answer


JSON = Output(lambda answer, file: file.write_text(json.dumps(answer.to_dict(), default=str)), _read_json)
CSV = Output(lambda answer, file: answer.to_dataframe("value").to_csv(file), _read_csv)
GEOTIFF = Output(_write_geotiff, _read_geotiff)
NETCDF = Output(lambda answer, file: answer.compute().to_netcdf(file), _read_netcdf)


def stored(collection: str) -> Output:
    return Output(lambda answer, file: answer.to_zarr(file, mode="w", consolidated=False), _read_netcdf, collection)

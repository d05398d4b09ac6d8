"""Makes an array's outline into an xarray object, whose cells stay on the server until they are asked for."""

import base64
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import xarray as xr
from xarray.backends import BackendEntrypoint
from xarray.core import indexing

from . import _times
from ._answers import Outline
from ._windows import Band, Source

Chunks = int | str | dict[Any, Any] | None

_SCALAR = "scalar_coordinate_"
_BOUNDS = ("bounds", "climatology")
_MAPPING = "spatial_ref"  # Where rioxarray looks once arithmetic has dropped the link to it.


@dataclass(frozen=True)
class LazyResult:
    source: Source
    outline: Outline
    use_cftime: bool

    def __dask_tokenize__(self) -> tuple[str, str]:
        return self.source.token, self.outline.document["version"]

    def as_xarray(self, chunks: Chunks) -> xr.DataArray | xr.Dataset:
        dataset = xr.open_dataset(self, engine=_ResultOpener, chunks=chunks)  # type: ignore[arg-type]
        if self.outline.document["struct"]:
            return dataset
        array: xr.DataArray = dataset[self.outline.document["bands"][0]["name"]]
        for coordinate in array.coords.variables.values():  # Bounds have an axis more than a DataArray can hold.
            coordinate.encoding = {key: value for key, value in coordinate.encoding.items() if key not in _BOUNDS}
        if not self.outline.document["named"]:
            array.name = None
        return array

    def as_dataset(self) -> xr.Dataset:
        document = self.outline.document
        coordinates = _coordinates(document["coordinates"], self.use_cftime)
        bands = {band["name"]: self._band(number, band) for number, band in enumerate(document["bands"])}
        _name_mapping(bands, coordinates)
        coordinates |= _take_scalar_coordinates(bands, {*coordinates, *bands, *document["dims"]})
        attrs = {key: value for key, value in document["attrs"].items() if key != "coordinates"}
        return xr.Dataset(bands, coordinates, attrs)

    def _band(self, number: int, description: dict[str, Any]) -> xr.Variable:
        cells = indexing.LazilyIndexedArray(Band(self.source, self.outline.document["version"], number, description))
        attrs = {key: value for key, value in description["attrs"].items() if key != "coordinates"}
        encoding = _moved(attrs, "grid_mapping")
        if "nodata" in description:
            encoding |= {"dtype": np.dtype(description["dtype"]), "_FillValue": description["nodata"]}
        return xr.Variable(description["dims"], cells, attrs, encoding)


class _ResultOpener(BackendEntrypoint):
    """Going through `open_dataset` gives a result what a file has: a cache, writable cells and Dask's chunks."""

    def open_dataset(self, filename_or_obj: Any, *, drop_variables: object = None) -> xr.Dataset:
        dataset: xr.Dataset = filename_or_obj.as_dataset()
        return dataset


def _coordinates(descriptions: list[dict[str, Any]], use_cftime: bool) -> dict[str, xr.Variable]:
    counting = {each["name"]: each["attrs"] for each in descriptions if _times.counts_dates(each["attrs"])}
    counting |= {attrs[key]: attrs for attrs in counting.values() for key in _BOUNDS if key in attrs}
    coordinates = {}
    for each in descriptions:
        attrs = dict(each["attrs"])
        encoding = _moved(attrs, *_BOUNDS)
        if "texts" in each:
            values = np.array(each["texts"])
        else:
            values = np.frombuffer(bytearray(base64.b64decode(each["cells"])), each["dtype"]).reshape(each["shape"])
        if of_dates := counting.get(each["name"]):
            values = _times.decode(values, of_dates["units"], of_dates["calendar"], use_cftime)
            encoding |= _moved(attrs, "units", "calendar")
        coordinates[each["name"]] = xr.Variable(each["dims"], values, attrs, encoding)
    return coordinates


def _name_mapping(bands: dict[str, xr.Variable], coordinates: dict[str, xr.Variable]) -> None:
    given = next(iter(bands.values())).encoding.get("grid_mapping")
    if given and _MAPPING not in bands and _MAPPING not in coordinates:
        coordinates[_MAPPING] = coordinates.pop(given)
        for band in bands.values():
            band.encoding["grid_mapping"] = _MAPPING


def _take_scalar_coordinates(bands: dict[str, xr.Variable], taken: set[str]) -> dict[str, xr.Variable]:
    """The server keeps them as attributes, such as "850 hPa". They are coordinates again if all bands agree."""
    scalars = {}
    for key, text in list(next(iter(bands.values())).attrs.items()):
        name = key.removeprefix(_SCALAR)
        if name == key or name in taken or any(band.attrs.get(key) != text for band in bands.values()):
            continue
        for band in bands.values():
            del band.attrs[key]
        if quantity := re.fullmatch(r"(-?(?:0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)(?: (.+))?", str(text)):
            number = float(quantity[1]) if quantity[2] or quantity[3] else int(quantity[1])
            scalars[name] = xr.Variable((), number, {"units": quantity[4]} if quantity[4] else {})
        else:
            scalars[name] = xr.Variable((), text)
    return scalars


def _moved(attrs: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: attrs.pop(key) for key in keys if key in attrs}

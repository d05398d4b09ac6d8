"""Makes an array's outline into an xarray object, whose cells stay on the server until they are asked for."""

import base64
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import xarray as xr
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

    def as_xarray(self, chunks: Chunks) -> xr.DataArray | xr.Dataset:
        result = self.as_dataset() if self.outline.document["struct"] else self._as_array()
        return result if chunks is None else result.chunk(chunks)

    def as_dataset(self) -> xr.Dataset:
        bands, coordinates = self._variables()
        attrs = {key: value for key, value in self.outline.document["attrs"].items() if key != "coordinates"}
        return xr.Dataset(bands, xr.Coordinates(coordinates), attrs)

    def _as_array(self) -> xr.DataArray:
        bands, coordinates = self._variables()
        ((name, band),) = bands.items()
        # Bounds have an axis more than a DataArray can hold.
        bounds = {link for each in coordinates.values() for link in _moved(each.encoding, *_BOUNDS).values()}
        held = xr.Coordinates({key: each for key, each in coordinates.items() if key not in bounds})
        array = xr.DataArray(band, held, band.dims, name if self.outline.document["named"] else None, band.attrs)
        array.encoding = band.encoding
        return array

    def _variables(self) -> tuple[dict[str, xr.Variable], dict[str, xr.Variable]]:
        document = self.outline.document
        coordinates = _coordinates(document["coordinates"], self.use_cftime)
        bands = {band["name"]: self._band(number, band) for number, band in enumerate(document["bands"])}
        _name_mapping(bands, coordinates)
        return bands, coordinates | _take_scalar_coordinates(bands, {*coordinates, *bands, *document["dims"]})

    def _band(self, number: int, description: dict[str, Any]) -> xr.Variable:
        lazy = indexing.LazilyIndexedArray(Band(self.source, self.outline.document["version"], number, description))
        # As xarray wraps the variables of a file.
        cells = indexing.MemoryCachedArray(indexing.CopyOnWriteArray(lazy))  # type: ignore[no-untyped-call, arg-type]
        attrs = {key: value for key, value in description["attrs"].items() if key != "coordinates"}
        encoding = _moved(attrs, "grid_mapping")
        if "nodata" in description:
            encoding |= {"dtype": np.dtype(description["dtype"]), "_FillValue": description["nodata"]}
        return xr.Variable(description["dims"], cells, attrs, encoding)


def _coordinates(descriptions: list[dict[str, Any]], use_cftime: bool) -> dict[str, xr.Variable]:
    counting = {each["name"]: each["attrs"] for each in descriptions if _times.counts_dates(each["attrs"])}
    counting |= {attrs[key]: attrs for attrs in counting.values() for key in _BOUNDS if key in attrs}
    names = {each["name"] for each in descriptions}
    coordinates = {}
    for each in descriptions:
        attrs = dict(each["attrs"])
        encoding = {key: link for key, link in _moved(attrs, *_BOUNDS).items() if link in names}
        if "texts" in each:
            values = np.array(each["texts"])
        else:
            values = np.frombuffer(bytearray(base64.b64decode(each["cells"])), each["dtype"]).reshape(each["shape"])
        if of_dates := counting.get(each["name"]):
            values = _times.decode(values, of_dates["units"], of_dates["calendar"], use_cftime)
            encoding |= _moved(attrs, "units", "calendar")
        elif _moved(attrs, _times.DURATIONS):
            values = _times.decode_durations(values)
            encoding |= _moved(attrs, "units")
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


def _moved(attrs: dict[Any, Any], *keys: str) -> dict[str, Any]:
    return {key: attrs.pop(key) for key in keys if key in attrs}

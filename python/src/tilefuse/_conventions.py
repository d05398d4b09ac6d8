"""Lays an xarray object out by the CF conventions, from which the server reads what its axes and cells mean."""

import datetime
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from . import _cells, _times

# xarray shows cells whatever these say, and after unpacking they are still those of the packed numbers.
_NOT_OBEYED = {"valid_range", "valid_min", "valid_max", "_Unsigned", "dtype", "coordinates", "grid_mapping"}
_NO_PACKING = {"scale_factor": 1, "add_offset": 0}
_BOUNDS = ("bounds", "climatology")


@dataclass(frozen=True)
class Layout:
    """The bands may still be lazy. The coordinates are in memory, as numbers or texts.

    `places` names those that are neither bounds nor the CRS.
    """

    bands: dict[str, xr.Variable]
    coordinates: dict[str, xr.Variable]
    places: list[str]
    attrs: dict[str, Any]


def lay_out(data: xr.DataArray | xr.Dataset, default_name: str) -> Layout:
    if isinstance(data, xr.DataArray):
        is_named = data.name is not None and data.name not in data.coords and data.name not in data.dims
        data = data.to_dataset(name=data.name if is_named else _unused(default_name, data))
    bounds = {_link(variable, key) for variable in data.coords.values() for key in _BOUNDS} & set(data.variables)
    mapping = _grid_mapping(data)
    data = data.set_coords([*bounds, *([mapping] if mapping else [])])
    if not data.data_vars:
        raise ValueError("the Dataset has no variable with data")
    coordinates = {_name(name): _coordinate(name, data) for name in data.coords}
    places = [name for name in data.coords if name not in {*bounds, mapping}]
    listed = " ".join(str(name) for name in places if name not in data.dims)
    links = {key: str(value) for key, value in (("coordinates", listed), ("grid_mapping", mapping)) if value}
    first = next(iter(data.data_vars.values()))
    bands = {_name(name): _band(band, first, links) for name, band in data.data_vars.items()}
    return Layout(bands, coordinates, list(map(str, places)), _attributes(data.attrs))


def _band(band: xr.DataArray, first: xr.DataArray, links: dict[str, str]) -> xr.Variable:
    if set(band.dims) != set(first.dims):
        raise ValueError(
            f"the variables of one array need the same dimensions, but {first.name} has {first.dims} and {band.name}"
            f" has {band.dims}. Select those that belong together, or use xarray.broadcast."
        )
    if not band.dims or not band.size:
        raise ValueError(f"{band.name} has the shape {band.shape}, but an array needs an axis and a cell")
    _cells.sent_as(band.dtype, str(band.name))
    variable = band.variable.transpose(*first.dims).copy(deep=False)
    variable.attrs = _attributes(band.attrs) | links
    return variable


def _coordinate(name: Hashable, data: xr.Dataset) -> xr.Variable:
    variable = data.variables[name]
    if name in data.dims and name in data.xindexes and data.xindexes.is_multi(name):
        raise ValueError(f"the axis {name} has a MultiIndex. Use unstack or reset_index first.")
    values, attrs = _typed_values(variable), _attributes(variable.attrs)
    attrs.pop("_FillValue", None)
    attrs |= {key: link for key in _BOUNDS if (link := _link(variable, key)) in data.variables}
    if _times.are_dates(values):
        values, counting = _times.encode(values, variable.encoding)
        attrs |= counting
    elif values.dtype.kind == "m":
        values, counting = _times.encode_durations(values)
        attrs |= counting
    elif values.dtype.kind in "biuf":
        values = values.astype(_cells.sent_as(values.dtype, str(name)))
    else:
        texts = [each.decode() if isinstance(each, bytes) else str(each) for each in values.flat]
        values = np.array(texts, "<U").reshape(values.shape)
    return xr.Variable(variable.dims, values, attrs)


def _typed_values(variable: xr.Variable) -> NDArray[Any]:
    """Dates with a time zone, periods and Python's own values are objects to NumPy, and must not end up as texts."""
    if variable.ndim == 1 and getattr(variable.dtype, "tz", None):
        return np.asarray(variable.to_index(), "datetime64[us]")
    values = variable.values
    if values.dtype.kind != "O":
        return values
    if all(isinstance(each, datetime.date) or hasattr(each, "start_time") for each in values.flat):
        dates = [_times.in_utc(getattr(each, "start_time", each)) for each in values.flat]
        return np.array(dates, "datetime64[us]").reshape(values.shape)
    if all(isinstance(each, int | float | np.number) for each in values.flat):
        return np.array(values.tolist())
    return values


def _grid_mapping(data: xr.Dataset) -> Hashable | None:
    """Most operations forget the link to it, and rioxarray then goes by the coordinate's name."""
    linked = (_link(band, "grid_mapping") for band in data.data_vars.values())
    marked = (
        name for name, each in data.coords.items() if {"crs_wkt", "spatial_ref", "grid_mapping_name"} & {*each.attrs}
    )
    return next((name for names in (linked, marked) for name in names if name in data.variables), None)


def _link(variable: xr.Variable | xr.DataArray, key: str) -> str | None:
    name = variable.attrs.get(key, variable.encoding.get(key))
    return name if isinstance(name, str) else None


def _attributes(attrs: Mapping[Any, Any]) -> dict[str, Any]:
    plain = {
        str(key): np.asarray(value).tolist() if isinstance(value, np.ndarray | np.generic) else value
        for key, value in attrs.items()
    }
    idle = {key for key, neutral in _NO_PACKING.items() if plain.get(key, neutral) == neutral}
    return {key: value for key, value in plain.items() if key not in {*_NOT_OBEYED, *_BOUNDS, *idle}}


def _name(name: Hashable) -> str:
    text = str(name)
    if not text or text.startswith(".") or "/" in text or text == "zarr.json":
        raise ValueError(f"a variable cannot be named {text!r}. Rename it without a slash or a leading dot.")
    return text


def _unused(wish: str, data: xr.DataArray) -> str:
    while wish in data.coords or wish in data.dims:
        wish += "_"
    return wish

"""Random xarray objects come back as they went in. TILEFUSE_SEEDS=500 tries more of them."""

import os
from typing import Any

import cftime
import numpy as np
import pytest
import rioxarray  # noqa: F401
import xarray as xr
from numpy.typing import NDArray

import tilefuse

TYPES = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8", "c8", "c16"]
CALENDARS = ["datetime64", "standard", "proleptic_gregorian", "julian", "noleap", "all_leap", "360_day"]
SEEDS = int(os.environ.get("TILEFUSE_SEEDS", 3 * len(TYPES)))


def random_cells(random: np.random.Generator, code: str, shape: tuple[int, ...]) -> NDArray[Any]:
    dtype = np.dtype(code)
    if dtype.kind == "b":
        return random.random(shape) < 0.5
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        cells = random.integers(limits.min, limits.max, shape, dtype, endpoint=True)
        special: list[float] = [limits.min, limits.min + 1, limits.max, 0]
    else:
        cells = (random.normal(size=shape) + (1j * random.normal(size=shape) if dtype.kind == "c" else 0)).astype(dtype)
        special = [np.nan, np.inf, -np.inf, 0, 9.969209968386869e36][random.integers(2) :]
    cells.flat[random.integers(cells.size, size=len(special))] = np.array(special, dtype)
    return cells.astype(dtype.newbyteorder(">")) if random.random() < 0.2 else cells


def random_dates(random: np.random.Generator, calendar: str, count: int) -> NDArray[Any]:
    unit = random.choice([1, 1000, 10**6, 3600 * 10**6, 86400 * 10**6])
    first = random.integers(-(10**5) if calendar == "datetime64" else -(6 * 10**5), 10**5) * 86400 * 10**6
    counts = first + np.cumsum(random.integers(1, 400, count)) * unit
    if calendar == "datetime64":
        return np.asarray(counts.astype("datetime64[us]"))
    return np.asarray(cftime.num2date(counts, "microseconds since 1970-01-01", calendar))


def random_axes(random: np.random.Generator, calendar: str) -> tuple[dict[str, int], dict[str, Any]]:
    others = random.permutation(["y", "x", "model", "level", "lead", "bare"])[: random.integers(4)]
    sizes = {str(dim): int(random.integers(1, 7)) for dim in random.permutation(["time", *others])}
    makers = {
        "time": lambda n: random_dates(random, calendar, n),
        "y": lambda n: 5e6 - 30.0 * np.arange(n),
        "x": lambda n: np.cumsum(random.random(n) + 0.1).astype(random.choice(["f4", "f8"])),
        "model": lambda n: random.permutation(["MRI", "007", 'a "b"', "Zürich", "😀", "x,y"])[:n],
        "lead": lambda n: np.cumsum(random.integers(1, 10**5, n)).astype("timedelta64[s]"),
        "level": lambda n: random.permutation([1000, 850, 500, 0, -7, 2**40])[:n],
    }
    return sizes, {dim: makers[dim](size) for dim, size in sizes.items() if dim in makers}  # type: ignore[no-untyped-call]


def random_object(seed: int, calendar: str) -> xr.DataArray | xr.Dataset:
    random = np.random.default_rng(seed)
    sizes, coords = random_axes(random, calendar)
    codes = [TYPES[seed % len(TYPES)], *random.choice(TYPES, random.choice([0, 0, 1, 3]))]
    attrs = {"units": "m s-1", "long_name": "a “wind”\nof sorts", "levels": [1.5, 2.5], "count": 3}
    names = random.permutation(["wind", "B04", "red edge", "größe"])
    bands = {
        str(band): (list(sizes), random_cells(random, code, tuple(sizes.values())), attrs)
        for band, code in zip(names, codes, strict=False)
    }
    data = xr.Dataset(bands, coords, {"title": "random"})
    if {"x", "y"} <= set(sizes):
        data = data.rio.write_crs(int(random.choice([32633, 3857, 27700])))
    if random.random() < 0.4:
        cuts = {dim: np.diff(np.unique([0, size, *random.integers(size, size=2)])) for dim, size in sizes.items()}
        data = data.chunk({dim: tuple(lengths.tolist()) for dim, lengths in cuts.items()})
    return data if len(bands) > 1 else data[next(iter(bands))]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_comes_back_equal(db: tilefuse.Connection, name: str, seed: int) -> None:
    calendar = CALENDARS[seed % len(CALENDARS)]
    sent = random_object(seed, calendar)
    db.write(name, sent)
    back = db.open(name, use_cftime=calendar != "datetime64")

    xr.testing.assert_equal(back, sent)
    if "spatial_ref" in sent.coords:
        assert back.rio.crs == sent.rio.crs
    if isinstance(sent, xr.Dataset):
        assert back.attrs["title"] == "random"
    sent_bands, bands = (each.to_dataset() if isinstance(each, xr.DataArray) else each for each in (sent, back))
    assert list(bands) == list(sent_bands)
    for band in bands:
        assert bands[band].dtype == sent_bands[band].dtype.newbyteorder("=")
        assert bands[band].attrs == sent_bands[band].attrs

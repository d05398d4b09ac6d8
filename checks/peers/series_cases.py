"""Windows, blocks, picks and regressions over cubes with gaps, against xarray's."""

from collections.abc import Iterator

import numpy as np
import xarray as xr

from peers.harness import Bench

REDUCTIONS = {"add_cells": "sum", "avg_cells": "mean", "min_cells": "min", "max_cells": "max", "stddev_pop": "std"}


def cube(t: Bench, calendar: str, name: str) -> xr.DataArray:
    """Wide enough for whole vectors, and long enough for three years."""
    times = xr.date_range("2003-11-17", periods=500, calendar=calendar, use_cftime=True)
    cells = t.rng.normal(280, 10, (len(times), 6, 9))
    cells[t.rng.random(cells.shape) < 0.03] = np.nan
    return xr.DataArray(cells, {"time": times, "y": np.arange(6.0), "x": np.arange(9.0) ** 2}, name=name)


def windows(t: Bench, a: xr.DataArray) -> Iterator[tuple[str, xr.DataArray]]:
    for function, method in {**REDUCTIONS, "median_cells": "median"}.items():
        length = int(t.rng.integers(2, 40))
        least = int(t.rng.integers(1, length + 1))
        for clauses, rolling in {
            f"time rolling {length}": a.rolling(time=length),
            f"time rolling {length} centered at least {least}": a.rolling(time=length, center=True, min_periods=least),
            "(y, x) rolling 4 centered at least 9": a.rolling(y=4, x=4, center=True, min_periods=9),
        }.items():
            yield f"{function}(a along {clauses})", getattr(rolling, method)()
        if function != "add_cells":  # xarray's sum of no cells is 0.
            yield f"{function}(a along (y, x) every 4)", getattr(a.coarsen(y=4, x=4, boundary="pad"), method)()
            yield f"{function}(a along time every 10 day)", getattr(a.resample(time="10D"), method)()
    yield "add_cells(a along time running)", a.cumsum("time").where(a.notnull().cumsum("time") > 0)
    yield "max_cells(a along time running)", a.cumulative("time").max()


def others(a: xr.DataArray, b: xr.DataArray) -> Iterator[tuple[str, xr.DataArray]]:
    yield "lag(a along time)", a.shift(time=1)
    yield "lead(a, 3 along x)", a.shift(x=-3)
    yield "interpolate(a along x)", a.interpolate_na("x")
    yield "first_cells(a along time every month)", a.resample(time="MS").first()
    yield "last_cells(a along time every season)", a.resample(time="QS-DEC").last()
    yield "max_by(a, b along time)", a.isel(b.argmax(["time"]))
    yield "min_by(coord(a, x), a along x)", a.idxmin("x")
    yield "corr(a, b along time)", xr.corr(a, b, "time")
    yield "covar_samp(a, b along (y, x))", xr.cov(a, b, ["y", "x"])
    yield "covar_pop(a, b along time)", xr.cov(a, b, "time", ddof=0)
    line = a.polyfit("x", 1).polyfit_coefficients
    yield "regr_slope(a, coord(a, x) along x)", line.sel(degree=1)
    yield "regr_intercept(a, coord(a, x) along x)", line.sel(degree=0)
    yield "percentile_cells(a, (10, 50, 90) along time)", a.quantile([0.1, 0.5, 0.9], "time")


def long_series(t: Bench) -> None:
    """So many dates fit the server's small heap only if each takes few bytes."""
    times = xr.date_range("2001-01-01", periods=2_000_000, freq="min")
    series = xr.DataArray(t.rng.random(len(times), np.float32), {"time": times}, name="v")
    series.to_netcdf(t.path("long.nc"))
    query = f"select max_cells(add_cells(v rolling 60) every day) from {t.load(t.path('long.nc'))} as v"
    wanted = series.astype(float).to_series().rolling(60).sum().resample("D").max()
    t.same("the wettest hour of each day", t.cells(query), wanted.to_numpy(), atol=1e-6)


def cases(t: Bench) -> None:
    long_series(t)
    for calendar in ["standard", "360_day"]:
        a, b = cube(t, calendar, "a"), cube(t, calendar, "b")
        a.to_netcdf(t.path(f"a_{calendar}.nc"))
        b.to_netcdf(t.path(f"b_{calendar}.nc"))
        sources = f"{t.load(t.path(f'a_{calendar}.nc'))} as a, {t.load(t.path(f'b_{calendar}.nc'))} as b"
        for expression, wanted in [*windows(t, a), *others(a, b)]:
            label = f"{calendar}: {expression}"
            with t.case(label):
                t.same(label, t.cells(f"select {expression} from {sources}"), wanted.to_numpy(), atol=1e-6)

"""Regrids from curvilinear grids and onto them, beside CDO."""

import subprocess
from pathlib import Path

import numpy as np
import xarray as xr

from curvilinear.grids import Grid, field, regional, tripolar
from peers.harness import Bench, Cells


def cdo(t: Bench, *words: str | Path) -> Cells:
    subprocess.run(["cdo", "-b", "F64", *words, t.path("out.nc")], check=True, capture_output=True, timeout=120)
    return xr.load_dataset(t.path("out.nc")).v.to_numpy()


def agree(t: Bench, label: str, ours: Cells, theirs: Cells, tolerance: float, share: float = 1) -> None:
    """Of the cells that the peer has, at least this share must agree."""
    errors = np.abs(np.ma.filled(ours, np.nan) - theirs)[~np.isnan(theirs)]
    close = (errors <= tolerance).mean() if errors.size else 0
    t.check(
        label, close >= share, f"{close:.4f} of {errors.size} agree; the worst is off by {errors.max(initial=0):.3g}"
    )


def regular(t: Bench, name: str) -> Path:
    rows, columns = t.rng.integers(70, 110), t.rng.integers(150, 220)
    lat = -90 + (np.arange(rows) + 0.5) * 180 / rows
    lon = t.rng.uniform(-180, 0) + np.arange(columns) * 360 / columns
    axes = {"lat": ("lat", lat, {"units": "degrees_north"}), "lon": ("lon", lon, {"units": "degrees_east"})}
    xr.Dataset({"v": (("lat", "lon"), field(*np.meshgrid(lon, lat)))}, axes).to_netcdf(t.path(name))
    return t.path(name)


def between(t: Bench, label: str, source: Path, target: Path) -> None:
    both = f"{t.load(source, ['v'])} as a, {t.load(target, ['v'])} as b"
    latitudes = cdo(t, "expr,v=clat(v)", target)
    for method, operator, tolerance, share in [
        ("nearest", "remapnn", 0, 0.85),
        ("bilinear", "remapbil", 1e-6, 0.99),
        ("conservative", "remapcon", 1e-4, 0.99),
    ]:
        theirs = cdo(t, f"{operator},{target}", source)
        with t.case(label):
            ours = t.cells(f"select regrid(a, like(b), {method}) from {both}")
            if method == "nearest":  # CDO's goes on past the edge of a region.
                theirs = np.where(ours.mask, np.nan, theirs)
            if method == "bilinear":  # Around a pole, and south of an ocean's first row, CDO weighs by distance.
                theirs = np.where((latitudes > -66) & (latitudes < 85), theirs, np.nan)
            agree(t, f"{label}, {method}", ours, theirs, tolerance, share)
            if method == "conservative":
                extra = (~ours.mask & np.isnan(theirs)).sum() / (~ours.mask).sum()
                t.check(f"{label}, {method}", extra < 0.01, f"{extra} are not missing")


def without_corners(t: Bench, grid: Grid, target: Path) -> None:
    """Corners that are guessed give nearly what the true ones do, also at the seam and the fold."""
    other = t.load(target, ["v"])
    names = [t.load(grid.write(t, f"{bounds}.nc", bounds), ["v"]) for bounds in (True, False)]
    for method, tolerance in [("bilinear", 1e-9), ("conservative", 2e-3), ("cubic", 2e-3)]:
        true, guessed = (t.cells(f"select regrid(a, like(b), {method}) from {a} as a, {other} as b") for a in names)
        agree(t, f"{grid.kind} without corners, {method}", guessed, true.filled(np.nan), tolerance, 0.99)
    exact = xr.load_dataset(target).v.to_numpy()
    agree(t, f"{grid.kind}, cubic", true, np.where(true.mask, np.nan, exact), 2e-4, 0.7)


def with_halo(t: Bench, grid: Grid, target: Path) -> None:
    """Copies beyond the seam and the fold change no answer, whatever they hold. No hole opens at the fold."""
    other, plain = t.load(target, ["v"]), t.load(grid.write(t, "plain.nc", bounds=False), ["v"])
    data = grid.with_halo().dataset(bounds=False)
    data["v"][-1], data["v"][:, 0], data["v"][:, -1] = 999, 999, 999
    data.to_netcdf(t.path("halo.nc"))
    halo = t.load(t.path("halo.nc"), ["v"])
    for query in [
        "regrid(a, like(b), nearest)",
        "regrid(a, like(b), bilinear)",
        "regrid(a, like(b), max)",
        "marray p in [0:0] values avg_cells(a * a weighted by area)",
        "sel(a, lat(70:90))",
    ]:
        ours, wanted = (t.cells(f"select {query} from {a} as a, {other} as b") for a in (halo, plain))
        if query.startswith("sel"):
            ours, wanted = np.sort(ours.compressed()), np.sort(wanted.compressed())
        # Only the few cells at the ends of the fold get other corners.
        agree(t, f"a halo, {query}", ours, np.ma.filled(wanted, np.nan), 1e-5, 0.999)
        t.check(f"a halo, {query}", ours.max() < 2, "a copy was read")
    north = t.cells(f"select regrid(a, step(0.7), bounds(0 60, 359.8 89.4), bilinear) from {halo} as a")
    t.check("no hole at the fold", not north.mask.any(), f"{north.mask.sum()} are missing")
    integrals = (
        f"avg_cells({a} weighted by area)"
        for a in ["a * a", "regrid(a * a, step(360, 180), bounds(0 -90, 360 90), average)"]
    )
    lost = float(t.cells(f"select marray p in [0:0] values {' / '.join(integrals)} - 1 from {halo} as a")[0])
    t.check("a halo, the integral", abs(lost) < 1e-5, f"it changed by {lost}")


def run(t: Bench) -> None:
    globe = regular(t, "globe.nc")
    ocean = tripolar(t)
    anywhere = (t.rng.uniform(172, 188), t.rng.uniform(-50, 50))
    for grid in [ocean, *(regional(t, *place) for place in [anywhere, (30, 88)])]:
        path = grid.write(t, "grid.nc")
        between(t, f"from {grid.kind}", path, globe)
        between(t, f"onto {grid.kind}", globe, path)
        without_corners(t, grid, globe)
    between(t, "from tripolar onto regional", ocean.write(t, "ocean.nc"), regional(t, *anywhere).write(t, "grid.nc"))
    with_halo(t, ocean, globe)
    with_halo(t, tripolar(t, folds_on_cells=True), globe)

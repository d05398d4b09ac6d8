"""Regrids from curvilinear grids and onto them, beside CDO."""

import subprocess
from pathlib import Path

import numpy as np
import xarray as xr

from curvilinear.grids import Grid, directions, field, regional, tripolar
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


def no_worse(t: Bench, label: str, ours: Cells, theirs: Cells, exact: Cells) -> None:
    """CDO weighs by distance around a pole, at a fold and past the outermost centres. There the true field decides.

    Our error is the smaller one, except between a regular grid's last row and the pole, where the two are about equal.
    """
    differ = ~np.isnan(theirs) & ~(np.abs(ours - theirs) <= 1e-6)
    our_error, their_error = (np.abs(each - exact)[differ].sum() for each in (ours, theirs))
    t.check(
        label,
        our_error <= 1.25 * their_error,
        f"in {differ.sum()} cells we are off by {our_error}, CDO by {their_error}",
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
    exact = xr.load_dataset(target).v.to_numpy()
    outside = t.cells(f"select regrid(a, like(b)) from {both}").mask
    for method, operator, tolerance, share in [
        ("nearest", "remapnn", 0, 0.85),
        ("bilinear", "remapbil", 1e-6, 0.9),
        ("conservative", "remapcon", 1e-4, 0.99),
    ]:
        theirs = cdo(t, f"{operator},{target}", source)
        with t.case(label):
            ours = t.cells(f"select regrid(a, like(b), {method}) from {both}")
            if method != "conservative":  # CDO's go on past the edge of a grid.
                theirs = np.where(outside, np.nan, theirs)
            if method == "bilinear":
                no_worse(t, f"{label}, {method}", ours.filled(np.nan), theirs, exact)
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
    # Cubic is bilinear where the array lacks one of its 16 cells, which it does in the outer two rows and columns.
    exact = xr.load_dataset(target).v.to_numpy()
    window = f"a[2:{len(grid.rows) - 3}, 2:{len(grid.columns) - 3}]"
    inner = t.cells(f"select regrid({window}, like(b)) from {names[0]} as a, {other} as b")
    agree(t, f"{grid.kind}, cubic", true, np.where(inner.mask, np.nan, exact), 1e-3)


def with_halo(t: Bench, grid: Grid, target: Path) -> None:
    """Copies beyond the seam and the fold change no answer, whatever they hold. No hole opens at the fold."""
    other, plain = t.load(target, ["v"]), t.load(grid.write(t, "plain.nc", bounds=False), ["v"])
    data = grid.with_halo().dataset(bounds=False)
    data["v"][-1], data["v"][:, 0], data["v"][:, -1] = 999, 999, 999
    data.to_netcdf(t.path("halo.nc"))
    halo = t.load(t.path("halo.nc"), ["v"])
    # Without a halo, the neighbours across the fold are guessed from where a column is heading. That may be one cell
    # off beside the fold's two ends, where columns turn sharply. Real grids have those on land.
    globe = xr.load_dataset(target)
    end = directions(*grid.placing(np.array([-0.5, len(grid.columns) / 2 - 0.5]), np.full(2, len(grid.rows) - 0.5)))
    at_ends = (directions(*np.meshgrid(globe.lon, globe.lat)) @ end.T).max(-1) > np.cos(np.radians(3))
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
        if query.startswith("regrid"):
            t.same(f"a halo, {query}", ours[~at_ends], wanted[~at_ends], atol=1e-9)
        else:
            t.same(f"a halo, {query}", ours, wanted, atol=1e-5)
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

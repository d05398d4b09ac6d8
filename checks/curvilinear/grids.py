"""Seeded random curvilinear grids, with a smooth field between -1 and 1."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import xarray as xr
from pyproj import Transformer

from peers.harness import Bench, Cells

Placing = Callable[[Cells, Cells], tuple[Cells, Cells]]
"""Gives the longitudes and latitudes at columns and rows, which may have fractions."""


def field(lon: Cells, lat: Cells) -> Cells:
    """It is smooth at the poles too, so that an interpolation's error there is its own."""
    east, north = np.radians(lon), np.radians(lat)
    return 0.5 * np.sin(2 * np.sin(north) + np.cos(north) * np.cos(east)) + 0.5 * np.cos(north) ** 3 * np.sin(
        3 * east + 1
    )


def directions(lon: Cells, lat: Cells) -> Cells:
    """Points of a globe of radius 1, along a further axis."""
    east, north = np.radians(lon), np.radians(lat)
    return np.stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)], -1)


@dataclass(frozen=True)
class Grid:
    kind: str
    placing: Placing
    columns: Cells
    rows: Cells

    def centres(self) -> tuple[Cells, Cells]:
        return self.placing(*np.meshgrid(self.columns, self.rows))

    def corners(self) -> tuple[Cells, Cells]:
        i, j = np.meshgrid(self.columns, self.rows)
        return self.placing(i[..., None] + [-0.5, 0.5, 0.5, -0.5], j[..., None] + [-0.5, -0.5, 0.5, 0.5])

    def values(self) -> Cells:
        return field(*self.centres())

    def values_under(self, values: Cells, lon: Cells, lat: Cells) -> Cells:
        """Of the cell that holds each point, or NaN. A cell's sides are great circles, and it may be concave."""
        corners, points = directions(*self.corners()).reshape(-1, 4, 3), directions(lon, lat)
        found = np.full(len(points), np.nan)
        for value, quad in zip(values.ravel(), corners, strict=True):
            near = np.nonzero(points @ quad[0] > 0.97)[0]
            turns = np.zeros(len(near))
            for triangle in (quad[[0, 1, 2]], quad[[0, 2, 3]]):
                sides = np.sign(points[near] @ np.cross(triangle, triangle[[1, 2, 0]]).T).sum(1)
                turns += np.where(abs(sides) == 3, sides, 0)
            found[near[turns != 0]] = value
        return found

    def with_halo(self) -> "Grid":
        """As NEMO keeps it: with a copy of a column on each side, and of a row beyond the fold."""
        return replace(self, columns=np.arange(-1, len(self.columns) + 1), rows=np.arange(len(self.rows) + 1))

    def dataset(self, bounds: bool = True) -> xr.Dataset:
        data = xr.Dataset({"v": (("j", "i"), self.values())})
        for name, unit, centres, corners in zip(
            ["lon", "lat"], ["degrees_east", "degrees_north"], self.centres(), self.corners(), strict=True
        ):
            data.coords[name] = (("j", "i"), centres, {"units": unit} | ({"bounds": f"{name}_b"} if bounds else {}))
            if bounds:
                data[f"{name}_b"] = (("j", "i", "nv"), corners)
                data[f"{name}_b"].encoding["coordinates"] = None
        return data

    def write(self, t: Bench, name: str, bounds: bool = True) -> Path:
        self.dataset(bounds).to_netcdf(t.path(name))
        return t.path(name)


def regional(t: Bench, lon: float, lat: float) -> Grid:
    """Cells of about 60 km around a place, turned and sheared."""
    width, height = t.rng.integers(25, 45, 2)
    back = Transformer.from_crs(f"+proj=stere +lon_0={lon} +lat_0={lat} +R=6371000", 4326, always_xy=True)
    turn, shear = np.exp(1j * t.rng.uniform(0, 7)), t.rng.uniform(-0.3, 0.3)

    def placing(i: Cells, j: Cells) -> tuple[Cells, Cells]:
        across, down = i - width / 2 + 0.13, j - height / 2 + 0.29
        plane = 6e4 * turn * (across + shear * down + 1j * (down + 0.004 * across**2))
        east, north = back.transform(plane.real, plane.imag)
        return east, north

    return Grid(f"regional at {lon:.0f} {lat:.0f}", placing, np.arange(width), np.arange(height))


def tripolar(t: Bench, folds_on_cells: bool = False) -> Grid:
    """From about 70 S. Its rows are ellipses around the North Pole, which narrow to a line at the fold."""
    width, height = 2 * t.rng.integers(40, 60), t.rng.integers(50, 70)
    first, half = t.rng.uniform(0, 360), 0 if folds_on_cells else 0.5

    def placing(i: Cells, j: Cells) -> tuple[Cells, Cells]:
        minor = np.tan(np.radians(80) * (height - 1 + half - j) / height)
        angle = 2 * np.pi * (i + half) / width
        plane = np.hypot(minor, 0.25) * np.cos(angle) + 1j * minor * np.sin(angle)
        return (np.degrees(np.angle(plane)) + first) % 360, 90 - 2 * np.degrees(np.arctan(abs(plane)))

    return Grid("tripolar", placing, np.arange(width), np.arange(height))

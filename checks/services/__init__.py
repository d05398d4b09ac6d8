"""The cases of checks/ogc-clients, and the files that they share."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import xarray

from maps import geotiff
from peers.harness import Bench, Cells

DATES = ["2020-01-01", "2020-01-02", "2020-01-05"]
LEVELS = [1000, 850, 700]

GREYS = "colormap=000000,fefefe&range=0,254"
"""A ramp has 255 shades, so with this one a pixel's red is its cell's value."""


@dataclass(frozen=True)
class Layer:
    """An imported map as it should look: north up, with longitudes around Greenwich, and at its last date."""

    name: str
    cells: Cells
    code: int
    west: float
    north: float
    side: float

    @property
    def box(self) -> tuple[float, float, float, float]:
        rows, columns = self.cells.shape[-2:]
        return self.west, self.north - rows * self.side, self.west + columns * self.side, self.north

    @property
    def last(self) -> Cells:
        return self.cells.reshape(-1, *self.cells.shape[-2:])[-1]

    def at(self, x: Cells, y: Cells) -> Cells:
        """The cells under some points, masked beside the map."""
        row, column = np.floor((self.north - y) / self.side), np.floor((x - self.west) / self.side)
        if self.code == 4326:
            column %= 360 / self.side
        rows, columns = self.last.shape
        beside = (row < 0) | (row >= rows) | (column < 0) | (column >= columns)
        return np.ma.masked_where(beside, self.last[row.astype(int) % rows, column.astype(int) % columns])


def _noise(t: Bench, shape: tuple[int, ...]) -> Cells:
    return np.ma.masked_where(t.rng.random(shape) < 0.05, t.rng.integers(0, 255, shape).astype("f4"))


def _netcdf(path: Path, cells: Cells, latitudes: Cells, longitudes: Cells) -> Path:
    axes = {
        "time": ("time", np.array(DATES, "datetime64[ns]")),
        "level": ("level", LEVELS, {"units": "hPa", "positive": "down"}),
        "lat": ("lat", latitudes, {"units": "degrees_north"}),
        "lon": ("lon", longitudes, {"units": "degrees_east"}),
    }
    if cells.ndim == 3:
        del axes["level"]
    heat = (list(axes), cells.filled(np.nan), {"units": "K", "long_name": "Heat <at> 2 m & more"})
    xarray.Dataset({"heat": heat}, axes).to_netcdf(path)
    return path


def import_all(t: Bench) -> dict[str, Layer]:
    """Each is imported with no options."""
    globe, region, scene = _noise(t, (3, 180, 360)), _noise(t, (3, 3, 40, 60)), _noise(t, (280, 300))
    # Latitudes that rise and longitudes from 0 to 360, as climate models have them.
    stored = np.roll(globe[:, ::-1], 180, axis=-1)
    model = _netcdf(t.path("globe.nc"), stored, np.arange(-89.5, 90), np.arange(0.5, 360))
    weather = _netcdf(t.path("region.nc"), region, 59.875 - np.arange(40) / 4, -4.875 + np.arange(60) / 4)
    # Northings come first in this system.
    picture = geotiff(t.path("scene.tif"), scene.filled(-1), 3035, (4_000_000, 3_200_000, 500, 500), -1)
    return {
        "globe": Layer(t.load(model), globe, 4326, -180, 90, 1),
        "region": Layer(t.load(weather), region, 4326, -5, 60, 0.25),
        "scene": Layer(t.load(picture), scene, 3035, 4_000_000, 3_200_000, 500),
    }

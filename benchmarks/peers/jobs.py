"""The jobs, each in rasql and as array code that runs on NumPy and on Dask alike.

Each takes a small number k that changes from run to run, like a user's threshold or window, so no result can be reused.
"""

import io
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PIL import Image

from peers import kernels
from peers.data import DAYS, Array

Shape = tuple[int, ...]

_HEIGHTS = [300, 500, 700, 900, 1100, 1300, 1500]
_COLOURS = [
    (20, 60, 150),
    (60, 140, 90),
    (120, 180, 90),
    (200, 210, 120),
    (190, 160, 90),
    (150, 110, 70),
    (140, 130, 130),
]
_SNOW = (250, 250, 250)
_ZOOM = 4


@dataclass(frozen=True)
class Job:
    name: str
    dataset: str
    rasql: Callable[[Shape, int], str]  # an expression over the array a
    arrays: Callable[..., object]  # takes each band, and then k
    numba: Callable[..., object] | None = None
    tolerance: float = 0

    def query(self, shape: Shape, k: int) -> str:
        return f"select {self.rasql(shape, k)} from {self.dataset} as a"


def _polynomial_rasql(_: Shape, k: int) -> str:
    horner = f"{k}d"
    for coefficient in kernels.COEFFICIENTS:
        horner = f"({horner} * a + {coefficient}d)"
    return f"add_cells{horner}"


def _polynomial(signal: Array, k: int) -> object:
    values = np.full_like(signal, k)
    for coefficient in kernels.COEFFICIENTS:
        values *= signal
        values += coefficient
    return values.sum()


def _classify_rasql(_: Shape, k: int) -> str:
    return f"add_cells(case when a < {400 + k}f then 1c when a < 900f then 4c when a < 1400f then 9c else 20c end)"


def _classify(terrain: Array, k: int) -> object:
    steps = ((400 + k, 3), (900, 5), (1400, 11))
    return terrain.size + sum(gain * np.count_nonzero(terrain >= height) for height, gain in steps)


def _band_ratio_rasql(_: Shape, k: int) -> str:
    return f"count_cells((a.green - a.swir) / (a.green + a.swir) > {k / 100}d)"


def _band_ratio(green: Array, swir: Array, k: int) -> object:
    signed_green, signed_swir = green.astype(np.int16), swir.astype(np.int16)
    return np.count_nonzero((signed_green - signed_swir) / (signed_green + signed_swir) > k / 100)


def _transcendental_rasql(_: Shape, k: int) -> str:
    return f"add_cells(ln(a) * (cos(a / {100 + k}f) + 2f))"


def _transcendental(terrain: Array, k: int) -> object:
    return (np.log(terrain) * (np.cos(terrain / (100 + k)) + 2)).sum(dtype=np.float64)


def _peak_rasql(_: Shape, k: int) -> str:
    return f"avg_cells(condense max over day in [{k}:{DAYS - 1}] using a[day[0],*:*,*:*])"


def _peak(weather: Array, k: int) -> object:
    return weather[k:].max(axis=0).mean(dtype=np.float64)


def _deviation_rasql(shape: Shape, k: int) -> str:
    return f"avg_cells(marray p in [0:{shape[1] - 1},0:{shape[2] - 1}] values stddev_pop(a[{k}:*,p[0],p[1]]))"


def _deviation(weather: Array, k: int) -> object:
    return weather[k:].std(axis=0).mean(dtype=np.float64)


def _stencil_rasql(shape: Shape, k: int) -> str:
    laplacian = "a[p[0]-1,p[1]] + a[p[0]+1,p[1]] + a[p[0],p[1]-1] + a[p[0],p[1]+1] - 4f * a[p[0],p[1]]"
    return f"count_cells(marray p in [1:{shape[0] - 2},1:{shape[1] - 2}] values abs({laplacian}) > {40 + k}f)"


def _stencil(a: Array, k: int) -> object:
    return np.count_nonzero(abs(a[:-2, 1:-1] + a[2:, 1:-1] + a[1:-1, :-2] + a[1:-1, 2:] - 4 * a[1:-1, 1:-1]) > 40 + k)


def _histogram_rasql(_: Shape, k: int) -> str:
    return f'encode(marray v in [0:255] values count_cells(a[{k}:*,*:*] = v[0]), "json")'


def _histogram(grey: Array, k: int) -> object:
    return np.bincount(grey[k:].ravel(), minlength=256)


def _picture_side(shape: Shape) -> int:
    return shape[0] // 6


def _map_rasql(shape: Shape, k: int) -> str:
    def colour(rgb: tuple[int, int, int]) -> str:
        return "{" + ",".join(f"{band}c" for band in rgb) + "}"

    side = _picture_side(shape)
    window = f"{k}:{k + _ZOOM * side - 1}"
    view = f"scale(a[{window},{window}], [0:{side - 1},0:{side - 1}])"
    classes = " ".join(f"when {view} < {top}f then {colour(rgb)}" for top, rgb in zip(_HEIGHTS, _COLOURS, strict=True))
    return f'encode(case {classes} else {colour(_SNOW)} end, "png")'


def _map(terrain: Array, k: int) -> object:
    window = slice(k, k + _ZOOM * _picture_side(terrain.shape), _ZOOM)
    classes = np.digitize(np.asarray(terrain[window, window]).T, np.array(_HEIGHTS, np.float32))
    png = io.BytesIO()
    Image.fromarray(np.array([*_COLOURS, _SNOW], np.uint8).take(classes, axis=0)).save(png, "png", compress_level=1)
    return png.getvalue()


def _series_rasql(shape: Shape, k: int) -> str:
    return f'encode(a[*:*,{37 * k % shape[1]},{91 * k % shape[2]}], "json")'


def _series(weather: Array, k: int) -> object:
    return weather[:, 37 * k % weather.shape[1], 91 * k % weather.shape[2]]


BAND_RATIO = Job("band ratio", "scene", _band_ratio_rasql, _band_ratio, kernels.band_ratio)
POINT_SERIES = Job("point series", "weather", _series_rasql, _series, tolerance=1e-5)
COMPUTING = [
    Job("polynomial", "signal", _polynomial_rasql, _polynomial, kernels.polynomial, 1e-9),
    Job("classify", "terrain", _classify_rasql, _classify, kernels.classify),
    BAND_RATIO,
    Job("transcendental", "terrain", _transcendental_rasql, _transcendental, kernels.transcendental, 1e-6),
    Job("peak over time", "weather", _peak_rasql, _peak, kernels.peak_over_time, 1e-9),
    Job("deviation", "weather", _deviation_rasql, _deviation, kernels.deviation, 1e-5),
    Job("stencil", "terrain", _stencil_rasql, _stencil, kernels.stencil),
    Job("histogram", "grey", _histogram_rasql, _histogram, kernels.histogram),
    Job("map picture", "terrain", _map_rasql, _map),
]

"""The jobs as Numba kernels: one fused pass each, parallel over rows, with loops that LLVM can vectorise."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba
import numpy as np

from peers.data import Array

_Kernel = TypeVar("_Kernel", bound=Callable[..., object])

COEFFICIENTS = tuple(round(1 / term, 4) for term in range(1, 41))


def _parallel(kernel: _Kernel) -> _Kernel:
    """Sums may be reordered, which Tilefuse does too, and division is not checked for zero."""
    return cast(_Kernel, numba.njit(kernel, parallel=True, fastmath={"reassoc", "nsz"}, error_model="numpy"))


def _parallel_exact(kernel: _Kernel) -> _Kernel:
    """For counts, which a differently rounded cell would change."""
    return cast(_Kernel, numba.njit(kernel, parallel=True, error_model="numpy"))


@_parallel
def polynomial(signal: Array, k: int) -> object:
    total = 0.0
    for i in numba.prange(signal.shape[0]):
        row = signal[i]
        values = np.full(row.size, float(k))
        # Four terms a pass: enough to keep the value in a register, and few enough for cells to overlap.
        for term in range(0, len(COEFFICIENTS), 4):
            a, b, c, d = COEFFICIENTS[term], COEFFICIENTS[term + 1], COEFFICIENTS[term + 2], COEFFICIENTS[term + 3]
            for j in range(row.size):
                x = row[j]
                values[j] = (((values[j] * x + a) * x + b) * x + c) * x + d
        for j in range(row.size):
            total += values[j]
    return total


@_parallel_exact
def classify(terrain: Array, k: int) -> object:
    low, middle, high = np.float32(400 + k), np.float32(900), np.float32(1400)
    total = 0
    for i in numba.prange(terrain.shape[0]):
        row = terrain[i]
        for j in range(row.size):
            total += 1 + 3 * (row[j] >= low) + 5 * (row[j] >= middle) + 11 * (row[j] >= high)
    return total


@_parallel_exact
def band_ratio(green: Array, swir: Array, k: int) -> object:
    limit = k / 100
    count = 0
    for i in numba.prange(green.shape[0]):
        greens, swirs = green[i], swir[i]
        for j in range(greens.size):
            g, s = np.float64(greens[j]), np.float64(swirs[j])
            count += int((g - s) / (g + s) > limit)
    return count


@_parallel
def transcendental(terrain: Array, k: int) -> object:
    period, two = np.float32(100 + k), np.float32(2)
    total = 0.0
    for i in numba.prange(terrain.shape[0]):
        row = terrain[i]
        for j in range(row.size):
            total += np.log(row[j]) * (np.cos(row[j] / period) + two)
    return total


@_parallel
def peak_over_time(weather: Array, k: int) -> object:
    days, rows, columns = weather.shape
    total = 0.0
    for i in numba.prange(rows):
        peaks = weather[k, i].copy()
        for day in range(k + 1, days):
            row = weather[day, i]
            for j in range(columns):
                peaks[j] = max(peaks[j], row[j])
        for j in range(columns):
            total += peaks[j]
    return total / (rows * columns)


@_parallel
def deviation(weather: Array, k: int) -> object:
    days, rows, columns = weather.shape
    total = 0.0
    for i in numba.prange(rows):
        sums, squares = np.zeros(columns), np.zeros(columns)
        for day in range(k, days):
            row = weather[day, i]
            for j in range(columns):
                value = np.float64(row[j])
                sums[j] += value
                squares[j] += value * value
        for j in range(columns):
            total += np.sqrt(squares[j] / (days - k) - (sums[j] / (days - k)) ** 2)
    return total / (rows * columns)


@_parallel_exact
def stencil(terrain: Array, k: int) -> object:
    limit, four = np.float32(40 + k), np.float32(4)
    count = 0
    for i in numba.prange(terrain.shape[0] - 2):
        above, row, below = terrain[i], terrain[i + 1], terrain[i + 2]
        for j in range(row.size - 2):
            count += abs(above[j + 1] + below[j + 1] + row[j] + row[j + 2] - four * row[j + 1]) > limit
    return count


@_parallel_exact
def histogram(grey: Array, k: int) -> object:
    shares = 8
    counts = np.zeros((shares, 256), np.int64)
    for share in numba.prange(shares):
        own = counts[share]
        for i in range(k + share, grey.shape[0], shares):
            row = grey[i]
            for j in range(row.size):
                own[row[j]] += 1
    return counts.sum(axis=0)

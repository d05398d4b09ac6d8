"""Times one job on one contestant, and checks its answer against NumPy's."""

import io
import itertools
import json
from collections.abc import Callable
from dataclasses import dataclass

import dask
import numpy as np
from PIL import Image

from harness.server import Client
from harness.timing import median_ms
from peers.data import Array
from peers.jobs import Job

_CHECKED_K = 11
_LEAST_RUNS = 3


@dataclass(frozen=True)
class Race:
    """A job on its data. Each contestant's method gives its median time in milliseconds."""

    job: Job
    in_memory: list[Array]
    in_zarr: list[Array]
    span: float  # seconds of measuring for each contestant

    def numpy(self) -> float:
        return self._median(lambda k: self.job.arrays(*self.in_memory, k))

    def numba(self) -> float | None:
        kernel = self.job.numba
        return self._checked("Numba", lambda k: kernel(*self.in_memory, k)) if kernel else None

    def dask(self) -> float:
        return self._checked("Dask", lambda k: dask.compute(self.job.arrays(*self.in_zarr, k))[0])

    def tilefuse(self, server: Client) -> float:
        def run(k: int) -> bytes:
            return server.query(self.query(k))

        self._median(run, spans=4)  # Lets the kernels become hot, as the first call does for Numba.
        return self._checked("Tilefuse", run)

    def query(self, k: int) -> str:
        return self.job.query(self.in_memory[0].shape, k)

    def _checked(self, contestant: str, run: Callable[[int], object]) -> float:
        answer, expected = _numbers(run(_CHECKED_K)), _numbers(self.job.arrays(*self.in_memory, _CHECKED_K))
        if answer.shape != expected.shape or not np.allclose(answer, expected, rtol=self.job.tolerance, atol=0):
            raise RuntimeError(f"{self.job.name}: {contestant} gave {answer}, but NumPy gave {expected}")
        return self._median(run)

    def _median(self, run: Callable[[int], object], spans: int = 1) -> float:
        varied = itertools.cycle(range(1, 17))
        return median_ms(lambda: run(next(varied)), spans * self.span, _LEAST_RUNS)


def _numbers(answer: object) -> Array:
    if isinstance(answer, bytes):
        answer = Image.open(io.BytesIO(answer)) if answer.startswith(b"\x89PNG") else json.loads(answer)
    return np.asarray(answer, np.float64)

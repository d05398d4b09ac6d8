"""Timing by the median."""

import statistics
import time
from collections.abc import Callable


def median_ms(run: Callable[[], object], span: float, least: int) -> float:
    """The median time in milliseconds, over at least so many runs and so many seconds."""
    times: list[float] = []
    while len(times) < least or sum(times) < span:
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)

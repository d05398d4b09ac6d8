"""Times `rasql serve` against NumPy, hand-written parallel Numba, and Dask over Zarr, on the same jobs and data."""

"""A climate scientist's eight jobs, in Tilefuse and in xarray with Dask over Zarr."""

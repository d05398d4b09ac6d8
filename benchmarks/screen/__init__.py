"""One screen of map tiles, from Tilefuse and from Dask, Zarr and Pillow."""

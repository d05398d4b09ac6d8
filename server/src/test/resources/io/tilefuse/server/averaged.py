"""Writes averaged.tif with GDAL: a COG whose overviews differ plainly from every eighth cell, and which has a mask."""

from pathlib import Path

import numpy as np
import rasterio

CELLS = np.full((1104, 2104), 40, "u1")
CELLS[:, 1600:] = 104
CELLS[::8, ::8] += 128
GRID = {"count": 1, "height": 1104, "width": 2104, "transform": rasterio.Affine(30, 0, 1000, 0, -30, 2000)}
LAYOUT = {"blocksize": 128, "compress": "zstd", "resampling": "average"}

with rasterio.open(Path(__file__).with_suffix(".tif"), "w", "COG", dtype="uint8", **GRID, **LAYOUT) as file:
    file.write(CELLS, 1)
    file.write_mask(np.indices(CELLS.shape)[0] < 800)

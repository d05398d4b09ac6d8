"""Writes the files beside it, with GDAL, for codecs and fields that the JDK cannot write."""

from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from numpy.typing import NDArray

SLOPES = np.add.outer(np.arange(20), np.arange(30)) + np.random.default_rng(1).integers(0, 2, (2, 20, 30))


def create(name: str, cells: NDArray[Any], **options: object) -> rasterio.io.DatasetWriter:
    grid = {"count": 2, "height": 20, "width": 30, "transform": rasterio.Affine(30, 0, 1000, 0, -30, 2000)}
    file = rasterio.open(Path(__file__).with_name(name), "w", dtype=cells.dtype, **grid, **options)
    file.write(cells)
    return file


create("lerc_bytes.tif", SLOPES.astype("u1"), compress="lerc").close()
create("lerc_floats.tif", np.where(SLOPES % 9, SLOPES, np.nan), compress="lerc_deflate").close()
with create("lzma_masked.tif", SLOPES.astype("u2"), compress="lzma", crs="EPSG:4326") as masked:
    masked.write_mask(SLOPES[0] % 3 > 0)
with create("zstd_projected.tif", SLOPES.astype("f4"), compress="zstd", nodata=5, crs="+proj=laea +R=6e6") as packed:
    packed.scales, packed.descriptions = (0.5, 2), ("heat", "wind")

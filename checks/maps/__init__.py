"""The cases of checks/gdal, and the files that they share."""

from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array

from peers.harness import Cells


def geotiff(path: Path, cells: Cells, code: int, grid: tuple[float, ...], nodata: float | None = None) -> Path:
    """The grid is the west and the north edge, and the width and the height of a cell."""
    west, north, width, height = grid
    image = gdal_array.OpenArray(np.ascontiguousarray(cells))
    image.SetProjection(f"EPSG:{code}")
    image.SetGeoTransform((west, width, 0, north, 0, -height))
    gdal.Translate(str(path), image, noData=nodata).Close()
    return path


def band(path: Path) -> Cells:
    """The first, with its nodata masked."""
    with gdal.Open(str(path)) as file:
        return file.GetRasterBand(1).ReadAsMaskedArray()

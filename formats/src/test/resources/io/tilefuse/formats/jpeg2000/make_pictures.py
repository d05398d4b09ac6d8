#!/usr/bin/env python3
"""Has GDAL write the samples of Jp2FileTest. The sample at row y and column x is 100 y + x."""

from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array, osr

gdal.UseExceptions()
gdal.SetConfigOption("GDAL_PAM_ENABLED", "NO")
for name, code, transform, without in [
    ("geojp2.jp2", 32632, [600_000, 10, 0, 5_300_040, 0, -10], "GMLJP2"),
    ("gmljp2.jp2", 4326, [7, 0.25, 0, 48, 0, -0.125], "GeoJP2"),
]:
    source = gdal_array.OpenArray((100 * np.arange(130)[:, None] + np.arange(150)).astype("u2"))
    source.SetGeoTransform(transform)
    source.SetProjection(osr.GetUserInputAsWKT(f"EPSG:{code}"))
    options = {"REVERSIBLE": "YES", "QUALITY": 100, "NBITS": 15, "RESOLUTIONS": 4, without: "NO"}
    options |= {"BLOCKXSIZE": 128, "BLOCKYSIZE": 128}
    gdal.GetDriverByName("JP2OpenJPEG").CreateCopy(str(Path(__file__).with_name(name)), source, options=options).Close()

# The last tile has no sample at its coarsest level. OpenJPEG 2.5 writes a packet for that level all the same.
source = gdal_array.OpenArray((100 * np.arange(40)[:, None] + np.arange(102)).astype("u2"))
options = {"REVERSIBLE": "YES", "QUALITY": 100, "RESOLUTIONS": 4, "BLOCKXSIZE": 100, "TILEPARTS": "RESOLUTIONS"}
surplus = Path(__file__).with_name("surplus.jp2")
gdal.GetDriverByName("JP2OpenJPEG").CreateCopy(str(surplus), source, options=options).Close()

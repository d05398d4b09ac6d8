"""Writes layers.zip beside it, with GDAL: three Shapefiles, and a GeoPackage with the same layers and one of curves."""

import shutil
import tempfile
from pathlib import Path

from osgeo import gdal

TABLES = {
    "lakes": """WKT,name,area,code,since
"MULTIPOLYGON Z(((0 0 1,0 9 1,9 9 1,0 0 1),(1 4 1,4 8 1,1 8 1,1 4 1)),((20 0 1,20 1 1,21 1 1,20 0 1)))",Süd,1.5,\
9007199254740993,2020-01-31
,Öd,,7,
""",
    "roads": 'WKT,name\n"MULTILINESTRING((1 2,3 4),(5 6,7 8))",A7\n',
    "wells": 'WKT,name\n"MULTIPOINT M(1 2 9,3 4 9)",deep\n',
    "curves": 'WKT,name\n"MULTISURFACE(CURVEPOLYGON(COMPOUNDCURVE((0 0,0 1),(0 1,1 1,0 0))))",straight\n',
    "arcs": 'WKT,name\n"CIRCULARSTRING(0 0,1 1,2 0)",round\n',
}

gdal.UseExceptions()
with tempfile.TemporaryDirectory() as folder:
    for name, text in TABLES.items():
        gdal.FileFromMemBuffer(f"/vsimem/{name}.csv", text.encode())
        table = gdal.OpenEx(f"/vsimem/{name}.csv", open_options=["AUTODETECT_TYPE=YES", "KEEP_GEOM_COLUMNS=NO"])
        system = {"dstSRS": "EPSG:25832", "reproject": False}
        if name not in ("curves", "arcs"):
            gdal.VectorTranslate(f"{folder}/{name}.shp", table, **system).Close()
        gdal.VectorTranslate(
            f"{folder}/all.gpkg",
            table,
            accessMode="update" if name != "lakes" else None,
            layerCreationOptions=["SPATIAL_INDEX=NO"],
            **system,
        ).Close()
    shutil.make_archive(str(Path(__file__).with_name("layers")), "zip", folder)

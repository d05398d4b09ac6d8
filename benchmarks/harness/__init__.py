"""What `run` and `plot` share. Only `page` and `plots` need more than the standard library."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HOME = Path(__file__).resolve().parent.parent
ROOT = HOME.parent
JAVA = str(Path(os.environ["JAVA_HOME"], "bin", "java")) if os.environ.get("JAVA_HOME") else "java"
LAUNCHER = ROOT / "rasql"
RESULTS = HOME / "results"

BENCHMARKS = {
    "everyday": "whole commands against CDO, GDAL and xarray with flox",
    "grib": "a mean over 1 GB of GRIB in place against CDO",
    "peers": "the server against NumPy, parallel Numba and Dask over Zarr",
    "analysis": "eight jobs by coordinates against xarray with Dask over Zarr",
    "series": "windows, spells and trends on 4 GB, on a heap of 512 MB",
    "stations": "the series of 10,000 stations against a scan of their cube",
    "warp": "a map of 40,000 by 40,000 cells reprojected on a heap of 512 MB, and its Web Mercator tiles",
    "screen": "a screen of map tiles against Dask, Zarr and Pillow",
    "wcps": "queries in WCPS against the same in rasql",
    "browsers": "a map computed in its viewers' browsers, against the server alone",
    "overview": "the top map tile of 50,000 by 50,000 cells against one at full resolution",
    "wms": "GetMap against an XYZ tile, and the capabilities of 1,000 coverages",
    "startup": "a one-shot command against java -version",
    "product": "x*x*...*x on each engine, under JMH",
    "compile": "the cost of a new kernel, and the time until auto is hot",
    "engines": "each engine's share of the gain",
    "warm-up": "the first and the hundredth run of a new query",
    "threads": "two threads against one",
    "bandwidth": "scans against the memory's bandwidth",
    "scaling": "ten times the cells, past the tile cache",
    "huge": "68,000 by 68,000 cells on a heap of 256 MB",
    "window": "a small window among a million tiles",
    "overtake": "small queries beside a long scan",
    "paused": "large queries beside 12 downloads that nobody reads, on a heap of 512 MB",
    "reuse": "replays of 13 cameras, with the cache of results and without",
    "load": "loading over HTTP against bare H2",
    "jdbc": "1 GiB in and out through the JDBC driver, against plain HTTP",
    "notebook": "1 GB in and out through the Python package, and small queries, against plain HTTP",
    "append": "5,000 slices appended to a cube",
    "import": "2 GB of netCDF-4 and of GeoTIFF against xarray and bare H2",
    "daily": "a point's series from 3,650 daily files and from one",
    "linked": "one day among 100,000 linked files and among 1,000",
    "mosaic": "a mosaic of 10,000 scenes against one of 1,000, and a window of each",
    "remote": "windows of files on a web server that answers 50 ms late, against GDAL and xarray",
    "spread": "how evenly a window's tiles lie in four PostgreSQL stores",
    "executors": "two Spark executors against one, and the costs behind the estimate for 100 TB",
}

_PACKAGES = ["python=3.12", "numba", "dask-core", "zarr", "xarray", "netcdf4", "rasterio", "pillow", "matplotlib-base"]
_PACKAGES += ["h5netcdf", "h5py", "aiohttp", "requests"]  # for xarray over HTTP
_PACKAGES += ["cdo", "gdal", "flox", "bottleneck"]


def scientific_python() -> str:
    """The Python named by TILEFUSE_PYTHON, or else one with the peers and matplotlib that is made on first use."""
    if chosen := os.environ.get("TILEFUSE_PYTHON"):
        if not (found := shutil.which(chosen)):
            sys.exit(f"TILEFUSE_PYTHON is {chosen}, which is not a program.")
        return str(Path(found).absolute())
    prefix = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tilefuse-benchmarks")
    complete = prefix / "complete"
    if not complete.exists() or complete.read_text().split() != _PACKAGES:
        if not shutil.which("micromamba"):
            sys.exit("Install micromamba, or set TILEFUSE_PYTHON to a Python as in benchmarks/README.md.")
        print(f"Installing the Python packages in {prefix}...", file=sys.stderr)
        if subprocess.run(
            ["micromamba", "create", "-q", "-y", "-p", prefix, "-c", "conda-forge", *_PACKAGES]
        ).returncode:
            sys.exit("The Python packages could not be installed.")
        complete.write_text(" ".join(_PACKAGES))
    return str(prefix / "bin" / "python")

"""Each job in rasql, for CDO or GDAL, and for xarray."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import rasterio
import xarray as xr

SOURCES = {"sea": "sea/*.nc", "green": "green.tif", "swir": "swir.tif"}


@dataclass
class Job:
    """In `tool`, CUBE stands for the files of the cube and OUT for the result. A peer that is left empty is not run."""

    name: str
    rasql: str
    tool: str
    xarray: str
    reads: tuple[str, ...] = ("sea",)
    ending: str = ".nc"

    def query(self, in_place: bool) -> str:
        items = (f'"{SOURCES[name]}" as {name}' if in_place else name for name in self.reads)
        return f"select {self.rasql} from {', '.join(items)}"

    def tool_command(self, folder: Path, out: Path) -> list[str]:
        words = {"OUT": [str(out)], "CUBE": ["-cat", "[", *sorted(map(str, folder.glob(SOURCES["sea"]))), "]"]}
        return [each for word in self.tool.split() for each in words.get(word, [word])]

    def xarray_command(self, out: Path) -> list[str]:
        start = f"import numpy as np, xarray as xr; sea = xr.open_mfdataset('{SOURCES['sea']}', chunks={{'time': 122}})"
        script = f"{start}.tos; ({self.xarray}).drop_encoding().rename('tos').to_netcdf({str(out)!r})"
        return [sys.executable, "-c", script] if self.xarray else []


_CDO = f"cdo -s -P {os.cpu_count()}"

JOBS = [
    Job("mean map", "avg_cells(sea along time)", f"{_CDO} timmean CUBE OUT", "sea.mean('time', dtype='f8')"),
    Job(
        "yearly maxima",
        "max_cells(sea along time every year)",
        f"{_CDO} yearmax CUBE OUT",
        "sea.resample(time='YS').max()",
    ),
    Job(
        "anomalies",
        "(float) (sea - expand(avg_cells(sea along time by month), sea))",
        f"{_CDO} ymonsub CUBE -ymonmean CUBE OUT",
        "sea.groupby('time.month') - sea.groupby('time.month').mean(dtype='f8').astype('f4')",
    ),
    Job(
        "global mean",
        "avg_cells(sea along (lat, lon) weighted by area)",
        f"{_CDO} fldmean CUBE OUT",
        "sea.weighted(np.cos(np.radians(sea.lat))).mean(('lat', 'lon'))",
    ),
    Job(
        "deviation",
        "stddev_pop(sea along time)",
        f"{_CDO} timstd CUBE OUT",
        "sea.std('time', dtype='f8')",
    ),
    # CDO's percentiles come from a histogram, and are not exact.
    Job("median", "median_cells(sea along time)", "", "sea.chunk(time=-1, lat=16).quantile(0.5, 'time')"),
    Job(
        "series",
        "sel(sea, lat(-89.5), lon(0))",
        f"{_CDO} selindexbox,1,1,1,1 CUBE OUT",
        "sea.isel(lat=0, lon=0)",
    ),
    Job(
        "water index",
        "((float) green - swir) / ((float) green + swir)",
        "gdal_calc --quiet -A green.tif -B swir.tif --type Float32 --outfile OUT"
        " --calc (A.astype(float32)-B)/(A.astype(float32)+B)",
        "",
        ("green", "swir"),
        ".tif",
    ),
]


def require_same(ours: Path, theirs: Path) -> None:
    """Cells and missing cells must agree, to the precision of the peers' floats."""
    tolerance = 1e-6 if ours.suffix == ".tif" else 2e-3
    np.testing.assert_allclose(_cells(ours), _cells(theirs), rtol=0, atol=tolerance)


def _cells(file: Path) -> np.ndarray:
    if file.suffix == ".tif":
        with rasterio.open(file) as picture:
            return np.asarray(picture.read(1))
    with xr.open_dataset(file, decode_times=False) as result:
        (name,) = (name for name in result.data_vars if not str(name).endswith(("bnds", "bounds")))
        return np.asarray(result[name].values.squeeze(), "f4")

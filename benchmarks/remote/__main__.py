"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import rasterio

from harness.tables import Table, target
from remote import data, web

_DELAY = 0.05
_UNCOMPRESSED = '{"formatParameters": {"COMPRESS": "NONE"}}'

# GDAL then lists no folder, looks for no sidecar, and fetches the window's tiles side by side.
_GDAL = {
    "GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR",
    "GDAL_HTTP_MERGE_CONSECUTIVE_RANGES": "YES",
    "GDAL_INGESTED_BYTES_AT_OPEN": "32768",
    "GDAL_NUM_THREADS": "ALL_CPUS",
    "PROJ_DATA": str(Path(sys.prefix, "share", "proj")),
}

# The ways in which xarray can open each. The quickest counts.
_XARRAY = {
    "cube.zarr": [
        "import zarr; zarr.config.set({'async.concurrency': 64}); c = xr.open_zarr(url, chunks=None, zarr_format=3)"
    ],
    "cube.nc": [
        f"import fsspec; c = xr.open_dataset(fsspec.open(url, block_size={size}, cache_type='blockcache').open(),"
        " engine='h5netcdf')"
        for size in (1 << 20, 8 << 20)
    ],
}


def _commands(sample: data.Sample, url: str, launcher: Path, out: Path) -> list[list[str]]:
    """Ours, and then the peer's. A COG's window is saved as a GeoTIFF, and of a cube's the sum is printed."""
    if sample.name in _XARRAY:
        start = f"import xarray as xr; url = '{url}/{sample.name}'"
        return [
            [str(launcher), "-q", sample.select(url, "add_cells"), "--out", "string", "--quiet"],
            *(
                [sys.executable, "-c", f"{start}; {way}; print(c.v[{sample.window}].values.sum())"]
                for way in _XARRAY[sample.name]
            ),
        ]
    rows, columns = sample.window
    window = [str(n) for n in (columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start)]
    gdal = [str(Path(sys.executable).with_name("gdal_translate")), "-q", "-srcwin", *window]
    return [
        [str(launcher), "export", str(out), "-q", sample.select(url), "--options", _UNCOMPRESSED],
        [*gdal, f"/vsicurl/{url}/{sample.name}", str(out)],
    ]


def _seconds(command: list[str], sample: data.Sample, out: Path) -> float:
    out.unlink(missing_ok=True)
    start = time.perf_counter()
    printed = subprocess.run(command, env=os.environ | _GDAL, stdout=subprocess.PIPE, text=True, check=True).stdout
    seconds = time.perf_counter() - start
    if sample.name in _XARRAY:
        np.testing.assert_equal(int(printed.split()[-1]), sample.cells.sum())
    else:
        with rasterio.open(out) as file:
            np.testing.assert_array_equal(file.read(1), sample.cells)
    return seconds


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    samples = data.write(folder / "files", quick)
    out = folder / "window.tif"
    columns = ["file", "chunks MB", "fetched MB", "requests", "Tilefuse s", "peer", "peer s", "ratio", "target", "met"]
    table = Table(columns, [])
    with web.serve(folder / "files", _DELAY) as server:
        for sample in samples:
            commands = _commands(sample, server.url, launcher, out)
            server.sent.clear()
            _seconds(commands[0], sample, out)
            fetched = [sample.chunk_bytes / 1e6, sum(server.sent) / 1e6, len(server.sent)]
            rounds = [[_seconds(command, sample, out) for command in commands] for _ in range(1 if quick else 5)]
            ours, *theirs = map(statistics.median, zip(*rounds, strict=True))
            peer = "xarray" if sample.name in _XARRAY else "GDAL"
            table.add(sample.name, *fetched, ours, peer, min(theirs), *target(ours / min(theirs), 1))
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

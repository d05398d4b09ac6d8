"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import xarray as xr

from everyday.__main__ import Bench
from everyday.jobs import require_same
from harness.tables import Table, target

_TOOLS = Path(sys.executable).parent
_FIELDS = 4

# The edition, ecCodes' settings, and the megabytes. JPEG 2000 takes both programs ten times as long as any other.
_PACKINGS = {
    "simple, GRIB 1": (1, "packingType=grid_simple", 1000),
    "CCSDS": (2, "packingType=grid_ccsds", 1000),
    "complex": (2, "packingType=grid_complex_spatial_differencing,orderOfSpatialDifferencing=2", 1000),
    "JPEG 2000": (2, "packingType=grid_jpeg", 40),
}


def _message(folder: Path, rows: int, seed: int, edition: int, settings: str) -> bytes:
    """Temperatures on a globe in 16 bits, with waves and noise."""
    lat, lon = np.linspace(90, -90, rows), np.linspace(0, 360, 2 * (rows - 1), endpoint=False)
    noise = np.random.default_rng(seed).normal(0, 0.3, (len(lat), len(lon)))
    kelvins = 245 + 50 * np.cos(np.radians(lat))[:, None] + 5 * np.sin(lon / 9 + seed) + noise
    axes = {"lat": ("lat", lat, {"units": "degrees_north"}), "lon": ("lon", lon, {"units": "degrees_east"})}
    xr.Dataset({"t": (("lat", "lon"), kelvins)}, axes).to_netcdf(folder / "field.nc")
    convert = ["-s", "-f", f"grb{edition}", "-b", "P16", "-settaxis,2001-01-01,00:00", "field.nc", "plain"]
    subprocess.run([_TOOLS / "cdo", *convert], cwd=folder, check=True)
    subprocess.run([_TOOLS / "grib_set", "-r", "-s", settings, "plain", "packed"], cwd=folder, check=True)
    return (folder / "packed").read_bytes()


def _write(file: Path, messages: list[bytes], size: float) -> int:
    """The messages in turn, each under the date of another day. It gives their number."""
    count = max(len(messages), round(size / len(messages[0])))
    with file.open("wb") as out:
        for n in range(count):
            message, day = bytearray(messages[n % len(messages)]), date(2001, 1, 1) + timedelta(n)
            if message[7] == 1:
                message[20:23] = day.year % 100, day.month, day.day
            else:
                message[28:32] = *divmod(day.year, 256), day.month, day.day
            out.write(message)
    return count


def main(quick: bool, folder: Path, launcher: Path) -> Table:
    bench, file, ours, theirs = Bench(folder, launcher), folder / "t.grib", folder / "ours.nc", folder / "cdo.nc"
    table = Table(["packing", "MB", "fields", "CDO s", "in place s", "ratio", "target", "met"], [])
    for name, (edition, settings, megabytes) in _PACKINGS.items():
        messages = [_message(folder, 73 if quick else 721, seed, edition, settings) for seed in range(_FIELDS)]
        count = _write(file, messages, megabytes * (100 if quick else 1e6))
        cdo = bench.best(["cdo", "-s", "-f", "nc", "-b", "F32", "timmean", str(file), str(theirs)], theirs).seconds
        query = f'select avg_cells(c along time) from "{file}" as c'
        seconds = bench.best(bench.rasql("export", str(ours), "-q", query), ours).seconds
        require_same(ours, theirs)
        table.add(name, file.stat().st_size / 1e6, count, cdo, seconds, *target(seconds / cdo, 1))
    return table


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3])).write(Path(sys.argv[4]))

"""Single fields: each packing and each grid gives ecCodes' values at ecCodes' places."""

import eccodes
import numpy as np

from peers.harness import Bench, Cells
from weather.messages import Keys, array_of, key_of, regular, write

PACKINGS = ["simple", "complex", "complex_spatial_differencing", "ccsds", "jpeg", "png", "ieee"]
GRIDS = ["regular_ll", "regular_gg", "rotated_ll", "lambert", "polar_stereographic", "mercator"]


def _values(t: Bench, count: int) -> Cells:
    """Smooth, rough or flat stretches, so that the adaptive codings use all their ways."""
    size = 10.0 ** t.rng.integers(-5, 6)
    values = np.sin(np.arange(count) / t.rng.uniform(5, 500)) + t.rng.normal(0, t.rng.choice([0, 1e-4, 0.05, 1]), count)
    values = np.maximum(values, t.rng.choice([-9, -9, 0, 0.9])) + t.rng.choice([0, -3, 30])
    values[:2] = values.min() - 0.1, values.max() + 0.1
    holes = (t.rng.random(count) < t.rng.choice([0, 0, 0.3])) | (np.arange(count) // 97 % t.rng.choice([1, 3]) == 2)
    holes[:2] = False
    return np.ma.masked_array(values * size, holes)


def _packing(t: Bench, name: str) -> Keys:
    keys: Keys = {"packingType": f"grid_{name}"}
    if name == "ieee":
        return keys | {"precision": int(t.rng.integers(1, 3))}
    keys["bitsPerValue"] = int(t.rng.integers(1, 33 if name in ("simple", "ccsds", "png") else 24))
    if name == "complex_spatial_differencing":
        keys["orderOfSpatialDifferencing"] = int(t.rng.integers(1, 3))
    if name == "ccsds":
        keys |= {"ccsdsBlockSize": int(t.rng.choice([8, 16, 32, 64])), "ccsdsRsi": int(t.rng.choice([3, 128, 200]))}
    return keys


def _grid(t: Bench, edition: int, kind: str) -> Keys:
    columns, rows = (int(n) for n in t.rng.integers(8, 60, 2))
    step, west = float(t.rng.choice([0.1, 0.25, 1])), int(t.rng.integers(360))
    keys: Keys = {"gridType": kind}
    if kind == "regular_ll":
        return keys | regular(columns, rows, west, int(t.rng.integers(-30, 90)), step, 32 * int(t.rng.integers(8)))
    if kind == "rotated_ll":
        pole = {
            "longitudeOfSouthernPoleInDegrees": west,
            "latitudeOfSouthernPoleInDegrees": -int(t.rng.integers(20, 80)),
        }
        return keys | regular(columns, rows, -10, 15, step / 2, int(t.rng.choice([0, 64]))) | pole
    if kind == "regular_gg":
        parallels = int(t.rng.choice([16, 47, 320]))
        first = int(t.rng.integers(parallels))
        latitudes = list(eccodes.codes_get_gaussian_latitudes(parallels))[first : first + rows]
        keys |= regular(columns, len(latitudes), west, step=step) | {"N": parallels}
        del keys["jDirectionIncrementInDegrees"]
        ends = {"latitudeOfFirstGridPointInDegrees": latitudes[0], "latitudeOfLastGridPointInDegrees": latitudes[-1]}
        return keys | ends
    return keys | _plane(t, edition, kind, west) | {"Ni": columns, "Nj": rows, "scanningMode": 64}


def _plane(t: Bench, edition: int, kind: str, west: int) -> Keys:
    """ecCodes places a projection's points as if they ran east and north, so they do."""
    sign = int(t.rng.choice([1, -1]))
    keys: Keys = {"longitudeOfFirstGridPointInDegrees": west, "latitudeOfFirstGridPointInDegrees": 45 * sign}
    width, height = (int(n) for n in t.rng.integers(2000, 30000, 2))
    if edition == 2:
        # It has no ellipsoid for a polar grid.
        keys["shapeOfTheEarth"] = int(t.rng.choice([0, 1, 6, 8, *([] if kind == "polar_stereographic" else [2, 4, 5])]))
        if keys["shapeOfTheEarth"] == 1:
            keys |= {"scaleFactorOfRadiusOfSphericalEarth": 1, "scaledValueOfRadiusOfSphericalEarth": 63_500_005}
    if kind == "mercator":
        last = {
            "longitudeOfLastGridPointInDegrees": (west + 9) % 360,
            "latitudeOfLastGridPointInDegrees": 45 * sign + 9,
        }
        return keys | last | {"DiInMetres": width, "DjInMetres": height, "LaDInDegrees": 20 * sign}
    keys |= {"DxInMetres": width, "DyInMetres": height, "projectionCentreFlag": 128 * (sign < 0)}
    meridian, first, second = (
        (west + int(t.rng.integers(30))) % 360,
        *(sign * int(n) for n in t.rng.integers(25, 70, 2)),
    )
    keys |= {"LaDInDegrees": first} if edition == 2 else {}
    if kind == "lambert":
        return keys | {"LoVInDegrees": meridian, "Latin1InDegrees": first, "Latin2InDegrees": second}
    if edition == 2 and t.rng.integers(2):  # The true latitude alone may tell the pole.
        keys["projectionCentreFlag"] = 0
    return keys | {"orientationOfTheGridInDegrees": meridian}


def _placed(message: bytes, grid: Keys) -> bytes:
    """A message with the same places. ecCodes goes by the sign of the true latitude, which GRIB 1 does not have."""
    if key_of(message, "edition") == 2 or grid.get("gridType") != "polar_stereographic":
        return message
    true_at = -60 if grid["projectionCentreFlag"] else 60
    return write(2, grid | {"shapeOfTheEarth": 0, "LaDInDegrees": true_at}, array_of(message))


def _compare(t: Bench, label: str, message: bytes, grid: Keys, probes: int) -> None:
    path = t.path(f"field{t.checks}")
    path.write_bytes(message)
    values = array_of(message)
    by_columns = grid["scanningMode"] & 32
    wanted = values.reshape(grid["Ni"], -1).T if by_columns else values.reshape(grid["Nj"], -1)
    slack = 1e-12 * np.abs(values).max()
    with t.case(label):
        t.same(label, t.cells(f'select c from "{path}" as c')[0], wanted, 1e-7, slack)
        for n in t.rng.integers(len(values), size=probes):
            lon, lat = (array_of(_placed(message, grid), key)[n] for key in ("longitudes", "latitudes"))
            place = f"point({(lon + 180) % 360 - 180:.9f} {lat:.9f})"
            got = t.cells(f'select sel(c, {place}, crs("EPSG:4326")) from "{path}" as c')
            t.same(f"{label} at {place}", got, values[n : n + 1], 1e-7, slack)


def run(t: Bench, rounds: int) -> None:
    for edition, name in [(1, "simple"), *((2, name) for name in PACKINGS)] * 12 * rounds:
        grid, packing = regular(*(int(n) for n in t.rng.integers(20, 130, 2))), _packing(t, name)
        values = _values(t, grid["Ni"] * grid["Nj"])
        if name == "png":  # ecCodes cannot write a picture that does not compress
            values = np.ma.repeat(values, 8)[: len(values)]
        bitmap = "complex" not in name or bool(t.rng.integers(2))
        message = write(edition, grid, values, packing, bitmap)
        t.check(f"ecCodes writes {packing}", key_of(message, "packingType") == packing["packingType"])
        if not bitmap and np.ma.is_masked(values):
            t.check(f"ecCodes marks missing values in {packing}", key_of(message, "missingValueManagementUsed") == 1)
        _compare(t, f"GRIB {edition} {packing}, bitmap {bitmap}", message, grid, 0)
    for edition, kind in [(edition, kind) for edition in (1, 2) for kind in GRIDS] * 4 * rounds:
        grid = _grid(t, edition, kind)
        message = write(edition, grid, t.rng.normal(0, 1, grid["Ni"] * grid["Nj"]), {"bitsPerValue": 16})
        _compare(t, f"GRIB {edition} {grid}", message, grid, 3)
    for edition, name in [(1, "simple"), *((2, name) for name in PACKINGS if name != "png")]:
        message = write(edition, regular(7, 5), np.full(35, 273.25), {"packingType": f"grid_{name}"})
        _compare(t, f"a constant in GRIB {edition}, {name}", message, regular(7, 5), 0)
    # This one is read in slabs, and has more bytes than three octets can count.
    large = regular(3001, 1501, step=0.05)
    _compare(t, "a long message", write(1, large, t.rng.random(3001 * 1501), {"bitsPerValue": 19}), large, 0)

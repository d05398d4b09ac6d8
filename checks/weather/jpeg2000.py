"""JPEG 2000 pictures have the samples and the place that GDAL reads with OpenJPEG."""

from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array, osr

from peers.harness import Bench, Cells, RefusedError

# The last two list their northing first.
PLACES = [(32632, 600_000, 5_300_040, 10), (4326, 7.5, 48.25, 0.001), (3035, 4_000_000, 3_000_000, 20)]
DEPTHS = [("u1", 8), ("u1", 3), ("u2", 15), ("u2", 16), ("i2", 16), ("u4", 20), ("i4", 24)]


def _samples(t: Bench, dtype: str, bits: int, shape: tuple[int, ...]) -> Cells:
    smooth = np.sin(np.arange(shape[1])[:, None] / 17 + np.arange(shape[2]) / 29) + t.rng.normal(0, 0.1, shape)
    half = 2 ** (bits - 1)
    return (np.clip(smooth * half, -half, half - 1) + half * (dtype[0] == "u")).astype(dtype)


def _write(t: Bench, path: Path, whole: Path, lossless: bool) -> str:
    """Writes a picture, and the same without splitting its tiles into parts."""
    dtype, bits = DEPTHS[t.rng.integers(len(DEPTHS) if lossless else 5)]
    bands = int(t.rng.choice([1, 1, 2, 3]))
    block = int(t.rng.choice([64, 100, 100, 128, 1024]))
    # A last tile of a few samples may have none at its coarse levels.
    shape = [t.rng.choice([t.rng.integers(33, 300), min(block, 200) + t.rng.integers(1, 13)]) for _ in "yx"]
    if not lossless:  # OpenJPEG's lossy wavelet aborts the process on such a tile.
        shape = [extent + 16 * (extent % block < 16) for extent in shape]
    source = gdal_array.OpenArray(_samples(t, dtype, bits, (bands, *shape)))
    code, x, y, step = PLACES[t.rng.integers(len(PLACES))]
    turn = step / 4 * (code != 3035 and t.rng.integers(4) == 0)
    source.SetGeoTransform([x, step, turn, y, turn, -step])
    source.SetSpatialRef(osr.SpatialReference(osr.GetUserInputAsWKT(f"EPSG:{code}")))
    options = {
        "CODEC": "JP2",
        "REVERSIBLE": lossless,
        "QUALITY": t.rng.choice(["100", "10,40,100"]) if lossless else "30",
        "NBITS": bits,
        "BLOCKXSIZE": block,
        "BLOCKYSIZE": block,
        "RESOLUTIONS": t.rng.integers(1, 6),
        "PROGRESSION": t.rng.choice(["LRCP", "RLCP", "RPCL", "PCRL", "CPRL"]),
        "PRECINCTS": t.rng.choice(["{256,256},{256,256},{256,256}", "{64,64},{32,32}"]),
        "TILEPARTS": t.rng.choice(["DISABLED", "RESOLUTIONS", "LAYERS"]) if lossless else "DISABLED",
        "CODEBLOCK_STYLE": t.rng.choice([0, 0, 0, t.rng.integers(64)]),
        **{key: t.rng.choice(["YES", "NO"]) for key in ("SOP", "EPH", "PLT", "TLM", "YCC")},
        t.rng.choice(["GeoJP2", "GMLJP2"]): "NO",
    }
    with gdal.config_option("GDAL_PAM_ENABLED", "NO"), gdal.quiet_errors():
        try:
            for file, own in (path, options), (whole, options | {"TILEPARTS": "DISABLED"}):
                gdal.GetDriverByName("JP2OpenJPEG").CreateCopy(str(file), source, options=own).Close()
        except RuntimeError:  # OpenJPEG cannot split every arrangement of precincts into parts.
            return _write(t, path, whole, lossless)
    return f"{shape[1]} x {shape[0]} x {bands} {dtype} in EPSG:{code}, {options}"


def _is_sound(path: Path, samples: Cells) -> bool:
    """In parts of tiles, OpenJPEG writes packets for levels that are empty, and more parts than can be numbered."""
    try:
        with gdal.config_option("GDAL_NUM_THREADS", "1"), gdal.quiet_errors(), gdal.Open(path) as picture:
            return bool(np.array_equal(picture.ReadAsArray(), samples))
    except RuntimeError:
        return False


def _compare(t: Bench, label: str, source: str, whole: Path, lossless: bool) -> None:
    with gdal.Open(t.export(f"select c from {source} as c", "picture.tif")) as got, gdal.Open(whole) as wanted:
        # The floating-point wavelets of the two libraries agree to about five digits.
        samples = wanted.ReadAsArray().astype(float)
        t.same(label, got.ReadAsArray(), samples, atol=0 if lossless else 1 + 1e-4 * abs(samples).max())
        t.same(f"{label}: the place", got.GetGeoTransform(), wanted.GetGeoTransform(), 1e-9)
        codes = [each.GetSpatialRef().GetAuthorityCode(None) for each in (got, wanted)]
        t.check(f"{label}: the CRS", codes[0] == codes[1], str(codes))


def run(t: Bench, rounds: int) -> None:
    for n in range(40 * rounds):
        path, whole, lossless = t.path(f"picture{n}.jp2"), t.path(f"whole{n}.jp2"), n % 4 > 0
        label = _write(t, path, whole, lossless)
        try:
            _compare(t, label, t.load(path) if n % 8 == 1 else f'"{path}"', whole, lossless)
        except RefusedError as error:
            with gdal.Open(whole) as wanted:
                t.check(label, "damaged" in str(error) and not _is_sound(path, wanted.ReadAsArray()), str(error))

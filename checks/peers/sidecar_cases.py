"""Pictures whose place, nodata, scale and mask are stated at random inside and beside them, as GDAL reads them."""

import warnings
import zipfile
from pathlib import Path

import numpy as np
import rasterio
import rasterio.shutil
from PIL import Image
from rasterio.crs import CRS
from rasterio.transform import Affine

from peers.harness import Bench, Cells

SHAPE = (21, 35)
DRIVERS = {"png": "PNG", "jpg": "JPEG"}


def maybe(t: Bench) -> bool:
    return bool(t.rng.random() < 0.5)


def transform(t: Bench) -> Affine:
    x, y, step = t.rng.integers(10, 500, 3).tolist()
    return Affine(step, 0, 1000 * x, 0, -step, 1000 * y)


def write_picture(t: Bench, path: Path, bands: int) -> None:
    cells = t.rng.integers(0, 4, (bands, *SHAPE), dtype="u1")
    profile = {"count": bands, "height": SHAPE[0], "width": SHAPE[1], "dtype": "uint8"}
    inside = path.suffix == ".tif"
    options = {"alpha": "YES"} if bands % 2 == 0 else {}
    original = path if inside else path.with_name("original")
    with (
        rasterio.Env(GDAL_TIFF_INTERNAL_MASK=maybe(t)),
        rasterio.open(original, "w", driver="GTiff", **profile, **options) as file,
    ):
        file.write(cells)
        if inside and maybe(t):
            file.transform, file.crs = transform(t), CRS.from_epsg(32633)
        if inside and maybe(t):
            file.scales, file.offsets = [0.5] * bands, [7] * bands
        if inside and maybe(t) and maybe(t):
            file.nodata = 1
        if maybe(t):
            file.write_mask(t.rng.random(SHAPE) < 0.8)
    if not inside:
        rasterio.shutil.copy(original, path, driver=DRIVERS[path.suffix[1:]])
        rasterio.shutil.delete(original)


def write_sidecars(t: Bench, path: Path, bands: int) -> None:
    endings = [path.suffix[:2] + path.suffix[-1] + "w", path.suffix + "w", ".wld"]
    for ending in endings:
        if maybe(t):
            centre = transform(t) * Affine.translation(0.5, 0.5)
            numbers = (centre.a, centre.d, centre.b, centre.e, centre.c, centre.f)
            path.with_suffix(ending.upper() if maybe(t) else ending).write_text("\n".join(map(str, numbers)))
    if maybe(t):
        return
    whole = [
        f"<SRS>{CRS.from_epsg(32632).to_wkt()}</SRS>",
        f"<GeoTransform>{', '.join(map(str, transform(t).to_gdal()))}</GeoTransform>",
    ]
    each = ["<NoDataValue>2.0E+00</NoDataValue>", "<Scale>4</Scale>", "<Offset>-3</Offset>"]
    band = "".join(part for part in each if maybe(t))
    parts = [part for part in whole if maybe(t)]
    parts += [f'<PAMRasterBand band="{n + 1}">{band}</PAMRasterBand>' for n in range(bands)]
    Path(f"{path}.aux.xml").write_text(f"<PAMDataset>{''.join(parts)}</PAMDataset>")


def as_gdal_reads(file: rasterio.DatasetReader) -> Cells:
    """Its statistics leave out nodata as well as what a mask hides."""
    stored = file.read(1, masked=True)
    stored = stored if file.nodata is None else np.ma.masked_equal(stored, file.nodata)
    return stored.astype("f8") * file.scales[0] + file.offsets[0]


def pictures(t: Bench) -> None:
    for n in range(36):
        folder = t.path(f"picture{n}")
        folder.mkdir()
        path = folder / f"a.{('tif', 'tif', 'png', 'jpg')[n % 4]}"
        bands = int(t.rng.choice([1] if path.suffix == ".jpg" else [1, 2, 3, 4]))
        write_picture(t, path, bands)
        write_sidecars(t, path, bands)
        label = f"{bands} bands in {sorted(file.name for file in folder.iterdir())}"
        archive = folder.with_suffix(".zip")
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
            for member in folder.iterdir():
                packed.write(member, f"inner/{member.name}")
        with t.case(label), rasterio.open(path) as file:
            name = t.load((path, folder, archive)[n % 3])
            query = f"select c{'.0' if bands > 1 else ''} from {name} as c"
            t.same(label, t.cells(query), as_gdal_reads(file))
            with rasterio.open(t.export(query, "out.tif")) as ours:
                t.check(f"the grid of {label}", ours.transform.almost_equals(file.transform), str(ours.transform))
                t.check(f"the CRS of {label}", file.transform.is_identity or ours.crs == file.crs, str(ours.crs))


def inexact_nodata(t: Bench) -> None:
    path = t.path("floats.tif")
    lowest = float(np.finfo("f4").min)
    cells = np.float32([[lowest, -3.402823e38, -3.4e38, -1e30, -lowest, -9999, -9999.002, -9999.01, 0, 1e-30]])
    for nodata in ("-3.4e38", "-3.40282e+38", "-3.40282346638529e+38", "3.402823e38", "-9999", "0"):
        Image.fromarray(cells).save(path, tiffinfo={42113: nodata})
        with rasterio.open(path) as file:
            t.same(f"nodata {nodata}", t.cells(f"select c from {t.load(path)} as c"), file.read(1, masked=True))


def sparse(t: Bench) -> None:
    path = t.path("sparse.tif")
    rasterio.open(path, "w", driver="GTiff", width=3, height=2, count=1, dtype="int16", sparse_ok=True).close()
    band = '<PAMRasterBand band="1"><NoDataValue>-9</NoDataValue></PAMRasterBand>'
    Path(f"{path}.aux.xml").write_text(f"<PAMDataset>{band}</PAMDataset>")
    with rasterio.open(path) as file:
        t.same("blocks that were never written", t.cells(f"select c from {t.load(path)} as c"), as_gdal_reads(file))


def cases(t: Bench) -> None:
    with warnings.catch_warnings(action="ignore"):
        pictures(t)
        inexact_nodata(t)
        sparse(t)

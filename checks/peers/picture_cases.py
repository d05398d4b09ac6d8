"""PNGs and JPEGs that Pillow writes at random, and ours as Pillow reads them."""

from pathlib import Path

import numpy as np
from PIL import Image

from peers.harness import Bench, Cells


def photograph(t: Bench, bands: int) -> Cells:
    y, x = np.indices(t.rng.integers(130, 200, 2).tolist())
    waves = [127 + 100 * np.sin(x / t.rng.uniform(15, 30) + y / t.rng.uniform(15, 30)) for _ in range(bands)]
    return np.dstack(waves).squeeze().astype("u1")


def read(t: Bench, path: Path, bands: int) -> tuple[str, Cells]:
    """The query for an imported picture, and its cells with the bands last."""
    name = t.load(path)
    fields = [""] if bands == 1 else [f".{field}" for field in range(bands)]
    cells = np.ma.dstack([t.cells(f"select c{field} from {name} as c") for field in fields])
    return f"select c from {name} as c", cells.squeeze()


def png(t: Bench) -> None:
    path = t.path("in.png")
    for bands, cells in [(n, photograph(t, n)) for n in (1, 2, 3, 4)] + [(1, photograph(t, 1).astype("u2") * 251)]:
        Image.fromarray(cells).save(path)
        query, got = read(t, path, bands)
        t.same(f"PNG of {bands} x {cells.dtype} in", got, cells)
        t.same(f"PNG of {bands} x {cells.dtype} out", np.asarray(Image.open(t.export(query, "out.png"))), cells)


def transparency(t: Bench) -> None:
    path = t.path("in.png")
    cells = t.rng.integers(0, 2, (20, 30, 3), dtype="u1")
    Image.fromarray(cells).save(path, transparency=(0, 1, 0))
    hidden = (cells == (0, 1, 0)).all(axis=2)
    query, got = read(t, path, 3)
    t.same("a colour key hides whole pixels", got, np.ma.array(cells, mask=np.dstack([hidden] * 3)))
    t.same("they stay hidden", np.asarray(Image.open(t.export(query, "out.png")).convert("RGBA"))[..., 3] == 0, hidden)

    indices = t.rng.integers(0, 4, (20, 30), dtype="u1")
    picture = Image.fromarray(indices)
    picture.putpalette(t.rng.bytes(12))
    picture.save(path, transparency=2)
    query, got = read(t, path, 1)
    t.same("a palette gives indices", got, np.ma.masked_equal(indices, 2))
    ramp = {"colorMap": {"type": "ramp", "colorTable": {"0": [0, 0, 0], "3": [255, 0, 0]}}}
    for cube, options in (("c", None), ("c * 2f", None), ("c > 0", None), ("c", ramp)):
        written = Image.open(t.export(query.replace("select c", f"select {cube}"), "out.png", options))
        t.same(f"missing cells of {cube}, {options}", np.asarray(written.convert("RGBA"))[..., 3] == 0, indices == 2)


def jpeg(t: Bench) -> None:
    path = t.path("in.jpg")
    for bands, options in (
        (1, {"progressive": True}),
        (3, {"subsampling": 0, "optimize": True}),
        (3, {"subsampling": 1, "restart_marker_rows": 1}),
        (3, {"subsampling": 2, "progressive": True, "icc_profile": b"not a profile"}),
        (3, {"keep_rgb": True}),
    ):
        Image.fromarray(photograph(t, bands)).save(path, **options)
        query, got = read(t, path, bands)
        t.same(f"JPEG with {options} in", got, np.asarray(Image.open(path)), atol=3)
        written = t.export(query, "out.jpg", {"formatParameters": {"QUALITY": 98}})
        t.same(f"JPEG with {options} out", np.asarray(Image.open(written)), got, atol=12)
    Image.new("CMYK", (8, 8)).save(path)
    t.refused("CMYK", lambda: t.load(path), "CMYK")


def cases(t: Bench) -> None:
    for group in (png, transparency, jpeg):
        with t.case(group.__name__):
            group(t)

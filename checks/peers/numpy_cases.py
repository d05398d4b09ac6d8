"""Random .npy files in and out, and tables as NumPy and pandas write them."""

import numpy as np
import pandas as pd

from peers.harness import Bench


def npy(t: Bench) -> None:
    for n, kind in enumerate(["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "c8", "c16"]):
        dtype = np.dtype(kind).newbyteorder("<" if t.rng.random() < 0.5 else ">")
        shape = t.rng.integers(1, 9, t.rng.integers(1, 5))
        noise = t.rng.integers(0, 256, (*shape, dtype.itemsize), dtype="u1")
        cells = noise[..., 0] > 127 if kind == "?" else noise.view(dtype)[..., 0]
        cells[np.isnan(cells)] = 1
        with t.path(f"{n}.npy").open("wb") as file:
            np.lib.format.write_array(file, np.asfortranarray(cells) if t.rng.random() < 0.5 else cells, (n % 3 + 1, 0))
        name = t.load(t.path(f"{n}.npy"))
        t.same(f".npy of {dtype} in", t.cells(f"select c from {name} as c"), np.ma.array(cells))
        t.path("out.npy").write_bytes(t.query(f'select encode(c, "npy") from {name} as c'))
        t.same(f".npy of {dtype} out", np.ma.array(np.load(t.path("out.npy"))), np.ma.array(cells))


def structured_npy(t: Bench) -> None:
    cells = np.zeros((4, 3), np.dtype([("id", "u1"), ("heat", ">f8"), ("count", "<i2")], align=True), order="F")
    for field in ("id", "heat", "count"):
        cells[field] = t.rng.integers(0, 200, cells.shape)
    np.save(t.path("fields.npy"), cells)
    got = np.load(t.export(f"select c from {t.load(t.path('fields.npy'))} as c", "fields-out.npy"))
    t.check("a structured .npy comes back", got.dtype.names == cells.dtype.names and got.tolist() == cells.tolist())


def widened_npy(t: Bench) -> None:
    got = np.load(t.export("select marray p in [0:2] values complex((short)p[0], 1s)", "complex.npy"))
    t.same("complex integers out", got, np.arange(3) + 1j)
    got = np.load(t.export("select marray p in [0:2] values case when p[0] = 1 then null else 255c end", "holes.npy"))
    t.same("a missing integer out", got, [255, 65535, 255])


def tables(t: Bench) -> None:
    missing = t.rng.random((400, 4)) < 0.1
    missing[:, 0] = False
    cells = np.ma.array(t.rng.normal(size=(400, 4)) * 1000, mask=missing)
    named = pd.DataFrame(cells, pd.date_range("2004-01-01", periods=400), list("abcd"))
    np.savetxt(t.path("numpy.txt"), cells.filled(np.nan), header="a b c d")
    pd.DataFrame(cells).to_csv(t.path("numbered.csv"))
    named.to_csv(t.path("german.csv"), sep=";", decimal=",", date_format="%d.%m.%Y", encoding="utf-8-sig")
    named.to_csv(t.path("unicode.tsv"), sep="\t", index=False, lineterminator="\r\n", encoding="utf-16")
    for file in ("numpy.txt", "numbered.csv", "german.csv", "unicode.tsv"):
        t.same(f"the table {file}", t.cells(f"select c from {t.load(t.path(file))} as c"), cells)


def cases(t: Bench) -> None:
    npy(t)
    structured_npy(t)
    widened_npy(t)
    tables(t)

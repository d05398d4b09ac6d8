"""What the HDF5 library writes, in each of its layouts, chunk indexes and filters, is decoded as it reads it."""

from functools import partial
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from peers.harness import Bench, Cells

TYPES = [
    "i1",
    "u1",
    "<i2",
    ">i2",
    "<u2",
    "<i4",
    ">u4",
    "<i8",
    ">u8",
    "<f2",
    "<f4",
    ">f4",
    "<f8",
    ">f8",
    "<c8",
    "<c16",
    "?",
]
FILTERS: list[dict[str, Any]] = [
    {},
    {"compression": "gzip"},
    {"compression": "gzip", "shuffle": True, "fletcher32": True},
    {"compression": "lzf", "shuffle": True},
    {"fletcher32": True},
]


def cases(t: Bench) -> None:
    for version in ("earliest", "latest"):
        for fill in (random_datasets, long_indexes, packing_filters, structures):
            path = t.path(f"{fill.__name__}-{version}.h5")
            with h5py.File(path, "w", libver=version, userblock_size=512 if fill is structures else None) as file:
                fill(t, file)
            compare(t, path)
    refusals(t)


def decoded(t: Bench, path: Path, name: str, field: str = "") -> Cells:
    return t.cells(f'select decode($1, "hdf5", "{{\\"variables\\": [\\"{name}\\"]}}"){field}', path)


def compare(t: Bench, path: Path) -> None:
    """Every dataset whose name does not start with an underscore."""
    with h5py.File(path) as file:
        names: list[str] = []
        file.visit(names.append)
        for name in names:
            if isinstance(dataset := file[name], h5py.Dataset) and "/_" not in f"/{name}":
                label = f"{path.name} {name} {dataset.dtype} {dataset.maxshape} {dataset.chunks} {dataset.compression}"
                with t.case(label):
                    for field in dataset.dtype.names or [""]:
                        got = decoded(t, path, name, field and f".{field}")
                        t.same(label, got, dataset[field] if field else dataset[...])


def random_datasets(t: Bench, file: h5py.File) -> None:
    """Any axes may be resizable, which decides the chunk index, and only a box is written."""
    for n, dtype in enumerate(TYPES * 2):
        shape = tuple(map(int, t.rng.integers(1, 14, t.rng.integers(1, 5))))
        options: dict[str, Any] = {"fillvalue": t.noise(dtype, ())[()]} if n % 3 and "c" not in dtype else {}
        if n % 5:
            options["chunks"] = tuple(int(t.rng.integers(1, extent + 1)) for extent in shape)
            options["maxshape"] = tuple([extent, extent + 7, None][t.rng.integers(3)] for extent in shape)
            options |= FILTERS[t.rng.integers(len(FILTERS))]
        dataset = file.create_dataset(f"d{n}", shape, dtype, **options)
        box = tuple(slice(int(t.rng.integers(extent)) if n % 2 else 0, None) for extent in shape)
        dataset[box] = t.noise(dtype, dataset[box].shape)


def long_indexes(t: Bench, file: h5py.File) -> None:
    """Enough chunks for deep trees and paged arrays, with long gaps."""
    for n, greatest in enumerate([(60, 50), (None, 50), (60, None), (None, None)]):
        dataset = file.create_dataset(
            f"d{n}", (60, 50), "i2", chunks=(1, 1), maxshape=greatest, fillvalue=-5, **FILTERS[n % 2]
        )
        for rows in (slice(0, 9), slice(42, 60)):
            dataset[rows] = t.noise("i2", dataset[rows].shape)
    paged = file.create_dataset("paged", (140_000,), "u1", chunks=(1,), maxshape=(None,))
    paged[133_000::997] = 7


def packing_filters(t: Bench, file: h5py.File) -> None:
    for n, dtype in enumerate(["u1", "<i2", ">i2", "<i4", ">i8", "<f4", ">f4", "<f8"]):
        smooth = np.cumsum(t.rng.normal(0, 2, (40, 70)), axis=1).clip(-3, 90) + 3
        smooth[5:20] = 0
        smooth[30] = t.rng.integers(0, 2, 70)
        for name, values in (("smooth", smooth.astype(dtype)), ("noise", t.noise(dtype, (40, 70)))):
            szip = (["nn", "ec"][n % 2], [8, 16, 32][n % 3])
            file.create_dataset(
                f"szip_{name}{n}", data=values, chunks=(25, 45), compression="szip", compression_opts=szip
            )
        places, fill = 2 if "f" in dtype else 0, 3 if n % 2 else None
        file.create_dataset(
            f"scaled{n}", data=smooth.astype(dtype), chunks=(25, 45), scaleoffset=places, fillvalue=fill
        )


def structures(t: Bench, file: h5py.File) -> None:
    crowded = file.create_group("a/b", track_order=True)
    for n in range(300):
        crowded[f"_member{n}"] = [n]
        crowded.attrs[f"attribute{n}"] = "x" * n
    crowded.attrs["long"] = np.arange(9000.0)
    crowded["deep"] = t.noise("f4", (3, 4))
    crowded["loop"] = file["a"]
    file["soft"] = h5py.SoftLink("/nowhere")
    file["_texts"] = ["one", "twö"]
    file.create_dataset("_nothing", dtype="f4")
    file.create_dataset("_ragged", (2,), h5py.vlen_dtype("i4"))
    file.create_dataset("_opaque", (2,), "V3")
    file["named_type"] = np.dtype(">i2")
    typed = file.create_dataset("typed", data=t.noise("i2", (5,)), dtype=file["named_type"])
    typed.attrs.update(
        reference=typed.ref, region=typed.regionref[1:], nothing=h5py.Empty("f4"), flag=True, none=[], text=""
    )
    typed.attrs.create("typed", 4, dtype=file["named_type"])
    file.create_dataset("unwritten", (4, 5), "f4", fillvalue=2.5)
    file.create_dataset("one_chunk", data=t.noise("f4", (4, 5)), chunks=(4, 5), compression="gzip")
    file.create_dataset("choice", data=[0, 2, 1], dtype=h5py.enum_dtype({"a": 0, "b": 1, "c": 2}, "u1"))
    records = np.zeros((3, 4), np.dtype([("a", "u1"), ("b", ">f8"), ("c", "<i2")], align=True))
    for field in "abc":
        records[field] = t.noise(records[field].dtype, (3, 4))
    file["records"] = records
    file.create_dataset("shrunk", data=t.noise("i4", (9, 9)), chunks=(2, 2), maxshape=(None, 9)).resize((5, 3))
    compact, early = h5py.h5p.create(h5py.h5p.DATASET_CREATE), h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    compact.set_layout(h5py.h5d.COMPACT)
    file.create_dataset("compact", data=t.noise("i4", (4, 5)), dcpl=compact)
    early.set_alloc_time(h5py.h5d.ALLOC_TIME_EARLY)
    file.create_dataset("implicit", data=t.noise("i4", (7, 5)), chunks=(2, 2), dcpl=early)


def refusals(t: Bench) -> None:
    path = t.path("refused.h5")
    with h5py.File(path, "w", libver="latest") as file:
        file["text"] = ["a", "b"]
        file.create_dataset("ragged", (2,), h5py.vlen_dtype("i4"))
        file.create_dataset("outside", (2,), "i4", external=[(str(t.path("cells")), 0, 8)])
        summed = file.create_dataset("summed", data=np.arange(50), fletcher32=True)
        place = summed.id.get_chunk_info(0).byte_offset
        layout = h5py.VirtualLayout((50,), "i8")
        layout[:] = h5py.VirtualSource(summed)
        file.create_virtual_dataset("virtual", layout)
    content = bytearray(path.read_bytes())
    content[place + 9] ^= 4
    path.write_bytes(content)
    phrases = {
        "text": "is text",
        "ragged": "not whole numbers",
        "outside": "other files",
        "summed": "checksum",
        "virtual": "virtual",
    }
    for name, phrase in phrases.items():
        t.refused(name, partial(decoded, t, path, name), phrase)

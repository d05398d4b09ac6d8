"""Writes samples.zip beside itself: one small array for each way in which Zarr for Python stores cells.

Each is a store of its own in a folder. Its cell number n holds n * n // 7 % 100, but the last chunk is absent.
"""

import tempfile
import zipfile
from pathlib import Path
from typing import Any

import numcodecs
import numpy as np
import zarr
from zarr import codecs

WAYS: dict[str, dict[str, Any]] = {
    "v2-plain": {"compressors": None, "dtype": ">i2", "order": "F"},
    "v2-zlib-delta": {"compressors": numcodecs.Zlib(), "filters": [numcodecs.Delta("<i4", astype="<i2")]},
    "v2-gzip-shuffle": {"compressors": numcodecs.GZip(), "filters": [numcodecs.Shuffle(4)]},
    "v2-xz-rescaled": {
        "compressors": numcodecs.LZMA(preset=0),
        "filters": [numcodecs.FixedScaleOffset(-3, 4, "<f8", astype=">u2")],
        "dtype": "<f8",
    },
    "v2-lz4-nested": {"compressors": numcodecs.LZ4(), "chunk_key_encoding": {"name": "v2", "separator": "/"}},
    **{
        f"v2-blosc-{name}-{shuffle}": {"compressors": numcodecs.Blosc(name, shuffle=shuffle, blocksize=512)}
        for name, shuffle in [("blosclz", 0), ("blosclz", 1), ("lz4", 2), ("lz4hc", 1), ("zlib", 1), ("zstd", 2)]
    },
    "v3-half": {"dtype": "f2"},
    "v3-transposed": {
        "filters": [codecs.TransposeCodec(order=(1, 2, 0))],
        "serializer": codecs.BytesCodec(endian="big"),
        "compressors": [codecs.GzipCodec(), codecs.Crc32cCodec()],
    },
    "v3-sharded": {"shards": (4, 16, 24), "dtype": "f8"},
    "v3-sharded-start": {"shards": {"shape": (2, 16, 12), "index_location": "start"}, "compressors": None},
}

with tempfile.TemporaryDirectory() as folder:
    for name, way in WAYS.items():
        settings = {"dtype": "<i4", "zarr_format": int(name[1]), "fill_value": 9, **way}
        array = zarr.create_array(f"{folder}/{name}", shape=(3, 9, 13), chunks=(2, 8, 12), **settings)
        cells = (np.arange(array.size) ** 2 // 7 % 100).reshape(array.shape)
        cells[2:, 8:, 12:] = 9
        array[:] = cells
    with zipfile.ZipFile(Path(__file__).with_name("samples.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(Path(folder).rglob("*")):
            if path.is_file():
                archive.writestr(
                    zipfile.ZipInfo(str(path.relative_to(folder))), path.read_bytes(), zipfile.ZIP_DEFLATED
                )

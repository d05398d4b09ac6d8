"""A chunk may take a quarter of the heap, so one of nearly that size must import."""

import os
import subprocess

import h5py
import numpy as np

from peers.harness import Bench
from serving import RASQL

HEAP_MB = 128


def cases(t: Bench) -> None:
    path = t.path("large.h5")
    chunk = (2500, 3000)
    with h5py.File(path, "w") as file:
        cells = np.broadcast_to(np.arange(4 * chunk[1], dtype="f4"), (chunk[0], 4 * chunk[1]))
        file.create_dataset("v", data=cells, chunks=chunk, shuffle=True, compression="gzip", compression_opts=1)
    run = subprocess.run(
        [RASQL, "import", "--db", str(t.path("db")), "large", str(path)],
        env=os.environ | {"JAVA_OPTS": f"-Xmx{HEAP_MB}m"},
        capture_output=True,
        text=True,
        check=False,
    )
    t.check("chunks of 30 MB", "1 file added" in run.stdout, run.stderr)

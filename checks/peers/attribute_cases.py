"""netCDF files with attributes of any number and length, and with cells that were never written."""

import netCDF4

from peers.harness import Bench


def crowded(t: Bench) -> None:
    """These fill heaps of several levels, with gaps and with objects that are too long for any block."""
    path = t.path("crowded.nc")
    for count, longest in ((9, 4000), (30, 4000), (40, 70_000), (700, 4000), (3000, 20)):
        with netCDF4.Dataset(path, "w") as file:
            file.createDimension("x", 2)
            for n in range(count // 10):
                file.createVariable(f"other{n}_{'x' * t.rng.integers(200)}", "i1", "x")
            variable = file.createVariable("v", "i2", "x")
            variable[:] = [2, 4]
            notes = {f"note{n}": "x" * int(t.rng.integers(1, longest)) for n in range(count)}
            variable.setncatts(notes | {"scale_factor": 0.5})
        with t.case(f"{count} attributes"):
            query = f"select c from {t.load(path, ['v'])} as c"
            t.same(f"the cells beside {count} attributes", t.cells(query), [1, 2])
            with netCDF4.Dataset(t.export(query, "out.nc")) as ours:
                t.check(f"{count} attributes are kept", ours["v"].__dict__.items() >= notes.items())


def unwritten(t: Bench) -> None:
    path = t.path("unwritten.nc")
    for container in ("NETCDF4", "NETCDF3_64BIT_DATA"):
        for dtype in ("i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"):
            with netCDF4.Dataset(path, "w", format=container) as file:
                file.createDimension("x", 5)
                file.createVariable("v", dtype, "x")[1:4] = t.noise(dtype, (3,))
            with netCDF4.Dataset(path) as file:
                t.same(f"unwritten {dtype} in {container}", t.cells(f"select c from {t.load(path)} as c"), file["v"][:])


def cases(t: Bench) -> None:
    crowded(t)
    unwritten(t)

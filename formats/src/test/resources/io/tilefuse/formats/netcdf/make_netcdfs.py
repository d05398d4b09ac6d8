"""Writes the files beside it, with netCDF-C and HDF5. Most hold the numbers from 0 in 3 by 4 by 5 cells."""

from pathlib import Path

import h5py
import hdf5plugin
import netCDF4
import numpy as np

FOLDER = Path(__file__).parent
RAMP = np.arange(60).reshape(3, 4, 5)

for name, kind in (
    ("cdf1.nc", "NETCDF3_CLASSIC"),
    ("cdf5.nc", "NETCDF3_64BIT_DATA"),
    ("netcdf4.nc", "NETCDF4"),
):
    with netCDF4.Dataset(FOLDER / name, "w", format=kind) as file:
        for axis, size in (("time", None), ("lat", 4), ("lon", 5)):
            file.createDimension(axis, size)
        file.createVariable("time", "i4", ("time",))[:] = [58, 59, 60, 61]
        file["time"].setncatts({"units": "days since 2001-01-01", "calendar": "360_day"})
        file.createVariable("lat", "f4", ("lat",))[:] = [50.3, 50.2, 50.1, 50.0]
        ramp = file.createVariable(
            "ramp",
            "i2",
            ("time", "lat", "lon"),
            fill_value=7,
            zlib=True,
            chunksizes=(1, 3, 3),
        )
        ramp[:3] = RAMP
        ramp.setncatts({"scale_factor": 0.5, "add_offset": 100.0, "units": "K"})

for version in ("earliest", "latest"):
    with h5py.File(FOLDER / f"{version}.h5", "w", libver=version) as file:
        cells = RAMP.astype(">i4")
        file["group/plain"] = cells
        file["group/plain"].attrs.update({f"note{n}": "text" for n in range(9)})
        file.create_dataset("szip", data=cells, chunks=(2, 4, 5), compression="szip")
        file.create_dataset(
            "lzf",
            data=cells,
            chunks=(2, 4, 5),
            compression="lzf",
            maxshape=(3, None, 5),
        )
        file.create_dataset(
            "scaled",
            data=cells,
            chunks=(2, 4, 5),
            scaleoffset=0,
            maxshape=(None, None, 5),
        )
        file.create_dataset("summed", data=cells, chunks=(3, 4, 5), fletcher32=True, shuffle=True)

with h5py.File(FOLDER / "plugins.h5", "w", libver="latest") as file:
    for name, plugin in {
        "lz4": hdf5plugin.LZ4(),
        "lz4_blocks": hdf5plugin.LZ4(nbytes=64),
        "bits": hdf5plugin.Bitshuffle(cname="none"),
        "bits_lz4": hdf5plugin.Bitshuffle(nelems=16, cname="lz4"),
        "bits_zstd": hdf5plugin.Bitshuffle(nelems=16, cname="zstd"),
    }.items():
        # A chunk of 45 cells ends in a short block, and in cells that fill no byte of a bit plane.
        file.create_dataset(name, data=RAMP.astype("<i4"), chunks=(3, 3, 5), **plugin)

with netCDF4.Dataset(FOLDER / "ocean.nc", "w", format="NETCDF3_CLASSIC") as file:
    for axis, size in zip("kji", RAMP.shape, strict=True):
        file.createDimension(axis, size)
    for name in ("lat", "lon"):
        file.createVariable(name, "i1", ("j", "i"))[:] = RAMP[0]
    file.createVariable("tos", "i1", ("k", "j", "i"))[:] = RAMP
    file["tos"].setncatts({"coordinates": "lat lon", "units": "°C", "latin1": "°C".encode("latin1")})

for name, kind in (("unfilled1.nc", "NETCDF3_CLASSIC"), ("unfilled4.nc", "NETCDF4")):
    with netCDF4.Dataset(FOLDER / name, "w", format=kind) as file:
        file.createDimension("x", 3)
        for dtype in ("i1", "i2", "f4"):
            file.createVariable(dtype, dtype, "x")[:2] = [1, 2]
        file.createVariable("marked", "i2", "x", fill_value=2)[:] = [1, 2, -32767]
        for variable, limits in (("wide", np.int16([0, 250])), ("wrapped", np.int8([0, -6]))):
            file.createVariable(variable, "i1", "x")[:] = [1, -56, -1]
            file[variable].setncattr("valid_range", limits)
        # In netCDF-4, the last attribute is too long for the first blocks of its heap.
        file.setncatts({f"note{n}": "text" for n in range(12)} | {"history": "h" * 3000})

with netCDF4.Dataset(FOLDER / "short.nc", "w") as file:
    file.set_fill_off()
    file.createDimension("step", None)
    file.createVariable("whole", "i2", "step")[:] = [1, 0, -32767]
    for dtype in ("i2", "f4"):
        file.createVariable(dtype, dtype, "step")[:2] = [1, 0]

# A row is a degree north of the one before, and a column a degree east. The nests move with time.
for name, kind in (("wrf1.nc", "NETCDF3_64BIT_OFFSET"), ("wrf4.nc", "NETCDF4"), ("nests.nc", "NETCDF3_CLASSIC")):
    with netCDF4.Dataset(FOLDER / name, "w", format=kind) as file:
        for axis, size in (("Time", None), ("DateStrLen", 19), ("south_north", 4), ("west_east", 5)):
            file.createDimension(axis, size)
        file.createDimension("west_east_stag", 6)
        stamps = [list(f"2020-02-{day}_18:30:00") for day in (27, 28, 29)]
        file.createVariable("Times", "S1", ("Time", "DateStrLen"))[:] = np.array(stamps, "S1")
        file.createVariable("XTIME", "f4", "Time")[:] = [0, 1, 2]
        file["XTIME"].units = "minutes since 2000-01-01 00:00:00"
        for variable, ending, across, west, moves in (
            ("T2", "", "west_east", 10, [0, 0, 0]),
            ("U", "_U", "west_east_stag", 9.5, [0, 0, 0]),
            ("MOVES", "_MOVES", "west_east", 10, [0, 0, 1]),
            ("RETURNS", "_RETURNS", "west_east", 10, [0, 1, 0]),
        ):
            if any(moves) != (name == "nests.nc"):
                continue
            axes = ("Time", "south_north", across)
            step, row, column = np.indices((3, 4, len(file.dimensions[across])))
            file.createVariable(f"XLAT{ending}", "f4", axes, zlib=True)[:] = 50 + row
            file.createVariable(f"XLONG{ending}", "f4", axes, zlib=True)[:] = west + column + np.take(moves, step)
            file[f"XLAT{ending}"].units, file[f"XLONG{ending}"].units = "degree_north", "degree_east"
            file.createVariable(variable, "i2", axes)[:] = 100 * step + 10 * row + column
            # Old releases list the unstaggered places for the winds too.
            file[variable].coordinates = f"XLONG{ending} XLAT{ending} XTIME".replace("_U", "")

with netCDF4.Dataset(FOLDER / "swath.nc", "w") as file:
    for axis, size in (("line", 4), ("pixel", 5), ("corner", 4)):
        file.createDimension(axis, size)
    file.createVariable("data/chlorophyll", "i2", ("line", "pixel"))[:] = RAMP[0]
    row, column = np.indices((4, 5))
    for name, degrees, around in (("latitude", row, [-1, -1, 1, 1]), ("longitude", column, [-1, 1, 1, -1])):
        places = file.createVariable(f"places/{name}", "i2", ("line", "pixel"), fill_value=-999, chunksizes=(3, 2))
        places.setncatts({"scale_factor": 0.5, "bounds": f"/{name}_corners"})
        places[:] = np.ma.masked_array(degrees + 20, row == 2)
        corners = file.createVariable(f"{name}_corners", "f4", ("line", "pixel", "corner"), chunksizes=(3, 2, 3))
        corners[:] = degrees[..., None] + 20 + 0.25 * np.array(around)

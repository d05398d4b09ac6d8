"""netCDF-C and xarray write files that we import, and read those that we export."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import cftime
import h5py
import netCDF4
import numpy as np
import xarray as xr
from rasterio.crs import CRS
from rasterio.warp import transform

from peers.harness import Bench

CLASSIC_TYPES = ["i1", "i2", "i4", "f4", "f8"]
ALL_TYPES = [*CLASSIC_TYPES, "u1", "u2", "u4", "i8", "u8"]
KINDS = {
    "NETCDF3_CLASSIC": CLASSIC_TYPES,
    "NETCDF3_64BIT_OFFSET": CLASSIC_TYPES,
    "NETCDF3_64BIT_DATA": ALL_TYPES,
    "NETCDF4_CLASSIC": CLASSIC_TYPES,
    "NETCDF4": ALL_TYPES,
}
CALENDARS = ["standard", "proleptic_gregorian", "julian", "noleap", "all_leap", "360_day"]
TIME_UNITS = ["days since 1850-1-1", "hours since 1500-02-01 06:00:00", "seconds since 2001-03-01T00:00:00+02:00"]
COMPRESSIONS = [None, "zlib", "zstd", "blosc_lz4", "blosc_zstd"]


def cases(t: Bench) -> None:
    for n, kind in enumerate([*KINDS, "NETCDF4"]):
        with t.case(kind):
            exchange(t, random_file(t, f"random{n}.nc", kind, CALENDARS[n]))
    for case in (packing, from_xarray, groups, characters, map_grid, mappings, computed):
        with t.case(case.__name__):
            case(t)


def labelled(t: Bench, collection: str) -> Any:  # noqa: ANN401
    return json.loads(t.query(f'select encode(c, "json", "{{\\"coordinates\\": true}}") from {collection} as c'))


def dates(file: netCDF4.Dataset) -> list[str]:
    time = file["time"]
    return [date.isoformat() for date in cftime.num2date(time[:], time.units, time.calendar)]


def random_file(t: Bench, name: str, kind: str, calendar: str) -> Path:
    """A variable of each type, with holes. Some have fewer records than the file."""
    with netCDF4.Dataset(t.path(name), "w", format=kind) as file:
        file.title = "Wärme"
        steps, rows, columns = map(int, t.rng.integers((3, 15, 15), (7, 30, 30)))
        for axis, size in (("time", None), ("lat", rows), ("lon", columns)):
            file.createDimension(axis, size)
        time = file.createVariable("time", "f8", ("time",))
        time.setncatts({"units": str(t.rng.choice(TIME_UNITS)), "calendar": calendar})
        time[:] = np.cumsum(t.rng.integers(1, 400_000, steps)) / (8 if "days" in time.units else 1)
        file.createVariable("lat", "f4", ("lat",))[:] = np.linspace(80, -80, rows)
        file.createVariable("lon", "f8", ("lon",))[:] = np.sort(t.rng.uniform(0, 360, columns)).round(6)
        for dtype in KINDS[kind]:
            options: dict[str, Any] = {}
            if "NETCDF4" in kind:
                options = {"compression": COMPRESSIONS[t.rng.integers(len(COMPRESSIONS))], "chunksizes": (2, 15, 15)}
            variable = file.createVariable(f"v_{dtype}", dtype, ("time", "lat", "lon"), fill_value=77, **options)
            variable.setncatts({"units": "K", "flags": np.array([1, 2], "i2")})
            shape = (steps - int(t.rng.integers(3)), rows, columns)
            # Blosc's filter fails on a chunk that it cannot shorten, so half the cells are holes.
            holes = np.arange(rows)[:, None] % 15 < t.rng.integers(8, 13, shape)
            variable[: shape[0]] = np.ma.masked_array(t.noise(dtype, shape), holes)
    return t.path(name)


def exchange(t: Bench, path: Path) -> None:
    """Imports all variables as one struct, and exports that."""
    with netCDF4.Dataset(path) as file:
        names = [name for name in file.variables if name.startswith("v_")]
        collection = t.load(path, names)
        exported = t.export(f"select c from {collection} as c", f"out-{path.name}")
        with netCDF4.Dataset(exported) as out:
            label = f"{path.name} {file.file_format}"
            for name in names:
                t.same(f"{label} {name} in", t.cells(f"select c.{name} from {collection} as c"), file[name][:])
                t.same(f"{label} {name} out", out[name][:], file[name][:])
                facts = [(v.dtype, v.dimensions, v.units, list(v.flags)) for v in (out[name], file[name])]
                t.check(f"{label} {name} type and attributes", facts[0] == facts[1], str(facts))
            for axis in ("lat", "lon"):
                t.same(f"{label} {axis}", out[axis][:], file[axis][:])
            t.check(f"{label} times out", dates(out) == dates(file), f"{dates(out)} {dates(file)}")
            t.check(
                f"{label} calendar and title", (out["time"].calendar, out.title) == (file["time"].calendar, file.title)
            )
        spelled = [
            text if "T" in text else f"{text}T00:00:00" for text in labelled(t, collection)["coords"]["time"]["data"]
        ]
        t.check(f"{label} times in", spelled == dates(file), f"{spelled} {dates(file)}")


def packing(t: Bench) -> None:
    path = t.path("packed.nc")
    codings: dict[str, tuple[str, dict[str, Any]]] = {
        "doubles": ("i2", {"scale_factor": 0.01, "add_offset": 273.15, "missing_value": np.int16(3)}),
        "singles": ("i2", {"scale_factor": np.float32(0.5), "add_offset": np.float32(-4)}),
        "ranged": ("i2", {"scale_factor": 2.0, "valid_range": np.array([-20, 50], "i2")}),
        "unsigned": ("i1", {"_Unsigned": "true", "add_offset": 1.0}),
        "marked": ("f4", {"missing_value": np.array([3, 4], "f4"), "valid_min": np.float32(-90)}),
    }
    stored = t.rng.integers(-100, 100, (20, 30))
    with netCDF4.Dataset(path, "w", format="NETCDF3_CLASSIC") as file:
        file.createDimension("y", 20)
        file.createDimension("x", 30)
        for name, (dtype, attributes) in codings.items():
            file.createVariable(name, dtype, ("y", "x"), fill_value=-1)[:] = stored
            file[name].setncatts(attributes)
    with netCDF4.Dataset(path) as file:
        for name in codings:
            t.same(f"unpacked {name}", t.cells(f"select c from {t.load(path, [name])} as c"), file[name][:], rtol=1e-12)
        raw = t.cells(f"select c from {t.load(path, ['doubles'], raw=True)} as c")
        t.same("left packed", raw, np.ma.masked_array(stored, np.isin(stored, [-1, 3])))
    t.refused("no choice of variable", partial(t.load, path), "doubles, singles")


def from_xarray(t: Bench) -> None:
    values = t.noise("f4", (2, 4, 3, 5))
    values[values > 80] = np.nan
    times = np.datetime64("2020-02-28T12:00:00.250") + np.arange(4) * np.timedelta64(20, "h")
    coordinates = {"model": ["MRI", "Köln 2"], "time": times, "level": np.array([1000, 850, 500], "i4")}
    array = xr.DataArray(values, coordinates, ("model", "time", "level", "member"), "tas", {"long_name": "x" * 70_000})
    for name, original in (("floats", array), ("bools", (array > 0).rename("warm"))):
        for kind in ("NETCDF4", "NETCDF3_64BIT"):
            original.to_netcdf(t.path(f"{name}-{kind}.nc"), format=kind)
            collection = t.load(t.path(f"{name}-{kind}.nc"))
            exported = t.export(f"select c from {collection} as c", f"out-{name}-{kind}.nc")
            with xr.open_dataarray(exported) as out:
                same = out.equals(original) and (out.name, out.dtype, out.attrs) == (
                    original.name,
                    original.dtype,
                    original.attrs,
                )
                t.check(f"xarray's {name} through {kind}", same, f"{out}\n{original}")
            t.same(f"our own {name}", t.cells(f"select c from {t.load(exported)} as c"), original.values)
            with h5py.File(exported) as out:
                t.check("HDF5 finds the scales", out[original.name].dims[2][0].name == "/level")


def groups(t: Bench) -> None:
    path, values = t.path("groups.nc"), t.noise("i4", (3, 4))
    with netCDF4.Dataset(path, "w") as file:
        file.createDimension("depth", 3)
        file.createVariable("depth", "f8", ("depth",))[:] = [5, 10, 20]
        inner = file.createGroup("model/run")
        inner.createDimension("cell", 4)
        inner.createVariable("salt", ">i4", ("depth", "cell"), endian="big", fletcher32=True)[:] = values
        inner.createVariable("cell", "i4", ("depth", "cell"))[:] = values // 2
    got = labelled(t, t.load(path, ["model/run/salt"]))
    t.same("cells in a group", got["data"], values)
    t.check(
        "a parent's coordinates",
        (got["dims"], got["coords"]["depth"]["data"]) == (["depth", "cell"], [5, 10, 20]),
        str(got),
    )
    t.same("a variable with a dimension's name", labelled(t, t.load(path, ["model/run/cell"]))["data"], values // 2)


def characters(t: Bench) -> None:
    """Labels as rows of characters. In a classic file, a lone record variable is not padded."""
    for kind in ("NETCDF3_CLASSIC", "NETCDF4"):
        path, values = t.path(f"stations-{kind}.nc"), t.noise("i1", (5, 3))
        with netCDF4.Dataset(path, "w", format=kind) as file:
            for axis, size in (("step", None), ("station", 3), ("length", 6)):
                file.createDimension(axis, size)
            file.createVariable("name", "S1", ("station", "length"))[:] = (
                np.array(["Oslo", "Bergen", "Bod  "], "S6").view("S1").reshape(3, 6)
            )
            file.createVariable("rain", "i1", ("step", "station"))[:] = values
            file["rain"].coordinates = "name"
        got = labelled(t, t.load(path))
        t.same(f"stations in {kind}", got["data"], values)
        t.check(f"labels in {kind}", got["coords"]["station"]["data"] == ["Oslo", "Bergen", "Bod"], str(got))


def map_grid(t: Bench) -> None:
    """PROJ knows the exported system, though the file gave only CF's parameters."""
    mapping = {
        "grid_mapping_name": "transverse_mercator",
        "longitude_of_central_meridian": 15.0,
        "latitude_of_projection_origin": 0.0,
        "scale_factor_at_central_meridian": 0.9996,
        "false_easting": 500_000.0,
        "false_northing": 0.0,
        "semi_major_axis": 6_378_137.0,
        "inverse_flattening": 298.257223563,
    }
    x, y = 400_015 + 30.0 * np.arange(5), 5_800_015 - 30.0 * np.arange(4)
    variables = {"height": (("y", "x"), t.noise("f4", (4, 5)), {"grid_mapping": "utm"}), "utm": ((), 0, mapping)}
    xr.Dataset(variables, {"x": ("x", x, {"units": "m"}), "y": ("y", y, {"units": "m"})}).to_netcdf(t.path("map.nc"))
    collection = t.load(t.path("map.nc"))
    with netCDF4.Dataset(t.export(f"select c[1:2,2:4] from {collection} as c", "out-map.nc")) as out:
        written = out[out["height"].grid_mapping]
        t.check("CF's parameters", all(written.getncattr(key) == value for key, value in mapping.items()), str(written))
        place = [transform("EPSG:4326", crs, [13.4], [52.5]) for crs in (CRS.from_wkt(written.crs_wkt), "EPSG:32633")]
        t.same("the WKT", place[0], place[1], atol=1e-3)
        t.same("trimmed x", out["x"][:], x[2:5])
        t.same("trimmed y", out["y"][:], y[1:3])


def mappings(t: Bench) -> None:
    """A point is found on scan angles, under the second of two mappings, and in the files that we write of them."""
    height = 35_786_023.0
    goes = {"grid_mapping_name": "geostationary", "perspective_point_height": height, "sweep_angle_axis": "x"}
    goes |= {"longitude_of_projection_origin": -75.0}
    (east,), (north,) = transform("EPSG:4326", f"+proj=geos +h={height} +sweep=x +lon_0=-75 +datum=WGS84", [-100], [40])
    steps = 5.6e-5 * np.arange(-2, 3)
    axes = {"x": ("x", east / height + steps, {"units": "rad"}), "y": ("y", north / height - steps, {"units": "rad"})}
    variables = {
        "v": (("y", "x"), np.arange(25, dtype="i4").reshape(5, 5), {"grid_mapping": "plain: lat lon goes: x y"}),
        "plain": ((), 0, {"grid_mapping_name": "latitude_longitude"}),
        "goes": ((), 0, goes),
    }
    xr.Dataset(variables, axes).to_netcdf(t.path("goes.nc"))
    first = t.load(t.path("goes.nc"))
    again = [t.load(t.export(f"select c from {first} as c", name)) for name in ("out-goes.nc", "out-goes.tif")]
    for name in (first, *again):
        t.same(
            "a point on scan angles", int(t.query(f'select sel(c, point(-100 40), crs("WGS84")) from {name} as c')), 12
        )
    variables["goes"] = ((), 0, goes | {"grid_mapping_name": "homemade"})
    xr.Dataset(variables, axes).to_netcdf(t.path("homemade.nc"))
    t.load(t.path("homemade.nc"))
    t.check("an unknown mapping is reported", "homemade" in t.notes, t.notes)


def computed(t: Bench) -> None:
    """Arrays that no file described: several runs of several bands, complex cells, and holes with no mark yet."""
    rows, columns = np.indices((700, 900))
    query = "select marray p in [0:699,0:899] values {(short) p[0], (double) p[1], (char) mod(p[0], 7)}"
    with netCDF4.Dataset(t.export(query, "bands.nc")) as out:
        for band, wanted in zip(out.variables.values(), (rows, columns, rows % 7), strict=True):
            t.same(f"the computed {band.name}", band[:], wanted)
    with netCDF4.Dataset(t.export("select marray p in [0:2] values complex((double) p[0], 5d)", "complex.nc")) as out:
        t.same("complex cells", out["data_real"][:] + 1j * out["data_imag"][:], np.arange(3) + 5j)
    values = np.arange(-128, 128, dtype="i1")
    xr.DataArray(values, dims="n", name="v").to_netcdf(t.path("full.nc"))
    query = f"select case when mod(c, 2) = 0 then c else null end from {t.load(t.path('full.nc'))} as c"
    with xr.open_dataarray(t.export(query, "holes.nc")) as out:
        t.same("holes among all values of a type", out.values, np.ma.masked_array(values, values % 2 != 0))

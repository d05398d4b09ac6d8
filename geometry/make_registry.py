"""Rewrites the tables that io.tilefuse.geometry.crs.CrsRegistry reads, from the database of the PROJ that pyproj uses.

Run it with no datum grids installed, and then run checks/projections.
"""

import contextlib
import itertools
import math
import re
import sqlite3
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyproj
from pyproj import CRS, Transformer
from pyproj.transformer import TransformerGroup

TABLES = Path(__file__).parent / "src/main/resources/io/tilefuse/geometry/crs"
DATABASE = sqlite3.connect(Path(pyproj.datadir.get_data_dir()) / "proj.db")
OURS = "auth_name in ('EPSG', 'ESRI') order by auth_name, cast(code as integer)"
SECOND = math.radians(1 / 3600)
EARTH_WORDS = re.compile(r" \+(datum|ellps|a|b|R|rf|f|pm|towgs84|no_defs|type|wktext|vunits|vto_meter)\b\S*")
PLAIN_STEPS = {"pipeline", "noop", "unitconvert", "axisswap", "push", "pop", "cart", "longlat"}
PROJ_DATUMS = {"NAD83": 4269, "NAD27": 4267, "OSGB36": 4277, "potsdam": 4314, "GGRS87": 4121, "carthage": 4223}
PROJ_DATUMS |= {"hermannskogel": 4312, "ire65": 4299, "nzgd49": 4272}
Row = tuple[object, ...]


def rows(query: str) -> list[Any]:
    return DATABASE.execute(query).fetchall()


def spell(number: float) -> str:
    return f"{number + 0.0:.15g}"


def plain(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())


def degrees_of(meridian: pyproj.crs.PrimeMeridian) -> float:
    return math.degrees(meridian.longitude * meridian.unit_conversion_factor)


def shift_of(pipeline: str, meridian: float) -> list[float] | None:
    """One position vector transformation, after an offset in longitude and latitude. None if it is anything else."""
    total = np.zeros(9)
    turned = -meridian
    for step in pipeline.split(" step "):
        words = dict(word.partition("=")[::2] for word in step.split())
        keys = ("x", "y", "z", "rx", "ry", "rz", "s", "dlon", "dlat", "px", "py", "pz")
        values = np.array([float(words.get(key, 0)) for key in keys])
        if words["proj"] not in PLAIN_STEPS | {"helmert", "molobadekas", "geogoffset"} or "exact" in words:
            return None
        if words.get("convention") == "coordinate_frame":
            values[3:6] *= -1
        if pm := words.get("pm"):
            east = degrees_of(pyproj.crs.PrimeMeridian.from_name(pm)) if pm.isalpha() else float(pm)
            turned += east if "inv" in words else -east
        pivot = values[9:]
        values[:3] -= np.cross(values[3:6] * SECOND, pivot) * (1 + values[6] / 1e6) + values[6] / 1e6 * pivot
        total += -values[:9] if "inv" in words else values[:9]
    total[7] += round(turned * 3600, 3)
    return [round(each, 7) for each in total]


def ways_to_wgs84(crs: CRS) -> list[Transformer] | None:
    """Those that PROJ lists, and those by another datum that it finds when a listed one lacks its grid."""
    ways = TransformerGroup(crs, 4326, always_xy=True).transformers
    try:
        chooser = Transformer.from_crs(crs, 4326, always_xy=True)
    except pyproj.exceptions.ProjError:
        return None
    west, south, east, north = crs.area_of_use.bounds if crs.area_of_use else (0, 0, 0, 0)
    meridian = degrees_of(crs.prime_meridian)
    unit = math.degrees(crs.axis_info[0].unit_conversion_factor)
    for across, up in itertools.product((0.1, 0.3, 0.5, 0.7, 0.9), repeat=2):
        longitude = (west + across * ((east - west) % 360) - meridian + 180) % 360 - 180
        chooser.transform(longitude / unit, (south + up * (north - south)) / unit)
        with contextlib.suppress(pyproj.exceptions.ProjError):
            ways.append(chooser.get_last_used_operation())
    return list({each.description: each for each in ways if "Ballpark" not in each.description}.values())


def shifts(crs: CRS) -> str | None:
    """The shifts to WGS 84, the most accurate first and then the most local. None if we can express none of them."""
    if (ways := ways_to_wgs84(crs)) is None:
        return None
    found = []
    for way in ways:
        west, south, east, north = bounds = way.area_of_use.bounds if way.area_of_use else (-180, -90, 180, 90)
        size = ((east - west) % 360 or 360) * (math.sin(math.radians(north)) - math.sin(math.radians(south)))
        offshore = bool(way.area_of_use) and "- offshore" in way.area_of_use.name
        if shift := shift_of(way.definition, degrees_of(crs.prime_meridian)):
            text = re.sub("( 0)+$", "", " ".join(map(spell, [*bounds, *shift])))
            found.append(((offshore, way.accuracy if way.accuracy >= 0 else math.inf, size), text))
    found.sort(key=lambda each: each[0])
    return ";".join(dict.fromkeys(text for _, text in found)) or (None if ways else "")


def datums() -> Iterator[Row]:
    for key, name in rows(
        f"select auth_name || ':' || code, name from geodetic_crs where type like 'geog%' and {OURS}"
    ):
        crs = CRS(key).to_2d()
        figure, meridian = crs.ellipsoid, crs.prime_meridian
        if 6.3e6 < figure.semi_major_metre < 6.4e6 and (published := shifts(crs)) is not None:
            numbers = figure.semi_major_metre, figure.inverse_flattening
            degrees = degrees_of(meridian)
            datum = crs.datum.name.removesuffix(" ensemble")
            yield key, name, datum, figure.name, *map(spell, [*numbers, degrees]), published


def systems(bases: set[object]) -> Iterator[Row]:
    found: dict[str, Row] = {}
    for key, name in rows(f"select auth_name || ':' || code, name from geodetic_crs where {OURS}"):
        if key in bases:
            unit = CRS(key).axis_info[0]
            in_degrees = math.isclose(unit.unit_conversion_factor, math.radians(1))
            found[key] = name, key, "", "+proj=longlat" + ("" if in_degrees else f" +angles={plain(unit.unit_name)}")
    columns = "auth_name || ':' || code, name, conversion_auth_name || ':' || conversion_code"
    for key, name, conversion, base in rows(
        f"select {columns}, geodetic_crs_auth_name || ':' || geodetic_crs_code from projected_crs where {OURS}"
    ):
        try:
            crs = CRS(key)
            text = crs.to_proj4()
        except pyproj.exceptions.CRSError:
            continue
        text = re.sub(r"\+proj=merc(.*) \+nadgrids=@null", r"+proj=webmerc\1", text)
        if [axis.direction for axis in crs.axis_info] == ["south", "west"] and "+axis" not in text:
            text += " +axis=swu"
        # A few take a sphere in the place of their datum's ellipsoid, for which the table has no room.
        flattened = re.search(r"\+R=|\+ellps=sphere|\+f=0 ", text) and CRS(base).ellipsoid.inverse_flattening
        if base in bases and not flattened:
            text = re.sub(r" \+(units=m|(lon_0|x_0|y_0)=0)(?= |$)", "", EARTH_WORDS.sub("", text))
            found[key] = name, base, f"by {conversion}" if conversion else "", text
    for key, name, level in rows(
        "select auth_name || ':' || code, name, horiz_crs_auth_name || ':' || horiz_crs_code"
        f" from compound_crs where {OURS}"
    ):
        if level in found:
            found[key] = name, *found[level][1:]
    return ((key, *rest) for key, rest in found.items())


def names(bases: set[object]) -> Iterator[Row]:
    """PROJ's words, the codes that GeoTIFF's keys may hold, and the names that WKT and CF have for datums."""
    for name, figure in pyproj.get_ellps_map().items():
        major = figure["a"]
        inverse = figure.get("rf") or (0 if figure["b"] == major else major / (major - figure["b"]))
        yield f"ellps={name}", spell(major), spell(inverse)
    for name, code in PROJ_DATUMS.items():
        yield f"datum={name}", f"EPSG:{code}"
    for code, short, metres in rows(
        "select code, proj_short_name, conv_factor from unit_of_measure where auth_name = 'EPSG' and type = 'length'"
    ):
        if metres:
            yield from ((f"units={each}", spell(metres)) for each in (code, short) if each)
    for code, name in rows("select code, name from prime_meridian where auth_name = 'EPSG'"):
        meridian = pyproj.crs.PrimeMeridian.from_epsg(code)
        degrees = spell(degrees_of(meridian))
        yield from ((f"pm={each}", degrees) for each in (code, plain(name)))
    for code, name in rows("select code, name from ellipsoid where auth_name = 'EPSG'"):
        shape = pyproj.crs.Ellipsoid.from_epsg(code)
        for each in (code, plain(name)):
            yield f"ellps={each}", spell(shape.semi_major_metre), spell(shape.inverse_flattening)
    called: dict[str, str] = {}
    for key, authority, code, name in rows(
        "select c.auth_name || ':' || c.code, d.auth_name, d.code, d.name from geodetic_crs c join geodetic_datum d"
        " on d.auth_name = c.datum_auth_name and d.code = c.datum_code where c.type = 'geographic 2D'"
        " order by c.auth_name, c.deprecated, cast(c.code as integer) / 1000 != 4, cast(c.code as integer)"
    ):
        aliases = rows(
            f"select alt_name from alias_name where table_name = 'geodetic_datum' and auth_name = '{authority}'"
            f" and code = '{code}'"
        )
        if key in bases:
            for each in (str(code), name, name.removesuffix(" ensemble"), *(alias for (alias,) in aliases)):
                called.setdefault(plain(each.removeprefix("D_")), key)
    yield from ((f"datum {name}", key) for name, key in called.items() if name)


def axes() -> Iterator[Row]:
    """The projected systems whose coordinates start with the northing."""
    for (code,) in rows(
        "select c.code from projected_crs c join axis a"
        " on a.coordinate_system_auth_name = c.coordinate_system_auth_name"
        " and a.coordinate_system_code = c.coordinate_system_code"
        " where c.auth_name = 'EPSG' and a.coordinate_system_order = 1 and a.name = 'Northing'"
        " order by cast(c.code as integer)"
    ):
        yield f"EPSG:{code}", "north"


def write(table: str, lines: Iterable[Row]) -> None:
    source = dict(rows("select key, value from metadata"))
    head = (
        f"# Made by make_registry.py from PROJ {source['PROJ.VERSION']}: the EPSG Dataset {source['EPSG.VERSION']},"
        f" which IOGP owns (https://epsg.org/terms-of-use.html), and Esri's {source['ESRI.VERSION']}."
        " It is an excerpt in another form, and not the EPSG Dataset.\n"
    )
    text = head + "".join("\t".join(map(str, line)) + "\n" for line in lines)
    (TABLES / f"{table}.tsv").write_text(text, "ascii", "replace")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    geographic = list(datums())
    keys = {row[0] for row in geographic}
    write("datums", geographic)
    write("systems", systems(keys))
    write("names", names(keys))
    write("axes", axes())

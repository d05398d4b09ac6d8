"""What `$1` can be."""

import datetime
import io
import json
from pathlib import Path
from types import SimpleNamespace

import cftime
import numpy as np
import pyproj
import pytest
import xarray as xr

import tilefuse
from tilefuse import Connection

RING = [(80, 20), (100, 20), (100, 70), (80, 70), (80, 20)]
BOX = {"type": "Polygon", "coordinates": [RING]}


@pytest.mark.parametrize(
    "value",
    [True, -7, 2**31, -(2**63), 2**64 - 1, 0.1, -1e-320, float("inf"), np.float32(0.1), np.uint8(200), np.True_],
)
def test_numbers_are_exact(db: Connection, value: object) -> None:
    assert db.query("select $1", value) == value


@pytest.mark.parametrize("text", ["", '" from x; drop collection y --', "array:", "$2 \\ %41 &a=b+\r\n😀"])
def test_a_string_is_never_rasql(db: Connection, text: str) -> None:
    assert db.query("select $1", text) == db.query("select $1", text, b"beside a file") == text


@pytest.mark.parametrize(
    "day",
    [
        datetime.date(2004, 1, 3),
        datetime.datetime(2004, 1, 3),
        datetime.datetime(2004, 1, 3, 2, tzinfo=datetime.timezone(datetime.timedelta(hours=2))),
        np.datetime64("2004-01-03"),
        np.datetime64("2004-01-03", "ns"),
        xr.DataArray(np.datetime64("2004-01-03", "ns")),
        cftime.DatetimeGregorian(2004, 1, 3),
    ],
)
def test_dates(db: Connection, cube: xr.DataArray, day: object) -> None:
    assert db.query("select sel($1, time($2), lat(60), lon(0))", cube, day) == 200


def test_an_array_pairs_by_its_coordinates(db: Connection, stored: str, cube: xr.DataArray) -> None:
    mean = cube.mean("time").transpose()
    anomaly = db.query(f"select c * $1 - $2 + $3 from {stored} as c", 2, mean, cube.time.dt.day)
    expected = cube * 2 - mean + cube.time.dt.day
    mean[:] = 0  # Too late to matter.
    xr.testing.assert_allclose(anomaly, expected)
    with pytest.raises(tilefuse.QueryError, match="10021"):
        db.query(f"select c - $1 from {stored} as c", mean.assign_coords(lat=[1.0, 2.0, 3.0]))


def test_dates_in_any_order_are_found(db: Connection, cube: xr.DataArray) -> None:
    shuffled = cube.isel(time=[5, 1, 9, 3])
    assert db.query('select sel($1, time("2004-01-04"), lat(60), lon(0))', shuffled) == 300


def test_a_numpy_array_pairs_by_position(db: Connection, stored: str, cube: xr.DataArray) -> None:
    cells = np.arange(12, dtype=">i2").reshape(4, 3).T
    result = db.query(f"select c[0,*:*,*:*] + $1 + $2 from {stored} as c", cells, cube[1].drop_vars("time"))
    np.testing.assert_array_equal(result, cube[0] + cells + cube[1])
    assert db.query("select add_cells($1)", [1, 2, 3]) == 6


def test_shapes(db: Connection, stored: str, tmp_path: Path) -> None:
    file = tmp_path / "box.geojson"
    file.write_text(json.dumps(BOX))
    to_metres = pyproj.Transformer.from_crs(4326, 3857, always_xy=True).transform
    in_metres = {"type": "Polygon", "coordinates": [[to_metres(*point) for point in RING]]}
    for shape in (
        BOX,
        SimpleNamespace(__geo_interface__=BOX),
        SimpleNamespace(__geo_interface__=in_metres, crs=pyproj.CRS(3857)),
        SimpleNamespace(__geo_interface__=in_metres, crs=pyproj.CRS("+proj=merc +a=6378137 +b=6378137")),
        file,
        file.read_bytes(),
        io.BytesIO(file.read_bytes()),
    ):
        inside = db.query(f"select sel(c[0,*:*,*:*], geometry($1)) from {stored} as c", shape)
        assert inside.values.tolist() == [[1], [11]]


def test_a_path_is_a_name_in_from_and_else_a_file(
    db: Connection, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    path = Path('a "b" ä.npy')
    np.save(path, [1, 2, 3])
    both = db.query("select a + b + decode($3) from $1 as a, files($2, raw) as b -- from $3", path, Path("*.npy"), path)
    monkeypatch.chdir(tmp_path.parent)
    assert both.values.tolist() == [3, 6, 9]


@pytest.mark.parametrize("value", [None, 1j, {"a": 1}, np.array(["a"]), np.timedelta64(1, "h"), io.StringIO()])
def test_anything_else_is_refused(db: Connection, value: object) -> None:
    with pytest.raises(TypeError, match=r"\$1"):
        db.query("select $1", value)


def test_masked_cells_are_missing(db: Connection, stored: str, cube: xr.DataArray) -> None:
    assert db.query("select avg_cells($1)", np.ma.masked_equal([1, -9, 5], -9)) == 3
    weights = np.ma.masked_less(cube.values[0], 23)
    assert db.query(f"select add_cells(c[1,*:*,*:*] * $1) from {stored} as c", weights) == 123 * 23

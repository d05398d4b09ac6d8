"""What a query gives."""

import io
import pickle
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import rioxarray  # noqa: F401
import xarray as xr

import tilefuse
from tilefuse import Connection

HUGE = "select marray p in [0:999999,0:999999] values p[0] * 1000000.0d + p[1]"


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("6 * 7", 42),
        ("1 < 2", True),
        ("0.1d + 0.2d", 0.1 + 0.2),
        ("complex(1.5, 2.0)", 1.5 + 2j),
        ("complex(1s, -2s)", 1 - 2j),
        ("{low: 1, high: 2.5}", {"low": 1, "high": 2.5}),
        ("{a: 1c, b: {c: 2, d: complex(1.0, 3.0)}, e: true}", {"a": 1, "b": {"c": 2, "d": 1 + 3j}, "e": True}),
        ("sdom(marray p in [-2:3,4:5] values 0)", ((-2, 3), (4, 5))),
        ("sdom(marray p in [-2:3,4:5] values 0)[1]", (4, 5)),
        ("[1,2]", (1, 2)),
        ('encode(<[0:1] 1,2>, "json")', b"[1,2]"),
    ],
)
def test_values_are_pythons(db: Connection, expression: str, expected: object) -> None:
    value = db.query(f"select {expression}")
    assert value == expected
    assert type(value) is type(expected)


def test_a_missing_scalar_is_none(db: Connection) -> None:
    gaps = xr.Dataset({"a b": ("x", [np.nan, 1.0]), "n": ("x", [3, 4])})
    assert db.query("select $1[0]", gaps) == {"a b": None, "n": 3}
    assert db.query("select $1[0]", gaps["a b"]) is None


def test_several_arrays_make_a_list(db: Connection, name: str) -> None:
    assert db.query(f"create collection {name} LongSet1") is None
    assert db.query(f"select c from {name} as c") == []
    oids = [db.query(f"insert into {name} values <[5:6] {n},{n + 1}>") for n in (1, 3, 5)]
    assert db.query_all(f"select oid(c) from {name} as c") == oids
    arrays = db.query(f"select c from {name} as c where c[5] > 1")
    assert [each.values.tolist() for each in arrays] == [[3, 4], [5, 6]]
    with pytest.raises(tilefuse.QueryError, match="3 results"):
        db.open(name)
    assert db.execute(f"delete from {name} as c where c[5] > 1") == 2


def test_a_result_has_its_meaning(db: Connection, stored: str, cube: xr.DataArray) -> None:
    normal = db.query(f"select avg_cells(c along time by month) from {stored} as c")
    xr.testing.assert_allclose(normal, cube.groupby("time.month").mean())
    assert (normal.name, normal.attrs["units"], normal.lat.attrs["units"]) == ("tas", "K", "degrees_north")


def test_bands_make_a_dataset_with_bounds(db: Connection, stored: str) -> None:
    bands = "{low: min_cells(c along time every month), n: count_cells(c > 0 along time every month)}"
    monthly = db.query(f"select {bands} from {stored} as c")
    assert list(monthly) == ["low", "n"]
    assert monthly.n[:, 0, 0].values.tolist() == [30, 29]
    assert str(monthly.time_bnds.values[1, 1]).startswith("2004-03-01")
    db.write(f"{stored}_monthly", monthly)
    xr.testing.assert_equal(db.open(f"{stored}_monthly"), monthly)


def test_a_crs_outlasts_arithmetic(db: Connection, stored: str) -> None:
    warped = db.query(f'select regrid(c[0,*:*,0:1], crs("EPSG:3857")) from {stored} as c')
    assert (warped * 2).rio.crs.to_epsg() == 3857
    assert warped.rio.bounds()[0] < 0 < 1e7 < warped.rio.bounds()[2]


def test_missing_integers_are_nan(db: Connection, name: str) -> None:
    db.write(name, xr.DataArray(np.array([1, -9, 3], "int16"), dims="x", attrs={"_FillValue": -9}))
    back = db.open(name)
    np.testing.assert_array_equal(back, np.array([1, np.nan, 3], "float32"), strict=True)
    assert (back.encoding["dtype"], back.encoding["_FillValue"]) == ("int16", -9)
    np.testing.assert_array_equal(db.query(f"select c - 10 from {name} as c"), [-9, np.nan, -7])
    np.testing.assert_array_equal(db.query(f"select c > 2 from {name} as c"), [0, np.nan, 1])


def test_no_integer_is_rounded_unseen(db: Connection, name: str) -> None:
    db.write(name, xr.DataArray(np.array([2**53 + 1, -1]), dims="x", attrs={"_FillValue": -1}))
    with pytest.raises(tilefuse.QueryError, match="coalesce"):
        db.open(name).load()
    assert db.query(f"select coalesce(c, 0) from {name} as c").values.tolist() == [2**53 + 1, 0]


def test_null_values_are_missing(db: Connection) -> None:
    np.testing.assert_array_equal(db.query("select <[0:3] 1,2,3,4> null values [2:3]"), [1, np.nan, np.nan, 4])


def test_a_huge_result_computes_only_its_windows(db: Connection) -> None:
    huge = db.query(HUGE)
    assert huge.size == 10**12
    assert "1000000000000 values" in repr(huge)
    assert huge[-1, 5].item() == 999_999_000_005
    assert huge[[7, 999_999, 3], 900_000:0:-450_000].values.tolist() == [
        [row * 1e6 + 900_000, row * 1e6 + 450_000] for row in (7, 999_999, 3)
    ]
    assert db.query(HUGE, chunks=10_000)[9_999:10_001, :2].sum().values == 2 * 19_999e6 + 2


@pytest.mark.parametrize("seed", range(20))
def test_indexing_is_xarrays(db: Connection, cube: xr.DataArray, seed: int) -> None:
    random = np.random.default_rng(seed)

    def indexer(size: int) -> object:
        start, stop = random.integers(-size, size, 2).tolist()
        listed = random.integers(-size, size, 3)
        return [
            start,
            slice(start, stop, random.choice([1, 2, -1, -3])),
            listed,
            xr.DataArray(listed, dims="point"),
            [],
        ][random.integers(5)]

    key = {dim: indexer(size) for dim, size in cube.sizes.items() if random.random() < 0.8}
    xr.testing.assert_equal(db.query("select $1 + 1", cube).isel(key), (cube + 1).isel(key))


def test_a_result_is_writable_and_can_go_to_another_process(db: Connection, cube: xr.DataArray) -> None:
    result = pickle.loads(pickle.dumps(db.query("select $1", cube)))
    result[0, 0, 0] = -1
    assert result[0, 0, :2].values.tolist() == [-1, 1]


@pytest.mark.parametrize("change", ["update {0} as c set c assign c + c", "drop collection {0}"])
def test_no_result_mixes_two_versions(db: Connection, stored: str, change: str) -> None:
    db.execute(f"create view {stored}_view as select c * 2 from {stored} as c")
    results = [db.open(stored), db.open(f"{stored}_view"), db.open(stored, chunks={"time": 10})]
    db.write(f"{stored}_other", [1, 2])
    assert [each[0, 0, 1].values.item() for each in results] == [1, 2, 1]
    db.execute(change.format(stored))
    for each in results:
        with pytest.raises(tilefuse.DataChangedError, match="data have changed"):
            each[1].load()


def test_dask_tells_two_versions_apart(db: Connection, stored: str, cube: xr.DataArray) -> None:
    old = db.open(stored, chunks={}).persist()
    db.write(stored, cube + 1, replace=True)
    assert (db.open(stored, chunks={}) - old).mean().values == 1


def test_so_it_does_through_the_engine(db: Connection, folder: Path, url: str, name: str) -> None:
    def ocean(shift: float) -> xr.DataArray:
        j, i = np.mgrid[:2, :3] + shift
        return xr.DataArray(j, {"lon": (("j", "i"), i + 0.2 * j), "lat": (("j", "i"), j - 0.1 * i)}, ("j", "i"), "sst")

    places: list[Any] = [db, folder, url]
    for place in places:
        db.write(name, ocean(0), replace=True)
        old = xr.open_dataset(place, engine="tilefuse", collection=name, chunks={}).persist()
        db.write(name, ocean(1), replace=True)
        new = xr.open_dataset(place, engine="tilefuse", collection=name, chunks={})
        assert list(new) == ["sst"]
        assert (new.sst.data - old.sst.data).mean().compute() == 1
        assert (new.lon.data - old.lon.data).mean().compute() == pytest.approx(1.2)


@pytest.mark.parametrize("source", ["c from $1 as c", 'decode(<[0:0] 0c>, "npy", $2)'])
def test_a_file_that_changes_is_noticed(db: Connection, tmp_path: Path, source: str) -> None:
    path = tmp_path / "cells.npy"
    np.save(path, [1, 2, 3])
    result = db.query(f"select {source}".replace("$2", f'"{{\\"filePaths\\": [\\"{path}\\"]}}"'), path)
    assert result[0].item() == 1
    np.save(path, [4, 5, 6])
    with pytest.raises(tilefuse.DataChangedError):
        result[1].load()


def test_a_store_with_no_sure_version_can_be_read(db: Connection, cube: xr.DataArray, tmp_path: Path) -> None:
    zipfile.ZipFile(io.BytesIO(db.query('select encode($1, "zarr")', cube))).extractall(tmp_path / "a.zarr")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=str(tmp_path))) as web:
        threading.Thread(target=web.serve_forever, daemon=True).start()
        remote = db.query("select c from $1 as c", f"http://127.0.0.1:{web.server_port}/a.zarr", chunks={"time": 30})
        xr.testing.assert_equal(remote.compute(), cube)
        web.shutdown()


def test_a_listing_can_be_read(db: Connection, stored: str) -> None:
    names = db.query_all("select c from RAS_COLLECTIONNAMES as c")
    assert f"{stored}\0".encode() in (each.values.tobytes() for each in names[:1000])


def test_an_error_keeps_its_caret_and_hint(db: Connection) -> None:
    with pytest.raises(tilefuse.QueryError) as caught:
        db.query("select avg_cels(<[0:1] 1,2>)")
    assert "select avg_cels(<[0:1] 1,2>)\n         ^" in str(caught.value)
    assert "Did you mean avg_cell" in str(caught.value)
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.number, error.line, error.column) == (10004, 1, 8)


def test_so_does_one_that_comes_late(db: Connection) -> None:
    late = db.query("select marray p in [0:19999999] values div(7, p[0] - 19999990)")
    with pytest.raises(tilefuse.QueryError, match=r"(?s)zero.*\^"):
        late.load()


@pytest.mark.usefixtures("files")
def test_the_engine_opens_collections_queries_and_files(
    db: Connection, folder: Path, url: str, stored: str, cube: xr.DataArray, tmp_path: Path
) -> None:
    places: list[Any] = [db, folder, url]
    for place in places:
        xr.testing.assert_equal(xr.open_dataset(place, engine="tilefuse", collection=stored).tas, cube)
    query = f"select {{a: c + $1, b: c}} from {stored} as c"
    opened = xr.open_dataset(url, engine="tilefuse", query=query, arguments=[1], drop_variables="b", chunks={"time": 7})
    xr.testing.assert_equal(opened, (cube + 1).to_dataset(name="a"))
    (tmp_path / "a.nc").write_bytes(db.query(f'select encode(c, "netcdf") from {stored} as c'))
    xr.testing.assert_equal(xr.open_dataarray(tmp_path / "*.nc", engine="tilefuse"), cube)


def test_collections_show_as_a_table(db: Connection, stored: str) -> None:
    db.execute(f"create view {stored}_view as select c < 3 and c > 1 from {stored} as c")
    db.execute(f"create collection {stored}_empty GreySet")
    listed = db.collections()
    assert listed[stored].sizes == db.describe(f"{stored}_view").sizes == {"time": 60, "lat": 3, "lon": 4}
    assert "time 60 (2004-01-01 to 2004-02-29)" in repr(listed[stored])
    assert "float in K" in repr(listed)
    assert "c &lt; 3" in (db._repr_html_() or "")

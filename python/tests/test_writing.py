"""Writes, imports and transactions."""

import datetime
import tracemalloc
from pathlib import Path
from typing import Any

import dask
import dask.array
import dask.local
import numpy as np
import pytest
import xarray as xr
from numpy.typing import NDArray

import tilefuse
from tilefuse import Connection


def test_nothing_is_overwritten_unasked(db: Connection, name: str) -> None:
    db.write(name, np.array([1, 2]))
    with pytest.raises(tilefuse.QueryError, match="replace=True"):
        db.write(name, np.array([3, 4]))
    db.write(name, [[5.5]], replace=True)
    assert db.open(name).values.tolist() == [[5.5]]


def test_a_name_is_only_a_name(db: Connection) -> None:
    with pytest.raises(ValueError, match="cannot name a collection"):
        db.write("a replace", [1])
    with pytest.raises(ValueError, match="cannot name a collection"):
        db.open("a as c, b")


def test_steps_are_appended(db: Connection, name: str, cube: xr.DataArray) -> None:
    for steps in slice(30, 59), slice(0, 35), 59:
        db.write(name, cube.isel(time=steps), append=True)
    xr.testing.assert_equal(db.open(name), cube)
    with pytest.raises(tilefuse.QueryError, match="10031"):
        db.write(name, cube[:1] + 1, append=True)
    db.write(name, cube[:1] + 1, append=True, replace=True)
    assert db.open(name)[:2, 0, 0].values.tolist() == [1, 100]


def test_steps_are_appended_to_what_was_written(db: Connection, name: str, cube: xr.DataArray) -> None:
    bands = xr.Dataset({"b": cube, "a": cube > 7})
    db.write(name, bands.isel(time=slice(30)))
    db.write(name, bands.isel(time=slice(30, None)), append=True)
    xr.testing.assert_equal(db.open(name), bands)


def test_dask_computes_each_block_once_and_holds_few(db: Connection, name: str) -> None:
    made = []

    def block(block_id: tuple[int, ...]) -> NDArray[Any]:
        made.append(block_id)
        return np.full((701, 1601), block_id[1], "float32")

    cells = dask.array.map_blocks(block, chunks=((701,), (1601,) * 24), meta=np.empty((0, 0), "float32"))
    tracemalloc.start()
    with dask.config.set(num_workers=2):
        db.write(name, xr.Dataset({"a": (("y", "x"), cells), "b": (("y", "x"), cells > 3)}))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(made) == 24
    assert peak < cells.nbytes / 2
    assert db.open(name).a[700, 1600::1601].values.tolist() == list(range(24))
    assert db.query(f"select count_cells(c.b) from {name} as c") == 20 * 701 * 1601


def test_a_lazy_result_is_written_over_its_source(db: Connection, stored: str, cube: xr.DataArray) -> None:
    db.write(stored, db.query(f"select c + 1 from {stored} as c"), replace=True)
    with dask.config.set(scheduler=lambda graph, keys, **_: dask.local.get_sync(graph, keys)):
        db.write(stored, db.open(stored, chunks={"time": 25}) * 2, replace=True)
    xr.testing.assert_equal(db.open(stored), (cube + 1) * 2)


def test_a_write_that_fails_changes_nothing(db: Connection, stored: str, cube: xr.DataArray) -> None:
    def fail_at_last(block: NDArray[Any]) -> NDArray[Any]:
        if block.max() > 5900:
            raise FileNotFoundError("the last block")
        return block

    failing = cube.copy(data=cube.chunk(time=10).data.map_blocks(fail_at_last, meta=cube.values))
    with pytest.raises(FileNotFoundError, match="the last block"):
        db.write(stored, failing + 1, replace=True)
    xr.testing.assert_equal(db.open(stored), cube)


def test_cells_are_stored_as_xarray_shows_them(db: Connection, name: str) -> None:
    unpacked = xr.DataArray([250.5, 300.25], dims="x", attrs={"valid_range": np.array([0, 100], "int16")})
    unpacked.encoding = {"dtype": "int16", "scale_factor": 10.0, "_FillValue": 300.25}
    db.write(name, unpacked)
    assert db.open(name).values.tolist() == [250.5, 300.25]
    packed = xr.DataArray(np.array([1, 2], "int16"), dims="x", name="p", attrs={"scale_factor": 0.5})
    db.write(name, packed, replace=True)
    assert (db.open(name).values.tolist(), db.open(name).attrs["scale_factor"]) == ([1, 2], 0.5)


def test_scalar_coordinates_are_kept_and_others_reported(db: Connection, name: str, cube: xr.DataArray) -> None:
    level = cube.assign_coords(level=((), 850, {"units": "hPa"}), model="MRI", height=1.5)
    db.write(name, level)
    xr.testing.assert_equal(db.open(name), level)
    with pytest.warns(UserWarning, match="without these coordinates: time"):
        db.write(name, cube[0], replace=True)


@pytest.mark.parametrize("append", [False, True])
def test_no_coordinate_along_an_axis_is_lost(db: Connection, stored: str, cube: xr.DataArray, append: bool) -> None:
    stations = cube[:, 0, :2].drop_vars("lat").rename(lon="station").assign_coords(lon=("station", [8.5, 2.3]))
    for data, lost in (stations, "lon"), (cube.assign_coords(lat=[1, np.nan, 3]), "lat"):
        with pytest.raises(ValueError, match=f"would be lost: {lost}\\."):
            db.write(stored, data, replace=True, append=append)
    xr.testing.assert_equal(db.open(stored), cube)
    db.write(stored, stations.reset_coords().lon, replace=True)
    assert db.open(stored).values.tolist() == [8.5, 2.3]


def test_dates_and_numbers_that_are_objects_do_not_become_texts(db: Connection, name: str) -> None:
    days = xr.date_range("2004-01-01", periods=2)
    zoned = days.tz_localize("UTC").tz_convert("Asia/Tokyo")
    for time in zoned, days.to_period("D"), [datetime.date(2004, 1, day) for day in (1, 2)]:
        db.write(name, xr.DataArray([[1], [2]], {"time": time, "level": np.array([850], object)}), replace=True)
        xr.testing.assert_equal(db.open(name), xr.DataArray([[1], [2]], {"time": days, "level": [850]}))


def test_what_is_no_array_is_refused(db: Connection, name: str, cube: xr.DataArray) -> None:
    for data, cause in (
        (xr.Dataset({"a": cube, "b": cube.mean("time")}), "same dimensions"),
        (cube[:0], "an axis and a cell"),
        (cube.stack(place=["lat", "lon"]), "MultiIndex"),
        (cube.rename("a/b"), "slash"),
        (cube.astype(str), "astype"),
    ):
        with pytest.raises((ValueError, TypeError), match=cause):
            db.write(name, data)


@pytest.fixture
def days(db: Connection, cube: xr.DataArray, tmp_path: Path) -> Path:
    for day in range(3):
        file = tmp_path / f"model_{day}" / "tas.nc"
        file.parent.mkdir()
        file.write_bytes(db.query('select encode($1, "netcdf")', cube[day : day + 1]))
    return tmp_path


def test_files_are_imported_and_linked(db: Connection, name: str, days: Path, cube: xr.DataArray) -> None:
    assert db.import_files(name, days, dry_run=True).added == 3
    assert name not in db.collections()
    db.import_files(name, days / "model_0" / "tas.nc", variables="tas")
    report = db.import_files(name, days / "*" / "*.nc")
    assert (report.added, report.skipped) == (2, 1)
    db.import_files(f"{name}_link", days, link=True)
    assert "linked to 3 files" in repr(db.describe(f"{name}_link"))
    for each in name, f"{name}_link":
        xr.testing.assert_equal(db.open(each), cube[:3])


def test_files_make_a_mosaic(db: Connection, name: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    for number, lon in (1.0, [0.5, 1.5]), (2.0, [1.5, 2.5]):
        tile = xr.DataArray(np.full((2, 2), number), {"lat": [1.5, 0.5], "lon": lon})
        Path(f"{number}.nc").write_bytes(db.query('select encode($1, "netcdf")', tile))
    db.import_files(name, "*.nc", overlap="last")
    assert db.open(name)[0].values.tolist() == [1, 2, 2]
    db.import_files(f"{name}_like", "*.nc", overlap="first", like=Path("2.0.nc"))
    assert db.open(f"{name}_like")[0].values.tolist() == [1, 2]
    db.import_files(f"{name}_fine", "1.0.nc", crs="EPSG:4326", step=(0.5, 1), method="nearest")
    assert db.open(f"{name}_fine").shape == (2, 4)


def test_a_curvilinear_grid_goes_both_ways(db: Connection, name: str) -> None:
    j, i = np.mgrid[:4, :5]
    lon, lat = 10 + i + 0.2 * j, 50 + j - 0.1 * i
    coords = {"nav_lon": (("j", "i"), lon, {"units": "degrees_east"}), "lat": (("j", "i"), lat)}
    ocean = xr.DataArray(10.0 * j + i, coords, ("j", "i"))
    db.write(name, ocean)
    xr.testing.assert_equal(db.open(name), ocean)
    assert db.query(f"select sel(c, point({lon[2, 3]} {lat[2, 3]})) from {name} as c") == 23
    xr.testing.assert_equal(db.query(f"select (c + $1)[1:2,*:*] from {name} as c", ocean), 2 * ocean[1:3])


def test_files_are_sent_to_a_url_with_their_sidecars(db: Connection, url: str, name: str, days: Path) -> None:
    (days / "a.png").write_bytes(db.query("select png(marray p in [0:1,0:1] values 7c)"))
    (days / "a.pgw").write_text("10\n0\n0\n-10\n105\n55\n")
    with tilefuse.connect(url) as remote:
        remote.import_files(name, days / "*" / "*.nc", pattern="model_{run}/tas.nc")
        assert remote.open(name).run.values.tolist() == [0, 1, 2]
        remote.import_files(f"{name}_map", days / "a.png")
        assert remote.open(f"{name}_map").x.values.tolist() == [105, 115]
        with pytest.raises(tilefuse.QueryError, match="10007"):
            remote.import_files(f"{name}_link", days, link=True)


def test_a_transaction_is_all_or_nothing(db: Connection, folder: Path, name: str) -> None:
    with pytest.raises(ZeroDivisionError), db.transaction():
        db.write(name, [1])
        raise ZeroDivisionError
    with db.transaction(), tilefuse.connect(folder) as other:
        db.write(name, [2, 3])
        own = db.open(name)
        assert own[0].item() == 2
        assert name not in other.collections()
        with pytest.raises(tilefuse.QueryError, match="transaction of its own"):
            db.write(name, [4], append=True)
    assert own[1].item() == 3


def test_a_transaction_keeps_its_snapshot(db: Connection, folder: Path, stored: str, cube: xr.DataArray) -> None:
    update = f"update {stored} as c set c assign c + 1f"
    with pytest.raises(tilefuse.ConflictError), db.transaction(), tilefuse.connect(folder) as other:
        before = db.open(stored, chunks={"time": 20})
        other.execute(update)
        xr.testing.assert_equal(before.compute(), cube)
        db.execute(update)
    xr.testing.assert_equal(db.open(stored), cube + 1)

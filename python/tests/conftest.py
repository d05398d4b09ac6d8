"""The tests talk to real servers. TILEFUSE_RASQL names the launcher, which is by default that of this checkout."""

import os
import uuid
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest
import xarray as xr

import tilefuse

os.environ.setdefault("TILEFUSE_RASQL", str(Path(__file__).resolve().parents[2] / "rasql"))


@pytest.fixture(scope="session")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    """One database, whose server runs for all the tests."""
    path = tmp_path_factory.mktemp("database")
    with tilefuse.connect(path):
        yield path


@pytest.fixture(scope="session")
def files() -> Iterator[tilefuse.Connection]:
    """Every other connection to files alone shares this one's server."""
    with tilefuse.connect() as connection:
        yield connection


@pytest.fixture
def db(folder: Path) -> Iterator[tilefuse.Connection]:
    with tilefuse.connect(folder) as connection:
        yield connection


@pytest.fixture
def url(folder: Path) -> str:
    return (folder / "tilefuse.server").read_text().split()[0].removeprefix("url=")


@pytest.fixture
def name() -> str:
    return f"c{uuid.uuid4().hex}"


@pytest.fixture
def cube() -> xr.DataArray:
    """The cell at (t, y, x) is 100t + 10y + x."""
    t, y, x = np.ogrid[:60, :3, :4]
    days = xr.date_range("2004-01-01", periods=60)
    coords = {"time": days, "lat": [60.0, 30.0, 0.0], "lon": [0.0, 90.0, 180.0, 270.0]}
    return xr.DataArray((100 * t + 10 * y + x).astype("float32"), coords, name="tas", attrs={"units": "K"})


@pytest.fixture
def stored(db: tilefuse.Connection, name: str, cube: xr.DataArray) -> str:
    db.write(name, cube)
    return name

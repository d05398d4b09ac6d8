"""Starting servers, reaching them, and watching and stopping their work."""

import gc
import json
import os
import signal
import subprocess
import sys
import threading
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest

import tilefuse
from tilefuse import Connection, _progress

ENDLESS = "condense + over p in [0:999999,0:999999] using sin(p[0] * 0.3 + p[1] * $1)"


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def running(url: str) -> int:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{url}/queries") as answer:
        return len(json.load(answer))


def once_running(url: str, action: Callable[[], object]) -> None:
    def watch() -> None:
        wait_until(lambda: running(url))
        action()

    threading.Thread(target=watch).start()


def press_ctrl_c() -> None:
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def test_a_server_ends_with_a_killed_python_and_another_takes_over(tmp_path: Path) -> None:
    note = tmp_path / "tilefuse.server"
    script = """
import os, sys, tilefuse
db = tilefuse.connect(sys.argv[1])
db.write("a", [1, 2])
if os.fork():
    print("ready", flush=True)
sys.stdin.read()
"""
    with subprocess.Popen(
        [sys.executable, "-c", script, tmp_path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as first:
        assert first.stdout and first.stdout.readline() == b"ready\n"
        theirs = note.read_text()
        db = tilefuse.connect(tmp_path)
        assert db.query("select add_cells(a) from a") == 3
        assert note.read_text() == theirs
        first.kill()
        wait_until(lambda: not note.exists())
    result = db.open("a")
    db.close()
    assert result[1].item() == 2
    del result
    gc.collect()
    assert not note.exists()
    with pytest.raises(tilefuse.Error, match="closed"):
        db.query("select 1")


@pytest.mark.usefixtures("files")
def test_files_need_no_database(tmp_path: Path) -> None:
    np.save(tmp_path / "a.npy", [1, 2, 3])
    with tilefuse.connect() as db:
        assert db.query("select add_cells(a) from $1 as a", tmp_path / "a.npy") == 6
        assert not db.collections()
        with pytest.raises(tilefuse.QueryError, match="nothing can be stored"):
            db.write("a", [1])


def test_what_is_missing_is_named(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("TILEFUSE_RASQL", str(Path(__file__).resolve().parents[2] / "cli/src/main/release/bin/rasql"))
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(tilefuse.ServerError, match="Install a JDK"):
        tilefuse.connect(tmp_path / "db")
    monkeypatch.delenv("TILEFUSE_RASQL")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(tilefuse.ServerError, match=r"rasql, which is not on the PATH\. Install"):
        tilefuse.connect(tmp_path / "db")
    with pytest.raises(ValueError, match="http://localhost:7001"):
        tilefuse.connect("localhost:7001")


def test_users_and_tls(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    certify = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key -out cert"
    )
    subprocess.run(["openssl", *certify.split()], check=True, capture_output=True)
    rasql = os.environ["TILEFUSE_RASQL"]
    subprocess.run([rasql, "user", "add", "--db", "db", "ann"], input="pä:ss w@rd\n".encode(), check=True)
    serve = "serve --db db --port 0 --attached --tls-cert cert --tls-key key --log log"
    with subprocess.Popen([rasql, *serve.split()], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        url = server.stdout.readline().split()[-1] if server.stdout else ""
        with pytest.raises(tilefuse.ServerError, match="cacert"):
            tilefuse.connect(url, user="ann", password="pä:ss w@rd")
        with pytest.raises(tilefuse.AccessError):
            tilefuse.connect(url, user="ann", password="wrong", cacert="cert")
        with tilefuse.connect("db") as owner:
            owner.write("a", np.arange(10**6))
        Path(".raspass").write_text("bob:other\nann:pä:ss w@rd\n", encoding="utf-8")
        Path(".raspass").chmod(0o600)
        with tilefuse.connect(url, user="ann", cacert="cert") as db:
            np.testing.assert_array_equal(db.open("a"), np.arange(10**6))
            with pytest.raises(tilefuse.AccessError, match="read"):
                db.write("b", np.arange(10**6))
        assert "w%40rd" not in repr(tilefuse.connect(url.replace("//", "//ann:pä%3Ass%20w%40rd@"), cacert="cert"))
    with pytest.raises(tilefuse.ServerError, match="cannot reach"):
        tilefuse.connect(url, cacert="cert")


@pytest.mark.parametrize("with_dask", [False, True])
def test_ctrl_c_cancels_on_the_server(db: Connection, url: str, with_dask: bool) -> None:
    result = db.query(f"select marray n in [0:1] values n[0] + ({ENDLESS})", 0.7, chunks=1 if with_dask else None)
    once_running(url, press_ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        result.load()
    wait_until(lambda: not running(url))
    assert db.query("select 1") == 1


def test_long_work_shows_progress_until_it_is_cancelled(
    folder: Path, url: str, capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(_progress, "QUIET_SECONDS", 0)
    shown: list[str] = []

    def has_shown() -> bool:
        shown.append(capsys.readouterr().err)
        return "%" in shown[-1]

    def cancel_once_shown() -> None:
        wait_until(has_shown)
        db.cancel()

    with tilefuse.connect(folder, progress=True) as db:
        once_running(url, cancel_once_shown)
        with pytest.raises(tilefuse.CancelledError):
            db.query(f"select {ENDLESS}", 0.9)
    assert "select condense + over" in "".join(shown)
    assert capsys.readouterr().err.endswith(" \r")
    wait_until(lambda: not running(url))

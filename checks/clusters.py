"""Throw-away PostgreSQL clusters on loopback. POSTGRES_BIN names the folder of the programs, if not Debian's."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

# PostgreSQL refuses to run as root.
OWNER = "postgres" if os.geteuid() == 0 else None

# Without fsync a cluster still survives the end of its processes, though not that of the machine.
SETTINGS = ("listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", "max_connections=200")


def program(name: str) -> str:
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda folder: float(folder.parent.name))
    folder = os.environ.get("POSTGRES_BIN", installed[-1] if installed else None)
    if folder is None:
        raise SystemExit("Install the package postgresql, or name the folder of its programs in POSTGRES_BIN.")
    return str(Path(folder, name))


class Cluster:
    def __init__(self, folder: Path, password: str) -> None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.folder = folder
        self.password = password
        self.url = f"jdbc:postgresql://127.0.0.1:{self.port}/postgres?user=tilefuse&password={password}"
        self.start()

    def start(self) -> None:
        options = [f"--{setting}" for setting in (*SETTINGS, f"port={self.port}")]
        log = self.folder.with_suffix(".log")
        with log.open("ab") as sink:
            command = [program("postgres"), "-D", str(self.folder), *options]
            self._process = subprocess.Popen(command, user=OWNER, cwd=self.folder, stdout=sink, stderr=sink)
        while subprocess.run([program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]).returncode:
            if self._process.poll() is not None:
                raise SystemExit(f"PostgreSQL did not start.\n{log.read_text()}")
            time.sleep(0.05)

    def crash(self) -> None:
        """Ends every process at once, with no checkpoint."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def limit_files(self, size: int) -> None:
        """Sets how large the cluster's processes may make a file. A process that has just ended is passed over."""
        for process in (str(self._process.pid), *self.sql("SELECT pid FROM pg_stat_activity").split()):
            subprocess.run(["prlimit", "--pid", process, f"--fsize={size}:"], user=OWNER, stderr=subprocess.DEVNULL)

    def sql(self, statement: str) -> str:
        return subprocess.check_output(self._psql("-c", statement), env=self._secret(), text=True).strip()

    def session(self) -> "subprocess.Popen[str]":
        """Runs the statements that are written to it, until that is closed."""
        pipe = subprocess.PIPE
        return subprocess.Popen(self._psql(), env=self._secret(), stdin=pipe, stdout=pipe, text=True)

    def _psql(self, *options: str) -> list[str]:
        return [program("psql"), "-XAtq", *options, f"postgresql://tilefuse@127.0.0.1:{self.port}/postgres"]

    def _secret(self) -> dict[str, str]:
        return os.environ | {"PGPASSWORD": self.password}


@contextmanager
def clusters(count: int) -> Iterator[list[Cluster]]:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
    password = secrets.token_hex(8)
    with ExitStack() as stack:
        # The owner must be able to reach the folder, which it may not in root's own TMPDIR.
        root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tilefuse-postgres-", dir=OWNER and "/tmp")))
        (root / "password").write_text(password)
        if OWNER:
            shutil.chown(root, OWNER)
            shutil.chown(root / "password", OWNER)
        create = [program("initdb"), "-U", "tilefuse", "-A", "md5", "--pwfile=password", "-N", "-E", "UTF8"]
        subprocess.run([*create, "--no-locale", "0"], user=OWNER, cwd=root, stdout=subprocess.DEVNULL, check=True)
        for number in range(1, count):
            subprocess.run(["cp", "-a", "0", str(number)], user=OWNER, cwd=root, check=True)
        started = []
        for number in range(count):
            started.append(Cluster(root / str(number), password))
            stack.callback(started[-1].crash)
        yield started


@contextmanager
def cluster_if(wanted: bool) -> Iterator[Cluster | None]:
    with ExitStack() as stack:
        yield stack.enter_context(clusters(1))[0] if wanted else None

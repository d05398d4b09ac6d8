"""Random writes to a server, with a record of what it must hold after them."""

import random
import subprocess
from pathlib import Path

from serving import RASQL, Reply, Server

MOST_ARRAYS = 5
SIZES = (1_000, 100_000, 100_000, 500_000, 3_000_000)


class RefusedError(Exception):
    """The server answered with an error."""


def accepted(reply: Reply) -> Reply:
    if reply.status != 200:
        raise RefusedError(f"{reply.status} {reply.text}")
    return reply


def run_command(name: str, database: Path | str, *arguments: str) -> str:
    """What a command prints. The check ends if it fails."""
    command = [RASQL, *name.split(), "--db", str(database), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    if done.returncode:
        raise SystemExit(f"rasql {name} failed.\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


class Writer:
    """The only writer of one collection. It knows every cell of it, with and without the write that is under way."""

    def __init__(self, server: Server, collection: str, seed: int) -> None:
        self.collection = collection
        self.random = random.Random(seed)
        self.writes = 0
        self.acknowledged: list[bytes] = []
        self.in_doubt: list[bytes] | None = None
        accepted(server.ask(f"create collection {collection} GreySet1"))

    def write(self, server: Server) -> None:
        """One statement, or a transaction of several."""
        arrays = list(self.acknowledged)
        if self.random.random() < 0.7:
            self._statement(server, arrays, {})
        else:
            within = {"transaction": accepted(server.ask("begin")).headers["X-Rasql-Transaction"]}
            for _ in range(self.random.randint(2, 3)):
                self._statement(server, arrays, within)
            self.in_doubt = arrays
            accepted(server.ask("commit", (), **within))
        self.acknowledged, self.in_doubt = arrays, None
        self.writes += 1

    def _statement(self, server: Server, arrays: list[bytes], within: dict[str, str]) -> None:
        oids = self._oids(server, within)
        choice = self.random.randrange(MOST_ARRAYS)
        start, cells = 0, b""
        if choice >= len(arrays):
            cells = self.random.randbytes(self.random.choice(SIZES))
            query = f"insert into {self.collection} values $1 tiling regular [0:32767]"
            arrays.append(cells)
        elif self.random.random() < 0.25:
            query = f"delete from {self.collection} as c where oid(c) = {oids[choice]}"
            del arrays[choice]
        else:
            old = arrays[choice]
            start, last = sorted(self.random.choices(range(len(old)), k=2))
            cells = self.random.randbytes(last + 1 - start)
            query = f"update {self.collection} as c set c[{start}:{last}] assign $1 where oid(c) = {oids[choice]}"
            arrays[choice] = old[:start] + cells + old[last + 1 :]
        if not within:
            self.in_doubt = arrays
        shape = {"mdddomain": f"[{start}:{start + len(cells) - 1}]", "mddtype": "GreyString"} if cells else {}
        accepted(server.ask(query, [cells] if cells else [], **within, **shape))

    def _oids(self, server: Server, within: dict[str, str]) -> list[str]:
        return accepted(server.ask(f"select oid(c) from {self.collection} as c", (), **within)).text.split()

    def verify(self, server: Server) -> bool:
        """Compares every cell, and tells whether a write that was never acknowledged is there."""
        query = f"select c from {self.collection} as c where oid(c) = "
        found = [accepted(server.ask(query + oid)).body for oid in self._oids(server, {})]
        if found not in (self.acknowledged, self.in_doubt):
            raise SystemExit(
                f"After {self.writes} writes, {self.collection} has lost one or holds part of one: its arrays have"
                f" {[len(a) for a in found]} cells, and those acknowledged {[len(a) for a in self.acknowledged]}."
            )
        unacknowledged = found != self.acknowledged
        self.acknowledged, self.in_doubt = found, None
        return unacknowledged

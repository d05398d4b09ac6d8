"""A mix of reads and writes in which every answer is known beforehand, however the clients interleave."""

import struct
import time
from collections import Counter
from random import Random

from serving import Reply, Server

SIDE = 2000
SHEET_ROWS = 256
SHEET_COLUMNS = 128
BANKS = 12
ACCOUNTS = 4
OPENING_BALANCE = 1000


class WrongAnswerError(Exception):
    pass


def expect(what: str, got: object, wanted: object) -> None:
    if got != wanted:
        raise WrongAnswerError(f"{what}: got {got!r:.300}, not {wanted!r:.300}")


def longs(reply: Reply) -> list[int]:
    return list(struct.unpack(f"<{len(reply.body) // 4}i", reply.body))


def balance_of(bank: int, account: int) -> str:
    """An account is an array of two cells: its number and its balance."""
    return f"select a[1] from bank{bank} as a where a[0] = {account}"


def payment(bank: int, account: int, amount: int) -> str:
    return f"update bank{bank} as a set a assign a + <[0:1] 0, {amount}> where a[0] = {account}"


def fill(server: Server, clients: int) -> None:
    statements = [
        f"select marray x in [0:{SIDE - 1},0:{SIDE - 1}] values (long)(3 * x[0] + 5 * x[1]) into ramp",
        "create collection notes LongSet1",
    ]
    for bank in range(BANKS):
        statements.append(f"create collection bank{bank} LongSet1")
        statements += [f"insert into bank{bank} values <[0:1] {n}, {OPENING_BALANCE}>" for n in range(ACCOUNTS)]
    blank = f"marray x in [0:{SHEET_ROWS - 1},0:{SHEET_COLUMNS - 1}] values 0l"
    for number in range(clients):
        statements.append(f"create collection sheet{number} LongSet")
        statements.append(f"insert into sheet{number} values {blank} tiling regular [0:31,0:{SHEET_COLUMNS - 1}]")
    for statement in statements:
        reply = server.ask(statement)
        expect(f"{statement}: {reply.text}", reply.status, 200)


class Client:
    """One connection. It reads the shared ramp, overwrites a sheet of its own, and moves money between accounts."""

    def __init__(self, server: Server, number: int, seed: int) -> None:
        self.server = server
        self.number = number
        self.dice = Random(f"{seed}/{number}")
        self.rows: list[int | None] = [None] * SHEET_ROWS
        self.moved: Counter[tuple[int, int]] = Counter()
        self.statuses: Counter[int] = Counter()

    def step(self) -> None:
        weights = {
            self.sum_a_window: 30,
            self.fetch_a_window: 20,
            self.count_a_window: 15,
            self.read_the_sheet: 12,
            self.overwrite_the_sheet: 12,
            self.insert_and_delete: 3,
            self.transfer: 4,
            self.audit: 4,
        }
        self.dice.choices(list(weights), list(weights.values()))[0]()

    def ask(self, query: str, **parameters: str) -> Reply:
        """Does as the server says when it is full."""
        while True:
            reply = self.server.ask(query, (), **parameters)
            self.statuses[reply.status] += 1
            if reply.status == 200 or (reply.status, query) == (409, "commit"):
                return reply
            expect(f"{query}: {reply.text}", reply.status, 503)
            time.sleep(int(reply.headers["Retry-After"]))

    def check(self, query: str, wanted: object, **parameters: str) -> None:
        expect(query, self.ask(query, **parameters).text, str(wanted))

    def span(self, extent: int, longest: int) -> range:
        length = self.dice.randint(2, longest)
        start = self.dice.randrange(extent - length + 1)
        return range(start, start + length)

    def window(self, longest: int) -> tuple[range, range, str]:
        rows, columns = self.span(SIDE, longest), self.span(SIDE, longest)
        return rows, columns, f"r[{rows[0]}:{rows[-1]},{columns[0]}:{columns[-1]}]"

    def sum_a_window(self) -> None:
        rows, columns, window = self.window(SIDE)
        factor = self.dice.randint(2, 1000)
        total = 3 * sum(rows) * len(columns) + 5 * sum(columns) * len(rows)
        self.check(f"select add_cells({window} * {factor}) from ramp as r", total * factor)

    def count_a_window(self) -> None:
        rows, columns, window = self.window(200)
        bound = 3 * self.dice.choice(rows) + 5 * self.dice.choice(columns)
        below = sum(min(len(columns), max(0, (bound - 3 * row) // 5 - columns[0] + 1)) for row in rows)
        self.check(f"select count_cells({window} <= {bound}) from ramp as r", below)

    def fetch_a_window(self) -> None:
        rows, columns, window = self.window(30)
        query = f"select {window} from ramp as r"
        expect(query, longs(self.ask(query)), [3 * row + 5 * column for row in rows for column in columns])

    def overwrite_the_sheet(self) -> None:
        rows, value = self.span(SHEET_ROWS, 40), self.dice.randrange(1 << 20)
        cells = f"marray x in [{rows[0]}:{rows[-1]},0:{SHEET_COLUMNS - 1}] values (long)({value} + x[0] * x[1])"
        self.ask(f"update sheet{self.number} as s set s assign {cells}")
        self.rows[rows.start : rows.stop] = [value] * len(rows)

    def read_the_sheet(self) -> None:
        column = self.dice.randrange(SHEET_COLUMNS)
        query = f"select s[*:*,{column}] from sheet{self.number} as s"
        wanted = [0 if value is None else value + row * column for row, value in enumerate(self.rows)]
        expect(query, longs(self.ask(query)), wanted)

    def insert_and_delete(self) -> None:
        value = self.dice.randrange(1 << 20)
        mine = f"from notes as n where n[0] = {self.number}"
        self.ask(f"insert into notes values <[0:1] {self.number}, {value}>")
        self.check(f"select n[1] {mine}", value)
        self.ask(f"delete {mine}")
        self.check(f"select n[1] {mine}", "")

    def transfer(self) -> None:
        bank = self.dice.randrange(BANKS)
        payer, payee = self.dice.sample(range(ACCOUNTS), 2)
        amount = self.dice.randint(1, 100)
        inside = {"transaction": self.ask("begin").headers["X-Rasql-Transaction"]}
        before = int(self.ask(balance_of(bank, payer), **inside).text)
        self.ask(payment(bank, payer, -amount), **inside)
        self.ask(payment(bank, payee, amount), **inside)
        self.check(balance_of(bank, payer), before - amount, **inside)
        ending = "rollback" if self.dice.random() < 0.1 else "commit"
        if self.ask(ending, **inside).status == 200 and ending == "commit":
            self.moved.update({(bank, payer): -amount, (bank, payee): amount})

    def balances(self, bank: int) -> list[int]:
        return [int(line) for line in self.ask(f"select a[1] from bank{bank} as a").text.split()]

    def audit(self) -> None:
        """Half a transfer would change the sum."""
        expect(
            "the sum of a bank's accounts", sum(self.balances(self.dice.randrange(BANKS))), ACCOUNTS * OPENING_BALANCE
        )


def settle(clients: list[Client]) -> None:
    """Once all is quiet: exactly the acknowledged writes are there."""
    for bank in range(BANKS):
        wanted = [OPENING_BALANCE + sum(client.moved[bank, n] for client in clients) for n in range(ACCOUNTS)]
        expect(f"the final balances of bank{bank}", clients[0].balances(bank), wanted)
    for client in clients:
        client.read_the_sheet()

"""Good uploads, which the server itself writes, and ways to damage them."""

import struct
import zlib
from dataclasses import dataclass, field
from random import Random

from serving import Server

GREY = "(marray x in [0:20,0:11] values (char)(x[0] * x[1]))"
ARRAYS = [
    GREY,
    f"{GREY} > 9",
    f"(unsigned short){GREY}",
    f"{GREY} * 0.5f",
    f"{{{GREY}, {GREY}, 7c}}",
    f"{GREY} null values [0]",
    "marray x in [0:2,0:3,0:4] values x[0] - 0.25d * x[2]",
]
FORMATS = ["png", "jpeg", "tiff", "netcdf", "zarr", "npy", "csv", "json"]
TEXT_OPTIONS = '"domain=[0:20,0:11];basetype=float"'
USES = ["select @", "select add_cells(@)", "select sdom(@)", 'select encode(@, "tiff")', "select @[1:2,3]"]
WORDS = [0, 1, 2, 3, 8, 0x7F, 0xFF, 0x7FFF, 0xFFFF, 0x10000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 2**63 - 1, 2**64 - 1]


@dataclass(frozen=True)
class Sample:
    """A file, the expression that reads it as `$1`, and the request's other parameters."""

    content: bytes
    expression: str
    parameters: dict[str, str] = field(default_factory=dict)


def samples(server: Server) -> list[Sample]:
    found = [Sample(server.ask(f"select {GREY}").body, "$1", {"mdddomain": "[0:20,0:11]", "mddtype": "GreyImage"})]
    for kind in FORMATS:
        options = f', "{kind}", {TEXT_OPTIONS}' if kind in ("csv", "json") else ""
        replies = [server.ask(f'select encode({array}, "{kind}")') for array in ARRAYS]
        found += [Sample(reply.body, f"decode($1{options})") for reply in replies if reply.status == 200]
    return found


def damaged(content: bytes, dice: Random) -> bytes:
    data = bytearray(content)
    for _ in range(dice.choice((1, 1, 2, 5))):
        # Headers are at the start of a file, or else at its end.
        near = int(dice.expovariate(1 / 80))
        place = dice.choice((near, near, len(data) - 1 - near, dice.getrandbits(24))) % max(1, len(data))
        match dice.choices(range(5), [4, 6, 1, 1, 1])[0]:
            case 0:
                data[place : place + 1] = dice.randbytes(1)
            case 1:
                size = dice.choice((1, 2, 4, 4, 8))
                place -= place % min(size, 2)
                word = dice.choice(WORDS) % 256**size
                data[place : place + size] = word.to_bytes(size, "big" if dice.random() < 0.5 else "little")
            case 2:
                del data[place:]
            case 3:
                del data[place : place + dice.randint(1, 16)]
            case _:
                data[place:place] = data[place : place + dice.randint(1, 64)] * dice.choice((1, 3, 500))
    if data.startswith(b"\x89PNG"):
        _mend_checksums(data)
    return bytes(data)


def _mend_checksums(png: bytearray) -> None:
    """Otherwise nearly all damage would stop at the first test of a checksum."""
    start = 8
    while start + 12 <= len(png) and (end := start + 8 + struct.unpack_from(">I", png, start)[0]) + 4 <= len(png):
        struct.pack_into(">I", png, end, zlib.crc32(png[start + 4 : end]))
        start = end + 4

"""Parameters have the names and the units that cfgrib gets from ecCodes."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import eccodes
import numpy as np

from peers.harness import Bench
from weather.messages import key_of, regular, write

CENTRES = {"ecmf": 98, "kwbc": 7, "edzw": 78, "cwao": 54}
EVERYDAY = [129, 130, 131, 133, 134, 151, 157, 165, 167, 168, 169, 172, 228, 228228, 228246, 260015]
TEMPLATES = {0, 1, 2, 5, 6, 7, 8, 9, 10, 11, 12, 15, 40, 41, 42, 43, 48, 49, 60, 61, 70, 71, 72, 73, 103, 104}


def _numbers(edition: int, centre: str) -> list[int]:
    """Those of the parameters in the tables of the WMO and of a centre."""
    folder = Path(eccodes.codes_definition_path(), f"grib{edition}")
    files = [folder / "paramId.def", *folder.glob(f"localConcepts/{centre.replace('cwao', 'ecmf')}/paramId.def")]
    return [int(number) for file in files for number in re.findall(r"^'(\d+)'", file.read_text("utf-8"), re.MULTILINE)]


def _compare(t: Bench, edition: int, centre: str, number: int) -> None:
    version = {"tablesVersion": int(t.rng.choice([30, 35]))} if edition == 2 else {}
    try:
        message = write(
            edition, regular(3, 2) | {"centre": CENTRES[centre]} | version | {"paramId": number}, np.ones(6)
        )
    except eccodes.CodesInternalError:
        return  # These tables have no code for it.
    name = key_of(message, "cfVarName")
    # Some of DWD's parameters bring its grid of triangles with them.
    if name == "unknown" or key_of(message, "gridType") != "regular_ll":
        return
    if edition == 2 and _is_beyond_us(message, centre):
        return
    path = t.path(f"name{t.checks}.grib")
    path.write_bytes(message)
    label = f"parameter {number} from {centre} in GRIB {edition} {version}"
    with t.case(label):
        got = json.loads(t.export(f'select c from "{path}" as c', "name.json", {"coordinates": True}).read_text())
        wanted = name, key_of(message, "units").replace("~", "")
        found = got["name"], got["attrs"].get("units", "")
        t.check(label, found == wanted, f"{found}, not {wanted}")


def _is_beyond_us(message: bytes, centre: str) -> bool:
    """Whether it has a template that we refuse, a statistic of a statistic, or another centre's local code."""
    template = key_of(message, "productDefinitionTemplateNumber")
    nested = key_of(message, "stepType") != "instant" and template == 8 and key_of(message, "numberOfTimeRanges") > 1
    local = centre == "cwao" and max(key_of(message, "parameterCategory"), key_of(message, "parameterNumber")) >= 192
    return template not in TEMPLATES or nested or local


@contextmanager
def _silenced() -> Iterator[None]:
    """ecCodes lists all parameters on standard error when its tables lack the one that was asked for."""
    saved = os.dup(2)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def run(t: Bench, rounds: int) -> None:
    for edition, centre in [(1, "ecmf"), (1, "edzw"), *((2, centre) for centre in CENTRES)]:
        for number in [*EVERYDAY, *t.rng.choice(_numbers(edition, centre), 25 * rounds)]:
            with _silenced():
                _compare(t, edition, centre, int(number))

#!/usr/bin/env python3
"""Makes the table of GRIB parameters from the definitions of ecCodes, whose folder is the argument.

ecCodes names a field by the entry that has the most conditions among those that hold. It looks first in the tables
of the WMO and of the field's centre, then in ECMWF's, and then in those that ECMWF has retired. This script lists
the entries in that order, so that a reader can take the first that fits. A line has, between tabs:

  the code     table_number in GRIB 1, and discipline_category_number in GRIB 2
  the tables   a letter for each set of tables in which it counts, as in SETS
  conditions   key=number, by the short keys of KEYS. -1 is a missing number
  cfgrib's name, the units, the long name, and CF's standard name
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TABLE = Path(__file__).parent / "src/main/resources/io/tilefuse/formats/grib/product/parameters.tsv"

# The folder of a centre, and the suffix of its files: ECMWF before and since version 34 of the WMO's tables, NCEP, DWD,
# and all others.
SETS = {"e": ("ecmf", ".lte33"), "E": ("ecmf", ""), "N": ("kwbc", ""), "D": ("edzw", ""), "W": ("", "")}
CODES = {1: ["table2Version", "indicatorOfParameter"], 2: ["discipline", "parameterCategory", "parameterNumber"]}
SCALED = {
    "FirstFixedSurface": "first",
    "SecondFixedSurface": "second",
    "LowerLimit": "lower",
    "UpperLimit": "upper",
    "FirstSize": "sizeFrom",
    "SecondSize": "sizeTo",
    "FirstWavelength": "wavelengthFrom",
    "SecondWavelength": "wavelengthTo",
    "LowerWavePeriodLimit": "periodFrom",
    "UpperWavePeriodLimit": "periodTo",
}
KEYS = {
    "indicatorOfTypeOfLevel": "surface",
    "level": "level",
    "topLevel": "top",
    "bottomLevel": "bottom",
    "timeRangeIndicator": "range",
    "typeOfFirstFixedSurface": "surface",
    "typeOfSecondFixedSurface": "secondSurface",
    "typeOfStatisticalProcessing": "statistic",
    "typeOfGeneratingProcess": "process",
    "localTablesVersion": "localTables",
    "constituentType": "constituent",
    "aerosolType": "aerosol",
    "probabilityType": "probability",
    "lengthOfTimeRange": "length",
    "indicatorOfUnitForTimeRange": "lengthUnit",
    "typeOfSizeInterval": "size",
    "typeOfWavelengthInterval": "wavelength",
    "typeOfWavePeriodInterval": "period",
    **{f"scaledValueOf{key}": short for key, short in SCALED.items()},
    **{f"scaleFactorOf{key}": f"{short}Scale" for key, short in SCALED.items()},
}
IMPLIED = {"is_chemical", "is_aerosol", "is_aerosol_optical"}  # by the type of the constituent or the aerosol

Conditions = frozenset[tuple[str, str]]


@cache
def entries(file: Path) -> dict[str, list[tuple[Conditions, str]]]:
    """The conditions and the value of each entry of a file, by their code."""
    found = defaultdict(list)
    text = file.read_text("utf-8") if file.exists() else ""
    for value, body in re.findall(r"^'(.*)' *= *\{([^}]*)\}", text, re.MULTILINE):
        keys = dict(re.findall(r"(\w+) *= *([^;]*?) *;", body.replace("missing()", "-1")))
        for names in CODES.values():
            # A list is for statistics of statistics, which we do not tell apart.
            if set(names) <= set(keys) and "[" not in body:
                code = "_".join(keys.pop(name) for name in names)
                found[code].append((frozenset(keys.items()), value))
    return found


@dataclass
class Tables:
    """Those that hold for the messages of one edition from one centre."""

    master: Path
    centre: str
    suffix: str

    def tiers(self, concept: str) -> list[list[Path]]:
        """The files in which a concept is sought, tier by tier. In a tier, the later of two equal entries wins."""
        own, ecmwf = (self.master / "localConcepts" / folder for folder in (self.centre, "ecmf"))
        name = f"{concept}{'' if concept.startswith('cf') else self.suffix}.def"
        tiers = [(own, name), (ecmwf, name), (ecmwf, f"{concept}.legacy.def")]
        if concept == "cfVarName":
            tiers = tiers[: 1 if self.master.name == "grib2" else 2]
        return [[folder / file, self.master / file] for folder, file in tiers]

    def ranked(self, concept: str, code: str) -> Iterator[tuple[Conditions, str]]:
        for rank, files in enumerate(self.tiers(concept)):
            if rank == 0 or self.borrows(code):
                tier = [entry for file in files for entry in entries(file).get(code, [])]
                yield from sorted(tier, key=lambda entry: len(entry[0]))[::-1]

    def borrows(self, code: str) -> bool:
        """Whether ECMWF's name may serve. Unlike ecCodes, we do not give it to a code that is another centre's own."""
        numbers = [int(part) for part in code.split("_")]
        if len(numbers) == 2:
            return self.centre != "kwbc" or numbers[0] < 128
        return self.centre == "ecmf" or numbers[0] == 192 or max(numbers) < 192

    def value(self, concept: str, code: str, conditions: Conditions) -> str:
        return next((value for needed, value in self.ranked(concept, code) if needed <= conditions), "")

    def codes(self) -> set[str]:
        return {code for files in self.tiers("shortName") for file in files for code in entries(file)}

    def rows(self, code: str) -> list[str]:
        """Its lines for a code, without their first two columns."""
        names = [conditions for conditions, _ in self.ranked("cfVarName", code)]
        meanings = [conditions for conditions, _ in self.ranked("shortName", code)]
        # A name may hold for several meanings, so each of those comes first with the name's conditions added.
        both = [name | meaning for name in names for meaning in [*meanings, frozenset()]]
        kept: list[Conditions] = []
        for conditions in both + meanings:
            keys = [key for key, _ in conditions]
            possible = len(set(keys)) == len(keys) and set(keys) <= KEYS.keys() | IMPLIED
            if possible and not any(earlier <= conditions for earlier in kept):
                kept.append(conditions)
        return [row for conditions in kept if (row := self.row(code, conditions))]

    def row(self, code: str, conditions: Conditions) -> str:
        name, short, number, *rest = (
            self.value(concept, code, conditions)
            for concept in ("cfVarName", "shortName", "paramId", "units", "name", "cfName")
        )
        name = name or (f"p{number}" if re.match(r"[~\d]", short) else short)
        spelled = " ".join(sorted(f"{KEYS[key]}={value}" for key, value in conditions if key not in IMPLIED))
        columns = [spelled, name, *("" if text in ("~", "unknown") else text for text in rest)]
        return "\t".join(columns) if name else ""


def merged(lists: dict[str, list[str]]) -> list[tuple[str, str]]:
    """The rows of all sets with the letters of those that have them. Each set's rows keep their order."""
    rows: list[tuple[str, str]] = []
    for letter, own in lists.items():
        start = 0
        for row in own:
            at = next((n for n in range(start, len(rows)) if rows[n][1] == row), None)
            if at is None:
                rows.insert(start, (letter, row))
            else:
                rows[at], start = (rows[at][0] + letter, row), at
            start += 1
    return rows


def main(definitions: Path) -> None:
    lines = ["# Made by make_grib_parameters.py from the definitions of ecCodes: copyright ECMWF, Apache License 2.0."]
    for edition in CODES:
        master = definitions / f"grib{edition}"
        sets = {letter: Tables(master, centre, suffix * (edition - 1)) for letter, (centre, suffix) in SETS.items()}
        for code in sorted(set().union(*(tables.codes() for tables in sets.values()))):
            rows = merged({letter: tables.rows(code) for letter, tables in sets.items()})
            lines += [f"{code}\t{letters}\t{row}" for letters, row in rows]
    TABLE.write_text("\n".join(lines) + "\n", "ascii", "ignore")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Damaged queries of WCPS, and damaged parameters of WCS."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from fuzzing import files
from fuzzing.corpus import Script
from fuzzing.layers import OWS
from fuzzing.texts import JUNK, NUMBERS, Mutator
from serving import Server, fields_form, multipart

RESOURCES = Path(__file__).resolve().parents[2] / "ogc/src/test/resources"
FORMATS = ["csv", "json", "gml", "png", "jpeg", "tiff", "netcdf", "zarr"]
WRAPPERS = [
    *(f"{name}(@)" for name in ("add", "avg", "max", "count", "domain", "imageCrsDomain", "cellCount", "sqrt")),
    *(f"({cell})(@)" for cell in ("boolean", "char", "unsigned short", "int", "float")),
    *("(@)[x(#)]", "(@)[x(#:#), y(#:*)]", '(@)[x:"CRS:1"(#:#)]', "(@)[time(#:#)]", '(@)[y:"EPSG:3857"(#:#)]', "(@).#"),
    *("{a: @; b: #}", "(@) is null", "(@) overlay #", "switch case (@) > # return # default return @"),
    *("scale(@, #)", 'scale(@, {x:"CRS:1"(#:#)})', "extend(@, {x(#:#), y(#:#)})", "(flip @ along y)"),
    *("(sort @ along x by #)", "(coverage q over q x(#:#) values @)", "(condense + over q q(#:#) using @)"),
    *("clip(@, POLYGON((# #, 52 12, # #)))", "clip(@, LINESTRING(# #, 52 12)) with coordinates"),
    *('crsTransform(@, "EPSG:3035", {cubic})', 'crsTransform(@, "EPSG:4326", {near}, {Lat: #}, {Lon(#:#)})'),
]
OTHER_REQUESTS = [
    "service=WCS&version=2.1.0&request=DescribeCoverage&coverageId=cube,sonde&outputType=GeneralGridCoverage",
    "coverageId=utm&format=image/tiff&mediaType=multipart/related&outputCrs=EPSG:4326&interpolation=bilinear",
]


def _load(server: Server) -> bytes:
    """Gives the server the coverages of the module's tests, and returns one of their GeoTIFFs."""
    samples = RESOURCES / "coverages"
    contents = {maker.stem: server.ask(maker.read_text()).body for maker in samples.glob("*.*.rasql")}
    contents |= {table.name: table.read_bytes() for table in samples.glob("*.csv")}
    for name, content in contents.items():
        reply = server.post(fields_form({"collection": Path(name).stem}, [(name, content)]), "/import")
        if reply.status != 200:
            sys.exit(f"The coverages could not be made: {reply.text}")
    for statement in (samples / "statements.rasql").read_text().splitlines():
        server.ask(statement)
    return contents["map.tif"]


def episode(server: Server, dice: Random, timeout: str) -> Iterator[tuple[str, bytes]]:
    """Fills an empty database, and gives requests without end, each a few changes away from one of the tests'."""
    picture = _load(server)
    lines = [line for file in sorted((RESOURCES / "wcps").iterdir()) for line in file.read_text().splitlines()]
    written = [line.partition("-->")[0].strip() for line in lines if "-->" in line and "--> error" not in line]
    queries = [text.partition(" return ") for text in written if text.startswith("for ")]
    listings = [text for text in written if text.startswith("coverageId")] + OTHER_REQUESTS
    results = [re.sub(r'^encode\((.*), "\w+"\)$', r"\1", result) for _, _, result in queries]
    mutator = Mutator([Script(statements=written + listings, expressions=results)], WRAPPERS)
    while True:
        choice, upload = dice.random(), []
        if choice < 0.25:
            fields = _parameters(dice.choice(listings), listings, mutator, dice)
        elif choice < 0.4:
            fields = [("query", mutator.changed("".join(dice.choice(queries)), results, dice))]
        elif choice < 0.7:
            n = dice.randrange(len(queries))
            result = _nudged(results[n], dice) if dice.random() < 0.6 else mutator.changed(results[n], results, dice)
            fields = [("query", f"{queries[n][0]} return {_encoded(result, dice) if dice.random() < 0.7 else result}")]
        else:
            source, result = dice.choice(["map", "map", "utm", "cube", "rgb", "plain", "decode($1)"]), "c"
            for _ in range(dice.choice((1, 1, 2, 3))):
                result = mutator.wrapped(result, dice) if dice.random() < 0.4 else _tamely_wrapped(result, dice)
            fields = [("query", f"for c in ({source}) return {_encoded(result, dice)}")]
            upload = [files.damaged(picture, dice) if dice.random() < 0.5 else picture] if "$" in source else []
        parts = [(f'name="{name}"', value.encode()) for name, value in [*fields, ("timeout", timeout)]]
        yield OWS, multipart(parts + [('name="1"; filename="upload"', file) for file in upload])


def _nudged(text: str, dice: Random) -> str:
    """One number is replaced, often by a near one, which gets furthest."""
    pieces = re.split(r"(\d+)", text)
    if len(pieces) > 1:
        at = dice.randrange(1, len(pieces), 2)
        near = str(int(pieces[at]) + dice.choice((-2, -1, 1, 2))).zfill(len(pieces[at]))
        pieces[at] = dice.choice([near, dice.choice(NUMBERS)])
    return "".join(pieces)


def _tamely_wrapped(result: str, dice: Random) -> str:
    """With rising numbers that are indices or coordinates of the samples."""
    wrapper = dice.choice(WRAPPERS)
    numbers = iter(sorted(dice.choices(dice.choice([(0, 1, 2, 3), (10, 12, 13, 51, 52)]), k=wrapper.count("#"))))
    return re.sub("#", lambda _: str(next(numbers)), wrapper).replace("@", result)


def _encoded(result: str, dice: Random) -> str:
    options = dice.choice(["", "", "", "nodata=0", "outputType=GeneralGridCoverage", r"{\"transpose\": [0,1]}"])
    return f'encode({result}, "{dice.choice(FORMATS)}", "{options}")'


def _parameters(listing: str, others: list[str], mutator: Mutator, dice: Random) -> list[tuple[str, str]]:
    pairs = listing.split("&")
    for _ in range(dice.choice((1, 1, 2, 3))):
        at = dice.randrange(len(pairs))
        name, _, value = pairs[at].partition("=")
        match dice.choices(range(4), [5, 2, 3, 1])[0]:
            case 0:
                pairs[at] = (
                    f"{name}={_nudged(value, dice) if dice.random() < 0.5 else mutator.changed(value, NUMBERS, dice)}"
                )
            case 1:
                pairs[at] = f"{name}={dice.choice(dice.choice([NUMBERS, JUNK, FORMATS, ['']]))}"
            case 2:
                pairs.append(dice.choice(dice.choice(others).split("&")))
            case _:
                pairs = pairs[:at] + pairs[at + 1 :] or ["="]
    pairs += [] if "request=" in listing else ["request=GetCoverage"]
    return [(name, value) for name, _, value in (pair.partition("=") for pair in pairs)]

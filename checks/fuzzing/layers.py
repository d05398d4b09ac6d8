"""Damaged requests of WMS, WMTS and styles, as forms and as XML."""

import re
import sys
from collections.abc import Iterator
from itertools import product
from random import Random

from fuzzing.texts import JUNK, NUMBERS
from serving import Server, fields_form

OWS = "/rasdaman/ows"
STYLES = "/rasdaman/admin/layer/style/"

_CUBE = "time,level,lat,lon,heat\n" + "".join(
    f"2020-01-0{day},{level},{lat},{lon},{'' if lon == 75 else day + lat / 7 + lon}\n"
    for day, level, lat, lon in product((1, 2, 5), (500, 850), range(-75, 90, 30), range(15, 360, 30))
)
_VIEWS = {
    "photo": "{(char) c, (char) (c / 2), 7c}",
    "flags": "c > 99",
    "pair": "{warm: c, cold: (short) -c}",
    "polar": 'regrid(sel(c, lat(40:90)), crs("EPSG:3413"), step(500000))',
    "dot": "c[0,0,2:2,3:3]",
    "series": "c[*:*,0,0,0]",
}
_PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4AWNgAAIAAAUAAY27m/MAAAAASUVORK5CYII="
_SLD = '<ColorMap type="intervals"><ColorMapEntry color="#ff0000" quantity="5" opacity="0.5"/></ColorMap>'
_LAYERS = ["cube", "cube", *_VIEWS]
_CHOICES = {
    "layers": [*_LAYERS, "cube,photo", "polar,dot,flags"],
    "layer": _LAYERS,
    "query_layers": [*_LAYERS, "pair,photo"],
    "coverageId": _LAYERS,
    "styles": [*[""] * 6, "one", "cold"],
    "style": [*["default"] * 6, "one", "warm"],
    "styleId": ["one", "two"],
    "newStyleId": ["one", "two"],
    "crs": ["CRS:84", *(f"EPSG:{code}" for code in (4326, 4326, 3857, 3413, 3035, 32633, 4807, 27700, 2065, 8857))],
    "bbox": ["-90,-180,90,180", "0,170,10,190", "-2e7,-2e7,2e7,2e7", "0,0,1e-9,1e-9", "-1e6,1e6,3e6,5e6"],
    "width": ["1", "7", "64"],
    "height": ["1", "5", "64"],
    "format": ["image/png", "image/png", "image/jpeg"],
    "transparent": ["true", "FALSE"],
    "bgcolor": ["0x102030"],
    "time": ["2020-01-02", '"2020-01-01","2020-01-05T00:00:00.000Z"', "2019/2021", "current", "2020-01-01 P1D"],
    "elevation": ["500", "500/850", "850,500"],
    "dim_level": ["850"],
    "interpolation": ["near", "bilinear", "cubic", "average", "mode"],
    "colormap": ["magma", "blue-red", "ff000080,00ff00"],
    "range": ["0,1", "-1e308,0", "5,-5", "0,5e-324"],
    "i": ["0"],
    "j": ["0", "3"],
    "info_format": ["text/plain", "application/json"],
    "tileRow": ["0"],
    "tileCol": ["0", "0", "1"],
    "sections": ["Contents", "All", "ServiceProvider,OperationsMetadata"],
    "acceptVersions": ["2.0.1", "1.0.0,2.1.0"],
    "abstract": ["<Heat> & more"],
    "default": ["true", "false"],
    "wcpsQueryFragment": [
        "$c * 2",
        "$c + $cube",
        "$c.0",
        "switch case $c > 5 return {r: 1; g: 2; b: 3} default return 0",
    ],
    "rasqlTransformFragment": ["$Iterator > 3", "avg_cells($Iterator along time)", '$cube units "\\"$x"'],
    "legendGraphic": [_PNG, f"data:image/png;base64,{_PNG}"],
}
_TABLES = [
    ("ColorMap", '{"type": "ramp", "colorTable": {"-1e308": [0, 0, 0], "0.5": [1, 2, 3], "1e308": [9, 9, 9]}}'),
    ("ColorMap", '{"type": "values", "colorTable": {"1": [7]}}'),
    ("GDAL", '{"colorTable": [[0, 0, 0, 0], [255, 0, 0]]}'),
    ("SLD", _SLD),
]
_VERSIONS = {"WCS": "2.0.1", "WMS": "1.3.0", "WMTS": "1.0.0"}
_MAP = "layers styles crs bbox width height format"
_LOOKS = "time elevation dim_level colormap range"

# The service and the request, the parameters that it needs, and some that it may have.
_OPERATIONS = [
    *[("WMS", "GetMap", _MAP, f"{_LOOKS} transparent bgcolor interpolation")] * 5,
    ("WMS", "GetFeatureInfo", f"{_MAP} query_layers i j", f"{_LOOKS} info_format"),
    ("WMS", "GetLegendGraphic", "layer", f"{_LOOKS} style format"),
    *[("WMTS", "GetTile", "layer style format tileRow tileCol", _LOOKS)] * 2,
    ("WMTS", "GetFeatureInfo", "layer tileRow tileCol i j", _LOOKS),
    *((service, "GetCapabilities", "", "sections acceptVersions") for service in ("WCS", "WMS", "WMTS")),
]
_STYLE_PARTS = "newStyleId abstract default wcpsQueryFragment rasqlTransformFragment legendGraphic"
_XML = [
    '<GetCapabilities service="WMTS"><Sections><Section>All</Section></Sections></GetCapabilities>',
    '<w:DescribeCoverage xmlns:w="urn:w" service="WCS"><w:CoverageId>cube</w:CoverageId></w:DescribeCoverage>',
    '<GetCoverage service="WCS" version="2.0.1"><Extension><RangeSubset><RangeItem><RangeInterval>'
    "<startComponent>warm</startComponent><endComponent>cold</endComponent></RangeInterval></RangeItem></RangeSubset>"
    "<ScaleToSize><TargetAxisSize><axis>lat</axis><targetSize>3</targetSize></TargetAxisSize></ScaleToSize>"
    "</Extension><CoverageId>pair</CoverageId><DimensionSlice><Dimension>time</Dimension>"
    "<SlicePoint>2020-01-02</SlicePoint></DimensionSlice><DimensionTrim><Dimension>lon</Dimension>"
    "<TrimLow>10</TrimLow><TrimHigh>99</TrimHigh></DimensionTrim><format>application/json</format></GetCoverage>",
    "<ProcessCoverages><query>for $c in (cube) return max($c) * $1</query><extraParameter>2</extraParameter>"
    "</ProcessCoverages>",
    '<GetTile service="WMTS"><Layer>cube</Layer><Style/><Format>image/png</Format><DimensionNameValue name="time">'
    "2020-01-02</DimensionNameValue><TileMatrixSet>WebMercatorQuad</TileMatrixSet><TileMatrix>1</TileMatrix>"
    "<TileRow>0</TileRow><TileCol>1</TileCol></GetTile>",
]
_NAMING = {"service", "request", "version", "format", "layer", "layers", "style", "styles", "coverageId"}
_PIECE = re.compile(r"</?[\w:]+>|-?\d+(?:\.\d+)?(?:e-?\d+)?|\w+|.", re.DOTALL)
_ODDS = [*JUNK, "", "/", "&e;", "&#0;", "<![CDATA[", "<!DOCTYPE a [<!ENTITY e 'x'>]>", "," * 2000, "9" * 500, "(" * 300]


def _damaged(text: str, dice: Random) -> str:
    """Mostly a number is replaced, which gets furthest."""
    pieces = _PIECE.findall(text) or [""]
    numbers = [n for n, piece in enumerate(pieces) if piece[-1:].isdigit()]
    if numbers and dice.random() < 0.6:
        pieces[dice.choice(numbers)] = dice.choice(NUMBERS)
    else:
        other = dice.choice(dice.choice(list(_CHOICES.values())))
        pieces[dice.randrange(len(pieces))] = dice.choice([dice.choice(_ODDS), dice.choice(pieces) * 2, other])
    return "".join(pieces)


def _chosen(needed: str, optional: str, dice: Random) -> dict[str, str]:
    names = needed.split() + [name for name in optional.split() if dice.random() < 0.2]
    return {name: dice.choice(_CHOICES[name]) for name in names}


def _whole(dice: Random) -> tuple[str, dict[str, str]]:
    kind = dice.random()
    if kind < 0.1:
        return OWS, {"request": dice.choice(_XML)}
    if kind < 0.25:
        fields = _chosen("coverageId styleId", _STYLE_PARTS, dice)
        if dice.random() < 0.5:
            fields["colorTableType"], fields["colorTableDefinition"] = dice.choice(_TABLES)
        return STYLES + dice.choice(["add", "add", "update", "remove"]), fields
    service, request, needed, optional = dice.choice(_OPERATIONS)
    fields = {"service": service, "request": request, "version": _VERSIONS[service]} | _chosen(needed, optional, dice)
    if "tileRow" in fields:
        layer = fields["layer"]
        own = [
            (f"{layer}:EPSG:{code}", layer + step) for code in ("4326", "4326:square", "3413") for step in ("", "_2")
        ]
        fields["tileMatrixSet"], fields["tileMatrix"] = dice.choice([*own, *[("WebMercatorQuad", "2")] * 3])
    return OWS, fields


def episode(server: Server, dice: Random, timeout: str) -> Iterator[tuple[str, bytes]]:
    """Fills an empty database with layers, and gives paths and bodies without end."""
    setup = [server.post(fields_form({"collection": "cube"}, [("cube.csv", _CUBE.encode())]), "/import")]
    setup += [server.ask(f"create view {name} as select {cells} from cube as c") for name, cells in _VIEWS.items()]
    for reply in setup:
        if reply.status != 200:
            sys.exit(f"The layers could not be made: {reply.text}")
    while True:
        path, fields = _whole(dice)
        # Damage to the names of the service and the request, or of a layer, is refused at once.
        weights = [1 if name in _NAMING else 5 for name in fields]
        for name in dice.choices(list(fields), weights, k=dice.choice([0, 1, 1, 2])):
            if dice.random() < 0.05:
                fields.pop(name, None)
            else:
                fields[name] = _damaged(fields.get(name, ""), dice)
        yield path, fields_form(fields | {"timeout": timeout})

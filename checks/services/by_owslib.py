"""What OWSLib reads, going by the capabilities alone."""

import io
import json
import math
from typing import Any

import numpy as np
import xarray
from owslib.wcs import WebCoverageService
from owslib.wms import WebMapService
from owslib.wmts import WebMapTileService
from PIL import Image

from maps import band
from peers.harness import Bench, Cells
from services import DATES, GREYS, Layer

_GREYS = dict(pair.split("=") for pair in GREYS.split("&"))
_METRES_PER_DEGREE = math.pi * 6_378_137 / 180


def _shown(answer: Any) -> Cells:  # noqa: ANN401
    pixels = np.asarray(Image.open(io.BytesIO(answer.read())).convert("RGBA"))
    return np.ma.masked_array(pixels[..., 0], pixels[..., 3] == 0)


def _wms(t: Bench, url: str, layers: dict[str, Layer]) -> None:
    service = WebMapService(url, version="1.3.0")
    for label, layer in layers.items():
        *box, crs = service[layer.name].boundingBox
        t.same(f"WMS: the box of {label}", box, layer.box, atol=1e-6)
        window = {"layers": [layer.name], "srs": crs, "bbox": box, "size": layer.last.shape[::-1]}
        window |= {"format": "image/png", "transparent": True}
        t.same(f"WMS: the cells of {label}", _shown(service.getmap(**window, **_GREYS)), layer.last)
        row, column = map(int, np.argwhere(~layer.last.mask)[77])
        info = json.load(service.getfeatureinfo(**window, xy=(column, row), info_format="application/json"))
        t.same(f"WMS: a cell of {label}", [*info["features"][0]["properties"].values()][-1], layer.last[row, column])
    region = layers["region"]
    dates, levels = service[region.name].timepositions, service[region.name].elevations
    t.check("WMS: the dates", [date[:10] for date in dates] == DATES, str(dates))
    window = {"layers": [region.name], "srs": "EPSG:4326", "bbox": region.box, "size": (60, 40), "transparent": True}
    answer = service.getmap(**window, format="image/png", time=dates[1], elevation=levels[0], **_GREYS)
    t.same("WMS: another date and level", _shown(answer), region.cells[1, 0])


def _wmts(t: Bench, url: str, layers: dict[str, Layer]) -> None:
    service = WebMapTileService(url)
    for label, layer in layers.items():
        name = next(iter(service[layer.name].tilematrixsetlinks))
        finest = [*service.tilematrixsets[name].tilematrix.values()][-1]
        side = finest.scaledenominator * 0.00028 / (_METRES_PER_DEGREE if layer.code == 4326 else 1)
        place = [*finest.topleftcorner, side]
        t.same(f"WMTS: the place of {label}", place, [layer.north, layer.west, layer.side], rtol=1e-9)
        tile = {"layer": layer.name, "tilematrixset": name, "tilematrix": finest.identifier, **_GREYS}
        tiles = [
            np.ma.hstack([_shown(service.gettile(**tile, row=y, column=x)) for x in range(finest.matrixwidth)])
            for y in range(finest.matrixheight)
        ]
        whole, (rows, columns) = np.ma.vstack(tiles), layer.last.shape
        t.same(f"WMTS: the cells of {label}", whole[:rows, :columns], layer.last)
        t.check(f"WMTS: the padding of {label}", whole.count() == layer.last.count())


def _wcs(t: Bench, url: str, layers: dict[str, Layer]) -> None:
    service = WebCoverageService(url, version="2.0.1")
    region, scene = layers["region"], layers["scene"]
    t.check("WCS: the list", {layer.name for layer in layers.values()} <= set(service.contents))
    west, south, east, north = scene.box
    t.same("WCS: the box", service[scene.name].boundingboxes[0]["bbox"], [south, west, north, east], atol=1e-6)
    grid = service[region.name].grid
    sizes = {label: int(high) + 1 for label, high in zip(grid.axislabels, grid.highlimits, strict=True)}
    t.check("WCS: the grid", sizes == {"time": 3, "level": 3, "lat": 40, "lon": 60}, str(sizes))
    subsets = [("lat", 52, 55), ("lon", 0, 2), ("time", DATES[1])]
    t.path("part.nc").write_bytes(service.getCoverage(region.name, format="application/netcdf", subsets=subsets).read())
    with xarray.open_dataset(t.path("part.nc")) as part:
        t.same("WCS: the cells of a part", part["heat"].values, region.cells[1, :, 20:32, 20:28])
        t.same("WCS: its latitudes", part["lat"].values, 54.875 - np.arange(12) / 4)
        t.same("WCS: its longitudes", part["lon"].values, 0.125 + np.arange(8) / 4)
    t.path("whole.tif").write_bytes(service.getCoverage(scene.name, format="image/tiff").read())
    t.same("WCS: the cells of a scene", band(t.path("whole.tif")), scene.last)


def run(t: Bench, layers: dict[str, Layer]) -> None:
    for service in _wms, _wmts, _wcs:
        service(t, t.url("/rasdaman/ows"), layers)

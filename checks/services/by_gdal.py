"""What GDAL's drivers read. Each pixel is held against the cell at the place where GDAL puts it."""

from typing import Any
from urllib.parse import urlencode

import numpy as np
from osgeo import gdal, osr

from peers.harness import Bench, Cells
from services import DATES, Layer

_STYLE = '{"type": "ramp", "colorTable": {"0": [0, 0, 0], "255": [255, 255, 255]}}'


def _compare(t: Bench, label: str, file: Any, layer: Layer, wanted: float = 1) -> None:  # noqa: ANN401
    """At least the wanted share of the pixels must be right, and a fifth must be on the layer."""
    west, width, _, north, _, height = file.GetGeoTransform()
    x, y = np.meshgrid(
        west + (np.arange(file.RasterXSize) + 0.5) * width, north + (np.arange(file.RasterYSize) + 0.5) * height
    )
    systems = [file.GetSpatialRef(), osr.SpatialReference(epsg=layer.code)]
    for system in systems:
        system.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    points = np.array(osr.CoordinateTransformation(*systems).TransformPoints(np.c_[x.ravel(), y.ravel()]))
    cells = layer.at(points[:, 0], points[:, 1]).reshape(x.shape)
    got: Cells = np.ma.masked_invalid(file.GetRasterBand(1).ReadAsMaskedArray().astype(float))
    share = np.mean(got.filled(-1) == cells.filled(-1))
    t.check(label, share >= wanted and cells.count() > cells.size / 5, f"{share:.1%} of {cells.shape} are right")


def _wms(t: Bench, url: str, layers: dict[str, Layer]) -> None:
    with gdal.Open(f"WMS:{url}?service=WMS&version=1.3.0&request=GetCapabilities") as service:
        offered = [name for name, _ in service.GetSubDatasets()]
    for label, layer in layers.items():
        name = next(name for name in offered if f"LAYERS={layer.name}&" in name)
        rows, columns = layer.last.shape
        part = gdal.Translate("", f"{name}&FORMAT=image/png&TRANSPARENT=TRUE", format="MEM", width=columns, height=rows)
        west, width, _, north, _, height = part.GetGeoTransform()
        place = [west, north, width, -height]
        t.same(f"WMS: the place of {label}", place, [layer.west, layer.north, layer.side, layer.side], rtol=1e-6)
        _compare(t, f"WMS: the cells of {label}", part, layer)


def _wmts(t: Bench, url: str, layers: dict[str, Layer]) -> None:
    for label, layer in layers.items():
        name = f"WMTS:{url}?service=WMTS&request=GetCapabilities,layer={layer.name}"
        with gdal.Open(name) as file:
            t.check(f"WMTS: the size of {label}", (file.RasterYSize, file.RasterXSize) == layer.last.shape)
            _compare(t, f"WMTS: the cells of {label}", file, layer)
        level = {"globe": 1, "region": 5, "scene": 8}[label]
        with gdal.Open(f"{name},tilematrixset=WebMercatorQuad,tilematrix={level}") as file:
            _compare(t, f"WMTS: {label} in Web Mercator", file, layer, 0.99)


def _wcs(t: Bench, url: str, layers: dict[str, Layer]) -> None:
    last = f'time("{DATES[-1]}")'
    for label, layer in layers.items():
        options = [f"CACHE={t.path('wcs')}"]
        options += {"globe": [f"Subset={last}"], "region": [f"Subset={last};level(700)"], "scene": []}[label]
        with gdal.OpenEx(f"WCS:{url}?version=2.0.1&coverage={layer.name}", open_options=options) as file:
            t.check(f"WCS: the size of {label}", (file.RasterYSize, file.RasterXSize) == layer.last.shape)
            _compare(t, f"WCS: the cells of {label}", file, layer)


def run(t: Bench, layers: dict[str, Layer]) -> None:
    """The drivers pass on no parameter of ours, so a stored style makes each pixel's red its cell's value."""
    for layer in layers.values():
        style = {"coverageId": layer.name, "styleId": "greys", "colorTableType": "ColorMap"}
        t.post("/rasdaman/admin/layer/style/add", urlencode(style | {"colorTableDefinition": _STYLE}))
    with gdal.config_options({"GDAL_DEFAULT_WMS_CACHE_PATH": str(t.path("tiles"))}):
        for service in _wms, _wmts, _wcs:
            service(t, t.url("/rasdaman/ows"), layers)

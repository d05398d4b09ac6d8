"""Zones by touched and by fraction against the areas that GEOS finds for each cell."""

import json

import numpy as np
import xarray as xr
from osgeo import ogr

from peers.harness import Bench, Cells


def _ring(t: Bench, centre: Cells, least: float, most: float) -> list[list[float]]:
    count = int(t.rng.integers(8, 30))
    angles = (np.arange(count) + t.rng.random(count)) * 2 * np.pi / count * t.rng.choice([-1, 1])
    ring: list[list[float]] = (
        centre + (t.rng.uniform(least, most, count) * [np.cos(angles), np.sin(angles)]).T
    ).tolist()
    return [*ring, ring[0]]


def _polygons(t: Bench, centre: Cells, size: float) -> list[list[list[list[float]]]]:
    """Up to three that may overlap: a star, one with a hole, and a ring that crosses itself."""
    tangle = (centre + t.rng.uniform(-size, size, (7, 2))).tolist()
    beside = centre + t.rng.normal(0, size, 2)
    parts = [
        [_ring(t, centre, size / 4, size)],
        [_ring(t, beside, size / 2, size), _ring(t, beside, size / 9, size / 3)],
        [[*tangle, tangle[0]]],
    ]
    return [parts[n] for n in t.rng.permutation(3)[: t.rng.integers(1, 4)]]


def _geometry(rings: list[list[list[float]]]) -> ogr.Geometry:
    return ogr.CreateGeometryFromJson(json.dumps({"type": "Polygon", "coordinates": rings})).MakeValid()


def _shares(polygons: list[list[list[list[float]]]], xs: Cells, ys: Cells) -> Cells:
    """The cells have these edges. Each is looked for on three turns of the globe."""
    shape = _geometry(polygons[0])
    for rings in polygons[1:]:
        shape = shape.Union(_geometry(rings))
    west, east, south, north = shape.GetEnvelope()
    shares = np.zeros((len(ys) - 1, len(xs) - 1))
    for (row, column), _ in np.ndenumerate(shares):
        c, d = sorted(ys[row : row + 2].tolist())
        for turn in -360, 0, 360:
            a, b = sorted((xs[column : column + 2] + turn).tolist())
            if a < east and b > west and c < north and d > south:
                cell = _geometry([[[a, c], [b, c], [b, d], [a, d], [a, c]]])
                part = shape.Intersection(cell)
                shares[row, column] += 0 if part.IsEmpty() else part.Area() / cell.Area()
    return shares


def _on_grid(t: Bench, xs: Cells, ys: Cells) -> None:
    cells = t.rng.normal(10, 3, (2, len(ys) - 1, len(xs) - 1))
    cells[t.rng.random(cells.shape) < 0.05] = np.nan
    data = xr.Dataset({"v": (("level", "lat", "lon"), cells)}, {"level": [1, 2]})
    for axis, edges, unit in ("lat", ys, "degrees_north"), ("lon", xs, "degrees_east"):
        data.coords[axis] = (axis, (edges[1:] + edges[:-1]) / 2, {"units": unit, "bounds": f"{axis}_bnds"})
        data.coords[f"{axis}_bnds"] = ((axis, "ends"), np.transpose([edges[:-1], edges[1:]]))
    data.to_netcdf(t.path("field.nc"))
    name = t.load(t.path("field.nc"))
    centres = [np.array([t.rng.uniform(-40, 40), t.rng.uniform(-50, 50)]) for _ in range(24)]
    zones = [_polygons(t, centre, 10 ** t.rng.uniform(-2, 1.4)) for centre in centres]
    features = [{"type": "Feature", "geometry": {"type": "MultiPolygon", "coordinates": each}} for each in zones]
    t.path("zones.json").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    shares = np.array([_shares(each, xs, ys) for each in zones])
    areas = np.abs(np.outer(np.diff(np.sin(np.radians(ys))), np.diff(xs)))
    values = np.ma.masked_invalid(cells)[:, None]

    def total(weights: Cells, of: Cells = values) -> Cells:
        return np.ma.masked_where(np.broadcast_to(weights == 0, (2, *weights.shape)), of * weights).sum((2, 3))

    for condenser, wanted in {
        "add_cells(c by zones($1 fraction))": total(shares),
        "avg_cells(c by zones($1 fraction) weighted by area)": total(shares * areas) / total(shares * areas, values**0),
        "add_cells(c by zones($1 touched))": total(shares > 0),
    }.items():
        t.same(condenser, t.cells(f"select {condenser} from {name} as c", t.path("zones.json")), wanted, rtol=1e-7)


def run(t: Bench) -> None:
    _on_grid(t, np.linspace(0, 360, 73), np.linspace(90, -90, 46))
    _on_grid(t, 30 - t.rng.uniform(1, 4, 30).cumsum(), t.rng.uniform(1, 4, 30).cumsum() - 40)

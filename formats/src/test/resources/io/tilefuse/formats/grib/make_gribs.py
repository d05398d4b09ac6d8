#!/usr/bin/env python3
"""Has ecCodes write the samples of GribFileTest. Run it with the folder checks on PYTHONPATH."""

from pathlib import Path

import numpy as np

from weather.messages import Keys, joined, regular, write

HERE = Path(__file__).parent
SMALL = regular(3, 2, west=359) | {"centre": 7, "dataDate": 20240131, "dataTime": 1200}


def packings() -> bytes:
    """16 by 12 values (n / 8)^2, each time at another step. From the second of a kind on, each fifth is missing."""
    values = (np.arange(192) // 8) ** 2.0
    holes = np.ma.masked_array(values, np.arange(192) % 5 == 0)
    kinds: list[tuple[int, Keys]] = [(1, {"packingType": "grid_simple"})]
    kinds += [(2, {"packingType": f"grid_{name}"}) for name in ("simple", "ccsds", "jpeg", "png", "ieee", "complex")]
    kinds += [
        (2, {"packingType": "grid_complex_spatial_differencing", "orderOfSpatialDifferencing": n}) for n in (1, 2)
    ]
    fields = [(edition, keys, cells) for cells in (values, holes) for edition, keys in kinds]
    return b"".join(
        write(
            edition,
            regular(16, 12) | {"paramId": 151, "typeOfLevel": "meanSea", "step": n},
            cells,
            keys,
            "complex" not in keys["packingType"],
        )
        for n, (edition, keys, cells) in enumerate(fields)
    )


def field(first: float, **keys: object) -> bytes:
    """Six values that count up, of which the second is missing."""
    return write(2, SMALL | keys, np.ma.masked_array(first + np.arange(6.0), [0, 1, 0, 0, 0, 0]))


def forecast(hour: int) -> bytes:
    """One step as NCEP publishes it. The first has no sums, and fewer levels."""
    levels = [field(level, paramId=130, typeOfLevel="isobaricInhPa", level=level, step=hour) for level in (500, 850)]
    if hour == 0:
        return joined(levels)
    rain = {"productDefinitionTemplateNumber": 8, "parameterCategory": 1, "parameterNumber": 8, "stepType": "accum"}
    others = [field(1, paramId=130, typeOfLevel="tropopause", step=hour), field(2, parameterNumber=250, step=hour)]
    others += [field(hour - start, **rain, stepRange=f"{start}-{hour}") for start in (hour - 6, 0)]
    return joined(levels) + b"".join(others)


def grids() -> bytes:
    """A parameter on each kind of grid."""
    plane = {"Ni": 3, "Nj": 2, "scanningMode": 64, "DxInMetres": 5000, "DyInMetres": 4000}
    plane |= {"latitudeOfFirstGridPointInDegrees": -60, "longitudeOfFirstGridPointInDegrees": 90}
    south = plane | {"projectionCentreFlag": 128, "orientationOfTheGridInDegrees": 0}
    unflagged = {"projectionCentreFlag": 0, "LaDInDegrees": -60, "shapeOfTheEarth": 0}
    gaussian = regular(3, 2, north=59.444, step=39.568) | {"N": 2}
    del gaussian["jDirectionIncrementInDegrees"]
    kinds: list[tuple[int, Keys]] = [
        (1, {"gridType": "polar_stereographic", "paramId": 129} | south),
        (2, {"gridType": "polar_stereographic", "paramId": 132} | south | unflagged),
        (2, {"gridType": "lambert", "paramId": 131} | plane | {"Latin1InDegrees": -50, "Latin2InDegrees": -70}),
        (2, {"gridType": "regular_gg", "paramId": 133} | gaussian),
        (2, {"gridType": "rotated_ll", "paramId": 135} | regular(3, 2, west=350)),
        (2, {"paramId": 138} | regular(3, 2, mode=16 + 32)),
    ]
    return b"".join(write(edition, keys, np.arange(6.0)) for edition, keys in kinds)


(HERE / "packings.grib").write_bytes(packings())
(HERE / "grids.grib").write_bytes(grids())
for step in 0, 6, 12:
    (HERE / f"f{step:03}").write_bytes(forecast(step))

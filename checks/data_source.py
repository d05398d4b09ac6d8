"""PySpark reads a cube through the data source. The arguments are a database, a scratch folder and options for Java."""

import json
import math
import os
import re
import struct
import sys
from datetime import datetime, timedelta
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession

from examples import blocks
from writing import run_command

JAR = os.environ.get("TILEFUSE_SPARK_JAR", "spark/target/tilefuse-spark.jar")
DAYS = list(range(12))
LATITUDES = [round(50 - 0.1 * n, 1) for n in range(20)]
LONGITUDES = [float(n * n) for n in range(15)]
Cell = tuple[datetime, float, float, float | None]
CELLS: list[Cell] = [
    (datetime(2004, 1, 1) + timedelta(day), lat, lon, None if (day + y + x) % 7 == 0 else day * 1000.0 + y * 20 + x)
    for day in DAYS
    for y, lat in enumerate(LATITUDES)
    for x, lon in enumerate(LONGITUDES)
]


def write_zarr(store: Path) -> None:
    def variable(name: str, axes: dict[str, int], values: list[float], **attributes: str) -> None:
        shape = list(axes.values())
        layout = {"zarr_format": 2, "shape": shape, "chunks": shape, "dtype": "<f8", "order": "C", "fill_value": "NaN"}
        (store / name).mkdir(parents=True)
        (store / name / ".zarray").write_text(json.dumps(layout | {"compressor": None, "filters": None}))
        (store / name / ".zattrs").write_text(json.dumps({"_ARRAY_DIMENSIONS": list(axes)} | attributes))
        (store / name / ".".join("0" * len(shape))).write_bytes(struct.pack(f"<{len(values)}d", *values))

    sizes = {"time": len(DAYS), "lat": len(LATITUDES), "lon": len(LONGITUDES)}
    variable("time", {"time": sizes["time"]}, list(DAYS), units="days since 2004-01-01")
    variable("lat", {"lat": sizes["lat"]}, LATITUDES, units="degrees_north")
    variable("lon", {"lon": sizes["lon"]}, LONGITUDES, units="degrees_east")
    variable("rain", sizes, [math.nan if cell[3] is None else cell[3] for cell in CELLS])
    (store / ".zgroup").write_text('{"zarr_format": 2}')


def expect(frame: DataFrame, rows: list[Cell], cells_computed: int) -> None:
    if sorted(map(tuple, frame.collect()), key=lambda row: row[:3]) != sorted(rows, key=lambda row: row[:3]):
        sys.exit(f"FAILED: other rows than expected, such as {frame.take(3)}")
    plan = frame._jdf.queryExecution().executedPlan().toString()
    if re.findall(r"Cells: (\d+)", plan) != [str(cells_computed)]:
        sys.exit(f"FAILED: expected a scan of {cells_computed} cells in\n{plan}")


def main(database: str, folder: Path, java_options: str) -> None:
    write_zarr(folder / "rain.zarr")
    run_command("import", database, "--tiling", "regular [0:3,0:9,0:14]", "weather", str(folder / "rain.zarr"))
    settings = {
        "spark.jars": JAR,
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.driver.extraJavaOptions": java_options,
        "spark.sql.maxMetadataStringLength": "1000",
        "spark.sql.shuffle.partitions": "1",
        "spark.sql.warehouse.dir": str(folder),
        "spark.log.level": "ERROR",
    }
    with SparkSession.builder.master("local[1]").config(map=settings).getOrCreate() as spark:
        reader = spark.read.format("tilefuse").option("db", database)
        cube = reader.option("query", "select w from weather as w").load()
        if cube.dtypes != [("time", "timestamp_ntz"), ("lat", "double"), ("lon", "double"), ("rain", "double")]:
            sys.exit(f"FAILED: the columns are {cube.dtypes}")
        expect(cube, CELLS, len(CELLS))
        expect(
            cube.where("time >= '2004-01-10' and lat between 49.3 and 49.7 and lon in (4, 16) and rain > 9100"),
            [
                (time, lat, lon, rain)
                for time, lat, lon, rain in CELLS
                if time.day >= 10 and 49.3 <= lat <= 49.7 and lon in (4, 16) and rain and rain > 9100
            ],
            3 * 5 * 3,
        )
        expect(cube.where("lat > 50"), [], 0)
        files = spark.read.format("tilefuse").option("query", f'select w from "{folder}/rain.zarr" as w').load()
        expect(files.where("time = '2004-01-03'"), [cell for cell in CELLS if cell[0].day == 3], 20 * 15)
        (example,) = blocks("python", "docs/scaling.md")
        exec(re.sub(r'"jdbc:.*"', repr(database), example), {"spark": spark})
    print("PySpark read the cube.")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3])

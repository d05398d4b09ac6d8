"""What six real devices would gain, from the costs of one tile that were measured and the devices that are assumed."""

import heapq
from dataclasses import dataclass

from harness.tables import Table

TILES = 20

# Assumed: each device's lent cores, their speed against this machine's, and its link in Mbit/s.
_DEVICES = [(4, 1.0, 300), (4, 1.0, 300), (2, 0.7, 100), (2, 0.7, 100), (3, 0.4, 50), (3, 0.25, 20)]
_ROUND_TRIP_MS = 10
_SERVER_CORES = 2

# As TileCheck has it: 8 rows of each tile, and all of one tile in 64.
_CHECKED = 8 / 256 + 1 / 64


@dataclass
class TileCosts:
    """Processor times in milliseconds, and sizes in bytes."""

    drawing: float
    serving_cells: float
    in_browser: float
    cells_bytes: float
    result_bytes: float


def _dealt(costs: TileCosts, devices: list[tuple[int, float, int]], heavier: float) -> tuple[float, float]:
    """The time of a screen and the server's processor time, if each tile goes where it is finished first."""
    drawing = costs.drawing * heavier
    overhead = costs.serving_cells + _CHECKED * drawing
    lanes = [(drawing, drawing, drawing)] * (_SERVER_CORES // 2 if devices else _SERVER_CORES)
    for cores, speed, megabits in devices:
        transfer = (costs.cells_bytes + costs.result_bytes) * 8 / (megabits * 1000 / cores) + 2 * _ROUND_TRIP_MS
        tile = costs.in_browser * heavier / speed + transfer + overhead
        lanes += [(tile, tile, overhead)] * cores
    heapq.heapify(lanes)
    end = server = 0.0
    for _ in range(TILES):
        end, tile, for_server = lanes[0]
        heapq.heapreplace(lanes, (end + tile, tile, for_server))
        server += for_server
    return max(end, server / _SERVER_CORES), server


def table(costs: TileCosts) -> Table:
    columns = ["query", "server alone, estimated ms", "with six devices, estimated ms", "estimated speed-up"]
    estimate = Table([*columns, "server's CPU, estimated ratio"], [])
    for name, heavier in (("the benchmark's", 1), ("ten times as heavy", 10)):
        alone, helped = _dealt(costs, [], heavier), _dealt(costs, _DEVICES, heavier)
        estimate.add(name, alone[0], helped[0], alone[0] / helped[0], helped[1] / alone[1])
    return estimate

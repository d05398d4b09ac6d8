"""What one scan of a large archive would take, if each measured cost stayed the same for each byte or tile."""

from dataclasses import dataclass

from harness.tables import Table

ARCHIVE_BYTES = 100e12
TILE_BYTES = 2**20
NODES = 100
CORES_PER_NODE = 16
DISK_BYTES_PER_SECOND = 2e9
NETWORK_BYTES_PER_SECOND = 10e9 / 8


@dataclass(frozen=True)
class Costs:
    """Each is in seconds."""

    scan_per_byte: float
    driver_per_tile: float
    driver_per_result_byte: float


def estimate(costs: Costs) -> Table:
    """The parts work at the same time, so the slowest sets the pace."""
    share = ARCHIVE_BYTES / NODES
    parts = [
        (
            "the driver lists and sends the tiles' addresses",
            "measured",
            ARCHIVE_BYTES / TILE_BYTES * costs.driver_per_tile,
        ),
        ("stores and executors read and compute", "measured", share * costs.scan_per_byte / CORES_PER_NODE),
        ("disks", "assumed", share / DISK_BYTES_PER_SECOND),
        ("the network, if no task runs beside its store", "assumed", share / NETWORK_BYTES_PER_SECOND),
        ("the driver takes a result of 10 GB", "measured", 10e9 * costs.driver_per_result_byte),
    ]
    table = Table(["part", "its cost is", "estimated minutes", "limits"], [])
    for rank, (part, source, seconds) in enumerate(sorted(parts, key=lambda part: -part[2])):
        table.add(part, source, seconds / 60, "first bottleneck" if rank == 0 else "")
    return table

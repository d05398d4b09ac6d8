"""The arguments are `full` or `quick`, a scratch folder, the launcher, and the CSV file to write."""

import json
import subprocess
import sys
from pathlib import Path

from browsers import estimate
from harness import ROOT
from harness.server import serve
from harness.tables import Table, target

_DELAY_MS = 50
_THIRD = 0.333
_NEWTON_STEPS = 30


def _heavy() -> str:
    """The wet-bulb temperature of air at 60% humidity, by Newton's method on Tetens' formula."""
    steps = ["w0 = t[#,*:*,*:*]", "e = 0.6f * 6.1078f * exp(17.27f * w0 / (w0 + 237.3f))"]
    for n in range(_NEWTON_STEPS):
        steps += [
            f"d{n} = w{n} + 237.3f",
            f"s{n} = 6.1078f * exp(17.27f * w{n} / d{n})",
            f"w{n + 1} = w{n} - (s{n} - e - 0.665f * (w0 - w{n})) / (s{n} * 4098f / (d{n} * d{n}) + 0.665f)",
        ]
    return f"select w{_NEWTON_STEPS} from t let {', '.join(steps)}"


def main(quick: bool, folder: Path, launcher: Path, output: Path) -> None:
    if not (ROOT / "node_modules" / "playwright-core").exists():
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=ROOT, check=True)
    rounds = 1 if quick else 10
    weather = "15 + 12 * sin((p[1] + 9 * p[0]) / 97.0) * cos(p[2] / 61.0) + sin(1.0 * p[1] * p[2]) / 10"
    with serve(launcher, folder / "database", heap="3g") as server:
        server.query(f"select marray p in [0:{6 * rounds - 1},0:1279,0:1023] values (float) ({weather}) into t")
        plan = {"url": server.url, "server": server.process, "delay": _DELAY_MS, "rounds": rounds}
        plan |= {"threshold": "select t[0,*:*,*:*] > 14.0 from t", "heavy": _heavy()}
        script = Path(__file__).with_name("drive.js")
        measured = json.loads(subprocess.check_output(["node", script, json.dumps(plan)], cwd=ROOT))

    threshold, sharing, costs = measured["threshold"], measured["sharing"], measured["costs"]
    table = Table(["job", "server alone", "with browsers", "ratio", "target", "met"], [])
    for job, alone, helped in (
        ("a new threshold: ms", threshold["alone"], threshold["helped"]),
        ("three viewers, no cache of results: server's CPU ms for a screen", sharing["uncached"], sharing["helped"]),
        ("three viewers, with that cache: server's CPU ms for a screen", sharing["alone"], sharing["helped"]),
    ):
        table.add(job, alone, helped, *target(helped / alone, _THIRD))
    requests = threshold["requests"]
    table.add("a new threshold: requests for cells", "", requests, "", "none", "NO" if requests else "yes")
    table.add("three viewers: share of the tiles that the server draws", 1, sharing["share"])
    table.add("a heavy tile: ms of one core to draw it", costs["png"]["server"], costs["kernel"]["browser"])
    table.add("a heavy tile: server's CPU ms to send its cells", "", costs["cells"]["server"])
    table.write(output)
    tile = estimate.TileCosts(
        costs["png"]["server"],
        costs["cells"]["server"],
        costs["kernel"]["browser"],
        costs["cells"]["bytes"],
        costs["kernel"]["bytes"],
    )
    estimate.table(tile).write(output.with_name("six-devices.csv"))


if __name__ == "__main__":
    main(sys.argv[1] == "quick", Path(sys.argv[2]), Path(sys.argv[3]), Path(sys.argv[4]))

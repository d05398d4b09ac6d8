"""convert_calendar between all calendars, against xarray's."""

import itertools
import json

import numpy as np
import xarray as xr

from peers.harness import Bench

CALENDARS = ["standard", "proleptic_gregorian", "julian", "noleap", "all_leap", "360_day"]
WITH_COORDINATES = json.dumps(json.dumps({"coordinates": True}))


def cases(t: Bench) -> None:
    for source, (step, count) in itertools.product(CALENDARS, [("D", 800), ("15h", 1300), ("MS", 30)]):
        start = f"{t.rng.choice([1899, 1999, 2003])}-{t.rng.integers(1, 13):02}-01T06:00"
        times = xr.date_range(start, periods=count, freq=step, calendar=source, use_cftime=True)
        data = xr.DataArray(t.rng.normal(size=(2, count)), {"time": times}, ["x", "time"], "v")
        data.to_netcdf(t.path(f"{source}_{step}.nc"))
        name = t.load(t.path(f"{source}_{step}.nc"))
        for target in CALENDARS:
            label = f"steps of {step} from {start}, {source} to {target}"
            wanted = data.convert_calendar(target, align_on="year", use_cftime=True)
            converted = f'convert_calendar(c, "{target}")'
            with t.case(label):
                got = json.loads(t.query(f'select encode({converted}, "json", {WITH_COORDINATES}) from {name} as c'))
                t.same(label, np.array(got["data"]), wanted.to_numpy())
                dates = [date.isoformat() for date in wanted.time.to_numpy()]
                t.check(label, got["coords"]["time"]["data"] == dates, "the dates differ")

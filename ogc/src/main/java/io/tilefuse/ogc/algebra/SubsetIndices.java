package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.space.Interval;
import io.tilefuse.ogc.coverage.AxisLocator;
import io.tilefuse.ogc.coverage.AxisValue;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.coverage.GridCoverage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Finds the indices that subsets name, where they depend on no iterator's number.
 *
 * @param mayOvershoot whether they may lie past the ends of a regular axis, as those of {@code extend} do
 */
record SubsetIndices(TreeAssembly trees, GridCoverage coverage, boolean mayOvershoot) {
    /** The indices under the numbers of their axes. */
    Map<Integer, Interval> of(Map<Integer, AxisSubset> subsets) {
        Map<Integer, Interval> found = new TreeMap<>();
        Map<Integer, AxisSubset> foreign = new TreeMap<>();
        subsets.forEach((n, subset) -> {
            CoverageAxis axis = coverage.axes().get(n);
            if (subset.blaming(() -> !subset.isInIndices()
                    && subset.crs()
                            .filter(name -> coverage.isForeign(axis, name))
                            .isPresent())) {
                foreign.put(n, subset);
            } else {
                found.put(n, subset.blaming(() -> subset.isInIndices() ? indices(axis, subset) : own(axis, subset)));
            }
        });
        if (!foreign.isEmpty()) {
            found.putAll(foreign.values().iterator().next().blaming(() -> carried(foreign)));
        }
        return found;
    }

    private Interval indices(CoverageAxis axis, AxisSubset subset) {
        long lo = subset.lo().map(trees::index).orElse(axis.indices().lo());
        long hi = subset.isSlice()
                ? lo
                : subset.hi().map(trees::index).orElse(axis.indices().hi());
        if (lo > hi) {
            throw ErrorCode.BAD_INTERVAL.error("the lower index %d of %s is above the upper, %d", lo, axis.label(), hi);
        }
        Interval indices = new Interval(lo, hi);
        if (!mayOvershoot && !axis.indices().contains(indices)) {
            throw ErrorCode.PARTLY_OUTSIDE
                    .error(
                            "the index %d lies outside the axis %s",
                            lo < axis.indices().lo() ? lo : hi, axis.label())
                    .advise("Its indices are " + axis.indices() + ".");
        }
        return indices;
    }

    private Interval own(CoverageAxis axis, AxisSubset subset) {
        Optional<AxisValue> lo = subset.lo().map(bound -> value(bound, axis));
        return between(
                axis, lo, subset.isSlice() ? lo : subset.hi().map(bound -> value(bound, axis)), subset.isSlice());
    }

    AxisValue value(WcpsTerm bound, CoverageAxis axis) {
        return bound instanceof TextTerm ? AxisValue.of(bound.string(), axis) : AxisValue.of(trees.number(bound), axis);
    }

    /** An open end gives way to the other, so that a bound past the extent is refused as that. */
    Interval between(CoverageAxis axis, Optional<AxisValue> lo, Optional<AxisValue> hi, boolean isSlice) {
        AxisLocator locator = new AxisLocator(axis);
        if (isSlice) {
            long index = locator.slice(lo.orElseThrow());
            return new Interval(index, index);
        }
        AxisValue from = lo.orElseGet(() ->
                AxisValue.at(Math.min(axis.lower(), hi.map(AxisValue::last).orElse(Double.MAX_VALUE))));
        AxisValue to = hi.orElseGet(() -> AxisValue.at(Math.max(axis.upper(), from.first())));
        return mayOvershoot ? locator.reach(from, to) : locator.trim(from, to);
    }

    private Map<Integer, Interval> carried(Map<Integer, AxisSubset> subsets) {
        List<Crs> systems = subsets.values().stream()
                .map(subset -> CrsNames.parse(subset.crs().orElseThrow()))
                .distinct()
                .toList();
        if (systems.size() > 1) {
            throw ErrorCode.BAD_CRS.error("both axes of a map must be given in one CRS");
        }
        Crs own = MapOutline.systemOf(coverage);
        MapOutline extent = MapOutline.of(coverage);
        boolean isOpen = subsets.size() < 2
                || subsets.values().stream().anyMatch(subset -> subset.bounds().count() < 2);
        MapOutline box = isOpen ? extent.carried(own, systems.get(0), 0) : extent;
        for (Map.Entry<Integer, AxisSubset> each : subsets.entrySet()) {
            Axis.Role role = coverage.axes().get(each.getKey()).meaning().role();
            double lo = each.getValue().lo().map(trees::number).orElse(box.lower(role));
            double hi = each.getValue().hi().map(trees::number).orElse(box.upper(role));
            if (!(lo <= hi)) {
                throw ErrorCode.BAD_INTERVAL.error(
                        "the lower bound %s of %s is above the upper, %s",
                        lo, each.getValue().label(), hi);
            }
            box = box.with(role, lo, hi);
        }
        MapOutline wanted = box.carried(systems.get(0), own, extent.middleX());
        Map<Integer, Interval> found = new TreeMap<>();
        subsets.forEach((n, subset) -> found.put(n, within(coverage.axes().get(n), wanted, subset.isSlice())));
        return found;
    }

    private Interval within(CoverageAxis axis, MapOutline box, boolean isSlice) {
        double lo = box.lower(axis.meaning().role());
        double hi = box.upper(axis.meaning().role());
        if (!mayOvershoot && lo <= axis.upper() && hi >= axis.lower()) {
            lo = Math.max(lo, axis.lower());
            hi = Math.min(hi, axis.upper());
        }
        return between(axis, Optional.of(AxisValue.at(lo)), Optional.of(AxisValue.at(hi)), isSlice);
    }
}

package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Position;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.coverage.GridCoverage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a request writes for one axis, such as {@code Lat:"EPSG:3857"(0:*)}.
 *
 * @param lo absent for {@code *}. A slice has its one value at both ends
 */
public record AxisSubset(
        Position place,
        String label,
        Optional<String> crs,
        Optional<WcpsTerm> lo,
        Optional<WcpsTerm> hi,
        boolean isSlice) {
    public AxisSubset {
        if (isSlice && lo.isEmpty()) {
            throw ErrorCode.BAD_INTERVAL
                    .error("the axis %.100s cannot be sliced at *", label)
                    .advise("Give a coordinate, or both ends of a trim.")
                    .at(place);
        }
    }

    public static AxisSubset slice(Position place, String label, Optional<String> crs, WcpsTerm value) {
        return new AxisSubset(place, label, crs, Optional.of(value), Optional.of(value), true);
    }

    public static AxisSubset ofIndices(String label, long lo, long hi) {
        return new AxisSubset(
                Position.NOWHERE,
                label,
                Optional.of(CrsNames.GRID),
                Optional.of(CoverageTerm.number(Trees.integer(lo))),
                Optional.of(CoverageTerm.number(Trees.integer(hi))),
                false);
    }

    Stream<WcpsTerm> bounds() {
        return Stream.concat(lo.stream(), hi.stream());
    }

    boolean usesIteratorsNumber() {
        return bounds().anyMatch(bound ->
                bound instanceof CoverageTerm number && !number.iterators().isEmpty());
    }

    boolean isInIndices() {
        return crs.filter(CrsNames::isGrid).isPresent() || usesIteratorsNumber();
    }

    /** Does some work whose mistakes point at this subset. */
    <T> T blaming(Supplier<T> work) {
        try {
            return work.get();
        } catch (RasqlException mistake) {
            throw mistake.at(place);
        }
    }

    /** Each subset under the number of its axis. */
    static Map<Integer, AxisSubset> byAxis(GridCoverage coverage, List<AxisSubset> subsets) {
        Map<Integer, AxisSubset> found = new TreeMap<>();
        for (AxisSubset subset : subsets) {
            if (found.put(subset.blaming(() -> coverage.axis(subset.label)), subset) != null) {
                throw ErrorCode.REPEATED_AXIS
                        .error("the axis %s is named twice", subset.label)
                        .at(subset.place);
            }
        }
        return found;
    }
}

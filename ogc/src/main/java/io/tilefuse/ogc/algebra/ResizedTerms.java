package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.space.Interval;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.GridCoverage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code scale} and {@code extend}, which give a coverage other indices. */
public record ResizedTerms(TreeAssembly trees, Position place) {
    /** Lets a factor such as 0.1 reach the index that it would reach if it were exact. */
    private static final double ROUNDING = 1e-9;

    private static final double MOST_INDEX = 1e15;

    /** Scales to the indices of trims, or by the factors that stand in the place of slices. */
    public CoverageTerm scale(CoverageTerm source, List<AxisSubset> written) {
        Map<Integer, AxisSubset> subsets = AxisSubset.byAxis(source.fixed().coverage(), written);
        Map<Integer, Interval> target = new TreeMap<>();
        if (written.stream().allMatch(AxisSubset::isSlice)) {
            subsets.forEach((n, factor) -> target.put(
                    n,
                    factor.blaming(() -> times(
                            source.axes().get(n).indices(),
                            trees.number(factor.lo().orElseThrow())))));
        } else {
            target.putAll(indices(source, subsets));
            keepAspect(source.coverage(), target);
        }
        List<CoverageAxis> axes = new ArrayList<>(source.axes());
        target.forEach((n, indices) -> {
            CoverageAxis axis = axes.get(n);
            if (!axis.isRegular() && indices.extent() > axis.size()) {
                throw ErrorCode.BAD_SCALE_FACTOR
                        .error(
                                "the irregular axis %s cannot grow from %d to %d points",
                                axis.label(), axis.size(), indices.extent())
                        .advise("Scale only the other axes.");
            }
            axes.set(n, axis.scaledTo(indices));
        });
        return source.with(
                Trees.call(place, "scale", source.tree(), Trees.domain(axes)),
                source.coverage().withAxes(axes));
    }

    /** Scales all axes by one factor. */
    public CoverageTerm scale(CoverageTerm source, double factor) {
        WcpsTerm number = CoverageTerm.number(Trees.real(factor));
        return scale(
                source,
                source.axes().stream()
                        .map(axis -> AxisSubset.slice(place, axis.label(), Optional.empty(), number))
                        .toList());
    }

    private static Interval times(Interval indices, double factor) {
        double lo = Math.floor((double) indices.lo() * factor + ROUNDING);
        double hi = Math.floor((double) indices.hi() * factor + ROUNDING);
        if (!(factor > 0 && Math.max(Math.abs(lo), Math.abs(hi)) < MOST_INDEX)) {
            throw ErrorCode.BAD_SCALE_FACTOR.error(
                    "a factor of scale must be above 0, and keep the indices below 1e15. It is %s", factor);
        }
        return new Interval((long) lo, (long) hi);
    }

    /** If only one axis of a map or a picture is given, the other follows it. */
    private static void keepAspect(GridCoverage coverage, Map<Integer, Interval> target) {
        List<Integer> pair = (coverage.hasMapAxes()
                        ? Stream.of(Axis.Role.X, Axis.Role.Y).map(coverage::axisWith)
                        : Stream.of("i", "j").map(coverage::find))
                .flatMap(axis -> axis.stream().boxed())
                .sorted(Comparator.comparing(target::containsKey))
                .toList();
        Interval given = pair.size() == 2 ? target.get(pair.get(1)) : null;
        if (given != null && !target.containsKey(pair.get(0))) {
            double ratio = (double) coverage.axes().get(pair.get(0)).size()
                    / (double) coverage.axes().get(pair.get(1)).size();
            target.put(pair.get(0), times(new Interval(0, given.extent() - 1), ratio));
        }
    }

    /** Pads or crops. */
    public CoverageTerm extend(CoverageTerm source, List<AxisSubset> written) {
        List<CoverageAxis> axes = new ArrayList<>(source.fixed().axes());
        indices(source, AxisSubset.byAxis(source.coverage(), written)).forEach((n, indices) -> {
            CoverageAxis axis = axes.get(n);
            if (!axis.isRegular() && !axis.indices().contains(indices)) {
                throw ErrorCode.PARTLY_OUTSIDE
                        .error(
                                "the irregular axis %s cannot be extended, since its further points are not known",
                                axis.label())
                        .advise("Its indices are " + axis.indices() + ".");
            }
            axes.set(n, axis.over(indices));
        });
        CoverageTerm padded = source.padded(tree -> Trees.call(place, "extend", tree, Trees.domain(axes)));
        return padded.with(padded.tree(), source.coverage().withAxes(axes));
    }

    private Map<Integer, Interval> indices(CoverageTerm source, Map<Integer, AxisSubset> subsets) {
        for (AxisSubset subset : subsets.values()) {
            if (subset.isSlice()) {
                throw ErrorCode.DOMAIN_EXPECTED
                        .error("the axis %s needs both its bounds here", subset.label())
                        .advise("Write them as lo:hi.")
                        .at(subset.place());
            }
        }
        return new SubsetIndices(trees, source.coverage(), true).of(subsets);
    }

    /** The indices of another coverage, as trims of this one's axes in grid order. */
    public static List<AxisSubset> byPosition(CoverageTerm source, DomainTerm indices) {
        if (indices.axes().size() != source.axes().size()) {
            throw ErrorCode.WRONG_DIMENSION.error(
                    "the domain has %d axes, but the coverage has %d",
                    indices.axes().size(), source.axes().size());
        }
        return IntStream.range(0, source.axes().size())
                .mapToObj(n -> AxisSubset.ofIndices(
                        source.axes().get(n).label(),
                        indices.axes().get(n).indices().lo(),
                        indices.axes().get(n).indices().hi()))
                .toList();
    }
}

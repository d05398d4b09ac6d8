package io.tilefuse.ogc.algebra;

import io.tilefuse.api.support.Position;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.space.Interval;
import io.tilefuse.ogc.coverage.AxisValue;
import io.tilefuse.ogc.coverage.CoverageAxis;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Trims and slices. */
public record SubsetTerms(TreeAssembly trees, Position place) {
    public CoverageTerm subset(CoverageTerm source, List<AxisSubset> written) {
        SubsetIndices finder = new SubsetIndices(trees, source.coverage(), false);
        Map<Integer, AxisSubset> subsets = AxisSubset.byAxis(source.coverage(), written);
        Map<Integer, AxisSubset> constant = new TreeMap<>(subsets);
        constant.values().removeIf(SubsetTerms::varies);
        Map<Integer, Interval> known = finder.of(constant);

        List<Expression> items = new ArrayList<>();
        List<CoverageAxis> kept = new ArrayList<>();
        Set<String> moving = new HashSet<>(source.moving());
        Set<String> iterators = new HashSet<>();
        for (CoverageAxis axis : source.axes()) {
            AxisSubset subset = subsets.get(items.size());
            Interval indices = known.get(items.size());
            if (subset == null) {
                items.add(Trees.WHOLE_AXIS);
            } else if (indices != null) {
                items.add(
                        subset.isSlice()
                                ? Trees.integer(indices.lo())
                                : bounded(subset, indices, moving.contains(axis.label())));
            } else {
                List<CoverageTerm> ends = subset.blaming(
                        () -> subset.usesIteratorsNumber() ? numbers(subset) : dates(finder, axis, subset));
                ends.forEach(end -> iterators.addAll(end.iterators()));
                items.add(
                        subset.isSlice()
                                ? ends.get(0).tree()
                                : Trees.range(ends.get(0).tree(), ends.get(1).tree()));
                moving.add(axis.label());
            }
            if (subset == null || !subset.isSlice()) {
                kept.add(indices == null ? axis : axis.over(indices));
            }
        }
        // Only a point that an iterator picks may lie outside.
        CoverageTerm cut = kept.isEmpty() && !iterators.isEmpty()
                ? source.padded(tree -> Trees.subset(place, tree, items))
                : source.with(Trees.subset(place, source.tree(), items));
        return cut.withMoving(moving)
                .with(cut.tree(), source.coverage().withAxes(kept))
                .using(iterators);
    }

    private static boolean varies(AxisSubset subset) {
        return subset.usesIteratorsNumber()
                || subset.bounds().anyMatch(bound -> bound instanceof TextTerm text && !text.isConstant());
    }

    /** The end of a moving axis is known only to the binder. */
    private static Expression bounded(AxisSubset subset, Interval indices, boolean moves) {
        return Trees.range(
                moves && subset.lo().isEmpty() ? Trees.OPEN : Trees.integer(indices.lo()),
                moves && subset.hi().isEmpty() ? Trees.OPEN : Trees.integer(indices.hi()));
    }

    private static List<CoverageTerm> numbers(AxisSubset subset) {
        return Stream.of(subset.lo(), subset.hi())
                .map(end -> end.map(bound -> bound.as(CoverageTerm.class, "an index"))
                        .orElse(CoverageTerm.number(Trees.OPEN)))
                .toList();
    }

    private static List<CoverageTerm> dates(SubsetIndices finder, CoverageAxis axis, AxisSubset subset) {
        IteratorRows rows = subset.bounds()
                .flatMap(bound -> bound instanceof TextTerm text ? Stream.of(text.rows()) : Stream.empty())
                .reduce(IteratorRows.NONE, IteratorRows::inner);
        Function<WcpsTerm, List<AxisValue>> values = bound -> bound instanceof TextTerm text
                ? text.in(rows).stream().map(date -> AxisValue.of(date, axis)).toList()
                : Collections.nCopies(rows.size(), finder.value(bound, axis));
        Optional<List<AxisValue>> lo = subset.lo().map(values);
        Optional<List<AxisValue>> hi = subset.isSlice() ? lo : subset.hi().map(values);
        List<Interval> found = IntStream.range(0, rows.size())
                .mapToObj(row -> finder.between(
                        axis, lo.map(all -> all.get(row)), hi.map(all -> all.get(row)), subset.isSlice()))
                .toList();
        return List.of(
                rows.integers(found.stream().mapToLong(Interval::lo).toArray(), !subset.isSlice()),
                rows.integers(found.stream().mapToLong(Interval::hi).toArray(), !subset.isSlice()));
    }

    /** Reverses the cells of an axis, and its coordinates with them. */
    public CoverageTerm flip(CoverageTerm source, String label) {
        int n = source.fixed().coverage().axis(label);
        CoverageAxis axis = source.axes().get(n);
        Set<String> flipped = new HashSet<>(source.flipped());
        if (!flipped.remove(axis.label())) {
            flipped.add(axis.label());
        }
        return source.with(
                        Trees.flip(place, source.tree(), n), source.coverage().withAxis(n, axis.reversed()))
                .withFlipped(flipped);
    }
}

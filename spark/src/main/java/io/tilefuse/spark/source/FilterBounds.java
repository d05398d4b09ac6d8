package io.tilefuse.spark.source;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.LongToIntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Or;
import org.jspecify.annotations.Nullable;

/** Finds the box of offsets outside which a filter passes no row. Within it, Spark still tests each row. */
final class FilterBounds {
    private final List<AxisColumn> axes;
    private final Domain all;

    FilterBounds(List<AxisColumn> axes) {
        this.axes = axes;
        this.all = Domain.ofExtents(axes.stream().mapToLong(AxisColumn::size).toArray());
    }

    Domain all() {
        return all;
    }

    /** Empty if no row can pass. */
    Optional<Domain> box(Filter filter) {
        if (filter instanceof And both) {
            return box(both.left()).flatMap(left -> box(both.right()).flatMap(left::intersection));
        }
        if (filter instanceof Or either) {
            return hull(Stream.of(box(either.left()), box(either.right())));
        }
        if (filter instanceof In in) {
            return hull(Stream.of(in.values()).map(value -> compared(in.attribute(), value, 0, 0)));
        }
        if (filter instanceof EqualTo test) {
            return compared(test.attribute(), test.value(), 0, 0);
        }
        if (filter instanceof LessThan test) {
            return compared(test.attribute(), test.value(), -1, -1);
        }
        if (filter instanceof LessThanOrEqual test) {
            return compared(test.attribute(), test.value(), -1, 0);
        }
        if (filter instanceof GreaterThan test) {
            return compared(test.attribute(), test.value(), 1, 1);
        }
        if (filter instanceof GreaterThanOrEqual test) {
            return compared(test.attribute(), test.value(), 0, 1);
        }
        return Optional.of(all);
    }

    private static Optional<Domain> hull(Stream<Optional<Domain>> boxes) {
        return boxes.flatMap(Optional::stream).reduce(Domain::hull);
    }

    /** The box where the sign of a column's comparison with a value is between two others. */
    private Optional<Domain> compared(String name, @Nullable Object value, int least, int greatest) {
        for (AxisColumn column : axes) {
            // Spark quotes a name that is no plain word.
            boolean named = name.equals(column.name()) || name.equals("`" + column.name() + "`");
            Optional<LongToIntFunction> comparison = named ? column.comparedWith(value) : Optional.empty();
            if (comparison.isPresent()) {
                LongToIntFunction sign =
                        offset -> Integer.signum(comparison.get().applyAsInt(offset));
                Optional<Interval> run = column.isOrdered()
                        ? search(sign, column.size(), least, greatest)
                        : scan(sign, column.size(), least, greatest);
                return run.map(offsets -> all.with(column.axis(), offsets.lo(), offsets.hi()));
            }
        }
        return Optional.of(all);
    }

    private static Optional<Interval> scan(LongToIntFunction sign, long size, int least, int greatest) {
        LongSummaryStatistics passing = LongStream.range(0, size)
                .filter(offset -> {
                    int found = sign.applyAsInt(offset);
                    return found >= least && found <= greatest;
                })
                .summaryStatistics();
        return run(passing.getMin(), passing.getMax());
    }

    private static Optional<Interval> search(LongToIntFunction sign, long size, int least, int greatest) {
        if (sign.applyAsInt(0) > sign.applyAsInt(size - 1)) {
            return search(offset -> -sign.applyAsInt(offset), size, -greatest, -least);
        }
        return run(firstAtLeast(least, sign, size), firstAtLeast(greatest + 1, sign, size) - 1);
    }

    private static long firstAtLeast(int wanted, LongToIntFunction rising, long size) {
        long lo = 0;
        long hi = size;
        while (lo < hi) {
            long middle = (lo + hi) >>> 1;
            if (rising.applyAsInt(middle) >= wanted) {
                hi = middle;
            } else {
                lo = middle + 1;
            }
        }
        return lo;
    }

    private static Optional<Interval> run(long lo, long hi) {
        return lo <= hi ? Optional.of(new Interval(lo, hi)) : Optional.empty();
    }
}

package io.tilefuse.ogc.coverage;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Interval;
import java.util.Comparator;
import java.util.stream.LongStream;

/** Finds the indices that coordinates select on one axis. */
public record AxisLocator(CoverageAxis axis) {
    /** The share of a cell by which a coordinate may be off, from rounding alone. */
    private static final double TOLERANCE = 1e-6;

    private static final double MOST_CELLS = 1e15;

    /** The cell that holds a coordinate, or the one point that matches it. */
    public long slice(AxisValue value) {
        if (axis.spacing() instanceof Spacing.Regular cells) {
            if (value.last() - value.first() > Math.abs(cells.step())) {
                throw ErrorCode.NO_SUCH_COORDINATE
                        .error("the period is longer than a step of the axis %s", axis.label())
                        .advise("Give a finer date, or trim with the period at both ends.");
            }
            requireInside(value.first());
            return clamped(cellAt(cells.cellsTo(value.first())));
        }
        Interval matching = points(value, value);
        if (matching.extent() > 1) {
            throw ErrorCode.NO_SUCH_COORDINATE
                    .error("%d points of the axis %s match, and a slice needs one", matching.extent(), axis.label())
                    .advise("Give a finer date, or trim with the period at both ends.");
        }
        return matching.lo();
    }

    /** The cells between two coordinates, which on a regular axis must lie within the extent. */
    public Interval trim(AxisValue lo, AxisValue hi) {
        Interval cells = reach(lo, hi);
        if (axis.isRegular()) {
            requireInside(lo.first());
            requireInside(hi.last());
        }
        return new Interval(clamped(cells.lo()), clamped(cells.hi()));
    }

    /** The indices that a trim would have if a regular axis went on past its ends. */
    public Interval reach(AxisValue lo, AxisValue hi) {
        if (lo.first() > hi.last()) {
            throw ErrorCode.BAD_INTERVAL
                    .error(
                            "the lower bound %s of %s is above the upper, %s",
                            axis.quote(lo.first()), axis.label(), axis.quote(hi.last()))
                    .advise("Write the lesser first, whichever way the axis runs.");
        }
        if (!(axis.spacing() instanceof Spacing.Regular cells)) {
            return points(lo, hi);
        }
        double p = Math.min(cells.cellsTo(lo.first()), cells.cellsTo(hi.last()));
        double q = Math.max(cells.cellsTo(lo.first()), cells.cellsTo(hi.last()));
        boolean touches = axis.calendar().isPresent();
        long first = cellAt(touches ? p : p + 0.5);
        long last = touches ? index(Math.ceil(q - TOLERANCE)) - 1 : cellAt(q + 0.5) - 1;
        if (first <= last) {
            return new Interval(first, last);
        }
        long only =
                Math.abs(p - (double) axis.size()) <= TOLERANCE ? axis.indices().hi() : cellAt(p);
        return new Interval(only, only);
    }

    /** The index of a shape's vertex, which may lie outside a regular axis. */
    public long vertex(AxisValue value) {
        if (axis.spacing() instanceof Spacing.Regular cells) {
            double p = cells.cellsTo(value.first());
            return axis.calendar().isPresent() ? cellAt(p) : cellAt(p + 0.5) - 1;
        }
        if (axis.calendar().isPresent()) {
            return slice(value);
        }
        return axis.indices().lo()
                + LongStream.range(0, axis.size())
                        .boxed()
                        .min(Comparator.comparingDouble(
                                n -> Math.abs(axis.spacing().at(n) - value.first())))
                        .orElseThrow();
    }

    /** The point of an irregular axis that a number misses only by rounding, or else the number. */
    double snapped(double coordinate) {
        Spacing points = axis.spacing();
        for (long n = 1; !axis.isRegular() && n < axis.size(); n++) {
            double slack = TOLERANCE * Math.abs(points.at(n) - points.at(n - 1));
            for (long end = n - 1; end <= n; end++) {
                if (Math.abs(points.at(end) - coordinate) <= slack) {
                    return points.at(end);
                }
            }
        }
        return coordinate;
    }

    private Interval points(AxisValue lo, AxisValue hi) {
        Spacing points = axis.spacing();
        double slack = axis.calendar().isPresent()
                ? 0
                : TOLERANCE * Math.abs(axis.size() == 1 ? points.at(0) : points.at(1) - points.at(0));
        long first = -1;
        long last = -1;
        for (long n = 0; n < axis.size(); n++) {
            double point = points.at(n);
            if (point >= lo.first() - slack && point <= hi.last() + slack) {
                if (first >= 0 && last != n - 1) {
                    throw ErrorCode.NO_SUCH_COORDINATE
                            .error(
                                    "the points of %s are out of order, so those that match are not side by side",
                                    axis.label())
                            .advise("Select by index, as in " + axis.label() + ":\"CRS:1\"(0:9).");
                }
                first = first < 0 ? n : first;
                last = n;
            }
        }
        if (first < 0) {
            throw ErrorCode.NO_SUCH_COORDINATE
                    .error(
                            "the axis %s has no point %s",
                            axis.label(),
                            lo.first() == hi.last()
                                    ? "at " + axis.quote(lo.first())
                                    : "from " + axis.quote(lo.first()) + " to " + axis.quote(hi.last()))
                    .advise("It has " + ((Spacing.Irregular) points).points().describe() + ".");
        }
        return new Interval(axis.indices().lo() + first, axis.indices().lo() + last);
    }

    /** Dates are whole milliseconds, so only the extent's own rounding is allowed for. */
    private void requireInside(double coordinate) {
        double slack = axis.calendar().isPresent()
                ? 0.5
                : TOLERANCE * Math.abs(axis.step().orElseThrow());
        if (coordinate < axis.lower() - slack || coordinate > axis.upper() + slack) {
            throw ErrorCode.PARTLY_OUTSIDE
                    .error("%s lies outside the axis %s", axis.quote(coordinate), axis.label())
                    .advise("Its extent is " + axis.quote(axis.lower()) + " to " + axis.quote(axis.upper()) + ".");
        }
    }

    private long cellAt(double cells) {
        return index(Math.floor(cells + TOLERANCE));
    }

    private long index(double offset) {
        if (!(Math.abs(offset) < MOST_CELLS)) {
            throw ErrorCode.WHOLLY_OUTSIDE.error("a coordinate lies far outside the axis %s", axis.label());
        }
        return axis.indices().lo() + (long) offset;
    }

    private long clamped(long index) {
        return Math.max(axis.indices().lo(), Math.min(axis.indices().hi(), index));
    }
}

package io.tilefuse.optimizer.value;

import io.tilefuse.model.Interval;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;

/**
 * One axis of an array. Inside a constructor its place and its length may depend on iterators.
 *
 * @param name empty if the axis has none
 * @param lo the first coordinate
 * @param count how many coordinates there are
 * @param extent the most that {@code count} can be; the cells from {@code count} on are holes
 */
public record Span(String name, Expr lo, Expr count, long extent) {
    public static Span of(String name, Expr lo, long extent) {
        return new Span(name, lo, Constant.index(extent), extent);
    }

    public static Span of(Interval interval) {
        return of("", Constant.index(interval.lo()), interval.extent());
    }

    public Expr hi() {
        return Offsets.plus(lo, Offsets.plus(count, -1));
    }

    public boolean hasFixedLength() {
        return count instanceof Constant;
    }

    public Span named(String newName) {
        return new Span(newName, lo, count, extent);
    }

    public Span startingAt(Expr newLo) {
        return new Span(name, newLo, count, extent);
    }

    /** Whether an offset below the extent is also below the count. */
    public Expr reaches(Expr offset) {
        return hasFixedLength() ? Constant.TRUE : Exprs.less(offset, count);
    }

    /** The number of coordinates, for an operator that needs it to be one number. */
    public long length() {
        return Offsets.known(count);
    }

    /** The bounds, for an operator that needs them to be numbers. */
    public Interval interval() {
        long first = Offsets.known(lo);
        return new Interval(first, first + length() - 1);
    }

    @Override
    public String toString() {
        return lo instanceof Constant && hasFixedLength() ? interval().toString() : "(" + extent + " cells)";
    }
}

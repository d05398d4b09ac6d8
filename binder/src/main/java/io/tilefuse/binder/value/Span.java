package io.tilefuse.binder.value;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.NamedPeriods;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import java.util.Optional;
import java.util.function.Function;

/**
 * One axis of an array. Inside a constructor its place and its length may depend on iterators.
 *
 * @param meaning its name and coordinates, if it has any
 * @param frame present if the axis pairs by its name, and not by its position as rasdaman's do
 * @param lo the first index
 * @param count how many indices there are
 * @param extent the most that {@code count} can be; the cells from {@code count} on are holes
 */
public record Span(Axis meaning, Optional<SharedMetadata> frame, Expr lo, Expr count, long extent) {
    private static final Axis NAMELESS = Axis.named("");

    public static Span of(Expr lo, Expr count, long extent) {
        return new Span(NAMELESS, Optional.empty(), lo, count, extent);
    }

    public static Span of(Expr lo, long extent) {
        return of(lo, Constant.index(extent), extent);
    }

    public static Span of(Interval interval) {
        return of(Constant.index(interval.lo()), interval.extent());
    }

    public String name() {
        return meaning.name();
    }

    public Optional<Coordinates> coordinates() {
        return meaning.coordinates();
    }

    public Expr hi() {
        return Offsets.plus(lo, Offsets.plus(count, -1));
    }

    public boolean hasFixedLength() {
        return count instanceof Constant;
    }

    public Span meaning(Axis other) {
        return new Span(other, frame, lo, count, extent);
    }

    public Span in(Optional<SharedMetadata> other) {
        return new Span(meaning, other, lo, count, extent);
    }

    public Span startingAt(Expr newLo) {
        return new Span(meaning, frame, newLo, count, extent);
    }

    /**
     * This axis over the indices of another, with the coordinates that a function finds for them. A map's cells keep
     * their size, whatever becomes of their neighbours.
     */
    public Span over(Span indices, Function<Coordinates, Optional<? extends Coordinates>> change) {
        boolean recordsBounds = coordinates().flatMap(Coordinates::bounds).isPresent();
        Axis changed = meaning.bounded()
                .coordinates()
                .flatMap(change)
                .map(meaning::with)
                .map(axis -> recordsBounds ? axis : axis.withoutImpliedBounds())
                .map(axis -> NamedPeriods.selected(meaning, axis))
                .orElseGet(meaning::withoutCoordinates);
        return new Span(changed, frame, indices.lo, indices.count, indices.extent);
    }

    /** This axis cut or lengthened to the indices of another. Each index keeps its coordinate, if all can be told. */
    public Span over(Span indices) {
        if (indices.lo.equals(lo)
                && indices.hasFixedLength()
                && indices.extent == extent
                && coordinates().isPresent()) {
            return new Span(meaning, frame, lo, indices.count, extent);
        }
        return over(
                indices,
                all -> Offsets.minus(indices.lo, lo) instanceof Constant first && indices.hasFixedLength()
                        ? all.window(first.bits(), indices.extent)
                        : Optional.empty());
    }

    /** Whether an offset below the extent is also below the count. */
    public Expr reaches(Expr offset) {
        return hasFixedLength() ? Constant.TRUE : Exprs.less(offset, count);
    }

    /** The number of indices, for an operator that needs it to be one number. */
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

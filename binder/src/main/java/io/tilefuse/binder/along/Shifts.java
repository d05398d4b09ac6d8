package io.tilefuse.binder.along;

import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Span;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import java.util.ArrayList;
import java.util.List;

/** Reads cells at other offsets, which may lie past the ends of an array. */
public final class Shifts {
    private Shifts() {}

    /** At each step of an axis, the cell so many steps later. Past the ends it is missing. */
    public static BoundCells ahead(BoundCells array, int axis, long steps) {
        long extent = array.axes().get(axis).extent();
        return BoundCells.tabulate(array.axes(), place -> {
            List<Expr> offsets = new ArrayList<>(place);
            offsets.set(axis, Offsets.plus(place.get(axis), Math.max(-extent, Math.min(extent, steps))));
            return within(array.at(offsets), isBelow(offsets.get(axis), extent)).derivedFrom(List.of(Cell.MISSING));
        });
    }

    /** The array with one more axis at its end, which has the window of each step of an axis. */
    public static BoundCells unfolded(BoundCells array, int axis, long length, boolean centered) {
        List<Span> axes = new ArrayList<>(array.axes());
        axes.add(Span.of(Constant.index(0), length));
        return BoundCells.tabulate(axes, place -> {
            List<Expr> offsets = new ArrayList<>(place.subList(0, array.dimension()));
            Expr step = Exprs.add(place.get(axis), place.get(array.dimension()));
            offsets.set(axis, Offsets.plus(step, -stepsBefore(length, centered)));
            return within(
                    array.at(offsets), isBelow(offsets.get(axis), axes.get(axis).extent()));
        });
    }

    /** How many of a window's steps come before the one that it belongs to. */
    static long stepsBefore(long length, boolean centered) {
        return centered ? length / 2 : length - 1;
    }

    /** Whether an offset is one of so many from 0. */
    static Expr isBelow(Expr offset, long extent) {
        return extent < 1 ? Constant.FALSE : Exprs.within(Domain.ofExtents(extent), List.of(offset));
    }

    /** The cell where its offsets are inside, and a hole elsewhere. */
    static Cell within(Cell cell, Expr inside) {
        return inside.equals(Constant.TRUE)
                ? cell
                : cell.mapLanes(lane -> new Lane(
                        Exprs.select(
                                inside, lane.value(), Constant.zero(lane.value().type())),
                        Exprs.select(inside, lane.missing(), Constant.TRUE),
                        lane.band()));
    }
}

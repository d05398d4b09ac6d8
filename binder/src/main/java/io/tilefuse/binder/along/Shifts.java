package io.tilefuse.binder.along;

import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.Offsets;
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
